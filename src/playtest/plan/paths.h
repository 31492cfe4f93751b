/* Where the player can walk in a scene, by its collision map and by where its actors now stand. A walk ends
 * on any trigger, but for one that it starts on. */
#ifndef PLAYTEST_PLAN_PATHS_H
#define PLAYTEST_PLAN_PATHS_H

#include "playtest/plan/survey.h"

enum { NO_TILE = -1 };

typedef struct {
    uint16_t steps; /* from the start, plus one; 0 if it was not reached */
    uint8_t came;   /* the button of the last step */
    uint8_t marks;
} PathTile;

/* Tiles are numbered row by row, and hold the player's position. */
typedef struct {
    const SceneSurvey *scene;
    Bodies bodies;
    int start;  /* NO_TILE if the player is off the map */
    int lowest; /* of the tiles that were reached, which names that part of the scene */
    PathTile *tiles;
} Paths;

/* The tile that the player stands on, or is stepping to; or NO_TILE. */
int paths_player_tile(const SceneSurvey *scene, const Bodies *bodies);

/* Actors that wander are walked round only if `minds_wanderers`. */
void paths_find(Paths *paths, const SceneSurvey *scene, const Bodies *bodies, bool minds_wanderers);
void paths_clear(Paths *paths);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paths, paths_clear)

/* The nearest tile on which an action is done, and for an actor the way to face there. For a trigger that the
 * player is on, it is the nearest tile off it. NO_TILE if there is none. */
int paths_goal(const Paths *paths, const Action *action, uint8_t *facing);

/* The button for the step from `tile` towards `goal`; 0 if the tile is not on the way. */
uint8_t paths_step(const Paths *paths, int tile, int goal);

/* Whether the player, on that tile, touches an area given in pixels. */
bool paths_touches(const SceneSurvey *scene, const Bodies *bodies, int tile, Rectangle area);

static inline Rectangle body_area(const Body *body) {
    return (Rectangle){body->x + body->box.x, body->y + body->box.y, body->box.width, body->box.height};
}

static inline bool areas_overlap(Rectangle one, Rectangle other) {
    return one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height &&
           other.y < one.y + one.height;
}

#endif
