/* The story of one game: its premise, its cast, its names and all of its words.
 *
 *     story *tale = story_new(memory, packs, seed, NULL, error);
 *     const story_thing *gate = story_new_gate(tale, "forest");
 *     const char *const *pages = story_say(tale, "hint_key", &(story_facts){
 *         .speaker = story_new_person(tale, "forest", NULL), .key = gate->key,
 *         .region = "caves", .place = "glade", .direction = "north-east"});
 *     ...
 *     if (!story_check(tale, error)) ...
 *
 * The story knows nothing of the map. A line states the facts that it is given and no others, so a hint is
 * as true as its facts. docs/story.md lists the situations and the facts that each one takes.
 *
 * Only story_new can fail at once. Other calls always give something usable, and keep the first fault (an
 * unknown situation, a missing fact, a broken rule in a user's pack) for story_check. Everything lives in
 * the pool. Regions are given by id, such as "forest". */
#ifndef CONTENT_TEXT_STORY_H
#define CONTENT_TEXT_STORY_H

#include "content/pack/pack.h"

typedef struct Story Story;

enum { STORY_ANSWERS = 4, STORY_LABEL_LENGTH = 6, STORY_CHOICE_LENGTH = 17 };

/* A person, animal, foe, obstacle, item or prop. */
typedef struct StoryThing {
    const char *kind;  /* The sprite's name, such as "baker". Things of one kind share a sheet. */
    const char *name;  /* "Marta", or a noun with no article: "iron key". */
    const char *label; /* For a menu: at most STORY_LABEL_LENGTH characters. */
    const char *voice; /* Or NULL. */
    bool proper;       /* The name takes no article. */
    bool speaks;       /* An obstacle that is a person: pass it as the speaker of its own lines. */
    const Picture *sprite;
    int frames;
    uint32_t colours[4];
    const struct StoryThing *key;      /* Of a gate. */
    const struct StoryThing *portrait; /* Of a foe or the villain: the battle picture is its sprite. */
} StoryThing;

typedef struct {
    const char *id;        /* "dawn" */
    const char *title;     /* The user's, as given, or else `own_title`. */
    const char *own_title; /* Always fit for the game's font. */
    const StoryThing *hero, *mentor, *villain, *macguffin;
} StoryPremise;

typedef struct {
    const char *id;
    const char *topic;                  /* "the name of the first mayor" */
    const char *answers[STORY_ANSWERS]; /* Shuffled; each fits a menu. Any may be made the right one. */
} StoryRiddle;

/* What a line may mention. Give what the situation takes; more does no harm. */
typedef struct {
    const StoryThing *speaker; /* Gives the voice. NULL is the narrator. */
    bool avatar;               /* Wrap for a box that shows an avatar. */
    const StoryThing *key, *gate, *person, *item, *wanted, *foe, *tool, *animal;
    const StoryRiddle *riddle;
    const char *answer;
    const char *region;
    const char *place;     /* A noun with no article: "old well". */
    const char *outside;   /* The place from which `place` is entered, if that needs saying. */
    bool indoors;          /* Of `place`. */
    bool local;            /* The speaker is in that region, so it goes without saying. */
    const char *direction; /* From the speaker: "north-east". NULL when it is close by. */
    const char *way;       /* The side by which to set out, when that is not `direction`. */
    bool novice;           /* One of the first battles, in which the player is told what to do. */
    int price, count, seconds;
    const char *rule; /* Of a trial: a whole sentence. */
    const char *font; /* The title's, for the credits. */
} StoryFacts;

/* `title` is the user's, or NULL. */
Story *story_new(Pool *memory, const Library *packs, uint64_t seed, const char *title, cw_error *error);
bool story_check(const Story *tale, cw_error *error);

const StoryPremise *story_premise_of(const Story *tale);
/* The same name each time, with no article: "Whisper Wood". */
const char *story_region_name(Story *tale, const char *region);

/* Each call takes the least used kind that suits the region. `role` is NULL, "shopkeeper" or "innkeeper". */
const StoryThing *story_new_person(Story *tale, const char *region, const char *role);
const StoryThing *story_new_animal(Story *tale, const char *region);
const StoryThing *story_new_foe(Story *tale, const char *region);
/* These repeat only after every kind has been used: 14 gates, 14 trinkets, 12 riddles. */
const StoryThing *story_new_gate(Story *tale, const char *region);
const StoryThing *story_new_trinket(Story *tale);
const StoryRiddle *story_new_riddle(Story *tale);
/* By name: chest, sign, tablet, statue, block, plate, pillar, lever, chime, barrier, sparkle, heart, coin,
 * meter, blade, shield, spyglass. */
const StoryThing *story_prop(Story *tale, const char *kind);

/* "an urchin", or as a plural "urchins". */
const char *story_noun(Story *tale, const StoryThing *thing, bool plural);

/* Pages for a text event, in UTF-8, with line breaks; a NULL ends the list. No wording returns until the
 * situation's others have been used. */
const char *const *story_say(Story *tale, const char *situation, const StoryFacts *facts);
/* One unwrapped line, cut to `longest` characters: a choice ("choice_yes") or a menu item. */
const char *story_phrase(Story *tale, const char *situation, const StoryFacts *facts, int longest);

/* NULL, or why a sprite cannot play the part that its tags give it. */
const char *story_sprite_fault(const Library *packs, const ArtEntry *art);

#endif
