#include "arena/learn/lesson.h"

/* Deleting a rule forgets the issuings of its command that came this soon after its event. */
#define FORGET_MS 2000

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

bool lesson_add_act(Lesson *taught, LessonAct act) {
    bool undoable = act.sort < ACT_UNDO;
    taught->full |= taught->act_count == LESSON_MAX_ACTS ||
                    (undoable && taught->undo_count == LEARNER_MAX_DEMONSTRATIONS);
    if (taught->full)
        return false;
    if (undoable)
        taught->undo_stack[taught->undo_count++] = taught->act_count;
    else if (act.sort == ACT_UNDO && taught->undo_count)
        taught->undo_count--;
    else if (act.sort == ACT_LEARNER)
        taught->learner = act.value;
    act.events_before = taught->event_count;
    taught->acts[taught->act_count++] = act;
    taught->end_ms = act.ms;
    return true;
}

static void forget(Lesson *taught, Teaching *input, ArenaRule rule) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < input->shown_count; index++) {
        Demonstration shown = taught->shown[index];
        if (shown.command != rule.command || !(shown.prompts >> rule.event & 1))
            taught->shown[kept++] = shown;
    }
    input->shown_count = kept;
}

typedef struct {
    ArenaRules pinned;
    LearnerBans refuted;
} Rulings;

static void apply(Lesson *taught, const LessonAct *act, Teaching *input, Rulings *hypothesis) {
    input->event_count = act->events_before;
    if (act->sort == ACT_COMMAND) {
        taught->shown[input->shown_count++] =
            (Demonstration){act->ms, act->events_before, act->value,
                            learner_events_since(input, act->events_before, (int64_t)act->ms - FORGET_MS)};
        return;
    }
    if (act->sort == ACT_PIN)
        ruleset_add(&hypothesis->pinned, act->rule);
    else
        ruleset_remove(&hypothesis->pinned, act->rule);
    if (act->sort == ACT_DELETE)
        forget(taught, input, act->rule);
    if (act->sort == ACT_REFUTE)
        hypothesis->refuted.commands[act->rule.event][act->rule.also] |= 1U << act->rule.command;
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
                      .refuted = &hypothesis.refuted,
                      .notes = taught->notes};
    for (uint32_t index = 0; index < taught->undo_count; index++)
        apply(taught, &taught->acts[taught->undo_stack[index]], &input, &hypothesis);
    Findings learned = {0};
    learner_functions[taught->learner](&input, &learned);
    merge(taught, &hypothesis.pinned, &learned);
}
