#include "playtest/search/archive.h"

#include "base/hash.h"

#include <math.h>

/* A cell's level in its queue. Lower levels go first. */
enum {
    LEVELS_PER_DOUBLED_VISITS = 3,
    STEPS_PER_LEVEL = 2,     /* from where a detail changed */
    RETRY_LEVEL_DIVISOR = 3, /* novelty counts for less once every move has been tried */
    LEVELS_PER_DOUBLED_RETRIES = 2,
};

enum {
    CELL_OVERHEAD = 96,   /* two allocations, a table and two arrays */
    GROUP_OVERHEAD = 512, /* its empty tables */
};

Archive *archive_new(const CellSpec *spec, ByteRoles *roles, const cw_emu *model, size_t limit) {
    Archive *archive = g_new(Archive, 1);
    *archive = (Archive){.groups = g_ptr_array_new(),
                         .by_progress = g_hash_table_new(g_int64_hash, g_int64_equal),
                         .transitions = transitions_new(),
                         .roles = roles,
                         .emu = cw_emu_clone(model),
                         .limit = limit};
    archive->observer = observer_new(spec, roles, archive->emu);
    return archive;
}

static void free_cell(Archive *archive, Cell *cell) {
    archive->bytes -= sizeof *cell + CELL_OVERHEAD;
    route_release(cell->route, &archive->bytes);
    saved_state_release(cell->saved, &archive->bytes);
    g_free(cell);
}

static void free_group(Archive *archive, ProgressGroup *group) {
    for (guint i = 0; i < group->cells->len; i++)
        free_cell(archive, group->cells->pdata[i]);
    archive->bytes -= sizeof *group + GROUP_OVERHEAD;
    group_free(group);
}

void archive_free(Archive *archive) {
    for (guint i = 0; i < archive->groups->len; i++)
        free_group(archive, archive->groups->pdata[i]);
    g_ptr_array_unref(archive->groups);
    g_hash_table_unref(archive->by_progress);
    g_hash_table_unref(archive->transitions);
    observer_free(archive->observer);
    byte_roles_free(archive->roles);
    cw_emu_free(archive->emu);
    g_free(archive);
}

size_t archive_bytes(const Archive *archive) {
    return archive->bytes + transitions_bytes(archive->transitions);
}

ProgressGroup *archive_group(const Archive *archive, uint64_t progress) {
    return g_hash_table_lookup(archive->by_progress, &progress);
}

static void take_state(Archive *archive, Cell *cell, const Cell *offer) {
    Cell old = *cell;
    cell->route = route_hold(offer->route);
    cell->saved = saved_state_hold(offer->saved, &archive->bytes);
    route_release(old.route, &archive->bytes);
    saved_state_release(old.saved, &archive->bytes);
}

static void list_group(Archive *archive, ProgressGroup *group) {
    guint at = archive->groups->len;
    while (at > 0 && ((ProgressGroup *)archive->groups->pdata[at - 1])->score < group->score)
        at--;
    g_ptr_array_insert(archive->groups, (gint)at, group);
    g_hash_table_add(archive->by_progress, group);
}

static uint64_t novelty_key(const Cell *cell) {
    return cell->kind == CELL_PLACE ? cell->at.place : hash_pair(cell->at.area, cell->at.local);
}

/* Places that few groups have seen go first, which draws each new group towards the unknown. After a detail
 * changes, say when a lever is pulled, the cells nearest the lever go first. */
void archive_enqueue(const Archive *archive, ProgressGroup *group, Cell *cell, bool is_frontier) {
    const Transitions *known = transitions_find(archive->transitions, novelty_key(cell));
    uint32_t visits = known ? known->visits : 0;
    int level = cell->kind == CELL_PLACE ? (int)(LEVELS_PER_DOUBLED_VISITS * log2(1.0 + visits))
                                         : cell->distance / STEPS_PER_LEVEL + (int)log2(1.0 + visits);
    if (is_frontier)
        level = MIN(level, FRONTIER_LEVELS - 1);
    else
        level = MIN(FRONTIER_LEVELS + level / RETRY_LEVEL_DIVISOR +
                        (int)(LEVELS_PER_DOUBLED_RETRIES * log2(1.0 + cell->retries)),
                    QUEUE_LEVELS - 1);
    group_enqueue(group, cell, level);
}

