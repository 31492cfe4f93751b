/* Varying a template's grid: legend choices, mirroring and cells left to chance. */
#include "content/template/grid.h"

#include <string.h>

bool grid_is_symbol(const char *text) {
    return text[0] && !text[1] && strchr(GRID_SYMBOLS, text[0]);
}

static bool has_letter(const Template *template, char letter) {
    for (int i = 0; i < template->legend_count; i++)
        if (template->legend[i].symbol == letter)
            return true;
    return false;
}

static void apply_legend(SymbolGrid *grid, const Template *template, Rng *stream) {
    for (int i = 0; i < template->legend_count; i++) {
        const LegendEntry *entry = &template->legend[i];
        const char *choice = entry->choices[rng_below(stream, (uint32_t)entry->choice_count)];
        if (!grid_is_symbol(choice)) {
            grid->props[entry->symbol & 127] = choice;
            continue;
        }
        for (int y = 0; y < grid->height; y++)
            g_strdelimit(grid->cells[y], (char[]){entry->symbol, '\0'}, choice[0]);
    }
}

static void settle_chances(SymbolGrid *grid, Rng *stream) {
    static const char CHANCES[] = "?;:";
    static const char OUTCOMES[] = "o#~";
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const char *chance = strchr(CHANCES, grid->cells[y][x]);
            if (chance)
                grid->cells[y][x] = (char)(rng_percent(stream, 50) ? OUTCOMES[chance - CHANCES] : '.');
        }
    }
}

int grid_map_cell(const Template *map, int width, int height, int x, int y) {
    return CLAMP(y - (height - map->height) / 2, 0, map->height - 1) * map->width +
           CLAMP(x - (width - map->width) / 2, 0, map->width - 1);
}

static void copy_map(SymbolGrid *grid, const Template *map, int width, int height) {
    *grid = (SymbolGrid){.width = width, .height = height};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int cell = grid_map_cell(map, width, height, x, y);
            grid->cells[y][x] = map->grid[cell / map->width][cell % map->width];
        }
}

void grid_vary(SymbolGrid *grid, const Template *template, int width, int height, Rng *stream) {
    if (template->cells) {
        copy_map(grid, template, width, height);
        return;
    }
    if (template->algorithm) {
        *grid = (SymbolGrid){.width = width, .height = height};
        algorithm_run(template->algorithm, grid, stream);
        if (!has_letter(template, 'A'))
            for (int y = 0; y < grid->height; y++)
                g_strdelimit(grid->cells[y], "A", 'W');
    } else {
        *grid = (SymbolGrid){.width = template->width, .height = template->height};
        memcpy(grid->cells, template->grid, sizeof grid->cells);
    }
    apply_legend(grid, template, stream);
    grid_stretch(grid, width, height, stream);
    if (template->mirror && rng_percent(stream, 50))
        for (int y = 0; y < grid->height; y++)
            g_strreverse(grid->cells[y]);
    settle_chances(grid, stream);
}
