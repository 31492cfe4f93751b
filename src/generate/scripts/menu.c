/* The Start menu: the bag, the current goal and Save. */
#include "generate/scripts/kit.h"

/* A line for what was `found` and has not been `given` away. */
static void list_item(Game *game, GbsScript *script, const story_thing *item, const char *found,
                      const char *given) {
    script = gbs_then(gbs_if_true(script, found));
    if (given)
        script = gbs_then(gbs_if_false(script, given));
    kit_show(game, script, item, "item_line", (story_facts){.item = item});
}

static void list_trinkets(Game *game, GbsScript *script) {
    const Plan *plan = game->plan;
    for (int i = 0; i < plan->thing_count; i++) {
        const ThingCast *cast = &game->things[i];
        int subject = plan->things[i].subject;
        if (plan->things[i].kind == THING_ERRAND_ITEM)
            list_item(game, script, cast->who, cast->done, game->challenges[subject].done);
        else if (plan->things[i].kind == THING_LOST_ITEM)
            list_item(game, script, cast->who, cast->done,
                      game->things[plan_find_thing(plan, THING_FETCHER, subject)].done);
        else if (plan->things[i].kind == THING_TRADER && cast->item)
            list_item(game, script, cast->item, cast->done,
                      game->things[plan_find_thing(plan, THING_TRADER, subject + 1)].done);
    }
}

static void write_bag(Game *game, GbsScript *script) {
    gbs_say(script, pool_printf(game->memory, "Hearts: $%s$\nCoins: $%s$", game->hearts, game->coins));
    for (int key = 0; key < game->plan->key_count; key++)
        list_item(game, script, game->keys[key].item, game->keys[key].found, NULL);
    list_trinkets(game, script);
    list_item(game, script, story_prop(game->tale, "blade"), game->blade, NULL);
    list_item(game, script, story_prop(game->tale, "shield"), game->shield, NULL);
}

static void goal_until(Game *game, GbsScript *script, const char *flag, const char *situation,
                       story_facts facts) {
    GbsScript *pending = gbs_then(gbs_if_false(script, flag));
    facts.direction = NULL;
    kit_say(game, pending, situation, facts);
    gbs_add(pending, GBS_STOP);
}

/* The first step of the quest that is not done yet. */
static void write_goal(Game *game, GbsScript *script) {
    const Plan *plan = game->plan;
    for (int z = 0; z < plan->zone_count; z++) {
        const Zone *zone = &plan->zones[z];
        if (zone->gate != NONE)
            goal_until(game, script, game->opened[zone->gate], "goal_gate", kit_gate_facts(game, 0, z));
        if (zone->key == NONE)
            continue;
        story_facts facts = kit_whereabouts(game, 0, zone->end);
        facts.key = game->keys[zone->key].item;
        goal_until(game, script, game->keys[zone->key].found, "goal_key", facts);
    }
    story_facts lair = kit_whereabouts(game, 0, plan->zones[plan->zone_count - 1].end);
    goal_until(game, script, game->challenges[plan->challenge_count - 1].done, "goal_final", lair);
    kit_say(game, script, "goal_macguffin", lair);
}

static GbsScript *menu_item(const Game *game, GbsEvent *chosen, int number, const char *name) {
    GbsScript *script = gbs_group(gbs_case(chosen, number), name);
    gbs_change(script, GBS_SET_FALSE, game->choice);
    return script;
}

void script_start_menu(Game *game, GbsScript *script) {
    static const char *const items[] = {"Goal", "Bag", "Save", "Close"};
    kit_sound(script, SOUND_CLICK);
    GbsEvent *menu =
        gbs_put_string(gbs_menu(script, game->choice, items, G_N_ELEMENTS(items)), "layout", "menu");
    gbs_put_flag(gbs_put_flag(menu, "cancelOnLastOption", true), "cancelOnB", true);
    GbsEvent *chosen = gbs_switch(script, game->choice);
    write_goal(game, menu_item(game, chosen, 1, items[0]));
    write_bag(game, menu_item(game, chosen, 2, items[1]));
    GbsScript *save = menu_item(game, chosen, 3, items[2]);
    gbs_add(save, GBS_SAVE_DATA);
    kit_sound(save, SOUND_FIND);
    kit_say(game, save, "saved", (story_facts){0});
}
