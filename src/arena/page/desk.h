/* Everything that the arena page does, apart from drawing and listening. A desk holds the lesson in hand, the
 * one that it replaced, and a round that a bot may be showing. Like a session, it is too big for the stack.
 *
 * A function that is false has left the reason in `message`, and changed nothing. */
#ifndef ARENA_PAGE_DESK_H
#define ARENA_PAGE_DESK_H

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
} Desk;

static inline Session *desk_session(Desk *table) {
    return &table->sessions[table->in_hand];
}

/* The session to draw. */
static inline Session *desk_on_show(Desk *table) {
    return table->demonstrating ? &table->demonstration : desk_session(table);
}

/* Starts a lesson. A zeroed desk needs this first. A lesson with any teaching in it is kept for desk_go_back.
 */
void desk_open(Desk *table, uint16_t seed, uint8_t level_number);
bool desk_go_back(Desk *table);
void desk_step(Desk *table);

void desk_hold(Desk *table, uint8_t buttons);
/* An act that names no rule. */
bool desk_act(Desk *table, ActSort sort, uint8_t value);
/* Pins, unpins, deletes or refutes each rule in some rule text. */
bool desk_rule_on(Desk *table, ActSort sort, const char *text, size_t size);
/* See session_refute. */
bool desk_refute(Desk *table, bool newest);
/* Deletes and pins whatever it takes to put just these rules in force. */
bool desk_amend(Desk *table, const char *text, size_t size);
/* Starts a lesson in the sandbox with these rules pinned. */
bool desk_open_rules(Desk *table, uint16_t seed, const char *text, size_t size);

/* Pass a log's lines to `reader` between these two. The second starts its replay. */
void desk_begin_log(Desk *table);
void desk_end_log(Desk *table);
bool desk_replay(Desk *table);

/* Lets a bot play a round under the rules in force. The lesson waits, and any act or key ends the round. */
void desk_demonstrate(Desk *table, BotSkill skill, uint16_t seed);
void desk_stop_demonstration(Desk *table);

#endif
