#include "arena/play/log.h"

#include "arena/play/level.h"

enum { ACT_END = ACT_SORTS };

static const char *const event_names[] = {"breach", "collision", NULL};
static const char *const key_names[] = {"right", "left", "up", "down", NULL};
static const char *const author_names[] = {"player", "rule", NULL};
static const char *const companion_names[] = {"previous", NULL};
/* From ACT_PIN on. */
static const char *const act_names[] = {"pin",  "unpin", "delete", "refute", "undo", "learner",
                                        "keys", "trial", "teach",  "end",    NULL};

LogReader log_reader_on(Lesson *taught) {
    lesson_clear(taught);
    return (LogReader){.taught = taught};
}

static void refuse(LogReader *reader, const char *message) {
    if (!reader->line.failed)
        parse_fail(&reader->fault, message);
    reader->line.failed = true;
}

/* Passes on a word's meaning, or notes that it had none. */
static uint8_t checked(LogReader *reader, int meaning) {
    reader->line.failed |= meaning < 0;
    return meaning < 0 ? 0 : (uint8_t)meaning;
}

static void set_sort(LogReader *reader, LogLineSort sort, int choice) {
    if (reader->line.sort != LOG_LINE_EMPTY)
        refuse(reader, "a line is one event, one command or one act; give each a line of its own");
    reader->line.sort = sort;
    reader->line.choice = choice;
}

static void read_rule(LogReader *reader, const char *text) {
    size_t length = 0;
    while (text[length])
        length++;
    ArenaRules rules = {0};
    reader->line.failed |= !parse_ruleset(text, length, &rules, &reader->fault);
    reader->line.has_rule = rules.count == 1;
    reader->line.rule = rules.list[0];
}

void log_text(LogReader *reader, const char *key, const char *value) {
    LogLine *line = &reader->line;
    ParseFault *fault = &reader->fault;
    if (line->failed || !*value)
        return;
    if (parse_same_word(key, "t"))
        refuse(reader, "\"t\" must be a number of seconds, without quotes");
    else if (parse_same_word(key, "event"))
        set_sort(reader, LOG_LINE_EVENT,
                 checked(reader, parse_choice(value, event_names, "an event", fault)));
    else if (parse_same_word(key, "command"))
        set_sort(reader, LOG_LINE_COMMAND,
                 checked(reader, parse_choice(value, rule_verb_names, "a command", fault)));
    else if (parse_same_word(key, "act"))
        set_sort(reader, LOG_LINE_ACT,
                 ACT_PIN + checked(reader, parse_choice(value, act_names, "an act", fault)));
    else if (parse_same_word(key, "who"))
        line->who[line->participants++ % 2] = checked(reader, parse_kind(value, true, fault));
    else if (parse_same_word(key, "colour") || parse_same_word(key, "color"))
        line->colour = checked(reader, parse_kind(value, false, fault));
    else if (parse_same_word(key, "by"))
        line->by_rule = checked(reader, parse_choice(value, author_names, "an author", fault));
    else if (parse_same_word(key, "held"))
        line->buttons |= (uint8_t)(1 << checked(reader, parse_choice(value, key_names, "a key", fault)));
    else if (parse_same_word(key, "learner"))
        line->learner = 1 + checked(reader, parse_choice(value, learner_names, "a learner", fault));
    else if (parse_same_word(key, "with"))
        line->joined = checked(reader, parse_choice(value, companion_names, "a line to join", fault)) == 0;
    else if (parse_same_word(key, "rule"))
        read_rule(reader, value);
}

static double within(LogReader *reader, double value, double most, const char *message) {
    if (value >= 0 && value <= most)
        return value;
    refuse(reader, message);
    return 0;
}

void log_number(LogReader *reader, const char *key, double value) {
    LogLine *line = &reader->line;
    if (parse_same_word(key, "t")) {
        value = within(reader, value, LESSON_MAX_SECONDS,
                       "\"t\" counts seconds from the lesson's start, from 0 to 1000000");
        line->ms = (uint32_t)(value * 1000 + 0.5);
        line->has_time = true;
    } else if (parse_same_word(key, "version")) {
        set_sort(reader, LOG_LINE_HEADER, 0);
        if (value != LOG_VERSION)
            refuse(reader, "this release reads only lessons of version 1");
    } else if (parse_same_word(key, "seed")) {
        line->seed = (uint16_t)within(reader, value, UINT16_MAX, "\"seed\" runs from 0 to 65535");
        line->has_seed = true;
    } else if (parse_same_word(key, "level")) {
        line->level = (uint8_t)within(reader, value, LEVEL_COUNT, "there is no such level");
    } else if (parse_same_word(key, "x") && value >= 0 && value <= ARENA_WIDTH) {
        line->column = (uint8_t)value;
    } else if (parse_same_word(key, "y") && value >= 0 && value <= ARENA_HEIGHT) {
        line->row = (uint8_t)value;
    }
}

static void end_event(LogReader *reader) {
    const LogLine *line = &reader->line;
    uint8_t event = line->choice ? arena_collision(line->who[0], line->who[1]) : line->who[0];
    if (line->participants != line->choice + 1)
        refuse(reader, "\"who\" lists one participant for a breach, and two for a collision");
    else if (event == ARENA_NO_EVENT)
        refuse(reader, "there is only one player");
    else
        lesson_add_event(reader->taught, (LessonEvent){line->ms, 0, event, line->column, line->row});
}

