/* The shop and the inn. */
#include "generate/scripts/kit.h"

/* Together they cost about four fifths of the world's coins, and never more than all. */
int script_ware_price(const Blueprint *blueprint, Ware ware) {
    static const int percents[] = {[WARE_SHIELD] = 20, [WARE_BLADE] = 40, [WARE_SPYGLASS] = 30};
    return COINS_IN_A_PURSE * MAX(1, actors_count_purses(blueprint) * percents[ware] / 100);
}

static void offer_ware(const Performer *part, GbsScript *script, Ware which) {
    const ScriptWriter *writer = part->writer;
    StoryFacts facts = {.speaker = part->cast->who,
                        .item = variables_ware(writer->cast, which),
                        .price = script_ware_price(writer->blueprint, which)};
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
    int count = actors_count_wares(writer->blueprint);
    const char *items[MOST_WARES + 1];
    for (int i = 0; i < count; i++)
        items[i] = variables_ware(writer->cast, (Ware)i)->label;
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
        offer_ware(part, gbs_case(chosen, i + 1), (Ware)i);
}

void script_innkeeper(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    StoryFacts facts = {.speaker = part->cast->who};
    kit_say(writer, part->actor->script, "inn_greet", facts);
    GbsScript *rest = gbs_then(kit_ask(writer, part->actor->script, "choice_rest", "choice_leave"));
    gbs_emote(rest, GBS_PLAYER, EMOTE_SLEEP);
    gbs_put_int(gbs_add(rest, GBS_FADE_OUT), "speed", 3);
    gbs_add(rest, GBS_SAVE_DATA);
    kit_sound(rest, SOUND_FANFARE);
    gbs_put_int(gbs_add(rest, GBS_FADE_IN), "speed", 3);
    kit_say(writer, rest, "inn_dream", (StoryFacts){0});
    kit_say(writer, rest, "inn_rest", facts);
}
