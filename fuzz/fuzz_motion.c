/* Whatever reads as a background's cwMovingTiles must be written as a key that reads the same. */
#include "base/json.h"
#include "gbs/model/motion.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(json_t) json = json_loadb((const char *)data, size, 0, NULL);
    int tiles = (int)json_string_length(json_object_get(json, "map"));
    GbsMotion motion = {0}, again = {0};
    if (gbs_motion_read(json, tiles, &motion))
        return 0;
    g_autoptr(json_t) written = gbs_motion_to_json(&motion);
    g_assert(!gbs_motion_read(written, tiles, &again) && strcmp(motion.map, again.map) == 0);
    g_assert(memcmp(motion.frames, again.frames, sizeof motion.frames) == 0);
    return 0;
}
