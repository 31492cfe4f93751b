/* Turns a path into buttons, by playing it on the host's engine.
 *
 * A path is played in legs, each from one moment when the player is free to the next. The driver walks to
 * where the leg's script starts (driver_walk.c), and at each prompt takes the answer that leaves the fewest
 * branches to the leg's end (driver_distance.c). If a wanderer, a timer or luck puts it somewhere else, it
 * looks for a new path from there. */
#ifndef PROOF_WITNESS_DRIVER_H
#define PROOF_WITNESS_DRIVER_H

#include "proof/witness/controller.h"
#include "proof/witness/locate.h"

typedef struct {
    const GArray *path; /* the last that was found; NULL if there is none */
    const GArray *first_path;
    const Edge *finish;           /* of the goal's */
    const Controller *controller; /* with the log, at the end of the path; NULL if it could not be played */
    const Place *end;
} Playthrough;

/* What it returns is freed with the search. */
Playthrough driver_play(Pathfinder *pathfinder, const PathGoal *goal);

/* ---- For the driver's own files ---- */

enum { UNREACHABLE = INT32_MAX };

typedef struct {
    Position from, to;
    const Move *move;
    bool is_uncertain; /* it takes luck or timing, which the driver can only try for */
    Poses wanted;      /* if any: those in which the move is to be made */
} Leg;

typedef struct {
    Pathfinder *pathfinder;
    Search *search;
    Machine *machine;
    Controller *controller;
    Branches *branches;
    uint64_t work;
    int vain_waits; /* for wanderers that never came */
    Leg leg;
    Position aimed_at; /* the end of the leg, as it was last asked about */
    uint32_t aim;      /* a number for that */
} Driver;

/* How many branches lie between the machine's state and the end of the leg, or UNREACHABLE. */
int driver_distance_of_machine(Driver *driver);
/* The same for the game in play. */
int driver_distance(Driver *driver);
/* Whether the game in play is in the state of a position, wherever the player stands. */
bool driver_is_at(Driver *driver, Position position);

/* Walks to where `gesture` makes the leg's move and leaves `distance` branches. False if there is no way just
 * now, or something got in it. */
bool driver_approach(Driver *driver, Gesture *gesture, int *distance);
/* Walks some way off, for a wanderer that cannot get out of the way otherwise. */
void driver_stand_back(Driver *driver, int attempt);

#endif
