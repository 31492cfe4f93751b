#include "proof/witness/driver.h"

enum {
    MOST_GESTURES = 10,
    MOST_RANDOM_ADVANCES = 800, /* presses that try for a lucky draw */
    MOST_PROMPTS = 20000,       /* in one leg */
    MOST_ATTEMPTS = 4000,       /* to start one */
    MOST_VAIN_WAITS = 2,
    MOST_PATHS = 300,
    MOST_TICKS = 20000000,
    MOST_WORK = 2000000,
    PROMPTS_OF_AN_ENDLESS_RUN = 8,
    MOST_WAITING_TICKS = 100000,
    TICKS_BEFORE_STANDING_BACK = 1000,
    TICKS_BETWEEN_WANDERER_STEPS = 128,
    TICKS_BETWEEN_TIMED_ATTEMPTS = 15, /* odd, so that they fall on every tick between those steps */
    LAST_TICKS = 60                    /* of rest, at the end of a route */
};

static bool is_spent(const Driver *driver) {
    return driver->controller->work > MOST_TICKS || driver->work > MOST_WORK ||
           driver->vain_waits > MOST_VAIN_WAITS;
}

/* ---- Answering ---- */

typedef struct {
    Gesture items[MOST_GESTURES];
    int count;
    int good_enough; /* a distance, if neither luck nor the buttons come into it */
} Gestures;

static void add_buttons(Gestures *gestures, Gesture gesture, unsigned buttons) {
    /* A direction comes last, because the player may walk off with it. */
    static const uint8_t order[] = {WORLD_BUTTON_A,      WORLD_BUTTON_START, WORLD_BUTTON_B,
                                    WORLD_BUTTON_SELECT, WORLD_BUTTON_UP,    WORLD_BUTTON_DOWN,
                                    WORLD_BUTTON_LEFT,   WORLD_BUTTON_RIGHT};
    for (size_t i = 0; i < sizeof order; i++) {
        gesture.value = order[i];
        if (buttons & order[i])
            gestures->items[gestures->count++] = gesture;
    }
}

static Gestures gestures_for(const WorldState *state, Prompt prompt, int distance) {
    Gestures gestures = {
        .good_enough = prompt == PROMPT_MENU || prompt == PROMPT_POLL || prompt == PROMPT_TRIAL ? distance - 1
                                                                                                : distance};
    const WorldBox *box = &state->view.box;
    if (prompt == PROMPT_TEXT || prompt == PROMPT_AWAIT) {
        add_buttons(&gestures, (Gesture){.kind = GESTURE_TAP},
                    prompt == PROMPT_TEXT ? WORLD_BUTTON_A : state->script.count);
    } else if (prompt == PROMPT_TRIAL) {
        gestures.items[gestures.count++] = (Gesture){GESTURE_PLAY_TRIAL, true, 0};
        gestures.items[gestures.count++] = (Gesture){GESTURE_PLAY_TRIAL, false, 0};
    } else if (prompt == PROMPT_MENU) {
        for (int item = 1; item <= box->items; item++)
            gestures.items[gestures.count++] = (Gesture){GESTURE_CHOOSE, item, 0};
        if (box->flags & WORLD_BOX_B_CANCELS)
            gestures.items[gestures.count++] = (Gesture){GESTURE_CHOOSE, 0, 0};
    } else {
        gestures.items[gestures.count++] = (Gesture){.kind = GESTURE_NONE};
        add_buttons(&gestures, (Gesture){.kind = GESTURE_HOLD}, prompt == PROMPT_POLL ? UINT8_MAX : 0);
    }
    return gestures;
}

typedef struct {
    Gesture gesture;
    int advances, distance;
    unsigned events; /* of all tries */
} Best;

/* Tries a gesture alone, or with each button held. Stays at its result if that is good. */
static bool try_gesture(Driver *driver, const Checkpoint *from, Gesture gesture, bool holds, int advances,
                        int distance, int good_enough, Best *best) {
    Controller *controller = driver->controller;
    for (unsigned extra = holds; extra <= UINT8_MAX; extra <<= 1) {
        controller->now = *from;
        gesture.extra = (uint8_t)extra;
        controller_do(controller, gesture);
        unsigned chances = controller->now.events & (EVENT_DREW | EVENT_POLLED);
        int left = driver_distance(driver);
        if (left != UNREACHABLE && (left == 0 || left <= (chances ? distance - 1 : good_enough)))
            return true;
        if (left < best->distance)
            *best = (Best){gesture, advances, left, best->events};
        best->events |= chances;
        if (!holds)
            break;
    }
    return false;
}

