/* Makes a grid larger without spoiling it, much as seam carving enlarges a picture. Each new row goes in
 * where it costs least: it should not tear a large prop, part two things that belong together, or widen a
 * street or a river. Columns are rows of the transposed grid, and go in as pairs about the middle, to keep
 * any symmetry. */
#include "content/template/grid.h"

#include <string.h>

enum { COST_TORN_PROP = 100, COST_WIDENED = 5, COST_PARTED = 1, BONUS_SYMMETRY = 12, JITTER = 3 };

static void transpose(SymbolGrid *grid) {
    for (int y = 0; y < TEMPLATE_MAX_SIDE; y++) {
        for (int x = 0; x < y; x++) {
            char kept = grid->cells[y][x];
            grid->cells[y][x] = grid->cells[x][y];
            grid->cells[x][y] = kept;
        }
    }
    int width = grid->width;
    grid->width = grid->height;
    grid->height = width;
}

static bool is_thing(const SymbolGrid *grid, char symbol) {
    return grid->props[symbol & 127] || strchr("o*?@!$&>", symbol);
}

/* What goes between two cells when they are pulled apart. */
static char filler(const SymbolGrid *grid, char one, char other, bool border) {
    if (one == other && !is_thing(grid, one))
        return one;
    for (const char *solid = border ? "~_#" : ""; *solid; solid++)
        if (one == *solid || other == *solid)
            return *solid;
    if (border)
        return '#';
    if (is_thing(grid, other) || other == '#') {
        char kept = one;
        one = other;
        other = kept;
    }
    if (is_thing(grid, one))
        return (char)(strchr("=-~", other) ? other : '.');
    if (one == '#')
        return (char)(strchr("~_%+", other) ? other : '.');
    return (char)(strchr("=|^", one) && strchr("=|^", other) ? '=' : '.');
}

/* Writes the row that would go in above row `y`, and gives the harm that it does. */
static int try_row(const SymbolGrid *grid, int y, char *row) {
    int cost = 0;
    for (int x = 0; x < grid->width; x++) {
        char above = grid->cells[y - 1][x];
        char below = grid->cells[y][x];
        bool border = x == 0 || x == grid->width - 1;
        bool torn = above == below && (grid->props[above & 127] || above == '/');
        row[x] = (char)(torn ? above : filler(grid, above, below, border));
        cost += torn ? COST_TORN_PROP : COST_PARTED * (!strchr(".#", above) && !strchr(".#", below));
        /* A street, river or wall that runs along the row would grow broad. */
        if (x >= 2 && !strchr(".,;", row[x]) && row[x] == row[x - 1] && row[x] == row[x - 2] && !border)
            cost += COST_WIDENED;
        cost += COST_PARTED * !strchr(".#", row[x]);
    }
    return cost;
}

/* Gives the place that balances the new row. */
static int insert_row(SymbolGrid *grid, int balancing, bool is_column, Rng *stream) {
    char best[TEMPLATE_MAX_SIDE + 1] = {0};
    int best_y = 1;
    int lowest = G_MAXINT;
    for (int y = is_column ? 1 : 2; y < grid->height; y++) {
        char row[TEMPLATE_MAX_SIDE + 1] = {0};
        int cost = try_row(grid, y, row) + rng_between(stream, 0, JITTER) - BONUS_SYMMETRY * (y == balancing);
        if (cost < lowest) {
            lowest = cost;
            best_y = y;
            memcpy(best, row, sizeof row);
        }
    }
    memmove(grid->cells[best_y + 1], grid->cells[best_y], (size_t)(grid->height - best_y) * sizeof best);
    memcpy(grid->cells[best_y], best, sizeof best);
    grid->height++;
    return grid->height - best_y - (2 * best_y > grid->height);
}

void grid_stretch(SymbolGrid *grid, int width, int height, Rng *stream) {
    while (grid->height < height)
        insert_row(grid, 0, false, stream);
    transpose(grid);
    while (grid->height < width) {
        int balancing = insert_row(grid, 0, true, stream);
        if (grid->height < width)
            insert_row(grid, balancing, true, stream);
    }
    transpose(grid);
}
