/* The links between rooms, and what stands in them: gates, the bars of shortcuts, and the barriers behind
 * which one-way links end. */
#include "gbs/model/store.h"
#include "generate/scripts/dungeons.h"

static void step_back(GbsScript *script, TilePoint to) {
    gbs_actor_at(script, GBS_ACTOR_MOVE_TO, GBS_PLAYER, to.x, to.y);
}

/* A barred exit tests its flag even though an actor is in the way: an imported scene may have no narrow place
 * for the actor to seal. */
static void add_exit(const ScriptWriter *writer, int room, int index) {
    const Link *link = &writer->blueprint->links[index];
    const SceneExit *exit = kit_exit(writer, room, index);
    int other = link_other_room(link, room);
    bool is_dead = link->one_way && link_end(link, room) == 1;
    const char *name =
        pool_printf(writer->memory, is_dead ? "From %s" : "To %s", writer->blueprint->rooms[other].name);
    GbsTrigger *trigger = gbs_add_trigger(writer->scenes[room].scene, name, exit->trigger.x, exit->trigger.y,
                                          exit->trigger.width, exit->trigger.height);
    GbsScript *script = trigger->script;
    if (is_dead) {
        trigger->source =
            gbs_hold(trigger->scene->project,
                     json_pack("{ss ss}", "trigger", "walk", "notes",
                               "In case the barrier is passed.\ncartwright-ignore: walled-off"));
        step_back(script, exit->arrival);
        return;
    }
    if (link->open_while == NONE &&
        progression_has_barrier(writer->progression, writer->blueprint, index, room)) {
        GbsEvent *open = gbs_if_true(script, writer->variables->opened[index]);
        step_back(gbs_else(open), exit->arrival);
        script = gbs_then(open);
    }
    if (link->one_way) {
        kit_say(writer, script, "one_way_ahead", (StoryFacts){0});
        script = gbs_then(kit_ask(writer, script, "choice_go", "choice_stay"));
    }
    if (room_has_floor_puzzle(writer->blueprint, room) && !room_has_board(writer->blueprint, room))
        gbs_change(script, GBS_SET_FALSE, writer->variables->puzzle_state);
    if (room_is_in_dungeon(writer->blueprint, other) && link_changes_dungeon(writer->blueprint, link))
        gbs_change(script, GBS_SET_FALSE, script_dungeon_state(writer, other));
    if (link->way != WAY_EDGE)
        kit_sound(script, SOUND_THUD);
    kit_arrive(writer, script, other, index);
}

GbsActor *script_blocker(const ScriptWriter *writer, int room, int link, const StoryThing *who) {
    const SceneExit *exit = kit_exit(writer, room, link);
    GbsActor *actor = kit_actor(writer, writer->scenes[room].scene, who, exit->gate);
    if (actor->movement != GBS_STATIC)
        actor->direction = exit->facing;
    if (!writer->blueprint->links[link].one_way || link_end(&writer->blueprint->links[link], room) == 0)
        kit_hide_if(actor, writer->variables->opened[link]);
    return actor;
}

static void clear_way(const ScriptWriter *writer, GbsScript *script, const GbsActor *blocker, int link) {
    enum { BLINKS = 5 };
    gbs_change(script, GBS_SET_TRUE, writer->variables->opened[link]);
    kit_sound(script, SOUND_OPEN);
    GbsScript *blink = gbs_group(script, "Blink away");
    for (int i = 0; i < BLINKS; i++) {
        gbs_actor(blink, i % 2 ? GBS_ACTOR_SHOW : GBS_ACTOR_HIDE, blocker->id);
        gbs_wait(blink, 0.06);
    }
    kit_sound(script, SOUND_FIND);
}

/* This changes nothing. But the proof keeps a counter together with what its scripts write, and so learns in
 * which states a door can still be shut. Otherwise it spends seconds on traps that cannot be got into. */
static void tie_to_state(const ScriptWriter *writer, GbsScript *script, int room) {
    const char *state = script_dungeon_state(writer, room);
    gbs_change(gbs_then(gbs_label(gbs_if_true(script, state), "Keep the dungeon's state")), GBS_SET_TRUE,
               state);
}

