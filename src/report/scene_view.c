#include "report/scene_view.h"

#include "gbs/model/event.h"
#include "gbs/model/flow.h"
#include "gbs/read/sprite.h"

enum { NO_PICTURE = 0x3A4152 };

static const uint32_t *plain_colours(const GbsProject *project) {
    return project->settings.custom_colors ? project->settings.colors.colors : IMAGE_GREENS;
}

static void draw_background(Image *view, const GbsScene *scene, const GbsAsset *background) {
    const Picture *shades = background->picture;
    int columns = shades->width / 8;
    for (int y = 0; y < MIN(view->height, shades->height / 8 * 8); y++)
        for (int column = 0; column < MIN(scene->width, columns); column++) {
            int number = background->tile_palettes ? background->tile_palettes[y / 8 * columns + column] : 0;
            const uint32_t *colours = number < scene->palette_count ? scene->palettes[number].colors
                                                                    : plain_colours(scene->project);
            for (int x = column * 8; x < column * 8 + 8; x++)
                image_set(view, x, y, colours[picture_get(shades, x, y) & 3]);
        }
}

static void draw_actor(Image *view, const GbsActor *actor) {
    g_autoptr(Pool) scratch = pool_new();
    const GbsProject *project = actor->scene->project;
    const GbsAsset *sprite = gbs_find_asset(project, GBS_SPRITE, actor->sprite_id);
    Picture sheet = gbs_sprite_strip(scratch, project, sprite).sheet;
    int frames = sheet.width / GBS_FRAME_SIDE;
    if (frames == 0)
        return;
    bool turns = actor->movement != GBS_STATIC && (frames == 3 || frames == 6);
    int pose = actor->direction == GBS_DOWN ? 0 : actor->direction == GBS_UP ? 1 : 2;
    int frame = turns ? pose * frames / 3 : MAX(actor->frame, 0) % frames;
    const uint32_t *colours = sprite->palette ? sprite->palette->colors : plain_colours(project);
    for (int y = 0; y < GBS_FRAME_SIDE; y++)
        for (int x = 0; x < GBS_FRAME_SIDE; x++) {
            uint8_t shade = picture_get(
                &sheet,
                frame * GBS_FRAME_SIDE + (turns && actor->direction == GBS_LEFT ? GBS_FRAME_SIDE - 1 - x : x),
                y);
            if (shade != SHADE_CLEAR)
                image_set(view, actor->x * 8 + x, actor->y * 8 - 8 + y,
                          colours[shade == SHADE_DARK ? SHADE_BLACK : shade]);
        }
}

static bool shows_an_actor(const GbsEvent *event) {
    return event->command == GBS_ACTOR_SHOW;
}

static bool always_starts_hidden(const GbsActor *actor) {
    for (const GbsEvent *event = actor->start_script ? actor->start_script->first : NULL; event;
         event = event->next)
        if (event->command == GBS_ACTOR_HIDE && !event->disabled &&
            (g_str_equal(gbs_string(event, "actorId"), actor->id) ||
             g_str_equal(gbs_string(event, "actorId"), "$self$")))
            return !gbs_script_holds(actor->start_script, shows_an_actor);
    return false;
}

Image scene_view(Pool *memory, const GbsScene *scene) {
    Image view = image_new(memory, scene->width * 8, scene->height * 8, NO_PICTURE);
    const GbsAsset *background = gbs_find_asset(scene->project, GBS_BACKGROUND, scene->background_id);
    if (background && background->picture)
        draw_background(&view, scene, background);
    for (int i = scene->actor_count; i-- > 0;)
        if (!always_starts_hidden(scene->actors[i]))
            draw_actor(&view, scene->actors[i]);
    return view;
}
