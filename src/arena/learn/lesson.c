#include "arena/learn/lesson.h"

#include "arena/rules/numeric.h"

/* Deleting a rule forgets the issuings of its command that came this soon after its event. */
#define FORGET_MS 2000
/* Seconds. */
#define USUAL_REACTION 0.5

void lesson_clear(Lesson *taught) {
    __builtin_memset(taught, 0, offsetof(Lesson, events));
}

bool lesson_add_event(Lesson *taught, LessonEvent event) {
    taught->full |= taught->event_count == LESSON_MAX_EVENTS;
    if (taught->full)
        return false;
    taught->events[taught->event_count++] = event;
    taught->end_ms = event.ms;
    return true;
}

void lesson_add_firing(Lesson *taught, uint8_t command) {
    if (taught->event_count && !taught->full)
        taught->events[taught->event_count - 1].fired |= 1U << command;
}

const LessonAct *lesson_undoable(const Lesson *taught) {
    return taught->undo_count ? &taught->acts[taught->undo_stack[taught->undo_count - 1]] : NULL;
}

static void undo(Lesson *taught) {
    while (taught->undo_count && taught->acts[taught->undo_stack[--taught->undo_count]].joined)
        ;
}

bool lesson_add_act(Lesson *taught, LessonAct act) {
    bool undoable = act.sort < ACT_UNDO;
    taught->full |= taught->act_count == LESSON_MAX_ACTS ||
                    (undoable && taught->undo_count == LEARNER_MAX_DEMONSTRATIONS);
    if (taught->full)
        return false;
    if (undoable)
        taught->undo_stack[taught->undo_count++] = taught->act_count;
    else if (act.sort == ACT_UNDO)
        undo(taught);
    else if (act.sort == ACT_LEARNER)
        taught->learner = act.value;
    if (act.sort == ACT_DELETE)
        act.value = taught->learner;
    taught->changes += act.sort != ACT_KEYS;
    act.events_before = taught->event_count;
    taught->acts[taught->act_count++] = act;
    taught->end_ms = act.ms;
    return true;
}

/* Of some sorts of event, the one that is best timed to have prompted a demonstration. */
static uint8_t likeliest_prompt(const Teaching *input, const Demonstration *shown, uint16_t among) {
    double fits[ARENA_EVENTS] = {0};
    for (uint32_t at = shown->events_before; at-- > learner_oldest(shown->events_before);) {
        LessonEvent event = input->events[at];
        if (shown->ms - event.ms > FORGET_MS)
            break;
        double ratio = (shown->ms - event.ms + 1) / (1000 * USUAL_REACTION);
        if (among >> event.event & 1)
            fits[event.event] = numeric_max(fits[event.event], numeric_min(ratio, 1 / ratio));
    }
    return learner_best(fits, ARENA_NO_EVENT);
}

typedef struct {
    ArenaRules pinned;
    LearnerBans refuted;
    LearnerBans banned; /* Those, and the rules that were deleted since their command was last shown. */
} Rulings;

/* What came before an act never changes, so the learner is asked only once. */
static uint16_t siblings_of(LessonAct *deletion, const Teaching *input) {
    if (deletion->knows_siblings)
        return deletion->siblings;
    Findings then = {0};
    learner_functions[deletion->value](input, &then);
    for (const Finding *one = then.list; one < then.list + then.count; one++)
        if (one->status != FINDING_SUSPECTED && one->rule.command == deletion->rule.command &&
            !rule_equal(one->rule, deletion->rule))
            deletion->siblings |= (uint16_t)(1 << one->rule.event);
    deletion->knows_siblings = true;
    return deletion->siblings;
}

/* A demonstration that another rule accounts for better is that rule's, and stays. */
static void forget(Lesson *taught, Teaching *input, LessonAct *deletion) {
    ArenaRule rule = deletion->rule;
    uint16_t own = (uint16_t)(1 << rule.event);
    bool contested = false;
    for (const Demonstration *shown = taught->shown; shown < taught->shown + input->shown_count; shown++)
        contested |= shown->command == rule.command && shown->prompts & own && shown->prompts != own;
    uint16_t siblings = contested ? siblings_of(deletion, input) : 0;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < input->shown_count; index++) {
        Demonstration shown = taught->shown[index];
        if (shown.command != rule.command || siblings & own ||
            likeliest_prompt(input, &shown, own | siblings) != rule.event)
            taught->shown[kept++] = shown;
    }
    input->shown_count = kept;
}

static void set_ban(LearnerBans *bans, ArenaRule rule, bool banned) {
    uint32_t *commands = &bans->commands[rule.event][rule.also];
    *commands = (*commands & ~(1U << rule.command)) | (uint32_t)banned << rule.command;
}

static void add_demonstration(Lesson *taught, const LessonAct *act, Teaching *input, Rulings *ruled) {
    taught->shown[input->shown_count++] =
        (Demonstration){act->ms, act->events_before, act->value,
                        learner_events_since(input, act->events_before, (int64_t)act->ms - FORGET_MS)};
    for (int event = 0; event < ARENA_EVENTS; event++)
        for (int also = 0; also <= ARENA_EVENTS; also++)
            ruled->banned.commands[event][also] &= ruled->refuted.commands[event][also] | ~(1U << act->value);
}

static void apply(Lesson *taught, LessonAct *act, Teaching *input, Rulings *ruled) {
    input->event_count = act->events_before;
    if (act->sort == ACT_COMMAND) {
        add_demonstration(taught, act, input, ruled);
        return;
    }
    if (act->sort == ACT_PIN)
        ruleset_add(&ruled->pinned, act->rule);
    else
        ruleset_remove(&ruled->pinned, act->rule);
    if (act->sort == ACT_DELETE)
        forget(taught, input, act);
    set_ban(&ruled->refuted, act->rule, act->sort == ACT_REFUTE);
    set_ban(&ruled->banned, act->rule, act->sort == ACT_REFUTE || act->sort == ACT_DELETE);
}

/* A pinned rule keeps whatever evidence the learner has for it. */
static void merge(Lesson *taught, const ArenaRules *pinned, const Findings *learned) {
    Findings *found = &taught->found;
    taught->rules = *pinned;
    found->count = pinned->count;
    found->reaction = learned->reaction;
    for (int index = 0; index < pinned->count; index++)
        found->list[index] =
            (Finding){.rule = pinned->list[index], .status = FINDING_PINNED, .rival = ARENA_NO_EVENT};
    for (int in_force = 1; in_force >= 0; in_force--)
        for (const Finding *one = learned->list; one < learned->list + learned->count; one++) {
            int pin = ruleset_find(pinned, one->rule);
            if (pin >= 0) {
                found->list[pin] = *one;
                found->list[pin].status = FINDING_PINNED;
            } else if ((one->status != FINDING_SUSPECTED) == in_force &&
                       (!in_force || ruleset_add(&taught->rules, one->rule))) {
                found->list[found->count++] = *one;
            }
        }
}

void lesson_learn(Lesson *taught) {
    Rulings hypothesis = {0};
    Teaching input = {.events = taught->events,
                      .shown = taught->shown,
                      .refuted = &hypothesis.banned,
                      .notes = taught->notes};
    for (uint32_t index = 0; index < taught->undo_count; index++)
        apply(taught, &taught->acts[taught->undo_stack[index]], &input, &hypothesis);
    Findings learned = {0};
    learner_functions[taught->learner](&input, &learned);
    taught->refuted = hypothesis.refuted;
    merge(taught, &hypothesis.pinned, &learned);
}
