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
#ifndef GENERATE_STORY_STORY_H
#define GENERATE_STORY_STORY_H

#include "generate/pack/pack.h"

typedef struct story story;

enum { STORY_ANSWERS = 4, STORY_LABEL_LENGTH = 6, STORY_CHOICE_LENGTH = 17 };

/* A person, animal, foe, obstacle, item or prop. */
typedef struct story_thing {
    const char *kind;  /* The sprite's name, such as "baker". Things of one kind share a sheet. */
    const char *name;  /* "Marta", or a noun with no article: "iron key". */
    const char *label; /* For a menu: at most STORY_LABEL_LENGTH characters. */
    const char *voice; /* Or NULL. */
    bool proper;       /* The name takes no article. */
    bool speaks;       /* An obstacle that is a person: pass it as the speaker of its own lines. */
    const picture *sprite;
    int frames;
    uint32_t colours[4];
    const struct story_thing *key;      /* Of a gate. */
    const struct story_thing *portrait; /* Of a foe or the villain: the battle picture is its sprite. */
} story_thing;

typedef struct {
    const char *id;        /* "dawn" */
    const char *title;     /* The user's, as given, or else `own_title`. */
    const char *own_title; /* Always fit for the game's font. */
    const story_thing *hero, *mentor, *villain, *macguffin;
} story_premise;

typedef struct {
    const char *id;
    const char *topic;                  /* "the name of the first mayor" */
    const char *answers[STORY_ANSWERS]; /* Shuffled; each fits a menu. Any may be made the right one. */
} story_riddle;

/* What a line may mention. Give what the situation takes; more does no harm. */
typedef struct {
    const story_thing *speaker; /* Gives the voice. NULL is the narrator. */
    bool avatar;                /* Wrap for a box that shows an avatar. */
    const story_thing *key, *gate, *person, *item, *wanted, *foe, *tool, *animal;
    const story_riddle *riddle;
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
} story_facts;

/* `title` is the user's, or NULL. */
story *story_new(pool *memory, const Library *packs, uint64_t seed, const char *title, cw_error *error);
bool story_check(const story *tale, cw_error *error);

const story_premise *story_premise_of(const story *tale);
/* The same name each time, with no article: "Whisper Wood". */
const char *story_region_name(story *tale, const char *region);

/* Each call takes the least used kind that suits the region. `role` is NULL, "shopkeeper" or "innkeeper". */
const story_thing *story_new_person(story *tale, const char *region, const char *role);
const story_thing *story_new_animal(story *tale, const char *region);
const story_thing *story_new_foe(story *tale, const char *region);
/* These repeat only after every kind has been used: 14 gates, 14 trinkets, 12 riddles. */
const story_thing *story_new_gate(story *tale, const char *region);
const story_thing *story_new_trinket(story *tale);
const story_riddle *story_new_riddle(story *tale);
/* By name: chest, sign, tablet, statue, block, plate, pillar, lever, chime, barrier, sparkle, heart, coin,
 * meter, blade, shield, spyglass. */
const story_thing *story_prop(story *tale, const char *kind);

/* "an urchin", or as a plural "urchins". */
const char *story_noun(story *tale, const story_thing *thing, bool plural);

/* Pages for a text event, in UTF-8, with line breaks; a NULL ends the list. No wording returns until the
 * situation's others have been used. */
const char *const *story_say(story *tale, const char *situation, const story_facts *facts);
/* One unwrapped line, cut to `longest` characters: a choice ("choice_yes") or a menu item. */
const char *story_phrase(story *tale, const char *situation, const story_facts *facts, int longest);

/* NULL, or why a sprite cannot play the part that its tags give it. */
const char *story_sprite_fault(const Library *packs, const art_entry *art);

#endif
