/* Where the plot's beats are played in one game, and which rooms the blight covers. It follows from the
 * blueprint's beats and the progression. */
#ifndef GENERATE_CAST_STAGING_H
#define GENERATE_CAST_STAGING_H

#include "content/text/story.h"
#include "generate/plan/plan.h"

/* Every player passes the points in the same order. */
typedef enum { POINT_OPENING, POINT_ENTERING, POINT_LEAVING, POINT_ENDING } PointKind;

typedef struct {
    PointKind kind;
    int room;
    int key;      /* with which the room is left, or NONE */
    bool *before; /* by room: a player can be there without having passed this point */
} Point;

typedef struct {
    const PlotBeat *plan;
    int index;          /* in the blueprint */
    const Point *point; /* a task is due there */
    int actor;          /* who waits to be found; NONE if it is played like any other beat */
} StagedBeat;

typedef struct {
    const Plot *plot;
    StagedBeat *beats; /* in the plot's order */
    int count;
    bool
        *blighted; /* by room: it has two states. The lair has only the blighted one, and is not among them */
    bool *unavoidable; /* by link */
} Staging;

/* Fills in the blueprint's beats, and moves any that could be missed or met out of turn. */
const Staging *staging_place_beats(Pool *memory, Blueprint *blueprint, const Progression *progression,
                                   const Library *library, cw_error *error);

/* Marks the rooms that a player at the point can walk back to and return from, without passing a later one.
 */
void staging_rooms_behind(const Staging *staging, const Blueprint *blueprint, const Progression *progression,
                          const Point *point, bool *rooms);

/* The beat of a task's actor, or NULL. */
const StagedBeat *staging_beat_of(const Staging *staging, const Actor *actor);
bool staging_has_beat_at(const Staging *staging, int at);
bool staging_revisits(const Staging *staging);

static inline bool staging_is_with_next(const Staging *staging, int beat) {
    return beat + 1 < staging->count && staging->beats[beat].point == staging->beats[beat + 1].point;
}

#endif
