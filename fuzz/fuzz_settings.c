/* Whatever parses must be written as a file that parses to the same settings. */
#include "base/file.h"
#include "generate/settings/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(cw_settings) settings = cw_settings_new(), again = cw_settings_new();
    if (!cw_settings_parse(settings, data, size, "fuzz", NULL))
        return 0;
    g_auto(cw_buffer) text = cw_settings_format(settings);
    if (text.size > SETTINGS_LARGEST_FILE)
        return 0;
    g_assert(cw_settings_parse(again, text.data, text.size, "fuzz", NULL));
    g_auto(cw_buffer) text_again = cw_settings_format(again);
    g_assert(text.size == text_again.size && memcmp(text.data, text_again.data, text.size) == 0);
    return 0;
}
