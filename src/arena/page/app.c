#include "arena/page/app.h"

#include "arena/judge/verdict.h"

static bool refuse(App *app, const char *why) {
    TextBuffer out = TEXT_BUFFER_ON(app->message);
    text_buffer_print(&out, "%s", why);
    return false;
}

void app_stop_demonstration(App *app) {
    app->scenery += app->demonstrating;
    app->demonstrating = false;
}

/* There is one script, so a replay ends before anything else may need it. */
static void finish_replay(App *app) {
    while (app->session.script)
        session_step(&app->session);
}

static void change_scenery(App *app) {
    finish_replay(app);
    app->demonstrating = false;
    app->scenery++;
}

void app_open(App *app, uint16_t seed, uint8_t level_number) {
    change_scenery(app);
    uint8_t learner = app->session.taught.learner;
    session_start(&app->session, seed, level_number);
    if (learner != LEARNER_BAYES)
        session_act(&app->session, (LessonAct){.sort = ACT_LEARNER, .value = learner});
}

static void step_demonstration(App *app) {
    Session *shown = &app->demonstration;
    shown->buttons = bot_buttons(&app->demonstrator, &shown->arena, &shown->taught.rules);
    session_step(shown);
    if (shown->steps < VERDICT_ROUND_SECONDS * ARENA_STEPS_PER_SECOND)
        return;
    TextBuffer out = TEXT_BUFFER_ON(app->message);
    text_buffer_print(&out, "The %s bot scored %d in %d seconds.", bot_names[app->demonstrator.skill],
                      shown->arena.score, VERDICT_ROUND_SECONDS);
    app_stop_demonstration(app);
}

void app_step(App *app) {
    if (app->demonstrating) {
        step_demonstration(app);
        return;
    }
    Session *played = &app->session;
    bool had_world = played->taught.has_world;
    session_act(played, (LessonAct){.sort = ACT_KEYS, .value = app->held});
    session_step(played);
    if (had_world == played->taught.has_world)
        return;
    app->scenery++;
    refuse(app, "This lesson does not replay to the events that it lists, so its record was kept, and play "
                "goes on in a new world.");
}

void app_hold(App *app, uint8_t buttons) {
    if (buttons & ~app->held)
        app_stop_demonstration(app);
    app->held = buttons;
}

static bool perform(App *app, LessonAct act) {
    app_stop_demonstration(app);
    const char *objection = session_objection(&app->session, act);
    if (objection)
        return refuse(app, objection);
    app->scenery += act.sort == ACT_TRIAL || act.sort == ACT_TEACH;
    return session_act(&app->session, act);
}

bool app_act(App *app, ActSort sort, uint8_t value) {
    const Lesson *taught = app_lesson(app);
    if (sort == ACT_TRIAL && taught->level != LEVEL_SANDBOX && !taught->rules.count)
        return refuse(app, "There are no laws yet, and driving alone cannot win. Teach one first.");
    return perform(app, (LessonAct){.sort = sort, .value = value});
}

/* Joins the edit to those since `start`, a count of the acts that can be undone. */
static bool edit(App *app, ActSort sort, ArenaRule rule, uint32_t start) {
    bool joined = app->session.taught.undo_count > start;
    return perform(app, (LessonAct){.sort = sort, .rule = rule, .joined = joined});
}

/* Removing one rule must not cost another, so any of `before` that the learner then withdrew is pinned. */
static void keep_bystanders(App *app, const ArenaRules *before, uint32_t start) {
    for (const ArenaRule *rule = before->list; rule < before->list + before->count; rule++)
        if (withdrawals_find(&app->session.withdrawn, *rule) >= 0)
            edit(app, ACT_PIN, *rule, start);
}

/* Leaves out those that are in `except`. */
static bool edit_each(App *app, ActSort sort, const ArenaRules *rules, const ArenaRules *except,
                      uint32_t start) {
    for (const ArenaRule *rule = rules->list; rule < rules->list + rules->count; rule++)
        if (ruleset_find(except, *rule) < 0 && !edit(app, sort, *rule, start))
            return false;
    return true;
}

