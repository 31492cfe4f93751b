#include "gbs/model/motion.h"

#include <glib.h>
#include <string.h>

static bool read_frame(const json_t *frame, uint8_t *shades) {
    const char *digits = json_string_value(frame);
    if (!digits || strlen(digits) != GBS_TILE_PIXELS || strspn(digits, "0123") != GBS_TILE_PIXELS)
        return false;
    for (int i = 0; i < GBS_TILE_PIXELS; i++)
        shades[i] = (uint8_t)(digits[i] - '0');
    return true;
}

const char *gbs_motion_read(const json_t *json, int tiles, GbsMotion *motion) {
    const json_t *list = json_object_get(json, "tiles");
    const char *map = json_string_value(json_object_get(json, "map"));
    if (!json_is_array(list) || json_array_size(list) > GBS_MOST_MOVING_TILES)
        return "\"tiles\" must be a list of at most 26";
    motion->count = (int)json_array_size(list);
    for (int i = 0; i < motion->count; i++) {
        const json_t *frames = json_array_get(list, (size_t)i);
        for (size_t frame = 0; frame < GBS_MOTION_FRAMES; frame++)
            if (json_array_size(frames) != GBS_MOTION_FRAMES ||
                !read_frame(json_array_get(frames, frame), motion->frames[i][frame]))
                return "each of \"tiles\" must be 4 strings of 64 digits from 0 to 3";
    }
    if (!map || strlen(map) != (size_t)tiles || strlen(map) >= sizeof motion->map)
        return "\"map\" must have one character for each tile of the picture";
    for (const char *letter = map; *letter; letter++)
        if (*letter != GBS_STILL && (*letter < 'A' || *letter >= 'A' + motion->count))
            return "\"map\" may hold only full stops and the capital letters of its \"tiles\"";
    g_strlcpy(motion->map, map, sizeof motion->map);
    return NULL;
}

json_t *gbs_motion_to_json(const GbsMotion *motion) {
    json_t *list = json_array();
    for (int i = 0; i < motion->count; i++) {
        json_t *frames = json_array();
        for (int frame = 0; frame < GBS_MOTION_FRAMES; frame++) {
            char digits[GBS_TILE_PIXELS];
            for (int pixel = 0; pixel < GBS_TILE_PIXELS; pixel++)
                digits[pixel] = (char)('0' + motion->frames[i][frame][pixel]);
            json_array_append_new(frames, json_stringn(digits, sizeof digits));
        }
        json_array_append_new(list, frames);
    }
    return json_pack("{s:s,s:o}", "map", motion->map, "tiles", list);
}
