/* Plans made by rule. Each writes the same symbols as a drawn plan, and may leave parts unjoined: the scene
 * maker carves between them. The template's legend defines their letters. */
#include "content/template/layout.h"

#include <string.h>

static void fill(Plan *plan, Rectangle area, char symbol) {
    area = rectangle_clip(area, plan->width, plan->height);
    for (int y = area.y; y < area.y + area.height; y++)
        memset(&plan->cells[y][area.x], symbol, (size_t)area.width);
}

static bool is_all(const Plan *plan, Rectangle area, const char *symbols) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (x < 0 || y < 0 || x >= plan->width || y >= plan->height ||
                !strchr(symbols, plan->cells[y][x]))
                return false;
    return true;
}

static Point anywhere(const Plan *plan, Rng *stream) {
    int x = rng_between(stream, 1, plan->width - 2);
    return (Point){x, rng_between(stream, 1, plan->height - 2)};
}

/* Tries to put a block of `symbol` on open ground. */
static void drop(Plan *plan, int width, int height, char symbol, Rng *stream) {
    for (int tries = 0; tries < 30; tries++) {
        Point at = anywhere(plan, stream);
        if (is_all(plan, (Rectangle){at.x, at.y, width, height}, ".")) {
            fill(plan, (Rectangle){at.x, at.y, width, height}, symbol);
            return;
        }
    }
}

/* Ground inside a wall that is thicker at the top and ragged elsewhere. */
static void clearing(Plan *plan, Rng *stream) {
    fill(plan, (Rectangle){1, 2, plan->width - 2, plan->height - 3}, '.');
    for (int corner = 0; corner < 4; corner++) {
        int width = rng_between(stream, 1, plan->width / 5);
        int height = rng_between(stream, 1, plan->height / 6);
        fill(plan,
             (Rectangle){corner % 2 ? plan->width - 1 - width : 1, corner / 2 ? plan->height - 1 - height : 2,
                         width, height},
             '#');
    }
}

/* Each takes the place of one crossing and the walls round it, so the maze loses no other way. */
static void raise_centrepieces(Plan *plan, int top, Rng *stream) {
    enum { CELLS_EACH = 80, TRIES = 20 };
    for (int left = plan->width * plan->height / CELLS_EACH, tries = 0; left && tries < TRIES; tries++) {
        int x = 2 * rng_between(stream, 1, (plan->width - 5) / 2);
        int y = top - 1 + 2 * rng_between(stream, 1, (plan->height - top - 4) / 2);
        if (is_all(plan, rectangle_clip((Rectangle){x - 2, y - 2, 7, 7}, plan->width, plan->height), "W#")) {
            fill(plan, (Rectangle){x, y, 3, 3}, 'A');
            left--;
        }
    }
}

/* A maze has an odd width, so in an even one a walk is doubled. Gives its column. */
static int broaden_walk(Plan *plan, Rng *stream) {
    int x = 1 + 2 * rng_between(stream, 0, (plan->width - 3) / 2);
    while (!is_all(plan, (Rectangle){x, 0, 1, plan->height}, "#W.") && x > 1)
        x -= 2;
    for (int y = 0; y < plan->height; y++)
        memmove(&plan->cells[y][x + 1], &plan->cells[y][x], (size_t)(plan->width - x));
    plan->width++;
    return x;
}

