/* The files of an imported pack. docs/import.md has the format. */
#include "import/importer.h"

#include "base/files.h"
#include "base/pngfile.h"
#include "gbs/write/write.h"

#include <string.h>

enum { LONGEST_LINE = 100 };

/* ---- JSON for people: what fits on a line stays on one ---- */

static void append_json(GString *text, json_t *value, int indent) {
    g_autofree char *line = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    bool list = json_is_array(value);
    if ((!list && !json_is_object(value)) || strlen(line) + (size_t)indent <= LONGEST_LINE) {
        g_string_append(text, line);
        return;
    }
    void *entry = json_object_iter(value);
    for (size_t i = 0; i < json_array_size(value) || entry;
         i++, entry = json_object_iter_next(value, entry)) {
        g_string_append_printf(text, "%s\n%*s", i > 0 ? "," : list ? "[" : "{", indent + 2, "");
        if (entry) {
            g_autoptr(json_t) key = json_string(json_object_iter_key(entry));
            append_json(text, key, 0);
            g_string_append(text, ": ");
        }
        append_json(text, list ? json_array_get(value, i) : json_object_iter_value(entry), indent + 2);
    }
    g_string_append_printf(text, "\n%*s%c", indent, "", list ? ']' : '}');
}

/* Takes over `value`. */
static void add_json(cw_files *files, const char *path, json_t *value) {
    GString *text = g_string_new(NULL);
    append_json(text, value, 0);
    json_decref(value);
    files_take(files, path, buffer_from_string(g_string_append_c(text, '\n')));
}

/* These leave out what is usual. */
static void put_list(json_t *record, const char *key, json_t *list) {
    if (json_array_size(list) > 0)
        json_object_set(record, key, list);
    json_decref(list);
}

static void put_flag(json_t *record, const char *key, bool value) {
    if (value)
        json_object_set_new(record, key, json_true());
}

static void put_number(json_t *record, const char *key, int value, int usual) {
    if (value != usual)
        json_object_set_new(record, key, json_integer(value));
}

static json_t *new_area(Rectangle area) {
    return json_pack("[i,i,i,i]", area.x, area.y, area.width, area.height);
}

static json_t *new_point(TilePoint at) {
    return json_pack("[i,i]", at.x, at.y);
}

/* ---- Templates ---- */

static json_t *new_picture(Importer *importer, cw_files *files, const Drawing *drawing, const Tile *tiles,
                           const char *ending) {
    g_autoptr(Pool) scratch = pool_new();
    Picture drawn = picture_new(scratch, 8 * drawing->width, 8 * drawing->height, SHADE_WHITE);
    for (int y = 0; y < drawn.height; y++)
        for (int x = 0; x < drawn.width; x++)
            picture_set(&drawn, x, y, (uint8_t)drawing_shade(drawing, tiles, x, y));
    const char *name = pool_printf(importer->memory, "%s%s", drawing->template.name, ending);
    files_take(files, pool_printf(importer->memory, "scenes/%s", name),
               pngfile_from_picture(&drawn, IMAGE_GREENS));
    return json_string(name);
}

/* The palette of each of `tiles`, or without them the walls. */
static json_t *new_grid(const Drawing *drawing, const Tile *tiles) {
    json_t *rows = json_array();
    for (int y = 0; y < drawing->height; y++) {
        char row[MASK_SIDE + 1] = {0};
        for (int x = 0; x < drawing->width; x++)
            row[x] = (char)(tiles                                ? '0' + tiles[y * drawing->width + x].palette
                            : mask_has(&drawing->walls, x, y)    ? '#'
                            : mask_has(&drawing->shutters, x, y) ? 'o'
                                                                 : '.');
        json_array_append_new(rows, json_string(row));
    }
    return rows;
}

