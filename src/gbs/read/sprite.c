#include "gbs/read/sprite.h"

#include "gbs/model/values.h"
#include "gbs/read/reader.h"

#include <string.h>

/* Frames are put together on a stage, with the classic 16 by 16 pixels at HOME. */
enum { STAGE = 160, HOME = 80, MOST_FRAMES = 6, LONGEST_RUN = 4 };
enum { IDLE_RIGHT, IDLE_LEFT, IDLE_UP, IDLE_DOWN, MOVING };

static const json_t *default_state(const GbsAsset *sprite) {
    const json_t *states = json_object_get(sprite->source, "states");
    for (size_t i = 0; i < json_array_size(states); i++)
        if (gbs_value_string(json_object_get(json_array_get(states, i), "name"), "")[0] == '\0')
            return json_array_get(states, i);
    return json_array_get(states, 0);
}

static const json_t *frames_of(const json_t *state, int animation) {
    return json_object_get(json_array_get(json_object_get(state, "animations"), (size_t)animation), "frames");
}

/* That frame's pieces, or else `otherwise`. */
static const json_t *pieces_of(const json_t *state, int animation, size_t frame, const json_t *otherwise) {
    const json_t *pieces = json_object_get(json_array_get(frames_of(state, animation), frame), "tiles");
    return json_array_size(pieces) > 0 ? pieces : otherwise;
}

static int choose_frames(const json_t *state, const json_t *frames[MOST_FRAMES]) {
    static const int poses[] = {IDLE_DOWN, IDLE_UP, IDLE_RIGHT};
    const char *type = gbs_value_string(json_object_get(state, "animationType"), "");
    const json_t *first = pieces_of(state, IDLE_RIGHT, 0, NULL);
    int count = 0;
    if (g_str_has_prefix(type, "multi")) {
        for (int i = 0; i < 3; i++) {
            const json_t *idle = frames[count++] = pieces_of(state, poses[i], 0, first);
            size_t stride = json_array_size(frames_of(state, MOVING + poses[i])) > 1;
            if (strcmp(type, "multi_movement") == 0)
                frames[count++] = pieces_of(state, MOVING + poses[i], stride, idle);
        }
        return count;
    }
    size_t length = json_array_size(frames_of(state, IDLE_RIGHT));
    for (; count < (int)MIN(length, LONGEST_RUN); count++)
        frames[count] = pieces_of(state, IDLE_RIGHT, (size_t)count * length / MIN(length, LONGEST_RUN), NULL);
    if (count == 3) /* three would be taken for directions */
        frames[count++] = frames[1];
    return count;
}

static void draw_piece(Picture *stage, const Picture *sheet, const json_t *piece, int height) {
    int left = HOME + gbs_read_int(piece, "x", 0),
        top = HOME + GBS_FRAME_SIDE - height - gbs_read_int(piece, "y", 0);
    int slice_x = gbs_read_int(piece, "sliceX", 0), slice_y = gbs_read_int(piece, "sliceY", 0);
    bool flip_x = gbs_value_truth(json_object_get(piece, "flipX")),
         flip_y = gbs_value_truth(json_object_get(piece, "flipY"));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < 8; x++) {
            uint8_t shade =
                picture_get(sheet, slice_x + (flip_x ? 7 - x : x), slice_y + (flip_y ? height - 1 - y : y));
            if (shade != SHADE_CLEAR)
                picture_set(stage, left + x, top + y, shade);
        }
}

/* The square that holds all the ink: the classic one if it does, or else the nearest, or a larger. */
static Rectangle window_of(const Picture *stages, int count, bool *blank) {
    int left = STAGE, top = STAGE, right = 0, bottom = 0;
    for (int i = 0; i < count * STAGE * STAGE; i++) {
        int x = i % STAGE, y = i / STAGE % STAGE;
        if (picture_get(&stages[i / (STAGE * STAGE)], x, y) == SHADE_CLEAR)
            continue;
        left = MIN(left, x);
        top = MIN(top, y);
        right = MAX(right, x + 1);
        bottom = MAX(bottom, y + 1);
    }
    *blank = right == 0;
    int side = MAX(right - left, bottom - top);
    if (side > GBS_FRAME_SIDE)
        return (Rectangle){(left + right - side) / 2, bottom - side, side, side};
    return (Rectangle){CLAMP(HOME, right - GBS_FRAME_SIDE, left), CLAMP(HOME, bottom - GBS_FRAME_SIDE, top),
                       GBS_FRAME_SIDE, GBS_FRAME_SIDE};
}

