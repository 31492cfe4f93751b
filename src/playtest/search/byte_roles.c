#include "playtest/search/byte_roles.h"

#include <string.h>

enum {
    RECORDS_OF_A_COUNTER = 32, /* a byte that sets this many new highs is a counter, not progress */
    NOISY_SHARE = 8,           /* changes in one step out of this many */
    LEAST_NOISY_CHANGES = 24,
    LEAD_OF_A_NEW_HERO = 16, /* votes beyond twice the present one's */
};

ByteRoles *byte_roles_new(size_t size) {
    ByteRoles *roles = g_new0(ByteRoles, 1);
    roles->size = size;
    roles->bytes = g_new0(ByteRole, size + 1);
    roles->changes = g_new0(uint32_t, size + 1);
    return roles;
}

ByteRoles *byte_roles_copy(const ByteRoles *roles) {
    ByteRoles *copy = byte_roles_new(roles->size);
    memcpy(copy->bytes, roles->bytes, roles->size * sizeof *roles->bytes);
    memcpy(copy->votes, roles->votes, sizeof roles->votes);
    copy->hero = roles->hero;
    return copy;
}

void byte_roles_free(ByteRoles *roles) {
    g_free(roles->bytes);
    g_free(roles->changes);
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
        roles->changes[change.byte]++;
        if (change.value > byte->highest) {
            byte->highest = change.value;
            byte->records++;
        }
        if (change.unprompted)
            byte->flags |= BYTE_NOISY;
        if (change.fell || byte->records >= RECORDS_OF_A_COUNTER)
            demoted |= demote(byte);
    }
    roles->steps += evidence->steps;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++)
        roles->votes[sprite] = CLAMP(roles->votes[sprite] + evidence->votes[sprite], 0, INT16_MAX);
    return demoted;
}

void byte_roles_end_round(ByteRoles *roles, bool by_rate) {
    uint32_t often = MAX(roles->steps / NOISY_SHARE, LEAST_NOISY_CHANGES);
    for (size_t i = 0; by_rate && i < roles->size; i++)
        if (roles->changes[i] >= often && roles->bytes[i].flags & BYTE_DETAIL)
            roles->bytes[i].flags |= BYTE_NOISY;
    memset(roles->changes, 0, roles->size * sizeof *roles->changes);
    roles->steps = 0;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++)
        if (roles->votes[sprite] > 2 * roles->votes[roles->hero] + LEAD_OF_A_NEW_HERO)
            roles->hero = sprite;
}
