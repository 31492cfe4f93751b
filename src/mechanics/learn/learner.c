#include "mechanics/learn/learner.h"

#include "base/error.h"

/* What is known after some steps. */
typedef struct {
    Demonstration shown; /* in the last of them */
    Evidence evidence;
    Readings readings;
    Goals goals;
} Belief;

struct RoomLearner {
    Pool *memory;
    const char *things;
    Lexicon *lexicon;
    Mechanic *room;
    Belief *beliefs[LEARNER_MOST_STEPS + 1];
    int steps;
};

static Belief *belief_of(const RoomLearner *learner) {
    return learner->beliefs[learner->steps];
}

static void install_best(const RoomLearner *learner) {
    hypothesis_install(&belief_of(learner)->readings.items[0].rules, learner->lexicon, learner->room);
}

RoomLearner *room_learner_new(const char *things, cw_error *error) {
    Pool *memory = pool_new();
    g_autoptr(RoomLearner) learner = pool_one(memory, RoomLearner);
    learner->memory = memory;
    learner->things = pool_strdup(memory, things);
    const Mechanic *draft = mechanic_parse_draft(memory, "things", things, error);
    if (!draft)
        return NULL;
    if (draft->rule_count || draft->goal_count || draft->needs_prize || draft->supply_count || draft->hint ||
        draft->idle) {
        error_format(error, "things: each line begins with \"piece\", \"terrain\", \"tool\" or \"shot\"");
        return NULL;
    }
    learner->room = mechanic_combine(memory, draft, NULL, error);
    learner->lexicon = lexicon_new(memory, learner->room);
    learner->beliefs[0] = pool_one(memory, Belief);
    learner->beliefs[0]->readings.count = 1;
    return g_steal_pointer(&learner);
}

void room_learner_free(RoomLearner *learner) {
    if (learner)
        pool_free(learner->memory);
}

const Mechanic *room_learner_rules(const RoomLearner *learner) {
    return learner->room;
}

const Goals *room_learner_goals(const RoomLearner *learner) {
    return &belief_of(learner)->goals;
}

const Evidence *room_learner_evidence(const RoomLearner *learner) {
    return &belief_of(learner)->evidence;
}

const char **room_learner_lines(Pool *memory, const RoomLearner *learner) {
    const Belief *belief = belief_of(learner);
    const Hypothesis *best = &belief->readings.items[0].rules;
    const char **lines = pool_array(memory, const char *, best->count + MOST_OWN_GOALS + 1), **next = lines;
    for (uint32_t i = 0; i < best->count; i++)
        *next++ = learned_rule_format(memory, &best->rules[i], learner->lexicon);
    for (int i = 0; i < belief->goals.count; i++)
        *next++ = goal_format(memory, &belief->goals.items[i]);
    return lines;
}

bool room_learner_explains(const RoomLearner *learner, const Demonstration *shown) {
    const Board *board = &shown->situation.board;
    return outcome_distance(board, shown->outcome, situation_play(&shown->situation, learner->room, NULL)) ==
               0 &&
           (shown->door == DOOR_UNSAID ||
            goals_open_door(room_learner_goals(learner), board, shown->outcome.state) ==
                (shown->door == DOOR_OPEN));
}

static Belief *take_step(RoomLearner *learner) {
    const Belief *last = belief_of(learner);
    Belief **next = &learner->beliefs[++learner->steps];
    *next = *next ? *next : pool_one(learner->memory, Belief);
    **next = *last;
    return *next;
}

