#include "playtest/search/pick.h"

#include "playtest/search/moves.h"

enum { FRONTIER_PATIENCE = 2, LONGEST_PATIENCE = 200, WAIT_PERCENT = 6, MASH_PERCENT = 50, LEAST_WAIT = 24 };

/* The furthest chapter gets nearly every pick, and hands more down the list as its retries come to nothing.
 */
static Chapter *pick_chapter(const Archive *archive, Rng *random) {
    for (guint i = 0; i < archive->chapters->len; i++) {
        Chapter *chapter = archive->chapters->pdata[i];
        double staleness = chapter->failures / (chapter->breadth + 64.0);
        if (rng_unit(random) * (1 + staleness * staleness) < 0.95)
            return chapter;
    }
    return archive->chapters->pdata[rng_below(random, archive->chapters->len)];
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

Cell *pick_cell(Archive *archive, Rng *random, Rollout *rollout) {
    Chapter *chapter = pick_chapter(archive, random);
    for (;;) {
        int level = 0;
        Cell *cell = chapter_dequeue(chapter, random, &level);
        if (level >= FRONTIER_LEVELS) {
            cell->retries += cell->retries < UINT16_MAX;
            archive_enqueue(archive, chapter, cell, false);
            plan_retry(cell, random, rollout);
            return cell;
        }
        Standpoint from = {chapter,       cell->at.place, cell->at.local, cell->kind,
                           cell->talking, cell->tried,    NULL,           0};
        unsigned open = moves_open(archive, &from);
        if (!open) {
            archive_enqueue(archive, chapter, cell, false);
            continue;
        }
        rollout->style = STYLE_WALK;
        rollout->first_move = moves_choose(random, open, cell->talking, NO_MOVE);
        rollout->patience = FRONTIER_PATIENCE;
        cell->tried |= 1U << rollout->first_move;
        chapter_enqueue(chapter, cell, level);
        return cell;
    }
}
