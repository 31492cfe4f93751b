#include "playtest/search/traits.h"

#include <string.h>

enum {
    RECORDS_OF_A_COUNTER = 32,
    NOISY_SHARE = 8, /* changes in one step out of this many */
    LEAST_NOISY_CHANGES = 24,
    LEAD_OF_A_NEW_HERO = 16,
};

Traits *traits_new(size_t size) {
    Traits *traits = g_new0(Traits, 1);
    traits->size = size;
    traits->bytes = g_new0(ByteTraits, size + 1);
    traits->changes = g_new0(uint32_t, size + 1);
    return traits;
}

Traits *traits_copy(const Traits *traits) {
    Traits *copy = traits_new(traits->size);
    memcpy(copy->bytes, traits->bytes, traits->size * sizeof *traits->bytes);
    memcpy(copy->votes, traits->votes, sizeof traits->votes);
    copy->hero = traits->hero;
    return copy;
}

void traits_free(Traits *traits) {
    g_free(traits->bytes);
    g_free(traits->changes);
    g_free(traits);
}

static bool demote(ByteTraits *byte) {
    bool was_progress = !(byte->flags & TRAIT_DETAIL);
    byte->flags |= TRAIT_DETAIL;
    return was_progress;
}

bool traits_learn(Traits *traits, const Evidence *evidence) {
    bool demoted = false;
    for (guint i = 0; i < evidence->changes->len; i++) {
        ByteChange change = g_array_index(evidence->changes, ByteChange, i);
        ByteTraits *byte = &traits->bytes[change.byte];
        traits->changes[change.byte]++;
        if (change.value > byte->highest) {
            byte->highest = change.value;
            byte->records++;
        }
        if (change.unprompted)
            byte->flags |= TRAIT_NOISY;
        if (change.fell || byte->records >= RECORDS_OF_A_COUNTER)
            demoted |= demote(byte);
    }
    traits->steps += evidence->steps;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++)
        traits->votes[sprite] = CLAMP(traits->votes[sprite] + evidence->votes[sprite], 0, INT16_MAX);
    return demoted;
}

void traits_end_round(Traits *traits, bool by_rate) {
    uint32_t often = MAX(traits->steps / NOISY_SHARE, LEAST_NOISY_CHANGES);
    for (size_t i = 0; by_rate && i < traits->size; i++)
        if (traits->changes[i] >= often && traits->bytes[i].flags & TRAIT_DETAIL)
            traits->bytes[i].flags |= TRAIT_NOISY;
    memset(traits->changes, 0, traits->size * sizeof *traits->changes);
    traits->steps = 0;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++)
        if (traits->votes[sprite] > 2 * traits->votes[traits->hero] + LEAD_OF_A_NEW_HERO)
            traits->hero = sprite;
}
