/* Side quests and treasure: a fetch, a chain of trades, chests and secrets. */
#include "generate/scripts/kit.h"

void script_fetcher(const Performer *part) {
    Game *game = part->game;
    int lost = plan_find_thing(game->plan, THING_LOST_ITEM, part->thing->subject);
    StoryFacts facts = kit_whereabouts(game, part->thing->room, game->plan->things[lost].room);
    facts.speaker = part->cast->who, facts.item = part->cast->item;
    GbsEvent *returned = gbs_if_true(part->actor->script, part->cast->done);
    GbsEvent *found = gbs_if_true(gbs_else(returned), game->things[lost].done);
    gbs_emote(gbs_else(found), GBS_SELF, EMOTE_SWEAT);
    kit_say(game, gbs_else(found), "fetch_ask", facts);
    gbs_change(gbs_then(found), GBS_SET_TRUE, part->cast->done);
    gbs_emote(gbs_then(found), GBS_SELF, EMOTE_LOVE);
    kit_say(game, gbs_then(found), "fetch_thanks", facts);
    kit_add_heart(game, gbs_then(found));
    kit_say(game, gbs_then(returned), "fetch_after", facts);
}

void script_loose_item(const Performer *part) {
    GbsScript *script = part->actor->script;
    kit_hide_if(part->actor, part->cast->done);
    gbs_change(script, GBS_SET_TRUE, part->cast->done);
    gbs_actor(script, GBS_ACTOR_HIDE, part->actor->id);
    kit_sound(script, SOUND_FIND);
    kit_show(part->game, script, part->cast->who, "item_found", (StoryFacts){.item = part->cast->who});
}

/* The next trader in the chain, and where that one lives. */
static void point_to_next_trader(const Performer *part, GbsScript *script) {
    Game *game = part->game;
    int next = plan_find_thing(game->plan, THING_TRADER, part->thing->subject + 1);
    StoryFacts facts = kit_whereabouts(game, part->thing->room, game->plan->things[next].room);
    facts.speaker = part->cast->who, facts.item = part->cast->item, facts.person = game->things[next].who;
    kit_say(game, script, "trade_next", facts);
}

/* Returns the list that runs if the player agrees. */
static GbsScript *offer_trade(const Performer *part, GbsScript *script, StoryFacts *facts) {
    Game *game = part->game;
    const ThingCast *before =
        &game->things[plan_find_thing(game->plan, THING_TRADER, part->thing->subject - 1)];
    facts->wanted = before->item;
    kit_say(game, script, "trade_ask", *facts);
    return gbs_then(
        kit_ask(game, gbs_then(gbs_if_true(script, before->done)), "choice_trade", "choice_keep"));
}

/* The first trader gives something away, and the last pays with a heart. */
void script_trader(const Performer *part) {
    Game *game = part->game;
    bool first = part->thing->subject == 0, last = part->thing->subject == PLAN_TRADERS - 1;
    StoryFacts facts = {.speaker = part->cast->who,
                        .item = last ? story_prop(game->tale, "heart") : part->cast->item};
    GbsEvent *traded = gbs_if_true(part->actor->script, part->cast->done);
    GbsScript *deal = first ? gbs_else(traded) : offer_trade(part, gbs_else(traded), &facts);
    gbs_change(deal, GBS_SET_TRUE, part->cast->done);
    kit_say(game, deal, first ? "trade_start" : "trade_done", facts);
    if (last) {
        kit_add_heart(game, deal);
        kit_say(game, gbs_then(traded), "trade_after", facts);
        return;
    }
    kit_sound(deal, SOUND_FIND);
    point_to_next_trader(part, deal);
    int next = plan_find_thing(game->plan, THING_TRADER, part->thing->subject + 1);
    GbsEvent *passed_on = gbs_if_true(gbs_then(traded), game->things[next].done);
    point_to_next_trader(part, gbs_else(passed_on));
    kit_say(game, gbs_then(passed_on), "trade_after", facts);
}

void script_treasure(const Performer *part) {
    Game *game = part->game;
    GbsScript *script = part->actor->script;
    if (part->thing->kind == THING_SECRET) {
        part->actor->name = "Secret";
        kit_hide_if(part->actor, part->cast->done);
        gbs_actor(script, GBS_ACTOR_HIDE, part->actor->id);
        kit_say(game, script, "secret_found", (StoryFacts){0});
    } else {
        part->actor->name = part->thing->kind == THING_HEART ? "Chest with a heart" : "Chest with coins";
        script = kit_chest(game, part->actor, script, part->cast->done);
    }
    gbs_change(script, GBS_SET_TRUE, part->cast->done);
    if (part->thing->kind == THING_HEART) {
        kit_add_heart(game, script);
        return;
    }
    gbs_math(script, game->coins, "add", COINS_IN_A_PURSE);
    kit_sound(script, SOUND_FIND);
    kit_show(game, script, story_prop(game->tale, "coin"), "coin_found",
             (StoryFacts){.count = COINS_IN_A_PURSE});
}
