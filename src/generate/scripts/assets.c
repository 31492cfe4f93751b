#include "generate/scripts/assets.h"

#include "base/art.h"
#include "base/file.h"
#include "base/resource.h"
#include "content/music/music.h"

enum { SPRITE_SIDE = 16 };

struct Assets {
    Pool *memory;
    const Blueprint *blueprint;
    const Library *library;
    GbsProject *project;
    GHashTable *added; /* by name */
};

static const GbsAsset *remember(Assets *assets, const char *key, const GbsAsset *asset) {
    g_hash_table_insert(assets->added, pool_strdup(assets->memory, key), (gpointer)asset);
    return asset;
}

static const GbsAsset *sheet(Assets *assets, const char *name, const Picture *source,
                             const uint32_t colours[4]) {
    const GbsAsset *known = g_hash_table_lookup(assets->added, name);
    if (known)
        return known;
    GbsAsset *sprite = gbs_add_sprite(assets->project, name, source);
    GbsPalette palette;
    memcpy(palette.colors, colours, sizeof palette.colors);
    gbs_set_sprite_palette(assets->project, sprite, &palette);
    return remember(assets, name, sprite);
}

const GbsAsset *assets_sprite(Assets *assets, const StoryThing *thing) {
    return sheet(assets, thing->kind, thing->sprite, thing->colours);
}

/* GB Studio takes only sheets of one frame as avatars. */
const GbsAsset *assets_avatar(Assets *assets, const StoryThing *thing) {
    if (thing->frames == 1 && !thing->face)
        return assets_sprite(assets, thing);
    Picture face = picture_crop(assets->memory, thing->face ? thing->face : thing->sprite,
                                (Rectangle){0, 0, SPRITE_SIDE, SPRITE_SIDE});
    return sheet(assets, pool_printf(assets->memory, "%s portrait", thing->kind), &face, thing->colours);
}

const GbsAsset *assets_find_avatar(const Assets *assets, const GbsAsset *sprite) {
    g_autofree char *name = g_strconcat(sprite->name, " portrait", NULL);
    return g_hash_table_lookup(assets->added, name);
}

const GbsAsset *assets_recoloured(Assets *assets, const GbsAsset *sprite, const uint32_t colours[4]) {
    return sheet(assets, pool_printf(assets->memory, "%s %06x%06x", sprite->name, colours[0], colours[1]),
                 sprite->picture, colours);
}

const GbsAsset *assets_song(Assets *assets, const char *id) {
    const Blueprint *blueprint = assets->blueprint;
    const Song *song = &blueprint->songs[blueprint_find(blueprint, LIST_SONGS, id)];
    const PackSong *own = song->file ? library_song(assets->library, song->file) : NULL;
    g_autofree char *key = g_strconcat(own ? "file:" : "song:", own ? own->name : song->entry.id, NULL);
    const GbsAsset *known = g_hash_table_lookup(assets->added, key);
    if (known)
        return known;
    if (own) {
        g_autofree char *name = g_strdelimit(g_strdup(own->name), "/", '-');
        return remember(assets, key, gbs_add_song(assets->project, name, own->file->data, own->file->size));
    }
    g_autofree char *mood = g_ascii_strdown(song->mood, -1);
    g_auto(cw_buffer) module =
        music_compose(blueprint_seed(blueprint, ASPECT_MUSIC), mood,
                      blueprint_stream(blueprint, ASPECT_MUSIC, &song->entry, "take").state);
    return remember(assets, key, gbs_add_song(assets->project, song->entry.id, module.data, module.size));
}

Assets *assets_new(Pool *memory, const Blueprint *blueprint, const Library *library, GbsProject *project) {
    const Resource *file = resource_find("content/ui/ui.art");
    ArtSheet pictures = {0};
    art_parse(memory, file->data, file->size, file->name, &pictures, NULL);
    for (int i = 0; i < UI_PICTURES; i++)
        gbs_add_ui(project, UI_PICTURE_NAMES[i],
                   library->style.pictures[i] ? library->style.pictures[i]
                                              : &art_find(&pictures, UI_PICTURE_NAMES[i])->picture);
    gbs_set_ui_palette(project, &(GbsPalette){{0xF8F8F0, 0xB8B0C8, 0x605888, 0x181020}});
    Assets assets = {
        memory, blueprint, library, project,
        pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref)};
    return pool_copy(memory, &assets, sizeof assets);
}
