#include "playtest/search/archive.h"

#include "base/hash.h"

#include <math.h>

enum {
    CELL_OVERHEAD = 96,     /* two allocations, a table and two arrays */
    CHAPTER_OVERHEAD = 512, /* its empty tables */
};

Archive *archive_new(const Lens *lens, Traits *traits, const cw_emu *model, size_t limit) {
    Archive *archive = g_new(Archive, 1);
    *archive = (Archive){.chapters = g_ptr_array_new(),
                         .by_progress = g_hash_table_new(g_int64_hash, g_int64_equal),
                         .atlas = atlas_new(),
                         .traits = traits,
                         .emu = cw_emu_clone(model),
                         .limit = limit};
    archive->eye = eye_new(lens, traits, archive->emu);
    return archive;
}

static void free_cell(Archive *archive, Cell *cell) {
    archive->bytes -= sizeof *cell + CELL_OVERHEAD;
    route_release(cell->route, &archive->bytes);
    shot_release(cell->shot, &archive->bytes);
    g_free(cell);
}

static void free_chapter(Archive *archive, Chapter *chapter) {
    for (guint i = 0; i < chapter->cells->len; i++)
        free_cell(archive, chapter->cells->pdata[i]);
    archive->bytes -= sizeof *chapter + CHAPTER_OVERHEAD;
    chapter_free(chapter);
}

void archive_free(Archive *archive) {
    for (guint i = 0; i < archive->chapters->len; i++)
        free_chapter(archive, archive->chapters->pdata[i]);
    g_ptr_array_unref(archive->chapters);
    g_hash_table_unref(archive->by_progress);
    g_hash_table_unref(archive->atlas);
    eye_free(archive->eye);
    traits_free(archive->traits);
    cw_emu_free(archive->emu);
    g_free(archive);
}

size_t archive_bytes(const Archive *archive) {
    return archive->bytes + atlas_bytes(archive->atlas);
}

Chapter *archive_chapter(const Archive *archive, uint64_t progress) {
    return g_hash_table_lookup(archive->by_progress, &progress);
}

static void take_state(Archive *archive, Cell *cell, const Cell *offer) {
    Cell old = *cell;
    cell->route = route_hold(offer->route);
    cell->shot = shot_hold(offer->shot, &archive->bytes);
    route_release(old.route, &archive->bytes);
    shot_release(old.shot, &archive->bytes);
}

static void list_chapter(Archive *archive, Chapter *chapter) {
    guint at = archive->chapters->len;
    while (at > 0 && ((Chapter *)archive->chapters->pdata[at - 1])->score < chapter->score)
        at--;
    g_ptr_array_insert(archive->chapters, (gint)at, chapter);
    g_hash_table_add(archive->by_progress, chapter);
}

static uint64_t novelty_key(const Cell *cell) {
    return cell->kind == CELL_PLACE ? cell->at.place : hash_pair(cell->at.area, cell->at.local);
}

/* Places that few chapters have seen go first, which draws each new chapter towards the unknown. Local
 * changes are followed up close to where they happened before they are carried further. */
void archive_enqueue(const Archive *archive, Chapter *chapter, Cell *cell, bool is_frontier) {
    const Site *site = atlas_find(archive->atlas, novelty_key(cell));
    uint32_t visits = site ? site->visits : 0;
    int level = cell->kind == CELL_PLACE ? (int)(3 * log2(1.0 + visits))
                                         : cell->distance / 2 + (int)log2(1.0 + visits);
    if (is_frontier)
        level = MIN(level, FRONTIER_LEVELS - 1);
    else
        level = MIN(FRONTIER_LEVELS + level / 3 + (int)(2 * log2(1.0 + cell->retries)), QUEUE_LEVELS - 1);
    chapter_enqueue(chapter, cell, level);
}

