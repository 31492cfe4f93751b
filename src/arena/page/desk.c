#include "arena/page/desk.h"

#include "arena/judge/verdict.h"

static bool refuse(Desk *table, const char *why) {
    TextBuffer out = TEXT_BUFFER_ON(table->message);
    text_buffer_print(&out, "%s", why);
    return false;
}

void desk_stop_demonstration(Desk *table) {
    table->scenery += table->demonstrating;
    table->demonstrating = false;
}

/* There is one script, so a replay ends before anything else may need it. */
static void finish_replay(Desk *table) {
    while (desk_session(table)->script)
        session_step(desk_session(table));
}

static void change_scenery(Desk *table) {
    finish_replay(table);
    table->demonstrating = false;
    table->scenery++;
}

static Session *clear_a_space(Desk *table) {
    change_scenery(table);
    if (desk_session(table)->taught.undo_count) {
        table->in_hand ^= 1;
        table->has_earlier = true;
    }
    return desk_session(table);
}

void desk_open(Desk *table, uint16_t seed, uint8_t level_number) {
    uint8_t learner = desk_session(table)->taught.learner;
    Session *played = clear_a_space(table);
    session_start(played, seed, level_number <= LEVEL_COUNT ? level_number : LEVEL_SANDBOX);
    if (learner != LEARNER_BAYES)
        session_act(played, (LessonAct){.sort = ACT_LEARNER, .value = learner});
}

bool desk_go_back(Desk *table) {
    if (!table->has_earlier)
        return refuse(table, "There is no earlier lesson.");
    change_scenery(table);
    table->in_hand ^= 1;
    return true;
}

static void step_demonstration(Desk *table) {
    Session *shown = &table->demonstration;
    shown->buttons = bot_buttons(&table->demonstrator, &shown->arena, &shown->taught.rules);
    session_step(shown);
    if (shown->steps < VERDICT_ROUND_SECONDS * ARENA_STEPS_PER_SECOND)
        return;
    TextBuffer out = TEXT_BUFFER_ON(table->message);
    text_buffer_print(&out, "The %s bot scored %d in %d seconds.", bot_names[table->demonstrator.skill],
                      shown->arena.score, VERDICT_ROUND_SECONDS);
    desk_stop_demonstration(table);
}

void desk_step(Desk *table) {
    if (table->demonstrating) {
        step_demonstration(table);
        return;
    }
    Session *played = desk_session(table);
    bool had_world = played->taught.has_world;
    session_act(played, (LessonAct){.sort = ACT_KEYS, .value = table->held});
    session_step(played);
    if (had_world == played->taught.has_world)
        return;
    table->scenery++;
    refuse(table, "This lesson does not replay to the events that it lists, so its record was kept, and play "
                  "goes on in a new world.");
}

void desk_hold(Desk *table, uint8_t buttons) {
    if (buttons & ~table->held)
        desk_stop_demonstration(table);
    table->held = buttons;
}

static bool perform(Desk *table, LessonAct act) {
    desk_stop_demonstration(table);
    const char *objection = session_objection(desk_session(table), act);
    if (objection)
        return refuse(table, objection);
    table->scenery += act.sort == ACT_TRIAL;
    return session_act(desk_session(table), act);
}

bool desk_act(Desk *table, ActSort sort, uint8_t value) {
    return perform(table, (LessonAct){.sort = sort, .value = value});
}

static bool read_rules(Desk *table, const char *text, size_t size, ArenaRules *rules) {
    ParseFault fault;
    if (parse_ruleset(text, size, rules, &fault))
        return true;
    TextBuffer out = TEXT_BUFFER_ON(table->message);
    text_buffer_print(&out, "Line %d: %s", fault.line, fault.message);
    return false;
}

/* Leaves out those that are in `except`. */
static bool rule_on_each(Desk *table, ActSort sort, const ArenaRules *rules, const ArenaRules *except) {
    for (const ArenaRule *rule = rules->list; rule < rules->list + rules->count; rule++)
        if (ruleset_find(except, *rule) < 0 && !perform(table, (LessonAct){.sort = sort, .rule = *rule}))
            return false;
    return true;
}

bool desk_rule_on(Desk *table, ActSort sort, const char *text, size_t size) {
    ArenaRules rules;
    return read_rules(table, text, size, &rules) && rule_on_each(table, sort, &rules, &(ArenaRules){0});
}

bool desk_refute(Desk *table, bool newest) {
    const Finding *meant = session_refutable(desk_session(table), newest);
    if (!meant)
        return refuse(table, newest ? "There is no conjecture to refute. The falsify learner makes them."
                                    : "No learned rule has had an effect to refute.");
    ArenaRule rule = meant->rule;
    if (!perform(table, (LessonAct){.sort = ACT_REFUTE, .rule = rule}))
        return false;
    TextBuffer out = TEXT_BUFFER_ON(table->message);
    text_buffer_print(&out, "Refuted: ");
    rule_write(&out, rule);
    return true;
}

bool desk_amend(Desk *table, const char *text, size_t size) {
    ArenaRules wanted;
    if (!read_rules(table, text, size, &wanted))
        return false;
    const Lesson *taught = &desk_session(table)->taught;
    if (taught->level != LEVEL_SANDBOX)
        return refuse(table, SESSION_MUST_TEACH);
    ArenaRules before = taught->rules;
    return rule_on_each(table, ACT_DELETE, &before, &wanted) &&
           rule_on_each(table, ACT_PIN, &wanted, &taught->rules);
}

bool desk_open_rules(Desk *table, uint16_t seed, const char *text, size_t size) {
    ArenaRules rules;
    if (!read_rules(table, text, size, &rules))
        return false;
    desk_open(table, seed, LEVEL_SANDBOX);
    return rule_on_each(table, ACT_PIN, &rules, &(ArenaRules){0});
}

void desk_begin_log(Desk *table) {
    finish_replay(table);
    table->reader = log_reader_on(&table->script);
}

void desk_end_log(Desk *table) {
    session_replay(clear_a_space(table), &table->script);
}

bool desk_replay(Desk *table) {
    if (!desk_session(table)->taught.has_world)
        return refuse(table, "This lesson was recorded elsewhere, so it has no world to replay.");
    change_scenery(table);
    table->script = desk_session(table)->taught;
    session_replay(desk_session(table), &table->script);
    return true;
}

void desk_demonstrate(Desk *table, BotSkill skill, uint16_t seed) {
    change_scenery(table);
    session_start(&table->demonstration, seed, LEVEL_SANDBOX);
    table->demonstration.taught.rules = desk_session(table)->taught.rules;
    table->demonstrator = bot_make(skill, seed);
    table->demonstrating = true;
}
