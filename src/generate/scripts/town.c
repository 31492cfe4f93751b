/* The shop and the inn. */
#include "generate/scripts/kit.h"

static void offer_ware(const Performer *part, GbsScript *script, const char *ware, const char *owned,
                       int price) {
    Game *game = part->game;
    story_facts facts = {.speaker = part->cast->who, .item = story_prop(game->tale, ware), .price = price};
    script = gbs_then(gbs_label(gbs_if_false(script, owned), gbs_keep(game->project, "Offer the %s", ware)));
    kit_say(game, script, "shop_offer", facts);
    GbsEvent *affords =
        gbs_if_value(gbs_then(kit_ask(game, script, "choice_buy", "choice_leave")), game->coins, ">=", price);
    kit_say(game, gbs_else(affords), "shop_poor", facts);
    gbs_math(gbs_then(affords), game->coins, "sub", price);
    gbs_change(gbs_then(affords), GBS_SET_TRUE, owned);
    kit_sound(gbs_then(affords), SOUND_FANFARE);
    kit_say(game, gbs_then(affords), "shop_sold", facts);
}

/* Both wares together cost a little over half of the world's coins. */
void script_shopkeeper(const Performer *part) {
    Game *game = part->game;
    int purses = plan_count_things(game->plan, THING_PURSE) + plan_count_things(game->plan, THING_SECRET);
    story_facts facts = {.speaker = part->cast->who};
    GbsScript *script = part->actor->script;
    GbsScript *sold_out = gbs_then(gbs_if_true(gbs_then(gbs_if_true(script, game->shield)), game->blade));
    kit_say(game, sold_out, "shop_empty", facts);
    gbs_add(sold_out, GBS_STOP);
    kit_say(game, script, "shop_greet", facts);
    offer_ware(part, script, "shield", game->shield, COINS_IN_A_PURSE * MAX(1, purses / 4));
    offer_ware(part, script, "blade", game->blade, COINS_IN_A_PURSE * MAX(1, purses * 2 / 5));
}

void script_innkeeper(const Performer *part) {
    Game *game = part->game;
    story_facts facts = {.speaker = part->cast->who};
    kit_say(game, part->actor->script, "inn_greet", facts);
    GbsScript *rest = gbs_then(kit_ask(game, part->actor->script, "choice_rest", "choice_leave"));
    gbs_emote(rest, GBS_PLAYER, EMOTE_SLEEP);
    gbs_put_int(gbs_add(rest, GBS_FADE_OUT), "speed", 3);
    gbs_add(rest, GBS_SAVE_DATA);
    kit_sound(rest, SOUND_FANFARE);
    gbs_put_int(gbs_add(rest, GBS_FADE_IN), "speed", 3);
    kit_say(game, rest, "inn_rest", facts);
}
