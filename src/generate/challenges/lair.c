/* The last battle: the villain in the goal, with the treasure. */
#include "generate/challenges/kinds.h"

static void write_defeat(const ScriptWriter *writer, int challenge, GbsActor *villain) {
    const ChallengeCast *cast = &writer->cast->challenges[challenge];
    const char *owned_up = variables_add(writer->project, "%s has owned up", cast->host->name);
    GbsScript *won = gbs_then(gbs_label(
        gbs_if_true(villain->scene->script, writer->variables->solved[challenge]), "After the last battle"));
    GbsScript *script = gbs_then(gbs_if_false(won, owned_up));
    gbs_change(script, GBS_SET_TRUE, owned_up);
    gbs_emote(script, villain->id, EMOTE_SWEAT);
    kit_say(writer, script, "villain_defeated", (StoryFacts){.speaker = cast->host});
}

static void write_macguffin(const ScriptWriter *writer, int challenge, GbsActor *prize) {
    GbsEvent *won = gbs_if_true(prize->script, writer->variables->solved[challenge]);
    kit_say(writer, gbs_else(won), "macguffin_guarded", (StoryFacts){0});
    GbsScript *script = gbs_then(won);
    gbs_add(script, GBS_MUSIC_STOP);
    kit_sound(script, SOUND_FANFARE);
    kit_show(writer, script, writer->cast->premise->macguffin, "macguffin_found", (StoryFacts){0});
    GbsEvent *finish =
        gbs_switch_scene(script, writer->screens->ending, writer->screens->pictures.ending_cast[0].x,
                         writer->screens->pictures.ending_cast[0].y, GBS_DOWN);
    gbs_put_int(finish, "fadeSpeed", 4);
}

const char *lair_write(const ScriptWriter *writer, int challenge) {
    const ChallengeCast *cast = &writer->cast->challenges[challenge];
    int room = writer->blueprint->challenges[challenge].room;
    GbsScene *scene = writer->scenes[room].scene;
    GbsActor *villain = kit_actor(writer, scene, cast->host, kit_take_spot(writer, room, SPOT_HOST)->at);
    write_macguffin(writer, challenge,
                    kit_actor(writer, scene, writer->cast->premise->macguffin,
                              kit_take_spot(writer, room, SPOT_KEY)->at));

    GbsScript *script = kit_play_once(scene, "The villain is cornered",
                                      variables_add(writer->project, "Met %s", cast->host->name));
    kit_look_at(script, villain);
    gbs_emote(script, villain->id, EMOTE_ANGER);
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.4);
    kit_say(writer, script, "villain_confront", (StoryFacts){.speaker = cast->host});
    kit_look_back(script, scene);

    GbsEvent *beaten = gbs_if_true(villain->script, writer->variables->solved[challenge]);
    kit_say(writer, gbs_then(beaten), "villain_after", (StoryFacts){.speaker = cast->host});
    gbs_add(gbs_then(beaten), GBS_STOP);
    kit_say(writer, villain->script, "foe_challenge", (StoryFacts){.foe = cast->host});
    write_defeat(writer, challenge, villain);
    gbs_math_variable(villain->script, writer->variables->health, "set", writer->variables->hearts);
    return battle_add(writer, villain->script, challenge);
}
