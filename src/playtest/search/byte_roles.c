#include "playtest/search/byte_roles.h"

#include <string.h>

enum { RECORDS_OF_A_COUNTER = 32 }; /* a byte that sets this many new highs is a counter, not progress */

ByteRoles *byte_roles_new(size_t size) {
    ByteRoles *roles = g_new0(ByteRoles, 1);
    roles->size = size;
    roles->bytes = g_new0(ByteRole, size + 1);
    return roles;
}

ByteRoles *byte_roles_copy(const ByteRoles *roles) {
    ByteRoles *copy = byte_roles_new(roles->size);
    memcpy(copy->bytes, roles->bytes, roles->size * sizeof *roles->bytes);
    return copy;
}

void byte_roles_free(ByteRoles *roles) {
    g_free(roles->bytes);
    g_free(roles);
}

static bool demote(ByteRole *byte) {
    bool was_progress = !(byte->flags & BYTE_DETAIL);
    byte->flags |= BYTE_DETAIL;
    return was_progress;
}

bool byte_roles_learn(ByteRoles *roles, const Evidence *evidence) {
    bool demoted = false;
    for (guint i = 0; i < evidence->changes->len; i++) {
        ByteChange change = g_array_index(evidence->changes, ByteChange, i);
        ByteRole *byte = &roles->bytes[change.byte];
        if (change.value > byte->highest) {
            byte->highest = change.value;
            byte->records++;
        }
        if (change.unprompted)
            byte->flags |= BYTE_NOISY;
        if (change.fell || byte->records >= RECORDS_OF_A_COUNTER)
            demoted |= demote(byte);
    }
    return demoted;
}
