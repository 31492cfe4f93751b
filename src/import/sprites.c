/* The pack's sprites, with the words that say what each can play. */
#include "import/importer.h"

#include "base/files.h"
#include "gbs/read/sprite.h"

#include <string.h>

enum { CAST_OF_ITS_OWN = 2 };

bool sheet_walks(const Picture *sheet) {
    return sheet->width == 3 * GBS_FRAME_SIDE || sheet->width == 6 * GBS_FRAME_SIDE;
}

static Picture strip_of(Importer *importer, const GbsScene *scene, const GbsAsset *asset) {
    if (asset->kind == GBS_AVATAR)
        return picture_crop(importer->memory, asset->picture,
                            (Rectangle){0, 0, GBS_FRAME_SIDE, GBS_FRAME_SIDE});
    GbsStrip strip = gbs_sprite_strip(importer->memory, importer->project, asset);
    if (strip.shrunk)
        import_note(importer, scene, "The sprite \"%s\" was shrunk to 16 by 16 pixels.", asset->name);
    if (json_array_size(json_object_get(asset->source, "states")) > 1 ||
        strip.sheet.width > GBS_MAX_FRAMES * GBS_FRAME_SIDE)
        import_note(importer, scene, "The sprite \"%s\" keeps only its first animation.", asset->name);
    if (!strip.sheet.pixels)
        return picture_new(importer->memory, GBS_FRAME_SIDE, GBS_FRAME_SIDE, SHADE_CLEAR);
    return picture_crop(
        importer->memory, &strip.sheet,
        (Rectangle){0, 0, MIN(strip.sheet.width, GBS_MAX_FRAMES * GBS_FRAME_SIDE), GBS_FRAME_SIDE});
}

static ImportedSprite *find_sprite(Importer *importer, const GbsScene *scene, const GbsAsset *asset,
                                   const GbsActor *actor) {
    for (int i = 0; i < importer->sprite_count; i++)
        if (importer->sprites[i]->asset == asset)
            return importer->sprites[i];
    ImportedSprite *sprite = pool_one(importer->memory, ImportedSprite);
    /* The pack's name keeps it from replacing a built-in sprite. */
    const char *name =
        import_name(importer, "sprite", pool_printf(importer->memory, "%s %s", importer->slug, asset->name));
    *sprite = (ImportedSprite){asset,
                               {name, .picture = strip_of(importer, scene, asset)},
                               "prop",
                               .palette = import_sprite_colours(scene, asset, actor)};
    return *pool_append(importer->memory, importer->sprites, importer->sprite_count) = sprite;
}

const char *import_sprite(Importer *importer, const Import *import, const GbsAsset *asset,
                          const GbsActor *actor) {
    ImportedSprite *sprite = find_sprite(importer, import->scene, asset, actor);
    g_hash_table_insert(import->drawing->sprites, (void *)sprite->art.name, &sprite->art);
    return sprite->art.name;
}

const GbsScene *import_first_room(const Importer *importer) {
    for (int i = 0; i < importer->import_count; i++)
        if (importer->imports[i].drawing->template.region_count > 0)
            return importer->imports[i].scene;
    return gbs_start_scene(importer->project);
}

ImportedSprite *import_own_sprite(Importer *importer, const GbsAsset *asset) {
    return find_sprite(importer, import_first_room(importer), asset, NULL);
}

/* ---- Writing ---- */

static const char *tags_of(const Importer *importer, const ImportedSprite *sprite) {
    const char *role = sprite->role;
    bool walks = sheet_walks(&sprite->art.picture);
    /* With --packs-only, "person" keeps the built-in people out, and a walker with no flag joins them. */
    if (g_str_equal(role, "person"))
        return import_count_role(importer, "person") >= CAST_OF_ITS_OWN ? "person shopkeeper innkeeper"
               : walks                                                  ? ""
                                                                        : "prop";
    if (g_str_equal(role, "animal") && !walks)
        return "animal critter";
    if (g_str_equal(role, "foe"))
        return "foe boss";
    return g_str_equal(role, "look") || (g_str_equal(role, "hero") && !walks) ? "prop" : role;
}

static void append_sprite(GString *text, const ImportedSprite *sprite, const char *name, const char *tags,
                          const Picture *sheet) {
    const uint32_t *colours = sprite->palette.colors;
    g_autofree char *words = g_strdup_printf("%s%scolours=%06X,%06X,%06X,%06X", tags, tags[0] ? " " : "",
                                             colours[0], colours[1], colours[2], colours[3]);
    art_format(text, name, words, sheet);
}

