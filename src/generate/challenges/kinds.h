/* A kind of challenge is one module, which has a ChallengeWriter, and one row of the table in kinds.c.
 * docs/recipes.md adds one. */
#ifndef GENERATE_CHALLENGES_KINDS_H
#define GENERATE_CHALLENGES_KINDS_H

#include "generate/challenges/challenges.h"
#include "generate/scripts/kit.h"

/* Adds the actors and scripts of a challenge, and returns how it is solved, as sentences for the spoiler. */
typedef const char *ChallengeWriter(const ScriptWriter *writer, int challenge);

typedef struct {
    const char *name;
    ChallengeWriter *write;
    ChallengeFamily family; /* which setting says how many there are */
    ChallengeNeeds needs;
    bool bars_links; /* as well as holding keys */
    /* How likely it is to hold a key: anywhere, and besides that in the town and for the first key. A
     * battle's weight is against the sum of the others. */
    int weight, town_weight, first_weight;
} ChallengeKind;

/* Ends with a NULL name. */
extern const ChallengeKind CHALLENGE_KINDS[];

/* In any letter case. Any other name is taken for a mechanic's, whose kind is "puzzle". */
const ChallengeKind *challenge_kind_named(const char *name);
void challenge_set_kind(Challenge *challenge, const ChallengeKind *kind);

ChallengeWriter chest_write, ground_write, gift_write, errand_write, riddle_write, board_write, chimes_write,
    battle_write, trial_write, boss_write;

/* lair.c: the last battle. */
ChallengeWriter lair_write;
/* battle.c: adds the battle's scene, and to `script` the events that go there. Returns how it is won. */
const char *battle_add(const ScriptWriter *writer, GbsScript *script, int challenge);

/* prizes.c: what the kinds that hold keys share. */
GbsActor *prize_add_at_spot(const ScriptWriter *writer, int room, SpotKind kind, const StoryThing *who);
/* A hidden actor that looks like the key: there, or over its holder's head. */
GbsActor *prize_display(const ScriptWriter *writer, int challenge, GbsScene *scene, TilePoint at);
GbsActor *prize_display_over(const ScriptWriter *writer, int challenge, const GbsActor *holder);
/* Sets the key's flag, shows `display` during a fanfare, and says where the key is of use. */
void prize_give_key(const ScriptWriter *writer, GbsScript *script, int challenge, const char *situation,
                    const GbsActor *display);
void prize_fill_chest(const ScriptWriter *writer, int challenge, GbsActor *chest, GbsScript *script,
                      const GbsActor *display);
/* Adds the person who has the key, and gives their list for while it is still theirs. */
GbsActor *prize_add_giver(const ScriptWriter *writer, int challenge, GbsScript **while_held);
/* "the lamp", or "Marta". */
const char *prize_name(const ScriptWriter *writer, const StoryThing *thing);

static inline const Challenge *challenge_at(const ScriptWriter *writer, int challenge) {
    return &writer->blueprint->challenges[challenge];
}

static inline const StoryThing *challenge_key_item(const ScriptWriter *writer, int challenge) {
    return writer->cast->keys[challenge_at(writer, challenge)->key].item;
}

#endif
