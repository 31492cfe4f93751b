/* Walking frames from one picture. From behind it has no face, from the side its face looks ahead, and in
 * every second frame it sinks a pixel and lifts a foot. */
#include "content/figure/steps.h"

enum { LEG_ROWS = 3, FACE_ROWS = 10 };

static Picture frame_of(Pool *memory, const Picture *frames, int index) {
    return picture_crop(memory, frames, (Rectangle){index * FIGURE_SIDE, 0, FIGURE_SIDE, FIGURE_SIDE});
}

/* The shade round a short dark run that has it on both sides and above or below; or else SHADE_CLEAR. */
static uint8_t skin_round(const Picture *frame, int x, int y) {
    enum { WIDEST = 4 };
    int left = x, right = x;
    while (picture_get(frame, left, y) == SHADE_BLACK)
        left--;
    while (picture_get(frame, right, y) == SHADE_BLACK)
        right++;
    uint8_t skin = picture_get(frame, left, y);
    bool is_feature =
        left < x && y < FACE_ROWS && right - left <= WIDEST + 1 && picture_get(frame, right, y) == skin &&
        (picture_get(frame, x, y - 1) == skin || picture_get(frame, x, y + 1) == skin) &&
        picture_get(frame, x, y - 1) != SHADE_CLEAR && picture_get(frame, x, y + 1) != SHADE_CLEAR;
    return is_feature ? skin : SHADE_CLEAR;
}

static Picture without_face(Pool *memory, const Picture *front) {
    Picture back = frame_of(memory, front, 0);
    for (int y = 0; y < FIGURE_SIDE; y++)
        for (int x = 0; x < FIGURE_SIDE; x++)
            if (skin_round(front, x, y) != SHADE_CLEAR)
                picture_set(&back, x, y, skin_round(front, x, y));
    return back;
}

static Picture mirrored(Pool *memory, const Picture *frame) {
    Picture result = picture_new(memory, FIGURE_SIDE, FIGURE_SIDE, SHADE_CLEAR);
    picture_draw(&result, 0, 0, frame, true);
    return result;
}

/* How far right of the middle its face is, in pixels. An animal is mostly drawn from the side. */
static int face_offset(const Picture *front) {
    int sum = 0, count = 0;
    for (int i = 0; i < FIGURE_SIDE * FIGURE_SIDE; i++)
        if (skin_round(front, i % FIGURE_SIDE, i / FIGURE_SIDE) != SHADE_CLEAR)
            sum += 2 * (i % FIGURE_SIDE) + 1 - FIGURE_SIDE, count += 2;
    return count ? sum / count : 0;
}

static Picture looking_right(Pool *memory, const Picture *front) {
    enum { IN_PROFILE = 2 };
    if (ABS(face_offset(front)) >= IN_PROFILE)
        return face_offset(front) < 0 ? mirrored(memory, front) : *front;
    Picture side = without_face(memory, front);
    for (int y = 0; y < FIGURE_SIDE; y++)
        for (int x = 0; x < FIGURE_SIDE; x++)
            if (skin_round(front, x, y) != SHADE_CLEAR)
                picture_set(&side, x + 1, y, SHADE_BLACK);
    return side;
}

static Picture stepping(Pool *memory, const Picture *standing) {
    int bottom = 0;
    for (int i = 0; i < FIGURE_SIDE * FIGURE_SIDE; i++)
        bottom = standing->pixels[i] == SHADE_CLEAR ? bottom : i / FIGURE_SIDE;
    Picture step = frame_of(memory, standing, 0);
    for (int y = 0; y <= bottom; y++)
        for (int x = 0; x < FIGURE_SIDE; x++) {
            int from = y <= bottom - LEG_ROWS ? y - 1 : x < FIGURE_SIDE / 2 ? y + 1 : y;
            picture_set(&step, x, y, picture_get(standing, x, from));
        }
    return step;
}

Picture walk_make(Pool *memory, const Picture *frames) {
    int given = frames->width / FIGURE_SIDE;
    if (given == WALK_FRAMES)
        return *frames;
    Picture sheet = picture_new(memory, WALK_FRAMES * FIGURE_SIDE, FIGURE_SIDE, SHADE_CLEAR);
    for (int i = 0; i < WALK_FRAMES; i++) {
        int way = i / 2;
        Picture frame = frame_of(memory, frames, given == 3 ? way : i % given);
        if (given != 3 && way == 1) {
            Picture back = without_face(memory, &frame);
            frame = mirrored(memory, &back);
        } else if (given != 3 && way == 2) {
            frame = looking_right(memory, &frame);
        }
        frame = i % 2 && given != 2 ? stepping(memory, &frame) : frame;
        picture_draw(&sheet, i * FIGURE_SIDE, 0, &frame, false);
    }
    return sheet;
}