static void put_colours(json_t *record, const Drawing *drawing) {
    json_t *palettes = json_array();
    for (int i = 0; i < drawing->colours.palette_count; i++)
        json_array_append_new(palettes, import_new_palette(&drawing->colours.palettes[i]));
    put_list(record, "palettes", palettes);
    if (drawing->colours.palette_count > 1)
        put_list(record, "colours", new_grid(drawing, drawing->tiles));
    if (drawing->colours.palette_count > 1 && drawing->other)
        put_list(record, "other-colours", new_grid(drawing, drawing->other));
}

static json_t *new_fixed(const Drawing *drawing) {
    json_t *areas = json_array();
    Mask left = drawing->fixed;
    for (TilePoint at = MASK_START; mask_next(&left, &at);) {
        Rectangle area = {at.x, at.y, 1, 1};
        while (mask_has(&left, area.x + area.width, area.y))
            area.width++;
        while (mask_count_in(&left, (Rectangle){area.x, area.y + area.height, area.width, 1}) == area.width)
            area.height++;
        left = mask_minus(left, mask_of(area));
        json_array_append_new(areas, new_area(area));
    }
    return areas;
}

static json_t *new_exit(const DrawnExit *exit) {
    json_t *record =
        json_pack("{s:s,s:o,s:o,s:o*,s:s*}", "kind", DRAWN_EXIT_NAMES[exit->kind], "trigger",
                  new_area(exit->trigger), "arrival", new_point(exit->arrival), "area",
                  memcmp(&exit->area, &exit->trigger, sizeof exit->area) == 0 ? NULL : new_area(exit->area),
                  "tag", exit->tag[0] ? exit->tag : NULL);
    put_flag(record, "shut", exit->shut);
    put_flag(record, "unseen", exit->unseen);
    return record;
}

static json_t *new_resident(const Resident *resident) {
    json_t *record =
        json_pack("{s:s,s:s,s:o,s:s,s:s}", "name", resident->name, "sprite", resident->sprite, "at",
                  new_point(resident->at), "direction", gbs_direction_name(resident->direction), "movement",
                  gbs_movement_name(resident->movement));
    put_number(record, "speed", resident->move_speed, 1);
    put_number(record, "animation-speed", resident->anim_speed, 3);
    put_number(record, "frame", resident->frame, 0);
    put_flag(record, "animate", resident->animate);
    put_list(record, "script", gbs_script_to_json(resident->script));
    put_list(record, "start", gbs_script_to_json(resident->start_script));
    return record;
}

static void put_items(json_t *record, const Drawing *drawing) {
    json_t *exits = json_array(), *points = json_array(), *actors = json_array(), *triggers = json_array();
    for (int i = 0; i < drawing->exit_count; i++)
        json_array_append_new(exits, new_exit(&drawing->exits[i]));
    for (int i = 0; i < drawing->point_count; i++)
        json_array_append_new(points,
                              json_pack("{s:s,s:o}", "kind", DRAWN_POINT_NAMES[drawing->points[i].kind], "at",
                                        new_point(drawing->points[i].at)));
    for (int i = 0; i < drawing->resident_count; i++)
        json_array_append_new(actors, new_resident(&drawing->residents[i]));
    for (const DrawnTrigger *trigger = drawing->triggers;
         trigger && trigger < drawing->triggers + drawing->trigger_count; trigger++)
        if (trigger->script->first)
            json_array_append_new(triggers, json_pack("{s:s,s:o,s:o}", "name", trigger->name, "area",
                                                      new_area(trigger->area), "script",
                                                      gbs_script_to_json(trigger->script)));
    put_list(record, "exits", exits);
    put_list(record, "points", points);
    put_list(record, "actors", actors);
    put_list(record, "triggers", triggers);
    put_list(record, "script", gbs_script_to_json(drawing->script));
}

