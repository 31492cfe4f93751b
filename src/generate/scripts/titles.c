/* The logo, the title screen and the ending. */
#include "generate/scripts/kit.h"

static void write_logo(const ScriptWriter *writer, GbsScene *logo, const GbsScene *title) {
    gbs_set_start(logo, 0, 1, GBS_DOWN);
    gbs_actor(logo->script, GBS_ACTOR_HIDE, GBS_PLAYER);
    gbs_wait(logo->script, 0.5);
    kit_sound(logo->script, SOUND_FIND);
    gbs_wait(logo->script, 0.8);
    gbs_switch_scene(logo->script, title, writer->screens->pictures.title_hero.x,
                     writer->screens->pictures.title_hero.y, GBS_DOWN);
}

/* A save does not hold input scripts, so Start is bound here, before either way into the game. */
static void write_title(const ScriptWriter *writer, GbsScene *title) {
    gbs_play_song(title->script, assets_song(writer->assets, TITLE_SONG), true);
    gbs_input(title->script, GBS_REMOVE_INPUT_SCRIPT, GBS_BUTTON_SELECT | GBS_BUTTON_B); /* each room's own */
    script_start_menu(writer, gbs_on_button(gbs_group(title->script, "The Start menu"), GBS_BUTTON_START));
    GbsScript *loop = gbs_loop(title->script);
    gbs_input(loop, GBS_AWAIT_INPUT, GBS_BUTTON_START | GBS_BUTTON_A);
    kit_sound(loop, SOUND_CLICK);
    gbs_menu(loop, writer->variables->choice, (const char *[]){"New Game", "Continue"}, 2);
    GbsEvent *anew =
        gbs_label(gbs_if_value(loop, writer->variables->choice, "==", 1), "New Game, or else Continue");

    gbs_change(gbs_then(anew), GBS_SET_FALSE, writer->variables->choice);
    gbs_set(gbs_then(anew), writer->variables->hearts, HERO_HEARTS_AT_FIRST);
    gbs_set(gbs_then(anew), writer->variables->health, HERO_HEARTS_AT_FIRST);
    kit_return_to(writer, gbs_then(anew), writer->blueprint->start);

    GbsEvent *saved = gbs_add(gbs_else(anew), GBS_IF_SAVED_DATA);
    gbs_add(gbs_then(saved), GBS_LOAD_DATA);
    gbs_add(gbs_then(saved), GBS_STOP);
    kit_say(writer, gbs_else(saved), "no_save", (StoryFacts){0});
}

void script_titles(const ScriptWriter *writer) {
    write_logo(writer, writer->screens->logo, writer->screens->title);
    write_title(writer, writer->screens->title);
}

static void thank_for_side_quests(const ScriptWriter *game, GbsScript *script) {
    for (int i = 0; i < game->blueprint->actor_count; i++) {
        const Actor *actor = &game->blueprint->actors[i];
        const ActorCast *cast = &game->cast->actors[i];
        ScriptWriter writer = script_writer_for(game, &actor->entry);
        if (actor->kind == ACTOR_FETCHER || (actor->kind == ACTOR_TRADER && !cast->gift))
            kit_show(&writer, gbs_then(gbs_if_true(script, game->variables->done[i])), cast->who,
                     "ending_helped", (StoryFacts){.person = cast->who});
    }
}

void script_ending(const ScriptWriter *writer) {
    const StoryThing *const cast[] = {writer->cast->premise->macguffin, writer->cast->premise->villain,
                                      writer->cast->premise->mentor};
    const GbsActor *mentor = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(cast); i++)
        mentor = kit_actor(writer, writer->screens->ending, cast[i],
                           (TilePoint){writer->screens->pictures.ending_cast[i + 1].x,
                                       writer->screens->pictures.ending_cast[i + 1].y});
    GbsScript *script = writer->screens->ending->script;
    writer->project->settings.ending_scene_id = writer->screens->ending->id;
    gbs_input(script, GBS_REMOVE_INPUT_SCRIPT, GBS_BUTTON_START | GBS_BUTTON_SELECT | GBS_BUTTON_B);
    gbs_play_song(script, assets_song(writer->assets, ENDING_SONG), true);
    gbs_wait(script, 1);
    gbs_emote(script, mentor->id, EMOTE_LOVE);
    kit_say(writer, script, "ending", (StoryFacts){0});
    if (!staging_revisits(writer->cast->staging))
        thank_for_side_quests(writer, gbs_group(script, "Side quests"));
    gbs_emote(script, GBS_PLAYER, EMOTE_MUSIC);
    gbs_say(script, pool_printf(writer->memory, "Hearts: $%s$ of %d", writer->variables->hearts,
                                HERO_HEARTS_AT_FIRST + actors_count_hearts(writer->blueprint)));
    kit_say(writer, script, "credits", (StoryFacts){.font = writer->screens->pictures.font_credit});
    gbs_wait(gbs_loop(script), 1);
}
