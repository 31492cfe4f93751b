#include "gbs/model/store.h"

#include <string.h>

enum { LONGEST_SLUG = 48 };

const GbsAssetInfo *gbs_asset_info(GbsAssetKind kind) {
    static const GbsAssetInfo kinds[GBS_ASSET_KINDS] = {
        [GBS_BACKGROUND] = {"backgrounds", "backgrounds", "bg"},
        [GBS_SPRITE] = {"sprites", "spriteSheets", "sprite"},
        [GBS_SONG] = {"music", "music", "song"},
        [GBS_AVATAR] = {"avatars", "avatars", "avatar"},
        [GBS_FONT] = {"fonts", "fonts", "font"},
        [GBS_UI] = {"ui", NULL, NULL},
    };
    return &kinds[kind];
}

const char *gbs_color_key(int shade) {
    static const char *const keys[] = {"customColorsWhite", "customColorsLight", "customColorsDark",
                                       "customColorsBlack"};
    return keys[shade];
}

const char *gbs_button_name(int bit) {
    static const char *const names[] = {"right", "left", "up", "down", "a", "b", "select", "start"};
    return names[bit];
}

static void drop_json(void *json) {
    json_decref(json);
}

static GHashTable *new_index(Pool *memory) {
    return pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
}

GbsProject *gbs_project_new(const char *name, uint64_t seed) {
    Pool *memory = pool_new();
    GbsProject *project = pool_one(memory, GbsProject);
    *project = (GbsProject){
        .path = "",
        .version = "1.2.0",
        .major = 1,
        .minor = 2,
        .name = pool_strdup(memory, name),
        .author = "",
        .notes = "",
        .settings = {.start_scene_id = "",
                     .player_sprite_id = "",
                     .box_covers_sprites = true,
                     .ending_scene_id = "",
                     .move_speed = 1,
                     .anim_speed = 3,
                     .cart_type = 0x1B,
                     .colors = {{0xE8F8E0, 0xB0F088, 0x509878, 0x202850}}},
        .pool = memory,
        .store = pool_one(memory, struct GbsStore),
    };
    *project->store = (struct GbsStore){
        .scenes = new_index(memory),
        .custom_events = new_index(memory),
        .variables = new_index(memory),
        .names = gbs_name_set_new(memory),
        .empty = {.project = project},
        .seed = seed,
        .ids = rng_stream(seed, "project ids"),
    };
    for (int kind = 0; kind < GBS_ASSET_KINDS; kind++) {
        project->assets[kind].by_id = new_index(memory);
    }
    return project;
}

void cw_project_free(cw_project *project) {
    if (project)
        pool_free(project->pool);
}

json_t *gbs_hold(GbsProject *project, json_t *json) {
    return pool_adopt(project->pool, json, drop_json);
}

static void index_first(GHashTable *index, const char *id, void *item) {
    if (!g_hash_table_contains(index, id)) {
        g_hash_table_insert(index, (void *)id, item);
    }
}

GbsScript *gbs_script_new(GbsProject *project) {
    GbsScript *script = pool_one(project->pool, GbsScript);
    script->project = project;
    return script;
}

GbsScene *gbs_store_scene(GbsProject *project, const char *id, int width, int height) {
    GbsScene *scene = pool_one(project->pool, GbsScene);
    *scene = (GbsScene){
        .index = project->scene_count,
        .project = project,
        .id = id,
        .name = "",
        .folder = "",
        .notes = "",
        .background_id = "",
        .type = "TOPDOWN",
        .width = width,
        .height = height,
        .stated_width = width,
        .stated_height = height,
        .collisions = pool_alloc(project->pool, (size_t)width, (size_t)height),
        .script = gbs_script_new(project),
        .player_sprite_id = "",
    };
    *pool_append(project->pool, project->scenes, project->scene_count) = scene;
    index_first(project->store->scenes, id, scene);
    return scene;
}

GbsActor *gbs_store_actor(GbsScene *scene, const char *id) {
    Pool *memory = scene->project->pool;
    GbsActor *actor = pool_one(memory, GbsActor);
    *actor = (GbsActor){
        .index = scene->actor_count,
        .scene = scene,
        .id = id,
        .name = "",
        .sprite_id = "",
        .move_speed = 1,
        .anim_speed = 3,
        .script = gbs_script_new(scene->project),
        .start_script = gbs_script_new(scene->project),
    };
    *pool_append(memory, scene->actors, scene->actor_count) = actor;
    return actor;
}

GbsTrigger *gbs_store_trigger(GbsScene *scene, const char *id) {
    Pool *memory = scene->project->pool;
    GbsTrigger *trigger = pool_one(memory, GbsTrigger);
    *trigger = (GbsTrigger){
        .index = scene->trigger_count,
        .scene = scene,
        .id = id,
        .name = "",
        .script = gbs_script_new(scene->project),
    };
    *pool_append(memory, scene->triggers, scene->trigger_count) = trigger;
    return trigger;
}