/* Actors keep the sheet as it is, so a part that needs a number of frames gets a copy. */
static void append_copy(Importer *importer, GString *text, const ImportedSprite *sprite, const char *tags,
                        int frames, int different_frames) {
    Picture sheet = picture_new(importer->memory, frames * GBS_FRAME_SIDE, GBS_FRAME_SIDE, SHADE_CLEAR);
    for (int i = 0; i < frames; i++) {
        Rectangle frame = {i % different_frames * GBS_FRAME_SIDE, 0, GBS_FRAME_SIDE, GBS_FRAME_SIDE};
        Picture picture = picture_crop(importer->memory, &sprite->art.picture, frame);
        picture_draw(&sheet, i * GBS_FRAME_SIDE, 0, &picture, false);
    }
    append_sprite(text, sprite, import_name(importer, "sprite", sprite->art.name), tags, &sheet);
}

/* False if it has too few frames to stand in for that prop. */
static bool append_look(Importer *importer, GString *text, const ImportedSprite *sprite) {
    int frames = library_sprite(importer->built_in, sprite->noun)->picture.width / GBS_FRAME_SIDE;
    if (sprite->art.picture.width < frames * GBS_FRAME_SIDE)
        return false;
    append_copy(importer, text, sprite, pool_printf(importer->memory, "prop instead=%s", sprite->noun),
                frames, frames);
    return true;
}

static json_t *new_villain_names(const Importer *importer, const ImportedSprite *sprite) {
    static const char *const NAMES[] = {"Grimble", "Vesper", "Snatch", "Mordant"};
    bool has_title = sprite->noun && vocabulary_find(importer->words, "villains", sprite->noun) &&
                     !g_str_equal(sprite->noun, "villain");
    json_t *names = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        char *name = pool_printf(importer->memory, "%s %s", has_title ? sprite->noun : "Sly", NAMES[i]);
        name[0] = g_ascii_toupper(name[0]);
        json_array_append_new(names, json_string(name));
    }
    return names;
}

static void note_cast(Importer *importer, GHashTable *cast) {
    static const char *const PARTS[][2] = {
        {"hero", "The hero"}, {"mentor", "The mentor"}, {"villain", "The villain"},     {"person", "People"},
        {"foe", "Foes"},      {"animal", "Animals"},    {"trinket", "Things to fetch"}, {"look", "Props"}};
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        const char *names = g_hash_table_lookup(cast, PARTS[i][0]);
        import_note(importer, NULL, "%s: %s.", PARTS[i][1], names ? names : "ours, in its colours");
    }
}

static void note_idle_sprites(Importer *importer) {
    const GbsAssetList *assets = &importer->project->assets[GBS_SPRITE];
    g_autoptr(GString) idle = g_string_new(NULL);
    for (int i = 0; i < assets->count; i++) {
        bool taken = false;
        for (int k = 0; k < importer->sprite_count; k++)
            taken |= g_str_equal(importer->sprites[k]->asset->path, assets->items[i]->path);
        if (!taken)
            g_string_append_printf(idle, "%s\"%s\"", idle->len ? ", " : "", assets->items[i]->name);
    }
    if (idle->len > 0)
        import_note(importer, NULL,
                    "Sprites that are left out, as no template has them and no part suits them: %s.",
                    idle->str);
}

void import_write_sprites(Importer *importer, cw_files *files, json_t *names) {
    Pool *memory = importer->memory;
    GString *text = g_string_new(NULL);
    g_autoptr(GHashTable) cast = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < importer->sprite_count; i++) {
        const ImportedSprite *sprite = importer->sprites[i];
        const char *role = sprite->role, *tags = tags_of(importer, sprite);
        const char *gender = vocabulary_find(importer->words, "women", sprite->asset->name) ? " names=she"
                             : vocabulary_find(importer->words, "men", sprite->asset->name) ? " names=he"
                                                                                            : "";
        append_sprite(text, sprite, sprite->art.name, g_strchug(pool_printf(memory, "%s%s", tags, gender)),
                      &sprite->art.picture);
        bool plays = !g_str_equal(tags, "prop");
        if (g_str_equal(role, "hero") && !plays)
            append_copy(importer, text, sprite, "hero", 3, 1), plays = true;
        if (g_str_equal(role, "look"))
            plays = append_look(importer, text, sprite);
        const char *rule = pool_printf(memory, "name/%s", sprite->art.name);
        if (g_str_equal(role, "villain"))
            json_object_set_new(names, rule, new_villain_names(importer, sprite));
        else if (g_str_equal(role, "foe") || g_str_equal(role, "animal") || g_str_equal(role, "trinket"))
            json_object_set_new(names, rule, json_pack("[s]", sprite->noun));
        const char *others = g_hash_table_lookup(cast, role);
        if (plays)
            g_hash_table_insert(cast, (char *)role,
                                pool_printf(memory, "%s%s\"%s\"", others ? others : "", others ? ", " : "",
                                            sprite->asset->name));
    }
    g_auto(cw_buffer) sheet = buffer_from_string(text);
    if (importer->sprite_count > 0)
        files_add(files, "sprites/sprites.art", sheet.data, sheet.size);
    note_cast(importer, cast);
    note_idle_sprites(importer);
}
