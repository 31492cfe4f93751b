#include "playtest/search/saved_state.h"

#include <string.h>

enum { LARGEST_DELTA = 1536 }; /* a text box is less, and a new scene is more */

BaseSnapshot *base_snapshot_new(const void *snapshot, size_t size) {
    BaseSnapshot *base = g_malloc(sizeof *base + size);
    *base = (BaseSnapshot){.size = size};
    memcpy(base->snapshot, snapshot, size);
    return base;
}

SavedState saved_state_take(const cw_emu *emu, BaseSnapshot *base, uint8_t *room) {
    size_t size = base ? cw_emu_delta(emu, base->snapshot, base->size, room) : SIZE_MAX;
    if (size > LARGEST_DELTA) {
        base = base_snapshot_new(room, cw_emu_snapshot(emu, room));
        size = cw_emu_delta(emu, base->snapshot, base->size, room);
    }
    return (SavedState){base, room, size};
}

bool saved_state_restore(SavedState saved, cw_emu *emu) {
    return cw_emu_restore_delta(emu, saved.base->snapshot, saved.base->size, saved.delta, saved.size);
}

SavedState saved_state_hold(SavedState saved, size_t *bytes) {
    *bytes += saved.size + (saved.base->holders++ ? 0 : saved.base->size);
    return (SavedState){saved.base, g_memdup2(saved.delta, saved.size), saved.size};
}

void saved_state_release(SavedState saved, size_t *bytes) {
    if (!saved.base)
        return;
    *bytes -= saved.size;
    g_free(saved.delta);
    if (--saved.base->holders == 0) {
        *bytes -= saved.base->size;
        g_free(saved.base);
    }
}
