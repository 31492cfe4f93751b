#include "proof/pilot.h"

enum {
    MOST_GESTURES = 10,
    MOST_STIRS = 800,
    MOST_PROMPTS = 20000, /* in one leg */
    MOST_ATTEMPTS = 4000, /* to start one */
    MOST_PLANS = 300,
    MOST_TICKS = 20000000,
    MOST_WORK = 2000000,
    PROMPTS_OF_AN_ENDLESS_RUN = 8,
    ATTEMPTS_BEFORE_STANDING_BACK = 60,
    TICKS_BETWEEN_ATTEMPTS = 16,
    LAST_TICKS = 60
};

static bool is_spent(const Pilot *pilot) {
    return pilot->hands->work > MOST_TICKS || pilot->work > MOST_WORK;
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
    int stirs, distance;
    unsigned signs; /* of all tries */
} Best;

/* Tries a gesture, also with each button held if a script tests them. Stays at its result if that is good. */
static bool try_gesture(Pilot *pilot, const Moment *from, Gesture gesture, int stirs, int distance,
                        int good_enough, Best *best) {
    Hands *hands = pilot->hands;
    for (unsigned extra = 0; extra <= UINT8_MAX; extra = extra ? extra << 1 : 1) {
        hands->now = *from;
        gesture.extra = (uint8_t)extra;
        hands_do(hands, gesture);
        unsigned chances = hands->now.signs & (SIGN_DREW | SIGN_POLLED);
        int left = pilot_distance(pilot);
        if (left != UNREACHABLE && (left == 0 || left <= (chances ? distance - 1 : good_enough)))
            return true;
        if (left < best->distance)
            *best = (Best){gesture, stirs, left, best->signs};
        best->signs |= chances;
        if (!(best->signs & SIGN_POLLED))
            break;
    }
    return false;
}

/* Makes the best gesture. If none leads to the end of the leg, makes none and returns false. */
static bool answer(Pilot *pilot, const Gestures *gestures, int distance) {
    Hands *hands = pilot->hands;
    hands->now.signs = 0;
    const Moment start = hands->now;
    Moment stirred = start;
    Best best = {.distance = UNREACHABLE};
    for (int stirs = 0;; stirs++) {
        for (int i = 0; i < gestures->count; i++)
            if (try_gesture(pilot, &stirred, gestures->items[i], stirs, distance, gestures->good_enough,
                            &best))
                return true;
        if (!(best.signs & SIGN_DREW) || stirs == MOST_STIRS || is_spent(pilot))
            break;
        hands->now = stirred;
        hands_stir(hands);
        stirred = hands->now;
    }
    hands->now = start;
    if (best.distance == UNREACHABLE)
        return false;
    for (int i = 0; i < best.stirs; i++)
        hands_stir(hands);
    hands_do(hands, best.gesture);
    return true;
}

/* Plays on until no script runs, or the leg is over. Returns whether it ended where it should. */
static bool play_scripts(Pilot *pilot) {
    Hands *hands = pilot->hands;
    PlaceKind kind = pilot->leg.to.place->kind;
    bool is_endless = kind == PLACE_STUCK || kind == PLACE_SCRIPT;
    int endless_prompts = 0;
    for (int i = 0; i < MOST_PROMPTS && !is_spent(pilot); i++) {
        Prompt prompt = hands_wait(hands);
        int distance = pilot_distance(pilot);
        if (prompt == PROMPT_FREE || prompt == PROMPT_DONE)
            return distance == 0;
        if (is_endless && distance == 0 &&
            (prompt == PROMPT_BUSY || ++endless_prompts == PROMPTS_OF_AN_ENDLESS_RUN))
            return true;
        Gestures gestures = gestures_for(&hands->now.world.state, prompt, distance);
        if (distance == UNREACHABLE || !answer(pilot, &gestures, distance))
            hands_do(hands, gestures.items[i % gestures.count]);
    }
    return false;
}

/* ---- Legs ---- */

static bool start_move(Pilot *pilot) {
    Hands *hands = pilot->hands;
    hands_react(hands);
    for (int attempt = 1; attempt <= MOST_ATTEMPTS && !is_spent(pilot); attempt++) {
        if (hands_wait(hands) != PROMPT_FREE) {
            Position to = pilot->leg.to;
            pilot->leg.to = pilot->leg.from;
            play_scripts(pilot);
            pilot->leg.to = to;
        }
        if (hands_wait(hands) != PROMPT_FREE || !pilot_is_at(pilot, pilot->leg.from))
            return false;
        Gestures gestures = {.count = 1};
        guint before = hands->now.ticks;
        if (pilot_approach(pilot, &gestures.items[0], &gestures.good_enough) &&
            answer(pilot, &gestures, gestures.good_enough))
            return true;
        if (!pilot->search->program->bodies[pilot->leg.from.place->scene].turners &&
            !hands->now.world.state.timer.script.bank)
            return false;
        if (attempt % ATTEMPTS_BEFORE_STANDING_BACK == 0)
            pilot_stand_back(pilot, attempt / ATTEMPTS_BEFORE_STANDING_BACK - 1);
        hands_rest(hands, hands->now.ticks == before ? TICKS_BETWEEN_ATTEMPTS : 1);
    }
    return false;
}

