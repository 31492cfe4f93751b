#include "generate/scripts/dungeons.h"

static GbsEvent *if_on(const ScriptWriter *writer, int room, GbsScript *script) {
    return gbs_if_true(script, script_dungeon_state(writer, room));
}

static GbsScript *branch_for(GbsEvent *test, DungeonState state) {
    return state == STATE_ON ? gbs_then(test) : gbs_else(test);
}

static GbsActor *add_still_actor(const Machinery *machinery, const StoryThing *what, TilePoint at) {
    GbsActor *actor =
        kit_actor(machinery->writer, machinery->writer->scenes[machinery->room].scene, what, at);
    actor->animate = false;
    return actor;
}

GbsActor *machinery_add_barrier(Machinery *machinery, DungeonState open_while, TilePoint at) {
    const StoryThing *look = script_dungeon_cast(machinery->writer, machinery->room)->barriers[open_while];
    machinery->open_while[machinery->barrier_count] = open_while;
    return machinery->barriers[machinery->barrier_count++] = add_still_actor(machinery, look, at);
}

Machinery machinery_begin(const ScriptWriter *writer, int room) {
    const Blueprint *blueprint = writer->blueprint;
    const StoryDungeon *cast = script_dungeon_cast(writer, room);
    Machinery machinery = {writer, .room = room};
    for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
        int link = blueprint->rooms[room].links[i], open_while = blueprint->links[link].open_while;
        if (open_while == NONE || !progression_has_barrier(writer->progression, blueprint, link, room))
            continue;
        GbsActor *barrier =
            machinery_add_barrier(&machinery, (DungeonState)open_while, kit_exit(writer, room, link)->gate);
        kit_say(writer, branch_for(if_on(writer, room, barrier->script), (DungeonState)!open_while),
                "barrier_shut", (StoryFacts){.gate = cast->barriers[open_while], .item = cast->lever});
    }
    return machinery;
}

static void show_state(const Machinery *machinery, GbsScript *script, const GbsActor *lever,
                       DungeonState state) {
    if (lever)
        gbs_set_frame(script, lever->id, (int)state);
    for (int i = 0; i < machinery->barrier_count; i++) {
        bool is_open = machinery->open_while[i] == state;
        gbs_set_frame(script, machinery->barriers[i]->id, is_open);
        gbs_actor(script, is_open ? GBS_ACTOR_COLLISIONS_DISABLE : GBS_ACTOR_COLLISIONS_ENABLE,
                  machinery->barriers[i]->id);
    }
}

static void write_throw(const Machinery *machinery, GbsScript *script, const GbsActor *lever,
                        DungeonState state) {
    enum { LOW_HERTZ = 262, HIGH_HERTZ = 392 };
    gbs_change(script, state == STATE_ON ? GBS_SET_TRUE : GBS_SET_FALSE,
               script_dungeon_state(machinery->writer, machinery->room));
    gbs_set_frame(script, lever->id, (int)state);
    gbs_tone(script, state == STATE_ON ? LOW_HERTZ : HIGH_HERTZ, 0.1);
    gbs_tone(script, state == STATE_ON ? HIGH_HERTZ : LOW_HERTZ, 0.1);
    show_state(machinery, script, NULL, state);
    kit_sound(script, SOUND_THUD);
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.2);
}

GbsActor *machinery_finish(const Machinery *machinery) {
    const ScriptWriter *writer = machinery->writer;
    int room = machinery->room;
    GbsActor *lever = room_has_switch(writer->blueprint, room)
                          ? add_still_actor(machinery, script_dungeon_cast(writer, room)->lever,
                                            kit_take_spot(writer, room, SPOT_HOST)->at)
                          : NULL;
    if (!lever && machinery->barrier_count == 0)
        return NULL;
    GbsEvent *start =
        gbs_label(if_on(writer, room, writer->scenes[room].scene->script), "Follow the dungeon's state");
    GbsEvent *thrown = lever ? if_on(writer, room, lever->script) : NULL;
    for (DungeonState state = STATE_OFF; state <= STATE_ON; state++) {
        show_state(machinery, branch_for(start, state), lever, state);
        if (lever)
            write_throw(machinery, branch_for(thrown, (DungeonState)!state), lever, state);
    }
    return lever;
}

/* The first throw each way says that it acts on the whole dungeon. */
static void explain_throws(const ScriptWriter *writer, int room, const GbsActor *lever, const char *told) {
    StoryFacts facts = {.item = script_dungeon_cast(writer, room)->lever, .region = kit_region(writer, room)};
    GbsEvent *now = if_on(writer, room, lever->script);
    for (DungeonState state = STATE_OFF; state <= STATE_ON; state++) {
        GbsScript *first = gbs_else(gbs_if_flag(branch_for(now, state), told, (int)state));
        gbs_flags(first, GBS_ADD_FLAGS, told, 1U << state);
        gbs_wait(first, 0.3);
        kit_say(writer, first, state == STATE_ON ? "switch_on" : "switch_off", facts);
    }
}

static void write_dungeon(const ScriptWriter *game, int index) {
    const Blueprint *blueprint = game->blueprint;
    const Dungeon *dungeon = &blueprint->dungeons[index];
    const char *name = story_region_name(game->cast->tale, dungeon->entry.id);
    const char *told = variables_add(game->project, "Heard what the switches do in %s", name);
    for (int room = 0; room < blueprint->room_count; room++) {
        if (blueprint->rooms[room].dungeon != index || room_has_boss(blueprint, room))
            continue;
        ScriptWriter writer = script_writer_for(game, &blueprint->rooms[room].entry);
        Machinery machinery = machinery_begin(&writer, room);
        const GbsActor *lever = machinery_finish(&machinery);
        if (lever)
            explain_throws(&writer, room, lever, told);
    }
}

void script_dungeons(const ScriptWriter *game) {
    for (int dungeon = 0; dungeon < game->blueprint->dungeon_count; dungeon++)
        write_dungeon(game, dungeon);
}
