/* Pictures and songs, with their records. Pictures are written afresh in GB Studio's customary colours,
 * because version 4 reads some other colours differently. */
#include "base/files.h"
#include "base/pngfile.h"
#include "export/exporter.h"
#include "gbs/build/build.h"
#include "gbs/model/flow.h"

#include <string.h>

enum { TILE = 8 };

/* Adds the asset's file, and returns the start of its record. */
static json_t *add_file(Exporter *exporter, const char *folder, const char *filename, const char *extension,
                        cw_buffer contents, const char **record_path) {
    const char *dot = strrchr(filename, '.'), *root = pool_printf(exporter->memory, "assets/%s", folder);
    const char *path = export_path(
        exporter, root, dot ? pool_strndup(exporter->memory, filename, (size_t)(dot - filename)) : filename);
    const char *stem = path + strlen(root) + 1;
    files_take(exporter->files, pool_printf(exporter->memory, "%s.%s", path, extension), contents);
    *record_path = pool_printf(exporter->memory, "project/%s/%s", folder, stem);
    return json_pack("{s:s,s:s++}", "name", stem, "filename", stem, ".", extension);
}

/* Takes over `fields`, which are the rest of the record. `type` is such as "sprite". */
static void write_picture(Exporter *exporter, const char *type, const char *id, const char *filename,
                          const Picture *source, json_t *fields) {
    const char *path;
    json_t *record = add_file(exporter, pool_printf(exporter->memory, "%ss", type), filename, "png",
                              pngfile_from_picture(source, IMAGE_GREENS), &path);
    const char *prefix = strcmp(type, "background") == 0 ? "bg" : type;
    json_object_update_new(
        record, json_pack("{s:s,s:s,s:i,s:i}", "id", id, "symbol",
                          export_symbol(exporter, prefix, json_string_value(json_object_get(record, "name"))),
                          "width", source->width, "height", source->height));
    json_object_update_new(record, fields);
    export_resource(exporter, path, type, record);
}

/* ---- Sprites ---- */

const GbsAsset *export_sheet(const Exporter *exporter, const char *id) {
    const GbsAsset *sheet = gbs_find_asset(exporter->project, GBS_SPRITE, id);
    return sheet && gbs_frame_count(sheet) > 0 ? sheet : NULL;
}

GbsAnimation export_animation_of(const GbsActor *actor) {
    if (!gbs_actor_shows_direction(actor))
        return GBS_RUNS_THROUGH_FRAMES;
    if (actor->movement == GBS_STATIC)
        return actor->animate ? GBS_RUNS_THROUGH_FRAMES : GBS_IS_POSED;
    return actor->animate ? GBS_WALKS_ON_THE_SPOT : GBS_WALKS;
}

/* An actor blocks two rows of tiles, and the player stands on one. */
static const char *write_sprite(Exporter *exporter, const GbsAsset *sheet, GbsAnimation animation,
                                bool is_player, int slot) {
    const char *key = pool_printf(exporter->memory, "%d %d %d %d", sheet->index, animation, is_player, slot);
    const char *any_key = pool_printf(exporter->memory, "%d", sheet->index);
    if (json_object_get(exporter->sprites, key))
        return json_string_value(json_object_get(exporter->sprites, key));
    const char *id = json_object_get(exporter->sprites, any_key) ? export_new_id(exporter)
                                                                 : export_id(exporter, sheet, sheet->id);
    json_object_set_new(exporter->sprites, key, json_string(id));
    json_object_set_new(exporter->sprites, any_key, json_true());

    int frames = gbs_frame_count(sheet);
    json_t *state = json_pack("{s:n,s:s}", "id", "name", "");
    json_object_update_new(state, gbs_new_animations(&exporter->id_stream, animation, frames, slot));
    Picture strip = picture_crop(exporter->memory, sheet->picture,
                                 (Rectangle){0, 0, frames * GBS_FRAME_SIDE, GBS_FRAME_SIDE});
    write_picture(exporter, "sprite", id, sheet->filename, &strip,
                  json_pack("{s:i,s:s,s:i,s:i,s:i,s:i,s:i,s:i,s:i,s:[o]}", "numTiles", 2 * frames, "checksum",
                            "", "canvasWidth", GBS_FRAME_SIDE, "canvasHeight", GBS_FRAME_SIDE, "boundsX", 0,
                            "boundsY", 0, "boundsWidth", GBS_FRAME_SIDE, "boundsHeight",
                            is_player ? TILE : GBS_FRAME_SIDE, "animSpeed", 15, "states", state));
    return id;
}

const char *export_player_sprite(Exporter *exporter, const GbsAsset *sheet) {
    return write_sprite(exporter, sheet, gbs_sheet_has_directions(sheet) ? GBS_WALKS : GBS_KEEPS_FIRST_FRAME,
                        true, 0);
}

const char *export_actor_sprite(Exporter *exporter, const GbsActor *actor) {
    const GbsAsset *sheet = export_sheet(exporter, actor->sprite_id);
    return sheet ? write_sprite(exporter, sheet, export_animation_of(actor), false,
                                export_actor_slot(exporter, actor, sheet))
                 : "";
}

