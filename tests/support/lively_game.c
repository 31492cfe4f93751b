#include "support/lively_game.h"

#include "base/rng.h"
#include "gbs/build/build.h"

#include <string.h>

enum { ROOMS = 2, ENDING = ROOMS, PIT, SCENES, FLAGS = 2, EDGE = 2, DEEPEST = 2, FEATURES_A_GAME = 3 };

typedef enum {
    PLAIN,
    GATES,
    CUTSCENES,
    VANISHING,
    PUSHES,
    WATCHING,
    BUTTONS,
    TIMERS,
    RETURNS,
    FEATURE_COUNT
} Feature;

typedef struct {
    int x, y;
} Tile;

typedef struct {
    GbsScene *scene;
    int walkers;
    Tile passage; /* a tile of it */
    GbsActor *gate;
} Room;

typedef struct {
    Rng random;
    GbsProject *project;
    unsigned features;
    Room rooms[SCENES], *room;
    const char *flags[FLAGS];
    int depth;
} Writer;

static int roll(Writer *writer, int count) {
    return (int)rng_below(&writer->random, (uint32_t)count);
}

/* ---- Rooms ---- */

static Tile any_tile(Writer *writer, const Room *room) {
    for (;;) {
        Tile tile = {roll(writer, room->scene->width), 0};
        tile.y = roll(writer, room->scene->height);
        if (!gbs_is_wall(room->scene, tile.x, tile.y) && !gbs_is_wall(room->scene, tile.x + 1, tile.y))
            return tile;
    }
}

/* Two chambers, side by side or one above the other, and a passage between them. */
static void dig(Writer *writer, Room *room) {
    GbsScene *scene = room->scene;
    gbs_set_walls(scene, 0, 0, scene->width, scene->height, true);
    bool is_large = room->walkers > 1 && roll(writer, 4);
    int width = is_large ? 7 : 4 + roll(writer, 4);
    int height = is_large ? 5 : 2 + roll(writer, 3);
    int length = 1 + roll(writer, 3);
    int breadth = 1 + (roll(writer, 4) == 0);
    gbs_set_walls(scene, EDGE, EDGE, width, height, false);
    Tile far = {EDGE, EDGE};
    if (roll(writer, 2)) {
        room->passage = (Tile){EDGE + width, EDGE + roll(writer, height)};
        gbs_set_walls(scene, room->passage.x, room->passage.y, length, breadth, false);
        far = (Tile){EDGE + width + length, room->passage.y - roll(writer, 2)};
    } else {
        room->passage = (Tile){EDGE + roll(writer, width - 1), EDGE + height};
        gbs_set_walls(scene, room->passage.x, room->passage.y, breadth + 1, length, false);
        far = (Tile){room->passage.x - roll(writer, 2), EDGE + height + length};
    }
    int far_width = 3 + roll(writer, 4);
    gbs_set_walls(scene, far.x, far.y, far_width, 2 + roll(writer, 3), false);
    if (roll(writer, 3) == 0) {
        Tile pillar = any_tile(writer, room);
        gbs_set_walls(scene, pillar.x, pillar.y, 1, 1, true);
    }
}

static GbsActor *add_actor(Writer *writer, Tile tile, GbsMovement movement) {
    GbsActor *actor =
        gbs_add_actor(writer->room->scene, "", writer->project->assets[GBS_SPRITE].items[0], tile.x, tile.y);
    actor->movement = movement;
    actor->direction = (GbsDirection)((tile.x + tile.y) % GBS_DIRECTION_COUNT);
    return actor;
}

/* The first actor stands in the top wall, where it is in nobody's way. Some wanderers start on top of others.
 */
static void populate(Writer *writer) {
    Room *room = writer->room;
    Tile niche = {EDGE + roll(writer, 3), EDGE - 1};
    add_actor(writer, niche, (GbsMovement)roll(writer, GBS_RANDOM_WALK));
    Tile tile = room->passage;
    for (int i = 0; i < room->walkers; i++) {
        tile = roll(writer, 5) ? any_tile(writer, room) : tile;
        add_actor(writer, tile, GBS_RANDOM_WALK);
    }
    if (writer->features >> GATES & 1)
        room->gate = add_actor(writer, room->passage, GBS_STATIC);
    if (writer->features >> PUSHES & 1 && room->walkers < 2 && roll(writer, 2)) {
        GbsActor *block = add_actor(writer, any_tile(writer, room), GBS_STATIC);
        gbs_put_flag(gbs_add(block->script, GBS_ACTOR_PUSH), "continue", roll(writer, 2));
    }
}

/* ---- Scripts ---- */