/* A saved game continues in the pose that it was saved in, so what follows the load says where to save. */
static Poses poses_to_save_in(const Pilot *pilot, const Step *save, const Step *end) {
    Poses wanted = *machine_poses(pilot->machine, save->to.place->spot);
    const Step *step = save;
    while (step < end && step->to.place->kind != PLACE_LOAD)
        step++;
    while (++step < end) {
        Poses narrower = wanted;
        poses_keep(&narrower, machine_poses(pilot->machine, step->to.place->spot));
        if (!poses_are_empty(&narrower))
            wanted = narrower;
        if (place_is_idle(step->to.place))
            break;
    }
    return wanted;
}

static bool play_leg(Pilot *pilot, const Step *first, const Step *last, const Step *end) {
    Leg *leg = &pilot->leg;
    *leg = (Leg){.from = first[-1].to, .to = last->to, .move = first->edge->move};
    PlaceKind kind = leg->to.place->kind;
    if (leg->move->action == ACTION_WAIT || (leg->move->action == ACTION_WALK && last + 1 < end))
        return true;
    if (kind == PLACE_SAVE) {
        leg->wanted = poses_to_save_in(pilot, last, end);
        poses_keep(&leg->wanted, machine_poses(pilot->machine, leg->move->origin));
    }
    pilot->hands->now.signs = 0;
    pilot->hands->stops = kind == PLACE_SAVE ? SIGN_SAVED : kind == PLACE_LOAD ? SIGN_LOADED : 0;
    bool arrives = (leg->move->action == ACTION_NONE || start_move(pilot)) && play_scripts(pilot);
    pilot->hands->stops = 0;
    return arrives;
}

static bool play_path(Pilot *pilot, const GArray *path) {
    const Step *end = &g_array_index(path, Step, path->len);
    for (const Step *first = &g_array_index(path, Step, 1); first < end; first++) {
        if (!first->edge) {
            if (first[-1].to.place->kind == PLACE_SAVE)
                hands_restart(pilot->hands);
            continue;
        }
        const Step *last = first;
        while (last + 1 < end && (last->to.place->kind == PLACE_SCRIPT || last->to.place->kind == PLACE_ROWS))
            last++;
        if (!play_leg(pilot, first, last, end))
            return false;
        first = last;
    }
    return true;
}

/* Legs leave out where wanderers are, but what is said of the last place may depend on those that are
 * followed. */
static bool await_wanderers(Pilot *pilot, Position end) {
    Machine *machine = pilot->machine;
    const WorldBody *playing = pilot->hands->now.world.state.bodies;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && pilot_is_at(pilot, end); attempt++) {
        machine_restore(machine, end.place->state, NO_WRITES);
        unsigned followed = machine->program->bodies[end.place->scene].walkers &
                            ~floor_loose_walkers(machine, pilot->search->grounds);
        bool are_there = true;
        for (int body = 1; body < BODY_COUNT; body++)
            if (followed >> body & 1)
                are_there &= playing[body].x == machine->state->bodies[body].x &&
                             playing[body].y == machine->state->bodies[body].y;
        if (are_there)
            return true;
        hands_rest(pilot->hands, TICKS_BETWEEN_ATTEMPTS);
    }
    return false;
}

/* Rests until the screen shows the end, but no more than half way to a change of scene. */
static void come_to_rest(Hands *hands) {
    const Moment start = hands->now;
    int ticks = 0;
    for (; ticks < 2 * LAST_TICKS && hands->now.world.state.scene_index == start.world.state.scene_index;
         ticks++)
        hands_rest(hands, 1);
    hands->now = start;
    hands_rest(hands, ticks / 2);
}

static void plan_from(Planner *planner, const Aim *aim, Position from, Flight *flight) {
    flight->path = pool_adopt(planner->search->memory, plan_path(planner, aim, from, &flight->finish),
                              (GDestroyNotify)g_array_unref);
}

Flight pilot_fly(Planner *planner, const Aim *aim) {
    Search *search = planner->search;
    Pilot *pilot = pool_one(search->memory, Pilot);
    *pilot = (Pilot){.planner = planner,
                     .search = search,
                     .machine = search->machine,
                     .hands = hands_new(search->memory, search->program, search->goal),
                     .branches = search_branches(search, BRANCHES_CONCRETE, &pilot->work)};
    Flight flight = {0};
    plan_from(planner, aim, plan_boot(planner, false), &flight);
    flight.first_path = flight.path;
    for (int plans = 0; flight.path && plans < MOST_PLANS && !is_spent(pilot); plans++) {
        const GArray *path = flight.path;
        Position end = g_array_index(path, Step, path->len - 1).to;
        if (play_path(pilot, path) && (!place_is_idle(end.place) || await_wanderers(pilot, end))) {
            hands_wait(pilot->hands);
            come_to_rest(pilot->hands);
            flight.hands = pilot->hands;
            flight.end = end.place;
            break;
        }
        Position here;
        if (hands_wait(pilot->hands) != PROMPT_FREE || !pilot_locate(pilot, &here))
            break;
        plan_from(planner, aim, here, &flight);
    }
    return flight;
}
