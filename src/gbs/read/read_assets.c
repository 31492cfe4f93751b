#include "base/pngfile.h"
#include "gbs/build/build.h"
#include "gbs/model/store.h"
#include "gbs/read/reader.h"

#include <string.h>

static bool is_clear(const uint8_t *rgba, GbsAssetKind kind, int major) {
    int red = rgba[0], green = rgba[1], blue = rgba[2], alpha = rgba[3];
    if (kind != GBS_SPRITE)
        return kind == GBS_FONT && (green > 249 || (red > 249 && blue > 249));
    if (!gbs_version_supports(major, 0, GBS_METASPRITES))
        return (green > 250 && blue < 100) || (green >= 205 && alpha < 10);
    return alpha < 200 || (green > 249 && red < 180 && blue < 20) || (blue >= 200 && green < 20);
}

bool gbs_picture_decode(Pool *memory, const void *data, size_t size, const char *name, GbsAssetKind kind,
                        int major, Picture *decoded, cw_error *error) {
    g_autoptr(Pool) scratch = pool_new();
    Image colors;
    if (!pngfile_decode(scratch, data, size, name, &colors, error))
        return false;
    *decoded = picture_new(memory, colors.width, colors.height, SHADE_WHITE);
    size_t count = (size_t)colors.width * (size_t)colors.height;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgba = &colors.rgba[i * 4];
        int shade = (rgba[1] < 65) + (rgba[1] < 130) + (rgba[1] < 205);
        decoded->pixels[i] = (uint8_t)(is_clear(rgba, kind, major) ? SHADE_CLEAR : shade);
    }
    return true;
}

static void decode(GbsProject *project, GbsAsset *asset, GbsAssetKind kind) {
    Picture *decoded = pool_one(project->pool, Picture);
    cw_error why;
    if (gbs_picture_decode(project->pool, asset->bytes, asset->size, "", kind, project->major, decoded,
                           &why)) {
        asset->picture = decoded;
        return;
    }
    asset->state = GBS_FILE_BAD;
    asset->problem =
        pool_printf(project->pool, "cannot be read as a PNG (%s)", why.message + strspn(why.message, ": "));
}

/* Loads the file at asset->path, as a picture of that kind unless it is a song. */
static bool load_file(GbsReader *reader, GbsAsset *asset, GbsAssetKind kind) {
    cw_buffer contents = {0};
    asset->state =
        gbs_folder_read(reader->folder, asset->path, GBS_LARGEST_ASSET, &contents, &asset->problem);
    if (asset->state != GBS_FILE_OK)
        return true;
    asset->bytes = pool_adopt(reader->project->pool, contents.data, g_free);
    asset->size = contents.size;
    if (kind != GBS_SONG)
        decode(reader->project, asset, kind);
    size_t pixels = asset->picture ? (size_t)asset->picture->width * (size_t)asset->picture->height : 0;
    return gbs_read_spend(reader, asset->size + pixels);
}

static const char *path_of(GbsProject *project, const GbsAsset *asset, const char *folder) {
    const char *plugin = gbs_read_string(project, asset->source, "plugin");
    g_autofree char *path =
        g_strconcat(plugin[0] ? "plugins/" : "assets", plugin, "/", folder, "/", asset->filename, NULL);
    char *plain = gbs_folder_plain_path(path);
    return pool_adopt(project->pool, plain ? plain : g_steal_pointer(&path), g_free);
}

/* A full-colour background shows as its NAME.mono.png on a monochrome Game Boy. */
static bool load_twin(GbsReader *reader, GbsAsset *asset) {
    const char *dot = strrchr(asset->path, '.');
    bool may_have_twin =
        json_is_true(json_object_get(asset->source, "autoColor")) ||
        (asset->kind == GBS_BACKGROUND && gbs_supports(reader->project, GBS_TWINS_EVERYWHERE));
    if (!dot || !asset->picture || !may_have_twin)
        return true;
    GbsAsset twin = {
        .path = pool_printf(reader->project->pool, "%.*s.mono.png", (int)(dot - asset->path), asset->path)};
    if (!load_file(reader, &twin, GBS_BACKGROUND))
        return false;
    asset->picture = twin.picture ? twin.picture : asset->picture;
    asset->shows_twin = twin.picture != NULL;
    return true;
}

/* It is in NAME.json beside the font. As in GB Studio, a file that does not parse maps nothing. */
static bool load_mapping(GbsReader *reader, GbsAsset *font) {
    const char *dot = strrchr(font->path, '.'), *problem = NULL;
    if (font->kind != GBS_FONT || !dot)
        return true;
    g_autofree char *path = g_strdup_printf("%.*s.json", (int)(dot - font->path), font->path);
    g_auto(cw_buffer) contents = {0};
    if (gbs_folder_read(reader->folder, path, GBS_LARGEST_ASSET, &contents, &problem) != GBS_FILE_OK)
        return true;
    if (!gbs_read_spend(reader, contents.size * GBS_MEMORY_PER_JSON_BYTE))
        return false;
    json_t *root = gbs_read_json(contents.data, contents.size, path, NULL);
    font->mapping = root ? json_object_get(gbs_hold(reader->project, root), "mapping") : NULL;
    return true;
}

