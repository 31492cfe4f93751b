/* The Start menu, with the current goal, the bag and Save; and Select, which names the place. */
#include "generate/scripts/kit.h"

#include "blueprint/grid.h"

static void list_item(const ScriptWriter *writer, GbsScript *script, const StoryThing *item,
                      const char *found) {
    kit_show(writer, gbs_then(gbs_if_true(script, found)), item, "item_line", (StoryFacts){.item = item});
}

/* Something that a person in `room` wants, from when it is `found` until it is `given`. */
static void list_delivery(const ScriptWriter *writer, GbsScript *script, const StoryThing *item,
                          const char *found, const StoryThing *person, int room, const char *given) {
    StoryFacts facts = kit_whereabouts(writer, NONE, room);
    facts.item = item, facts.person = person;
    script = gbs_then(gbs_if_false(gbs_then(gbs_if_true(script, found)), given));
    kit_show(writer, script, item, "item_wanted", facts);
}

static void list_trinkets(const ScriptWriter *game, GbsScript *script) {
    const Blueprint *blueprint = game->blueprint;
    const Variables *variables = game->variables;
    for (int i = 0; i < blueprint->challenge_count; i++) {
        const ChallengeCast *errand = &game->cast->challenges[i];
        ScriptWriter writer = script_writer_for(game, &blueprint->challenges[i].entry);
        if (errand->item)
            list_delivery(&writer, script, errand->item, variables->clue[i], errand->host,
                          blueprint->challenges[i].room, variables->solved[i]);
    }
    for (int i = 0; i < blueprint->actor_count; i++) {
        const Actor *actor = &blueprint->actors[i];
        const ActorCast *cast = &game->cast->actors[i];
        ScriptWriter writer = script_writer_for(game, &actor->entry);
        if (actor->kind != ACTOR_LOST_ITEM && !cast->gift)
            continue;
        int taker = cast->gift ? actors_next(blueprint, ACTOR_TRADER, actor->about, i)
                               : actors_next(blueprint, ACTOR_FETCHER, actor->about, NONE);
        list_delivery(&writer, script, cast->gift ? cast->gift : cast->who, variables->done[i],
                      game->cast->actors[taker].who, blueprint->actors[taker].room, variables->done[taker]);
    }
}

static void list_keys(const ScriptWriter *game, GbsScript *script) {
    for (int i = 0; i < game->blueprint->key_count; i++) {
        const Key *key = &game->blueprint->keys[i];
        const char *held = game->variables->held[i];
        ScriptWriter writer = script_writer_for(game, &key->entry);
        if (key->first != i)
            continue;
        list_item(&writer, script, game->cast->keys[i].item, held);
        if (key->used_up)
            gbs_say(gbs_then(script->last), pool_printf(game->memory, "In the bag: $%s$", held));
    }
}

static void write_bag(const ScriptWriter *writer, GbsScript *script) {
    const Variables *variables = writer->variables;
    const char *coins =
        variables->coins ? pool_printf(writer->memory, "\nCoins: $%s$", variables->coins) : "";
    gbs_say(script, pool_printf(writer->memory, "Hearts: $%s$%s", variables->hearts, coins));
    list_keys(writer, script);
    list_trinkets(writer, script);
    for (int ware = 0; ware < actors_count_wares(writer->blueprint); ware++)
        list_item(writer, script, variables_ware(writer->cast, (Ware)ware), variables->owned[ware]);
}

/* A room's column or row, from 0, squeezed into a byte if the map is larger than that. */
static int compass_line(const Blueprint *blueprint, int room, bool across) {
    int first = G_MAXINT, last = G_MININT;
    for (const Room *other = blueprint->rooms; other < blueprint->rooms + blueprint->room_count; other++) {
        first = MIN(first, across ? other->x : other->y);
        last = MAX(last, across ? other->x : other->y);
    }
    const Room *place = grid_position_of(blueprint, room);
    return ((across ? place->x : place->y) - first) * G_MAXUINT8 / MAX(last - first, G_MAXUINT8);
}

static void set_place(const ScriptWriter *writer, GbsScript *script, int room, const char *column,
                      const char *row) {
    gbs_set(script, column, compass_line(writer->blueprint, room, true));
    gbs_set(script, row, compass_line(writer->blueprint, room, false));
}

void script_whereabouts(const ScriptWriter *writer, int room) {
    GbsScript *script = gbs_group(writer->scenes[room].scene->script, "Where this is");
    set_place(writer, script, room, writer->variables->column, writer->variables->row);
    kit_say(writer, gbs_on_button(script, GBS_BUTTON_SELECT), "whereabouts",
            kit_whereabouts(writer, room, room));
}

/* `facts` gain the whereabouts of the room. */
static void goal_until(const ScriptWriter *writer, GbsScript *script, const char *flag, const char *situation,
                       int room, StoryFacts facts) {
    GbsScript *pending = gbs_then(gbs_if_false(script, flag));
    StoryFacts where = kit_whereabouts(writer, NONE, room);
    facts.region = where.region, facts.place = where.place;
    facts.outside = where.outside, facts.indoors = where.indoors;
    kit_say(writer, pending, situation, facts);
    set_place(writer, pending, room, writer->variables->scratch[0], writer->variables->scratch[1]);
    gbs_goto(pending, "compass");
}