static void write_template(Importer *importer, cw_files *files, const Drawing *drawing) {
    const Template *template = &drawing->template;
    json_t *picture = new_picture(importer, files, drawing, drawing->tiles, ".png");
    json_t *other =
        drawing->other ? new_picture(importer, files, drawing, drawing->other, ".other.png") : NULL;
    json_t *record = json_pack("{s:s,s:[s*],s:o,s:o*,s:b}", "noun", template->noun, "regions",
                               template->region_count ? template->regions[0] : NULL, "picture", picture,
                               "other-picture", other, "mirror", template->mirror);
    if (template->purposes)
        put_list(record, "purposes", json_pack("[s]", PURPOSE_NAMES[g_bit_nth_lsf(template->purposes, -1)]));
    json_object_set_new(record, "indoors", json_boolean(drawing->setting == DRAWN_INDOORS));
    put_flag(record, "exact", drawing->exact);
    put_list(record, "walls", new_grid(drawing, NULL));
    put_list(record, "fixed", new_fixed(drawing));
    put_colours(record, drawing);
    put_items(record, drawing);
    add_json(files, pool_printf(importer->memory, "scenes/%s.json", template->name), record);
}

/* ---- Regions, sprites and words ---- */

bool import_is_built_in_region(const char *name) {
    g_autofree char *path = g_strdup_printf("content/scenery/regions/%s.json", name);
    return resource_find(path) != NULL;
}

/* The built-in region that lends its music, creatures and battle backdrop: one that the names mention, or
 * else one as open or as shut in as the scenes are. */
