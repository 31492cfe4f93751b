#include "playtest/plan/pilot.h"

#include "base/hash.h"

#include <stdlib.h>

enum {
    LEAST_IDLE = 2,
    LONGEST_IDLE = 32, /* while a script that does not hold the player is still running */
    LONGEST_WAIT = 160,
    MOST_INTERRUPTIONS = 4,
    MOST_ATTEMPTS = 4,
    TIME_FOR_A_TILE = 5, /* at the slowest speed, with some to spare */
    SPARE_TIME = 24,
    TAPS_BEFORE_B = 3,
};

static uint8_t tap(const Pilot *pilot, uint8_t buttons) {
    return pilot->held & buttons ? 0 : buttons;
}

static uint8_t finish_with(Pilot *pilot, uint8_t buttons) {
    pilot->is_done_acting = true;
    pilot->idle = 0;
    return buttons;
}

/* A few texts close only on B. */
static uint8_t read_on(Pilot *pilot, const GameStatus *here) {
    if (!here->waiting || here->line != pilot->last.line)
        pilot->taps = 0;
    if (here->changing || status_is_prompt(here) || pilot->held)
        return 0;
    if (!here->waiting)
        return here->hurry;
    return pilot->taps++ % (TAPS_BEFORE_B + 1) == TAPS_BEFORE_B ? CW_BUTTON_B : CW_BUTTON_A;
}

static uint8_t towards(int across, int down, int slack) {
    return (uint8_t)((across > slack    ? CW_BUTTON_RIGHT
                      : across < -slack ? CW_BUTTON_LEFT
                                        : 0) |
                     (down > slack    ? CW_BUTTON_DOWN
                      : down < -slack ? CW_BUTTON_UP
                                      : 0));
}

/* It clicks at the middle of the target, or as near to that as it gets. */
static uint8_t point(Pilot *pilot, const Bodies *bodies) {
    const Action *action = &pilot->action;
    Rectangle cursor = body_area(&bodies->items[0]);
    Rectangle target =
        action->kind == ACTION_ACTOR ? body_area(&bodies->items[action->target]) : action->area;
    int across = target.x + target.width / 2 - cursor.x - cursor.width / 2;
    int down = target.y + target.height / 2 - cursor.y - cursor.height / 2;
    int gap = abs(across) + abs(down), last_gap = pilot->gap;
    uint8_t pad = towards(across, down, 2);
    pilot->gap = gap;
    if (!pilot->allowance)
        pilot->allowance = pilot->time + SPARE_TIME + gap;
    if (areas_overlap(cursor, target) && (!pad || (last_gap && gap >= last_gap)))
        return finish_with(pilot, action->button ? action->button : CW_BUTTON_A);
    return pad;
}

static uint64_t key_of_actors(const Bodies *bodies) {
    uint64_t key = 0;
    for (const Body *body = bodies->items + 1; body < bodies->items + bodies->count; body++)
        key =
            hash_pair(key, (uint64_t)(body->x / TILE_PIXELS) << 16 | (uint64_t)(body->y / TILE_PIXELS) << 2 |
                               (uint64_t)body->present << 1 | body->solid);
    return key;
}

/* If a wanderer shuts the only way, it walks up to them and keeps pressing. */
static void find_the_way(Pilot *pilot, const SceneSurvey *scene, const Bodies *bodies) {
    pilot->bodies_key = key_of_actors(bodies);
    pilot->goal = NO_TILE;
    for (int minds_wanderers = 1; minds_wanderers >= 0 && pilot->goal == NO_TILE; minds_wanderers--) {
        paths_find(&pilot->paths, scene, bodies, minds_wanderers);
        pilot->goal = paths_goal(&pilot->paths, &pilot->action, &pilot->facing);
    }
    if (!pilot->allowance && pilot->goal != NO_TILE)
        pilot->allowance = pilot->time + SPARE_TIME +
                           TIME_FOR_A_TILE * bodies->stride * pilot->paths.tiles[pilot->goal].steps;
}

