/* Keys that are there for the taking. */
#include "generate/challenges/kinds.h"

const char *chest_write(const ScriptWriter *writer, int challenge) {
    GbsActor *chest = prize_add_at_spot(writer, challenge_at(writer, challenge)->room, SPOT_KEY,
                                        story_prop(writer->cast->tale, "chest"));
    prize_fill_chest(writer, challenge, chest, chest->script, prize_display_over(writer, challenge, chest));
    return "Open the chest.";
}

const char *ground_write(const ScriptWriter *writer, int challenge) {
    const Challenge *planned = challenge_at(writer, challenge);
    GbsActor *item =
        prize_add_at_spot(writer, planned->room, SPOT_KEY, challenge_key_item(writer, challenge));
    const char *found = writer->variables->found[planned->key];
    kit_hide_if(item, found);
    prize_give_key(writer, gbs_then(gbs_if_false(item->script, found)), challenge, "key_ground", item);
    return "Pick up what lies there.";
}

const char *gift_write(const ScriptWriter *writer, int challenge) {
    GbsScript *script = NULL;
    const GbsActor *giver = prize_add_giver(writer, challenge, &script);
    prize_give_key(writer, script, challenge, "key_gift", prize_display_over(writer, challenge, giver));
    return pool_printf(writer->memory, "Talk to %s.",
                       prize_name(writer, writer->cast->challenges[challenge].host));
}
