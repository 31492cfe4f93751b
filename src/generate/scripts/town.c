/* The shop and the inn. */
#include "generate/scripts/kit.h"

static void offer_ware(const Performer *part, GbsScript *script, Ware which) {
    const ScriptWriter *writer = part->writer;
    StoryFacts facts = {.speaker = part->cast->who,
                        .item = variables_ware(writer->cast, which),
                        .price = wares_price(writer->blueprint, which)};
    gbs_change(script, GBS_SET_FALSE, writer->variables->choice);
    GbsEvent *owned = gbs_label(gbs_if_true(script, writer->variables->owned[which]),
                                gbs_keep(writer->project, "The %s", facts.item->name));
    kit_say(writer, gbs_then(owned), "shop_empty", facts);
    kit_show(writer, gbs_else(owned), facts.item, "shop_offer", facts);
    GbsEvent *affords = gbs_if_value(gbs_else(owned), writer->variables->coins, ">=", facts.price);
    kit_say(writer, gbs_else(affords), "shop_poor", facts);
    GbsScript *sale = gbs_then(kit_ask(writer, gbs_then(affords), "choice_buy", "choice_leave"));
    gbs_math(sale, writer->variables->coins, "sub", facts.price);
    gbs_change(sale, GBS_SET_TRUE, writer->variables->owned[which]);
    kit_sound(sale, SOUND_FANFARE);
    kit_say(writer, sale, "shop_sold", facts);
}

void script_shopkeeper(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    const char *items[WARE_COUNT + 1];
    Ware wares[WARE_COUNT];
    int count = 0;
    for (Ware ware = 0; ware < WARE_COUNT; ware++)
        if (wares_have(wares_sold_by(part->planned), ware)) {
            wares[count] = ware;
            items[count++] = variables_ware(writer->cast, ware)->label;
        }
    items[count] = "Leave";
    GbsScript *script = part->actor->script;
    kit_say(writer, script, "shop_greet", (StoryFacts){.speaker = part->cast->who});
    if (count == 0)
        return;
    gbs_say(script, pool_printf(writer->memory, "Your coins: $%s$", writer->variables->coins));
    GbsScript *browsing = gbs_loop(script);
    GbsEvent *menu = gbs_menu(browsing, writer->variables->choice, items, count + 1);
    gbs_put_flag(gbs_put_flag(menu, "cancelOnLastOption", true), "cancelOnB", true);
    gbs_add(gbs_then(gbs_if_false(browsing, writer->variables->choice)), GBS_STOP);
    GbsEvent *chosen = gbs_switch(browsing, writer->variables->choice);
    for (int i = 0; i < count; i++)
        offer_ware(part, gbs_case(chosen, i + 1), wares[i]);
}

void script_innkeeper(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    StoryFacts facts = {.speaker = part->cast->who};
    kit_say(writer, part->actor->script, "inn_greet", facts);
    GbsScript *rest = gbs_then(kit_ask(writer, part->actor->script, "choice_rest", "choice_leave"));
    gbs_emote(rest, GBS_PLAYER, EMOTE_SLEEP);
    gbs_put_int(gbs_add(rest, GBS_FADE_OUT), "speed", 3);
    gbs_math_variable(rest, writer->variables->health, "set", writer->variables->hearts);
    gbs_add(rest, GBS_SAVE_DATA);
    kit_sound(rest, SOUND_FANFARE);
    gbs_put_int(gbs_add(rest, GBS_FADE_IN), "speed", 3);
    kit_say(writer, rest, "inn_dream", (StoryFacts){0});
    kit_say(writer, rest, "inn_rest", facts);
}
