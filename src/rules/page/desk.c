#include "rules/page/desk.h"

#include "rules/judge/verdict.h"

static bool refuse(desk *table, const char *why) {
    scribe out = SCRIBE_ON(table->message);
    scribe_print(&out, "%s", why);
    return false;
}

void desk_stop_demonstration(desk *table) {
    table->scenery += table->demonstrating;
    table->demonstrating = false;
}

/* There is one script, so a replay ends before anything else may need it. */
static void finish_replay(desk *table) {
    while (desk_session(table)->script)
        session_step(desk_session(table));
}

static void change_scenery(desk *table) {
    finish_replay(table);
    table->demonstrating = false;
    table->scenery++;
}

static session *clear_a_space(desk *table) {
    change_scenery(table);
    if (desk_session(table)->taught.undo_count) {
        table->in_hand ^= 1;
        table->has_earlier = true;
    }
    return desk_session(table);
}

void desk_open(desk *table, uint16_t seed, uint8_t level_number) {
    uint8_t learner = desk_session(table)->taught.learner;
    session *played = clear_a_space(table);
    session_start(played, seed, level_number <= LEVEL_COUNT ? level_number : LEVEL_SANDBOX);
    if (learner != LEARNER_BAYES)
        session_act(played, (lesson_act){.sort = ACT_LEARNER, .value = learner});
}

bool desk_go_back(desk *table) {
    if (!table->has_earlier)
        return refuse(table, "There is no earlier lesson.");
    change_scenery(table);
    table->in_hand ^= 1;
    return true;
}

static void step_demonstration(desk *table) {
    session *shown = &table->demonstration;
    shown->buttons = bot_buttons(&table->demonstrator, &shown->arena, &shown->taught.rules);
    session_step(shown);
    if (shown->steps < VERDICT_ROUND_SECONDS * ARENA_STEPS_PER_SECOND)
        return;
    scribe out = SCRIBE_ON(table->message);
    scribe_print(&out, "The %s bot scored %d in %d seconds.", bot_names[table->demonstrator.skill],
                 shown->arena.score, VERDICT_ROUND_SECONDS);
    desk_stop_demonstration(table);
}

void desk_step(desk *table) {
    if (table->demonstrating) {
        step_demonstration(table);
        return;
    }
    session *played = desk_session(table);
    bool had_world = played->taught.has_world;
    session_act(played, (lesson_act){.sort = ACT_KEYS, .value = table->held});
    session_step(played);
    if (had_world == played->taught.has_world)
        return;
    table->scenery++;
    refuse(table, "This lesson does not replay to the events that it lists, so its record was kept, and play "
                  "goes on in a new world.");
}

void desk_hold(desk *table, uint8_t buttons) {
    if (buttons & ~table->held)
        desk_stop_demonstration(table);
    table->held = buttons;
}

static bool perform(desk *table, lesson_act act) {
    desk_stop_demonstration(table);
    const char *objection = session_objection(desk_session(table), act);
    if (objection)
        return refuse(table, objection);
    table->scenery += act.sort == ACT_TRIAL;
    return session_act(desk_session(table), act);
}

bool desk_act(desk *table, act_sort sort, uint8_t value) {
    return perform(table, (lesson_act){.sort = sort, .value = value});
}

static bool read_rules(desk *table, const char *text, size_t size, arena_rules *rules) {
    parse_fault fault;
    if (parse_ruleset(text, size, rules, &fault))
        return true;
    scribe out = SCRIBE_ON(table->message);
    scribe_print(&out, "Line %d: %s", fault.line, fault.message);
    return false;
}

/* Leaves out those that are in `except`. */
static bool rule_on_each(desk *table, act_sort sort, const arena_rules *rules, const arena_rules *except) {
    for (const arena_rule *rule = rules->list; rule < rules->list + rules->count; rule++)
        if (ruleset_find(except, *rule) < 0 && !perform(table, (lesson_act){.sort = sort, .rule = *rule}))
            return false;
    return true;
}

bool desk_rule_on(desk *table, act_sort sort, const char *text, size_t size) {
    arena_rules rules;
    return read_rules(table, text, size, &rules) && rule_on_each(table, sort, &rules, &(arena_rules){0});
}

bool desk_refute(desk *table, bool newest) {
    const finding *meant = session_refutable(desk_session(table), newest);
    if (!meant)
        return refuse(table, newest ? "There is no conjecture to refute. The falsify learner makes them."
                                    : "No learned rule has had an effect to refute.");
    arena_rule rule = meant->rule;
    if (!perform(table, (lesson_act){.sort = ACT_REFUTE, .rule = rule}))
        return false;
    scribe out = SCRIBE_ON(table->message);
    scribe_print(&out, "Refuted: ");
    rule_write(&out, rule);
    return true;
}

bool desk_amend(desk *table, const char *text, size_t size) {
    arena_rules wanted;
    if (!read_rules(table, text, size, &wanted))
        return false;
    const lesson *taught = &desk_session(table)->taught;
    if (taught->level != LEVEL_SANDBOX)
        return refuse(table, SESSION_MUST_TEACH);
    arena_rules before = taught->rules;
    return rule_on_each(table, ACT_DELETE, &before, &wanted) &&
           rule_on_each(table, ACT_PIN, &wanted, &taught->rules);
}

bool desk_open_rules(desk *table, uint16_t seed, const char *text, size_t size) {
    arena_rules rules;
    if (!read_rules(table, text, size, &rules))
        return false;
    desk_open(table, seed, LEVEL_SANDBOX);
    return rule_on_each(table, ACT_PIN, &rules, &(arena_rules){0});
}

void desk_begin_log(desk *table) {
    finish_replay(table);
    table->reader = log_reader_on(&table->script);
}

void desk_end_log(desk *table) {
    session_replay(clear_a_space(table), &table->script);
}

bool desk_replay(desk *table) {
    if (!desk_session(table)->taught.has_world)
        return refuse(table, "This lesson was recorded elsewhere, so it has no world to replay.");
    change_scenery(table);
    table->script = desk_session(table)->taught;
    session_replay(desk_session(table), &table->script);
    return true;
}

void desk_demonstrate(desk *table, bot_skill skill, uint16_t seed) {
    change_scenery(table);
    session_start(&table->demonstration, seed, LEVEL_SANDBOX);
    table->demonstration.taught.rules = desk_session(table)->taught.rules;
    table->demonstrator = bot_make(skill, seed);
    table->demonstrating = true;
}
