/* Matches the exits that a room needs to those that a drawing has. It is greedy: each round takes the
 * cheapest pair of an unserved need and a free exit, where new stairs can serve any need at a price. Exits
 * left over cost something too, since they must be closed. */
#include "content/drawing/invoke.h"

#include <string.h>

/* In the units of the generator's choice of drawings, where using a drawing once more than the others costs
 * about 4. */
enum {
    COST_NEAR = 2, /* a door for a north edge, or for stairs */
    COST_OPENED = 2,
    COST_WIDE_GATE = 2,
    COST_WHOLE_SIDE = 3, /* a side with no wall at all is more often a slip than a way */
    COST_NORTH_FOR_DOOR = 5,
    COST_NEW_STAIRS = 11,
    COST_CROWDED = 12,
    COST_WRONG_SIDE = 60,
    COST_WRONG_STAIRS = 80,
    TILES_FOR_A_SHUT_COST = 5,
    WIDEST_BARRED = 4, /* tiles that one actor can bar */
};

ExitKind pose_kind(Pose pose, ExitKind kind) {
    return !pose.mirrored ? kind : kind == EXIT_EAST ? EXIT_WEST : kind == EXIT_WEST ? EXIT_EAST : kind;
}

static int kind_cost(ExitKind wished, ExitKind kind) {
    wished = wished == EXIT_UP ? EXIT_DOWN : wished;
    if (wished == kind)
        return 0;
    if (kind == EXIT_DOOR ? wished == EXIT_NORTH || wished == EXIT_DOWN
                          : kind == EXIT_DOWN && wished == EXIT_DOOR)
        return COST_NEAR;
    return kind == EXIT_NORTH && wished == EXIT_DOOR ? COST_NORTH_FOR_DOOR : COST_WRONG_SIDE;
}

static int exit_cost(Pose pose, const ExitWish *wish, const DrawnExit *exit, bool exact) {
    if ((exact && exit->shut) || strcmp(wish->tag, exit->tag) != 0)
        return COST_IMPOSSIBLE;
    return kind_cost(wish->kind, pose_kind(pose, exit->kind)) + COST_OPENED * exit->shut +
           COST_WHOLE_SIDE * drawn_exit_is_whole_side(exit) +
           COST_WIDE_GATE * (wish->gate && MAX(exit->trigger.width, exit->trigger.height) > WIDEST_BARRED);
}

static int stairs_cost(const ExitWish *wish, bool exact) {
    if (exact || wish->tag[0])
        return COST_IMPOSSIBLE;
    return wish->kind > EXIT_DOOR ? COST_NEW_STAIRS : COST_WRONG_STAIRS;
}

int drawing_match(Pose pose, const DrawingRequest *request, int matches[SCENERY_MAX_EXITS]) {
    const Drawing *drawing = pose.drawing;
    bool exact = request->exact || drawing->exact;
    if ((pose.mirrored && exact) || (request->puzzle && !pose.part->fits_puzzle))
        return COST_IMPOSSIBLE;
    uint32_t free_exits = 0, served = 0;
    for (int i = 0; i < drawing->exit_count; i++)
        free_exits |= (uint32_t)drawing_part_has(pose.part, &drawing->exits[i]) << i;
    int total = 0, bodies = 0;
    for (int round = 0; round < request->exit_count; round++) {
        int least = G_MAXINT, chosen = 0, match = MATCH_STAIRS;
        for (int wish = 0; wish < request->exit_count; wish++)
            for (int i = MATCH_STAIRS; i < drawing->exit_count && !(served >> wish & 1); i++) {
                int cost = i == MATCH_STAIRS ? stairs_cost(&request->exits[wish], exact)
                           : free_exits >> i & 1
                               ? exit_cost(pose, &request->exits[wish], &drawing->exits[i], exact)
                               : G_MAXINT;
                if (cost < least)
                    least = cost, chosen = wish, match = i;
            }
        served |= 1U << chosen;
        free_exits &= match == MATCH_STAIRS ? UINT32_MAX : ~(1U << match);
        matches[chosen] = match;
        bodies += match == MATCH_STAIRS;
        total += least;
    }
    for (int i = 0; i < drawing->exit_count; i++) {
        const DrawnExit *exit = &drawing->exits[i];
        if (free_exits >> i & 1 && !exit->shut)
            total += 1 + MIN(MAX(exit->trigger.width, exit->trigger.height) / TILES_FOR_A_SHUT_COST, 2);
    }
    for (int kind = 0; kind < SPOT_KIND_COUNT; kind++)
        bodies += request->spots[kind];
    return MIN(total + COST_CROWDED * MAX(bodies - pose.part->capacity, 0), COST_IMPOSSIBLE);
}
