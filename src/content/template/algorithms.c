/* Grids made by rule. Each writes the same symbols as a drawn grid, and may leave parts unjoined: the scene
 * maker carves between them. The template's legend defines their letters. */
#include "content/template/layout.h"

#include <string.h>

static void fill(SymbolGrid *grid, Rectangle area, char symbol) {
    area = rectangle_clip(area, grid->width, grid->height);
    for (int y = area.y; y < area.y + area.height; y++)
        memset(&grid->cells[y][area.x], symbol, (size_t)area.width);
}

static bool is_all(const SymbolGrid *grid, Rectangle area, const char *symbols) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (x < 0 || y < 0 || x >= grid->width || y >= grid->height ||
                !strchr(symbols, grid->cells[y][x]))
                return false;
    return true;
}

static Point anywhere(const SymbolGrid *grid, Rng *stream) {
    int x = rng_between(stream, 1, grid->width - 2);
    return (Point){x, rng_between(stream, 1, grid->height - 2)};
}

/* Tries to put a block of `symbol` on open ground. */
static void drop(SymbolGrid *grid, int width, int height, char symbol, Rng *stream) {
    for (int tries = 0; tries < 30; tries++) {
        Point at = anywhere(grid, stream);
        if (is_all(grid, (Rectangle){at.x, at.y, width, height}, ".")) {
            fill(grid, (Rectangle){at.x, at.y, width, height}, symbol);
            return;
        }
    }
}

/* Ground inside a wall that is thicker at the top and ragged elsewhere. */
static void clearing(SymbolGrid *grid, Rng *stream) {
    fill(grid, (Rectangle){1, 2, grid->width - 2, grid->height - 3}, '.');
    for (int corner = 0; corner < 4; corner++) {
        int width = rng_between(stream, 1, grid->width / 5);
        int height = rng_between(stream, 1, grid->height / 6);
        fill(grid,
             (Rectangle){corner % 2 ? grid->width - 1 - width : 1, corner / 2 ? grid->height - 1 - height : 2,
                         width, height},
             '#');
    }
}

/* Each takes the place of one crossing and the walls round it, so the maze loses no other way. */
static void raise_centrepieces(SymbolGrid *grid, int top, Rng *stream) {
    enum { CELLS_EACH = 80, TRIES = 20 };
    for (int left = grid->width * grid->height / CELLS_EACH, tries = 0; left && tries < TRIES; tries++) {
        int x = 2 * rng_between(stream, 1, (grid->width - 5) / 2);
        int y = top - 1 + 2 * rng_between(stream, 1, (grid->height - top - 4) / 2);
        if (is_all(grid, rectangle_clip((Rectangle){x - 2, y - 2, 7, 7}, grid->width, grid->height), "W#")) {
            fill(grid, (Rectangle){x, y, 3, 3}, 'A');
            left--;
        }
    }
}

/* A maze has an odd width, so in an even one a walk is doubled. Gives its column. */
static int broaden_walk(SymbolGrid *grid, Rng *stream) {
    int x = 1 + 2 * rng_between(stream, 0, (grid->width - 3) / 2);
    while (!is_all(grid, (Rectangle){x, 0, 1, grid->height}, "#W.") && x > 1)
        x -= 2;
    for (int y = 0; y < grid->height; y++)
        memmove(&grid->cells[y][x + 1], &grid->cells[y][x], (size_t)(grid->width - x));
    grid->width++;
    return x;
}

/* A depth-first maze, with the prize at its deepest point and a few walls down to make loops. */
static void maze(SymbolGrid *grid, Rng *stream) {
    int top = 1 + (grid->height + 1) % 2;
    int width = grid->width;
    grid->width -= width % 2 == 0;
    fill(grid, (Rectangle){1, top, grid->width - 2, grid->height - 1 - top}, 'W');
    raise_centrepieces(grid, top, stream);
    Point stack[LAYOUT_CELLS] = {{(grid->width / 2 - 1) | 1, grid->height - 2}};
    grid->cells[stack[0].y][stack[0].x] = '@';
    Point prize = stack[0];
    for (int depth = 1, deepest = 0; depth > 0;) {
        int sides[] = {0, 1, 2, 3};
        rng_shuffle(stream, sides, 4, sizeof *sides);
        Point at = stack[--depth];
        for (int i = 0; i < 4; i++) {
            Point next = point_toward(at, sides[i], 2);
            if (!is_all(grid, (Rectangle){next.x, next.y, 1, 1}, "W"))
                continue;
            grid->cells[next.y][next.x] = '.';
            grid->cells[(at.y + next.y) / 2][(at.x + next.x) / 2] = '.';
            stack[depth + 1] = next;
            depth += 2;
            prize = depth > deepest ? next : prize;
            deepest = MAX(deepest, depth);
            break;
        }
    }
    for (int i = 0; i < grid->width * grid->height / 60; i++) {
        Point at = anywhere(grid, stream);
        if ((at.x + at.y - top) % 2 == 0 && grid->cells[at.y][at.x] == 'W')
            grid->cells[at.y][at.x] = '.';
    }
    if (grid->width < width)
        prize.x += prize.x > broaden_walk(grid, stream);
    grid->cells[prize.y][prize.x] = '$';
}

