/* The shop and the inn. */
#include "generate/scripts/kit.h"

static void offer_ware(const Performer *part, GbsScript *script, Ware which) {
    Game *game = part->game;
    const WareCast *ware = &game->wares[which];
    StoryFacts facts = {.speaker = part->cast->who, .item = ware->item, .price = ware->price};
    gbs_change(script, GBS_SET_FALSE, game->choice);
    GbsEvent *owned =
        gbs_label(gbs_if_true(script, ware->owned), gbs_keep(game->project, "The %s", ware->item->name));
    kit_say(game, gbs_then(owned), "shop_empty", facts);
    kit_show(game, gbs_else(owned), ware->item, "shop_offer", facts);
    GbsEvent *affords = gbs_if_value(gbs_else(owned), game->coins, ">=", ware->price);
    kit_say(game, gbs_else(affords), "shop_poor", facts);
    GbsScript *sale = gbs_then(kit_ask(game, gbs_then(affords), "choice_buy", "choice_leave"));
    gbs_math(sale, game->coins, "sub", ware->price);
    gbs_change(sale, GBS_SET_TRUE, ware->owned);
    kit_sound(sale, SOUND_FANFARE);
    kit_say(game, sale, "shop_sold", facts);
}

void script_shopkeeper(const Performer *part) {
    Game *game = part->game;
    int count = plan_count_wares(game->plan);
    const char *items[PLAN_MOST_WARES + 1];
    for (int i = 0; i < count; i++)
        items[i] = game->wares[i].item->label;
    items[count] = "Leave";
    GbsScript *script = part->actor->script;
    kit_say(game, script, "shop_greet", (StoryFacts){.speaker = part->cast->who});
    if (count == 0)
        return;
    gbs_say(script, pool_printf(game->memory, "Your coins: $%s$", game->coins));
    GbsScript *browsing = gbs_loop(script);
    GbsEvent *menu = gbs_menu(browsing, game->choice, items, count + 1);
    gbs_put_flag(gbs_put_flag(menu, "cancelOnLastOption", true), "cancelOnB", true);
    gbs_add(gbs_then(gbs_if_false(browsing, game->choice)), GBS_STOP);
    GbsEvent *chosen = gbs_switch(browsing, game->choice);
    for (int i = 0; i < count; i++)
        offer_ware(part, gbs_case(chosen, i + 1), (Ware)i);
}

void script_innkeeper(const Performer *part) {
    Game *game = part->game;
    StoryFacts facts = {.speaker = part->cast->who};
    kit_say(game, part->actor->script, "inn_greet", facts);
    GbsScript *rest = gbs_then(kit_ask(game, part->actor->script, "choice_rest", "choice_leave"));
    gbs_emote(rest, GBS_PLAYER, EMOTE_SLEEP);
    gbs_put_int(gbs_add(rest, GBS_FADE_OUT), "speed", 3);
    gbs_add(rest, GBS_SAVE_DATA);
    kit_sound(rest, SOUND_FANFARE);
    gbs_put_int(gbs_add(rest, GBS_FADE_IN), "speed", 3);
    kit_say(game, rest, "inn_rest", facts);
}