static void end_command(LogReader *reader) {
    const LogLine *line = &reader->line;
    uint8_t command = (uint8_t)(line->choice * ARENA_KINDS + line->colour);
    if ((ARENA_VERB(command) > ARENA_PUNISH) != (line->colour != 0))
        refuse(reader,
               line->colour ? "reward and punish take no \"colour\"" : "this command needs a \"colour\"");
    else if (line->by_rule)
        lesson_add_firing(reader->taught, command);
    else
        lesson_add_act(reader->taught, (LessonAct){.sort = ACT_COMMAND, .value = command, .ms = line->ms});
}

static bool act_has_rule(int sort) {
    return sort >= ACT_PIN && sort <= ACT_REFUTE;
}

static void end_act(LogReader *reader) {
    const LogLine *line = &reader->line;
    uint8_t value = line->choice == ACT_LEARNER ? (uint8_t)(line->learner - 1) : line->buttons;
    if (act_has_rule(line->choice) && !line->has_rule)
        refuse(reader, "this act needs one \"rule\"");
    else if (line->choice == ACT_LEARNER && !line->learner)
        refuse(reader, "this act needs a \"learner\"");
    else if (line->choice != ACT_END)
        lesson_add_act(reader->taught, (LessonAct){(uint8_t)line->choice, value, line->rule, .ms = line->ms,
                                                   .joined = line->joined && act_has_rule(line->choice)});
}

bool log_end_line(LogReader *reader) {
    LogLine *line = &reader->line;
    Lesson *taught = reader->taught;
    if (line->failed)
        return false;
    if (line->sort == LOG_LINE_EMPTY)
        refuse(reader, "a line needs an \"event\", a \"command\" or an \"act\"");
    else if (!line->has_time)
        refuse(reader, "a line needs a time, \"t\"");
    else if (line->ms < taught->end_ms)
        refuse(reader, "\"t\" goes backwards here; lines must be in order of time, one lesson a file");
    else if (line->sort == LOG_LINE_EVENT)
        end_event(reader);
    else if (line->sort == LOG_LINE_COMMAND)
        end_command(reader);
    else if (line->sort == LOG_LINE_ACT)
        end_act(reader);
    if (line->sort == LOG_LINE_HEADER) {
        taught->has_world = line->has_seed;
        taught->seed = line->seed;
        taught->level = line->level;
    }
    if (taught->full)
        refuse(reader, "a lesson holds at most 500000 events and 200000 acts, of which 32768 may teach");
    bool read = !line->failed;
    taught->end_ms = read ? line->ms : taught->end_ms;
    *line = (LogLine){0};
    return read;
}

static void write_time(TextBuffer *out, uint32_t ms) {
    text_buffer_print(out, "{\"t\":%.3f", ms / 1000.0);
}

static void write_command(TextBuffer *out, uint32_t ms, uint8_t command, bool by_rule) {
    write_time(out, ms);
    text_buffer_print(out, ",\"command\":\"%s\"", rule_verb_names[command / ARENA_KINDS]);
    if (ARENA_COLOUR(command))
        text_buffer_print(out, ",\"colour\":\"%s\"", rule_kind_names[ARENA_COLOUR(command)]);
    text_buffer_print(out, "%s}\n", by_rule ? ",\"by\":\"rule\"" : "");
}

static void write_event(TextBuffer *out, const LessonEvent *event) {
    bool collision = !rule_is_breach(event->event);
    write_time(out, event->ms);
    text_buffer_print(out, ",\"event\":\"%s\",\"who\":[", event_names[collision]);
    for (int which = 0; which <= collision; which++) {
        text_buffer_print(out, "%s\"%s\"", which ? "," : "",
                          rule_kind_names[rule_participant(event->event, which)]);
    }
    text_buffer_print(out, "],\"x\":%d,\"y\":%d}\n", event->column, event->row);
    for (uint32_t fired = event->fired; fired; fired &= fired - 1)
        write_command(out, event->ms, (uint8_t)__builtin_ctz(fired), true);
}

static void write_act(TextBuffer *out, const LessonAct *act) {
    if (act->sort == ACT_COMMAND) {
        write_command(out, act->ms, act->value, false);
        return;
    }
    write_time(out, act->ms);
    text_buffer_print(out, ",\"act\":\"%s\"", act_names[act->sort - ACT_PIN]);
    if (act_has_rule(act->sort)) {
        text_buffer_print(out, ",\"rule\":");
        rule_quote(out, act->rule);
        if (act->joined)
            text_buffer_print(out, ",\"with\":\"previous\"");
    } else if (act->sort == ACT_LEARNER) {
        text_buffer_print(out, ",\"learner\":\"%s\"", learner_names[act->value]);
    } else if (act->sort == ACT_KEYS) {
        text_buffer_print(out, ",\"held\":[");
        for (unsigned held = act->value; held; held &= held - 1)
            text_buffer_print(out, "%s\"%s\"", held == act->value ? "" : ",", key_names[__builtin_ctz(held)]);
        text_buffer_print(out, "]");
    }
    text_buffer_print(out, "}\n");
}

void log_write(TextBuffer *out, const Lesson *taught) {
    write_time(out, 0);
    text_buffer_print(out, ",\"version\":%d", LOG_VERSION);
    if (taught->has_world)
        text_buffer_print(out, ",\"seed\":%d,\"level\":%d", taught->seed, taught->level);
    text_buffer_print(out, "}\n");
    uint32_t written = 0;
    for (const LessonAct *act = taught->acts; act < taught->acts + taught->act_count; act++) {
        while (written < act->events_before)
            write_event(out, &taught->events[written++]);
        write_act(out, act);
    }
    while (written < taught->event_count)
        write_event(out, &taught->events[written++]);
    write_act(out, &(LessonAct){.sort = ACT_END, .ms = taught->end_ms});
}