/* Two rectangles, one a step below the other. */
static void drop_pool(SymbolGrid *grid, Rng *stream) {
    for (int tries = 0; tries < 30; tries++) {
        Point at = anywhere(grid, stream);
        if (!is_all(grid, (Rectangle){at.x, at.y - 1, 4, 4}, "."))
            continue;
        int lean = rng_percent(stream, 50);
        fill(grid, (Rectangle){at.x + lean, at.y, 3, 2}, 'W');
        fill(grid, (Rectangle){at.x + !lean, at.y + 1, 3, 2}, 'W');
        return;
    }
}

/* Noise smoothed by majority, then pools in the open parts. */
static void cave(SymbolGrid *grid, Rng *stream) {
    Area open = {0};
    for (int pass = 0; pass < 3; pass++) {
        Area before = open;
        open = (Area){0};
        for (int y = 2; y < grid->height - 1; y++) {
            for (int x = 1; x < grid->width - 1; x++) {
                Point at = {x, y};
                bool edge = x == 1 || y == 2 || x == grid->width - 2 || y == grid->height - 2;
                bool is_open = pass ? area_around(&before, at) + area_has(&before, at) >= (edge ? 4 : 5)
                                    : rng_percent(stream, grid->height > 12 ? 55 : 63);
                grid->cells[y][x] = is_open ? '.' : '#';
                if (is_open)
                    area_add(&open, at);
            }
        }
    }
    for (int i = 0; i < grid->width * grid->height / 80; i++) {
        drop_pool(grid, stream);
        drop(grid, 2, 2, 'A', stream);
        drop(grid, 2, 2, ',', stream);
    }
}

static void furnish_room(SymbolGrid *grid, Rectangle room, Rng *stream) {
    fill(grid, room, '.');
    Rectangle inner = {room.x + 1, room.y + 1, room.width - 2, room.height - 2};
    if (inner.width >= 2 && inner.height >= 2)
        fill(grid, inner, "-W,="[rng_below(stream, 4)]);
    if (inner.width >= 4 && inner.height >= 4)
        fill(grid, (Rectangle){inner.x + 1, inner.y + 1, inner.width - 2, inner.height - 2}, 'W');
    if (room.width >= 3 && room.height >= 3 && rng_percent(stream, 60)) {
        grid->cells[room.y][room.x] = 'A';
        grid->cells[room.y][room.x + room.width - 1] = 'A';
    }
}

/* Splits a space by a thick wall with a corridor through it, until the parts are room-sized. */
static void divide(SymbolGrid *grid, Rectangle space, Rng *stream) {
    bool can_stand = space.width >= 10 || (space.width >= 7 && grid->width == TEMPLATE_MIN_WIDTH &&
                                           grid->height == TEMPLATE_MIN_HEIGHT);
    bool can_lie = space.height >= 8;
    if (!can_stand && !can_lie) {
        furnish_room(grid, space, stream);
        return;
    }
    Rectangle first = space;
    Rectangle second;
    Rectangle doorway;
    if (can_stand && (!can_lie || space.width > space.height)) {
        int wall = space.width >= 10 ? 2 : 1;
        first.width = rng_between(stream, 2 + wall, space.width - 2 - 2 * wall);
        second = (Rectangle){space.x + first.width + wall, space.y, space.width - first.width - wall,
                             space.height};
        doorway = (Rectangle){second.x - wall, rng_between(stream, space.y + 1, space.y + space.height - 2),
                              wall, 2};
    } else {
        first.height = rng_between(stream, 3, space.height - 5);
        second =
            (Rectangle){space.x, space.y + first.height + 2, space.width, space.height - first.height - 2};
        doorway =
            (Rectangle){rng_between(stream, space.x + 1, space.x + space.width - 2), second.y - 2, 2, 2};
    }
    divide(grid, first, stream);
    divide(grid, second, stream);
    fill(grid, doorway, '.');
}

static void rooms(SymbolGrid *grid, Rng *stream) {
    divide(grid, (Rectangle){1, 2, grid->width - 2, grid->height - 3}, stream);
}

static Rectangle turned(Rectangle area, bool turn) {
    return turn ? (Rectangle){area.y, area.x, area.height, area.width} : area;
}

