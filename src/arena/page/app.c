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
    while (app_session(app)->script)
        session_step(app_session(app));
}

static void change_scenery(App *app) {
    finish_replay(app);
    app->demonstrating = false;
    app->scenery++;
}

static Session *clear_a_space(App *app) {
    change_scenery(app);
    if (app_session(app)->taught.undo_count) {
        app->in_hand ^= 1;
        app->has_earlier = true;
    }
    return app_session(app);
}

void app_open(App *app, uint16_t seed, uint8_t level_number) {
    uint8_t learner = app_session(app)->taught.learner;
    Session *played = clear_a_space(app);
    session_start(played, seed, level_number <= LEVEL_COUNT ? level_number : LEVEL_SANDBOX);
    if (learner != LEARNER_BAYES)
        session_act(played, (LessonAct){.sort = ACT_LEARNER, .value = learner});
}

bool app_go_back(App *app) {
    if (!app->has_earlier)
        return refuse(app, "There is no earlier lesson.");
    change_scenery(app);
    app->in_hand ^= 1;
    return true;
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
    Session *played = app_session(app);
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
    const char *objection = session_objection(app_session(app), act);
    if (objection)
        return refuse(app, objection);
    app->scenery += act.sort == ACT_TRIAL;
    return session_act(app_session(app), act);
}

bool app_act(App *app, ActSort sort, uint8_t value) {
    return perform(app, (LessonAct){.sort = sort, .value = value});
}

static bool read_rules(App *app, const char *text, size_t size, ArenaRules *rules) {
    ParseFault fault;
    if (parse_ruleset(text, size, rules, &fault))
        return true;
    TextBuffer out = TEXT_BUFFER_ON(app->message);
    text_buffer_print(&out, "Line %d: %s", fault.line, fault.message);
    return false;
}

/* Leaves out those that are in `except`. */
static bool rule_on_each(App *app, ActSort sort, const ArenaRules *rules, const ArenaRules *except) {
    for (const ArenaRule *rule = rules->list; rule < rules->list + rules->count; rule++)
        if (ruleset_find(except, *rule) < 0 && !perform(app, (LessonAct){.sort = sort, .rule = *rule}))
            return false;
    return true;
}

bool app_rule_on(App *app, ActSort sort, const char *text, size_t size) {
    ArenaRules rules;
    return read_rules(app, text, size, &rules) && rule_on_each(app, sort, &rules, &(ArenaRules){0});
}

bool app_refute(App *app, bool newest) {
    const Finding *meant = session_refutable(app_session(app), newest);
    if (!meant)
        return refuse(app, newest ? "There is no conjecture to refute. The falsify learner makes them."
                                  : "No learned rule has had an effect to refute.");
    ArenaRule rule = meant->rule;
    if (!perform(app, (LessonAct){.sort = ACT_REFUTE, .rule = rule}))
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
    const Lesson *taught = &app_session(app)->taught;
    if (taught->level != LEVEL_SANDBOX)
        return refuse(app, SESSION_MUST_TEACH);
    ArenaRules before = taught->rules;
    return rule_on_each(app, ACT_DELETE, &before, &wanted) &&
           rule_on_each(app, ACT_PIN, &wanted, &taught->rules);
}

bool app_open_rules(App *app, uint16_t seed, const char *text, size_t size) {
    ArenaRules rules;
    if (!read_rules(app, text, size, &rules))
        return false;
    app_open(app, seed, LEVEL_SANDBOX);
    return rule_on_each(app, ACT_PIN, &rules, &(ArenaRules){0});
}

void app_begin_log(App *app) {
    finish_replay(app);
    app->reader = log_reader_on(&app->script);
}

void app_end_log(App *app) {
    session_replay(clear_a_space(app), &app->script);
}

bool app_replay(App *app) {
    if (!app_session(app)->taught.has_world)
        return refuse(app, "This lesson was recorded elsewhere, so it has no world to replay.");
    change_scenery(app);
    app->script = app_session(app)->taught;
    session_replay(app_session(app), &app->script);
    return true;
}

void app_demonstrate(App *app, BotSkill skill, uint16_t seed) {
    change_scenery(app);
    session_start(&app->demonstration, seed, LEVEL_SANDBOX);
    app->demonstration.taught.rules = app_session(app)->taught.rules;
    app->demonstrator = bot_make(skill, seed);
    app->demonstrating = true;
}