static bool is_between_tiles(const SceneSurvey *scene, const Bodies *bodies) {
    int tile = paths_player_tile(scene, bodies), width = scene->source->width;
    return scene->movement == MOVES_ON_GRID && tile != NO_TILE &&
           (bodies->items[0].x != tile % width * TILE_PIXELS ||
            bodies->items[0].y != tile / width * TILE_PIXELS);
}

/* Turning to an actor that is not solid would be a step into it, so the button goes with the turn. */
static uint8_t act_at_goal(Pilot *pilot, const SceneSurvey *scene, const Bodies *bodies) {
    const Action *action = &pilot->action;
    if (is_between_tiles(scene, bodies) || pilot->held & action->button)
        return 0;
    bool is_solid = action->kind == ACTION_ACTOR && bodies->items[action->target].solid;
    if (is_solid && bodies->facing != pilot->facing)
        return pilot->facing;
    pilot->attempts++;
    return finish_with(pilot, action->button | (action->button == CW_BUTTON_A ? pilot->facing : 0));
}

static uint8_t walk(Pilot *pilot, const SceneSurvey *scene, const Bodies *bodies) {
    const Action *action = &pilot->action;
    int tile = paths_player_tile(scene, bodies);
    if (tile == NO_TILE)
        return finish_with(pilot, 0);
    bool is_trigger = action->kind == ACTION_TRIGGER;
    bool is_on = is_trigger && paths_touches(scene, bodies, tile, action->area);
    if (is_on && pilot->was_off)
        return finish_with(pilot, scene->movement == MOVES_FREELY ? pilot->held : 0);
    bool has_left = is_trigger && !is_on && !pilot->was_off;
    pilot->was_off |= has_left;
    if (!pilot->paths.tiles || has_left || key_of_actors(bodies) != pilot->bodies_key ||
        (tile != pilot->goal && !paths_step(&pilot->paths, tile, pilot->goal)))
        find_the_way(pilot, scene, bodies);
    if (pilot->goal == NO_TILE)
        return finish_with(pilot, 0);
    if (tile == pilot->goal)
        return act_at_goal(pilot, scene, bodies);
    uint8_t pad = paths_step(&pilot->paths, tile, pilot->goal);
    if (scene->movement == MOVES_ON_GRID)
        return pad;
    /* Off the grid it keeps to the middle of its lane, so as not to catch on corners. */
    int width = scene->source->width;
    uint8_t lane = towards(tile % width * TILE_PIXELS - bodies->items[0].x,
                           tile / width * TILE_PIXELS - bodies->items[0].y, 0);
    uint8_t across = CW_BUTTON_LEFT | CW_BUTTON_RIGHT;
    return pad | (lane & (pad & across ? ~across : across));
}

static uint8_t go_to_target(Pilot *pilot, const GameStatus *here, const cw_emu *emu) {
    const SceneSurvey *scene = &pilot->survey->scenes[pilot->opening.scene];
    if (here->scene != pilot->opening.scene || here->changing || status_is_prompt(here))
        return finish_with(pilot, 0);
    Bodies bodies = {0};
    pilot->survey->knowledge->read_bodies(pilot->survey->knowledge, emu, &bodies);
    if (here->busy) {
        bool has_arrived = pilot->action.kind == ACTION_TRIGGER && pilot->was_off &&
                           areas_overlap(body_area(&bodies.items[0]), pilot->action.area);
        pilot->interruptions += !pilot->last.busy;
        pilot->allowance += pilot->allowance > 0;
        return has_arrived || pilot->interruptions > MOST_INTERRUPTIONS ? finish_with(pilot, 0)
                                                                        : read_on(pilot, here);
    }
    if (pilot->allowance && pilot->time > pilot->allowance)
        return finish_with(pilot, 0);
    return scene->movement == MOVES_AS_CURSOR ? point(pilot, &bodies) : walk(pilot, scene, &bodies);
}

