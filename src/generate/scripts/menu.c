/* The Start menu, with the current goal, the bag and Save; and Select, which names the place. */
#include "generate/scripts/kit.h"

static void list_item(Game *game, GbsScript *script, const StoryThing *item, const char *found) {
    kit_show(game, gbs_then(gbs_if_true(script, found)), item, "item_line", (StoryFacts){.item = item});
}

/* Something that a person in `room` wants, from when it is `found` until it is `given`. */
static void list_delivery(Game *game, GbsScript *script, const StoryThing *item, const char *found,
                          const StoryThing *person, int room, const char *given) {
    StoryFacts facts = kit_whereabouts(game, NONE, room);
    facts.item = item, facts.person = person;
    script = gbs_then(gbs_if_false(gbs_then(gbs_if_true(script, found)), given));
    kit_show(game, script, item, "item_wanted", facts);
}

static void list_trinkets(Game *game, GbsScript *script) {
    const Plan *plan = game->plan;
    for (int i = 0; i < plan->thing_count; i++) {
        const ThingCast *cast = &game->things[i];
        ThingKind kind = plan->things[i].kind;
        int subject = plan->things[i].subject;
        if (kind == THING_ERRAND_ITEM) {
            const ChallengeCast *errand = &game->challenges[subject];
            list_delivery(game, script, cast->who, cast->done, errand->host, plan->challenges[subject].room,
                          errand->done);
        } else if (kind == THING_LOST_ITEM || (kind == THING_TRADER && cast->item)) {
            int taker = kind == THING_TRADER ? plan_find_thing(plan, THING_TRADER, subject + 1)
                                             : plan_find_thing(plan, THING_FETCHER, subject);
            list_delivery(game, script, kind == THING_TRADER ? cast->item : cast->who, cast->done,
                          game->things[taker].who, plan->things[taker].room, game->things[taker].done);
        }
    }
}

static void write_bag(Game *game, GbsScript *script) {
    gbs_say(script, pool_printf(game->memory, "Hearts: $%s$\nCoins: $%s$", game->hearts, game->coins));
    for (int key = 0; key < game->plan->key_count; key++)
        list_item(game, script, game->keys[key].item, game->keys[key].found);
    list_trinkets(game, script);
    for (int ware = 0; ware < plan_count_wares(game->plan); ware++)
        list_item(game, script, game->wares[ware].item, game->wares[ware].owned);
}

static void set_place(const Game *game, GbsScript *script, int room, const char *column, const char *row) {
    gbs_set(script, column, game->plan->rooms[room].x - game->plan->left);
    gbs_set(script, row, game->plan->rooms[room].y - game->plan->top);
}

void script_whereabouts(Game *game, int room) {
    GbsScript *script = gbs_group(game->stages[room].scene->script, "Where this is");
    set_place(game, script, room, game->column, game->row);
    kit_say(game, gbs_on_button(script, GBS_BUTTON_SELECT), "whereabouts", kit_whereabouts(game, room, room));
}

/* `facts` gain the whereabouts of the room. */
static void goal_until(Game *game, GbsScript *script, const char *flag, const char *situation, int room,
                       StoryFacts facts) {
    GbsScript *pending = gbs_then(gbs_if_false(script, flag));
    StoryFacts where = kit_whereabouts(game, NONE, room);
    facts.region = where.region, facts.place = where.place;
    facts.outside = where.outside, facts.indoors = where.indoors;
    kit_say(game, pending, situation, facts);
    set_place(game, pending, room, game->scratch[0], game->scratch[1]);
    gbs_goto(pending, "compass");
}

static void goal_key(Game *game, GbsScript *script, int key) {
    const Challenge *challenge = &game->plan->challenges[game->plan->key_challenges[key]];
    const ChallengeCast *cast = &game->challenges[game->plan->key_challenges[key]];
    StoryFacts facts = {.key = game->keys[key].item};
    if (challenge->elsewhere != NONE)
        goal_until(
            game, script, cast->ready, cast->riddle ? "goal_clue" : "goal_item", challenge->elsewhere,
            (StoryFacts){.key = facts.key, .item = cast->item, .person = cast->host, .riddle = cast->riddle});
    goal_until(game, script, game->keys[key].found, "goal_key", challenge->room, facts);
}

/* Returns the lists for a goal that is before, level with and beyond the player. */
static void compare_places(GbsScript *script, const char *goal, const char *player, GbsScript *sides[3]) {
    GbsEvent *before = gbs_if_compare(script, goal, "<", player);
    GbsEvent *beyond = gbs_if_compare(gbs_else(before), goal, ">", player);
    sides[0] = gbs_then(before), sides[1] = gbs_else(beyond), sides[2] = gbs_then(beyond);
}

static void write_compass(Game *game, GbsScript *script) {
    gbs_define_label(script, "compass");
    GbsScript *rows[3], *columns[3];
    compare_places(gbs_group(script, "Which way the goal lies"), game->scratch[1], game->row, rows);
    for (int row = 0; row < 3; row++) {
        compare_places(rows[row], game->scratch[0], game->column, columns);
        for (int column = 0; column < 3; column++)
            kit_say(game, columns[column], "compass",
                    (StoryFacts){.direction = plan_bearing(column - 1, row - 1)});
    }
    gbs_change(script, GBS_SET_FALSE, game->scratch[0]);
    gbs_change(script, GBS_SET_FALSE, game->scratch[1]);
    kit_say(game, gbs_then(gbs_if_false(script, game->keys[0].found)), "select_tip", (StoryFacts){0});
}

/* The first step of the quest that is not done yet. */
static void write_goal(Game *game, GbsScript *script) {
    const Plan *plan = game->plan;
    for (int z = 0; z < plan->zone_count; z++) {
        const Zone *zone = &plan->zones[z];
        if (zone->gate != NONE)
            goal_until(
                game, script, game->opened[zone->gate], "goal_gate", plan_gate_room(plan, z),
                (StoryFacts){.gate = game->keys[zone->opener].gate, .key = game->keys[zone->opener].item});
        if (zone->key != NONE)
            goal_key(game, script, zone->key);
    }
    goal_until(game, script, game->challenges[plan->challenge_count - 1].done, "goal_final",
               plan->zones[plan->zone_count - 1].end, (StoryFacts){0});
    kit_say(game, script, "goal_macguffin", (StoryFacts){0});
    gbs_add(script, GBS_STOP);
    write_compass(game, script);
}

static GbsScript *menu_item(const Game *game, GbsEvent *chosen, int number, const char *name) {
    GbsScript *script = gbs_group(gbs_case(chosen, number), name);
    gbs_change(script, GBS_SET_FALSE, game->choice);
    return script;
}

void script_start_menu(Game *game, GbsScript *script) {
    static const char *const items[] = {"Goal", "Bag", "Save", "Close"};
    kit_sound(script, SOUND_CLICK);
    GbsEvent *menu = gbs_menu(script, game->choice, items, G_N_ELEMENTS(items));
    gbs_put_flag(gbs_put_flag(menu, "cancelOnLastOption", true), "cancelOnB", true);
    GbsEvent *chosen = gbs_switch(script, game->choice);
    write_goal(game, menu_item(game, chosen, 1, items[0]));
    write_bag(game, menu_item(game, chosen, 2, items[1]));
    GbsScript *save = menu_item(game, chosen, 3, items[2]);
    gbs_add(save, GBS_SAVE_DATA);
    kit_sound(save, SOUND_FIND);
    kit_say(game, save, "saved", (StoryFacts){0});
}
