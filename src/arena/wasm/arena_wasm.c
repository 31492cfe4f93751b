/* The arena page's entry points; web/arena/core.js is their other half. Text goes both ways through the
 * memory that `exchange` gives: the caller puts its argument there, and a function that returns text leaves
 * it there and returns its length. */
#include "arena/judge/advice.h"
#include "arena/judge/plot.h"
#include "arena/page/view.h"

#define EXPORT __attribute__((visibility("default")))
#define PAGE_BYTES 65536
#define VIEW_ROOM ((size_t)1 << 18)

extern char __heap_base[];
static App app;
static Advice given;

EXPORT char *exchange(size_t size) {
    size_t pages = ((size_t)__heap_base + size) / PAGE_BYTES + 1;
    if (pages > __builtin_wasm_memory_size(0))
        __builtin_wasm_memory_grow(0, pages - __builtin_wasm_memory_size(0));
    return __heap_base;
}

static TextBuffer reply(size_t room) {
    return text_buffer_on(exchange(room), room);
}

EXPORT size_t constants(void) {
    TextBuffer out = reply(VIEW_ROOM);
    view_constants(&out);
    return out.length;
}

EXPORT size_t world(void) {
    TextBuffer out = reply(VIEW_ROOM);
    view_world(&out, &app);
    return out.length;
}

EXPORT size_t rules(void) {
    TextBuffer out = reply(VIEW_ROOM);
    view_rules(&out, &app);
    return out.length;
}

EXPORT size_t lesson(void) {
    TextBuffer out = reply(VIEW_ROOM);
    view_lesson(&out, &app);
    return out.length;
}

EXPORT size_t rule_text(void) {
    TextBuffer out = reply(VIEW_ROOM);
    ruleset_write(&out, &app_lesson(&app)->rules);
    return out.length;
}

/* The first pass only measures. */
EXPORT size_t lesson_text(void) {
    const Lesson *whole = app_lesson(&app);
    TextBuffer out = reply(1);
    log_write(&out, whole);
    out = reply(out.length + 1);
    log_write(&out, whole);
    return out.length;
}

EXPORT void open_level(uint16_t seed, uint8_t level_number) {
    app_open(&app, seed, level_number);
}

EXPORT bool open_rules(size_t size, uint16_t seed) {
    return app_open_rules(&app, seed, __heap_base, size);
}

EXPORT void step(void) {
    app_step(&app);
}

/* Runs a replay on by some steps. True while there is more of it. */
EXPORT bool hurry(int steps) {
    while (steps-- && app.session.script)
        app_step(&app);
    return app.session.script;
}

EXPORT void hold(uint8_t buttons) {
    app_hold(&app, buttons);
}

EXPORT bool act(ActSort sort, uint8_t value) {
    return app_act(&app, sort, value);
}

EXPORT bool rule_on(size_t size, ActSort sort) {
    return app_rule_on(&app, sort, __heap_base, size);
}

EXPORT bool dismiss(size_t size) {
    return app_dismiss(&app, __heap_base, size);
}

EXPORT bool refute(bool newest) {
    return app_refute(&app, newest);
}

EXPORT bool amend(size_t size) {
    return app_amend(&app, __heap_base, size);
}

EXPORT bool replay(void) {
    return app_replay(&app);
}

EXPORT void demonstrate(BotSkill skill, uint16_t seed) {
    app_demonstrate(&app, skill, seed);
}

EXPORT void stop_demonstration(void) {
    app_stop_demonstration(&app);
}

EXPORT void begin_log(void) {
    app_begin_log(&app);
}

/* The argument is a key, a zero byte and a value. */
EXPORT void log_text_field(void) {
    const char *value = __heap_base;
    while (*value++)
        ;
    log_text(&app.reader, __heap_base, value);
}

EXPORT void log_number_field(double value) {
    log_number(&app.reader, __heap_base, value);
}

/* What is wrong with the line, if anything. */
EXPORT size_t end_log_line(void) {
    TextBuffer out = reply(VIEW_ROOM);
    if (!log_end_line(&app.reader))
        text_buffer_print(&out, "%s", app.reader.fault.message);
    return out.length;
}

EXPORT void end_log(void) {
    app_end_log(&app);
}

/* The text is what rule_text gave. */
EXPORT size_t judge(size_t size) {
    ArenaRules set = {0};
    parse_ruleset(__heap_base, size, &set, &(ParseFault){0});
    advice_give(&given, &set, VERDICT_USUAL_TERMS);
    TextBuffer out = reply(VIEW_ROOM);
    advice_write_json(&out, &given, &set);
    return out.length;
}

/* Of the last verdict. */
EXPORT size_t plot(void) {
    TextBuffer out = reply(VIEW_ROOM);
    plot_write(&out, &given.found);
    return out.length;
}
