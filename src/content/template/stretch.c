/* Making a plan larger without spoiling it: plain rows and columns go in where they part the least. */
#include "content/template/plan.h"

#include <string.h>

enum { COST_TORN_PROP = 100, COST_WIDENED = 5, COST_PARTED = 1, BONUS_SYMMETRY = 12 };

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

static bool is_thing(const Plan *plan, char symbol) {
    return plan->props[symbol & 127] || strchr("o*?@!$&>", symbol);
}

/* What goes between two cells when they are pulled apart. */
static char filler(const Plan *plan, char one, char other, bool border) {
    if (one == other && !is_thing(plan, one))
        return one;
    for (const char *solid = border ? "~_#" : ""; *solid; solid++)
        if (one == *solid || other == *solid)
            return *solid;
    if (border)
        return '#';
    if (is_thing(plan, other) || other == '#') {
        char kept = one;
        one = other;
        other = kept;
    }
    if (is_thing(plan, one))
        return (char)(strchr("=-~", other) ? other : '.');
    if (one == '#')
        return (char)(strchr("~_%+", other) ? other : '.');
    return (char)(strchr("=|^", one) && strchr("=|^", other) ? '=' : '.');
}

/* Writes the row that would go in above row `y`, and gives the harm that it does. */
static int try_row(const Plan *plan, int y, char *row) {
    int cost = 0;
    for (int x = 0; x < plan->width; x++) {
        char above = plan->cells[y - 1][x];
        char below = plan->cells[y][x];
        bool border = x == 0 || x == plan->width - 1;
        bool torn = above == below && (plan->props[above & 127] || above == '/');
        row[x] = (char)(torn ? above : filler(plan, above, below, border));
        cost += torn ? COST_TORN_PROP : COST_PARTED * (!strchr(".#", above) && !strchr(".#", below));
        /* A street, river or wall that runs along the row would grow broad. */
        if (x >= 2 && !strchr(".,;", row[x]) && row[x] == row[x - 1] && row[x] == row[x - 2] && !border)
            cost += COST_WIDENED;
        cost += COST_PARTED * !strchr(".#", row[x]);
    }
    return cost;
}

/* Gives the place that balances the new row. */
static int insert_row(Plan *plan, int balancing, bool is_column, Rng *stream) {
    char best[PLAN_MAX_SIDE + 1] = {0};
    int best_y = 1;
    int lowest = G_MAXINT;
    for (int y = is_column ? 1 : 2; y < plan->height; y++) {
        char row[PLAN_MAX_SIDE + 1] = {0};
        int cost = try_row(plan, y, row) + rng_between(stream, 0, 3) - BONUS_SYMMETRY * (y == balancing);
        if (cost < lowest) {
            lowest = cost;
            best_y = y;
            memcpy(best, row, sizeof row);
        }
    }
    memmove(plan->cells[best_y + 1], plan->cells[best_y], (size_t)(plan->height - best_y) * sizeof best);
    memcpy(plan->cells[best_y], best, sizeof best);
    plan->height++;
    return plan->height - best_y - (2 * best_y > plan->height);
}

void plan_stretch(Plan *plan, int width, int height, Rng *stream) {
    while (plan->height < height)
        insert_row(plan, 0, false, stream);
    transpose(plan);
    while (plan->height < width) {
        int balancing = insert_row(plan, 0, true, stream);
        if (plan->height < width)
            insert_row(plan, balancing, true, stream);
    }
    transpose(plan);
}
