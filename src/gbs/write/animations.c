#include "gbs/write/animations.h"

#include "gbs/model/store.h"

enum { PIECE_WIDTH = 8, ANIMATION_COUNT = 8, NO_POSE = -1 };

typedef struct {
    Rng *ids;
    int palette;
} Sheet;

static json_t *new_id(const Sheet *sheet) {
    char id[GBS_ID_SIZE];
    gbs_draw_id(sheet->ids, id);
    return json_string_nocheck(id);
}

/* A negative frame is empty. */
static json_t *new_frame(const Sheet *sheet, int frame, bool is_mirrored) {
    json_t *pieces = json_array();
    for (int x = 0; frame >= 0 && x < GBS_FRAME_SIDE; x += PIECE_WIDTH)
        json_array_append_new(pieces, json_pack("{s:o,s:i,s:i,s:i,s:i,s:b,s:b,s:i,s:i,s:s,s:b}", "id",
                                                new_id(sheet), "x", is_mirrored ? PIECE_WIDTH - x : x, "y", 0,
                                                "sliceX", frame * GBS_FRAME_SIDE + x, "sliceY", 0, "flipX",
                                                is_mirrored, "flipY", 0, "palette", 0, "paletteIndex",
                                                sheet->palette, "objPalette", "OBP0", "priority", 0));
    return json_pack("{s:o,s:o}", "id", new_id(sheet), "tiles", pieces);
}

/* They run idle right, left, up, down, then moving in the same order. Left is right, mirrored by GB Studio.
 */
static json_t *new_frames(const Sheet *sheet, GbsAnimation animation, int frames, int index) {
    static const int poses[] = {2, NO_POSE, 1, 0};
    int pose = poses[index % 4], pose_frames = frames / 3, first = 0, count = 0;
    bool is_moving = index >= 4;
    if (animation != GBS_WALKS && animation != GBS_WALKS_ON_THE_SPOT) {
        count = index > 0 ? 0 : animation == GBS_KEEPS_FIRST_FRAME ? 1 : frames;
    } else if (pose != NO_POSE && (!is_moving || pose_frames > 1)) {
        first = pose * pose_frames;
        count = is_moving || animation == GBS_WALKS_ON_THE_SPOT ? pose_frames : 1;
    }
    json_t *list = json_array();
    for (int i = 0; i < MAX(count, 1); i++)
        json_array_append_new(list, new_frame(sheet, count ? first + i : -1, false));
    if (animation == GBS_IS_POSED && index == 0)
        json_array_append_new(list, new_frame(sheet, poses[0] * pose_frames, true));
    return list;
}

json_t *gbs_new_animations(Rng *ids, GbsAnimation animation, int frames, int palette) {
    Sheet sheet = {ids, palette};
    json_t *animations = json_array();
    for (int i = 0; i < ANIMATION_COUNT; i++) {
        json_t *list = new_frames(&sheet, animation, frames, i);
        json_array_append_new(animations, json_pack("{s:o,s:o}", "id", new_id(&sheet), "frames", list));
    }
    bool turns = animation == GBS_WALKS || animation == GBS_WALKS_ON_THE_SPOT;
    return json_pack("{s:s,s:b,s:o}", "animationType",
                     !turns       ? "fixed"
                     : frames > 3 ? "multi_movement"
                                  : "multi",
                     "flipLeft", true, "animations", animations);
}
