/* Video as a GIF, through giflib. Each picture is the rectangle that changed, with a palette of its own, and
 * a screen that stands still is one picture. */
#include "base/picture.h"
#include "run/record.h"

#include <gif_lib.h>
#include <string.h>

enum {
    FRAMES_A_PICTURE = 2, /* Browsers slow down a GIF that has 60 pictures a second. */
    MOST_COLOURS = 256,
    LONGEST_DELAY = 60000, /* Hundredths of a second. */
};

typedef struct {
    GifColorType pixels[CW_SCREEN_HEIGHT][CW_SCREEN_WIDTH];
} Screen;

typedef struct {
    GifColorType colours[MOST_COLOURS];
    int count;
    GifPixelType pixels[CW_SCREEN_HEIGHT][CW_SCREEN_WIDTH];
} IndexedScreen;

static const Rectangle WHOLE_SCREEN = {0, 0, CW_SCREEN_WIDTH, CW_SCREEN_HEIGHT};

static bool same_colour(GifColorType one, GifColorType other) {
    return one.Red == other.Red && one.Green == other.Green && one.Blue == other.Blue;
}

/* Its width is not above 0 when nothing changed. */
static Rectangle changed_area(const Screen *before, const Screen *after) {
    int left = CW_SCREEN_WIDTH, top = CW_SCREEN_HEIGHT, right = 0, bottom = 0;
    for (int y = 0; y < CW_SCREEN_HEIGHT; y++) {
        if (memcmp(before->pixels[y], after->pixels[y], sizeof before->pixels[y]) == 0)
            continue;
        top = MIN(top, y);
        bottom = y + 1;
        for (int x = 0; x < CW_SCREEN_WIDTH; x++) {
            if (!same_colour(before->pixels[y][x], after->pixels[y][x])) {
                left = MIN(left, x);
                right = MAX(right, x + 1);
            }
        }
    }
    return (Rectangle){left, top, right - left, bottom - top};
}

/* Keeps the bits of each channel that are in `mask`. False when that leaves too many colours. */
static bool index_colours(const Screen *source, Rectangle area, uint8_t mask, IndexedScreen *indexed) {
    indexed->count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            GifColorType exact = source->pixels[y][x];
            GifColorType colour = {exact.Red & mask, exact.Green & mask, exact.Blue & mask};
            int index = 0;
            while (index < indexed->count && !same_colour(indexed->colours[index], colour))
                index++;
            if (index == MOST_COLOURS)
                return false;
            if (index == indexed->count)
                indexed->colours[indexed->count++] = colour;
            indexed->pixels[y][x] = (GifPixelType)index;
        }
    }
    return true;
}

static void put_picture(GifFileType *gif, const Screen *source, Rectangle area, int scale, int delay) {
    IndexedScreen indexed = {0};
    /* Only a game that changes its palettes from line to line loses any bits. */
    for (uint8_t mask = 0xFF; !index_colours(source, area, mask, &indexed);)
        mask <<= 1;
    int bits = GifBitSize(indexed.count);
    ColorMapObject palette = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = indexed.colours};
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, NO_TRANSPARENT_COLOR}, control);
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control);
    EGifPutImageDesc(gif, area.x * scale, area.y * scale, area.width * scale, area.height * scale, false,
                     &palette);
    for (int y = 0; y < area.height * scale; y++) {
        GifPixelType row[CW_SCREEN_WIDTH * CW_RECORD_LARGEST_SCALE];
        for (int x = 0; x < area.width * scale; x++)
            row[x] = indexed.pixels[area.y + y / scale][area.x + x / scale];
        EGifPutLine(gif, row, area.width * scale);
    }
}

static int append_bytes(GifFileType *gif, const GifByteType *data, int size) {
    g_byte_array_append(gif->UserData, data, (guint)size);
    return size;
}

static GifFileType *start_gif(GByteArray *bytes, int scale) {
    static const char LOOP_NAME[] = "NETSCAPE2.0";
    static const GifByteType FOR_EVER[] = {1, 0, 0};
    GifFileType *gif = EGifOpen(bytes, append_bytes, NULL);
    if (!gif)
        g_error("no memory for a GIF");
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, CW_SCREEN_WIDTH * scale, CW_SCREEN_HEIGHT * scale, 8, 0, NULL);
    EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif, sizeof LOOP_NAME - 1, LOOP_NAME);
    EGifPutExtensionBlock(gif, sizeof FOR_EVER, FOR_EVER);
    EGifPutExtensionTrailer(gif);
    return gif;
}

/* When that picture is due, in hundredths of a second. Rounding the times, not the delays, keeps the pace. */
static int time_of(int64_t picture_number) {
    return (int)(picture_number * FRAMES_A_PICTURE * CW_FRAME_CLOCKS * 100 / CW_CLOCK_RATE);
}

static bool next_screen(Playback *play, uint32_t speed, Screen *next) {
    if (!playback_advance(play, (uint64_t)speed * FRAMES_A_PICTURE))
        return false;
    cw_emu_screen_rgb(play->emu, (uint8_t *)next);
    return true;
}

cw_buffer gif_record(const Clip *source) {
    g_autoptr(Pool) memory = pool_new();
    Playback play = clip_play(source, memory);
    cw_emu_set_video(play.emu, true);
    GByteArray *bytes = g_byte_array_new();
    GifFileType *gif = start_gif(bytes, (int)source->scale);

    /* A picture is held back until the next change tells how long it lasts. */
    Screen *held = pool_one(memory, Screen), *next = pool_one(memory, Screen);
    Rectangle held_area = WHOLE_SCREEN;
    int held_since = 0;
    bool more = next_screen(&play, source->speed, held);
    for (int64_t number = 1; more; number++) {
        more = next_screen(&play, source->speed, next);
        int delay = time_of(number) - held_since;
        Rectangle area = more && delay < LONGEST_DELAY ? changed_area(held, next) : WHOLE_SCREEN;
        if (area.width <= 0)
            continue;
        put_picture(gif, held, held_area, (int)source->scale, delay);
        *held = *next;
        held_area = area;
        held_since += delay;
    }
    EGifCloseFile(gif, NULL);
    return buffer_from_array(bytes);
}
