#include "gbs/build/build.h"

#include "base/art.h"
#include "base/resource.h"
#include "gbs/model/store.h"

#include <string.h>

/* Until its maker places it, a scene stands in a grid with room for the largest. */
enum { EDITOR_COLUMNS = 8, EDITOR_PITCH = 320, EDITOR_MARGIN = 40 };

const char *gbs_keep(GbsProject *project, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pool_adopt(project->pool, text, g_free);
}

/* `wanted`, made different from the other names of its group. */
static const char *new_name(GbsProject *project, const char *group, const char *wanted,
                            const char *separator) {
    g_autofree char *grouped = g_strconcat(group, "/", wanted, NULL);
    const char *name =
        pool_adopt(project->pool, gbs_unique_name(project->store->names, grouped, separator), g_free);
    return name + strlen(group) + 1;
}

/* An id follows from what it is for, and not from how many came before. So adding or changing one thing
 * leaves the ids of the others as they were. */
static const char *new_id(GbsProject *project, const char *kind, const char *owner) {
    char *id = pool_array(project->pool, char, GBS_ID_SIZE);
    g_autofree char *purpose = g_strconcat(kind, " of ", owner, NULL);
    Rng stream = rng_fork(&project->store->ids, new_name(project, "ids", purpose, "#"), 0);
    gbs_draw_id(&stream, id);
    return id;
}

static GbsAsset *name_file(GbsProject *project, GbsAsset *asset, const char *stem, const char *ending) {
    asset->name = stem;
    asset->filename = gbs_keep(project, "%s.%s", stem, ending);
    asset->path = gbs_keep(project, "assets/%s/%s", gbs_asset_info(asset->kind)->folder, asset->filename);
    return asset;
}

static GbsAsset *add_asset(GbsProject *project, GbsAssetKind kind, const char *name, const char *ending) {
    g_autofree char *slug = gbs_slug(name);
    const char *stem = new_name(project, gbs_asset_info(kind)->folder, slug, "_");
    return name_file(project,
                     gbs_store_asset(project, kind, new_id(project, gbs_asset_info(kind)->folder, stem)),
                     stem, ending);
}

static GbsAsset *give_picture(GbsProject *project, GbsAsset *asset, const Picture *source) {
    Picture *copy = pool_copy(project->pool, source, sizeof *source);
    copy->pixels = pool_copy(project->pool, source->pixels, (size_t)source->width * (size_t)source->height);
    asset->picture = copy;
    return asset;
}

GbsAsset *gbs_add_background(GbsProject *project, const char *name, const Picture *source) {
    return give_picture(project, add_asset(project, GBS_BACKGROUND, name, "png"), source);
}

GbsAsset *gbs_add_sprite(GbsProject *project, const char *name, const Picture *sheet) {
    return give_picture(project, add_asset(project, GBS_SPRITE, name, "png"), sheet);
}

GbsAsset *gbs_add_song(GbsProject *project, const char *name, const void *mod, size_t size) {
    GbsAsset *song = add_asset(project, GBS_SONG, name, "mod");
    song->bytes = pool_copy(project->pool, mod, size);
    song->size = size;
    return song;
}

GbsAsset *gbs_add_ui(GbsProject *project, const char *name, const Picture *source) {
    const char *id = pool_strdup(project->pool, name);
    return give_picture(project, name_file(project, gbs_store_asset(project, GBS_UI, id), id, "png"), source);
}

const Picture *gbs_built_in_ui(Pool *memory, const char *name) {
    const Resource *file = resource_find("content/ui/ui.art");
    ArtSheet sheet = {0};
    art_parse(memory, file->data, file->size, file->name, &sheet, NULL);
    return &art_find(&sheet, name)->picture;
}

void gbs_add_built_in_ui(GbsProject *project) {
    static const char *const names[] = {"ascii", "frame", "cursor", "emotes"};
    g_autoptr(Pool) scratch = pool_new();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        gbs_add_ui(project, names[i], gbs_built_in_ui(scratch, names[i]));
}

void gbs_set_tile_palettes(GbsProject *project, GbsAsset *background, const uint8_t *numbers) {
    int count = (background->picture->width / 8) * (background->picture->height / 8);
    background->tile_palettes = pool_copy(project->pool, numbers, (size_t)count);
}

void gbs_set_motion(GbsScene *scene, const GbsMotion *motion) {
    GbsProject *project = scene->project;
    GbsAsset *background = (GbsAsset *)gbs_find_asset(project, GBS_BACKGROUND, scene->background_id);
    background->motion = motion->count ? pool_copy(project->pool, motion, sizeof *motion) : NULL;
}

