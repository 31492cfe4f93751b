/* One turn of a board. This is the meaning of the language; mechanics/script writes the same as GBS events,
 * and a test plays the two against each other. */
#ifndef MECHANICS_SOLVE_TURN_H
#define MECHANICS_SOLVE_TURN_H

#include "mechanics/solve/board.h"

/* The first four are the GbsDirections. */
enum { KEY_A = GBS_DIRECTION_COUNT, KEY_B, KEY_COUNT };

typedef enum {
    TURN_GOES_ON,
    TURN_RESTARTS,
    TURN_NEVER_ENDS, /* something goes round and round */
} TurnEnd;

typedef struct {
    BoardState state;
    TurnEnd end;
    bool took_a_turn; /* the key did something */
    unsigned used;    /* a bit for each mechanic that the player has put to use */
} BoardTurn;

/* `facing` is the last direction pressed. Exits and the prize are only walls here. With `is_still`, nothing
 * follows from the passing of the turn. */
BoardTurn board_turn(const Board *board, BoardState state, GbsDirection facing, int key, bool is_still);

enum { TRACE_LONGEST = 96 };

typedef struct {
    When when;
    int subject, cell; /* the subject is a thing */
    uint32_t objects;  /* the things in that cell, as bits */
} TurnEvent;

/* What happened in a turn, whether or not a rule was about it. A shot "hits" each cell that it comes to. */
typedef struct {
    TurnEvent events[TRACE_LONGEST];
    int count;
} TurnTrace;

BoardTurn board_turn_traced(const Board *board, BoardState state, GbsDirection facing, int key,
                            TurnTrace *trace);

bool board_meets_goal(const Board *board, BoardState state, const MechanicGoal *goal);
/* Whether every goal holds, apart from getting to the prize. */
bool board_meets_goals(const Board *board, BoardState state);

/* How a mirror turns a shot. */
static inline GbsDirection turn_reflected(GbsDirection way, bool is_on) {
    static const GbsDirection WHEN_OFF[] = {
        [GBS_DOWN] = GBS_LEFT, [GBS_LEFT] = GBS_DOWN, [GBS_RIGHT] = GBS_UP, [GBS_UP] = GBS_RIGHT};
    return is_on ? gbs_opposite(WHEN_OFF[way]) : WHEN_OFF[way];
}

/* Whether an effect or a condition is about a body, in an event between two others. */
static inline bool who_includes(const Board *board, Who who, Noun noun, int body, int subject, int object) {
    switch (who) {
    case WHO_HERO:
        return body == 0;
    case WHO_SUBJECT:
        return body == subject;
    case WHO_OBJECT:
        return body == object;
    default:
        return noun_has(noun, board->things[body]) &&
               (who != WHO_IN_LINE || (object >= 0 && board_are_in_line(board, body, object)));
    }
}

#endif
