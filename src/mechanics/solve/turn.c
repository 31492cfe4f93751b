/* A key may set off a rule, that rule may fire a shot, and either may move a body. Of the rules for a key or
 * a shot, the first that fits is obeyed. Of those for a step or the passing of a turn, all are. */
#include "mechanics/solve/turn.h"

enum { LONGEST_MOVE = 40, NO_BODY = -1 };

typedef enum { GOING_NO_FURTHER, GOING_ONE_MORE, GOING_FAR } Going;

typedef struct {
    const Board *board;
    BoardTurn turn;
    TurnTrace *trace; /* or NULL */
} Play;

typedef struct {
    int subject, object, cell;
    GbsDirection way;
    Going going; /* of the mover, which the rules for its steps may change, as they may its way */
} Event;

static void obey(Play *play, const MechanicRule *rule, Event *event);

static int cell_of(const Play *play, int body) {
    return play->turn.state.cells[body];
}

static bool is_on(const Play *play, int body) {
    return play->turn.state.on >> body & 1;
}

static Nature nature_of(const Play *play, int body) {
    return board_thing(play->board, body)->nature[is_on(play, body)];
}

static GbsDirection heading_of(const Play *play, int body) {
    GbsDirection heading = play->board->headings[body];
    return is_on(play, body) ? gbs_opposite(heading) : heading;
}

/* The natures of the bodies in a cell, as bits. */
static inline unsigned natures_at(const Play *play, int cell, int except) {
    unsigned natures = 0;
    for (int body = 0; body < play->board->body_count; body++)
        if (cell_of(play, body) == cell && body != except)
            natures |= 1U << nature_of(play, body);
    return natures;
}

/* A piece that can be solid takes part only while it is. */
static inline bool is_active(const Play *play, int body) {
    return cell_of(play, body) != NOWHERE && (nature_of(play, body) == NATURE_SOLID ||
                                              !thing_can_be(board_thing(play->board, body), NATURE_SOLID));
}

static inline bool is_blocked(const Play *play, int body, int cell) {
    const Thing *thing = board_thing(play->board, body);
    Nature ground = board_ground(play->board, cell);
    if (ground == NATURE_SOLID)
        return true;
    unsigned natures = natures_at(play, cell, body);
    if (thing->habitat)
        return play->board->terrain[cell] != thing->habitat || natures;
    return natures >> NATURE_SOLID & 1 ||
           (ground == NATURE_GAP && !thing->floats && !(natures >> NATURE_FLOOR & 1));
}

static bool shows_terrain(const Play *play, const MechanicRule *rule, int cell, int except) {
    return noun_has(rule->object, play->board->terrain[cell]) &&
           !(natures_at(play, cell, except) >> NATURE_FLOOR & 1);
}

static void add_to_trace(const Play *play, When when, int subject, int cell, int except) {
    TurnTrace *trace = play->trace;
    bool is_covered = natures_at(play, cell, except) >> NATURE_FLOOR & 1;
    uint32_t objects = is_covered ? 0 : 1U << play->board->terrain[cell];
    for (int body = 0; body < play->board->body_count; body++)
        objects |= (uint32_t)(cell_of(play, body) == cell && body != except) << play->board->things[body];
    if (trace->count < TRACE_LONGEST)
        trace->events[trace->count++] = (TurnEvent){when, subject, cell, objects};
}

static bool holds(const Play *play, const RuleCondition *condition, const Event *event) {
    const Board *board = play->board;
    for (int body = 0; body < board->body_count; body++)
        if (who_includes(board, condition->who, condition->noun, body, event->subject, event->object) &&
            (condition->terrain.word ? !noun_has(condition->terrain, board->terrain[cell_of(play, body)])
                                     : is_on(play, body) != condition->is_on))
            return condition->is_negated;
    return !condition->is_negated;
}

static inline bool meets_conditions(const Play *play, const MechanicRule *rule, const Event *event) {
    for (int i = 0; i < rule->condition_count; i++)
        if (!holds(play, &rule->conditions[i], event))
            return false;
    return true;
}

/* Returns whether the rule's conditions held. */
static inline bool try_rule(Play *play, const MechanicRule *rule, Event *event) {
    bool fits = meets_conditions(play, rule, event);
    if (fits)
        obey(play, rule, event);
    return fits;
}

static inline void obey_step_rules(Play *play, When when, Event *event, int cell) {
    const Board *board = play->board;
    event->cell = cell;
    if (play->trace)
        add_to_trace(play, when, board->things[event->subject], cell, event->subject);
    FOR_EACH_RULE(board->rules, when, rule) {
        if (!noun_has(rule->subject, board->things[event->subject]))
            continue;
        event->object = NO_BODY;
        if (!rule->object.word || shows_terrain(play, rule, cell, event->subject))
            try_rule(play, rule, event);
        for (event->object = 1; event->object < board->body_count; event->object++)
            if (noun_has(rule->object, board->things[event->object]) && event->object != event->subject &&
                cell_of(play, event->object) == cell)
                try_rule(play, rule, event);
    }
}

