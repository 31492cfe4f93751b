/* When pixels are drawn: only if someone looks. With video on, a line is drawn whole, from the state at the
 * moment when the LCD starts on it, so a change in the middle of a line shows from the next one. */
#include "emu/machine.h"

void emu_picture_draw_to(cw_emu *emu, int end) {
    EmuPicture *picture = &emu->picture;
    if (picture->next_line >= end)
        return;
    emu_draw_lines(emu, picture->next_line, end, picture->rgb, PIXELS_RGB);
    picture->next_line = end;
}

void emu_picture_draw_passed_lines(cw_emu *emu) {
    enum { FIRST_PIXEL = DRAW_START + 12 };
    int32_t position = emu_lcd_position(emu, emu->now);
    if (emu_lcd_is_on(emu) && position < VBLANK_START)
        emu_picture_draw_to(emu, (position + LINE_CLOCKS - FIRST_PIXEL) / LINE_CLOCKS);
}

void cw_emu_set_video(cw_emu *emu, bool on) {
    emu->picture.wanted = on;
}

static void draw_present_state(cw_emu *emu, uint8_t *screen, EmuPixelFormat format) {
    if (emu_lcd_is_on(emu))
        emu_draw_lines(emu, 0, CW_SCREEN_HEIGHT, screen, format);
    else
        __builtin_memset(screen, format == PIXELS_RGB ? 0xFF : 0, (size_t)CW_SCREEN_PIXELS * format);
}

void cw_emu_screen_shades(cw_emu *emu, uint8_t *shades) {
    if (!emu->picture.complete) {
        draw_present_state(emu, shades, PIXELS_SHADES);
        return;
    }
    /* The four greys of a monochrome screen have the brightness of their own shades. */
    const uint8_t *rgb = emu->picture.rgb;
    for (int i = 0; i < CW_SCREEN_PIXELS; i++, rgb += PIXELS_RGB)
        shades[i] = emu_shade_of_colour(rgb[0] >> 3, rgb[1] >> 3, rgb[2] >> 3);
}

void cw_emu_screen_rgb(cw_emu *emu, uint8_t *rgb) {
    if (emu->picture.complete)
        __builtin_memcpy(rgb, emu->picture.rgb, sizeof emu->picture.rgb);
    else
        draw_present_state(emu, rgb, PIXELS_RGB);
}
