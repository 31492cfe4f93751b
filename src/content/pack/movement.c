/* Each kind of movement says where a pixel comes from. What leaves the area on one side comes in on the
 * other.
 */
#include "content/pack/movement.h"

#include "gbs/model/motion.h"

const char *const MOVEMENT_NAMES[] = {"ripple", "glitter", "fall", "flicker", "sway", "wave", NULL};

static int swing(int phase) {
    static const int SINE[GBS_MOTION_FRAMES] = {0, 1, 0, -1};
    return SINE[phase % GBS_MOTION_FRAMES];
}

/* `x` and `y` are within the area. */
static void move_to_source(MovementKind kind, Rectangle area, int frame, int *x, int *y) {
    enum { BAND = 8, CREST = 3 };
    switch (kind) {
    case MOVES_RIPPLE:
    case MOVES_GLITTER:
        *x += *y / BAND % 2 ? swing(frame) : -swing(frame);
        break;
    case MOVES_FALL:
        *y -= frame * area.height / GBS_MOTION_FRAMES;
        break;
    case MOVES_FLICKER:
        *x = (frame >= 2 ? area.width - 1 - *x : *x) + (2 * *y < area.height ? frame % 2 : 0);
        break;
    case MOVES_SWAY:
        *x += 2 * *y >= area.height ? swing(frame) : 0;
        break;
    case MOVES_WAVE:
        *y += *x >= CREST - 1 ? swing(*x / CREST + GBS_MOTION_FRAMES - frame) - swing(*x / CREST) : 0;
        break;
    }
}

static int wrap(int value, int size) {
    return (value % size + size) % size;
}

Picture movement_frame(Pool *memory, const Picture *still, MovementKind kind, Rectangle area, int frame) {
    Picture moved = picture_crop(memory, still, (Rectangle){0, 0, still->width, still->height});
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            int from_x = x, from_y = y;
            move_to_source(kind, area, frame, &from_x, &from_y);
            uint8_t shade =
                picture_get(still, area.x + wrap(from_x, area.width), area.y + wrap(from_y, area.height));
            uint8_t *pixel = &moved.pixels[(area.y + y) * moved.width + area.x + x];
            if (kind != MOVES_GLITTER || (shade <= SHADE_LIGHT && *pixel <= SHADE_LIGHT))
                *pixel = shade;
        }
    }
    return moved;
}
