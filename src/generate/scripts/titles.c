/* The logo, the title screen and the ending. */
#include "generate/scripts/kit.h"

#include "generate/puzzles/duel.h"

static void write_logo(const Game *game, GbsScene *logo, const GbsScene *title) {
    gbs_set_start(logo, 0, 1, GBS_DOWN);
    gbs_actor(logo->script, GBS_ACTOR_HIDE, GBS_PLAYER);
    gbs_wait(logo->script, 0.5);
    kit_sound(logo->script, SOUND_FIND);
    gbs_wait(logo->script, 0.8);
    gbs_switch_scene(logo->script, title, game->screens.title_hero.x, game->screens.title_hero.y, GBS_DOWN);
}

/* A save does not hold input scripts, so Start is bound here, before either way into the game. */
static void write_title(Game *game, GbsScene *title) {
    gbs_play_song(title->script, game_song(game, "title"), true);
    script_start_menu(game, gbs_on_button(gbs_group(title->script, "The Start menu"), GBS_BUTTON_START));
    GbsScript *loop = gbs_loop(title->script);
    gbs_input(loop, GBS_AWAIT_INPUT, GBS_BUTTON_START | GBS_BUTTON_A);
    kit_sound(loop, SOUND_CLICK);
    gbs_menu(loop, game->choice, (const char *[]){"New Game", "Continue"}, 2);
    GbsEvent *anew = gbs_label(gbs_if_value(loop, game->choice, "==", 1), "New Game, or else Continue");

    const Stage *first = &game->stages[0];
    gbs_change(gbs_then(anew), GBS_SET_FALSE, game->choice);
    gbs_set(gbs_then(anew), game->hearts, DUEL_HERO_HEARTS);
    gbs_switch_scene(gbs_then(anew), first->scene, first->scenery->start.x, first->scenery->start.y,
                     GBS_DOWN);

    GbsEvent *saved = gbs_add(gbs_else(anew), GBS_IF_SAVED_DATA);
    gbs_add(gbs_then(saved), GBS_LOAD_DATA);
    gbs_add(gbs_then(saved), GBS_STOP);
    kit_say(game, gbs_else(saved), "no_save", (StoryFacts){0});
}

void script_titles(Game *game, GbsScene *logo, GbsScene *title) {
    write_logo(game, logo, title);
    write_title(game, title);
}

static void thank_for_side_quests(Game *game, GbsScript *script) {
    for (int i = 0; i < game->plan->thing_count; i++) {
        const Thing *thing = &game->plan->things[i];
        const ThingCast *cast = &game->things[i];
        if (thing->kind == THING_FETCHER || (thing->kind == THING_TRADER && !cast->item))
            kit_show(game, gbs_then(gbs_if_true(script, cast->done)), cast->who, "ending_helped",
                     (StoryFacts){.person = cast->who});
    }
}

void script_ending(Game *game) {
    const StoryThing *const cast[] = {game->premise->macguffin, game->premise->villain,
                                      game->premise->mentor};
    const GbsActor *mentor = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(cast); i++)
        mentor =
            kit_actor(game, game->ending, cast[i],
                      (TilePoint){game->screens.ending_cast[i + 1].x, game->screens.ending_cast[i + 1].y});
    GbsScript *script = game->ending->script;
    game->project->settings.ending_scene_id = game->ending->id;
    gbs_input(script, GBS_REMOVE_INPUT_SCRIPT, GBS_BUTTON_START | GBS_BUTTON_SELECT);
    gbs_play_song(script, game_song(game, "ending"), true);
    gbs_wait(script, 1);
    gbs_emote(script, mentor->id, EMOTE_LOVE);
    kit_say(game, script, "ending", (StoryFacts){0});
    thank_for_side_quests(game, gbs_group(script, "Side quests"));
    gbs_emote(script, GBS_PLAYER, EMOTE_MUSIC);
    gbs_say(script, pool_printf(game->memory, "Hearts: $%s$ of %d", game->hearts,
                                DUEL_HERO_HEARTS + plan_count_side_quests(game->plan) +
                                    plan_count_things(game->plan, THING_HEART)));
    kit_say(game, script, "credits", (StoryFacts){.font = game->screens.font_credit});
    gbs_wait(gbs_loop(script), 1);
}
