/* Varying a template's plan: legend choices, stretching, mirroring and cells left to chance. */
#include "generate/scenery/plan.h"

#include <string.h>

bool plan_is_symbol(const char *text) {
    return text[0] && !text[1] && strchr(PLAN_SYMBOLS, text[0]);
}

static bool is_prop(const Plan *plan, char symbol) {
    return plan->props[symbol & 127] != NULL;
}

static void apply_legend(Plan *plan, const Template *template, rng *stream) {
    for (int i = 0; i < template->legend_count; i++) {
        const LegendEntry *entry = &template->legend[i];
        const char *choice = entry->choices[rng_below(stream, (uint32_t)entry->choice_count)];
        if (!plan_is_symbol(choice)) {
            plan->props[entry->symbol & 127] = choice;
            continue;
        }
        for (int y = 0; y < plan->height; y++)
            g_strdelimit(plan->cells[y], (char[]){entry->symbol, '\0'}, choice[0]);
    }
}

static void transpose(Plan *plan) {
    for (int y = 0; y < PLAN_MAX_SIDE; y++) {
        for (int x = 0; x < y; x++) {
            char kept = plan->cells[y][x];
            plan->cells[y][x] = plan->cells[x][y];
            plan->cells[x][y] = kept;
        }
    }
    int width = plan->width;
    plan->width = plan->height;
    plan->height = width;
}

/* What goes between two cells when they are pulled apart, or 0 if they belong together. */
static char filler(const Plan *plan, char above, char below, bool border) {
    if (above == below && (is_prop(plan, above) || above == '/'))
        return 0;
    if (above == below && !strchr("o@!$&>", above))
        return above;
    for (const char *terrain = border ? "~_#%" : "|=-.,"; *terrain; terrain++)
        if (above == *terrain || below == *terrain)
            return *terrain;
    return border ? '#' : '.';
}

/* Inserts a row where it harms the plan least, and away from the last one so that the growth spreads. */
static int insert_row(Plan *plan, int last, rng *stream) {
    char best[PLAN_MAX_SIDE + 1] = {0};
    int best_y = 1;
    int lowest = G_MAXINT;
    for (int y = 1; y < plan->height; y++) {
        char row[PLAN_MAX_SIDE + 1] = {0};
        int cost = rng_between(stream, 0, 9) + (ABS(y - last) < 3 ? 6 : 0);
        for (int x = 0; x < plan->width; x++) {
            char above = plan->cells[y - 1][x];
            row[x] = filler(plan, above, plan->cells[y][x], x == 0 || x == plan->width - 1);
            cost += row[x] ? above != plan->cells[y][x] : 100;
            if (!row[x])
                row[x] = above;
        }
        if (cost < lowest) {
            lowest = cost;
            best_y = y;
            memcpy(best, row, sizeof row);
        }
    }
    memmove(plan->cells[best_y + 1], plan->cells[best_y], (size_t)(plan->height - best_y) * sizeof best);
    memcpy(plan->cells[best_y], best, sizeof best);
    plan->height++;
    return best_y;
}

static void stretch(Plan *plan, int width, int height, rng *stream) {
    for (int turn = 0; turn < 2; turn++) {
        for (int last = -PLAN_MAX_SIDE; plan->height < (turn ? width : height);)
            last = insert_row(plan, last, stream);
        transpose(plan);
    }
}

static void settle_chances(Plan *plan, rng *stream) {
    static const char CHANCES[] = "?;:";
    static const char OUTCOMES[] = "o#~";
    for (int y = 0; y < plan->height; y++) {
        for (int x = 0; x < plan->width; x++) {
            const char *chance = strchr(CHANCES, plan->cells[y][x]);
            if (chance)
                plan->cells[y][x] = (char)(rng_percent(stream, 50) ? OUTCOMES[chance - CHANCES] : '.');
        }
    }
}

void plan_draw(Plan *plan, const Template *template, int width, int height, rng *stream) {
    if (template->algorithm) {
        *plan = (Plan){.width = width, .height = height};
        algorithm_run(template->algorithm, plan, stream);
    } else {
        *plan = (Plan){.width = template->width, .height = template->height};
        memcpy(plan->cells, template->plan, sizeof plan->cells);
    }
    apply_legend(plan, template, stream);
    stretch(plan, width, height, stream);
    if (template->mirror && rng_percent(stream, 50))
        for (int y = 0; y < plan->height; y++)
            g_strreverse(plan->cells[y]);
    settle_chances(plan, stream);
}
