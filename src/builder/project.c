/* The builder's life, and what belongs to the whole project: assets, variables and settings. */
#include "base/error.h"
#include "base/file.h"
#include "builder/builder.h"
#include "gbs/model/tiles.h"
#include "gbs/read/read.h"

#include <string.h>

enum { TILE = 8, LARGEST_FILE = 16 * MEBIBYTE };

_Static_assert((int)CW_SHADE_DARK == SHADE_DARK && (int)CW_SHADE_CLEAR == SHADE_CLEAR, "pixels are copied");

cw_builder *cw_builder_new(const char *name, const char *author) {
    Pool *memory = pool_new();
    cw_builder *builder = pool_one(memory, cw_builder);
    builder->memory = memory;
    name = name ? name : "";
    author = author ? author : "";
    builder->project = gbs_project_new(name, g_str_hash(name));
    builder->project->author = gbs_keep(builder->project, "%s", author);
    gbs_add_built_in_ui(builder->project);
    builder->assets[CW_ASSET_BACKGROUND] = names_new(builder, "background", "the game");
    builder->assets[CW_ASSET_SPRITE] = names_new(builder, "sprite", "the game");
    builder->assets[CW_ASSET_SONG] = names_new(builder, "song", "the game");
    builder->scenes = names_new(builder, "scene", "the game");
    builder->variables = names_new(builder, "variable", "the game");
    if (!*name || !g_utf8_validate(name, -1, NULL) || !g_utf8_validate(author, -1, NULL))
        builder_fail(builder, NULL, "the game needs a name, and its name and author must be in UTF-8");
    return builder;
}

void cw_builder_free(cw_builder *builder) {
    if (!builder)
        return;
    cw_project_free(builder->project);
    pool_free(builder->memory);
}

const char *cw_builder_mistake(const cw_builder *builder) {
    return builder && builder->mistake.message[0] ? builder->mistake.message : NULL;
}

cw_project *cw_builder_finish(cw_builder *builder, cw_error *error) {
    if (!builder) {
        error_format(error, "there is no builder to finish");
        return NULL;
    }
    GbsProject *project = builder->project;
    for (int i = 0; i < project->scene_count && !cw_builder_mistake(builder); i++)
        builder_resolve_scene(names_find(builder, NULL, &builder->scenes, project->scenes[i]->name));
    if (!*project->settings.start_scene_id)
        builder_fail(builder, NULL, "the game has no start: call cw_scene_set_start");
    if (!*project->settings.player_sprite_id)
        builder_fail(builder, NULL, "the player has no sprite: call cw_builder_set_player");
    if (cw_builder_mistake(builder)) {
        error_format(error, "%s", builder->mistake.message);
        project = NULL;
    } else {
        builder->project = NULL;
    }
    cw_builder_free(builder);
    return project;
}

/* ---- Assets ---- */

static bool accept_asset(cw_builder *builder, cw_asset_kind kind, const char *name) {
    if (!builder)
        return false;
    if ((unsigned)kind >= BUILDER_ASSET_KINDS)
        return builder_fail(builder, NULL, "%d is not a cw_asset_kind", (int)kind);
    return names_accept(builder, NULL, &builder->assets[kind], name);
}

static bool is_side(int pixels, int least_tiles) {
    return pixels % TILE == 0 && pixels >= least_tiles * TILE && pixels <= GBS_MAX_SIDE * TILE;
}

static bool check_size(cw_builder *builder, cw_asset_kind kind, const char *name, int width, int height) {
    if (kind == CW_ASSET_BACKGROUND)
        return (is_side(width, GBS_SCREEN_COLUMNS) && is_side(height, GBS_SCREEN_ROWS)) ||
               builder_fail(builder, NULL,
                            "the background \"%s\" is %dx%d pixels, and must be from 160x144 to 256x256, in "
                            "multiples of 8",
                            name, width, height);
    int frames = width / GBS_FRAME_SIDE;
    return (height == GBS_FRAME_SIDE && width % GBS_FRAME_SIDE == 0 && frames > 0 &&
            frames <= GBS_MAX_FRAMES) ||
           builder_fail(builder, NULL,
                        "the sprite \"%s\" is %dx%d pixels, and must be a row of 1 to %d frames of 16x16",
                        name, width, height, GBS_MAX_FRAMES);
}