static bool rule_on_each(App *app, ActSort sort, const ArenaRules *rules) {
    ArenaRules before = app->session.taught.rules;
    uint32_t start = app->session.taught.undo_count;
    if (!edit_each(app, sort, rules, &(ArenaRules){0}, start))
        return false;
    if (sort == ACT_DELETE || sort == ACT_REFUTE)
        keep_bystanders(app, &before, start);
    return true;
}

static bool read_rules(App *app, const char *text, size_t size, ArenaRules *rules) {
    ParseFault fault;
    if (parse_ruleset(text, size, rules, &fault))
        return true;
    TextBuffer out = TEXT_BUFFER_ON(app->message);
    text_buffer_print(&out, "Line %d: %s", fault.line, fault.message);
    return false;
}

bool app_rule_on(App *app, ActSort sort, const char *text, size_t size) {
    ArenaRules rules;
    return read_rules(app, text, size, &rules) && rule_on_each(app, sort, &rules);
}

bool app_dismiss(App *app, const char *text, size_t size) {
    ArenaRules rules;
    if (!read_rules(app, text, size, &rules))
        return false;
    /* A replay may be about to keep it. */
    if (app->session.script)
        return refuse(app, session_objection(&app->session, (LessonAct){0}));
    for (const ArenaRule *rule = rules.list; rule < rules.list + rules.count; rule++)
        withdrawals_remove(&app->session.withdrawn, *rule);
    app->session.revision++;
    return true;
}

bool app_refute(App *app, bool newest) {
    const Finding *meant = session_refutable(&app->session, newest);
    if (!meant)
        return refuse(app, newest ? "There is no conjecture to refute. The falsify learner makes them."
                                  : "No learned rule has had an effect to refute.");
    ArenaRule rule = meant->rule;
    if (!rule_on_each(app, ACT_REFUTE, &(ArenaRules){1, {rule}}))
        return false;
    TextBuffer out = TEXT_BUFFER_ON(app->message);
    text_buffer_print(&out, "Refuted: ");
    rule_write(&out, rule);
    return true;
}

bool app_amend(App *app, const char *text, size_t size) {
    ArenaRules wanted;
    if (!read_rules(app, text, size, &wanted))
        return false;
    const Lesson *taught = &app->session.taught;
    if (taught->level != LEVEL_SANDBOX)
        return refuse(app, SESSION_MUST_TEACH);
    ArenaRules before = taught->rules;
    uint32_t start = taught->undo_count;
    return edit_each(app, ACT_DELETE, &before, &wanted, start) &&
           edit_each(app, ACT_PIN, &wanted, &taught->rules, start);
}

bool app_open_rules(App *app, uint16_t seed, const char *text, size_t size) {
    ArenaRules rules;
    if (!read_rules(app, text, size, &rules))
        return false;
    app_open(app, seed, LEVEL_SANDBOX);
    return rule_on_each(app, ACT_PIN, &rules);
}

void app_begin_log(App *app) {
    finish_replay(app);
    app->reader = log_reader_on(&app->script);
}

void app_end_log(App *app) {
    change_scenery(app);
    lesson_learn(&app->script);
    session_replay(&app->session, &app->script);
}

bool app_replay(App *app) {
    if (!app->session.taught.has_world)
        return refuse(app, "This lesson was recorded elsewhere, so it has no world to replay.");
    change_scenery(app);
    app->script = app->session.taught;
    session_replay(&app->session, &app->script);
    return true;
}

void app_demonstrate(App *app, BotSkill skill, uint16_t seed) {
    change_scenery(app);
    session_start(&app->demonstration, seed, LEVEL_SANDBOX);
    app->demonstration.taught.rules = app->session.taught.rules;
    app->demonstrator = bot_make(skill, seed);
    app->demonstrating = true;
}