static uint8_t act(Pilot *pilot, const GameStatus *here, const cw_emu *emu) {
    const Action *action = &pilot->action;
    uint8_t buttons = 0;
    switch (action->kind) {
    case ACTION_BUTTON:
        return tap(pilot, action->button) ? finish_with(pilot, action->button) : 0;
    case ACTION_CHOOSE:
        buttons = pilot->held ? 0 : pilot->attempts++ < action->target ? CW_BUTTON_DOWN : CW_BUTTON_A;
        return buttons == CW_BUTTON_A ? finish_with(pilot, buttons) : buttons;
    case ACTION_WAIT:
        return !status_is_free(here) || pilot->time > LONGEST_WAIT ? finish_with(pilot, 0) : 0;
    default:
        return go_to_target(pilot, here, emu);
    }
}

/* A wanderer may have walked off just as the button was pressed. */
static bool has_missed(const Pilot *pilot) {
    return pilot->action.kind == ACTION_ACTOR && !pilot->was_answered && pilot->attempts > 0 &&
           pilot->attempts < MOST_ATTEMPTS && pilot->time < pilot->allowance &&
           pilot->survey->scenes[pilot->opening.scene].wanders[pilot->action.target];
}

static bool has_settled(const Pilot *pilot, const GameStatus *here, const cw_emu *emu) {
    if (pilot->held || !pilot->is_done_acting)
        return false;
    if (!status_is_free(here))
        return status_is_prompt(here);
    if (pilot->idle < LEAST_IDLE || here->may_be_loading || pilot->idle >= LONGEST_IDLE)
        return pilot->idle >= LONGEST_IDLE;
    const SceneSurvey *scene = &pilot->survey->scenes[here->scene];
    Bodies bodies = {0};
    pilot->survey->knowledge->read_bodies(pilot->survey->knowledge, emu, &bodies);
    return (here->scene != pilot->opening.scene || here->threads <= pilot->opening.threads) &&
           !(scene->movement == MOVES_ON_GRID && is_between_tiles(scene, &bodies));
}

static uint8_t play_half(Pilot *pilot, cw_emu *emu, GameStatus *here) {
    const Knowledge *knowledge = pilot->survey->knowledge;
    if (pilot->is_done_acting && pilot->idle >= LEAST_IDLE && has_missed(pilot))
        pilot->is_done_acting = false;
    uint8_t buttons = pilot->time < pilot->delay ? 0
                      : pilot->is_done_acting    ? read_on(pilot, here)
                                                 : act(pilot, here, emu);
    cw_emu_step(emu, HALF_STEP_FRAMES, buttons);
    pilot->last = *here;
    *here = knowledge->locate(knowledge, emu);
    pilot->held = buttons;
    pilot->time++;
    pilot->idle = status_is_free(here) ? pilot->idle + 1 : 0;
    pilot->was_answered |= pilot->is_done_acting && !status_is_free(here);
    return buttons;
}

static Step play_step(Driver *driver, cw_emu *emu) {
    Pilot *pilot = (Pilot *)driver;
    const Knowledge *knowledge = pilot->survey->knowledge;
    GameStatus here = knowledge->locate(knowledge, emu);
    if (pilot->time == 0) {
        pilot->opening = pilot->last = here;
        pilot->held = (uint8_t)cw_emu_buttons(emu);
    }
    Step step = {.first = play_half(pilot, emu, &here)};
    driver->midway = here.scene;
    step.second = play_half(pilot, emu, &here);
    driver->is_done = !has_missed(pilot) && has_settled(pilot, &here, emu);
    return step;
}

void pilot_start(Pilot *pilot, const Survey *survey, const Action *action, int delay) {
    pilot_clear(pilot);
    *pilot = (Pilot){{play_step, false, NO_SCENE}, survey, *action, delay, .goal = NO_TILE};
}

void pilot_clear(Pilot *pilot) {
    paths_clear(&pilot->paths);
}
