/* Turns a path into buttons, by playing it on the host's engine.
 *
 * A path is played in legs, each from one moment when the player is free to the next. The pilot walks to
 * where the leg's script starts (pilot_walk.c), and at each prompt takes the answer that leaves the fewest
 * branches to the leg's end (pilot_bearing.c). If a wanderer, a timer or luck puts it somewhere else, it
 * plans again. */
#ifndef PROOF_PILOT_H
#define PROOF_PILOT_H

#include "proof/hands.h"
#include "proof/plan.h"

typedef struct {
    const GArray *path; /* the last plan; NULL if there is none */
    const GArray *first_path;
    const Edge *finish; /* of the aim's */
    const Hands *hands; /* with the log, at the end of the path; NULL if it could not be played */
    const Place *end;
} Flight;

/* What it returns is freed with the search. */
Flight pilot_fly(Planner *planner, const Aim *aim);

/* ---- For the pilot's own files ---- */

enum { UNREACHABLE = INT32_MAX };

typedef struct {
    Position from, to;
    const Move *move;
    Poses wanted; /* if any: those in which the move is to be made */
} Leg;

typedef struct {
    Planner *planner;
    Search *search;
    Machine *machine;
    Hands *hands;
    Branches *branches;
    uint64_t work;
    Leg leg;
} Pilot;

/* How many branches lie between the machine's state and the end of the leg, or UNREACHABLE. */
int pilot_distance_of_machine(Pilot *pilot);
/* The same for the game in play. */
int pilot_distance(Pilot *pilot);
/* Whether the game in play is in the state of a position, wherever the player stands. */
bool pilot_is_at(Pilot *pilot, Position position);
/* Finds the game in play among the search's places. */
bool pilot_locate(Pilot *pilot, Position *position);

/* Walks to where `gesture` makes the leg's move and leaves `distance` branches. False if there is no way just
 * now, or something got in it. */
bool pilot_approach(Pilot *pilot, Gesture *gesture, int *distance);
/* Walks some way off, for a wanderer that cannot get out of the way otherwise. */
void pilot_stand_back(Pilot *pilot, int attempt);

#endif
