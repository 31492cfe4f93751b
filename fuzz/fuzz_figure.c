/* The input is a user's picture. Every one is decoded. Cutting a figure out takes far longer, so only some go
 * on to that, and what is made must be text art that can be read back. */
#include "base/art.h"
#include "base/photo.h"
#include "content/figure/figure.h"

enum { ONE_IN = 16, LONGEST_SIDE = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GString) art = g_string_new(NULL);
    Image photo;
    ArtSheet sheet;
    if (photo_decode(memory, data, size, "picture", LONGEST_SIDE, &photo, NULL) && size % ONE_IN == 0 &&
        figure_make(art, data, size, "picture", "me", "", true, NULL))
        g_assert(art_parse(memory, art->str, art->len, "art", &sheet, NULL) && sheet.count == 3);
    return 0;
}