const char *export_avatar(Exporter *exporter, const GbsAsset *sheet) {
    if (!json_object_get(exporter->avatars, sheet->id)) {
        const char *id = export_new_id(exporter);
        json_object_set_new(exporter->avatars, sheet->id, json_string(id));
        Picture face = picture_new(exporter->memory, GBS_FRAME_SIDE, GBS_FRAME_SIDE, SHADE_WHITE);
        picture_draw(&face, 0, 0, sheet->picture, false);
        write_picture(exporter, "avatar", id, sheet->filename, &face, json_object());
    }
    return json_string_value(json_object_get(exporter->avatars, sheet->id));
}

/* ---- The rest ---- */

static void write_background(Exporter *exporter, const GbsAsset *background) {
    const Picture *source = background->picture;
    int width = source->width / TILE, height = source->height / TILE;
    write_picture(
        exporter, "background", export_id(exporter, background, background->id), background->filename, source,
        json_pack("{s:i,s:i,s:i,s:i,s:b,s:o}", "width", width, "height", height, "imageWidth", source->width,
                  "imageHeight", source->height, "autoColor", false, "tileColors",
                  export_runs(background->tile_palettes, background->tile_palettes ? width * height : 0)));
}

static void write_song(Exporter *exporter, const GbsAsset *song) {
    cw_buffer mod = {g_memdup2(song->bytes, song->size), song->size};
    bool is_retimed = export_retime_song(mod.data, mod.size);
    if (!is_retimed)
        export_note(exporter, NULL,
                    "The song \"%s\" plays 7%% faster, because its speeds cannot be rewritten.", song->name);
    const char *path;
    json_t *record = add_file(exporter, "music", song->filename, "mod", mod, &path);
    json_object_update_new(record,
                           json_pack("{s:s,s:s,s:s,s:{s:b}}", "id", export_id(exporter, song, song->id),
                                     "symbol", export_symbol(exporter, "song", song->name), "type", "mod",
                                     "settings", "disableSpeedConversion", is_retimed));
    export_resource(exporter, path, "music", record);
}

static const Picture *ui_picture(Exporter *exporter, const char *name) {
    const GbsAsset *asset = gbs_find_asset(exporter->project, GBS_UI, name);
    return asset && asset->picture ? asset->picture : gbs_built_in_ui(exporter->memory, name);
}

static void write_interface(Exporter *exporter) {
    files_take(exporter->files, "assets/ui/frame.png",
               pngfile_from_picture(ui_picture(exporter, "frame"), IMAGE_GREENS));
    files_take(exporter->files, "assets/ui/cursor.png",
               pngfile_from_picture(ui_picture(exporter, "cursor"), IMAGE_GREENS));
    write_picture(exporter, "font", EXPORT_FONT_ID, "ascii", ui_picture(exporter, "ascii"), json_object());
    const Picture *emotes = ui_picture(exporter, "emotes");
    for (int i = 0; i < GBS_EMOTE_COUNT; i++) {
        Picture emote = picture_crop(exporter->memory, emotes,
                                     (Rectangle){i * GBS_FRAME_SIDE, 0, GBS_FRAME_SIDE, GBS_FRAME_SIDE});
        write_picture(exporter, "emote", pool_printf(exporter->memory, "emote-%s", gbs_emote_name(i)),
                      gbs_emote_name(i), &emote, json_object());
    }
}

static void note_moving_tiles(Exporter *exporter) {
    const GbsAssetList *backgrounds = &exporter->project->assets[GBS_BACKGROUND];
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < backgrounds->count; i++)
        if (backgrounds->items[i]->motion || backgrounds->items[i]->motion_fault)
            g_string_append_printf(names, "%s\"%s\"", names->len ? ", " : "", backgrounds->items[i]->name);
    if (names->len)
        export_note(exporter, NULL,
                    "Moving tiles (cwMovingTiles), such as water, stand still in these backgrounds: %s.",
                    names->str);
}

void export_write_assets(Exporter *exporter) {
    note_moving_tiles(exporter);
    for (GbsAssetKind kind = GBS_BACKGROUND; kind <= GBS_SONG; kind++) {
        for (int i = 0; i < exporter->project->assets[kind].count; i++) {
            const GbsAsset *asset = exporter->project->assets[kind].items[i];
            const char *key = pool_printf(exporter->memory, "%d", i);
            if (asset->state == GBS_FILE_BAD)
                export_note(exporter, NULL, "%s %s, so it is left out.", asset->path, asset->problem);
            if (asset->state != GBS_FILE_OK)
                continue;
            if (kind == GBS_BACKGROUND)
                write_background(exporter, asset);
            else if (kind == GBS_SONG)
                write_song(exporter, asset);
            else if (gbs_frame_count(asset) > 0 && !json_object_get(exporter->sprites, key) &&
                     !json_object_get(exporter->avatars, asset->id))
                write_sprite(exporter, asset,
                             gbs_sheet_has_directions(asset) ? GBS_WALKS : GBS_RUNS_THROUGH_FRAMES, false,
                             exporter->sprite_slots[i]);
        }
    }
    write_interface(exporter);
}
