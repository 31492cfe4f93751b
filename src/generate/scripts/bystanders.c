/* Whoever and whatever is in a room stays in sight while a beat is played there. */
#include "gbs/model/walk.h"
#include "generate/scripts/beats.h"

#include <stdlib.h>

static bool overlap(const GbsActor *actor, TilePoint at) {
    return abs(actor->x - at.x) < 2 && abs(actor->y - at.y) < 2;
}

static bool is_in_sight(const Stage *stage, const GbsActor *actor) {
    TilePoint camera = stage->marks.camera;
    return actor->x + 2 > camera.x && actor->x < camera.x + GBS_SCREEN_COLUMNS && actor->y >= camera.y &&
           actor->y <= camera.y + GBS_SCREEN_ROWS;
}

/* A board's pieces are laid out by the room's own script. */
static bool is_a_piece(const Stage *stage, const GbsActor *actor) {
    const Scenery *scenery = stage->writer.scenes[stage->room].scenery;
    for (int i = 0; i < scenery->spot_count; i++)
        if (overlap(actor, scenery->spots[i].at))
            return false;
    for (int i = 0; i < scenery->exit_count; i++)
        if (actor->x == scenery->exits[i].gate.x && actor->y == scenery->exits[i].gate.y)
            return false;
    return room_has_board(stage->writer.blueprint, stage->room);
}

/* An actor that is always hidden at first waits for a script of the room. */
static bool note_looks(const GbsPlace *place, void *data) {
    bool *only_looks = data;
    GbsCommand command = place->event->command;
    *only_looks &= command == GBS_IF_TRUE || command == GBS_IF_FALSE || command == GBS_ACTOR_SET_FRAME ||
                   (command == GBS_ACTOR_HIDE && place->parent);
    return true;
}

static bool has_name(const GbsActor *actor, const StoryThing *thing) {
    return g_ascii_strcasecmp(actor->name, thing->name) == 0;
}

static bool stands_by(const Stage *stage, const GbsActor *actor, const StoryThing *const *cast, int count) {
    const StoryPremise *premise = stage->writer.cast->premise;
    bool stays = is_in_sight(stage, actor) && !is_a_piece(stage, actor) &&
                 !(stage->is_deserted && actor->movement != GBS_STATIC);
    gbs_walk_script(&(GbsPlace){.scene = actor->scene, .actor = actor}, actor->start_script, note_looks,
                    &stays);
    for (int i = 0; i < count; i++)
        stays &= !has_name(actor, cast[i]);
    stays &= !overlap(actor, stage->marks.marks[1]);
    for (int part = 0; part < PLOT_MOST_PARTS; part++)
        stays &= !overlap(actor, stage->marks.marks[stage->places[part]]);
    /* The plot says when these two are in the lair. */
    return stays && !(stage->room == stage->writer.blueprint->goal &&
                      (has_name(actor, premise->villain) || has_name(actor, premise->macguffin)));
}

static bool aim_at_actor(const GbsPlace *place, void *data) {
    const GbsActor *actor = data;
    if (json_object_get(place->event->args, "actorId"))
        json_object_set_new(place->event->args, "actorId", json_string(actor->id));
    return true;
}

/* Of the eight sprite palettes, the hero has one, and faces in text boxes need another. */
enum { MOST_PALETTES = 6 };

typedef struct {
    const uint32_t *colours[PLOT_MOST_PARTS + MOST_PALETTES];
    int count;
} Palettes;

static int distance(const uint32_t *one, const uint32_t *other) {
    int sum = 0;
    for (int i = 0; i < 4 * 3; i++)
        sum += abs((int)(one[i / 3] >> 8 * (i % 3) & 0xFF) - (int)(other[i / 3] >> 8 * (i % 3) & 0xFF));
    return sum;
}

/* The sheet itself while there are palettes to spare, or else a copy in the most similar one. */
static const GbsAsset *take_palette(Assets *assets, Palettes *taken, const GbsAsset *sheet) {
    const uint32_t *own = sheet->palette->colors, *nearest = taken->colours[0];
    for (int i = 1; i < taken->count; i++)
        if (distance(own, taken->colours[i]) < distance(own, nearest))
            nearest = taken->colours[i];
    if (nearest && distance(own, nearest) == 0)
        return sheet;
    if (nearest && taken->count >= MOST_PALETTES)
        return assets_recoloured(assets, sheet, nearest);
    taken->colours[taken->count++] = own;
    return sheet;
}

int stage_add_bystanders(const Stage *stage, const StoryThing *const *cast, int count, int spare_frames) {
    const ScriptWriter *writer = &stage->writer;
    const GbsScene *room = writer->scenes[stage->room].scene;
    Palettes taken = {.count = count};
    for (int i = 0; i < count; i++)
        taken.colours[i] = cast[i]->colours;
    for (int i = 0; i < room->actor_count && stage->scene->actor_count + count < GBS_MAX_ACTORS; i++) {
        const GbsActor *actor = room->actors[i];
        if (!stands_by(stage, actor, cast, count))
            continue;
        const GbsAsset *sheet = gbs_find_asset(writer->project, GBS_SPRITE, actor->sprite_id);
        const GbsAsset *still =
            actor->movement == GBS_STATIC ? NULL : assets_find_avatar(writer->assets, sheet);
        sheet = still ? still : sheet;
        if (gbs_frame_count(sheet) > spare_frames)
            continue;
        spare_frames -= gbs_frame_count(sheet);
        GbsActor *copy = gbs_add_actor(stage->scene, actor->name, take_palette(writer->assets, &taken, sheet),
                                       actor->x, actor->y);
        copy->movement = still || actor->movement == GBS_STATIC ? GBS_STATIC : GBS_FACE_INTERACTION;
        copy->frame = actor->frame, copy->animate = actor->animate, copy->anim_speed = actor->anim_speed;
        gbs_append_copy(copy->start_script, actor->start_script);
        gbs_walk_script(&(GbsPlace){.scene = stage->scene, .actor = copy}, copy->start_script, aim_at_actor,
                        copy);
    }
    return spare_frames;
}
