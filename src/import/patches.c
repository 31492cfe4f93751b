/* Makes each drawing's other picture, in which its exits are shut and new ones are open. */
#include "import/importer.h"

#include "import/patch.h"

static bool has_side(const Drawing *drawing, const DrawnPart *part, ExitKind side) {
    for (int i = 0; i < drawing->exit_count; i++)
        if (drawing->exits[i].kind == side && !drawing->exits[i].tag[0] &&
            drawing_part_has(part, &drawing->exits[i]))
            return true;
    return false;
}

static void gather_similar(Patcher *patcher) {
    const Drawing *drawing = patcher->drawing;
    const TileStats *stats = drawing->stats;
    for (int i = 0; i < stats->drawing_count && patcher->similar_count < MOST_SIMILAR; i++) {
        const Drawing *other = stats->drawings[(drawing->index + i) % stats->drawing_count];
        if (!drawing->similar[other->index])
            continue;
        Mask *doorways = &patcher->doorways[patcher->similar_count];
        patcher->similar[patcher->similar_count++] = other;
        *doorways = other->fixed;
        for (const DrawnExit *exit = other->exits; exit && exit < other->exits + other->exit_count; exit++)
            if (exit->kind > EXIT_WEST && !exit->unseen)
                mask_add(doorways, (Rectangle){exit->trigger.x, exit->trigger.y - 1, exit->trigger.width,
                                               exit->trigger.height + 1});
    }
}

static void patch_drawing(Importer *importer, const Import *import, Seams *seams) {
    Drawing *drawing = import->drawing;
    Patcher patcher = {importer->memory, seams, .drawing = drawing};
    drawing->other = pool_copy(importer->memory, drawing->tiles,
                               sizeof(Tile) * (size_t)(drawing->width * drawing->height));
    gather_similar(&patcher);
    g_autoptr(GHashTable) floor_tiles = patcher.floor_tiles = g_hash_table_new(NULL, NULL);
    for (TilePoint at = MASK_START; mask_next(&drawing->floor, &at);)
        if (is_bare_floor(drawing, (Rectangle){at.x, at.y, 1, 1}))
            g_hash_table_add(floor_tiles, GINT_TO_POINTER(drawing->numbers[at.y * drawing->width + at.x]));
    Rectangle whole = {0, 0, drawing->width, drawing->height};
    patcher.wall = patch_commonest_block(&patcher, false, whole);
    patcher.floor = patch_commonest_block(&patcher, true, whole);
    for (int i = 0; i < drawing->exit_count; i++)
        mask_add(&patcher.claimed, drawing->exits[i].trigger);
    for (int i = 0; i < drawing->exit_count; i++) {
        DrawnExit *exit = &drawing->exits[i];
        if (!exit->unseen && !patch_close_exit(&patcher, exit))
            import_note(importer, import->scene,
                        "Its %s exit at %d, %d will look open even when it is not used, since no wall of the "
                        "scene fits there.",
                        DRAWN_EXIT_NAMES[exit->kind], exit->trigger.x, exit->trigger.y);
    }
    for (const DrawnPart *part = drawing->parts; part && part < drawing->parts + drawing->part_count; part++)
        for (ExitKind side = EXIT_NORTH; side <= EXIT_WEST; side++)
            if (!has_side(drawing, part, side))
                patch_cut_exit(&patcher, part, side);
}

void import_patches(Importer *importer) {
    Drawing **used = pool_array(importer->memory, Drawing *, (size_t)importer->import_count + 1);
    int count = 0;
    for (int i = 0; i < importer->import_count; i++)
        if (importer->imports[i].drawing->template.region_count > 0)
            used[count++] = importer->imports[i].drawing;
    const TileStats *stats = tile_stats_gather(importer->memory, used, count);
    for (const Import *import = importer->imports;
         import && import < importer->imports + importer->import_count; import++) {
        g_autoptr(Pool) scratch = pool_new();
        if (import->drawing->stats)
            patch_drawing(importer, import, seams_new(scratch, stats));
    }
}