void gbs_set_sprite_palette(GbsProject *project, GbsAsset *sprite, const GbsPalette *palette) {
    sprite->palette = pool_copy(project->pool, palette, sizeof *palette);
}

void gbs_set_ui_palette(GbsProject *project, const GbsPalette *palette) {
    project->settings.ui_palette = pool_copy(project->pool, palette, sizeof *palette);
}

const char *gbs_add_variable(GbsProject *project, const char *name) {
    const char *id = NULL;
    for (int number = project->variable_count; !id || g_hash_table_contains(project->store->variables, id);
         number++)
        id = gbs_keep(project, "%d", number);
    return gbs_store_variable(project, id, pool_strdup(project->pool, name))->id;
}

GbsScene *gbs_add_scene(GbsProject *project, const char *name, const GbsAsset *background) {
    GbsScene *scene = gbs_store_scene(project, new_id(project, "scene", background->id),
                                      background->picture->width / 8, background->picture->height / 8);
    scene->name = new_name(project, "scenes", name, " ");
    scene->background_id = background->id;
    scene->editor_x = EDITOR_MARGIN + scene->index % EDITOR_COLUMNS * EDITOR_PITCH;
    scene->editor_y = EDITOR_MARGIN + scene->index / EDITOR_COLUMNS * EDITOR_PITCH;
    return scene;
}

GbsScene *gbs_add_coloured_scene(GbsProject *project, const char *name, const Picture *source,
                                 const char *tile_palettes, const void *palettes, int palette_count) {
    GbsAsset *background = gbs_add_background(project, name, source);
    int count = (source->width / 8) * (source->height / 8);
    uint8_t *numbers = pool_array(project->pool, uint8_t, (size_t)count);
    for (int tile = 0; tile < count && tile_palettes[tile]; tile++)
        numbers[tile] = (uint8_t)(tile_palettes[tile] - '0');
    background->tile_palettes = numbers;
    GbsScene *scene = gbs_add_scene(project, name, background);
    scene->palette_count = palette_count;
    memcpy(scene->palettes, palettes, (size_t)palette_count * sizeof *scene->palettes);
    return scene;
}

void gbs_set_walls(GbsScene *scene, int x, int y, int width, int height, bool solid) {
    Picture tiles = {scene->width, scene->height, scene->collisions};
    picture_fill(&tiles, (Rectangle){x, y, width, height}, solid ? GBS_WALL : 0);
}

void gbs_set_start(GbsScene *scene, int x, int y, GbsDirection direction) {
    GbsSettings *settings = &scene->project->settings;
    settings->start_scene_id = scene->id;
    settings->start_x = x;
    settings->start_y = y;
    settings->start_direction = direction;
}

GbsActor *gbs_add_actor(GbsScene *scene, const char *name, const GbsAsset *sprite, int x, int y) {
    GbsActor *actor = gbs_store_actor(scene, new_id(scene->project, "actor", scene->id));
    actor->name = pool_strdup(scene->project->pool, name);
    actor->sprite_id = sprite->id;
    actor->x = x;
    actor->y = y;
    return actor;
}

GbsTrigger *gbs_add_trigger(GbsScene *scene, const char *name, int x, int y, int width, int height) {
    GbsTrigger *trigger = gbs_store_trigger(scene, new_id(scene->project, "trigger", scene->id));
    trigger->name = pool_strdup(scene->project->pool, name);
    trigger->x = x;
    trigger->y = y;
    trigger->width = width;
    trigger->height = height;
    return trigger;
}

GbsTrigger *gbs_add_door(GbsScene *scene, int x, int y, int width, int height, const GbsScene *target,
                         int target_x, int target_y, GbsDirection facing) {
    g_autofree char *name = g_strconcat("To ", target->name, NULL);
    GbsTrigger *door = gbs_add_trigger(scene, name, x, y, width, height);
    gbs_switch_scene(door->script, target, target_x, target_y, facing);
    return door;
}

GbsCustomEvent *gbs_add_custom_event(GbsProject *project, const char *name) {
    GbsCustomEvent *custom = gbs_store_custom_event(project, new_id(project, "custom event", name));
    custom->name = pool_strdup(project->pool, name);
    return custom;
}

GbsScene *gbs_add_blank_scene(GbsProject *project, const char *name, int width, int height) {
    g_autoptr(Pool) scratch = pool_new();
    if (project->settings.player_sprite_id[0] == '\0') {
        Picture sheet = picture_new(scratch, 6 * 16, 16, SHADE_BLACK);
        project->settings.player_sprite_id = gbs_add_sprite(project, "player", &sheet)->id;
    }
    Picture blank = picture_new(scratch, width * 8, height * 8, SHADE_WHITE);
    return gbs_add_scene(project, name, gbs_add_background(project, name, &blank));
}
