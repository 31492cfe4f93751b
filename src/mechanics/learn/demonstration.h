/* What a designer shows: a room, a key, and what should follow. */
#ifndef MECHANICS_LEARN_DEMONSTRATION_H
#define MECHANICS_LEARN_DEMONSTRATION_H

#include "mechanics/solve/turn.h"

typedef struct {
    Board board;
    BoardState state;
    GbsDirection facing;
    int key;
} Situation;

typedef struct {
    BoardState state;
    TurnEnd end;
    unsigned used; /* of one that was played: the credit of the rules that changed something */
} Outcome;

typedef enum { DOOR_UNSAID, DOOR_SHUT, DOOR_OPEN } Door;

typedef struct {
    Situation situation;
    Outcome outcome;
    Door door; /* it opens when the room's goals are met */
} Demonstration;

/* What follows under `rules`, which have the things of the situation's own. `trace` may be NULL. */
Outcome situation_play(const Situation *situation, const Mechanic *rules, TurnTrace *trace);
bool situations_are_equal(const Situation *one, const Situation *other);

/* How unlikely it is, in bits, that a designer who meant one outcome showed the other; 0 if they look the
 * same. */
int outcome_distance(const Board *board, Outcome one, Outcome other);
/* The things that are not where and as they were, as bits. */
uint32_t things_changed(const Board *board, BoardState one, BoardState other);

/* The special terrain that a piece has come to or left while something else changed too, as bits. */
uint32_t demonstration_landmarks(const Demonstration *shown);

/* Whether a body may be shown in a cell, whatever else is there. */
bool body_suits_ground(const Board *board, int thing, int cell);

#endif
