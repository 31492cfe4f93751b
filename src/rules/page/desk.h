/* Everything that the arena page does, apart from drawing and listening. A desk holds the lesson in hand, the
 * one that it replaced, and a round that a bot may be showing. Like a session, it is too big for the stack.
 *
 * A function that is false has left the reason in `message`, and changed nothing. */
#ifndef RULES_PAGE_DESK_H
#define RULES_PAGE_DESK_H

#include "rules/judge/bot.h"
#include "rules/play/log.h"
#include "rules/play/session.h"

typedef struct {
    uint8_t in_hand; /* An index into `sessions`. */
    bool has_earlier;
    bool demonstrating;
    bot demonstrator;
    uint8_t held;     /* The keys that are down, whether or not they are driving. */
    uint32_t scenery; /* Changes whenever another world comes on show. */
    char message[300];
    log_reader reader;
    session sessions[2], demonstration;
    lesson script;
} desk;

static inline session *desk_session(desk *table) {
    return &table->sessions[table->in_hand];
}

/* The session to draw. */
static inline session *desk_on_show(desk *table) {
    return table->demonstrating ? &table->demonstration : desk_session(table);
}

/* Starts a lesson. A zeroed desk needs this first. A lesson with any teaching in it is kept for desk_go_back.
 */
void desk_open(desk *table, uint16_t seed, uint8_t level_number);
bool desk_go_back(desk *table);
void desk_step(desk *table);

void desk_hold(desk *table, uint8_t buttons);
/* An act that names no rule. */
bool desk_act(desk *table, act_sort sort, uint8_t value);
/* Pins, unpins, deletes or refutes each rule in some rule text. */
bool desk_rule_on(desk *table, act_sort sort, const char *text, size_t size);
/* See session_refute. */
bool desk_refute(desk *table, bool newest);
/* Deletes and pins whatever it takes to put just these rules in force. */
bool desk_amend(desk *table, const char *text, size_t size);
/* Starts a lesson in the sandbox with these rules pinned. */
bool desk_open_rules(desk *table, uint16_t seed, const char *text, size_t size);

/* Pass a log's lines to `reader` between these two. The second starts its replay. */
void desk_begin_log(desk *table);
void desk_end_log(desk *table);
bool desk_replay(desk *table);

/* Lets a bot play a round under the rules in force. The lesson waits, and any act or key ends the round. */
void desk_demonstrate(desk *table, bot_skill skill, uint16_t seed);
void desk_stop_demonstration(desk *table);

#endif
