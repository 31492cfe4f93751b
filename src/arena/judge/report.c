/* Advice as text and as JSON. */
#include "arena/judge/advice.h"

#define PLOT_COLUMNS 44
#define NAME_COLUMNS 14

static void write_change(TextBuffer *out, RuleChange change) {
    text_buffer_print(out, "%s ", !change.adds ? "remove" : change.removes ? "replace" : "add");
    if (change.removes)
        rule_write(out, change.removed);
    text_buffer_print(out, "%s", change.adds && change.removes ? " with " : "");
    if (change.adds)
        rule_write(out, change.added);
}

static int plot_column(double score, double low, double high) {
    return (int)((score - low) / (high - low) * (PLOT_COLUMNS - 1) + 0.5);
}

static void write_plot_row(TextBuffer *out, BotSkill skill, const BotRecord *record, double low,
                           double high) {
    char row[PLOT_COLUMNS + 1] = {0};
    __builtin_memset(row, ' ', PLOT_COLUMNS);
    row[plot_column(0, low, high)] = '|';
    for (int round = 0; round < record->rounds; round++)
        row[plot_column(record->scores[round], low, high)] = '.';
    row[plot_column(record->mean, low, high)] = 'O';
    size_t start = out->length;
    text_buffer_print(out, "  %s", bot_names[skill]);
    while (out->length < start + 2 + NAME_COLUMNS)
        text_buffer_print(out, " ");
    text_buffer_print(out, "%s  %.1f\n", row, record->mean);
}

static void write_plot(TextBuffer *out, const Verdict *found) {
    int low, high;
    verdict_score_range(found, &low, &high);
    text_buffer_print(out,
                      "\nScores from %d to %d, in rounds of %d seconds (. a round, O the mean, | zero):\n",
                      low, high, VERDICT_ROUND_SECONDS);
    for (BotSkill skill = BOT_IDLE; skill < BOT_SKILLS; skill++)
        write_plot_row(out, skill, &found->bots[skill], low, high);
}

static void write_growth_plot(TextBuffer *out, const Verdict *found) {
    text_buffer_print(out, "\nThings alive in one such round:\n");
    for (int sample = 0; sample < found->growth.count; sample += (found->growth.count + 7) / 8) {
        int at =
            sample + (found->growth.count + 7) / 8 < found->growth.count ? sample : found->growth.count - 1;
        text_buffer_print(out, "  %s%d s  ", at < 10 ? " " : "", at);
        for (int thing = 0; thing < found->growth.things[at]; thing++)
            text_buffer_print(out, "#");
        text_buffer_print(out, " %d\n", found->growth.things[at]);
    }
}

void advice_write_text(TextBuffer *out, const Advice *given, const ArenaRules *rules) {
    const Verdict *found = &given->found;
    text_buffer_print(out, "%s\n", verdict_names[found->kind]);
    verdict_explain(out, found);
    text_buffer_print(out, "\n");
    if (found->kind == VERDICT_RUNAWAY)
        write_growth_plot(out, found);
    else
        write_plot(out, found);
    if (given->blamed >= 0) {
        text_buffer_print(
            out, "\n%s: ", found->kind == VERDICT_SKILL ? "The game rests most on" : "Most to blame");
        rule_write(out, rules->list[given->blamed]);
        text_buffer_print(out, "\nWithout it, the verdict is %s.\n", verdict_names[given->without_blamed]);
    }
    if (found->kind == VERDICT_SKILL)
        return;
    text_buffer_print(out, "\n%s\n",
                      given->change_count ? "The smallest change found that makes it a game of skill:"
                                          : "No small change was found that makes it a game of skill.");
    for (int index = 0; index < given->change_count; index++) {
        text_buffer_print(out, "  ");
        write_change(out, given->changes[index]);
        text_buffer_print(out, "\n");
    }
}

static void write_rules_json(TextBuffer *out, const ArenaRules *rules) {
    text_buffer_print(out, "[");
    for (int index = 0; index < rules->count; index++) {
        text_buffer_comma(out);
        rule_quote(out, rules->list[index]);
    }
    text_buffer_print(out, "]");
}

static void write_bots_json(TextBuffer *out, const Verdict *found) {
    text_buffer_print(out, "\"bots\":[");
    for (BotSkill skill = BOT_IDLE; skill < BOT_SKILLS && found->kind != VERDICT_RUNAWAY; skill++) {
        const BotRecord *record = &found->bots[skill];
        text_buffer_comma(out);
        text_buffer_print(out, "{\"name\":\"%s\",\"mean\":%.2f,\"gained\":%.2f,\"lost\":%.2f,\"scores\":[",
                          bot_names[skill], record->mean, record->gained, record->lost);
        for (int round = 0; round < record->rounds; round++)
            text_buffer_print(out, "%s%d", round ? "," : "", record->scores[round]);
        text_buffer_print(out, "]}");
    }
    text_buffer_print(out, "],\"growth\":[");
    for (int second = 0; second < found->growth.count; second++)
        text_buffer_print(out, "%s%d", second ? "," : "", found->growth.things[second]);
    text_buffer_print(out, "]");
}

static void write_suggestion_json(TextBuffer *out, const Advice *given) {
    text_buffer_print(out, "{\"changes\":[");
    for (int index = 0; index < given->change_count; index++) {
        text_buffer_print(out, "%s\"", index ? "," : "");
        write_change(out, given->changes[index]);
        text_buffer_print(out, "\"");
    }
    text_buffer_print(out, "],\"rules\":");
    write_rules_json(out, &given->repaired);
    text_buffer_print(out, "}");
}

void advice_write_json(TextBuffer *out, const Advice *given, const ArenaRules *rules) {
    const Verdict *found = &given->found;
    text_buffer_print(out, "{\"verdict\":\"%s\",\"explanation\":\"", verdict_names[found->kind]);
    verdict_explain(out, found);
    text_buffer_print(out, "\",\"rules\":");
    write_rules_json(out, rules);
    text_buffer_print(out, ",\"round_seconds\":%d,\"lead\":%.2f,\"risk\":%.2f,\"most_things\":%d,",
                      VERDICT_ROUND_SECONDS, found->lead, found->risk, found->most_things);
    write_bots_json(out, found);
    text_buffer_print(out, ",\"blame\":");
    if (given->blamed >= 0) {
        text_buffer_print(out, "{\"rule\":");
        rule_quote(out, rules->list[given->blamed]);
        text_buffer_print(out, ",\"without\":\"%s\"}", verdict_names[given->without_blamed]);
    } else {
        text_buffer_print(out, "null");
    }
    text_buffer_print(out, ",\"suggestion\":");
    if (given->change_count)
        write_suggestion_json(out, given);
    else
        text_buffer_print(out, "null");
    text_buffer_print(out, "}\n");
}
