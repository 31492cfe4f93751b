#include "cartwright/import.h"

#include "base/error.h"
#include "content/drawing/placement.h"
#include "content/library/library.h"
#include "gbs/model/store.h"
#include "import/importer.h"

#include <string.h>

enum { LEAST_GROUND = 8, LONGEST_NAME = 40, WRITTEN_PERCENT = 8 };

void import_note(Importer *importer, const GbsScene *scene, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = pool_adopt(importer->memory, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    char *key = pool_printf(importer->memory, "%d %s", scene ? scene->index : -1, text);
    if (g_hash_table_add(importer->noted, key))
        *pool_append(importer->memory, importer->notes, importer->note_count) = (Note){scene, text};
}

const char *import_name(Importer *importer, const char *kind, const char *wanted) {
    g_autofree char *slug = gbs_slug(wanted);
    slug[MIN(strlen(slug), LONGEST_NAME)] = '\0';
    const char *name = pool_strdup(importer->memory, slug);
    for (int number = 2;
         !g_hash_table_add(importer->names, pool_printf(importer->memory, "%s/%s", kind, name)); number++)
        name = pool_printf(importer->memory, "%s_%d", slug, number);
    return name;
}

/* GB Studio's own samples have "___PROJECT_NAME___" and a file called "project". */
static const char *title_of(Pool *memory, const GbsProject *project) {
    if (project->name[0] && !g_str_has_prefix(project->name, "___"))
        return project->name;
    g_autofree char *whole = g_canonicalize_filename(project->path, NULL),
                    *file = g_filename_display_basename(whole);
    g_autofree char *folder = g_path_get_dirname(whole);
    file[strcspn(file, ".")] = '\0';
    return g_str_equal(file, "project") ? pool_adopt(memory, g_filename_display_basename(folder), g_free)
                                        : pool_strdup(memory, file);
}

static const char *region_of(Importer *importer, const GbsScene *scene) {
    const char *marked = mark_in_scene(importer->memory, scene, "region");
    if (marked && marked[0])
        return pool_adopt(importer->memory, gbs_slug(marked), g_free);
    return import_is_built_in_region(importer->slug) ? pool_printf(importer->memory, "my_%s", importer->slug)
                                                     : importer->slug;
}

static void describe(Importer *importer, const Import *import) {
    const GbsScene *scene = import->scene;
    Template *template = &import->drawing->template;
    g_autofree char *title = gbs_scene_title(scene);
    template->name = import_name(importer, "scene", title);
    const char *purpose = mark_in_scene(importer->memory, scene, "purpose"),
               *mirror = mark_in_scene(importer->memory, scene, "mirror");
    if (purpose && word_index(purpose, PURPOSE_NAMES) >= 0)
        template->purposes = 1U << word_index(purpose, PURPOSE_NAMES);
    else if (purpose)
        import_note(importer, scene, "The purpose %s",
                    word_unknown(importer->memory, purpose, PURPOSE_NAMES));
    import->drawing->exact = importer->exact;
    import->drawing->fixed = find_lettering(import->drawing);
    template->mirror =
        !importer->exact && (mirror ? mark_says_yes(mirror) : mask_count(import->drawing->fixed) == 0);
    const GbsAsset *background = gbs_find_asset(importer->project, GBS_BACKGROUND, scene->background_id);
    if (background->motion || background->motion_fault)
        import_note(importer, scene, "Its moving tiles stand still: a template has one picture.");
    if (json_array_size(json_object_get(scene->source, "parallax")) > 0)
        import_note(importer, scene, "Its parallax is left out.");
}

/* Each piece of ground needs an exit or a point to say that it is one. */
static void mark_bare_ground(Importer *importer, const Import *import) {
    Drawing *drawing = import->drawing;
    Mask left = import->reached;
    drawing_analyse(importer->memory, drawing);
    for (int i = 0; i < drawing->part_count; i++)
        left = mask_minus(left, drawing->parts[i].ground);
    for (TilePoint at = MASK_START; mask_next(&left, &at) && drawing->point_count < DRAWING_MOST_ITEMS;) {
        DrawnPart part = {.ground = mask_flood(left, mask_at(at))};
        left = mask_minus(left, part.ground);
        Placement placement = placement_of_part(drawing, &part);
        if (mask_count(part.ground) >= LEAST_GROUND)
            *pool_append(importer->memory, drawing->points, drawing->point_count) =
                (DrawnPoint){POINT_START, placement_start(&placement)};
    }
    drawing_analyse(importer->memory, drawing);
}

static bool has_point(const Drawing *drawing, const DrawnPart *part, SpotKind kind) {
    for (int i = 0; i < drawing->point_count; i++)
        if (drawing->points[i].kind == (int)kind &&
            mask_has(&part->ground, drawing->points[i].at.x, drawing->points[i].at.y))
            return true;
    return false;
}

/* Roomy places off the paths, for the kinds of point that the maker has not marked. */
static void suggest_points(Importer *importer, Drawing *drawing, const DrawnPart *part) {
    static const int WANTED[SPOT_KIND_COUNT] = {[SPOT_KEY] = 2, [SPOT_DECORATION] = 3};
    Placement placement = placement_of_part(drawing, part);
    for (int i = 0; i < drawing->resident_count; i++)
        placement_place_actor(&placement, drawing->residents[i].at, false);
    for (SpotKind kind = 0; kind < SPOT_KIND_COUNT; kind++) {
        SceneSpot spot;
        for (int left = has_point(drawing, part, kind) ? 0 : WANTED[kind];
             left > 0 && drawing->point_count < DRAWING_MOST_ITEMS &&
             placement_find_spot(&placement, kind, &spot);
             left--)
            if (!mask_has(&placement.paths, spot.at.x, spot.at.y))
                *pool_append(importer->memory, drawing->points, drawing->point_count) =
                    (DrawnPoint){(int)kind, spot.at};
    }
}

static void study(Importer *importer, Import *import, const char *unused) {
    Drawing *drawing = import->drawing;
    describe(importer, import);
    import_exits(importer, import);
    import_place(importer, import);
    mark_bare_ground(importer, import);
    import_cast(importer, import);
    import_try_scripts(importer, import);
    if (drawing->part_count > 1)
        import_note(importer, import->scene,
                    "The ground of template %s is in %d parts that do not connect. A room uses one of them.",
                    drawing->template.name, drawing->part_count);
    if (!unused &&
        100 * mask_count(mask_and(drawing->fixed, drawing->floor)) >
            WRITTEN_PERCENT * mask_count(drawing->floor) &&
        !mark_in_scene(importer->memory, import->scene, "fixed"))
        unused = "Its floor is covered in writing";
    unused = drawing->part_count == 0                                   ? "It has no ground to walk on"
             : mark_in_scene(importer->memory, import->scene, "region") ? NULL
                                                                        : unused;
    if (unused) {
        import_note(importer, import->scene, "%s, so template %s is in no region and games do not use it.",
                    unused, drawing->template.name);
        return;
    }
    *pool_append(importer->memory, drawing->template.regions, drawing->template.region_count) =
        region_of(importer, import->scene);
}

bool import_is_room(const Importer *importer, const GbsScene *scene) {
    for (int i = 0; i < importer->import_count; i++)
        if (importer->imports[i].scene == scene && importer->imports[i].drawing->template.region_count > 0)
            return true;
    return false;
}

cw_files *cw_import(const cw_project *project, unsigned flags, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GHashTable) noted = g_hash_table_new(g_str_hash, g_str_equal),
                          names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Library) built_in = library_read(NULL, 0, false);
    Importer importer = {memory,
                         project,
                         flags & CW_IMPORT_EXACT,
                         title_of(memory, project),
                         .links = gbs_links(memory, project),
                         .words = vocabulary_new(memory),
                         .built_in = built_in,
                         .noted = noted,
                         .names = names};
    importer.slug = import_name(&importer, "pack", importer.title);
    WalkableMap *walkable = import_walkable(&importer);
    for (int i = 0; i < project->scene_count; i++) {
        marks_check(&importer, project->scenes[i]);
        if (walkable[i].walls)
            import_windows(&importer, &walkable[i]);
    }
    if (importer.import_count > DRAWINGS_IN_A_PACK) {
        error_format(
            error,
            "%s: the project gives more than the %d templates that a pack holds; mark some scenes @skip",
            project->path, DRAWINGS_IN_A_PACK);
        return NULL;
    }
    for (int i = 0; i < importer.import_count; i++)
        study(&importer, &importer.imports[i], walkable[importer.imports[i].scene->index].unused);
    if (project->scene_count > 0)
        import_roles(&importer);
    if (!importer.exact)
        import_patches(&importer);
    for (int i = 0; i < importer.import_count; i++) {
        Drawing *drawing = importer.imports[i].drawing;
        drawing_analyse(memory, drawing);
        for (int part = 0; part < drawing->part_count; part++)
            suggest_points(&importer, drawing, &drawing->parts[part]);
    }
    return import_write(&importer);
}
