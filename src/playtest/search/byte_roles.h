/* What the search has learned about the bytes that it watches.
 *
 * A byte counts as progress until it is seen to fall, or to climb like a counter. After that it is a detail,
 * like a lever or a foe's health, unless it also changes by itself: that is noise. */
#ifndef PLAYTEST_SEARCH_BYTE_ROLES_H
#define PLAYTEST_SEARCH_BYTE_ROLES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { BYTE_DETAIL = 1, BYTE_NOISY = 2, BYTE_IGNORED = BYTE_DETAIL | BYTE_NOISY };
/* Only a black box has these, and a byte with either is no detail. */
enum { BYTE_UNPROVEN = 4 /* not yet seen to rise */, BYTE_POSITION = 8 };

typedef struct {
    uint8_t flags;
    uint8_t highest;
    uint8_t records; /* how often `highest` has risen */
} ByteRole;

typedef struct {
    size_t size;
    ByteRole *bytes;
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
} Evidence;

ByteRoles *byte_roles_new(size_t size);
ByteRoles *byte_roles_copy(const ByteRoles *roles);
void byte_roles_free(ByteRoles *roles);

/* Says whether a byte has stopped being progress. */
bool byte_roles_learn(ByteRoles *roles, const Evidence *evidence);

#endif
