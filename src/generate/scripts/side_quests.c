/* Side quests and treasure: a fetch, a chain of trades, chests and secrets. */
#include "generate/scripts/kit.h"

void script_fetcher(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    int lost = actors_next(writer->blueprint, ACTOR_LOST_ITEM, part->planned->about, NONE);
    StoryFacts facts = kit_whereabouts(writer, part->planned->room, writer->blueprint->actors[lost].room);
    facts.speaker = part->cast->who, facts.item = writer->cast->actors[lost].who;
    GbsEvent *returned = gbs_if_true(part->actor->script, part->done);
    GbsEvent *found = gbs_if_true(gbs_else(returned), writer->variables->done[lost]);
    gbs_emote(gbs_else(found), GBS_SELF, EMOTE_SWEAT);
    kit_say(writer, gbs_else(found), "fetch_ask", facts);
    gbs_change(gbs_then(found), GBS_SET_TRUE, part->done);
    gbs_emote(gbs_then(found), GBS_SELF, EMOTE_LOVE);
    kit_say(writer, gbs_then(found), "fetch_thanks", facts);
    kit_add_heart(writer, gbs_then(found));
    kit_say(writer, gbs_then(returned), "fetch_after", facts);
}

void script_lost_item(const Performer *part) {
    int owner = actors_next(part->writer->blueprint, ACTOR_FETCHER, part->planned->about, NONE);
    kit_loose_item(part->writer, part->actor, part->cast->who, part->writer->cast->actors[owner].who,
                   part->done);
}

static int next_trader(const Performer *part) {
    return actors_next(part->writer->blueprint, ACTOR_TRADER, part->planned->about, part->index);
}

/* The next trader in the chain, and where that one lives. */
static void point_to_next_trader(const Performer *part, GbsScript *script) {
    const ScriptWriter *writer = part->writer;
    int next = next_trader(part);
    StoryFacts facts = kit_whereabouts(writer, part->planned->room, writer->blueprint->actors[next].room);
    facts.speaker = part->cast->who, facts.item = part->cast->gift,
    facts.person = writer->cast->actors[next].who;
    kit_say(writer, script, "trade_next", facts);
}

/* Returns the list that runs if the player agrees. */
static GbsScript *offer_trade(const Performer *part, GbsScript *script, StoryFacts *facts) {
    const ScriptWriter *writer = part->writer;
    int before = actors_previous_trader(writer->blueprint, part->index);
    facts->wanted = writer->cast->actors[before].gift;
    GbsEvent *carried = gbs_if_true(script, writer->variables->done[before]);
    kit_say(writer, gbs_else(carried), "trade_ask", *facts);
    kit_say(writer, gbs_then(carried), "trade_offer", *facts);
    return gbs_then(kit_ask(writer, gbs_then(carried), "choice_trade", "choice_keep"));
}

/* The first trader gives something away, and the last pays with a heart. */
void script_trader(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    bool first = actors_previous_trader(writer->blueprint, part->index) == NONE,
         last = next_trader(part) == NONE;
    StoryFacts facts = {.speaker = part->cast->who,
                        .item = last ? story_prop(writer->cast->tale, "heart") : part->cast->gift};
    GbsEvent *traded = gbs_if_true(part->actor->script, part->done);
    GbsScript *deal = first ? gbs_else(traded) : offer_trade(part, gbs_else(traded), &facts);
    gbs_change(deal, GBS_SET_TRUE, part->done);
    kit_say(writer, deal, first ? "trade_start" : "trade_done", facts);
    if (last) {
        kit_add_heart(writer, deal);
        kit_say(writer, gbs_then(traded), "trade_after", facts);
        return;
    }
    kit_sound(deal, SOUND_FIND);
    point_to_next_trader(part, deal);
    int next = next_trader(part);
    GbsEvent *passed_on = gbs_if_true(gbs_then(traded), writer->variables->done[next]);
    point_to_next_trader(part, gbs_else(passed_on));
    kit_say(writer, gbs_then(passed_on), first ? "gift_after" : "trade_after", facts);
}

void script_treasure(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    GbsScript *script = part->actor->script;
    if (part->planned->kind == ACTOR_SECRET) {
        part->actor->name = "Secret";
        kit_hide_if(part->actor, part->done);
        gbs_actor(script, GBS_ACTOR_HIDE, part->actor->id);
        kit_say(writer, script, "secret_found", (StoryFacts){0});
    } else {
        part->actor->name = part->planned->kind == ACTOR_HEART ? "Chest with a heart" : "Chest with coins";
        script = kit_chest(writer, part->actor, script, part->done);
    }
    gbs_change(script, GBS_SET_TRUE, part->done);
    if (part->planned->kind == ACTOR_HEART) {
        kit_add_heart(writer, script);
        return;
    }
    gbs_math(script, writer->variables->coins, "add", COINS_IN_A_PURSE);
    kit_sound(script, SOUND_FIND);
    kit_show(writer, script, story_prop(writer->cast->tale, "coin"), "coin_found",
             (StoryFacts){.count = COINS_IN_A_PURSE});
}
