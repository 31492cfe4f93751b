/* The input is a user's picture. What is made of it must be text art that can be read back. */
#include "base/art.h"
#include "content/figure/figure.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GString) art = g_string_new(NULL);
    ArtSheet sheet;
    if (figure_make(art, data, size, "picture", "me", "", true, NULL))
        g_assert(art_parse(memory, art->str, art->len, "art", &sheet, NULL) && sheet.count == 3);
    return 0;
}