static void goal_step(const ScriptWriter *game, GbsScript *script, const RouteStep *step) {
    const Blueprint *blueprint = game->blueprint;
    const Variables *variables = game->variables;
    ScriptWriter writer = script_writer_for(
        game, blueprint_entry(blueprint, step->kind == STEP_LINK ? LIST_LINKS : LIST_KEYS, step->subject));
    int key = step->kind == STEP_LINK ? blueprint->links[step->subject].needs : step->subject;
    int challenge = blueprint->keys[key].challenge;
    const ChallengeCast *cast = &game->cast->challenges[challenge];
    StoryFacts facts = {.key = game->cast->keys[key].item};
    if (step->kind == STEP_LINK) {
        facts.gate = game->cast->keys[key].gate;
        goal_until(&writer, script, variables->opened[step->subject], "goal_gate", step->room, facts);
    } else if (step->kind == STEP_CLUE) {
        facts.item = cast->item, facts.person = cast->host, facts.riddle = cast->riddle;
        goal_until(&writer, script, variables->clue[challenge], cast->riddle ? "goal_clue" : "goal_item",
                   step->room, facts);
    } else {
        goal_until(&writer, script, variables->found[key], "goal_key", step->room, facts);
    }
}

/* Returns the lists for a goal that is before, level with and beyond the player. */
static void compare_places(GbsScript *script, const char *goal, const char *player, GbsScript *sides[3]) {
    GbsEvent *before = gbs_if_compare(script, goal, "<", player);
    GbsEvent *beyond = gbs_if_compare(gbs_else(before), goal, ">", player);
    sides[0] = gbs_then(before), sides[1] = gbs_else(beyond), sides[2] = gbs_then(beyond);
}

static void write_compass(const ScriptWriter *writer, GbsScript *script) {
    gbs_define_label(script, "compass");
    GbsScript *rows[3], *columns[3];
    compare_places(gbs_group(script, "Which way the goal lies"), writer->variables->scratch[1],
                   writer->variables->row, rows);
    for (int row = 0; row < 3; row++) {
        compare_places(rows[row], writer->variables->scratch[0], writer->variables->column, columns);
        for (int column = 0; column < 3; column++)
            kit_say(writer, columns[column], "compass",
                    (StoryFacts){.direction = grid_bearing(column - 1, row - 1)});
    }
    gbs_change(script, GBS_SET_FALSE, writer->variables->scratch[0]);
    gbs_change(script, GBS_SET_FALSE, writer->variables->scratch[1]);
    if (writer->progression->key_count > 0)
        kit_say(writer,
                gbs_then(gbs_if_false(script, writer->variables->found[writer->progression->keys[0]])),
                "select_tip", (StoryFacts){0});
}

/* The first step of the quest that is not done yet. */
static void write_goal(const ScriptWriter *writer, GbsScript *script) {
    const Blueprint *blueprint = writer->blueprint;
    const Route *route = &writer->progression->route;
    g_autofree bool *passed = g_new0(bool, blueprint->link_count);
    for (const RouteStep *step = route->steps; step < route->steps + route->step_count; step++) {
        if (step->kind != STEP_LINK ||
            (blueprint->links[step->subject].needs != NONE && !passed[step->subject]))
            goal_step(writer, script, step);
        if (step->kind == STEP_LINK)
            passed[step->subject] = true;
    }
    goal_until(writer, script, writer->variables->solved[blueprint->rooms[blueprint->goal].challenge],
               "goal_final", blueprint->goal, (StoryFacts){0});
    kit_say(writer, script, "goal_macguffin", (StoryFacts){0});
    gbs_add(script, GBS_STOP);
    write_compass(writer, script);
}

static GbsScript *menu_item(const ScriptWriter *writer, GbsEvent *chosen, int number, const char *name) {
    GbsScript *script = gbs_group(gbs_case(chosen, number), name);
    gbs_change(script, GBS_SET_FALSE, writer->variables->choice);
    return script;
}

void script_start_menu(const ScriptWriter *writer, GbsScript *script) {
    static const char *const items[] = {"Goal", "Bag", "Save", "Close"};
    kit_sound(script, SOUND_CLICK);
    GbsEvent *menu = gbs_menu(script, writer->variables->choice, items, G_N_ELEMENTS(items));
    gbs_put_flag(gbs_put_flag(menu, "cancelOnLastOption", true), "cancelOnB", true);
    GbsEvent *chosen = gbs_switch(script, writer->variables->choice);
    write_goal(writer, menu_item(writer, chosen, 1, items[0]));
    write_bag(writer, menu_item(writer, chosen, 2, items[1]));
    GbsScript *save = menu_item(writer, chosen, 3, items[2]);
    gbs_add(save, GBS_SAVE_DATA);
    kit_sound(save, SOUND_FIND);
    kit_say(writer, save, "saved", (StoryFacts){0});
}
