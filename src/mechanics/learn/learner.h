/* Learns a mechanic's rules and goals, a step at a time. A step is a demonstration, or rules that the
 * designer has written. What is learned depends only on the things and the steps, so a lesson that is read
 * again gives the same rules. docs/teach.md describes it.
 *
 *     lexicon --> hypothesis --> neighbours --> infer --> question
 */
#ifndef MECHANICS_LEARN_LEARNER_H
#define MECHANICS_LEARN_LEARNER_H

#include "mechanics/learn/goals.h"
#include "mechanics/learn/question.h"

enum { LEARNER_MOST_STEPS = MOST_DEMONSTRATIONS };

typedef struct RoomLearner RoomLearner;

/* `things` are lines of the room language that declare things. NULL if they are faulty. */
RoomLearner *room_learner_new(const char *things, cw_error *error);
void room_learner_free(RoomLearner *learner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomLearner, room_learner_free)

/* The things with the rules learned so far, as a room has them. The pointer stays the same. */
const Mechanic *room_learner_rules(const RoomLearner *learner);
const Goals *room_learner_goals(const RoomLearner *learner);
/* Its "when" lines, in the order of room_learner_rules, and then its "goal" lines. Ends with NULL. */
const char **room_learner_lines(Pool *memory, const RoomLearner *learner);

/* There must be room for another step. The demonstration's board has the learner's things. */
void room_learner_show(RoomLearner *learner, const Demonstration *shown);
/* Makes these "when" and "goal" lines the rules. Demonstrations that disagree no longer count. */
bool room_learner_write(RoomLearner *learner, const char *text, cw_error *error);
/* Takes back all but the first steps. */
void room_learner_rewind(RoomLearner *learner, int steps);

bool room_learner_ask(const RoomLearner *learner, Question *question);
/* A turn that shows one of room_learner_lines at work: the designer's own, or else one that is made up. False
 * if none is found. */
bool room_learner_illustrate(const RoomLearner *learner, int line, Demonstration *example);
/* The demonstrations that count. */
const Evidence *room_learner_evidence(const RoomLearner *learner);
/* Whether the rules give that outcome, and the goals that door. */
bool room_learner_explains(const RoomLearner *learner, const Demonstration *shown);

#endif