/* Returns whether it took a step. */
static bool move(Play *play, int body, GbsDirection way, Going going) {
    Event event = {body, .way = way, .going = going};
    for (int steps = 0; play->turn.end == TURN_GOES_ON; steps++) {
        int from = cell_of(play, body), next = from + board_step(event.way);
        if (!is_active(play, body) ||
            (board_thing(play->board, body)->habitat && natures_at(play, from, body)))
            return steps > 0;
        if (is_blocked(play, body, next)) {
            obey_step_rules(play, WHEN_BLOCKED, &event, next);
            return steps > 0;
        }
        play->turn.state.cells[body] = (uint8_t)next;
        obey_step_rules(play, WHEN_LEAVES, &event, from);
        obey_step_rules(play, WHEN_ENTERS, &event, next);
        if (event.going == GOING_NO_FURTHER)
            break;
        event.going = event.going == GOING_FAR ? GOING_FAR : GOING_NO_FURTHER;
        play->turn.end = steps == LONGEST_MOVE ? TURN_NEVER_ENDS : play->turn.end;
    }
    return true;
}

/* Obeys the first rule that fits what is in the event's cell, and returns it; or NULL. `cause` is a thing. */
static inline const MechanicRule *touch(Play *play, When when, int cause, Event *event) {
    const Board *board = play->board;
    if (play->trace)
        add_to_trace(play, when, cause, event->cell, NO_BODY);
    int first = 0;
    while (first < board->body_count && cell_of(play, first) != event->cell)
        first++;
    FOR_EACH_RULE(board->rules, when, rule) {
        if (!noun_has(rule->subject, cause))
            continue;
        for (event->object = first; event->object < board->body_count; event->object++)
            if (cell_of(play, event->object) == event->cell &&
                noun_has(rule->object, board->things[event->object]) && is_active(play, event->object) &&
                try_rule(play, rule, event))
                return rule;
        event->object = NO_BODY;
        if (shows_terrain(play, rule, event->cell, NO_BODY) && try_rule(play, rule, event))
            return rule;
    }
    return NULL;
}

static void fire(Play *play, int shot, int from, GbsDirection way) {
    Event event = {NO_BODY, .cell = from, .way = way};
    for (int left = play->board->rules->things[shot].reach; left > 0 && play->turn.end == TURN_GOES_ON;
         left--) {
        event.cell += board_step(event.way);
        const MechanicRule *rule = touch(play, WHEN_HITS, shot, &event);
        bool stops = rule ? !rule_lets_shot_on(rule)
                          : board_ground(play->board, event.cell) == NATURE_SOLID ||
                                natures_at(play, event.cell, NO_BODY) >> NATURE_SOLID & 1;
        if (stops || !board_is_inside(event.cell))
            return;
    }
}

static GbsDirection way_of(const Play *play, const Effect *effect, const Event *event, int body) {
    switch (effect->toward) {
    case TOWARD_FORWARD:
        return event->way;
    case TOWARD_BACKWARD:
        return gbs_opposite(event->way);
    case TOWARD_AHEAD:
        return heading_of(play, body);
    default:
        return event->object == NO_BODY ? play->board->heading[event->cell] : heading_of(play, event->object);
    }
}

/* A piece does not change its nature under somebody. */
static void switch_piece(Play *play, int body, Switching switching) {
    const Thing *thing = board_thing(play->board, body);
    if (cell_of(play, body) != NOWHERE && (int)switching != is_on(play, body) &&
        (thing->nature[0] == thing->nature[1] || !natures_at(play, cell_of(play, body), body)))
        play->turn.state.on ^= (uint8_t)(1U << body);
}

static void put_down(Play *play, const Effect *effect, const Event *event) {
    const Board *board = play->board;
    int cell = event->cell + (effect->is_far && board_is_inside(event->cell) ? board_step(event->way) : 0);
    int thing = noun_thing(effect->noun);
    if (board->terrain[cell] != board->rules->things[thing].habitat || natures_at(play, cell, NO_BODY))
        return;
    for (int body = 1; body < board->body_count; body++)
        if (board->things[body] == thing && (effect->verb == DO_BRING || cell_of(play, body) == NOWHERE)) {
            play->turn.state.cells[body] = (uint8_t)cell;
            return;
        }
}

