/* Varying a template's plan: legend choices, mirroring and cells left to chance. */
#include "content/template/plan.h"

#include <string.h>

bool plan_is_symbol(const char *text) {
    return text[0] && !text[1] && strchr(PLAN_SYMBOLS, text[0]);
}

static bool has_letter(const Template *template, char letter) {
    for (int i = 0; i < template->legend_count; i++)
        if (template->legend[i].symbol == letter)
            return true;
    return false;
}

static void apply_legend(Plan *plan, const Template *template, Rng *stream) {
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

static void settle_chances(Plan *plan, Rng *stream) {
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

void plan_draw(Plan *plan, const Template *template, int width, int height, Rng *stream) {
    if (template->algorithm) {
        *plan = (Plan){.width = width, .height = height};
        algorithm_run(template->algorithm, plan, stream);
        if (!has_letter(template, 'A'))
            for (int y = 0; y < plan->height; y++)
                g_strdelimit(plan->cells[y], "A", 'W');
    } else {
        *plan = (Plan){.width = template->width, .height = template->height};
        memcpy(plan->cells, template->plan, sizeof plan->cells);
    }
    apply_legend(plan, template, stream);
    plan_stretch(plan, width, height, stream);
    if (template->mirror && rng_percent(stream, 50))
        for (int y = 0; y < plan->height; y++)
            g_strreverse(plan->cells[y]);
    settle_chances(plan, stream);
}
