#include "arena/page/view.h"

#include "arena/judge/verdict.h"
#include "arena/rules/words.h"

#define FEED_SHOWN 12
/* More than every rule with one event, and few enough to fit the page's buffer. */
#define REFUTED_SHOWN 300
#define CAP_WARNING_STEPS (2 * ARENA_STEPS_PER_SECOND)

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void write_names(TextBuffer *out, const char *key, const char *const *names, int count) {
    text_buffer_print(out, ",\"%s\":[", key);
    for (int index = 0; index < count; index++) {
        text_buffer_comma(out);
        text_buffer_quote(out, names[index]);
    }
    text_buffer_print(out, "]");
}

void view_constants(TextBuffer *out) {
    text_buffer_print(out, "{\"stepsPerSecond\":%d,\"cap\":%d,\"levels\":[", ARENA_STEPS_PER_SECOND,
                      ARENA_CAPACITY);
    for (const Level *one = levels; one <= levels + LEVEL_COUNT; one++) {
        text_buffer_comma(out);
        text_buffer_print(out, "{\"name\":\"%s\",\"goal\":\"%s\"}", one->name, one->goal);
    }
    text_buffer_print(out, "],\"mostRuleBytes\":%u,\"mostLogBytes\":%u,\"longestLogLine\":%d",
                      (unsigned)PARSE_MAX_BYTES, (unsigned)LOG_MAX_BYTES, LOG_MAX_LINE_BYTES);
    write_names(out, "kinds", rule_kind_names, ARENA_KINDS);
    write_names(out, "verbs", rule_verb_names, RULE_VERBS);
    write_names(out, "learners", learner_names, LEARNER_COUNT);
    write_names(out, "bots", bot_names, BOT_SKILLS);
    text_buffer_print(out, "}");
}

static void write_bodies(TextBuffer *out, const ArenaState *arena) {
    text_buffer_print(out, ",\"bodies\":[");
    for (int slot = 0; slot < arena->slots; slot++) {
        const ArenaBody *body = &arena->bodies[slot];
        if (body->kind == ARENA_NOBODY)
            continue;
        text_buffer_comma(out);
        text_buffer_print(
            out, "{\"slot\":%d,\"kind\":\"%s\",\"x\":%.2f,\"y\":%.2f,\"degrees\":%.1f,\"mood\":\"%s\"}", slot,
            rule_kind_names[body->kind], body->x / 256.0, body->y / 256.0, body->heading * 360 / 256.0,
            arena->mood_steps[body->kind] ? rule_verb_names[arena->mood[body->kind] / ARENA_KINDS] : "");
    }
    text_buffer_print(out, "]");
}

static void write_note(TextBuffer *out, const SessionNote *heard, uint32_t number) {
    const ArenaNote *note = &heard->note;
    text_buffer_comma(out);
    text_buffer_print(out, "{\"number\":%u,\"seconds\":%.1f,\"x\":%d,\"y\":%d,\"code\":%d,\"text\":\"",
                      number, heard->ms / 1000.0, note->column, note->row, note->what);
    if (note->sort == ARENA_NOTE_EVENT)
        rule_write_event(out, note->what);
    else
        rule_write_command(out, note->what);
    text_buffer_print(out, "\",\"refused\":%s,\"rule\":", truth(note->sort == ARENA_NOTE_REFUSED));
    if (note->rule == ARENA_NO_RULE)
        text_buffer_print(out, "null");
    else
        rule_quote(out, heard->rule);
    text_buffer_print(out, "}");
}

static void write_feed(TextBuffer *out, const char *key, const SessionFeed *feed) {
    text_buffer_print(out, ",\"%s\":[", key);
    for (uint32_t number = feed->count > FEED_SHOWN ? feed->count - FEED_SHOWN : 0; number < feed->count;
         number++)
        write_note(out, &feed->list[number % SESSION_FEED], number);
    text_buffer_print(out, "]");
}

/* The first level talks the player through the idea. */
static const char *hint_for(const Lesson *taught) {
    if (taught->level != 1 || !taught->undo_count)
        return levels[taught->level].hint;
    for (int index = 0; index < taught->rules.count; index++)
        if (taught->rules.list[index].command == ARENA_REWARD)
            return "Your act has become a law, and now applies by itself. Is it the one you meant? Then "
                   "press "
                   "Enter.";
    return "The arena is guessing why you did that. Touch the red triangle and press 1 again.";
}

