/* The Start menu, with the current goal, the map, the bag and Save; and Select, which names the place. */
#include "generate/scripts/goals.h"

#include "gbs/model/walk.h"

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
    gbs_say(script,
            pool_printf(writer->memory, "Hearts: $%s$/$%s$%s", variables->health, variables->hearts, coins));
    list_keys(writer, script);
    list_trinkets(writer, script);
    for (int ware = 0; ware < WARE_COUNT; ware++)
        if (variables->owned[ware])
            list_item(writer, script, variables_ware(writer->cast, (Ware)ware), variables->owned[ware]);
}

void script_whereabouts(const ScriptWriter *writer, int room) {
    kit_say(writer, gbs_on_button(writer->scenes[room].scene->script, GBS_BUTTON_SELECT), "whereabouts",
            kit_whereabouts(writer, room, room));
}

static bool note_return(const GbsPlace *place, void *returns) {
    *(bool *)returns |= place->event->command == GBS_SCENE_POP_STATE;
    return true;
}

/* Nobody is ever free to press a button in such a scene. But to see that, the proof would have to know that
 * the scene stack is not empty, so it would read every room's scripts there. */
void script_release_buttons(const ScriptWriter *game) {
    for (int i = game->project->scene_count - 1; i >= 0; i--) {
        GbsScene *scene = game->project->scenes[i];
        if (scene == game->scenes[game->blueprint->room_count - 1].scene)
            break;
        bool returns = false;
        gbs_walk_scene(scene, note_return, &returns);
        if (!returns)
            continue;
        GbsScript *opening = gbs_script_new(game->project);
        gbs_input(opening, GBS_REMOVE_INPUT_SCRIPT, GBS_BUTTON_B | GBS_BUTTON_SELECT);
        gbs_prepend(scene->script, opening);
    }
}

static GbsScript *menu_item(const ScriptWriter *writer, GbsEvent *chosen, int number, const char *name) {
    GbsScript *script = gbs_group(gbs_case(chosen, number), name);
    gbs_change(script, GBS_SET_FALSE, writer->variables->choice);
    return script;
}

void script_start_menu(const ScriptWriter *writer, GbsScript *script) {
    static const char *const items[] = {"Goal", "Map", "Bag", "Save", "Close"};
    kit_sound(script, SOUND_CLICK);
    GbsEvent *menu = gbs_menu(script, writer->variables->choice, items, G_N_ELEMENTS(items));
    gbs_put_flag(gbs_put_flag(menu, "cancelOnLastOption", true), "cancelOnB", true);
    gbs_put_string(menu, "layout", "menu");
    Goals goals = goals_list(writer);
    GbsEvent *chosen = gbs_switch(script, writer->variables->choice);
    goals_write(writer, &goals, menu_item(writer, chosen, 1, items[0]));
    map_screen_write(writer, &goals, menu_item(writer, chosen, 2, items[1]));
    write_bag(writer, menu_item(writer, chosen, 3, items[2]));
    GbsScript *save = menu_item(writer, chosen, 4, items[3]);
    gbs_add(save, GBS_SAVE_DATA);
    kit_sound(save, SOUND_FIND);
    kit_say(writer, save, "saved", (StoryFacts){0});
}
