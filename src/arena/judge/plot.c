#include "arena/judge/plot.h"

enum { WIDTH = 360, HEIGHT = 142, RIGHT = 318, TOP = 6, BOTTOM = 111, ROW = 21 };

#define MINDLESS_COLOUR "#8593ab"
#define SKILLED_COLOUR "#e0a410"
#define GROWTH_COLOUR "#ee5a5f"

typedef struct {
    int left;
    int low, high, step;
} Axis;

/* Ends on round numbers, with at most seven marks. */
static Axis make_axis(int left, int low, int high) {
    int step = 1;
    for (int turn = 0; (high - low) > 5 * step; turn++)
        step = turn % 3 == 1 ? step / 2 * 5 : step * 2;
    return (Axis){left, -((step - 1 - low) / step * step), (high + step - 1) / step * step, step};
}

static double place(Axis along, double value) {
    return along.left + (value - along.low) / (along.high - along.low) * (RIGHT - along.left);
}

static void write_label(TextBuffer *out, double x, double y, const char *anchor, double opacity) {
    text_buffer_print(out, "<text x='%.1f' y='%.1f' text-anchor='%s' opacity='%.2f'>", x, y, anchor, opacity);
}

static void write_axis(TextBuffer *out, Axis along, const char *caption) {
    for (int mark = along.low; mark <= along.high; mark += along.step) {
        text_buffer_print(out, "<path d='M%.1f %dV%d' stroke='currentColor' opacity='%.2f'/>",
                          place(along, mark), TOP, BOTTOM, mark ? 0.1 : 0.4);
        write_label(out, place(along, mark), BOTTOM + 13, "middle", 0.65);
        text_buffer_print(out, "%d</text>", mark);
    }
    write_label(out, (along.left + RIGHT) / 2.0, BOTTOM + 27, "middle", 0.65);
    text_buffer_print(out, "%s</text>", caption);
}

static void write_bot(TextBuffer *out, Axis along, BotSkill skill, const BotRecord *record) {
    double y = TOP + ROW * (skill + 0.5);
    write_label(out, along.left - 8, y + 4, "end", 0.9);
    text_buffer_print(out, "%s</text><g fill='%s'>", bot_names[skill],
                      skill < BOT_GREEDY ? MINDLESS_COLOUR : SKILLED_COLOUR);
    for (int round = 0; round < record->rounds; round++)
        text_buffer_print(out, "<circle cx='%.1f' cy='%.1f' r='2.6' opacity='.6'/>",
                          place(along, record->scores[round]), y + (round % 4 - 1.5) * 2.6);
    text_buffer_print(out, "</g><rect x='%.1f' y='%.1f' width='2' height='16' rx='1'/>",
                      place(along, record->mean) - 1, y - 8);
    write_label(out, WIDTH - 4, y + 4, "end", 1);
    text_buffer_print(out, "%.1f</text>", record->mean);
}

static void write_scores(TextBuffer *out, const Verdict *found) {
    int low, high;
    verdict_score_range(found, &low, &high);
    Axis along = make_axis(86, low, high);
    char caption[64];
    TextBuffer words = TEXT_BUFFER_ON(caption);
    text_buffer_print(&words, "score in each %d-second round, and the mean", VERDICT_ROUND_SECONDS);
    write_axis(out, along, caption);
    for (BotSkill skill = BOT_IDLE; skill < BOT_SKILLS; skill++)
        write_bot(out, along, skill, &found->bots[skill]);
}

static double height_of(int things) {
    return BOTTOM - (double)(BOTTOM - TOP) * things / ARENA_CAPACITY;
}

static void write_growth(TextBuffer *out, const GrowthCurve *growth) {
    Axis along = make_axis(40, 0, growth->count - 1);
    write_axis(out, along, "things alive, by seconds into one such round");
    for (int things = 0; things <= ARENA_CAPACITY; things += ARENA_CAPACITY / 2) {
        write_label(out, along.left - 8, height_of(things) + 4, "end", 0.65);
        text_buffer_print(out, "%d</text>", things);
    }
    text_buffer_print(out, "<path fill='%s' fill-opacity='.25' stroke='%s' stroke-linejoin='round' d='M%d %d",
                      GROWTH_COLOUR, GROWTH_COLOUR, along.left, BOTTOM);
    for (int second = 0; second < growth->count; second++)
        text_buffer_print(out, "L%.1f %.1f", place(along, second), height_of(growth->things[second]));
    text_buffer_print(out,
                      "V%dZ'/><path d='M%d %dH%d' stroke='currentColor' stroke-dasharray='3' opacity='.6'/>",
                      BOTTOM, along.left, TOP, RIGHT);
    write_label(out, RIGHT + 6, TOP + 4, "start", 0.9);
    text_buffer_print(out, "cap</text>");
}

void plot_write(TextBuffer *out, const Verdict *found) {
    text_buffer_print(out, "<svg viewBox='0 0 %d %d' fill='currentColor' font-size='11'>", WIDTH, HEIGHT);
    if (found->kind == VERDICT_RUNAWAY)
        write_growth(out, &found->growth);
    else
        write_scores(out, found);
    text_buffer_print(out, "</svg>");
}
