/* The opening, the mentor and the villain's visits. */
#include "generate/scripts/kit.h"

#include "blueprint/states.h"

static TilePoint place_of(const GbsActor *actor) {
    return (TilePoint){actor->x, actor->y};
}

/* The villain leaves along the route, which shows the player the way. */
static void run_off(const ScriptWriter *writer, GbsScript *script, int room, const GbsActor *villain,
                    TilePoint player) {
    int onward = writer->progression->rooms[room].left_by;
    if (onward != NONE)
        kit_walk(writer, script, room, villain->id, place_of(villain), kit_way_in(writer, room, onward),
                 &player);
    gbs_actor(script, GBS_ACTOR_HIDE, villain->id);
    kit_look_back(script, villain->scene);
    kit_play_room_song(writer, script, room);
}

void script_thief(const Performer *part) {
    kit_take_the_stage(part->writer, part->planned->room, part->actor,
                       part->writer->scenes[part->planned->room].scenery->start);
    part->actor->move_speed = 2;
    gbs_actor(part->actor->start_script, GBS_ACTOR_HIDE, part->actor->id);
}

static void write_theft(const ScriptWriter *writer, GbsScript *opening, const GbsActor *villain) {
    GbsActor *loot = kit_actor(writer, villain->scene, writer->cast->premise->macguffin,
                               (TilePoint){villain->x, MAX(villain->y - 2, 1)});
    gbs_actor(loot->start_script, GBS_ACTOR_HIDE, loot->id);
    GbsScript *script = gbs_group(opening, "The villain shows off the loot");
    kit_look_at(script, villain);
    gbs_play_song(script, assets_song(writer->assets, VILLAIN_SONG), true);
    kit_sound(script, SOUND_OPEN);
    gbs_actor(script, GBS_ACTOR_SHOW, villain->id);
    gbs_face(script, GBS_PLAYER,
             kit_towards(writer->scenes[writer->blueprint->start].scenery->start, place_of(villain)));
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.3);
    gbs_actor(script, GBS_ACTOR_SHOW, loot->id);
    kit_sound(script, SOUND_FIND);
    gbs_wait(script, 0.5);
    kit_say(writer, script, "villain_gloat", (StoryFacts){.speaker = writer->cast->premise->villain});
    gbs_actor(script, GBS_ACTOR_HIDE, loot->id);
    run_off(writer, script, writer->blueprint->start, villain,
            writer->scenes[writer->blueprint->start].scenery->start);
}

/* The side by which the route leaves the first room, or NULL for a door or stairs. */
static const char *way_out(const ScriptWriter *writer) {
    static const char *const sides[] = {"north", "east", "south", "west"};
    int start = writer->blueprint->start;
    ExitKind side = kit_exit(writer, start, writer->progression->rooms[start].left_by)->kind;
    return side > EXIT_WEST ? NULL : sides[side];
}

/* The mentor names the first key and its gate, or in a game without them the goal. */
static void tell_first_step(const Performer *mentor, GbsScript *script) {
    const ScriptWriter *writer = mentor->writer;
    const Blueprint *blueprint = writer->blueprint;
    int key = writer->progression->key_count > 0 ? writer->progression->keys[0] : NONE;
    StoryFacts facts =
        kit_whereabouts(writer, blueprint->start, key == NONE ? blueprint->goal : blueprint->keys[key].room);
    facts.speaker = mentor->cast->who;
    facts.way = key != NONE && blueprint->keys[key].room == blueprint->start ? NULL : way_out(writer);
    if (key != NONE)
        facts.key = writer->cast->keys[key].item, facts.gate = writer->cast->keys[key].gate;
    kit_say(writer, script, key == NONE ? "mentor_only_step" : "mentor_first_step", facts);
}

static void ask_to_go(const Performer *mentor, GbsScript *script, StoryFacts facts) {
    const ScriptWriter *writer = mentor->writer;
    kit_say(writer, script, "mentor_ask", facts);
    GbsEvent *agreed = kit_ask(writer, script, "choice_yes", "choice_no");
    gbs_emote(gbs_then(agreed), mentor->actor->id, EMOTE_MUSIC);
    kit_say(writer, gbs_then(agreed), "mentor_yes", facts);
    gbs_emote(gbs_else(agreed), mentor->actor->id, EMOTE_SWEAT);
    kit_say(writer, gbs_else(agreed), "mentor_no", facts);
}

