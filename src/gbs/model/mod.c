#include "gbs/model/mod.h"

#include <glib.h>
#include <string.h>

enum { MOST_ORDERS = 128, SIGNATURE_AT = 1080 };

const char *mod_problem(const uint8_t *bytes, size_t size) {
    static const char *const signatures[] = {"M.K.", "M!K!", "4CHN", "FLT4", NULL};
    char signature[5] = "";
    if (size >= MOD_PATTERNS_AT)
        memcpy(signature, bytes + SIGNATURE_AT, 4);
    if (!g_strv_contains(signatures, signature))
        return "is not a four-channel ProTracker .mod file";
    if (bytes[MOD_ORDER_COUNT_AT] < 1 || bytes[MOD_ORDER_COUNT_AT] > MOST_ORDERS)
        return "must play from 1 to 128 patterns";
    for (int order = 0; order < bytes[MOD_ORDER_COUNT_AT]; order++)
        if (MOD_PATTERNS_AT + (bytes[MOD_ORDERS_AT + order] + 1U) * MOD_PATTERN_BYTES > size)
            return "is cut short: it ends before its last pattern does";
    return NULL;
}
