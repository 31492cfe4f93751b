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
#ifndef ARENA_PLAY_LOG_H
#define ARENA_PLAY_LOG_H

#include "arena/learn/lesson.h"
#include "arena/rules/parse.h"

#define LOG_VERSION 1
#define LOG_MAX_BYTES ((size_t)128 << 20)
#define LOG_MAX_LINE_BYTES 65536

typedef enum { LOG_LINE_EMPTY, LOG_LINE_HEADER, LOG_LINE_EVENT, LOG_LINE_COMMAND, LOG_LINE_ACT } LogLineSort;

typedef struct {
    LogLineSort sort;
    int choice; /* The sort of event, the verb, or the sort of act. */
    bool has_time, has_rule, has_seed, by_rule, joined, failed;
    uint32_t ms;
    uint16_t seed;
    uint8_t level, colour, column, row, buttons;
    int learner; /* Counting from 1. */
    int participants;
    uint8_t who[2];
    ArenaRule rule;
} LogLine;

typedef struct {
    Lesson *taught;
    LogLine line;
    ParseFault fault;
} LogReader;

/* Clears the lesson. Its ruleset is not computed while reading: call lesson_learn at the end. */
LogReader log_reader_on(Lesson *taught);
void log_text(LogReader *reader, const char *key, const char *value);
void log_number(LogReader *reader, const char *key, double value);
bool log_end_line(LogReader *reader);

void log_write(TextBuffer *out, const Lesson *taught);

#endif