void script_own_opening(const ScriptWriter *writer, GbsScript *script) {
    ScriptWriter narrator = script_writer_for(writer, NULL);
    if (writer->blueprint->opening)
        kit_say(&narrator, script, "opening",
                (StoryFacts){.region = kit_region(writer, writer->blueprint->start)});
}

void script_opening(const Performer *mentor, const Performer *thief) {
    const ScriptWriter *writer = mentor->writer;
    const SceneSpot *spot = mentor->spot;
    StoryFacts facts = {.speaker = mentor->cast->who, .region = kit_region(writer, writer->blueprint->start)};
    GbsScript *script = kit_play_once(mentor->actor->scene, "Opening", mentor->done);
    ScriptWriter narrator = script_writer_for(writer, NULL);
    if (!staging_has_beat_at(writer->cast->staging, AT_OPENING))
        kit_say(&narrator, script, "opening", (StoryFacts){.region = facts.region});
    if (thief)
        write_theft(thief->writer, script, thief->actor);
    gbs_emote(script, mentor->actor->id, EMOTE_SHOCK);
    kit_walk(writer, script, writer->blueprint->start, GBS_PLAYER,
             writer->scenes[writer->blueprint->start].scenery->start, spot->front, NULL);
    gbs_face(script, GBS_PLAYER, kit_towards(spot->front, spot->at));
    gbs_face(script, mentor->actor->id, kit_towards(spot->at, spot->front));
    kit_say(writer, script, "mentor_quest", facts);
    /* A plot's own opening has kept the player waiting long enough. */
    if (!staging_has_beat_at(writer->cast->staging, AT_OPENING))
        ask_to_go(mentor, script, facts);
    tell_first_step(mentor, script);
    kit_say(&narrator, script, "controls", (StoryFacts){0});
}

/* The mentor always knows where the next key is. */
void script_mentor(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    StoryFacts here = {.speaker = part->cast->who, .region = kit_region(writer, part->planned->room)};
    for (int i = 0; i < writer->progression->key_count; i++) {
        int key = writer->progression->keys[i];
        if (key_is_dungeons_own(writer->blueprint, key))
            continue;
        GbsScript *wanted = gbs_then(gbs_if_false(part->actor->script, writer->variables->found[key]));
        StoryFacts facts = kit_whereabouts(writer, part->planned->room, key_home(writer->blueprint, key));
        facts.speaker = part->cast->who, facts.key = writer->cast->keys[key].item;
        kit_say(writer, wanted, "mentor_again", here);
        kit_say(writer, wanted, "mentor_hint", facts);
        if (i == 0)
            kit_say(writer, wanted, "select_tip", (StoryFacts){0});
        gbs_add(wanted, GBS_STOP);
    }
    kit_say(writer, part->actor->script, "mentor_later", here);
}

/* The villain waits near the way by which the player first comes in. */
void script_villain_visit(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    int room = part->planned->room, came_by = writer->progression->rooms[room].entered_by;
    GbsActor *villain = part->actor;
    kit_take_the_stage(writer, room, villain, kit_way_in(writer, room, came_by));
    villain->move_speed = 2;
    villain->direction = kit_towards(place_of(villain), kit_way_in(writer, room, came_by));
    kit_hide_if(villain, part->done);
    GbsScript *script = kit_play_once(villain->scene, "The villain taunts the hero", part->done);
    gbs_play_song(script, assets_song(writer->assets, VILLAIN_SONG), true);
    gbs_emote(script, GBS_PLAYER, EMOTE_SHOCK);
    kit_look_at(script, villain);
    kit_say(writer, script, "villain_taunt",
            (StoryFacts){.speaker = part->cast->who, .region = kit_region(writer, room)});
    run_off(writer, script, room, villain, kit_way_in(writer, room, came_by));
}
