/* Keys that are there for the taking. */
#include "generate/challenges/kinds.h"

const char *chest_write(const ScriptWriter *writer, int challenge) {
    GbsActor *chest = prize_add_at_spot(writer, challenge_at(writer, challenge)->room, SPOT_KEY,
                                        story_prop(writer->cast->tale, "chest"));
    prize_fill_chest(writer, challenge, chest, chest->script, prize_display_over(writer, challenge, chest));
    return "Open the chest.";
}

const char *ground_write(const ScriptWriter *writer, int challenge) {
    prize_lay_on_ground(writer, challenge, NULL);
    return "Step on what lies there.";
}

const char *gift_write(const ScriptWriter *writer, int challenge) {
    GbsScript *script = NULL;
    const GbsActor *giver = prize_add_giver(writer, challenge, &script);
    prize_give_key(writer, script, challenge, "key_gift", prize_display_over(writer, challenge, giver));
    return pool_printf(writer->memory, "Talk to %s.",
                       prize_name(writer, writer->cast->challenges[challenge].host));
}