Cell *archive_offer(Archive *archive, const Sight *sight, const Cell *offer, bool *is_new) {
    Chapter *chapter = archive_chapter(archive, sight->progress);
    if (!chapter) {
        chapter = chapter_new(sight->progress, sight->score);
        archive->bytes += sizeof *chapter + CHAPTER_OVERHEAD;
        list_chapter(archive, chapter);
    }
    Cell fresh = {.at = offer->at,
                  .distance = offer->distance,
                  .talking = offer->talking,
                  .follows_event = offer->follows_event};
    Cell *cell = chapter_find(chapter, &offer->at, &fresh.kind, &fresh.key);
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
    chapter_add(chapter, cell);
    archive_enqueue(archive, chapter, cell, true);
    if (cell->kind == CELL_PLACE || cell->distance == 0)
        atlas_site(archive->atlas, novelty_key(cell))->visits++;
    return cell;
}

/* Moves `cell` into `chapter`, or frees it if another cell already has its place there. */
static void readmit(Archive *archive, Chapter *chapter, Cell *cell) {
    if (chapter_find(chapter, &cell->at, &cell->kind, &cell->key)) {
        free_cell(archive, cell);
        return;
    }
    chapter_add(chapter, cell);
    archive_enqueue(archive, chapter, cell, !cell->retries);
}

static void merge(Archive *archive, Chapter *kept, Chapter *gone) {
    for (guint i = 0; i < gone->cells->len; i++)
        readmit(archive, kept, gone->cells->pdata[i]);
    kept->led_on |= gone->led_on;
    chapter_clear(gone);
    free_chapter(archive, gone);
}

static int by_size(const void *one, const void *other) {
    guint first = (*(Chapter *const *)one)->cells->len, second = (*(Chapter *const *)other)->cells->len;
    return (first < second) - (first > second);
}

void archive_regroup(Archive *archive) {
    g_autoptr(GPtrArray) chapters = archive->chapters;
    archive->chapters = g_ptr_array_new();
    g_hash_table_remove_all(archive->by_progress);
    g_ptr_array_sort(chapters, by_size);
    for (guint i = 0; i < chapters->len; i++) {
        Chapter *chapter = chapters->pdata[i];
        shot_restore(((Cell *)chapter->cells->pdata[0])->shot, archive->emu);
        Sight sight = eye_open(archive->eye);
        Chapter *same = archive_chapter(archive, sight.progress);
        if (same) {
            merge(archive, same, chapter);
            continue;
        }
        chapter->key = sight.progress;
        chapter->score = sight.score;
        list_chapter(archive, chapter);
    }
}

/* Keeps the first cell, and one in `stride` of the others. */
static void thin(Archive *archive, Chapter *chapter, guint stride) {
    g_autoptr(GPtrArray) cells = g_ptr_array_ref(chapter->cells);
    chapter_clear(chapter);
    chapter->failures /= stride;
    for (guint i = 0; i < cells->len; i++) {
        if (i % stride == 0)
            readmit(archive, chapter, cells->pdata[i]);
        else
            free_cell(archive, cells->pdata[i]);
    }
}

void archive_shrink(Archive *archive, size_t bytes) {
    enum { CHAPTERS_SPARED = 2 };
    if (atlas_bytes(archive->atlas) > bytes / 2)
        g_hash_table_remove_all(archive->atlas);
    GPtrArray *chapters = archive->chapters;
    for (guint i = chapters->len; i > CHAPTERS_SPARED && archive_bytes(archive) > bytes; i--)
        thin(archive, chapters->pdata[i - 1], G_MAXUINT);
    while (chapters->len > CHAPTERS_SPARED && archive_bytes(archive) > bytes &&
           chapters->len * sizeof(Chapter) > bytes / 8) {
        Chapter *last = g_ptr_array_steal_index(chapters, chapters->len - 1);
        g_hash_table_remove(archive->by_progress, last);
        free_chapter(archive, last);
    }
    for (size_t before = SIZE_MAX; archive_bytes(archive) > bytes && archive_bytes(archive) < before;) {
        before = archive_bytes(archive);
        for (guint i = 0; i < MIN(chapters->len, CHAPTERS_SPARED); i++)
            thin(archive, chapters->pdata[i], 2);
    }
}