/* A depth-first maze, with the prize at its deepest point and a few walls down to make loops. */
static void maze(Plan *plan, Rng *stream) {
    int top = 1 + (plan->height + 1) % 2;
    int width = plan->width;
    plan->width -= width % 2 == 0;
    fill(plan, (Rectangle){1, top, plan->width - 2, plan->height - 1 - top}, 'W');
    raise_centrepieces(plan, top, stream);
    Point stack[LAYOUT_CELLS] = {{(plan->width / 2 - 1) | 1, plan->height - 2}};
    plan->cells[stack[0].y][stack[0].x] = '@';
    Point prize = stack[0];
    for (int depth = 1, deepest = 0; depth > 0;) {
        int sides[] = {0, 1, 2, 3};
        rng_shuffle(stream, sides, 4, sizeof *sides);
        Point at = stack[--depth];
        for (int i = 0; i < 4; i++) {
            Point next = point_step(at, STEPS[sides[i]], 2);
            if (!is_all(plan, (Rectangle){next.x, next.y, 1, 1}, "W"))
                continue;
            plan->cells[next.y][next.x] = '.';
            plan->cells[(at.y + next.y) / 2][(at.x + next.x) / 2] = '.';
            stack[depth + 1] = next;
            depth += 2;
            prize = depth > deepest ? next : prize;
            deepest = MAX(deepest, depth);
            break;
        }
    }
    for (int i = 0; i < plan->width * plan->height / 60; i++) {
        Point at = anywhere(plan, stream);
        if ((at.x + at.y - top) % 2 == 0 && plan->cells[at.y][at.x] == 'W')
            plan->cells[at.y][at.x] = '.';
    }
    if (plan->width < width)
        prize.x += prize.x > broaden_walk(plan, stream);
    plan->cells[prize.y][prize.x] = '$';
}

/* Two rectangles, one a step below the other. */
static void drop_pool(Plan *plan, Rng *stream) {
    for (int tries = 0; tries < 30; tries++) {
        Point at = anywhere(plan, stream);
        if (!is_all(plan, (Rectangle){at.x, at.y - 1, 4, 4}, "."))
            continue;
        int lean = rng_percent(stream, 50);
        fill(plan, (Rectangle){at.x + lean, at.y, 3, 2}, 'W');
        fill(plan, (Rectangle){at.x + !lean, at.y + 1, 3, 2}, 'W');
        return;
    }
}

/* Noise smoothed by majority, then pools in the open parts. */
static void cave(Plan *plan, Rng *stream) {
    Area open = {0};
    for (int pass = 0; pass < 3; pass++) {
        Area before = open;
        open = (Area){0};
        for (int y = 2; y < plan->height - 1; y++) {
            for (int x = 1; x < plan->width - 1; x++) {
                Point at = {x, y};
                bool edge = x == 1 || y == 2 || x == plan->width - 2 || y == plan->height - 2;
                bool is_open = pass ? area_around(&before, at) + area_has(&before, at) >= (edge ? 4 : 5)
                                    : rng_percent(stream, plan->height > 12 ? 55 : 63);
                plan->cells[y][x] = is_open ? '.' : '#';
                if (is_open)
                    area_add(&open, at);
            }
        }
    }
    for (int i = 0; i < plan->width * plan->height / 80; i++) {
        drop_pool(plan, stream);
        drop(plan, 2, 2, 'A', stream);
        drop(plan, 2, 2, ',', stream);
    }
}

static void furnish_room(Plan *plan, Rectangle room, Rng *stream) {
    fill(plan, room, '.');
    Rectangle inner = {room.x + 1, room.y + 1, room.width - 2, room.height - 2};
    if (inner.width >= 2 && inner.height >= 2)
        fill(plan, inner, "-W,="[rng_below(stream, 4)]);
    if (inner.width >= 4 && inner.height >= 4)
        fill(plan, (Rectangle){inner.x + 1, inner.y + 1, inner.width - 2, inner.height - 2}, 'W');
    if (room.width >= 3 && room.height >= 3 && rng_percent(stream, 60)) {
        plan->cells[room.y][room.x] = 'A';
        plan->cells[room.y][room.x + room.width - 1] = 'A';
    }
}

