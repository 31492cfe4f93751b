#include "cartwright/play.h"

#include "base/error.h"
#include "base/page.h"
#include "emu/machine.h"

#include <glib.h>

bool cw_play_page(const void *rom, size_t size, const char *title, cw_buffer *page, cw_error *error) {
    *page = (cw_buffer){0};
    const char *problem = emu_header_problem(rom, size);
    if (problem)
        return error_set(error, "%s", problem);
    g_autofree char *encoded = g_base64_encode(rom, size);
    /* Players' browsers keep their saved games under this name, so it must never be made another way. */
    g_autofree char *identity = g_compute_checksum_for_data(G_CHECKSUM_SHA1, rom, size);
    const char *const values[] = {"title", title, "rom", encoded, "identity", identity, NULL};
    *page = page_build("web/player/page.html", values);
    return true;
}