GbsAsset *gbs_store_asset(GbsProject *project, GbsAssetKind kind, const char *id) {
    GbsAssetList *list = &project->assets[kind];
    GbsAsset *asset = pool_one(project->pool, GbsAsset);
    *asset = (GbsAsset){.kind = kind, .index = list->count, .id = id, .name = id, .problem = ""};
    *pool_append(project->pool, list->items, list->count) = asset;
    index_first(list->by_id, id, asset);
    return asset;
}

GbsCustomEvent *gbs_store_custom_event(GbsProject *project, const char *id) {
    GbsCustomEvent *custom = pool_one(project->pool, GbsCustomEvent);
    *custom = (GbsCustomEvent){
        .index = project->custom_event_count, .id = id, .name = "", .script = gbs_script_new(project)};
    *pool_append(project->pool, project->custom_events, project->custom_event_count) = custom;
    index_first(project->store->custom_events, id, custom);
    return custom;
}

GbsVariable *gbs_store_variable(GbsProject *project, const char *id, const char *name) {
    GbsVariable *variable = pool_one(project->pool, GbsVariable);
    *variable = (GbsVariable){.id = id, .name = name};
    *pool_append(project->pool, project->variables, project->variable_count) = variable;
    index_first(project->store->variables, id, variable);
    return variable;
}

GbsEvent *gbs_store_event(GbsScript *script, GbsCommand command, json_t *args) {
    GbsEvent *event = pool_one(script->project->pool, GbsEvent);
    *event = (GbsEvent){
        .command = command,
        .name = gbs_command_info(command)->name,
        .id = "",
        .args = gbs_hold(script->project, args),
        .project = script->project,
    };
    *(script->last ? &script->last->next : &script->first) = event;
    script->last = event;
    return event;
}

GbsScript *gbs_store_branch(GbsProject *project, GbsBranch **list, const char *name) {
    while (*list && strcmp((*list)->name, name) != 0) {
        list = &(*list)->next;
    }
    if (!*list) {
        *list = pool_one(project->pool, GbsBranch);
        (*list)->name = pool_strdup(project->pool, name);
        (*list)->script.project = project;
    }
    return &(*list)->script;
}

GHashTable *gbs_name_set_new(Pool *memory) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return pool_adopt(memory, names, (GDestroyNotify)g_hash_table_unref);
}

char *gbs_unique_name(GHashTable *taken, const char *wanted, const char *separator) {
    /* Each name remembers the last number tried after it, which keeps many repeats linear. */
    char *base = g_ascii_strdown(wanted, -1);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(taken, base));
    char *name = g_strdup(wanted);
    char *key = g_strdup(base);
    while (g_hash_table_contains(taken, key)) {
        number = MAX(number, 1) + 1;
        g_free(name);
        g_free(key);
        name = g_strdup_printf("%s%s%d", wanted, separator, number);
        key = g_ascii_strdown(name, -1);
    }
    g_hash_table_insert(taken, key, NULL);
    g_hash_table_insert(taken, base, GINT_TO_POINTER(number));
    return name;
}

char *gbs_slug(const char *name) {
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    GString *slug = g_string_new(NULL);
    bool gap = false;
    for (const char *c = ascii; *c != '\0' && slug->len < LONGEST_SLUG; c++) {
        if (g_ascii_isalnum(*c)) {
            g_string_append(slug, gap && slug->len > 0 ? "_" : "");
            g_string_append_c(slug, g_ascii_tolower(*c));
        }
        gap = !g_ascii_isalnum(*c);
    }
    if (slug->len == 0) {
        g_string_append(slug, "unnamed");
    }
    return g_string_free(slug, FALSE);
}

void gbs_draw_id(Rng *stream, char id[GBS_ID_SIZE]) {
    uint8_t bytes[16];
    for (int half = 0; half < 2; half++) {
        uint64_t bits = rng_next(stream);
        for (int i = 0; i < 8; i++)
            bytes[half * 8 + i] = (uint8_t)(bits >> (8 * i));
    }
    bytes[6] = (bytes[6] & 0x0F) | 0x40; /* version 4 */
    bytes[8] = (bytes[8] & 0x3F) | 0x80;
    for (int i = 0; i < 16; i++) {
        if (i == 4 || i == 6 || i == 8 || i == 10)
            *id++ = '-';
        *id++ = "0123456789abcdef"[bytes[i] >> 4];
        *id++ = "0123456789abcdef"[bytes[i] & 0x0F];
    }
    *id = '\0';
}

bool gbs_is_safe_id(const char *id) {
    return id[0] && id[strspn(id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_")] == '\0';
}
