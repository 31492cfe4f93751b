/* Judging from a template's grid alone what an opening in its edge would cut through. */
#include "content/template/openings.h"

#include <string.h>

enum { LANE_DEPTH = 3, HARM_WATER = 3, HARM_CLIFF = 4, HARM_MOST = 12 };

static char symbol_at(const Template *template, int x, int y) {
    return (char)(x >= 0 && y >= 0 && x < template->width && y < template->height ? template->grid[y][x] : 0);
}

static int run_length(const Template *template, int x, int y, int dx, int dy) {
    int length = 1;
    for (int sign = -1; sign <= 1; sign += 2)
        for (int i = sign; symbol_at(template, x + i * dx, y + i * dy) == template->grid[y][x]; i += sign)
            length++;
    return length;
}

/* Water or thicket that only borders the scene, one cell deep, is as easily opened as a wall. */
static bool is_rim(const Template *template, int x, int y) {
    int inner_x = CLAMP(x, 1, template->width - 2), inner_y = CLAMP(y, 1, template->height - 2);
    return strchr("~_%+", template->grid[y][x]) && template->grid[inner_y][inner_x] != template->grid[y][x];
}

static int cell_harm(const Template *template, int x, int y) {
    char symbol = template->grid[y][x];
    if (template->cells) /* A map's maker has left gaps where exits should be. */
        return symbol == '#';
    if (is_rim(template, x, y))
        return 0;
    if (symbol == '~' || symbol == '_' || symbol == '/')
        return HARM_WATER;
    if (symbol == '%' || symbol == '+')
        return HARM_CLIFF;
    if (symbol == '#')
        return y > 1 && y < template->height - 1 && x > 0 && x < template->width - 1;
    if (!g_ascii_isalnum(symbol) || symbol == 'o')
        return 0;
    int area = run_length(template, x, y, 1, 0) * run_length(template, x, y, 0, 1);
    return MIN(area, HARM_MOST);
}

static int lane_harm(const Template *template, ExitKind side, int offset) {
    int harm = 0;
    for (int along = offset; along < offset + SCENERY_OPENING; along++) {
        for (int depth = 0; depth < LANE_DEPTH - (side != EXIT_NORTH); depth++) {
            int x = side == EXIT_WEST ? depth : side == EXIT_EAST ? template->width - 1 - depth : along;
            int y = side == EXIT_NORTH ? depth : side == EXIT_SOUTH ? template->height - 1 - depth : along;
            harm += cell_harm(template, x, y);
        }
    }
    return harm;
}

int opening_harm(const Template *template, ExitKind side, int offset, int length) {
    if (template->algorithm)
        return 0;
    bool across = side == EXIT_NORTH || side == EXIT_SOUTH;
    int last = (across ? template->width : template->height) - SCENERY_OPENING;
    /* Stretching tends to keep a grid centred, and at the top. */
    offset = CLAMP(offset - (across ? (length - template->width) / 2 : 0), 0, last);
    int plain = lane_harm(template, side, offset);
    if (!template->mirror)
        return plain;
    int mirrored =
        across ? lane_harm(template, side, last - offset) : lane_harm(template, side_opposite(side), offset);
    /* The other openings may not allow the better of the two. */
    return (3 * MIN(plain, mirrored) + MAX(plain, mirrored)) / 4;
}

int opening_least_harm(const Template *template, ExitKind side) {
    int length = side == EXIT_NORTH || side == EXIT_SOUTH ? template->width : template->height;
    int least = G_MAXINT;
    for (int offset = SCENERY_MIN_OFFSET; least && offset <= length - SCENERY_MIN_OFFSET - SCENERY_OPENING;
         offset++) {
        int harm = opening_harm(template, side, offset, length);
        least = MIN(least, harm);
    }
    return least;
}

int opening_between(const Template *from, const Template *to, ExitKind side, int length, int wanted) {
    int best = wanted;
    int lowest = G_MAXINT;
    for (int offset = SCENERY_MIN_OFFSET; offset <= length - SCENERY_MIN_OFFSET - SCENERY_OPENING; offset++) {
        int harm = opening_harm(from, side, offset, length);
        harm += to ? opening_harm(to, side_opposite(side), offset, length) : 0;
        int cost = 2 * harm + ABS(offset - wanted) + ABS(2 * offset + SCENERY_OPENING - length) / 2;
        if (cost < lowest) {
            lowest = cost;
            best = offset;
        }
    }
    return best;
}
