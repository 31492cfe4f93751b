/* Finding things in an open library. */
#include "content/pack/pack.h"

#include <string.h>

const Region *library_region(const Library *library, const char *name) {
    for (int i = 0; i < library->all_region_count; i++)
        if (g_ascii_strcasecmp(library->all_regions[i]->name, name) == 0)
            return library->all_regions[i];
    return NULL;
}

const Tileset *library_tileset(const Library *library, const char *name) {
    for (int i = 0; i < library->tileset_count; i++)
        if (g_ascii_strcasecmp(library->tilesets[i]->name, name) == 0)
            return library->tilesets[i];
    return NULL;
}

const Template *library_template(const Library *library, const char *name) {
    for (int i = 0; i < library->template_count; i++)
        if (g_ascii_strcasecmp(library->templates[i]->name, name) == 0)
            return library->templates[i];
    return NULL;
}

static const Sprite *sprite_named(const Library *library, const char *name) {
    g_autofree char *lower = name ? g_ascii_strdown(name, -1) : NULL;
    int number = lower ? GPOINTER_TO_INT(g_hash_table_lookup(library->sprite_numbers, lower)) : 0;
    return number ? &library->sprites[number - 1] : NULL;
}

const ArtEntry *library_sprite(const Library *library, const char *name) {
    const Sprite *sprite = sprite_named(library, name);
    return sprite ? sprite->art : NULL;
}

json_t *library_grammar(const Library *library, const char *name) {
    return json_object_get(library->grammars, name);
}

bool library_sprite_is_added(const Library *library, const ArtEntry *art) {
    const Sprite *sprite = art ? sprite_named(library, art->name) : NULL;
    return sprite && sprite->art == art && !sprite->pack->built_in;
}

static void add_tagged(const Library *library, const char *tag, bool built_in_too, GPtrArray *found) {
    for (int i = 0; i < library->sprite_count; i++) {
        const Sprite *sprite = &library->sprites[i];
        if ((built_in_too || !sprite->pack->built_in) && art_value(sprite->art, tag))
            g_ptr_array_add(found, (void *)sprite->art);
    }
}

GPtrArray *library_sprites_tagged(const Library *library, const char *tag) {
    GPtrArray *found = g_ptr_array_new();
    if (library->alone)
        add_tagged(library, tag, false, found);
    if (found->len == 0)
        add_tagged(library, tag, true, found);
    return found;
}

bool template_serves(const Template *template, Purpose purpose) {
    return template->purposes >> purpose & 1U;
}

const Tileset *template_tileset(const Template *template, const Region *region) {
    if (template->tileset)
        return template->tileset;
    return template->dungeon && region->dungeon ? region->dungeon : region->tileset;
}

bool template_is_interior(const Template *template) {
    return template->purposes >> PURPOSE_HOUSE != 0;
}

bool template_lists(const Template *template, const char *region) {
    for (int i = 0; i < template->region_count; i++)
        if (strcmp(template->regions[i], region) == 0 || strcmp(template->regions[i], "any") == 0)
            return true;
    return false;
}
