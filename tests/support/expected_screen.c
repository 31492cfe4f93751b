#include "support/expected_screen.h"

#include "gbs/build/build.h"

enum { TILE = 8, FRAME = 16, SPRITES_A_LINE = 10 };

static void stamp(Picture *screen, int x, int y, const Picture *source, int index) {
    int columns = source->width / TILE;
    for (int i = 0; i < TILE * TILE; i++)
        picture_set(
            screen, x + i % TILE, y + i / TILE,
            picture_get(source, index % columns * TILE + i % TILE, index / columns * TILE + i / TILE));
}

static const Picture *interface_part(Pool *memory, const GbsProject *project, const char *name) {
    const GbsAsset *asset = gbs_find_asset(project, GBS_UI, name);
    return asset ? asset->picture : gbs_built_in_ui(memory, name);
}

static int frame_part(int place, int length) {
    return place == 0 ? 0 : place == length - 1 ? 2 : 1;
}

static void draw_box(Pool *memory, const GbsProject *project, const WorldView *view, Picture *screen) {
    const WorldBox *box = &view->box;
    const Picture *frame = interface_part(memory, project, "frame"),
                  *font = interface_part(memory, project, "ascii");
    int columns = (screen->width - view->window.x) / TILE, rows = box->rows + 2;
    for (int i = 0; i < columns * rows; i++)
        stamp(screen, view->window.x + i % columns * TILE, view->window.y + i / columns * TILE, frame,
              frame_part(i / columns, rows) * 3 + frame_part(i % columns, columns));
    bool is_menu = box->flags & WORLD_BOX_MENU;
    for (int i = 0, line = 0, column = 0; i <= box->typed; i++) {
        bool is_second = is_menu && !(box->flags & WORLD_BOX_SIDE) && line >= 4;
        int x = view->window.x + (is_second ? 10 : 1) * TILE,
            y = view->window.y + (1 + line - 4 * is_second) * TILE;
        if (is_menu && line == box->cursor)
            stamp(screen, x, y, interface_part(memory, project, "cursor"), 0);
        if (box->text[i] == '\n')
            line++, column = 0;
        else if (i < box->typed && (is_menu || line < box->rows))
            stamp(screen, x + (is_menu + column++) * TILE, y, font, box->text[i] - ' ');
    }
}

/* One of the two hardware sprites of a body. */
typedef struct {
    int x, y, left;
    bool is_mirrored;
    const Picture *sheet;
} Half;

/* For one side of a body at (x, y). A covering window as wide as the screen cuts sprites off instead. */
static bool is_hidden_by_window(const WorldPoint *window, bool covers, int x, int y, int side) {
    if (window->x >= WORLD_SCREEN_WIDTH || window->y >= WORLD_SCREEN_HEIGHT)
        return false;
    if (!covers)
        return x >= window->x && y >= window->y;
    return window->x > 0 && x + (side + 1) * TILE > window->x && y + FRAME > window->y;
}

static int add_halves(Half *halves, const WorldView *view, bool covers, const WorldBody *body,
                      const Picture *sheet) {
    int x = body->pixel_x - view->camera.x, y = body->pixel_y - TILE - view->camera.y;
    if ((body->flags & (WORLD_BODY_HIDDEN | WORLD_BODY_OFF_MAP)) || x <= -FRAME || x >= WORLD_SCREEN_WIDTH)
        return 0;
    int frame = body->frame;
    bool is_mirrored = body->flags & WORLD_BODY_MIRRORED;
    if (body->flags & WORLD_BODY_DIRECTIONAL) {
        frame += body->frames * (body->direction == WORLD_DOWN ? 0 : body->direction == WORLD_UP ? 1 : 2);
        is_mirrored = body->direction == WORLD_LEFT;
    }
    int count = 0;
    for (int side = 0; side < 2; side++)
        if (!is_hidden_by_window(&view->window, covers, x, y, side))
            halves[count++] =
                (Half){x + side * TILE, y, frame * FRAME + (side != is_mirrored) * TILE, is_mirrored, sheet};
    return count;
}

/* The first ten sprites on a line count, and of those the one furthest left is in front. */
static void draw_sprite_pixel(Picture *screen, int x, int y, const Half *halves, int count) {
    int front = INT_MAX;
    for (int i = 0, on_line = 0; i < count && on_line < SPRITES_A_LINE; i++) {
        const Half *half = &halves[i];
        int across = x - half->x, down = y - half->y;
        if (down < 0 || down >= FRAME)
            continue;
        on_line++;
        if (across < 0 || across >= TILE || half->x >= front)
            continue;
        uint8_t shade =
            picture_get(half->sheet, half->left + (half->is_mirrored ? TILE - 1 - across : across), down);
        if (shade != SHADE_CLEAR) {
            picture_set(screen, x, y, shade == SHADE_DARK ? SHADE_BLACK : shade);
            front = half->x;
        }
    }
}

Picture expected_screen(Pool *memory, const GbsProject *project, const CompiledGame *game,
                        const WorldState *state, const GbsAsset *player) {
    const CompiledScene *scene = &game->scenes[state->scene_index];
    const WorldView *view = &state->view;
    Picture screen =
        picture_crop(memory, gbs_find_asset(project, GBS_BACKGROUND, scene->scene->background_id)->picture,
                     (Rectangle){view->camera.x, view->camera.y, WORLD_SCREEN_WIDTH, WORLD_SCREEN_HEIGHT});
    if (view->window_content != WORLD_WINDOW_BOX)
        picture_fill(&screen, (Rectangle){view->window.x, view->window.y, screen.width, screen.height},
                     view->window_content == WORLD_WINDOW_BLACK ? SHADE_BLACK : SHADE_WHITE);
    else if (view->window.y < WORLD_SCREEN_HEIGHT)
        draw_box(memory, project, view, &screen);

    bool covers = project->settings.box_covers_sprites;
    Half halves[2 * (1 + WORLD_MAX_ACTORS)];
    int count = 0;
    for (int i = 0; i <= scene->actor_count && !view->sprites_are_hidden; i++) {
        const GbsAsset *sheet =
            i ? gbs_find_asset(project, GBS_SPRITE, scene->actors[i - 1]->sprite_id) : player;
        count += add_halves(halves + count, view, covers, &state->bodies[i], sheet->picture);
    }
    for (int i = 0; i < screen.width * screen.height; i++)
        if (!covers || i % screen.width < view->window.x || i / screen.width < view->window.y)
            draw_sprite_pixel(&screen, i % screen.width, i / screen.width, halves, count);
    return screen;
}

int screen_differences(const Picture *expected, const uint8_t *shades) {
    int count = 0;
    for (int i = 0; i < expected->width * expected->height; i++)
        count += expected->pixels[i] != shades[i];
    return count;
}
