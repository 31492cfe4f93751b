/* What the search has learned about the bytes that it watches, and about the sprites.
 *
 * A byte counts as progress until it is seen to fall, or to climb like a counter. After that it is a detail,
 * like a lever or a foe's health, unless it also changes by itself: that is noise. */
#ifndef PLAYTEST_SEARCH_TRAITS_H
#define PLAYTEST_SEARCH_TRAITS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { TRAIT_DETAIL = 1, TRAIT_NOISY = 2, TRAIT_IGNORED = TRAIT_DETAIL | TRAIT_NOISY };
enum { SPRITE_COUNT = 40 };

typedef struct {
    uint8_t flags;
    uint8_t highest;
    uint8_t records; /* how often `highest` has risen */
} ByteTraits;

typedef struct {
    size_t size;
    ByteTraits *bytes;
    int hero; /* the sprite that follows the pad best */
    int votes[SPRITE_COUNT];
    uint32_t *changes; /* of each byte, in this round */
    uint32_t steps;    /* of this round */
} Traits;

/* What one rollout saw. */
typedef struct {
    uint16_t byte;
    uint8_t value;
    bool fell : 1;
    bool unprompted : 1;
} ByteChange;

typedef struct {
    GArray *changes; /* of ByteChange */
    int votes[SPRITE_COUNT];
    uint32_t steps;
} Evidence;

Traits *traits_new(size_t size);
Traits *traits_copy(const Traits *traits);
void traits_free(Traits *traits);

/* Says whether a byte has stopped being progress. */
bool traits_learn(Traits *traits, const Evidence *evidence);
/* With `by_rate`, a detail that changed in many of the round's steps is noise: a machine's RAM, unlike a
 * game's variables, is full of such bytes. */
void traits_end_round(Traits *traits, bool by_rate);

#endif