static int piece_height(const GbsProject *project, const GbsAsset *sprite) {
    const char *usual = gbs_value_string(json_object_get(project->settings.source, "spriteMode"), "");
    return strcmp(gbs_value_string(json_object_get(sprite->source, "spriteMode"), usual), "8x8") == 0 ? 8
                                                                                                      : 16;
}

GbsStrip gbs_sprite_strip(Pool *memory, const GbsProject *project, const GbsAsset *sprite) {
    if (!sprite || !sprite->picture ||
        sprite->picture->width < (gbs_supports(project, GBS_METASPRITES) ? 1 : GBS_FRAME_SIDE))
        return (GbsStrip){0};
    if (!gbs_supports(project, GBS_METASPRITES))
        return (GbsStrip){.sheet = picture_crop(
                              memory, sprite->picture,
                              (Rectangle){0, 0, gbs_frame_count(sprite) * GBS_FRAME_SIDE, GBS_FRAME_SIDE})};
    g_autoptr(Pool) scratch = pool_new();
    const json_t *frames[MOST_FRAMES];
    Picture stages[MOST_FRAMES];
    int count = choose_frames(default_state(sprite), frames);
    for (int i = 0; i < count; i++) {
        stages[i] = picture_new(scratch, STAGE, STAGE, SHADE_CLEAR);
        for (size_t piece = 0; piece < json_array_size(frames[i]); piece++)
            draw_piece(&stages[i], sprite->picture, json_array_get(frames[i], piece),
                       piece_height(project, sprite));
    }
    bool blank = true;
    Rectangle window = window_of(stages, count, &blank);
    if (blank)
        return (GbsStrip){0};
    GbsStrip strip = {picture_new(memory, count * GBS_FRAME_SIDE, GBS_FRAME_SIDE, SHADE_CLEAR),
                      window.width > GBS_FRAME_SIDE};
    for (int y = 0; y < GBS_FRAME_SIDE; y++)
        for (int x = 0; x < count * GBS_FRAME_SIDE; x++) {
            int from_x = window.x + (x % GBS_FRAME_SIDE * 2 + 1) * window.width / (2 * GBS_FRAME_SIDE);
            int from_y = window.y + (y * 2 + 1) * window.height / (2 * GBS_FRAME_SIDE);
            picture_set(&strip.sheet, x, y, picture_get(&stages[x / GBS_FRAME_SIDE], from_x, from_y));
        }
    return strip;
}

Rectangle gbs_body_box(const GbsProject *project, const GbsAsset *sprite) {
    if (!gbs_supports(project, GBS_METASPRITES) || !sprite)
        return (Rectangle){0, 0, 16, 8};
    Rectangle box = {gbs_read_int(sprite->source, "boundsX", 0), gbs_read_int(sprite->source, "boundsY", 0),
                     gbs_read_int(sprite->source, "boundsWidth", 16),
                     gbs_read_int(sprite->source, "boundsHeight", 16)};
    if (!gbs_supports(project, GBS_BOUNDS_FROM_TOP))
        box.y = 8 - box.y - box.height; /* it was measured up from the feet */
    return box;
}

const GbsAsset *gbs_player_sprite(const GbsScene *scene) {
    const GbsProject *project = scene->project;
    const GbsAsset *own = gbs_find_asset(project, GBS_SPRITE, scene->player_sprite_id);
    const json_t *by_type =
        json_object_get(json_object_get(project->settings.source, "defaultPlayerSprites"), scene->type);
    const char *usual = project->settings.player_sprite_id;
    return own && scene->player_sprite_id[0] ? own
                                             : gbs_find_asset(project, GBS_SPRITE,
                                                              gbs_supports(project, GBS_SCENE_PLAYER_SPRITES)
                                                                  ? gbs_value_string(by_type, usual)
                                                                  : usual);
}