static void apply(Play *play, const MechanicRule *rule, const Effect *effect, Event *event, int body) {
    uint8_t *cells = play->turn.state.cells, hero = cells[0];
    if (effect->verb == DO_MOVE && rule->when == WHEN_ENTERS) {
        event->way = way_of(play, effect, event, body);
        event->going = effect->is_far ? GOING_FAR : MAX(event->going, GOING_ONE_MORE);
        play->turn.used |= rule->credit;
    } else if (effect->verb == DO_MOVE) {
        move(play, body, way_of(play, effect, event, body), effect->is_far ? GOING_FAR : GOING_NO_FURTHER);
    } else if (effect->verb == DO_SWITCH) {
        switch_piece(play, body, effect->switching);
    } else if (effect->verb == DO_REMOVE) {
        cells[body] = NOWHERE;
    } else if (effect->verb == DO_FIRE && cells[body] != NOWHERE) {
        fire(play, noun_thing(effect->shot), cells[body], body ? heading_of(play, body) : event->way);
    } else if (effect->verb == DO_SWAP && cells[body] != NOWHERE) {
        cells[0] = cells[body];
        cells[body] = hero;
    }
}

static void obey(Play *play, const MechanicRule *rule, Event *event) {
    uint64_t before = play->turn.state.key;
    for (const Effect *effect = rule->effects;
         effect < rule->effects + rule->effect_count && play->turn.end == TURN_GOES_ON; effect++) {
        int near = event->cell - board_step(event->way);
        if (effect->verb == DO_RESTART)
            play->turn.end = TURN_RESTARTS;
        else if (effect->verb == DO_REFLECT)
            event->way = turn_reflected(event->way, is_on(play, event->object));
        else if (effect->verb == DO_PULL && !is_blocked(play, 0, near))
            play->turn.state.cells[0] = (uint8_t)near;
        else if (effect->verb == DO_ADD || effect->verb == DO_BRING)
            put_down(play, effect, event);
        for (int body = 0; effect->who != WHO_NOBODY && body < play->board->body_count; body++)
            if (who_includes(play->board, effect->who, effect->noun, body, event->subject, event->object))
                apply(play, rule, effect, event, body);
    }
    play->turn.used |= play->turn.state.key != before ? rule->credit : 0;
}

static inline void obey_all(Play *play, When when, GbsDirection facing) {
    if (play->trace)
        add_to_trace(play, when, when == WHEN_USED ? play->board->rules->tool : THING_HERO, NOWHERE, NO_BODY);
    FOR_EACH_RULE(play->board->rules, when, rule)
    try_rule(play, rule, &(Event){NO_BODY, NO_BODY, cell_of(play, 0), .way = facing});
}

static inline BoardTurn play_turn(Play play, GbsDirection facing, int key, bool is_still) {
    const Board *board = play.board;
    facing = key < KEY_A ? (GbsDirection)key : facing;
    Event event = {0, .cell = cell_of(&play, 0) + board_step(facing), .way = facing};
    bool takes_a_turn = false;
    if (key != KEY_B) {
        takes_a_turn = touch(&play, key == KEY_A ? WHEN_PRESSES : WHEN_BUMPS, THING_HERO, &event) ||
                       (key != KEY_A && move(&play, 0, facing, GOING_NO_FURTHER));
    } else if (board->rules->tool) {
        takes_a_turn = true;
        obey_all(&play, WHEN_USED, facing);
        fire(&play, board->rules->tool, cell_of(&play, 0), facing);
    }
    if (takes_a_turn && !is_still)
        obey_all(&play, WHEN_TURN, facing);
    play.turn.took_a_turn = takes_a_turn;
    return play.turn;
}

BoardTurn board_turn(const Board *board, BoardState state, GbsDirection facing, int key, bool is_still) {
    return play_turn((Play){board, .turn.state = state}, facing, key, is_still);
}

BoardTurn board_turn_traced(const Board *board, BoardState state, GbsDirection facing, int key,
                            TurnTrace *trace) {
    trace->count = 0;
    return play_turn((Play){board, .turn.state = state, .trace = trace}, facing, key, false);
}

static bool is_held(const Board *board, BoardState state, Noun holder, int cell) {
    for (int body = 1; body < board->body_count; body++)
        if (state.cells[body] == cell && noun_has(holder, board->things[body]))
            return true;
    return false;
}

bool board_meets_goal(const Board *board, BoardState state, const MechanicGoal *goal) {
    int all = noun_thing(goal->all);
    for (int body = 1; body < board->body_count; body++)
        if (board->things[body] == all &&
            (goal->is_gone ? state.cells[body] != NOWHERE : !(state.on >> body & 1)))
            return false;
    for (const uint8_t *at = board->terrain, *end = at + BOARD_CELLS;
         goal->holder.word && (at = memchr(at, all, (size_t)(end - at))); at++)
        if (!is_held(board, state, goal->holder, (int)(at - board->terrain)))
            return false;
    return true;
}

bool board_meets_goals(const Board *board, BoardState state) {
    for (int i = 0; i < board->rules->goal_count; i++)
        if (!board_meets_goal(board, state, &board->rules->goals[i]))
            return false;
    return true;
}