static const char *likeness_of(const Importer *importer, const char *region, bool *named) {
    static const char *const WORDS[][2] = {{"forest", "forest"}, {"wood", "forest"}, {"sewer", "sewer"},
                                           {"temple", "temple"}, {"cave", "caves"},  {"dungeon", "caves"}};
    int outdoors = 0, scenes = 0, mentions[G_N_ELEMENTS(WORDS)] = {0};
    for (const Import *import = importer->imports; import < importer->imports + importer->import_count;
         import++) {
        const Drawing *drawing = import->drawing;
        if (!template_lists(&drawing->template, region))
            continue;
        scenes++;
        for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
            mentions[i] += strstr(region, WORDS[i][0]) || strstr(drawing->template.name, WORDS[i][0]);
        outdoors += drawing->setting == DRAWN_OUTDOORS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
        if (2 * mentions[i] > scenes) {
            *named = true;
            return WORDS[i][1];
        }
    return 3 * outdoors >= scenes ? "forest" : "temple";
}

static void write_region(Importer *importer, cw_files *files, const char *name, const char *like) {
    json_t *record = json_pack("{s:s}", "like", like);
    for (int dungeon = false; dungeon <= true; dungeon++) {
        const char *tileset = pool_printf(importer->memory, dungeon ? "%s_dungeon" : "%s_tiles", name);
        json_t *settings =
            import_write_tileset(importer, files, tileset, name, dungeon ? DRAWN_INDOORS : DRAWN_OUTDOORS,
                                 library_region(importer->built_in, like)->tileset);
        if (!settings) {
            import_note(importer, NULL, "With --packs-only, region %s has no boards or dungeons: %s.", name,
                        importer->exact ? "they would not be as drawn"
                                        : "none of its scenes has a floor that repeats");
            break;
        }
        add_json(files, pool_printf(importer->memory, "tilesets/%s/tileset.json", tileset), settings);
        json_object_set_new(record, dungeon ? "dungeon" : "tileset", json_string(tileset));
    }
    add_json(files, pool_printf(importer->memory, "regions/%s.json", name), record);
}

/* Returns the regions' names, as the keys of an object. */
static json_t *write_regions(Importer *importer, cw_files *files, json_t *names) {
    json_t *regions = json_object();
    for (int i = 0; i < importer->import_count; i++) {
        const Template *template = &importer->imports[i].drawing->template;
        const char *name = template->region_count ? template->regions[0] : NULL;
        if (!name || json_object_get(regions, name))
            continue;
        json_object_set_new(regions, name, json_true());
        if (import_is_built_in_region(name))
            continue;
        bool named = false;
        write_region(importer, files, name, likeness_of(importer, name, &named));
        char *title = g_strdelimit(pool_strdup(importer->memory, name), "_", ' ');
        title[0] = g_ascii_toupper(title[0]);
        if (!named)
            json_object_set_new(names, pool_printf(importer->memory, "region_name/%s", name),
                                g_str_has_suffix(name, importer->slug)
                                    ? json_pack("[s,s,s]", "Old Quarter", "Outer Reach", "High Ward")
                                    : json_pack("[s]", title));
    }
    return regions;
}

static void write_manifest(Importer *importer, cw_files *files) {
    const char *author = importer->project->author;
    bool credited = author[0] && !g_str_has_prefix(author, "___");
    const char *credit = pool_printf(importer->memory, "Art and scenes from %s%s%s.", importer->title,
                                     credited ? " by " : "", credited ? author : "");
    add_json(files, "pack.json",
             json_pack("{s:i,s:s,s:[s],s:o*}", "format", PACK_FORMAT, "name", importer->title, "credits",
                       credit, "palettes", import_new_palettes(importer)));
}

/* ---- Notes ---- */

static void append_line(GString *text, const char *before, const char *line) {
    size_t start = g_string_append(text, before)->len;
    g_string_append(text, line);
    for (char *c = text->str + start; *c; c++)
        *c = g_ascii_iscntrl(*c) ? ' ' : *c;
    g_string_append_c(text, '\n');
}

static void append_notes(GString *text, const Importer *importer, const GbsScene *scene) {
    g_autofree char *title = scene ? gbs_scene_title(scene) : g_strdup("The whole project");
    for (int i = 0, count = 0; i < importer->note_count; i++) {
        if (importer->notes[i].scene != scene)
            continue;
        if (count++ == 0)
            append_line(text, "\n## ", title);
        append_line(text, "- ", importer->notes[i].text);
    }
}

static void write_notes(Importer *importer, cw_files *files, json_t *regions) {
    int used = 0, exits = 0;
    for (int i = 0; i < importer->import_count; i++) {
        used += importer->imports[i].drawing->template.region_count > 0;
        exits += importer->imports[i].drawing->template.region_count > 0
                     ? importer->imports[i].drawing->exit_count
                     : 0;
    }
    GString *text = g_string_new(NULL);
    g_string_append_printf(
        text, "Scenes: %d. Templates: %d, of which games use %d. Exits: %d. Sprites: %d.\n",
        importer->project->scene_count, importer->import_count, used, exits, importer->sprite_count);
    g_string_append(text, used > 0 ? "Regions: "
                                   : "No scene is a place to walk in, so games will have built-in scenes");
    for (void *entry = json_object_iter(regions); entry; entry = json_object_iter_next(regions, entry))
        g_string_append_printf(text, "%s%s", entry == json_object_iter(regions) ? "" : ", ",
                               json_object_iter_key(entry));
    g_string_append(text, ".\n");
    append_notes(text, importer, NULL);
    for (int i = 0; i < importer->project->scene_count; i++)
        append_notes(text, importer, importer->project->scenes[i]);
    files_take(files, "notes.md", buffer_from_string(text));
}

cw_files *import_write(Importer *importer) {
    cw_files *files = files_new();
    write_manifest(importer, files);
    g_autoptr(json_t) names = json_object(), regions = write_regions(importer, files, names);
    for (int i = 0; i < importer->import_count; i++)
        write_template(importer, files, importer->imports[i].drawing);
    import_write_sprites(importer, files, names);
    import_write_ui(importer, files);
    import_write_music(importer, files);
    if (json_object_size(names) > 0)
        add_json(files, "grammars/own-names.json", json_incref(names));
    write_notes(importer, files, regions);
    return files;
}
