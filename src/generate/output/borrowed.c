/* With packs-only: what the game took from the built-in packs all the same, and why. */
#include "content/drawing/drawing.h"
#include "generate/output/output.h"

enum { MOST_NAMED = 6 };

/* Distinct names, in the order that they are met. */
static void add_name(GPtrArray *names, const char *name) {
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (char *)name);
}

static void tell(Blueprint *blueprint, const char *what, GPtrArray *names, const char *why) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++)
        g_string_append_printf(list, i ? ", %s" : "%s", (const char *)names->pdata[i]);
    if (names->len > MOST_NAMED)
        g_string_append_printf(list, " and %u more", names->len - MOST_NAMED);
    if (names->len > 0)
        blueprint_add_warning(blueprint, "packs-only took built-in %s (%s), as %s", what, list->str, why);
    g_ptr_array_set_size(names, 0);
}

static void tell_of_places(const Game *game, GPtrArray *names) {
    Blueprint *blueprint = game->blueprint;
    const Library *library = game->library;
    for (int i = 0; i < blueprint->region_count; i++)
        if (library_region(library, blueprint->regions[i].look)->pack->built_in)
            add_name(names, blueprint->regions[i].look);
    tell(blueprint, "regions", names,
         library->regions[0]->pack->built_in ? "your packs have no region of their own"
                                             : "they were asked for by name");
    g_autoptr(GPtrArray) tilesets = g_ptr_array_new();
    int rooms = 0;
    for (const Room *room = blueprint->rooms; room < blueprint->rooms + blueprint->room_count; room++) {
        const Template *template =
            game->scenes[room - blueprint->rooms].drawn ? NULL : library_template(library, room->template);
        const Tileset *tileset =
            template
                ? template_tileset(template, library_region(library, blueprint->regions[room->region].look))
                : NULL;
        if (template && template->pack->built_in)
            add_name(names, template->name), rooms++;
        if (tileset && tileset->built_in)
            add_name(tilesets, tileset->name);
    }
    g_autofree char *why =
        g_strdup_printf("none of yours had the region, purpose, size and exits for %d of the %d rooms", rooms,
                        blueprint->room_count);
    tell(blueprint, "templates", names, why);
    tell(blueprint, "tilesets", tilesets, "those rooms' templates or regions are drawn with them");
}

static bool has_tagged(const Library *library, const char *tag) {
    for (const Sprite *each = library->sprites; each < library->sprites + library->sprite_count; each++)
        if (!each->pack->built_in && art_value(each->art, tag))
            return true;
    return false;
}

static bool is_cast_as(const ArtEntry *art, const CastRole *role) {
    return role->sprite && g_ascii_strcasecmp(role->sprite, art->name) == 0;
}

/* The lead that it plays, or its first tag; NULL for one that is asked for by name. */
static const char *part_of(const Blueprint *blueprint, const ArtEntry *art, const char *const *tags) {
    for (int lead = 0; lead < LEAD_COUNT; lead++)
        if (is_cast_as(art, &blueprint->leads[lead].role))
            return LEAD_NAMES[lead];
    for (tags += LEAD_COUNT; *tags && !art_value(art, *tags);)
        tags++;
    return *tags;
}

static void tell_of_sprites(const Game *game, GPtrArray *names) {
    static const char *const TAGS[] = {"hero",   "mentor",  "villain", "treasure", "person",
                                       "animal", "critter", "foe",     "boss",     "gate",
                                       "key",    "trinket", "switch",  NULL};
    const Library *library = game->library;
    const GbsAssetList *sheets = &game->project->assets[GBS_SPRITE];
    g_autoptr(GPtrArray) untagged = g_ptr_array_new();
    g_autoptr(GString) lacking = g_string_new(NULL);
    for (size_t tag = 0; tag < G_N_ELEMENTS(TAGS); tag++) {
        for (int i = 0; i < sheets->count; i++) {
            const ArtEntry *art = library_sprite(library, sheets->items[i]->name);
            if (art && !library_sprite_is_added(library, art) &&
                g_strcmp0(part_of(game->blueprint, art, TAGS), TAGS[tag]) == 0)
                add_name(names, art->name);
        }
        if (names->len > 0 && TAGS[tag] && !has_tagged(library, TAGS[tag])) {
            g_string_append_printf(lacking, lacking->len ? ", %s" : "your packs have none tagged %s",
                                   TAGS[tag]);
            g_ptr_array_extend(untagged, names, NULL, NULL);
            g_ptr_array_set_size(names, 0);
        }
        g_autofree char *why =
            TAGS[tag] ? g_strdup_printf("yours that are tagged %s were too few, or the story asks for these",
                                        TAGS[tag])
                      : NULL;
        tell(game->blueprint, "sprites", names, why ? why : "your packs have none of those names");
    }
    tell(game->blueprint, "sprites", untagged, lacking->str);
}

void output_tell_borrowed(const Game *game) {
    Blueprint *blueprint = game->blueprint;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    tell_of_places(game, names);
    tell_of_sprites(game, names);
    for (int i = 0; i < blueprint->challenge_count; i++) {
        const Mechanic *mechanic = library_mechanic(game->library, blueprint->challenges[i].kind);
        if (mechanic && mechanic->built_in)
            add_name(names, mechanic->name);
    }
    tell(blueprint, "mechanics", names, "your packs have too few in mechanics/");
    for (int i = 0; i < blueprint->song_count; i++)
        if (!blueprint->songs[i].file)
            add_name(names, blueprint->songs[i].mood);
    tell(blueprint, "songs", names, "your packs have none with those moods in music/");
    if (game->cast->premise->plot->pack->built_in)
        add_name(names, game->cast->premise->plot->name);
    tell(blueprint, "words and a plot", names,
         "a story needs every rule that your grammars/ and plots/ do not replace");
}
