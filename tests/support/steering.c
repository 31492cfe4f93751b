#include "support/steering.h"

#include "base/error.h"
#include "engine/world/host.h"
#include "gbs/model/flow.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAP_FRAMES = 3,
    STEADY_FRAMES = 4,   /* for a box or a puzzle to count as ready */
    FREE_FRAMES = 24,    /* for the player to count as free: an engine looks idle while it loads a scene */
    PROMPT_FRAMES = 240, /* of a script with no box, which may be waiting for a button */
    PUZZLE_PRESS_FRAMES = 6, /* a tenth of a second, as a person would press */
    LONGEST_SCRIPT = 100000,
    MOST_MOVES = 3000, /* in one leg, waits for wanderers included */
    SIDE = GBS_MAX_SIDE,
};

static const unsigned PAD[] = {[GBS_DOWN] = CW_BUTTON_DOWN,
                               [GBS_LEFT] = CW_BUTTON_LEFT,
                               [GBS_RIGHT] = CW_BUTTON_RIGHT,
                               [GBS_UP] = CW_BUTTON_UP};

/* ---- Cutting the solution into legs ---- */

typedef struct {
    Pool *memory;
    SteeringRoute route;
    World *world;
    bool ran_script, has_stepped;
} Cutter;

static void note_instruction(void *cutter, size_t address) {
    (void)address;
    ((Cutter *)cutter)->ran_script = true;
}

/* The leg that ends if these buttons start a script in the next tick. It has no scene if none does. */
static SteeringLeg foresee_leg(const Cutter *cutter, unsigned buttons) {
    const WorldState *state = &cutter->world->state;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    SteeringLeg leg = {cutter->route.compiled->scenes[state->scene_index].scene, player->x, player->y,
                       gbs_direction_of_mask(player->direction), .button = 0};
    for (size_t i = 0; i < G_N_ELEMENTS(leg.frames); i++)
        leg.frames[i] = state->bodies[i].frame;
    if (state->trigger_is_due && world_trigger_at(cutter->world, player->x, player->y)) {
        leg.x -= gbs_step_x(leg.direction), leg.y -= gbs_step_y(leg.direction);
        leg.scene = cutter->has_stepped ? leg.scene : NULL; /* one under an arrival fires by itself */
        return leg;
    }
    leg.button = buttons & state->bound_buttons ? buttons & state->bound_buttons : buttons & CW_BUTTON_A;
    leg.body = buttons & state->bound_buttons ? 0 : world_body_ahead(cutter->world);
    leg.scene = leg.button ? leg.scene : NULL;
    return leg;
}

static void cut_tick(Cutter *cutter, unsigned buttons) {
    const WorldState *state = &cutter->world->state;
    const WorldBox *box = &state->view.box;
    SteeringRoute *route = &cutter->route;
    bool was_free = !state->script.next.bank && state->phase == WORLD_PLAYING;
    bool was_menu = box->flags & WORLD_BOX_MENU && box->stage == WORLD_BOX_READY;
    SteeringLeg leg = was_free ? foresee_leg(cutter, buttons) : (SteeringLeg){0};
    bool was_puzzling = state->script.next.bank && state->script.wait == WORLD_WAIT_INPUT &&
                        state->script.count & WORLD_BUTTON_LEFT;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    SteeringPress press = {state->scene_index, buttons, player->x, player->y};
    cutter->ran_script = false;
    world_tick(cutter->world, (uint8_t)buttons);
    if (was_puzzling && cutter->ran_script)
        *pool_append(cutter->memory, route->presses, route->press_count) = press;
    if (cutter->ran_script && leg.scene)
        *pool_append(cutter->memory, route->legs, route->leg_count) = leg;
    if (was_menu && box->stage != WORLD_BOX_READY)
        *pool_append(cutter->memory, route->answers, route->answer_count) =
            buttons & CW_BUTTON_A ? box->cursor + 1 : 0;
    cutter->has_stepped &= !cutter->ran_script;
    cutter->has_stepped |= !state->script.next.bank && state->bodies[WORLD_PLAYER].remaining;
}