/* Splits a space by a thick wall with a corridor through it, until the parts are room-sized. */
static void divide(Plan *plan, Rectangle space, Rng *stream) {
    bool can_stand = space.width >= 10 ||
                     (space.width >= 7 && plan->width == PLAN_MIN_WIDTH && plan->height == PLAN_MIN_HEIGHT);
    bool can_lie = space.height >= 8;
    if (!can_stand && !can_lie) {
        furnish_room(plan, space, stream);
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
    divide(plan, first, stream);
    divide(plan, second, stream);
    fill(plan, doorway, '.');
}

static void rooms(Plan *plan, Rng *stream) {
    divide(plan, (Rectangle){1, 2, plan->width - 2, plan->height - 3}, stream);
}

static Rectangle turned(Rectangle area, bool turn) {
    return turn ? (Rectangle){area.y, area.x, area.height, area.width} : area;
}

/* A river that wanders along the scene's longer side, with a bridge over each of its straight reaches. */
static void river(Plan *plan, Rng *stream) {
    clearing(plan, stream);
    bool falls = plan->height > plan->width || (plan->width - plan->height < 2 && rng_percent(stream, 50));
    int length = falls ? plan->height : plan->width;
    int span = falls ? plan->width : plan->height;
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
            fill(plan, turned((Rectangle){along, reach.y - 1, 1, reach.height + 2}, falls), '*');
        fill(plan, turned(reach, falls), is_bridge ? '|' : 'W');
        if (along > bridge)
            bridge += rng_between(stream, 6, 8);
    }
    for (int i = 0; i < plan->width * plan->height / 70; i++) {
        drop(plan, 2, 2, 'A', stream);
        drop(plan, 3, 2, ',', stream);
    }
}

/* Rows of buildings along streets, joined by a lane; the gaps get gardens and trees. */
static void village(Plan *plan, Rng *stream) {
    fill(plan, (Rectangle){1, 1, plan->width - 2, plan->height - 2}, '.');
    int lane = plan->width / 2 - rng_between(stream, 0, 1);
    char buildings[] = "SIHHHHHH";
    int built = 0;
    int street = 0;
    for (int top = plan->height > 12 ? 2 : 1; top + 5 < plan->height; top += 6) {
        street = top + 3;
        fill(plan, (Rectangle){2, street, plan->width - 4, 1}, '=');
        for (int side = -1; side <= 1; side += 2) {
            int x = side < 0 ? lane - 3 : lane + 1;
            for (; x >= 1 && x + 3 < plan->width; x += side * rng_between(stream, 3, 4)) {
                bool garden = built >= 3 && rng_percent(stream, 25);
                fill(plan, (Rectangle){x, top + garden, 3, 3 - garden},
                     garden ? 'B' : buildings[MIN(built, 7)]);
                built += !garden;
            }
        }
    }
    fill(plan, (Rectangle){lane, 3, 1, street - 2}, '=');
    fill(plan, (Rectangle){lane - 1, street, 3, 3}, '-');
    plan->cells[street + 1][lane] = '@';
    for (int i = 0; i < plan->width * plan->height / 60; i++) {
        drop(plan, 2, 2, 'A', stream);
        drop(plan, 2, 1, 'B', stream);
    }
}

/* Islands in open water or a chasm, the largest first; the scene maker's bridges join them. */
static void islands(Plan *plan, Rng *stream) {
    enum { TRIES = 150, TRIES_FOR_LARGE = 50 };
    fill(plan, (Rectangle){1, 2, plan->width - 2, plan->height - 3}, 'W');
    for (int tries = 0; tries < TRIES; tries++) {
        Point at = anywhere(plan, stream);
        int width = tries < TRIES_FOR_LARGE ? rng_between(stream, 4, 5) : 3;
        int height = tries < TRIES_FOR_LARGE ? 3 : rng_between(stream, 2, 3);
        if (!is_all(plan, (Rectangle){at.x, at.y, width, height}, "W") ||
            !is_all(plan, (Rectangle){at.x - 1, at.y - 1, width + 2, height + 2}, "W#"))
            continue;
        fill(plan, (Rectangle){at.x, at.y, width, height}, '.');
        if (width > 3)
            plan->cells[at.y + height - 1][at.x + (width - 1) * rng_percent(stream, 50)] = 'W';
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

void algorithm_run(const char *name, Plan *plan, Rng *stream) {
    static void (*const RUNS[])(Plan *, Rng *) = {maze, cave, rooms, river, village, islands};
    fill(plan, (Rectangle){0, 0, plan->width, plan->height}, '#');
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS); i++)
        if (strcmp(name, ALGORITHM_NAMES[i]) == 0)
            RUNS[i](plan, stream);
}