static const char *any_flag(Writer *writer) {
    return writer->flags[roll(writer, FLAGS)];
}

static const char *any_actor(Writer *writer) {
    const GbsScene *scene = writer->room->scene;
    return scene->actors[1 + roll(writer, scene->actor_count - 1)]->id;
}

static GbsEvent *put_anywhere(Writer *writer, GbsEvent *event, const Room *room) {
    Tile tile = any_tile(writer, room);
    return gbs_put_int(gbs_put_int(event, "x", tile.x), "y", tile.y);
}

static void write_events(Writer *writer, GbsScript *script, int count);

static void write_ways(Writer *writer, GbsEvent *test) {
    write_events(writer, gbs_then(test), 1);
    write_events(writer, gbs_else(test), roll(writer, 2));
}

static void write_door(Writer *writer, GbsScript *script, int scene) {
    const Room *room = &writer->rooms[scene];
    put_anywhere(writer, gbs_switch_scene(script, room->scene, 0, 0, (GbsDirection)roll(writer, 4)), room);
}

static void write_plain(Writer *writer, GbsScript *script, int kind) {
    const char *flag = any_flag(writer);
    if (kind == 0)
        write_ways(writer, gbs_if_true(script, flag));
    else if (kind == 1)
        gbs_change(script, roll(writer, 3) ? GBS_SET_TRUE : GBS_SET_FALSE, flag);
    else if (kind == 2)
        gbs_say(script, "Hi.");
    else
        gbs_wait(script, 0.1);
}

static void write_gate(Writer *writer, GbsScript *script, int kind) {
    const Room *room = writer->room;
    const char *flag = any_flag(writer);
    GbsEvent *is_open = gbs_if_true(script, flag);
    gbs_change(gbs_then(is_open), GBS_SET_FALSE, flag);
    gbs_change(gbs_else(is_open), GBS_SET_TRUE, flag);
    if (kind == 0) {
        gbs_actor_at(gbs_then(is_open), GBS_ACTOR_MOVE_TO, room->gate->id, room->passage.x, room->passage.y);
        put_anywhere(writer, gbs_actor(gbs_else(is_open), GBS_ACTOR_MOVE_TO, room->gate->id), room);
    } else {
        gbs_actor(gbs_then(is_open), kind == 1 ? GBS_ACTOR_COLLISIONS_ENABLE : GBS_ACTOR_SHOW,
                  room->gate->id);
        gbs_actor(gbs_else(is_open), kind == 1 ? GBS_ACTOR_COLLISIONS_DISABLE : GBS_ACTOR_HIDE,
                  room->gate->id);
    }
}

static void write_cutscene(Writer *writer, GbsScript *script, int kind) {
    const char *body = kind < 2 ? GBS_PLAYER : any_actor(writer);
    put_anywhere(writer, gbs_actor(script, kind % 2 ? GBS_ACTOR_SET_POSITION : GBS_ACTOR_MOVE_TO, body),
                 writer->room);
}

static void write_vanishing(Writer *writer, GbsScript *script, int kind) {
    const char *body = roll(writer, 5) ? any_actor(writer) : GBS_PLAYER;
    GbsEvent *test = gbs_if_true(script, any_flag(writer));
    gbs_actor(gbs_then(test), kind ? GBS_ACTOR_SHOW : GBS_ACTOR_COLLISIONS_ENABLE, body);
    if (kind || strcmp(body, GBS_PLAYER) != 0)
        gbs_actor(gbs_else(test), kind ? GBS_ACTOR_HIDE : GBS_ACTOR_COLLISIONS_DISABLE, body);
}

static void write_push(Writer *writer, GbsScript *script, int kind) {
    if (kind < 2)
        gbs_put_flag(gbs_add(script, GBS_ACTOR_PUSH), "continue", kind);
    else
        write_plain(writer, script, kind);
}

static void write_watching(Writer *writer, GbsScript *script, int kind) {
    const char *body = kind ? any_actor(writer) : GBS_PLAYER;
    GbsEvent *test =
        kind < 2 ? gbs_if_facing(script, body, (GbsDirection)roll(writer, 4))
                 : put_anywhere(writer, gbs_actor(script, GBS_IF_ACTOR_AT_POSITION, body), writer->room);
    gbs_say(gbs_then(test), "Seen.");
    if (roll(writer, 3))
        write_ways(writer, test);
    else
        write_door(writer, gbs_then(test), roll(writer, 2) ? PIT : ENDING);
}

