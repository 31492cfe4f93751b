/* What the stages of a plan share. plan.h lists them. */
#ifndef GENERATE_PLAN_STAGES_H
#define GENERATE_PLAN_STAGES_H

#include "generate/plan/plan.h"

void plan_quest(Plan *plan);
void plan_layout(Plan *plan);
void plan_loops(Plan *plan);
void plan_interiors(Plan *plan);
void plan_challenges(Plan *plan);
void plan_things(Plan *plan);
void plan_sizes(Plan *plan);

/* Counts each room's visits on the shortest way through the quest, and returns the percentage of that walk
 * which is in rooms seen before. */
int plan_tour(Plan *plan);

Rng plan_stream(const Plan *plan, const char *stage);

extern const int WAY_DX[4], WAY_DY[4];

int plan_add_room(Plan *plan, int zone, int x, int y);
/* The pointer is good until the next link is added. */
Link *plan_add_link(Plan *plan, int from, int to, Way way);
/* Doors and stairs. */
int plan_portals_in(const Plan *plan, int room);
/* Whether the only way into the room is through a nook's lock. */
bool plan_is_nook(const Plan *plan, int room);

/* Which place of the map each room has. Keys are positions, so the map has no bounds. */
typedef GHashTable Grid;
Grid *grid_of(const Plan *plan);
void grid_put(Grid *grid, int x, int y, int room); /* NONE clears the place */
int grid_at(Grid *grid, int x, int y);

/* Keeps the best of the candidates offered to it. Start with NO_CHOICE. */
typedef struct {
    int index, score;
} Choice;
#define NO_CHOICE ((Choice){NONE, 0})

static inline bool choice_offer(Choice *best, int index, int score) {
    if (best->index != NONE && score <= best->score)
        return false;
    *best = (Choice){index, score};
    return true;
}

#endif
