#include "generate/assemble/game.h"

#include "base/art.h"
#include "base/file.h"
#include "base/resource.h"
#include "content/music/music.h"

enum { SPRITE_SIDE = 16 };

static const GbsAsset *remember(Game *game, const char *key, const GbsAsset *asset) {
    g_hash_table_insert(game->assets, pool_strdup(game->memory, key), (gpointer)asset);
    return asset;
}

static const GbsAsset *sheet(Game *game, const char *name, const Picture *source, const uint32_t colours[4]) {
    const GbsAsset *known = g_hash_table_lookup(game->assets, name);
    if (known)
        return known;
    GbsAsset *sprite = gbs_add_sprite(game->project, name, source);
    GbsPalette palette;
    memcpy(palette.colors, colours, sizeof palette.colors);
    gbs_set_sprite_palette(game->project, sprite, &palette);
    return remember(game, name, sprite);
}

const GbsAsset *game_sprite(Game *game, const StoryThing *thing) {
    return sheet(game, thing->kind, thing->sprite, thing->colours);
}

/* GB Studio takes only sheets of one frame as avatars. */
const GbsAsset *game_avatar(Game *game, const StoryThing *thing) {
    if (thing->frames == 1)
        return game_sprite(game, thing);
    Picture face = picture_crop(game->memory, thing->sprite, (Rectangle){0, 0, SPRITE_SIDE, SPRITE_SIDE});
    return sheet(game, pool_printf(game->memory, "%s portrait", thing->kind), &face, thing->colours);
}

const GbsAsset *game_song(Game *game, const char *mood) {
    g_autofree char *key = g_strconcat("song:", mood, NULL);
    const GbsAsset *known = g_hash_table_lookup(game->assets, key);
    if (known)
        return known;
    g_auto(cw_buffer) module = music_compose(game->plan->request.seed, mood);
    return remember(game, key, gbs_add_song(game->project, mood, module.data, module.size));
}

void game_add_interface(Game *game) {
    const Resource *file = resource_find("content/ui/ui.art");
    ArtSheet pictures = {0};
    art_parse(game->memory, file->data, file->size, file->name, &pictures, NULL);
    for (int i = 0; i < pictures.count; i++)
        gbs_add_ui(game->project, pictures.entries[i].name, &pictures.entries[i].picture);
    gbs_set_ui_palette(game->project, &(GbsPalette){{0xF8F8F0, 0xB8B0C8, 0x605888, 0x181020}});
}

GbsScene *game_add_scenery(Game *game, const char *name, const Scenery *scenery) {
    G_STATIC_ASSERT(sizeof *scenery->palettes == sizeof(GbsPalette));
    Picture source = {scenery->width * 8, scenery->height * 8, scenery->shades};
    GbsScene *scene = gbs_add_coloured_scene(game->project, name, &source, scenery->tile_palettes,
                                             scenery->palettes, scenery->palette_count);
    for (int tile = 0; tile < scenery->width * scenery->height; tile++)
        scene->collisions[tile] = scenery->solid[tile] ? GBS_WALL : 0;
    return scene;
}

GbsScene *game_add_screen(Game *game, const char *name, const TitleScreen *screen) {
    return gbs_add_coloured_scene(game->project, name, &screen->picture, screen->tile_palettes,
                                  screen->palettes, screen->palette_count);
}
