/* The two states of the first region. GB Studio cannot change a scene's picture, so each room that can be
 * seen before the climax gets a twin: the same actors and triggers, on the blighted picture and with the
 * blight's song. Every change of scene to such a room goes to its twin until the land is restored. The lair
 * stays blighted, so it needs no twin. */
#include "gbs/model/event.h"
#include "gbs/model/walk.h"
#include "generate/scenes/blight.h"
#include "generate/scripts/beats.h"

GbsScene *restoration_copy_look(const GbsScene *model, const char *name) {
    GbsProject *project = model->project;
    GbsScene *scene =
        gbs_add_scene(project, name, gbs_find_asset(project, GBS_BACKGROUND, model->background_id));
    memcpy(scene->collisions, model->collisions, (size_t)model->width * (size_t)model->height);
    memcpy(scene->palettes, model->palettes, sizeof scene->palettes);
    scene->palette_count = model->palette_count;
    return scene;
}

void restoration_show_blight(const ScriptWriter *writer, GbsScene *scene, int room) {
    const Blight *blight = writer->cast->premise->blight;
    const Picture *marks = &library_sprite(writer->library, blight->marks)->picture;
    bool indoors = writer->blueprint->rooms[room].outside != NONE;
    blight_scene(scene, (BlightLook){blight, kit_look(writer, room)->tileset, indoors ? NULL : marks},
                 pool_printf(writer->memory, "%s-%s", room_id(writer->blueprint, room), blight->name));
}

static bool rename_ids(const GbsPlace *place, void *new_ids) {
    for (void *arg = json_object_iter(place->event->args); arg;
         arg = json_object_iter_next(place->event->args, arg)) {
        const char *id = json_string_value(json_object_iter_value(arg));
        const char *renamed = id ? g_hash_table_lookup(new_ids, id) : NULL;
        if (renamed)
            json_object_iter_set_new(place->event->args, arg, json_string(renamed));
    }
    return true;
}

static void copy_contents(const ScriptWriter *game, int room, GbsScene *twin) {
    const Blueprint *blueprint = game->blueprint;
    const GbsScene *model = game->scenes[room].scene;
    g_autoptr(GHashTable) new_ids = g_hash_table_new(g_str_hash, g_str_equal);
    const Song *song = &blueprint->songs[blueprint->regions[blueprint->rooms[room].region].song];
    g_hash_table_insert(new_ids, (char *)assets_song(game->assets, song->entry.id)->id,
                        (char *)assets_song(game->assets, BLIGHT_SONG)->id);
    for (int i = 0; i < model->actor_count; i++) {
        const GbsActor *actor = model->actors[i];
        GbsActor *copy =
            gbs_add_actor(twin, actor->name, gbs_find_asset(game->project, GBS_SPRITE, actor->sprite_id),
                          actor->x, actor->y);
        GbsActor own = *copy;
        *copy = *actor;
        copy->scene = twin, copy->id = own.id, copy->script = own.script,
        copy->start_script = own.start_script;
        gbs_append_copy(copy->script, actor->script);
        gbs_append_copy(copy->start_script, actor->start_script);
        g_hash_table_insert(new_ids, (char *)actor->id, (char *)copy->id);
    }
    for (int i = 0; i < model->trigger_count; i++) {
        const GbsTrigger *trigger = model->triggers[i];
        GbsTrigger *copy =
            gbs_add_trigger(twin, trigger->name, trigger->x, trigger->y, trigger->width, trigger->height);
        copy->source = trigger->source;
        gbs_append_copy(copy->script, trigger->script);
    }
    gbs_append_copy(twin->script, model->script);
    gbs_walk_scene(twin, rename_ids, new_ids);
}

static void lead_to_twins(const ScriptWriter *game, const GbsScene *scene, GHashTable *twins) {
    g_autoptr(GPtrArray) changes = kit_find_switches(scene, NULL, false);
    for (guint i = 0; i < changes->len; i++) {
        GbsEvent *change = changes->pdata[i];
        const GbsScene *twin = g_hash_table_lookup(twins, gbs_string(change, "sceneId"));
        if (!twin)
            continue;
        g_autoptr(json_t) args = json_copy(change->args);
        GbsEvent *instead = gbs_add(kit_divert(change, game->variables->restored), GBS_SWITCH_SCENE);
        json_object_update(instead->args, args);
        gbs_put_string(instead, "sceneId", twin->id);
    }
}

GbsScene *const *script_restoration(const ScriptWriter *game) {
    const Blueprint *blueprint = game->blueprint;
    GbsScene **by_room = pool_array(game->memory, GbsScene *, (size_t)blueprint->room_count);
    if (!game->variables->restored)
        return by_room;
    g_autoptr(GHashTable) twins = g_hash_table_new(g_str_hash, g_str_equal);
    for (int room = 0; room < blueprint->room_count; room++) {
        const GbsScene *model = game->scenes[room].scene;
        if (!game->cast->staging->blighted[room])
            continue;
        GbsScene *twin = by_room[room] = restoration_copy_look(
            model, gbs_keep(game->project, "(%s) %s", game->cast->premise->blight->name, model->name));
        twin->folder = model->folder;
        twin->notes =
            gbs_keep(game->project, "%s This is its copy until the land is restored.", model->notes);
        restoration_show_blight(game, twin, room);
        copy_contents(game, room, twin);
        g_hash_table_insert(twins, (char *)model->id, twin);
    }
    for (int i = 0; i < game->project->scene_count; i++)
        lead_to_twins(game, game->project->scenes[i], twins);
    restoration_show_blight(game, game->scenes[blueprint->goal].scene, blueprint->goal);
    return by_room;
}

void script_blight_backdrop(const ScriptWriter *writer, const Challenge *battle, Scenery *backdrop) {
    const Staging *staging = writer->cast->staging;
    if (staging->plot->climax == NONE)
        return;
    const Point *climax = staging->beats[staging->plot->climax].point;
    const Link *link = battle->link == NONE ? NULL : &writer->blueprint->links[battle->link];
    bool comes_first =
        link ? staging->unavoidable[battle->link] && climax->before[link_other_room(link, battle->room)]
             : battle->key == climax->key;
    if (battle->room == writer->blueprint->goal || (staging->blighted[battle->room] && comes_first))
        for (int i = 0; i < backdrop->palette_count; i++)
            backdrop->palettes[i] = blight_palette(writer->cast->premise->blight, backdrop->palettes[i]);
}

void script_tunnel(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    int other = actors_next(writer->blueprint, ACTOR_TUNNEL, NONE, NONE);
    other = other == part->index ? actors_next(writer->blueprint, ACTOR_TUNNEL, NONE, other) : other;
    int room = writer->blueprint->actors[other].room;
    part->actor->animate = false;
    gbs_set_frame(gbs_then(gbs_if_true(part->actor->start_script, writer->variables->restored)),
                  part->actor->id, 1);
    GbsEvent *open = gbs_if_true(part->actor->script, writer->variables->restored);
    kit_say(writer, gbs_else(open), "tunnel_shut", (StoryFacts){0});
    kit_say(writer, gbs_then(open), "tunnel_open", kit_whereabouts(writer, NONE, room));
    GbsScript *script = gbs_then(kit_ask(writer, gbs_then(open), "choice_go", "choice_stay"));
    const SceneSpot *spot = scenes_actor_spot(writer->scenes, writer->blueprint, other);
    kit_sound(script, SOUND_THUD);
    gbs_switch_scene(script, writer->scenes[room].scene, spot->front.x, spot->front.y,
                     kit_towards(spot->at, spot->front));
}
