#include "rules/play/session.h"

static void new_world(session *played) {
    const lesson *taught = &played->taught;
    arena_start(&played->arena, (uint16_t)(taught->seed + played->attempts), levels[taught->level].things,
                ARENA_CAPACITY);
}

void session_start(session *played, uint16_t seed, uint8_t level_number) {
    __builtin_memset(played, 0, offsetof(session, taught));
    lesson_clear(&played->taught);
    played->taught.has_world = true;
    played->taught.seed = seed;
    played->taught.level = level_number;
    new_world(played);
}

static void hear(void *context, const arena_note *note) {
    session *played = context;
    session_note heard = {.ms = session_ms(played->steps), .note = *note};
    session_feed *feed = &played->commands;
    if (note->sort == ARENA_NOTE_EVENT) {
        feed = &played->events;
        level_count_event(&played->tally, note->what);
        lesson_add_event(&played->taught, (lesson_event){heard.ms, 0, note->what, note->column, note->row});
    } else if (note->rule != ARENA_NO_RULE) {
        heard.rule = played->taught.rules.list[note->rule];
        played->effect = heard;
        played->has_effect = true;
        lesson_add_firing(&played->taught, note->what);
    }
    played->refusals += note->sort == ARENA_NOTE_REFUSED;
    feed->list[feed->count++ % SESSION_FEED] = heard;
}

static bool is_allowed(const session *played, lesson_act act) {
    bool sandbox = played->taught.level == LEVEL_SANDBOX;
    if (act.sort == ACT_KEYS)
        return act.value != played->buttons;
    if (act.sort == ACT_TRIAL)
        return !sandbox;
    if (played->standing.phase != PHASE_TEACHING)
        return false;
    if (act.sort == ACT_PIN)
        return ruleset_find(&played->taught.rules, act.rule) >= 0 ||
               (sandbox && played->taught.rules.count < ARENA_MAX_RULES);
    return act.sort != ACT_UNDO || lesson_undoable(&played->taught);
}

static bool perform(session *played, lesson_act act) {
    if (!is_allowed(played, act))
        return false;
    act.ms = session_ms(played->steps);
    /* A full lesson takes no more teaching, but the game in it can still be played. */
    if (!lesson_add_act(&played->taught, act) && act.sort < ACT_KEYS)
        return false;
    if (act.sort == ACT_KEYS) {
        played->buttons = act.value;
    } else if (act.sort == ACT_TRIAL) {
        played->attempts++;
        played->tally = (level_tally){0};
        played->standing = (level_standing){.phase = PHASE_DRIVING};
        new_world(played);
    } else {
        if (act.sort == ACT_COMMAND)
            arena_command(&played->arena, act.value, &(arena_listener){hear, played});
        lesson_learn(&played->taught);
    }
    return true;
}

bool session_act(session *played, lesson_act act) {
    return !played->script && perform(played, act);
}

static void follow_script(session *played) {
    const lesson *script = played->script;
    uint32_t now = session_ms(played->steps);
    while (played->cue < script->act_count && script->acts[played->cue].ms <= now)
        perform(played, script->acts[played->cue++]);
    if (now >= script->end_ms)
        played->script = NULL;
}

void session_step(session *played) {
    played->steps++;
    level_phase phase = played->standing.phase;
    if (phase == PHASE_TEACHING || phase == PHASE_DRIVING)
        arena_step(&played->arena, &played->taught.rules, played->buttons, &(arena_listener){hear, played});
    if (phase == PHASE_DRIVING)
        level_assess(&levels[played->taught.level], &played->arena, &played->tally, &played->standing);
    if (!played->taught.full)
        played->taught.end_ms = session_ms(played->steps);
    if (played->script)
        follow_script(played);
}

static const finding *newest_conjecture(const lesson *taught) {
    for (uint32_t index = taught->undo_count; index--;) {
        const lesson_act *act = &taught->acts[taught->undo_stack[index]];
        for (const finding *one = taught->found.list; one < taught->found.list + taught->found.count; one++)
            if (act->sort == ACT_COMMAND && one->status == FINDING_CONJECTURED &&
                one->rule.command == act->value)
                return one;
    }
    return NULL;
}

static const finding *last_to_fire(const session *played) {
    const findings *found = &played->taught.found;
    for (const finding *one = found->list; played->has_effect && one < found->list + found->count; one++)
        if (one->status != FINDING_PINNED && rule_equal(one->rule, played->effect.rule))
            return one;
    return NULL;
}

bool session_refute(session *played, bool newest) {
    const finding *meant = newest ? newest_conjecture(&played->taught) : last_to_fire(played);
    return meant && session_act(played, (lesson_act){.sort = ACT_REFUTE, .rule = meant->rule});
}

void session_replay(session *played, const lesson *script) {
    session_start(played, script->seed, script->level);
    played->script = script;
    follow_script(played);
}

static bool same_events(const lesson *a, const lesson *b) {
    for (uint32_t index = 0; index < a->event_count && index < b->event_count; index++)
        if (a->events[index].ms != b->events[index].ms || a->events[index].event != b->events[index].event)
            return false;
    return a->event_count == b->event_count;
}

bool session_resume(session *played, const lesson *script) {
    if (script->has_world) {
        session_replay(played, script);
        while (played->script && played->taught.event_count <= script->event_count)
            session_step(played);
        if (same_events(&played->taught, script))
            return true;
    }
    session_start(played, script->seed, LEVEL_SANDBOX);
    played->taught = *script;
    played->taught.has_world = false;
    played->taught.level = LEVEL_SANDBOX;
    played->steps = (uint32_t)((uint64_t)script->end_ms * ARENA_STEPS_PER_SECOND / 1000 + 1);
    lesson_learn(&played->taught);
    return false;
}
