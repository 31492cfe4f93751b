/* Asset records and files. GB Studio 4's command line builds an old project only if the records also hold
 * what its editor would have worked out: symbols, sprite animations, and lists of fonts, emotes and avatars.
 * GB Studio 1.2.1 ignores all of those. */
#include "base/files.h"
#include "base/pngfile.h"
#include "gbs/build/build.h"
#include "gbs/model/flow.h"
#include "gbs/model/store.h"
#include "gbs/write/animations.h"
#include "gbs/write/writer.h"

#include <string.h>

static void put_symbol(GbsWriter *writer, json_t *record, const char *prefix, const char *name) {
    g_autofree char *slug = gbs_slug(name);
    g_autofree char *wanted = g_strconcat(prefix, "_", slug, NULL);
    g_autofree char *symbol = gbs_unique_name(writer->symbols, wanted, "_");
    put_string(record, "symbol", symbol);
}

static void add_picture(GbsWriter *writer, const char *path, const Picture *source) {
    files_take(writer->files, path, pngfile_from_picture(source, IMAGE_GREENS));
}

/* ---- Sprite sheets ---- */

/* A sheet of 3 or 6 frames is still a plain run of them if it has actors, and none of them turns. */
static bool is_seen_turning(const GbsProject *project, const GbsAsset *sprite) {
    if (!gbs_sheet_has_directions(sprite))
        return false;
    bool has_actors = false;
    for (int i = 0; i < project->scene_count; i++) {
        for (int index = 0; index < project->scenes[i]->actor_count; index++) {
            const GbsActor *actor = project->scenes[i]->actors[index];
            if (strcmp(actor->sprite_id, sprite->id) != 0)
                continue;
            if (gbs_actor_shows_direction(actor))
                return true;
            has_actors = true;
        }
    }
    return !has_actors || strcmp(project->settings.player_sprite_id, sprite->id) == 0;
}

static void describe_sprite(GbsWriter *writer, json_t *record, const GbsAsset *sprite) {
    int frames = gbs_frame_count(sprite);
    put_int(record, "numFrames", frames);
    put_string(record, "type",
               frames == 6   ? "actor_animated"
               : frames == 3 ? "actor"
               : frames == 1 ? "static"
                             : "animated");
    if (sprite->palette)
        put_json(record, "cwPalette", gbs_palette_to_json(sprite->palette));
    if (json_object_get(record, "animations"))
        return;
    gbs_write_restart_ids(writer, sprite->id, 0);
    GbsAnimation animation = is_seen_turning(writer->project, sprite) ? GBS_WALKS : GBS_RUNS_THROUGH_FRAMES;
    json_object_update_new(record, gbs_new_animations(&writer->ids, animation, frames, 0));
    json_object_update_new(record, json_pack("{s:i,s:i,s:i,s:i,s:i,s:i}", "canvasWidth", GBS_FRAME_SIDE,
                                             "canvasHeight", GBS_FRAME_SIDE, "boundsX", 0, "boundsY", 0,
                                             "boundsWidth", GBS_FRAME_SIDE, "boundsHeight", GBS_FRAME_SIDE));
}

/* ---- The three lists of 1.2 ---- */

static void describe_background(GbsWriter *writer, json_t *record, const GbsAsset *background) {
    int width = background->picture->width / 8, height = background->picture->height / 8;
    put_int(record, "width", width);
    put_int(record, "height", height);
    put_int(record, "imageWidth", background->picture->width);
    put_int(record, "imageHeight", background->picture->height);
    if (background->motion)
        put_json(record, "cwMovingTiles", gbs_motion_to_json(background->motion));
    if (!background->tile_palettes)
        return;
    char *digits = pool_array(writer->memory, char, (size_t)(width * height + 1));
    for (int i = 0; i < width * height; i++)
        digits[i] = (char)('0' + background->tile_palettes[i]);
    put_string(record, "cwTilePalettes", digits);
}

static void add_file(GbsWriter *writer, const GbsAsset *asset) {
    if (asset->bytes)
        files_add(writer->files, asset->path, asset->bytes, asset->size);
    else if (asset->picture)
        add_picture(writer, asset->path, asset->picture);
}