static void write_task(TextBuffer *out, App *app) {
    static const char *const phases[] = {"teaching", "driving", "won", "lost"};
    const Session *played = &app->session;
    const Level *task = &levels[played->taught.level];
    const char *phase = phases[played->standing.phase];
    double progress = played->standing.progress;
    int steps_left = task->seconds * ARENA_STEPS_PER_SECOND - played->tally.steps;
    if (app->demonstrating) {
        phase = "demonstration";
        steps_left = VERDICT_ROUND_SECONDS * ARENA_STEPS_PER_SECOND - (int)app->demonstration.steps;
        progress = (double)app->demonstration.steps / (VERDICT_ROUND_SECONDS * ARENA_STEPS_PER_SECOND);
    } else if (played->script) {
        phase = "replay";
        progress = (double)session_ms(played->steps) / played->script->end_ms;
        steps_left =
            (int)((played->script->end_ms - session_ms(played->steps)) / 1000 * ARENA_STEPS_PER_SECOND);
    }
    text_buffer_print(out,
                      ",\"level\":%d,\"phase\":\"%s\",\"hint\":\"%s\",\"standing\":\"%s\",\"progress\":%.3f,"
                      "\"secondsLeft\":%d",
                      played->taught.level, phase, hint_for(&played->taught), played->standing.text, progress,
                      (steps_left + ARENA_STEPS_PER_SECOND - 1) / ARENA_STEPS_PER_SECOND);
}

void view_world(TextBuffer *out, App *app) {
    const Session *shown = app_on_show(app);
    text_buffer_print(
        out,
        "{\"scenery\":%u,\"revision\":%u,\"steps\":%u,\"score\":%d,\"buttons\":%d,\"capped\":%s,"
        "\"changes\":%u,\"message\":",
        app->scenery, app->session.revision, shown->steps, shown->arena.score, shown->buttons,
        truth(shown->refused_at && shown->steps < shown->refused_at + CAP_WARNING_STEPS),
        app_lesson(app)->changes);
    text_buffer_quote(out, app->message);
    app->message[0] = '\0';
    write_task(out, app);
    write_bodies(out, &shown->arena);
    write_feed(out, "events", &shown->events);
    write_feed(out, "commands", &shown->commands);
    text_buffer_print(out, "}");
}

/* Stops inside the last string, which is the evidence. */
static void write_row(TextBuffer *out, ArenaRule rule, const char *status, double confidence) {
    char words[RULE_TEXT_SIZE];
    TextBuffer sentence = TEXT_BUFFER_ON(words);
    words_write(&sentence, &(ArenaRules){1, {rule}}, &words_colours);
    text_buffer_comma(out);
    text_buffer_print(out, "{\"text\":");
    rule_quote(out, rule);
    text_buffer_print(out, ",\"words\":");
    text_buffer_quote(out, words);
    text_buffer_print(out, ",\"status\":\"%s\",\"confidence\":%.2f,\"evidence\":\"", status, confidence);
}

static void write_finding(TextBuffer *out, const Finding *one) {
    static const char *const statuses[] = {"suspected", "conjectured", "learned", "pinned"};
    write_row(out, one->rule, statuses[one->status], one->status == FINDING_PINNED ? 1 : one->confidence);
    finding_write_evidence(out, one);
    text_buffer_print(out, "\"}");
}

/* A row for a rule that is out of force, and that the learner does not offer. */
static void write_absentee(TextBuffer *out, ArenaRule rule, const char *status, const char *why) {
    write_row(out, rule, status, 0);
    text_buffer_print(out, "%s\"}", why);
}

static void write_refuted(TextBuffer *out, const LearnerBans *refuted) {
    int rows = 0;
    for (int event = 0; event < ARENA_EVENTS; event++)
        for (int also = 0; also <= ARENA_EVENTS; also++)
            for (uint32_t left = refuted->commands[event][also]; left && rows++ < REFUTED_SHOWN;
                 left &= left - 1)
                write_absentee(out, (ArenaRule){(uint8_t)event, (uint8_t)also, (uint8_t)__builtin_ctz(left)},
                               "refuted", "It cannot be learned until you allow it.");
}

void view_rules(TextBuffer *out, App *app) {
    const Lesson *taught = &app->session.taught;
    const Withdrawals *gone = &app->session.withdrawn;
    text_buffer_print(out, "{\"learner\":%d,\"canUndo\":%s,\"inForce\":%d,\"findings\":[", taught->learner,
                      truth(taught->undo_count), taught->rules.count);
    for (int index = gone->count; index--;) {
        char why[RULE_TEXT_SIZE];
        TextBuffer sentence = TEXT_BUFFER_ON(why);
        withdrawal_write_reason(&sentence, &gone->list[index]);
        write_absentee(out, gone->list[index].rule, "withdrawn", why);
    }
    for (const Finding *one = taught->found.list; one < taught->found.list + taught->found.count; one++)
        if (withdrawals_find(gone, one->rule) < 0)
            write_finding(out, one);
    write_refuted(out, &taught->refuted);
    text_buffer_print(out, "]}");
}

void view_lesson(TextBuffer *out, const App *app) {
    const Lesson *whole = app_lesson(app);
    text_buffer_print(out, "{\"level\":%d,\"changes\":%u,\"isBlank\":%s}", whole->level, whole->changes,
                      truth(!whole->undo_count));
}
