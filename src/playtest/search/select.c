#include "playtest/search/select.h"

#include "playtest/search/moves.h"

enum { FRONTIER_PATIENCE = 2, LONGEST_PATIENCE = 200, WAIT_PERCENT = 6, MASH_PERCENT = 50, LEAST_WAIT = 24 };

/* The furthest group gets nearly every pick, and hands more down the list as its retries come to nothing.
 */
static ProgressGroup *select_group(const Archive *archive, Rng *random) {
    for (guint i = 0; i < archive->groups->len; i++) {
        ProgressGroup *group = archive->groups->pdata[i];
        double staleness = group->failures / (group->breadth + 64.0);
        if (rng_unit(random) * (1 + staleness * staleness) < 0.95)
            return group;
    }
    return archive->groups->pdata[rng_below(random, archive->groups->len)];
}

static void plan_retry(const Cell *cell, Rng *random, Rollout *rollout) {
    rollout->first_move = NO_MOVE;
    rollout->patience = MIN(4 + (int)rng_below(random, 4U * cell->retries), LONGEST_PATIENCE);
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
