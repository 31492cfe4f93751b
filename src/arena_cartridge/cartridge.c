/* An arena cartridge is a small project whose last scene plays a trial for the high score, again and again.
 */
#include "cartwright/cartridge.h"

#include "arena/api/handles.h"
#include "arena/trial/event.h"
#include "arena_cartridge/screens.h"
#include "base/error.h"
#include "compile/compile.h"
#include "content/music/music.h"
#include "gbs/build/build.h"

#include <string.h>

enum { USUAL_SECONDS = 60 };

static GbsScene *add_screen(GbsProject *project, const char *name, const TitleScreen *screen) {
    GbsScene *scene = gbs_add_coloured_scene(project, name, &screen->picture, screen->tile_palettes,
                                             screen->palettes, screen->palette_count);
    gbs_actor(scene->script, GBS_ACTOR_HIDE, GBS_PLAYER);
    return scene;
}

static void go_to(GbsScript *script, const GbsScene *scene) {
    gbs_put_int(gbs_switch_scene(script, scene, 0, 0, GBS_DOWN), "fadeSpeed", 1);
}

static void play_song(GbsScene *scene, uint64_t seed, const char *mood) {
    g_auto(cw_buffer) module = music_compose(seed, mood, 0);
    gbs_play_song(scene->script, gbs_add_song(scene->project, mood, module.data, module.size), true);
}

static void script_page(GbsScene *page, const GbsScene *before, const GbsScene *after) {
    gbs_input(page->script, GBS_AWAIT_INPUT, GBS_BUTTON_A | GBS_BUTTON_B | GBS_BUTTON_START);
    GbsEvent *back = gbs_input(page->script, GBS_IF_INPUT, GBS_BUTTON_B);
    go_to(gbs_then(back), before);
    go_to(gbs_else(back), after);
}

static void add_interface(Pool *memory, GbsProject *project) {
    gbs_add_built_in_ui(project);
    Picture unseen = picture_new(memory, 16, 16, SHADE_CLEAR);
    project->settings.player_sprite_id = gbs_add_sprite(project, "nobody", &unseen)->id;
    project->settings.custom_colors = true;
    project->settings.colors = (GbsPalette){{0xF8F8F0, 0xF8C030, 0x404878, 0x181828}};
}

static void add_scenes(Pool *memory, GbsProject *project, const TitleScreen *cover, const ArenaRules *rules,
                       int seconds, uint64_t seed) {
    GbsScene *title = add_screen(project, "Title", cover);
    TitleScreen *pages = NULL;
    int page_count = screens_pages(memory, rules, seconds, &pages);
    for (int i = 0; i < page_count; i++)
        add_screen(project, i == page_count - 1 ? "Controls" : "Rules", &pages[i]);
    TitleScreen floor = screens_field(memory);
    GbsScene *field = add_screen(project, "Arena", &floor);

    gbs_set_start(title, 0, 0, GBS_DOWN);
    play_song(title, seed, "title");
    gbs_input(title->script, GBS_AWAIT_INPUT, GBS_BUTTON_A | GBS_BUTTON_START);
    go_to(title->script, project->scenes[1]);
    for (int i = 1; i <= page_count; i++)
        script_page(project->scenes[i], project->scenes[i - 1], project->scenes[i + 1]);

    play_song(field, seed, "battle");
    const char *played = gbs_add_variable(project, "Round played");
    gbs_define_label(field->script, "round");
    trial_add(field->script, played, rules, seconds, (TrialGoal){.seed = 1});
    gbs_goto(gbs_then(gbs_if_true(field->script, played)), "round");
    go_to(field->script, title);
}

cw_rom *cw_rules_cartridge(const cw_rules *rules, const char *title, unsigned seconds, cw_error *error) {
    seconds = seconds ? seconds : USUAL_SECONDS;
    if (seconds < WORLD_TRIAL_LEAST_SECONDS || seconds > WORLD_TRIAL_MOST_SECONDS) {
        error_format(error, "a round lasts from %d to %d seconds, not %u", WORLD_TRIAL_LEAST_SECONDS,
                     WORLD_TRIAL_MOST_SECONDS, seconds);
        return NULL;
    }
    if (!rules->set.count) {
        error_format(error, "there are no rules, so there would be nothing to play");
        return NULL;
    }
    g_autoptr(Pool) memory = pool_new();
    g_autofree char *name = g_utf8_make_valid(title ? title : "Arena", -1);
    uint64_t seed = rng_stream(0, name).state >> 32;
    TitleScreen cover;
    if (!screens_title(memory, name, seed, &cover, error))
        return NULL;
    g_autoptr(GbsProject) project = gbs_project_new(name, seed);
    add_interface(memory, project);
    add_scenes(memory, project, &cover, &rules->set, (int)seconds, seed);
    cw_rom *rom = cw_build(project, error);
    if (rom)
        rom->writer = "rules cartridge";
    return rom;
}