/* The ROM spends its first frames starting up, and the rules do not see those. */
static bool cut(Cutter *cutter, const cw_inputs *solution, uint32_t unseen_frames, const GbsScene *goal) {
    const CompiledGame *compiled = cutter->route.compiled;
    cutter->world =
        world_new(compiled->bytes.data, &(WorldHooks){.instruction = note_instruction, .user = cutter});
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(solution, &count);
    for (size_t i = 0; i < count; i++)
        for (uint32_t frame = i == 0 ? unseen_frames : 0; frame < steps[i].frames; frame++)
            cut_tick(cutter, steps[i].buttons);
    cutter->route.variables =
        pool_copy(cutter->memory, cutter->world->state.variables, (size_t)compiled->variable_count);
    bool is_at_goal = cutter->world->state.scene_index == goal->index;
    world_free(cutter->world);
    return is_at_goal;
}

SteeringRoute steering_route(Pool *memory, const CompiledGame *compiled, const cw_inputs *solution,
                             const GbsScene *goal) {
    enum { LONGEST_START = 40 };
    for (uint32_t unseen_frames = 0; unseen_frames <= LONGEST_START; unseen_frames++) {
        Cutter cutter = {memory, .route.compiled = compiled};
        if (cut(&cutter, solution, unseen_frames, goal))
            return cutter.route;
    }
    g_error("the solution does not reach \"%s\" on our own engine", goal->name);
}

/* ---- Reading through a script ---- */

Image steering_screen(Pool *memory, cw_emu *emu) {
    Image screen = image_new(memory, CW_SCREEN_WIDTH, CW_SCREEN_HEIGHT, 0);
    uint8_t rgb[3 * CW_SCREEN_PIXELS];
    cw_emu_screen_rgb(emu, rgb);
    for (size_t i = 0; i < CW_SCREEN_PIXELS; i++)
        memcpy(&screen.rgba[4 * i], &rgb[3 * i], 3);
    return screen;
}

void steering_tap(const Steering *steering, unsigned button) {
    cw_emu_step(steering->game->emu, TAP_FRAMES, button);
    cw_emu_step(steering->game->emu, TAP_FRAMES, 0);
}

static bool close_box(Steering *steering) {
    if (steering->screens) {
        Image screen = steering_screen(steering->memory, steering->game->emu);
        g_array_append_val(steering->screens, screen);
    }
    bool is_menu = studio_has_menu(steering->game);
    if (is_menu && steering->next_answer == steering->route->answer_count)
        return error_set(steering->error, "it opens a menu that the solution never sees");
    int answer = is_menu ? steering->route->answers[steering->next_answer++] : 1;
    for (int item = 1; item < answer; item++)
        steering_tap(steering, CW_BUTTON_DOWN);
    steering_tap(steering, answer ? CW_BUTTON_A : CW_BUTTON_B);
    return true;
}

static bool has_press_due(const Steering *steering) {
    const SteeringRoute *route = steering->route;
    return steering->next_press < route->press_count &&
           route->presses[steering->next_press].scene == studio_scene(steering->game);
}

static bool play_turn(Steering *steering) {
    const SteeringPress *press = &steering->route->presses[steering->next_press++];
    StudioBody player = studio_body(steering->game, 0);
    if (player.x != press->x || player.y != press->y)
        return error_set(steering->error, "a turn of the puzzle in \"%s\" starts at %d, %d, not %d, %d",
                         steering->route->compiled->scenes[press->scene].scene->name, player.x, player.y,
                         press->x, press->y);
    cw_emu_step(steering->game->emu, PUZZLE_PRESS_FRAMES, press->button);
    return true;
}