/* A gate that the quest does not pass tempts the player with what lies behind it. */
static void add_gate(const ScriptWriter *writer, int room, int index, GbsScript *on_b) {
    const Link *link = &writer->blueprint->links[index];
    const StoryKey *key = &writer->cast->keys[link->needs];
    const char *held = writer->variables->held[link->needs];
    bool nook = !progression_zone(writer->progression, link_other_room(link, room))->on_route;
    bool is_door = key_is_dungeons_own(writer->blueprint, link->needs);
    GbsActor *gate = script_blocker(writer, room, index, key->gate);
    StoryFacts facts = {.speaker = key->gate->speaks ? key->gate : NULL,
                        .gate = key->gate,
                        .key = key->item,
                        .region = kit_region(writer, link_other_room(link, room))};
    GbsEvent *has_key = gbs_if_true(gate->script, held);
    kit_say(writer, gbs_else(has_key), is_door ? "door_locked" : nook ? "nook_locked" : "gate_locked", facts);
    GbsScript *opening = gbs_then(has_key);
    /* On a board, B belongs to the board. */
    if (script_tool_of(writer, link->needs) && !room_has_board(writer->blueprint, room)) {
        kit_show(writer, opening, key->item, "tool_button", facts);
        opening = script_if_tool_reaches(writer, on_b, room, index, gate);
    }
    kit_show(writer, opening, facts.speaker ? facts.speaker : key->item, nook ? "nook_open" : "gate_open",
             facts);
    clear_way(writer, opening, gate, index);
    if (writer->blueprint->keys[link->needs].used_up) {
        gbs_change(gbs_then(has_key), GBS_DEC_VALUE, held);
        if (room_is_in_dungeon(writer->blueprint, room))
            tie_to_state(writer, gbs_then(has_key), room);
        if (!is_door)
            kit_say(writer, gbs_then(has_key), "key_spent", (StoryFacts){.key = key->item});
    }
}

/* A challenge adds its own barrier, at the end from which it is opened. */
static void add_barrier(const ScriptWriter *writer, int index, int end, GbsScript *on_b) {
    const Link *link = &writer->blueprint->links[index];
    bool is_dead = link->one_way && end == 1, is_latch = link_latch_end(writer->blueprint, link) == end;
    if (link->needs != NONE && !is_dead) {
        add_gate(writer, link->rooms[end], index, on_b);
    } else if (!is_latch || link->shortcut) {
        GbsActor *bar =
            script_blocker(writer, link->rooms[end], index, story_prop(writer->cast->tale, "barrier"));
        bar->name = is_dead ? "No way back" : is_latch ? "Shortcut latch" : "Shortcut back";
        kit_say(writer, bar->script,
                is_dead    ? "one_way_shut"
                : is_latch ? "shortcut_open"
                           : "shortcut_shut",
                (StoryFacts){0});
        if (is_latch)
            clear_way(writer, bar->script, bar, index);
    }
}

void script_ways(const ScriptWriter *game) {
    const Blueprint *blueprint = game->blueprint;
    GbsScript **on_b = pool_array(game->memory, GbsScript *, (size_t)blueprint->room_count);
    for (int room = 0; room < blueprint->room_count; room++) {
        ScriptWriter writer = script_writer_for(game, &blueprint->rooms[room].entry);
        kit_play_room_song(game, game->scenes[room].scene->script, room);
        script_whereabouts(&writer, room);
        on_b[room] = script_tool_button(game, room);
    }
    for (int i = 0; i < 2 * blueprint->link_count; i++) {
        ScriptWriter writer = script_writer_for(game, &blueprint->links[i / 2].entry);
        add_exit(&writer, blueprint->links[i / 2].rooms[i % 2], i / 2);
        if (game->progression->links[i / 2].barrier[i % 2] && blueprint->links[i / 2].open_while == NONE)
            add_barrier(&writer, i / 2, i % 2, on_b[blueprint->links[i / 2].rooms[i % 2]]);
    }
}
