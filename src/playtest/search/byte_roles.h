/* What the search has learned about the bytes that it watches, and about the sprites.
 *
 * A byte counts as progress until it is seen to fall, or to climb like a counter. After that it is a detail,
 * like a lever or a foe's health, unless it also changes by itself: that is noise. */
#ifndef PLAYTEST_SEARCH_BYTE_ROLES_H
#define PLAYTEST_SEARCH_BYTE_ROLES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { BYTE_DETAIL = 1, BYTE_NOISY = 2, BYTE_IGNORED = BYTE_DETAIL | BYTE_NOISY };
enum { SPRITE_COUNT = 40 };

typedef struct {
    uint8_t flags;
    uint8_t highest;
    uint8_t records; /* how often `highest` has risen */
} ByteRole;

typedef struct {
    size_t size;
    ByteRole *bytes;
    int hero; /* the sprite that follows the pad best */
    int votes[SPRITE_COUNT];
    uint32_t *changes; /* of each byte, in this round */
    uint32_t steps;    /* of this round */
} ByteRoles;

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

ByteRoles *byte_roles_new(size_t size);
ByteRoles *byte_roles_copy(const ByteRoles *roles);
void byte_roles_free(ByteRoles *roles);

/* Says whether a byte has stopped being progress. */
bool byte_roles_learn(ByteRoles *roles, const Evidence *evidence);
/* With `by_rate`, a detail that changed in many of the round's steps is noise: a machine's RAM, unlike a
 * game's variables, is full of such bytes. */
void byte_roles_end_round(ByteRoles *roles, bool by_rate);

#endif