/* A river that wanders along the scene's longer side, with a bridge over each of its straight reaches. */
static void river(SymbolGrid *grid, Rng *stream) {
    clearing(grid, stream);
    bool falls = grid->height > grid->width || (grid->width - grid->height < 2 && rng_percent(stream, 50));
    int length = falls ? grid->height : grid->width;
    int span = falls ? grid->width : grid->height;
    int breadth = span > 12 ? 3 : 2;
    int bank = rng_between(stream, 3 - falls, span - breadth - 2);
    int drift = rng_percent(stream, 50) ? 1 : -1;
    int bridge = rng_between(stream, 3, 5);
    for (int along = 0; along < length; along++) {
        int before = bank;
        if (along > 1 && ABS(along - bridge) > 1 && along % 2) {
            if (bank + drift < 3 - falls || bank + drift > span - breadth - 2 || rng_percent(stream, 30))
                drift = -drift;
            bank += drift;
            bank = CLAMP(bank, 3 - falls, span - breadth - 2);
        }
        Rectangle reach = {along, MIN(bank, before), 1, breadth + ABS(bank - before)};
        bool is_bridge = along == bridge && along < length - 2;
        /* Litter at both ends of a bridge keeps anything solid from being dropped there. */
        if (is_bridge)
            fill(grid, turned((Rectangle){along, reach.y - 1, 1, reach.height + 2}, falls), '*');
        fill(grid, turned(reach, falls), is_bridge ? '|' : 'W');
        if (along > bridge)
            bridge += rng_between(stream, 6, 8);
    }
    for (int i = 0; i < grid->width * grid->height / 70; i++) {
        drop(grid, 2, 2, 'A', stream);
        drop(grid, 3, 2, ',', stream);
    }
}

/* Rows of buildings along streets, joined by a lane; the gaps get gardens and trees. */
static void village(SymbolGrid *grid, Rng *stream) {
    fill(grid, (Rectangle){1, 1, grid->width - 2, grid->height - 2}, '.');
    int lane = grid->width / 2 - rng_between(stream, 0, 1);
    char buildings[] = "SIHHHHHH";
    int built = 0;
    int street = 0;
    for (int top = grid->height > 12 ? 2 : 1; top + 5 < grid->height; top += 6) {
        street = top + 3;
        fill(grid, (Rectangle){2, street, grid->width - 4, 1}, '=');
        for (int side = -1; side <= 1; side += 2) {
            int x = side < 0 ? lane - 3 : lane + 1;
            for (; x >= 1 && x + 3 < grid->width; x += side * rng_between(stream, 3, 4)) {
                bool garden = built >= 3 && rng_percent(stream, 25);
                fill(grid, (Rectangle){x, top + garden, 3, 3 - garden},
                     garden ? 'B' : buildings[MIN(built, 7)]);
                built += !garden;
            }
        }
    }
    fill(grid, (Rectangle){lane, 3, 1, street - 2}, '=');
    fill(grid, (Rectangle){lane - 1, street, 3, 3}, '-');
    grid->cells[street + 1][lane] = '@';
    for (int i = 0; i < grid->width * grid->height / 60; i++) {
        drop(grid, 2, 2, 'A', stream);
        drop(grid, 2, 1, 'B', stream);
    }
}

/* Islands in open water or a chasm, the largest first; the scene maker's bridges join them. */
static void islands(SymbolGrid *grid, Rng *stream) {
    enum { TRIES = 150, TRIES_FOR_LARGE = 50 };
    fill(grid, (Rectangle){1, 2, grid->width - 2, grid->height - 3}, 'W');
    for (int tries = 0; tries < TRIES; tries++) {
        Point at = anywhere(grid, stream);
        int width = tries < TRIES_FOR_LARGE ? rng_between(stream, 4, 5) : 3;
        int height = tries < TRIES_FOR_LARGE ? 3 : rng_between(stream, 2, 3);
        if (!is_all(grid, (Rectangle){at.x, at.y, width, height}, "W") ||
            !is_all(grid, (Rectangle){at.x - 1, at.y - 1, width + 2, height + 2}, "W#"))
            continue;
        fill(grid, (Rectangle){at.x, at.y, width, height}, '.');
        if (width == 3)
            continue;
        /* A large island loses one corner, and has a prop on the opposite one. */
        bool right = rng_percent(stream, 50);
        grid->cells[at.y + height - 1][at.x + (width - 1) * right] = 'W';
        grid->cells[at.y][at.x + (width - 1) * !right] = 'o';
    }
}

const char *const ALGORITHM_NAMES[] = {"maze", "cave", "rooms", "river", "village", "islands", NULL};

const char *algorithm_letters(const char *name) {
    static const char *const LETTERS[] = {"W", "WA", "WA", "WA", "SIHAB", "W"};
    for (size_t i = 0; i < G_N_ELEMENTS(LETTERS); i++)
        if (strcmp(name, ALGORITHM_NAMES[i]) == 0)
            return LETTERS[i];
    return "";
}

void algorithm_run(const char *name, SymbolGrid *grid, Rng *stream) {
    static void (*const RUNS[])(SymbolGrid *, Rng *) = {maze, cave, rooms, river, village, islands};
    fill(grid, (Rectangle){0, 0, grid->width, grid->height}, '#');
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS); i++)
        if (strcmp(name, ALGORITHM_NAMES[i]) == 0)
            RUNS[i](grid, stream);
}