bool steering_settle(Steering *steering, int until) {
    const StudioGame *game = steering->game;
    for (int frame = 0, free = 0, ready = 0, boxless = 0, waiting = 0; frame < LONGEST_SCRIPT; frame++) {
        if (cw_emu_step(game->emu, 1, 0) != CW_EMU_RUNNING)
            return error_set(steering->error, "it crashes or hangs");
        free = studio_is_busy(game) || !studio_body(game, 0).is_on_tile ? 0 : free + 1;
        ready = studio_box_is_ready(game) ? ready + 1 : 0;
        waiting = has_press_due(steering) && studio_awaits_direction(game) ? waiting + 1 : 0;
        boxless = has_press_due(steering) || studio_has_box(game) ? 0 : boxless + 1;
        if (until >= 0 ? ready && studio_scene(game) == until : free == FREE_FRAMES)
            return true;
        if (ready == STEADY_FRAMES && !close_box(steering))
            return false;
        if (waiting == STEADY_FRAMES && !play_turn(steering))
            return false;
        if (boxless == PROMPT_FRAMES && !free)
            steering_tap(steering, CW_BUTTON_A);
        ready %= STEADY_FRAMES, waiting %= STEADY_FRAMES, boxless %= PROMPT_FRAMES;
    }
    return error_set(steering->error, until >= 0 ? "it does not come to its ending" : "a script never ends");
}

/* ---- Walking ---- */

typedef struct {
    const SteeringLeg *leg;
    const CompiledScene *scene;
    StudioBody bodies[1 + GBS_MAX_ACTORS];
} View;

static bool touches(const StudioBody *body, int x, int y) {
    int slack = !body->is_on_tile;
    return body->is_shown && x >= body->x - 1 && x <= body->x + 1 + slack && y >= body->y - 1 &&
           y <= body->y + slack;
}

static bool can_stand(const View *view, int x, int y) {
    if (gbs_is_wall(view->leg->scene, x, y) || gbs_is_wall(view->leg->scene, x + 1, y))
        return false;
    for (int i = 1; i <= view->scene->actor_count; i++)
        if (view->bodies[i].collides && touches(&view->bodies[i], x, y))
            return false;
    for (int i = 0; i < view->scene->trigger_count; i++) {
        const GbsTrigger *trigger = view->scene->triggers[i];
        if (x >= trigger->x - 1 && x < trigger->x + trigger->width && y >= trigger->y &&
            y < trigger->y + trigger->height)
            return false;
    }
    return true;
}

static bool wanders(const View *view, int body) {
    return body && view->scene->actors[body - 1]->movement == GBS_RANDOM_WALK;
}

/* Engines differ in which of two bodies answers, so no wanderer may share the tile ahead with another. */
static bool ends_leg(const View *view, int x, int y, GbsDirection direction) {
    const SteeringLeg *leg = view->leg;
    bool is_chase = wanders(view, leg->body);
    if (!is_chase && (x != leg->x || y != leg->y || direction != leg->direction))
        return false;
    x += gbs_step_x(direction), y += gbs_step_y(direction);
    for (int other = 1; leg->body && other <= view->scene->actor_count; other++)
        if (other != leg->body && (is_chase || wanders(view, other)) && touches(&view->bodies[other], x, y))
            return false;
    return !is_chase || (view->bodies[leg->body].is_on_tile && touches(&view->bodies[leg->body], x, y));
}

/* A breadth-first search over tiles and directions. Gives the first way to go, or -1 if there is none now. */
static int first_move(const View *view) {
    typedef struct {
        int x, y, first;
    } Visit;
    Visit queue[SIDE * SIDE * GBS_DIRECTION_COUNT + 1] = {{view->bodies[0].x, view->bodies[0].y, -1}};
    bool seen[SIDE][SIDE] = {0};
    for (int head = 0, tail = 1; head < tail; head++) {
        for (GbsDirection direction = GBS_DOWN; direction <= GBS_UP; direction++) {
            Visit from = queue[head], to = {from.x + gbs_step_x(direction), from.y + gbs_step_y(direction),
                                            from.first < 0 ? (int)direction : from.first};
            bool is_open = can_stand(view, to.x, to.y);
            if (is_open ? ends_leg(view, to.x, to.y, direction) : ends_leg(view, from.x, from.y, direction))
                return to.first;
            if (is_open && !seen[to.y][to.x])
                queue[tail++] = to, seen[to.y][to.x] = true;
        }
    }
    return -1;
}

