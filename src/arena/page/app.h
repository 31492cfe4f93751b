/* Everything that the arena page does, apart from drawing and listening. An app holds the lesson in
 * hand, and a round that a bot may be showing. Like a session, it is too big for the stack. The page keeps
 * other lessons as logs.
 *
 * A function that is false has left the reason in `message`, and changed nothing. One undo takes back all
 * that one call did. */
#ifndef ARENA_PAGE_APP_H
#define ARENA_PAGE_APP_H

#include "arena/judge/bot.h"
#include "arena/play/log.h"
#include "arena/play/session.h"

typedef struct {
    bool demonstrating;
    Bot demonstrator;
    uint8_t held;     /* The keys that are down, whether or not they are driving. */
    uint32_t scenery; /* Changes whenever another world comes on show. */
    char message[300];
    LogReader reader;
    Session session, demonstration;
    Lesson script;
} App;

/* The whole of the lesson in hand, even while a replay has shown only its start. */
static inline const Lesson *app_lesson(const App *app) {
    return app->session.script ? app->session.script : &app->session.taught;
}

/* The session to draw. */
static inline Session *app_on_show(App *app) {
    return app->demonstrating ? &app->demonstration : &app->session;
}

/* Starts a lesson, in a level that exists. A zeroed app needs this first. */
void app_open(App *app, uint16_t seed, uint8_t level_number);
void app_step(App *app);

void app_hold(App *app, uint8_t buttons);
/* An act that names no rule. */
bool app_act(App *app, ActSort sort, uint8_t value);
/* Pins, unpins, deletes or refutes each rule in some rule text. */
bool app_rule_on(App *app, ActSort sort, const char *text, size_t size);
/* Stops offering to keep the withdrawn rules in some rule text. */
bool app_dismiss(App *app, const char *text, size_t size);
/* See session_refutable. */
bool app_refute(App *app, bool newest);
/* Deletes and pins whatever it takes to put just these rules in force. */
bool app_amend(App *app, const char *text, size_t size);
/* Starts a lesson in the sandbox with these rules pinned. */
bool app_open_rules(App *app, uint16_t seed, const char *text, size_t size);

/* Pass a log's lines to `reader` between these two. The second starts its replay. */
void app_begin_log(App *app);
void app_end_log(App *app);
bool app_replay(App *app);

/* Lets a bot play a round under the rules in force. The lesson waits, and any act or key ends the round. */
void app_demonstrate(App *app, BotSkill skill, uint16_t seed);
void app_stop_demonstration(App *app);

#endif
