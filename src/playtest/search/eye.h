/* Looking at a machine, to tell which states are worth telling apart. A lens says how to look; an eye looks
 * at one machine, step after step. */
#ifndef PLAYTEST_SEARCH_EYE_H
#define PLAYTEST_SEARCH_EYE_H

#include "cartwright/playtest.h"
#include "playtest/know/knowledge.h"
#include "playtest/search/step.h"
#include "playtest/search/traits.h"

typedef struct {
    cw_cells cells;             /* never CW_CELLS_BEST */
    const Knowledge *knowledge; /* only CW_CELLS_GAME has it */
    const uint16_t *addresses;  /* the user's: their values are part of every place */
    size_t address_count;
} Lens;

typedef struct {
    uint64_t progress; /* a hash of the bytes that only rise */
    uint32_t score;    /* grows with them */
    uint64_t area;     /* the scene, or what the background shows */
    uint64_t place;    /* the player's tile in it, or the text that waits for a button */
    uint64_t district; /* several tiles across */
    uint64_t detail;   /* a sum of hashes, so that a difference holds only what has changed */
    bool fleeting;     /* in the middle of something that the player cannot affect */
    bool typing;       /* which is a text box */
    bool talking;      /* a text box or menu waits */
    bool may_be_talking;
} Sight;

typedef struct Eye Eye;

/* How many bytes an eye with this lens watches. */
size_t lens_watched_size(const Lens *lens, const cw_emu *emu);

/* It borrows all three. The traits must not change between eye_open and the last eye_follow. */
Eye *eye_new(const Lens *lens, const Traits *traits, cw_emu *emu);
void eye_free(Eye *eye);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Eye, eye_free)

/* A first look, after the machine was restored. */
Sight eye_open(Eye *eye);
/* A look after the machine has played `step`. Adds to `evidence`, unless that is NULL. */
Sight eye_follow(Eye *eye, Step step, Evidence *evidence);

#endif
