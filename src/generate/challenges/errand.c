/* Somebody has the key, and wants something that lies in another room. */
#include "generate/challenges/kinds.h"

const char *errand_write(const ScriptWriter *writer, int challenge) {
    const Challenge *planned = challenge_at(writer, challenge);
    const ChallengeCast *cast = &writer->cast->challenges[challenge];
    const char *found = writer->variables->clue[challenge];
    kit_loose_item(writer, prize_add_at_spot(writer, planned->clue_room, SPOT_KEY, cast->item), cast->item,
                   cast->host, found);

    StoryFacts facts = kit_whereabouts(writer, planned->room, planned->clue_room);
    facts.speaker = cast->host, facts.item = cast->item, facts.key = challenge_key_item(writer, challenge);
    GbsScript *script = NULL;
    const GbsActor *giver = prize_add_giver(writer, challenge, &script);
    GbsEvent *brought = gbs_if_true(script, found);
    kit_say(writer, gbs_else(brought), "errand_ask", facts);
    gbs_emote(gbs_then(brought), GBS_SELF, EMOTE_LOVE);
    kit_say(writer, gbs_then(brought), "errand_thanks", facts);
    prize_give_key(writer, gbs_then(brought), challenge, "errand_prize",
                   prize_display_over(writer, challenge, giver));
    return pool_printf(writer->memory, "Give %s to %s.", prize_name(writer, cast->item),
                       prize_name(writer, cast->host));
}