/* Makes the best gesture. If none leads to the end of the leg, makes none and returns false. */
static bool answer(Driver *driver, const Gestures *gestures, int distance) {
    Controller *controller = driver->controller;
    controller->now.events = 0;
    const Checkpoint start = controller->now;
    Checkpoint advanced = start;
    Best best = {.distance = UNREACHABLE};
    for (int advances = 0;; advances++) {
        for (int i = 0; i < 2 * gestures->count && (i < gestures->count || best.events & EVENT_POLLED); i++)
            if (try_gesture(driver, &advanced, gestures->items[i % gestures->count], i >= gestures->count,
                            advances, distance, gestures->good_enough, &best))
                return true;
        if (!(best.events & EVENT_DREW) || advances == MOST_RANDOM_ADVANCES || is_spent(driver))
            break;
        controller->now = advanced;
        controller_advance_random(controller);
        advanced = controller->now;
    }
    controller->now = start;
    if (best.distance == UNREACHABLE)
        return false;
    for (int i = 0; i < best.advances; i++)
        controller_advance_random(controller);
    controller_do(controller, best.gesture);
    return true;
}

/* Plays on until no script runs, or the leg is over. Returns whether it ended where it should. */
static bool play_scripts(Driver *driver) {
    Controller *controller = driver->controller;
    PlaceKind kind = driver->leg.to.place->kind;
    bool is_endless = kind == PLACE_STUCK || kind == PLACE_SCRIPT;
    int endless_prompts = 0;
    for (int i = 0; i < MOST_PROMPTS && !is_spent(driver); i++) {
        Prompt prompt = controller_wait(controller);
        int distance = driver_distance(driver);
        if (prompt == PROMPT_FREE || prompt == PROMPT_DONE)
            return distance == 0;
        if (is_endless && distance == 0 &&
            (prompt == PROMPT_BUSY || ++endless_prompts == PROMPTS_OF_AN_ENDLESS_RUN))
            return true;
        Gestures gestures = gestures_for(&controller->now.world.state, prompt, distance);
        if (distance == UNREACHABLE || !answer(driver, &gestures, distance))
            controller_do(controller, gestures.items[i % gestures.count]);
    }
    return false;
}

/* ---- Legs ---- */

/* Rests until a wanderer has moved or turned, or a script has begun. */
static void await_change(Controller *controller) {
    const WorldState *state = &controller->now.world.state;
    uint16_t before = state->wander_random;
    for (int i = 0; i < TICKS_BETWEEN_WANDERER_STEPS && state->wander_random == before; i++) {
        controller_rest(controller, 1);
        if (state->script.next.bank || state->timer.left == state->timer.period - 1)
            return;
    }
}

static bool start_move(Driver *driver) {
    Controller *controller = driver->controller;
    controller_react(controller);
    guint start = controller->now.ticks;
    int retreats = 0;
    for (int attempt = 0;
         attempt < MOST_ATTEMPTS && controller->now.ticks - start < MOST_WAITING_TICKS && !is_spent(driver);
         attempt++) {
        if (controller_wait(controller) != PROMPT_FREE) {
            Position to = driver->leg.to;
            driver->leg.to = driver->leg.from;
            play_scripts(driver);
            driver->leg.to = to;
        }
        if (controller_wait(controller) != PROMPT_FREE || !driver_is_at(driver, driver->leg.from))
            return false;
        Gestures gestures = {.count = 1};
        guint before = controller->now.ticks;
        if (driver_approach(driver, &gestures.items[0], &gestures.good_enough) &&
            answer(driver, &gestures, gestures.good_enough))
            return true;
        if (!driver->search->program->bodies[driver->leg.from.place->scene].turners &&
            !controller->now.world.state.timer.script.bank)
            return false;
        if ((int)(controller->now.ticks - start) / TICKS_BEFORE_STANDING_BACK > retreats)
            driver_stand_back(driver, retreats++);
        if (controller->now.ticks != before)
            controller_rest(controller, 1);
        else if (driver->leg.is_uncertain && driver->leg.move->action == ACTION_TRIGGER)
            controller_rest(controller, TICKS_BETWEEN_TIMED_ATTEMPTS);
        else
            await_change(controller);
    }
    driver->vain_waits++;
    return false;
}

/* A saved game continues in the pose that it was saved in, so what follows the load says where to save. */
static Poses poses_to_save_in(const Driver *driver, const Step *save, const Step *end) {
    Poses wanted = *machine_poses(driver->machine, save->to.place->spot);
    const Step *step = save;
    while (step < end && step->to.place->kind != PLACE_LOAD)
        step++;
    while (++step < end) {
        Poses narrower = wanted;
        poses_keep(&narrower, machine_poses(driver->machine, step->to.place->spot));
        if (!poses_are_empty(&narrower))
            wanted = narrower;
        if (place_is_idle(step->to.place))
            break;
    }
    return wanted;
}