void room_learner_show(RoomLearner *learner, const Demonstration *shown) {
    Belief *belief = take_step(learner);
    Evidence *evidence = &belief->evidence;
    belief->shown = *shown;
    belief->shown.situation.board.rules = learner->room;
    /* To show the same turn again is to correct it. */
    int kept = 0;
    for (int i = 0; i < evidence->count; i++)
        if (!situations_are_equal(&evidence->items[i]->situation, &shown->situation))
            evidence->items[kept++] = evidence->items[i];
        else if (shown->door == DOOR_UNSAID &&
                 evidence->items[i]->outcome.state.key == shown->outcome.state.key)
            belief->shown.door = evidence->items[i]->door;
    evidence->items[kept] = &belief->shown;
    evidence->count = kept + 1;
    infer_rules(learner->lexicon, learner->room, evidence, &belief->readings);
    belief->goals = goals_infer(learner->room, evidence, &belief->goals);
    install_best(learner);
}

/* The things come last, so that an error has the number of the designer's line. */
static const Mechanic *read_written(const RoomLearner *learner, const char *text, cw_error *error) {
    g_autofree char *whole = g_strconcat(text, "\n", learner->things, NULL);
    const Mechanic *draft = mechanic_parse_draft(learner->memory, "rules", whole, error);
    if (draft && (draft->thing_count != learner->room->thing_count || draft->supply_count || draft->hint ||
                  draft->idle || draft->needs_prize)) {
        error_format(error, "rules: each line begins with \"when\" or \"goal every\"");
        return NULL;
    }
    return draft ? mechanic_combine(learner->memory, draft, NULL, error) : NULL;
}

bool room_learner_write(RoomLearner *learner, const char *text, cw_error *error) {
    const Mechanic *written = read_written(learner, text, error);
    Hypothesis given;
    if (!written)
        return false;
    if (!hypothesis_from_room(&given, learner->lexicon, written))
        return error_set(error, "rules: one of these cannot be learned");
    Belief *belief = take_step(learner);
    Evidence *evidence = &belief->evidence;
    evidence->given = given;
    belief->readings = (Readings){{{.rules = given}}, 1};
    belief->goals.count = written->goal_count;
    memcpy(belief->goals.items, written->goals, sizeof belief->goals.items);
    install_best(learner);
    int kept = 0;
    for (int i = 0; i < evidence->count; i++)
        if (room_learner_explains(learner, evidence->items[i]))
            evidence->items[kept++] = evidence->items[i];
    evidence->count = kept;
    return true;
}

void room_learner_rewind(RoomLearner *learner, int steps) {
    learner->steps = MIN(steps, learner->steps);
    install_best(learner);
}

static Board empty_board(const RoomLearner *learner) {
    Board empty;
    board_clear(&empty, NOWHERE);
    empty.rules = learner->room;
    return empty;
}

bool room_learner_ask(const RoomLearner *learner, Question *question) {
    Rng random = rng_stream((uint64_t)learner->steps, "question");
    Board empty = empty_board(learner);
    return question_find(learner->lexicon, &empty, &belief_of(learner)->readings, &random, question);
}

bool room_learner_illustrate(const RoomLearner *learner, int line, Demonstration *example) {
    const Evidence *evidence = room_learner_evidence(learner);
    Hypothesis others = belief_of(learner)->readings.items[0].rules;
    bool is_goal = line >= (int)others.count;
    if (!is_goal)
        hypothesis_remove(&others, line);
    g_autofree Mechanic *rooms = g_new(Mechanic, 2);
    rooms[0] = rooms[1] = *learner->room;
    hypothesis_install(&others, learner->lexicon, &rooms[1]);
    for (int i = 0; i < evidence->count; i++) {
        *example = *evidence->items[i];
        Outcome without = situation_play(&example->situation, &rooms[1], NULL);
        if (room_learner_explains(learner, example) &&
            (is_goal ? example->door == DOOR_OPEN
                     : outcome_distance(&example->situation.board, example->outcome, without) > 0))
            return true;
    }
    Rng random = rng_stream(0, "example");
    Board empty = empty_board(learner);
    Question question;
    if (is_goal || !question_between(&empty, rooms, 2, &random, &question))
        return false;
    *example = (Demonstration){question.situation, .outcome = question.outcomes[0]};
    return true;
}