static void add_picture(cw_builder *builder, cw_asset_kind kind, const char *name, const Picture *picture) {
    int tiles = kind == CW_ASSET_BACKGROUND ? gbs_count_tiles(picture, false) : 0;
    if (tiles > GBS_MAX_TILES) {
        builder_fail(builder, NULL, "the background \"%s\" has %d different tiles, and the limit is %d", name,
                     tiles, GBS_MAX_TILES);
        return;
    }
    names_add(
        builder, &builder->assets[kind], name,
        (kind == CW_ASSET_BACKGROUND ? gbs_add_background : gbs_add_sprite)(builder->project, name, picture));
}

static bool check_shades(cw_builder *builder, cw_asset_kind kind, const char *name, const Picture *picture) {
    const char *noun = builder->assets[kind].noun;
    int lacking = kind == CW_ASSET_BACKGROUND ? SHADE_CLEAR : SHADE_DARK;
    if (!picture->pixels)
        return builder_fail(builder, NULL, "the %s \"%s\" has no pixels", noun, name);
    for (int i = 0; i < picture->width * picture->height; i++)
        if (picture->pixels[i] > SHADE_CLEAR || picture->pixels[i] == lacking)
            return builder_fail(builder, NULL, "the %s \"%s\" has shade %d at %d, %d, which a %s cannot show",
                                noun, name, picture->pixels[i], i % picture->width, i / picture->width, noun);
    return true;
}

void cw_builder_add_picture(cw_builder *builder, cw_asset_kind kind, const char *name, int width, int height,
                            const uint8_t *shades) {
    const Picture picture = {width, height, (uint8_t *)shades};
    if (!accept_asset(builder, kind, name))
        return;
    if (kind == CW_ASSET_SONG)
        builder_fail(builder, NULL, "the song \"%s\" is not a picture: use cw_builder_add_file", name);
    else if (check_size(builder, kind, name, width, height) && check_shades(builder, kind, name, &picture))
        add_picture(builder, kind, name, &picture);
}

void cw_builder_add_file(cw_builder *builder, cw_asset_kind kind, const char *name, const char *path) {
    if (!accept_asset(builder, kind, name))
        return;
    g_autoptr(Pool) scratch = pool_new();
    g_auto(cw_buffer) file = {0};
    Picture picture = {0};
    cw_error error;
    GbsAssetKind decoding = kind == CW_ASSET_SPRITE ? GBS_SPRITE : GBS_BACKGROUND;
    if (!file_read(path ? path : "", LARGEST_FILE, &file, &error) ||
        (kind != CW_ASSET_SONG && !gbs_picture_decode(scratch, file.data, file.size, path, decoding,
                                                      builder->project->major, &picture, &error)))
        builder_fail(builder, NULL, "the %s \"%s\": %s", builder->assets[kind].noun, name, error.message);
    else if (kind == CW_ASSET_SONG)
        names_add(builder, &builder->assets[kind], name,
                  gbs_add_song(builder->project, name, file.data, file.size));
    else if (check_size(builder, kind, name, picture.width, picture.height))
        add_picture(builder, kind, name, &picture);
}

/* ---- Variables and settings ---- */

void cw_builder_add_variable(cw_builder *builder, const char *name) {
    if (!builder || !names_accept(builder, NULL, &builder->variables, name))
        return;
    if (name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] || builder_is_local(name))
        builder_fail(builder, NULL,
                     "\"%s\" cannot name a variable: use letters, digits and underscores, and not L0 to L3",
                     name);
    else if (builder->project->variable_count == GBS_GLOBAL_COUNT)
        builder_fail(builder, NULL, "the variable \"%s\" is one too many: the limit is %d", name,
                     GBS_GLOBAL_COUNT);
    else
        names_add(builder, &builder->variables, name, gbs_add_variable(builder->project, name));
}

void cw_builder_set_player(cw_builder *builder, const char *sprite) {
    const GbsAsset *sheet =
        builder ? names_find(builder, NULL, &builder->assets[CW_ASSET_SPRITE], sprite) : NULL;
    if (sheet)
        builder->project->settings.player_sprite_id = sheet->id;
}

void cw_builder_set_colours(cw_builder *builder, const uint32_t colours[4]) {
    if (!builder)
        return;
    GbsSettings *settings = &builder->project->settings;
    for (int shade = 0; shade < 4; shade++) {
        if (!colours || colours[shade] > 0xFFFFFF) {
            builder_fail(builder, NULL, "the game's colours must be four numbers of the form 0xRRGGBB");
            return;
        }
        settings->colors.colors[shade] = colours[shade];
    }
    settings->custom_colors = true;
}