static json_t *write_asset(GbsWriter *writer, const GbsAsset *asset) {
    json_t *record = gbs_write_over(asset->source);
    put_string(record, "id", asset->id);
    put_string(record, "name", asset->name);
    put_string(record, "filename", asset->filename);
    put_symbol(writer, record, gbs_asset_info(asset->kind)->symbol_prefix, asset->name);
    if (asset->picture && asset->kind == GBS_BACKGROUND)
        describe_background(writer, record, asset);
    if (asset->picture && asset->kind == GBS_SPRITE)
        describe_sprite(writer, record, asset);
    add_file(writer, asset);
    return record;
}

/* ---- The lists that 3.0 added ---- */

/* `kind` is "font", "emote" or "avatar". */
static void add_later_asset(GbsWriter *writer, json_t *root, const char *kind, const char *id,
                            const char *name, const Picture *source) {
    const char *list = pool_printf(writer->memory, "%ss", kind);
    json_t *record = json_pack("{s:s,s:s,s:i,s:i}", "id", id, "name", name, "width", source->width, "height",
                               source->height);
    put_symbol(writer, record, kind, name);
    const char *stem = json_string_value(json_object_get(record, "symbol")) + strlen(kind) + 1;
    put_json(record, "filename", json_sprintf("%s.png", stem));
    add_picture(writer, pool_printf(writer->memory, "assets/%s/%s.png", list, stem), source);
    json_array_append_new(json_object_get(root, list), record);
}

/* The project's own picture, or else the built-in one, which then becomes its own. */
static const Picture *ui_picture(GbsWriter *writer, const char *name) {
    const GbsAsset *asset = gbs_find_asset(writer->project, GBS_UI, name);
    if (asset)
        return asset->picture;
    const Picture *built_in = gbs_built_in_ui(writer->memory, name);
    add_picture(writer, pool_printf(writer->memory, "assets/ui/%s.png", name), built_in);
    return built_in;
}

static void write_font(GbsWriter *writer, json_t *root) {
    const Picture *font = ui_picture(writer, "ascii");
    if (!font)
        return;
    put_json(root, "fonts", json_array());
    add_later_asset(writer, root, "font", "ascii", "ascii", font);
    put_string(json_object_get(root, "settings"), "defaultFontId", "ascii");
}

static void write_emotes(GbsWriter *writer, json_t *root) {
    const Picture *sheet = ui_picture(writer, "emotes");
    if (!sheet)
        return;
    put_json(root, "emotes", json_array());
    for (int i = 0; i < GBS_EMOTE_COUNT; i++) {
        Picture emote = picture_crop(writer->memory, sheet,
                                     (Rectangle){i * GBS_FRAME_SIDE, 0, GBS_FRAME_SIDE, GBS_FRAME_SIDE});
        add_later_asset(writer, root, "emote", pool_printf(writer->memory, "%d", i), gbs_emote_name(i),
                        &emote);
    }
}

/* Each avatar has its sprite sheet's id, so that the same text event works in both versions. */
static void write_avatars(GbsWriter *writer, json_t *root) {
    put_json(root, "avatars", json_array());
    for (void *entry = json_object_iter(writer->avatars); entry;
         entry = json_object_iter_next(writer->avatars, entry)) {
        const GbsAsset *sprite = gbs_find_asset(writer->project, GBS_SPRITE, json_object_iter_key(entry));
        if (!sprite || !sprite->picture)
            continue;
        Picture face = picture_new(writer->memory, GBS_FRAME_SIDE, GBS_FRAME_SIDE, SHADE_WHITE);
        picture_draw(&face, 0, 0, sprite->picture, false);
        add_later_asset(writer, root, "avatar", sprite->id, sprite->name, &face);
    }
}

void gbs_write_assets(GbsWriter *writer, json_t *root) {
    const GbsAssetList *lists = writer->project->assets;
    for (GbsAssetKind kind = GBS_BACKGROUND; kind <= GBS_SONG; kind++) {
        json_t *records = json_array();
        for (int i = 0; i < lists[kind].count; i++)
            json_array_append_new(records, write_asset(writer, lists[kind].items[i]));
        put_json(root, gbs_asset_info(kind)->list, records);
    }
    for (int i = 0; i < lists[GBS_UI].count; i++)
        add_file(writer, lists[GBS_UI].items[i]);
    write_font(writer, root);
    write_emotes(writer, root);
    write_avatars(writer, root);
}
