#include "playtest/search/shot.h"

#include <string.h>

enum { LARGEST_DELTA = 1536 }; /* a text box is less, and a new scene is more */

Base *base_new(const void *snapshot, size_t size) {
    Base *base = g_malloc(sizeof *base + size);
    *base = (Base){.size = size};
    memcpy(base->snapshot, snapshot, size);
    return base;
}

Shot shot_take(const cw_emu *emu, Base *base, uint8_t *room) {
    size_t size = base ? cw_emu_delta(emu, base->snapshot, base->size, room) : SIZE_MAX;
    if (size > LARGEST_DELTA) {
        base = base_new(room, cw_emu_snapshot(emu, room));
        size = cw_emu_delta(emu, base->snapshot, base->size, room);
    }
    return (Shot){base, room, size};
}

bool shot_restore(Shot shot, cw_emu *emu) {
    return cw_emu_restore_delta(emu, shot.base->snapshot, shot.base->size, shot.delta, shot.size);
}

Shot shot_hold(Shot shot, size_t *bytes) {
    *bytes += shot.size + (shot.base->holders++ ? 0 : shot.base->size);
    return (Shot){shot.base, g_memdup2(shot.delta, shot.size), shot.size};
}

void shot_release(Shot shot, size_t *bytes) {
    if (!shot.base)
        return;
    *bytes -= shot.size;
    g_free(shot.delta);
    if (--shot.base->holders == 0) {
        *bytes -= shot.base->size;
        g_free(shot.base);
    }
}