static void look(const StudioGame *game, View *view) {
    for (int i = 0; i <= view->scene->actor_count; i++)
        view->bodies[i] = studio_body(game, i);
}

/* Turns that way and, unless something is in the way, takes one step. Returns whether it did. */
static bool step(const StudioGame *game, GbsDirection direction) {
    enum { STEP_FRAMES = 40 };
    StudioBody before = studio_body(game, 0), now = before;
    for (int frame = 0; frame < 2 * TAP_FRAMES && now.is_on_tile && now.x == before.x && now.y == before.y;
         frame++) {
        cw_emu_step(game->emu, 1, PAD[direction]);
        now = studio_body(game, 0);
    }
    bool has_moved = !now.is_on_tile || now.x != before.x || now.y != before.y;
    for (int frame = 0; frame < STEP_FRAMES && (frame < TAP_FRAMES || !studio_body(game, 0).is_on_tile);
         frame++)
        cw_emu_step(game->emu, 1, 0);
    return has_moved;
}

static bool is_as_ours_was(const Steering *steering, const View *view) {
    const GbsProject *project = view->leg->scene->project;
    int scene = studio_scene(steering->game);
    if (scene != view->leg->scene->index)
        return error_set(steering->error, "it is in \"%s\"",
                         scene >= 0 && scene < project->scene_count ? project->scenes[scene]->name : "?");
    if (studio_is_faded_out(steering->game))
        return error_set(steering->error, "the screen has not faded in");
    for (int i = 0; i < view->scene->actor_count; i++) {
        const GbsActor *actor = view->scene->actors[i];
        if (actor->movement == GBS_STATIC && !actor->animate && !gbs_actor_shows_direction(actor) &&
            view->bodies[i + 1].frame != view->leg->frames[i + 1])
            return error_set(steering->error, "\"%s\" shows frame %d, not %d", actor->name,
                             view->bodies[i + 1].frame, view->leg->frames[i + 1]);
    }
    return true;
}

/* At the leg's last tile. Returns whether the script has started. */
static bool try_ending_leg(const Steering *steering, const View *view) {
    const SteeringLeg *leg = view->leg;
    const StudioBody *player = &view->bodies[0];
    if (!leg->button)
        return player->x == leg->x && player->y == leg->y && step(steering->game, leg->direction);
    if (!ends_leg(view, player->x, player->y, player->direction))
        return false;
    steering_tap(steering, leg->button);
    return !wanders(view, leg->body) || studio_is_busy(steering->game); /* it may have just walked off */
}

bool steering_play_leg(Steering *steering, const SteeringLeg *leg) {
    View view = {leg, &steering->route->compiled->scenes[leg->scene->index], {{0}}};
    look(steering->game, &view);
    if (!is_as_ours_was(steering, &view))
        return false;
    for (int moves = 0; moves < MOST_MOVES; moves++) {
        if (try_ending_leg(steering, &view))
            return true;
        look(steering->game, &view);
        int direction = first_move(&view);
        if (direction >= 0)
            step(steering->game, (GbsDirection)direction);
        else
            cw_emu_step(steering->game->emu, FREE_FRAMES, 0);
        look(steering->game, &view);
    }
    return error_set(steering->error, "the player cannot get from %d, %d to %d, %d", view.bodies[0].x,
                     view.bodies[0].y, leg->x, leg->y);
}
