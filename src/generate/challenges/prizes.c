/* Handing over a key. */
#include "generate/challenges/kinds.h"

#include "blueprint/states.h"

GbsActor *prize_add_at_spot(const ScriptWriter *writer, int room, SpotKind kind, const StoryThing *who) {
    return kit_actor(writer, writer->scenes[room].scene, who, kit_take_spot(writer, room, kind)->at);
}

GbsActor *prize_display(const ScriptWriter *writer, int challenge, GbsScene *scene, TilePoint at) {
    GbsActor *display = kit_actor(writer, scene, challenge_key_item(writer, challenge), at);
    gbs_actor(display->start_script, GBS_ACTOR_HIDE, display->id);
    return display;
}

GbsActor *prize_display_over(const ScriptWriter *writer, int challenge, const GbsActor *holder) {
    return prize_display(writer, challenge, holder->scene, (TilePoint){holder->x, MAX(holder->y - 2, 1)});
}

void prize_give_key(const ScriptWriter *writer, GbsScript *script, int challenge, const char *situation,
                    const GbsActor *display) {
    const Challenge *planned = challenge_at(writer, challenge);
    const Variables *variables = writer->variables;
    const StoryThing *host = writer->cast->challenges[challenge].host,
                     *item = challenge_key_item(writer, challenge);
    const StoryThing *giver = host && !planned->needs->weakness && !planned->needs->boss ? host : NULL;
    gbs_change(script, GBS_SET_TRUE, variables->found[planned->key]);
    if (variables->held[planned->key] != variables->found[planned->key])
        gbs_change(script, GBS_INC_VALUE, variables->held[planned->key]);
    gbs_actor(script, GBS_ACTOR_SHOW, display->id);
    kit_sound(script, SOUND_FANFARE);
    kit_show(writer, script, giver ? giver : item, situation,
             (StoryFacts){.speaker = giver, .key = item, .person = host, .foe = host});
    gbs_actor(script, GBS_ACTOR_HIDE, display->id);
    if (script_tool_of(writer, planned->key))
        kit_show(writer, script, item, "tool_button", (StoryFacts){.key = item});
    int gate = progression_gate_for(writer->progression, writer->blueprint, planned->key);
    if (gate != NONE && !key_is_dungeons_own(writer->blueprint, planned->key))
        kit_say(writer, script, "key_use",
                kit_gate_facts(writer, key_home(writer->blueprint, planned->key), gate));
}

void prize_fill_chest(const ScriptWriter *writer, int challenge, GbsActor *chest, GbsScript *script,
                      const GbsActor *display) {
    chest->name = gbs_keep(writer->project, "Chest with %s", challenge_key_item(writer, challenge)->name);
    prize_give_key(
        writer,
        kit_chest(writer, chest, script, writer->variables->found[challenge_at(writer, challenge)->key]),
        challenge, "key_chest", display);
}

GbsActor *prize_add_giver(const ScriptWriter *writer, int challenge, GbsScript **while_held) {
    const Challenge *planned = challenge_at(writer, challenge);
    const StoryThing *host = writer->cast->challenges[challenge].host;
    GbsActor *giver = prize_add_at_spot(writer, planned->room, SPOT_HOST, host);
    GbsEvent *given = gbs_if_true(giver->script, writer->variables->found[planned->key]);
    kit_say(writer, gbs_then(given), "giver_after",
            (StoryFacts){.speaker = host, .key = challenge_key_item(writer, challenge)});
    *while_held = gbs_else(given);
    return giver;
}

const char *prize_name(const ScriptWriter *writer, const StoryThing *thing) {
    return thing->proper ? thing->name : pool_printf(writer->memory, "the %s", thing->name);
}
