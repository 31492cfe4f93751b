/* A room's clear floor, on which chimes.c sets out its puzzle. A puzzle starts
 * afresh each time the room is entered, until it is solved. */
#ifndef GENERATE_CHALLENGES_FLOOR_H
#define GENERATE_CHALLENGES_FLOOR_H

#include "generate/challenges/kinds.h"

enum { FLOOR_CELL = 2 }; /* tiles */

typedef struct {
    const ScriptWriter *writer;
    GbsScene *scene;
    const char *solved;
    TileRect area;
    int width, height; /* in cells */
    int progress;      /* through the quest, 0 to 3 */
    Rng random;
} Floor;

typedef struct {
    /* For floor_write to fill: a list in each piece that can solve the puzzle. The pieces cannot share one by
     * invoking an actor, because GB Studio 4 invokes the wrong one. */
    GbsScript *solved[GBS_MAX_ACTORS];
    const char *rules;       /* the situation that explains it */
    const GbsScript *herald; /* or NULL: it runs on entering, until the puzzle is solved */
    const char *solution;
} FloorPuzzle;

/* Adds the pieces of a puzzle. */
typedef FloorPuzzle FloorPuzzleWriter(Floor *floor);

/* Adds the chest or the bar that the puzzle holds shut, and the puzzle. Returns the solution. */
const char *floor_write(const ScriptWriter *writer, int challenge, FloorPuzzleWriter *add_pieces);

/* In the second half of the quest. */
bool floor_is_late(const Floor *floor);
/* A cell is y * width + x. */
TilePoint floor_point(const Floor *floor, int cell);
GbsActor *floor_add_piece(const Floor *floor, const char *prop, int number, int cell);

#endif
