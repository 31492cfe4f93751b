/* Selects a cell in three steps. First a group: it walks down the groups from the most progress, and stops
 * at each with a chance that falls as that group's retries fail. Then one of the group's three queues, by
 * fixed shares. Then the queue's lowest level, which archive_enqueue sets by how novel a cell is.
 *
 * A cell with a promising move that is still untried is on the frontier, and gets a short walk that starts
 * with that move. Any other is a retry, and gets random play that lasts longer each time. */
#include "playtest/search/select.h"

#include "playtest/search/moves.h"

/* Patience is the number of steps in a row that may find nothing. */
enum {
    FRONTIER_PATIENCE = 2,
    RETRY_PATIENCE = 4, /* the least, and the most that each retry adds */
    LONGEST_PATIENCE = 200,
    LEAST_WAIT = 24,
};
enum { WAIT_PERCENT = 6, MASH_PERCENT = 50 }; /* of retries */

/* The chance of stopping at a group with no failures. It is halved when the failures equal the group's cells
 * plus FAILURES_OF_GRACE. */
#define FRESH_GROUP_CHANCE 0.95
#define FAILURES_OF_GRACE 64.0

static ProgressGroup *select_group(const Archive *archive, Rng *random) {
    for (guint i = 0; i < archive->groups->len; i++) {
        ProgressGroup *group = archive->groups->pdata[i];
        double staleness = group->failures / (group->breadth + FAILURES_OF_GRACE);
        if (rng_unit(random) * (1 + staleness * staleness) < FRESH_GROUP_CHANCE)
            return group;
    }
    return archive->groups->pdata[rng_below(random, archive->groups->len)];
}

static void plan_retry(const Cell *cell, Rng *random, Rollout *rollout) {
    rollout->first_move = NO_MOVE;
    rollout->patience = MIN(RETRY_PATIENCE + (int)rng_below(random, (uint32_t)RETRY_PATIENCE * cell->retries),
                            LONGEST_PATIENCE);
    rollout->style = rng_percent(random, MASH_PERCENT) ? STYLE_MASH : STYLE_WALK;
    if (rng_percent(random, WAIT_PERCENT)) {
        rollout->style = STYLE_WAIT;
        rollout->patience = MAX(rollout->patience, LEAST_WAIT);
    }
}

Cell *select_cell(Archive *archive, Rng *random, Rollout *rollout) {
    ProgressGroup *group = select_group(archive, random);
    for (;;) {
        int level = 0;
        Cell *cell = group_dequeue(group, random, &level);
        if (level >= FRONTIER_LEVELS) {
            cell->retries += cell->retries < UINT16_MAX;
            archive_enqueue(archive, group, cell, false);
            plan_retry(cell, random, rollout);
            return cell;
        }
        MoveContext from = {group,         cell->at.place, cell->at.local, cell->kind,
                            cell->talking, cell->tried,    NULL,           0};
        unsigned open = moves_open(archive, &from);
        if (!open) {
            archive_enqueue(archive, group, cell, false);
            continue;
        }
        rollout->style = STYLE_WALK;
        rollout->first_move = moves_choose(random, open, cell->talking, NO_MOVE);
        rollout->patience = FRONTIER_PATIENCE;
        cell->tried |= 1U << rollout->first_move;
        group_enqueue(group, cell, level);
        return cell;
    }
}
