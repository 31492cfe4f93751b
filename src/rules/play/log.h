/* Lesson logs: one JSON object a line, as docs/arena-files.md describes them.
 *
 * The JSON itself is parsed by whoever is at hand, Jansson or the browser. They pass in each line's fields,
 * with a list given as one call an item, and what the fields mean is decided here:
 *
 *     log_reader reader = log_reader_on(taught);
 *     log_number(&reader, "t", 2.1);
 *     log_text(&reader, "event", "breach");
 *     log_text(&reader, "who", "blue");
 *     if (!log_end_line(&reader)) ... reader.fault.message
 */
#ifndef RULES_PLAY_LOG_H
#define RULES_PLAY_LOG_H

#include "rules/learn/lesson.h"
#include "rules/parse.h"

#define LOG_VERSION 1
#define LOG_MAX_BYTES ((size_t)128 << 20)
#define LOG_MAX_LINE_BYTES 65536

typedef enum {
    LOG_LINE_EMPTY,
    LOG_LINE_HEADER,
    LOG_LINE_EVENT,
    LOG_LINE_COMMAND,
    LOG_LINE_ACT
} log_line_sort;

typedef struct {
    log_line_sort sort;
    int choice; /* The sort of event, the verb, or the sort of act. */
    bool has_time, has_rule, has_seed, by_rule, failed;
    uint32_t ms;
    uint16_t seed;
    uint8_t level, colour, column, row, buttons;
    int learner; /* Counting from 1. */
    int participants;
    uint8_t who[2];
    arena_rule rule;
} log_line;

typedef struct {
    lesson *taught;
    log_line line;
    parse_fault fault;
} log_reader;

/* Clears the lesson. Its ruleset is not computed while reading: call lesson_learn at the end. */
log_reader log_reader_on(lesson *taught);
void log_text(log_reader *reader, const char *key, const char *value);
void log_number(log_reader *reader, const char *key, double value);
bool log_end_line(log_reader *reader);

void log_write(scribe *out, const lesson *taught);

#endif
