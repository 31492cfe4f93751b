/* Everything that the arena page does, apart from drawing and listening. An app holds the lesson in
 * hand, the one that it replaced, and a round that a bot may be showing. Like a session, it is too big for
 * the stack.
 *
 * A function that is false has left the reason in `message`, and changed nothing. */
#ifndef ARENA_PAGE_APP_H
#define ARENA_PAGE_APP_H

#include "arena/judge/bot.h"
#include "arena/play/log.h"
#include "arena/play/session.h"

typedef struct {
    uint8_t in_hand; /* An index into `sessions`. */
    bool has_earlier;
    bool demonstrating;
    Bot demonstrator;
    uint8_t held;     /* The keys that are down, whether or not they are driving. */
    uint32_t scenery; /* Changes whenever another world comes on show. */
    char message[300];
    LogReader reader;
    Session sessions[2], demonstration;
    Lesson script;
} App;

static inline Session *app_session(App *app) {
    return &app->sessions[app->in_hand];
}

/* The session to draw. */
static inline Session *app_on_show(App *app) {
    return app->demonstrating ? &app->demonstration : app_session(app);
}

/* Starts a lesson. A zeroed app needs this first. A lesson with any teaching in it is kept for
 * app_go_back.
 */
void app_open(App *app, uint16_t seed, uint8_t level_number);
bool app_go_back(App *app);
void app_step(App *app);

void app_hold(App *app, uint8_t buttons);
/* An act that names no rule. */
bool app_act(App *app, ActSort sort, uint8_t value);
/* Pins, unpins, deletes or refutes each rule in some rule text. */
bool app_rule_on(App *app, ActSort sort, const char *text, size_t size);
/* See session_refute. */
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
