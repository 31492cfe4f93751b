/* The input is a .uge song, after a version and blank instruments if it is short. What it converts to must
 * play. */
#include "base/file.h"
#include "gbs/model/mod.h"
#include "import/uge.h"

#include <glib.h>
#include <stdlib.h>

enum { HEADING = 4 + 3 * 256 + 45 * 310 + 16 * 32 }; /* of version 5 */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t BLANK[HEADING] = {5};
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, BLANK, size < HEADING ? HEADING : 0);
    g_byte_array_append(file, data, (guint)size);
    UgeConversion made = uge_convert(file->data, file->len);
    g_auto(cw_buffer) module = made.module;
    if (!made.problem && mod_problem(module.data, module.size))
        abort();
    return 0;
}