Cell *archive_offer(Archive *archive, const Observation *observed, const Cell *offer, bool *is_new) {
    ProgressGroup *group = archive_group(archive, observed->progress);
    if (!group) {
        group = group_new(observed->progress, observed->score);
        archive->bytes += sizeof *group + GROUP_OVERHEAD;
        list_group(archive, group);
    }
    Cell fresh = {.at = offer->at,
                  .distance = offer->distance,
                  .talking = offer->talking,
                  .follows_event = offer->follows_event};
    Cell *cell = group_find(group, &offer->at, &fresh.kind, &fresh.key);
    *is_new = !cell;
    if (cell) {
        if (offer->route.age < cell->route.age && offer->at.place == cell->at.place)
            take_state(archive, cell, offer);
        return cell;
    }
    cell = g_memdup2(&fresh, sizeof fresh);
    archive->bytes += sizeof *cell + CELL_OVERHEAD;
    archive->found++;
    take_state(archive, cell, offer);
    group_add(group, cell);
    archive_enqueue(archive, group, cell, true);
    if (cell->kind == CELL_PLACE || cell->distance == 0)
        transitions_from(archive->transitions, novelty_key(cell))->visits++;
    return cell;
}

/* Moves `cell` into `group`, or frees it if another cell already has its place there. */
static void readmit(Archive *archive, ProgressGroup *group, Cell *cell) {
    if (group_find(group, &cell->at, &cell->kind, &cell->key)) {
        free_cell(archive, cell);
        return;
    }
    group_add(group, cell);
    archive_enqueue(archive, group, cell, !cell->retries);
}

static void merge(Archive *archive, ProgressGroup *kept, ProgressGroup *gone) {
    for (guint i = 0; i < gone->cells->len; i++)
        readmit(archive, kept, gone->cells->pdata[i]);
    kept->led_on |= gone->led_on;
    group_clear(gone);
    free_group(archive, gone);
}

static int by_size(const void *one, const void *other) {
    guint first = (*(ProgressGroup *const *)one)->cells->len,
          second = (*(ProgressGroup *const *)other)->cells->len;
    return (first < second) - (first > second);
}

void archive_regroup(Archive *archive) {
    g_autoptr(GPtrArray) groups = archive->groups;
    archive->groups = g_ptr_array_new();
    g_hash_table_remove_all(archive->by_progress);
    g_ptr_array_sort(groups, by_size);
    for (guint i = 0; i < groups->len; i++) {
        ProgressGroup *group = groups->pdata[i];
        saved_state_restore(((Cell *)group->cells->pdata[0])->saved, archive->emu);
        Observation observed = observer_reset(archive->observer);
        ProgressGroup *same = archive_group(archive, observed.progress);
        if (same) {
            merge(archive, same, group);
            continue;
        }
        group->key = observed.progress;
        group->score = observed.score;
        list_group(archive, group);
    }
}

/* Keeps the first cell, and one in `stride` of the others. */
static void thin(Archive *archive, ProgressGroup *group, guint stride) {
    g_autoptr(GPtrArray) cells = g_ptr_array_ref(group->cells);
    group_clear(group);
    group->failures /= stride;
    for (guint i = 0; i < cells->len; i++) {
        if (i % stride == 0)
            readmit(archive, group, cells->pdata[i]);
        else
            free_cell(archive, cells->pdata[i]);
    }
}

void archive_shrink(Archive *archive, size_t bytes) {
    enum { GROUPS_SPARED = 2 };
    if (transitions_bytes(archive->transitions) > bytes / 2)
        g_hash_table_remove_all(archive->transitions);
    GPtrArray *groups = archive->groups;
    for (guint i = groups->len; i > GROUPS_SPARED && archive_bytes(archive) > bytes; i--)
        thin(archive, groups->pdata[i - 1], G_MAXUINT);
    while (groups->len > GROUPS_SPARED && archive_bytes(archive) > bytes &&
           groups->len * sizeof(ProgressGroup) > bytes / 8) {
        ProgressGroup *last = g_ptr_array_steal_index(groups, groups->len - 1);
        g_hash_table_remove(archive->by_progress, last);
        free_group(archive, last);
    }
    for (size_t before = SIZE_MAX; archive_bytes(archive) > bytes && archive_bytes(archive) < before;) {
        before = archive_bytes(archive);
        for (guint i = 0; i < MIN(groups->len, GROUPS_SPARED); i++)
            thin(archive, groups->pdata[i], 2);
    }
}
