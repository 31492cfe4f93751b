#include "playtest/report/report.h"
#include "report/draw.h"
#include "report/scene_view.h"
#include "run/state.h"

#include <math.h>

enum { TILE = 8, MAP_PIXELS = 256, FADE_STEPS = 8, UNSEEN = 0x1B2430 };
enum { LCD_CONTROL = 0xFF40, SPRITES_AND_WINDOW = 0x22 };

/* Waits for a fade, unless the game would move on meanwhile. */
static cw_emu *look_around(const Results *results, const Moment *moment) {
    const Knowledge *knowledge = results->test->subject->knowledge;
    cw_emu *emu = cw_emu_clone(results->test->subject->emu);
    moment_restore(moment, emu);
    for (int i = 0; i < FADE_STEPS; i++) {
        cw_emu *later = cw_emu_clone(emu);
        step_play(later, (Step){0});
        bool has_left = knowledge && knowledge->locate(knowledge, later).scene != moment->stage;
        cw_emu_free(has_left ? later : emu);
        emu = has_left ? emu : later;
    }
    return emu;
}

Image report_screenshot(Pool *memory, const Results *results, const Moment *arrival) {
    g_autoptr(cw_emu) emu = look_around(results, arrival);
    return state_screen(memory, emu);
}

/* The scroll register holds only the low byte of where the camera is. The player is near the middle. */
static int camera_at(int scroll, int player_tile, int screen) {
    int near = player_tile * TILE - screen / 2;
    return scroll + (int)lround((near - scroll) / (double)MAP_PIXELS) * MAP_PIXELS;
}

static Image piece_together(Pool *memory, const Results *results, int stage) {
    const Knowledge *knowledge = results->test->subject->knowledge;
    const GPtrArray *moments = results->test->coverage->moments;
    Image whole = {0};
    for (guint i = 0; i < moments->len; i++) {
        const Moment *moment = moments->pdata[i];
        if (moment->kind != MOMENT_VIEW || moment->stage != stage)
            continue;
        if (!whole.rgba)
            whole = image_new(memory, knowledge->scenes[stage].width * TILE,
                              knowledge->scenes[stage].height * TILE, UNSEEN);
        g_autoptr(cw_emu) emu = look_around(results, moment);
        GameStatus here = knowledge->locate(knowledge, emu);
        cw_emu_view view;
        cw_emu_get_view(emu, &view);
        cw_emu_write(emu, LCD_CONTROL, cw_emu_read(emu, LCD_CONTROL) & (uint8_t)~SPRITES_AND_WINDOW);
        g_autoptr(Pool) scratch = pool_new();
        Image screen = state_screen(scratch, emu);
        int x = camera_at(view.scroll_x, here.x, CW_SCREEN_WIDTH),
            y = camera_at(view.scroll_y, here.y, CW_SCREEN_HEIGHT);
        image_draw(&whole, CLAMP(x, 0, MAX(whole.width - screen.width, 0)),
                   CLAMP(y, 0, MAX(whole.height - screen.height, 0)), &screen);
    }
    return whole;
}

/* Greys, so that the only colour is the heat. */
static void fade_to_grey(Image *picture) {
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            uint32_t colour = image_get(picture, x, y);
            uint32_t grey = (3 * (colour >> 16) + 6 * (colour >> 8 & 0xFF) + (colour & 0xFF)) / 10;
            image_set(picture, x, y, (grey & 0xF0) * 0x010101);
        }
    }
}

Image report_heat_map(Pool *memory, const Results *results, int scene) {
    static const uint32_t RAMP[] = {0x3B6FE0, 0x22A7C4, 0x4CC25A, 0xF2D12E, 0xF58A1F, 0xE3262E};
    const KnownScene *known = &results->test->subject->knowledge->scenes[scene];
    Image map = known->source ? scene_view(memory, known->source) : piece_together(memory, results, scene);
    const GArray *heat = results->test->coverage->heat[scene];
    uint32_t most = 0;
    for (guint i = 0; i < heat->len; i++)
        most = MAX(most, g_array_index(heat, uint32_t, i));
    if (most)
        fade_to_grey(&map);
    for (int i = 0; i < (int)heat->len; i++) {
        uint32_t steps = g_array_index(heat, uint32_t, i);
        /* The player is two tiles wide, and its position is the left one. */
        Rectangle tile = {i % known->width * TILE + TILE / 2, i / known->width * TILE, TILE, TILE};
        if (steps)
            draw_tint(&map, tile, RAMP[(size_t)(sqrt((double)steps / most) * (G_N_ELEMENTS(RAMP) - 0.01))],
                      0.62);
    }
    return map;
}
