/* The story of one game: its premise, its cast, its names and all of its words.
 *
 *     Story *tale = story_new(memory, packs, blueprint, error);
 *     const StoryThing *who = story_cast(tale, &actor->entry, &actor->role, "person", "forest");
 *     const char *const *pages = story_say(tale, "hint_key", &(StoryFacts){
 *         .owner = &actor->entry, .speaker = who, .key = lamp,
 *         .region = "caves", .place = "glade", .direction = "north-east"});
 *     ...
 *     if (!story_check(tale, error)) ...
 *
 * Whatever takes a part of the blueprint keeps what is given there, and fills in the rest from that part's
 * own stream. The story knows nothing of the map. A line states the facts that it is given and no others, so
 * a hint is as true as its facts. docs/story.md lists the situations and the facts that each one takes.
 *
 * Only story_new can fail at once. Other calls always give something usable, and keep the first fault (an
 * unknown sprite, a missing fact, a broken rule in a user's pack) for story_check. Everything lives in the
 * pool. A region is given by its id in the blueprint, or else by its name in the packs. */
#ifndef CONTENT_TEXT_STORY_H
#define CONTENT_TEXT_STORY_H

#include "blueprint/blueprint.h"
#include "content/plot/mystery.h"

typedef struct Story Story;

enum { STORY_ANSWERS = 4, STORY_LABEL_LENGTH = 6, STORY_CHOICE_LENGTH = 17 };

/* What a key does in a battle. */
typedef enum { TOOL_STRIKES, TOOL_PUSHES, TOOL_STUNS } ToolEffect;

/* A person, animal, foe, obstacle, item or prop. */
typedef struct StoryThing {
    const char *kind;  /* The sprite's name, such as "baker". Things of one kind share a sheet. */
    const char *name;  /* "Marta", or a noun with no article: "iron key". */
    const char *noun;  /* What the grammars call things of its kind, which a blueprint may rename. */
    const char *label; /* For a menu: at most STORY_LABEL_LENGTH characters. */
    const char *voice; /* Or NULL. */
    bool proper;       /* The name takes no article. */
    bool bare_name;    /* Nor does that of a treasure such as Tiddles, though it is no character. */
    bool speaks;       /* An obstacle that is a person: pass it as the speaker of its own lines. */
    ToolEffect effect;
    const Picture *sprite;
    const Picture *face; /* For the text box; NULL is the first frame. */
    int frames;
    uint32_t colours[4];
    const struct StoryThing
        *portrait; /* Of a foe, the villain or a drawn lead: the battle picture is its sprite. */
} StoryThing;

typedef struct {
    const char *id;        /* "dawn" */
    const char *title;     /* The blueprint's, with the names put in. */
    const char *own_title; /* Always fit for the game's font. */
    const StoryThing *hero, *mentor, *villain, *macguffin;
    const char *home; /* The packs' region that the first one is like, or NULL. */
    const Plot *plot;
    const Blight *blight;
    const StoryThing *parts[PLOT_MOST_PARTS];
    Testimony testimony; /* Of the plot's suspects, if it has any. */
} StoryPremise;

typedef struct {
    const char *topic;                  /* "the name of the first mayor" */
    const char *answers[STORY_ANSWERS]; /* Shuffled; each fits a menu. */
    int right;
} StoryRiddle;

/* What a line may mention. Give what the situation takes; more does no harm. */
typedef struct {
    const Entry *owner;        /* Of the line, whose id is OWNER/SITUATION. NULL is "game". */
    bool may_vanish;           /* A reroll may add or drop the line, so other lines must not depend on it. */
    const StoryThing *speaker; /* Gives the voice. NULL is the narrator. */
    bool avatar;               /* Wrap for a box that shows an avatar. */
    const StoryThing *key, *gate, *person, *item, *wanted, *foe, *tool, *animal;
    const StoryRiddle *riddle;
    const char *answer;
    const char *region;
    const char *place;     /* A noun with no article: "old well". */
    const char *outside;   /* The place from which `place` is entered, if that needs saying. */
    const char *landmark;  /* A place next to `place`, to find it by. */
    bool next_door;        /* It is one step from the speaker. */
    bool indoors;          /* Of `place`. */
    bool local;            /* The speaker is in that region, so it goes without saying. */
    const char *direction; /* From the speaker: "north-east". NULL when it is close by. */
    const char *way;       /* The side by which to set out, when that is not `direction`. */
    bool novice;           /* One of the first battles, in which the player is told what to do. */
    int price, count, seconds;
    const char *rule;        /* Of a trial: a whole sentence. */
    const StoryThing *other; /* A second `person`. */
    const char *text;        /* A plot's own line, to be said in place of the situation's rule. */
    bool continues;          /* The speaker has been named already. */
    const char *font;        /* The title's, for the credits. */
} StoryFacts;

