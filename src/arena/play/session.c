#include "arena/play/session.h"

static void new_world(Session *played) {
    const Lesson *taught = &played->taught;
    arena_start(&played->arena, (uint16_t)(taught->seed + played->attempts), levels[taught->level].things,
                ARENA_CAPACITY);
}

void session_start(Session *played, uint16_t seed, uint8_t level_number) {
    __builtin_memset(played, 0, offsetof(Session, taught));
    lesson_clear(&played->taught);
    played->taught.has_world = true;
    played->taught.seed = seed;
    played->taught.level = level_number;
    new_world(played);
}

static void hear(void *context, const ArenaNote *note) {
    Session *played = context;
    SessionNote heard = {.ms = session_ms(played->steps), .note = *note};
    SessionFeed *feed = &played->commands;
    if (note->sort == ARENA_NOTE_EVENT) {
        feed = &played->events;
        level_count_event(&played->tally, note->what);
        lesson_add_event(&played->taught, (LessonEvent){heard.ms, 0, note->what, note->column, note->row});
    } else if (note->rule != ARENA_NO_RULE) {
        heard.rule = played->taught.rules.list[note->rule];
        played->effect = heard;
        played->has_effect = true;
        lesson_add_firing(&played->taught, note->what);
    }
    if (note->sort == ARENA_NOTE_REFUSED)
        played->refused_at = played->steps;
    feed->list[feed->count++ % SESSION_FEED] = heard;
}

static const char *objection_to(const Session *played, LessonAct act) {
    const Lesson *taught = &played->taught;
    bool sandbox = taught->level == LEVEL_SANDBOX;
    if (act.sort == ACT_KEYS)
        return act.value == played->buttons ? "Those keys are held already." : NULL;
    if (act.sort == ACT_TRIAL)
        return sandbox ? "The sandbox has no goal. Choose a level." : NULL;
    if (act.sort == ACT_TEACH)
        return played->standing.phase == PHASE_TEACHING ? "You are teaching already." : NULL;
    if (played->standing.phase != PHASE_TEACHING)
        return "The teaching is over: now you can only drive.";
    if (taught->full || taught->act_count == LESSON_MAX_ACTS ||
        taught->undo_count == LEARNER_MAX_DEMONSTRATIONS)
        return "This lesson is full. Save its rules, and open them to go on.";
    if (act.sort == ACT_PIN && ruleset_find(&taught->rules, act.rule) < 0)
        return !sandbox && withdrawals_find(&played->withdrawn, act.rule) < 0 ? SESSION_MUST_TEACH
               : taught->rules.count == ARENA_MAX_RULES ? "A ruleset holds at most 64 rules."
                                                        : NULL;
    return act.sort == ACT_UNDO && !lesson_undoable(taught) ? "There is nothing to undo." : NULL;
}

const char *session_objection(const Session *played, LessonAct act) {
    return played->script ? "A replay is running. Skip to its end to go on teaching."
                          : objection_to(played, act);
}

static bool perform(Session *played, LessonAct act) {
    if (objection_to(played, act))
        return false;
    act.ms = session_ms(played->steps);
    /* A full lesson records no more, but the game in it can still be played. */
    lesson_add_act(&played->taught, act);
    if (act.sort == ACT_KEYS) {
        played->buttons = act.value;
    } else if (act.sort == ACT_TRIAL || act.sort == ACT_TEACH) {
        played->attempts++;
        played->tally = (LevelTally){0};
        played->standing = (LevelStanding){.phase = act.sort == ACT_TRIAL ? PHASE_DRIVING : PHASE_TEACHING};
        new_world(played);
    } else {
        if (act.sort == ACT_COMMAND)
            arena_command(&played->arena, act.value, &(ArenaListener){hear, played});
        withdrawals_learn(&played->withdrawn, &played->taught, act);
        played->revision++;
    }
    return true;
}

bool session_act(Session *played, LessonAct act) {
    return !played->script && perform(played, act);
}

/* Keeps a lesson's record and rules, and carries on from its end in a new world. */
static void take_over(Session *played, const Lesson *script) {
    session_start(played, script->seed, LEVEL_SANDBOX);
    played->taught = *script;
    played->taught.has_world = false;
    played->taught.level = LEVEL_SANDBOX;
    played->steps = (uint32_t)((uint64_t)script->end_ms * ARENA_STEPS_PER_SECOND / 1000 + 1);
    lesson_learn(&played->taught);
}

static bool matches_script(Session *played) {
    const Lesson *script = played->script;
    for (; played->matched < played->taught.event_count; played->matched++) {
        const LessonEvent *now = &played->taught.events[played->matched];
        const LessonEvent *then = &script->events[played->matched];
        if (played->matched == script->event_count || now->ms != then->ms || now->event != then->event)
            return false;
    }
    return played->matched == script->event_count ||
           script->events[played->matched].ms > session_ms(played->steps);
}

static void follow_script(Session *played) {
    const Lesson *script = played->script;
    if (!matches_script(played)) {
        take_over(played, script);
        return;
    }
    uint32_t now = session_ms(played->steps);
    while (played->cue < script->act_count && script->acts[played->cue].ms <= now)
        perform(played, script->acts[played->cue++]);
    if (now >= script->end_ms)
        played->script = NULL;
}

void session_step(Session *played) {
    played->steps++;
    LevelPhase phase = played->standing.phase;
    if (phase == PHASE_TEACHING || phase == PHASE_DRIVING)
        arena_step(&played->arena, &played->taught.rules, played->buttons, &(ArenaListener){hear, played});
    if (phase == PHASE_DRIVING)
        level_assess(&levels[played->taught.level], &played->arena, &played->tally, &played->standing);
    if (!played->taught.full)
        played->taught.end_ms = session_ms(played->steps);
    if (played->script)
        follow_script(played);
}

static const Finding *newest_conjecture(const Lesson *taught) {
    for (uint32_t index = taught->undo_count; index--;) {
        const LessonAct *act = &taught->acts[taught->undo_stack[index]];
        for (const Finding *one = taught->found.list; one < taught->found.list + taught->found.count; one++)
            if (act->sort == ACT_COMMAND && one->status == FINDING_CONJECTURED &&
                one->rule.command == act->value)
                return one;
    }
    return NULL;
}

static const Finding *last_to_fire(const Session *played) {
    const Findings *found = &played->taught.found;
    for (const Finding *one = found->list; played->has_effect && one < found->list + found->count; one++)
        if (one->status != FINDING_PINNED && rule_equal(one->rule, played->effect.rule))
            return one;
    return NULL;
}

const Finding *session_refutable(const Session *played, bool newest) {
    return newest ? newest_conjecture(&played->taught) : last_to_fire(played);
}

void session_replay(Session *played, const Lesson *script) {
    if (!script->has_world) {
        take_over(played, script);
        return;
    }
    session_start(played, script->seed, script->level);
    played->script = script;
    follow_script(played);
}
