/* Whatever parses must be written as text that parses to the same length of play. */
#include "base/file.h"
#include "run/inputs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(cw_inputs) inputs = cw_inputs_parse(data, size, "fuzz", NULL);
    if (!inputs)
        return 0;
    g_auto(cw_buffer) text = cw_inputs_format(inputs);
    g_autoptr(cw_inputs) again = cw_inputs_parse(text.data, text.size, "fuzz", NULL);
    g_assert(again && cw_inputs_frames(again) == cw_inputs_frames(inputs));
    return 0;
}