/* Before there is a map: fills in the plot, the premise and the villain's sprite. `wanted` may be NULL. */
const Plot *story_choose_plot(const Library *packs, Blueprint *blueprint, const char *wanted,
                              cw_error *error);
const Plot *story_find_plot(const Library *packs, const char *name, cw_error *error);
/* The plot that was chosen. */
const Plot *story_plot(const Library *packs, const Blueprint *blueprint);
/* How well a region suits the premise, as that one of so many along the route. */
int story_region_fit(const Library *packs, const Blueprint *blueprint, const Region *region, int place,
                     int count);

/* Fills in the premise, the leads, the title and the regions' names. */
Story *story_new(Pool *memory, const Library *packs, Blueprint *blueprint, cw_error *error);
/* The story of a blueprint that has only this seed, and this title if it is not NULL. */
Story *story_sample(Pool *memory, const Library *packs, uint64_t seed, const char *title, cw_error *error);
bool story_check(const Story *tale, cw_error *error);

const StoryPremise *story_premise_of(const Story *tale);
/* With no article: "Whisper Wood". */
const char *story_region_name(Story *tale, const char *region);

/* A name from the blueprint as the game can show it. It warns if that differs. */
const char *story_showable(Story *tale, const Entry *owner, const char *name);

/* Takes the least used sprite with that tag which suits the region. People, whose tags are "person",
 * "shopkeeper" and "innkeeper", get a name that nobody else has. */
const StoryThing *story_cast(Story *tale, const Entry *owner, CastRole *role, const char *tag,
                             const char *region);
/* A key and the obstacle that it opens. Each kind of key gets a name of its own. */
typedef struct {
    const StoryThing *item, *gate;
} StoryKey;
StoryKey story_cast_key(Story *tale, Key *key, const char *region);
/* What the gates of a key that has been cast stand on. TERRAIN_GROUND is anything. */
Terrain story_gate_ground(const Story *tale, const Key *key);
bool story_key_suggests_a_look(const Story *tale, const Key *key);
/* A dungeon's switch and barriers. It also fills in the dungeon's name, after which its id serves as a
 * region's. */
typedef struct {
    const StoryThing *lever;
    const StoryThing *barriers[2]; /* by the DungeonState in which they are open */
} StoryDungeon;
StoryDungeon story_cast_dungeon(Story *tale, Dungeon *dungeon, const char *region);
/* A riddle repeats only after nearly all the others. */
const StoryRiddle *story_cast_riddle(Story *tale, Challenge *challenge);
/* Any sprite with that tag which suits the region, whatever else is cast. */
const StoryThing *story_extra(Story *tale, const char *tag, const char *region, Rng *random);
/* By name: chest, sign, tablet, statue, block, plate, pillar, lever, chime, barrier, sparkle, heart, coin,
 * meter, intent, uses, and each ware. */
const StoryThing *story_prop(Story *tale, const char *kind);

/* "an urchin", or as a plural "urchins". */
const char *story_noun(Story *tale, const StoryThing *thing, bool plural);

/* Pages for a text event, in UTF-8, with line breaks; a NULL ends the list. They are the blueprint's own
 * words if it has some for the line. */
const char *const *story_say(Story *tale, const char *situation, const StoryFacts *facts);
/* One unwrapped line, cut to `longest` characters: a choice ("choice_yes") or a menu item. */
const char *story_phrase(Story *tale, const char *situation, const StoryFacts *facts, int longest);

/* A plot's words for a reader, such as its summary, with the names put in. */
const char *story_describe(Story *tale, const char *text);

/* Every line said so far, as an object by id. The story keeps the reference. */
json_t *story_lines(const Story *tale);
/* Who says the line with that id; NULL is the narrator. */
const char *story_speaker(const Story *tale, const char *line);
/* Fails if the blueprint has words for a line that was never said. */
bool story_check_lines(const Story *tale, cw_error *error);

/* NULL, or why a sprite cannot play the part that its tags give it. */
const char *story_sprite_fault(const Library *packs, const ArtEntry *art);

#endif