static void write_button(Writer *writer, GbsScript *script, int kind) {
    unsigned button = roll(writer, 2) ? GBS_BUTTON_A : 1U << roll(writer, 8);
    if (kind == 0)
        gbs_input(script, GBS_REMOVE_INPUT_SCRIPT, button);
    else
        write_events(writer, gbs_on_button(script, button), 1);
}

static void write_timer(Writer *writer, GbsScript *script, int kind) {
    if (kind == 0)
        gbs_add(script, GBS_TIMER_DISABLE);
    else
        write_events(writer, gbs_on_timer(script, kind), 1);
}

/* Each of these can bring the player back on top of a wanderer's start. */
static void write_return(Writer *writer, GbsScript *script, int kind) {
    if (kind == 0) {
        gbs_add(script, roll(writer, 2) ? GBS_SAVE_DATA : GBS_LOAD_DATA);
    } else if (kind == 1) {
        write_door(writer, script, roll(writer, ROOMS));
    } else {
        gbs_add(script, GBS_SCENE_PUSH_STATE);
        gbs_add(script, GBS_SCENE_POP_STATE);
    }
}

static void write_events(Writer *writer, GbsScript *script, int count) {
    static void (*const writers[FEATURE_COUNT])(Writer *, GbsScript *, int) = {
        write_plain,    write_gate,   write_cutscene, write_vanishing, write_push,
        write_watching, write_button, write_timer,    write_return};
    writer->depth++;
    for (int i = 0; i < count; i++) {
        int feature = writer->depth > DEEPEST ? PLAIN : roll(writer, FEATURE_COUNT);
        while (!(writer->features >> feature & 1))
            feature = roll(writer, FEATURE_COUNT);
        writers[feature](writer, script, writer->depth > DEEPEST ? 1 + roll(writer, 3) : roll(writer, 4));
    }
    writer->depth--;
}

static GbsScript *add_trigger(Writer *writer) {
    Tile tile = any_tile(writer, writer->room);
    return gbs_add_trigger(writer->room->scene, "", tile.x, tile.y, 1, 1)->script;
}

/* The way on is a trigger or an actor, and may want a flag. */
static void write_room(Writer *writer, int index) {
    const Room *room = writer->room;
    GbsScene *scene = room->scene;
    GbsScript *onward = roll(writer, 2) ? add_trigger(writer) : scene->actors[1]->script;
    const char *key = any_flag(writer);
    int lock = roll(writer, 3);
    write_door(writer, lock ? gbs_child(gbs_if_true(onward, key), lock == 1 ? "true" : "false") : onward,
               index + 1);
    if (room->gate)
        write_gate(writer, scene->actors[0]->script, roll(writer, 4));
    else
        gbs_change(scene->actors[0]->script, GBS_SET_TRUE, key);
    for (int i = 0; i < scene->actor_count; i++) {
        if (scene->actors[i] == room->gate)
            continue;
        write_events(writer, scene->actors[i]->script, roll(writer, 2));
        if (roll(writer, 2))
            gbs_say(scene->actors[i]->script, "Bye.");
    }
    write_events(writer, scene->script, roll(writer, 3) == 0);
    write_events(writer, add_trigger(writer), 1);
    if (index && roll(writer, 2))
        write_door(writer, add_trigger(writer), index - 1);
}

GbsProject *lively_game(uint64_t seed) {
    static const char *const names[SCENES] = {"First", "Second", "Ending", "Pit"};
    Writer writer = {.random = rng_stream(seed, "lively"),
                     .project = gbs_project_new("Lively", seed),
                     .features = 1U << PLAIN};
    GbsProject *project = writer.project;
    for (int i = 0; i < FEATURES_A_GAME; i++)
        writer.features |= 1U << roll(&writer, FEATURE_COUNT);
    for (int i = 0; i < FLAGS; i++)
        writer.flags[i] = gbs_add_variable(project, gbs_keep(project, "Flag %d", i));
    for (int i = 0; i < SCENES; i++) {
        writer.rooms[i].scene = gbs_add_blank_scene(project, names[i], 20, 18);
        writer.rooms[i].walkers = 1 + (roll(&writer, 5) == 0);
        dig(&writer, &writer.rooms[i]);
    }
    /* Half of the games start in the last room, which leaves fewer of them that cannot be won. */
    int first = roll(&writer, ROOMS);
    for (int i = 0; i < ROOMS; i++) {
        writer.room = &writer.rooms[i];
        populate(&writer);
        write_room(&writer, i);
    }
    Tile start = any_tile(&writer, &writer.rooms[first]);
    gbs_set_start(writer.rooms[first].scene, start.x, start.y, GBS_DOWN);
    project->settings.ending_scene_id = writer.rooms[ENDING].scene->id;
    return project;
}