static bool play_leg(Driver *driver, const Step *first, const Step *last, const Step *end) {
    Leg *leg = &driver->leg;
    *leg = (Leg){.from = first[-1].to, .to = last->to, .move = first->edge->move};
    for (const Step *step = first; step <= last; step++)
        leg->is_uncertain |= step->edge->is_uncertain;
    PlaceKind kind = leg->to.place->kind;
    if (leg->move->action == ACTION_WAIT || (leg->move->action == ACTION_WALK && last + 1 < end))
        return true;
    if (kind == PLACE_SAVE) {
        leg->wanted = poses_to_save_in(driver, last, end);
        poses_keep(&leg->wanted, machine_poses(driver->machine, leg->move->origin));
    }
    driver->controller->now.events = 0;
    driver->controller->stops = kind == PLACE_SAVE ? EVENT_SAVED : kind == PLACE_LOAD ? EVENT_LOADED : 0;
    bool arrives = (leg->move->action == ACTION_NONE || start_move(driver)) && play_scripts(driver);
    driver->controller->stops = 0;
    return arrives;
}

static bool play_path(Driver *driver, const GArray *path) {
    const Step *end = &g_array_index(path, Step, path->len);
    for (const Step *first = &g_array_index(path, Step, 1); first < end; first++) {
        if (!first->edge) {
            if (first[-1].to.place->kind == PLACE_SAVE)
                controller_restart(driver->controller);
            continue;
        }
        const Step *last = first;
        while (last + 1 < end && (last->to.place->kind == PLACE_SCRIPT || last->to.place->kind == PLACE_ROWS))
            last++;
        if (!play_leg(driver, first, last, end))
            return false;
        first = last;
    }
    return true;
}

/* Legs leave out just where wanderers are, but what is said of the last place may depend on it. */
static bool await_wanderers(Driver *driver, Position end) {
    Controller *controller = driver->controller;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && driver_is_at(driver, end); attempt++) {
        if (place_fits_poses(driver->search, end.place, &controller->now.world.state))
            return true;
        await_change(controller);
    }
    driver->vain_waits++;
    return false;
}

/* Rests until the screen shows the end, but no more than half way to a change of scene. */
static void come_to_rest(Controller *controller) {
    const Checkpoint start = controller->now;
    int ticks = 0;
    for (; ticks < 2 * LAST_TICKS && controller->now.world.state.scene_index == start.world.state.scene_index;
         ticks++)
        controller_rest(controller, 1);
    controller->now = start;
    controller_rest(controller, ticks / 2);
}

static void find_path_from(Pathfinder *pathfinder, const PathGoal *goal, Position from,
                           Playthrough *playthrough) {
    playthrough->path =
        pool_adopt(pathfinder->search->memory, path_find(pathfinder, goal, from, &playthrough->finish),
                   (GDestroyNotify)g_array_unref);
}

Playthrough driver_play(Pathfinder *pathfinder, const PathGoal *goal) {
    Search *search = pathfinder->search;
    Driver *driver = pool_one(search->memory, Driver);
    *driver = (Driver){.pathfinder = pathfinder,
                       .search = search,
                       .machine = search->machine,
                       .controller = controller_new(search->memory, search->program, search->goal),
                       .branches = search_branches(search, BRANCHES_CONCRETE, &driver->work)};
    Playthrough playthrough = {0};
    Locator *locator = NULL;
    find_path_from(pathfinder, goal, path_boot(pathfinder, false), &playthrough);
    playthrough.first_path = playthrough.path;
    for (int paths = 0; playthrough.path && paths < MOST_PATHS && !is_spent(driver); paths++) {
        const GArray *path = playthrough.path;
        Position end = g_array_index(path, Step, path->len - 1).to;
        if (play_path(driver, path) && (!place_is_idle(end.place) || await_wanderers(driver, end))) {
            controller_wait(driver->controller);
            come_to_rest(driver->controller);
            playthrough.controller = driver->controller;
            playthrough.end = end.place;
            break;
        }
        Position here;
        locator = locator ? locator : locator_new(pathfinder);
        if (controller_wait(driver->controller) != PROMPT_FREE ||
            !locator_find(locator, &driver->controller->now.world, &here))
            break;
        find_path_from(pathfinder, goal, here, &playthrough);
    }
    return playthrough;
}
