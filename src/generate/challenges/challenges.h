/* What holds each key, what bars the way, and the last battle. kinds.h says how to add a kind. */
#ifndef GENERATE_CHALLENGES_CHALLENGES_H
#define GENERATE_CHALLENGES_CHALLENGES_H

#include "generate/scripts/scripts.h"

/* given.c. Before the layout, which must leave space for them: checks the challenges that a blueprint gives,
 * ties each to a key or a link, and adds the last battle. */
bool challenges_settle_given(Blueprint *blueprint, const Library *library, cw_error *error);

/* choose.c. After the layout: gives every key a challenge and bars some ways. `taught` has the rules of the
 * first trials, and ends with NULL. */
bool challenges_choose(Blueprint *blueprint, const Progression *progression, const cw_settings *settings,
                       const Library *library, const char *const *taught, cw_error *error);
/* lessons.c. Once the progression knows of the new bars: makes some keys tools, and gives each puzzle its
 * mechanic and its level. */
bool challenges_plan_lessons(Blueprint *blueprint, const Progression *progression,
                             const cw_settings *settings, const Library *library, cw_error *error);
/* lessons.c: their names in the order of play, with commas. Free it with g_free. */
char *challenges_mechanics(const Blueprint *blueprint, const Progression *progression,
                           const Library *library);
/* choose.c. Once the progression knows of the new bars and clues: gives each foe its rounds and a weakness.
 */
void challenges_choose_weaknesses(Blueprint *blueprint, const Progression *progression);

/* kinds.c: writes the scripts, and returns for each challenge how it is solved, in words. */
const char *const *challenges_write(const ScriptWriter *game);

/* kinds.c. The list ends with NULL; free it with g_free. */
const char **challenges_kind_names(void);
/* How many of a blueprint's challenges are of one family. */
typedef enum { FAMILY_PLAIN, FAMILY_PUZZLE, FAMILY_BATTLE, FAMILY_TRIAL, FAMILY_BOSS } ChallengeFamily;
int challenges_count(const Blueprint *blueprint, ChallengeFamily family);

#endif