static void read_colors(GbsProject *project, GbsAsset *asset) {
    GbsPalette palette;
    if (asset->kind == GBS_SPRITE && gbs_palette_read(json_object_get(asset->source, "cwPalette"), &palette))
        gbs_set_sprite_palette(project, asset, &palette);
    const char *digits = gbs_read_string(project, asset->source, "cwTilePalettes");
    if (asset->kind != GBS_BACKGROUND || !asset->picture || digits[0] == '\0')
        return;
    int count = (asset->picture->width / 8) * (asset->picture->height / 8);
    uint8_t *numbers = pool_array(project->pool, uint8_t, (size_t)count);
    for (int i = 0; i < count && digits[i]; i++)
        numbers[i] = (uint8_t)(digits[i] >= '0' && digits[i] < '0' + GBS_MAX_PALETTES ? digits[i] - '0' : 0);
    asset->tile_palettes = numbers;
}

static void read_motion(GbsProject *project, GbsAsset *asset) {
    const json_t *json = json_object_get(asset->source, "cwMovingTiles");
    if (!json || asset->kind != GBS_BACKGROUND || !asset->picture)
        return;
    GbsMotion motion = {0};
    asset->motion_fault =
        gbs_motion_read(json, (asset->picture->width / 8) * (asset->picture->height / 8), &motion);
    if (!asset->motion_fault)
        asset->motion = pool_copy(project->pool, &motion, sizeof motion);
}

/* `loaded` has the first asset of each path: some projects list a file many times. */
static bool read_record(GbsReader *reader, GbsAssetKind kind, json_t *source, GHashTable *loaded) {
    GbsProject *project = reader->project;
    GbsAsset *asset = gbs_store_asset(project, kind, gbs_read_string(project, source, "id"));
    asset->source = source;
    asset->name = gbs_read_string(project, source, "name");
    asset->filename = gbs_read_string(project, source, "filename");
    asset->path = path_of(project, asset, gbs_asset_info(kind)->folder);
    const GbsAsset *same = g_hash_table_lookup(loaded, asset->path);
    if (same) {
        asset->state = same->state;
        asset->problem = same->problem;
        asset->picture = same->picture;
        asset->shows_twin = same->shows_twin;
        asset->mapping = same->mapping;
        asset->bytes = same->bytes;
        asset->size = same->size;
    } else if (!load_file(reader, asset, kind) || !load_twin(reader, asset) || !load_mapping(reader, asset)) {
        return false;
    }
    g_hash_table_insert(loaded, (void *)asset->path, asset);
    read_colors(project, asset);
    read_motion(project, asset);
    if (asset->motion && !gbs_read_spend(reader, sizeof *asset->motion))
        return false;
    return !asset->tile_palettes ||
           gbs_read_spend(reader, (size_t)asset->picture->width * (size_t)asset->picture->height / 64);
}

static bool read_ui(GbsReader *reader, const char *name) {
    GbsProject *project = reader->project;
    GbsAsset found = {
        .kind = GBS_UI, .index = project->assets[GBS_UI].count, .id = name, .name = name, .problem = ""};
    found.filename = pool_printf(project->pool, "%s.png", name);
    found.path = path_of(project, &found, gbs_asset_info(GBS_UI)->folder);
    if (!load_file(reader, &found, strcmp(name, "emotes") == 0 ? GBS_SPRITE : GBS_UI))
        return false;
    if (found.state != GBS_FILE_MISSING)
        *gbs_store_asset(project, GBS_UI, name) = found;
    return true;
}

bool gbs_read_tilesets(GbsReader *reader, const json_t *root) {
    GbsProject *project = reader->project;
    const json_t *list =
        gbs_supports(project, GBS_COMMON_TILESETS) ? json_object_get(root, "tilesets") : NULL;
    g_autoptr(GHashTable) pictures = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(list); i++) {
        GbsAsset tileset = {.source = json_array_get(list, i)};
        const char *id = gbs_read_string(project, tileset.source, "id");
        tileset.filename = gbs_read_string(project, tileset.source, "filename");
        tileset.path = path_of(project, &tileset, "tilesets");
        if (id[0] && !load_file(reader, &tileset, GBS_BACKGROUND))
            return false;
        g_hash_table_insert(pictures, (void *)id, (void *)tileset.picture);
    }
    for (int i = 0; i < project->scene_count; i++)
        project->scenes[i]->common_tiles =
            g_hash_table_lookup(pictures, gbs_read_string(project, project->scenes[i]->source, "tilesetId"));
    return true;
}

bool gbs_read_assets(GbsReader *reader, const json_t *root) {
    for (GbsAssetKind kind = 0; kind < GBS_UI; kind++) {
        /* An old project lists avatars and fonts only for GB Studio 4's sake. */
        bool wanted = kind < GBS_AVATAR ||
                      gbs_supports(reader->project, kind == GBS_FONT ? GBS_FONTS : GBS_AVATARS_AND_EMOTES);
        const json_t *list = wanted ? json_object_get(root, gbs_asset_info(kind)->list) : NULL;
        g_autoptr(GHashTable) loaded = g_hash_table_new(g_str_hash, g_str_equal);
        for (size_t i = 0; i < json_array_size(list); i++)
            if (json_is_object(json_array_get(list, i)) &&
                !read_record(reader, kind, json_array_get(list, i), loaded))
                return false;
    }
    return read_ui(reader, "ascii") && read_ui(reader, "frame") && read_ui(reader, "cursor") &&
           read_ui(reader, "emotes");
}
