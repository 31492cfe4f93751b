/* What experiments have shown about a black box: its rooms, and what each byte of work RAM is for.
 *
 *   noise      changes while nothing is pressed, or with every press: clocks, music, people who wander
 *   position   changes with the steps along one axis only
 *   gait       changes with steps along both: the way that the hero faces, and the frame of the walk
 *   progress   is read, has risen, and has never fallen
 *   live       is read by some move from here before that move writes it
 *
 * Any other byte is scratch. Two states are the same if they have the same progress, place and live bytes.
 * A live byte is major if it is like a puzzle's piece, and otherwise minor. That only orders the search. */
#ifndef PLAYTEST_BLACK_BOX_MODEL_H
#define PLAYTEST_BLACK_BOX_MODEL_H

#include "base/key_table.h"
#include "playtest/black_box/byte_set.h"
#include "playtest/search/observer.h"

enum { MAP_TILES = 32 * 32 };

/* The views that scroll into one another. */
typedef struct {
    guint number;
    uint64_t area; /* of its first view */
    uint8_t background[MAP_TILES];
    ByteSet own_noise, noise; /* the second has the common noise too */
    ByteSet written_unasked;
    GPtrArray *modes;
    int surveys;
    bool has_unknown_noise;       /* a move has run out of steps here, though the screen's tiles were still */
    uint64_t frames, next_survey; /* of moves that began here */
} Room;

typedef struct {
    uint16_t byte;
    uint8_t usual;    /* adds nothing to a hash, so that learning of a constant changes no key */
    uint8_t distance; /* in modes, to the move that reads it */
} LiveByte;

/* A room with a window of one size, or with none: walking there, or one of its menus. */
typedef struct {
    Room *room;
    guint number;
    uint16_t window_corner; /* 0 for none */
    ByteSet is_live;
    ByteSet hidden;      /* has differed between two states here that looked the same */
    ByteSet has_changed; /* on the way to a cell here */
    GArray *live;        /* of LiveByte */
    GHashTable *values;  /* for each byte that moves here update, a bit for each value that they gave it */
    GArray *telling;     /* the live bytes that have no other role */
    uint64_t telling_version;
    GArray *steps; /* what the last steps here changed, until it is known to walk */
    int step_count;
    bool walks;
} Mode;

typedef struct {
    ByteRoles *roles; /* the archive's, which stores progress and position */
    GPtrArray *rooms, *modes;
    GHashTable *views; /* the room of each area */
    ByteSet common_noise, restless, read, gait;
    ByteSet updated;             /* some move has read it and then changed it */
    ByteSet wide;                /* moves in one mode have given it more values than a puzzle's piece has */
    GArray *progress, *position; /* of uint16_t */
    struct ByteVotes {
        uint16_t noisy, position, gait, pose; /* rooms, and modes */
        uint16_t changes;                     /* in the first moves */
        uint16_t harmless, harmful;           /* pokes */
    } votes[TRACE_BYTES];
    int surveyed_rooms, walking_modes, moves;
    uint64_t version;    /* rises whenever two states may have become the same, or different */
    size_t bytes, limit; /* past the limit, new views share the rooms and modes that there are */
} MachineModel;

/* What shows. */
typedef struct {
    Mode *mode;
    uint64_t area, window; /* the second has the addresses that the user named, too */
} Sight;

/* `state` includes `place`, and neither includes `progress`. */
typedef struct {
    uint64_t progress, place, state;
    uint32_t score;
} StateKeys;

MachineModel *model_new(ByteRoles *roles, size_t limit);
void model_free(MachineModel *model);
/* After roles have changed. */
void model_list_roles(MachineModel *model);

/* The room that shows, if it is known or looks much like `near`, which may be NULL. */
Room *model_find_room(const MachineModel *model, const cw_emu *emu, uint64_t area, Room *near);
/* Adds the view, room and mode that are new. */
Sight model_see(MachineModel *model, const CellSpec *spec, const cw_emu *emu, Room *near);

void model_add_live(MachineModel *model, Mode *mode, LiveByte live);
const GArray *model_telling_bytes(const MachineModel *model, Mode *mode);
/* A hash of the telling bytes that are major. */
uint64_t model_major_key(const MachineModel *model, Mode *mode, const uint8_t *ram);
uint64_t model_progress(const MachineModel *model, const uint8_t *ram);
uint64_t model_position(const MachineModel *model, const uint8_t *ram);
StateKeys model_keys(const MachineModel *model, Sight sight, const uint8_t *ram);

static inline bool model_is_progress(const MachineModel *model, unsigned byte) {
    return !(model->roles->bytes[byte].flags & ~BYTE_NOISY);
}

/* Whether the byte is none of noise, position, gait and progress. */
static inline bool model_may_tell(const MachineModel *model, const Room *room, unsigned byte) {
    return !byte_set_has(&room->noise, byte) && !byte_set_has(&model->gait, byte) &&
           !model_is_progress(model, byte) && !(model->roles->bytes[byte].flags & BYTE_POSITION);
}

/* Until it has been tested, a byte has the benefit of the doubt. */
static inline bool votes_show_harm(const struct ByteVotes *votes) {
    enum { LEAST_HARMLESS = 2, HARMLESS_TO_FORGIVE_ONE = 8 }; /* timing may explain a harmful poke */
    return votes->harmless < LEAST_HARMLESS + HARMLESS_TO_FORGIVE_ONE * votes->harmful;
}

/* Whether the byte is like a puzzle's piece: moves update it, it shows, and pokes in it do harm. */
static inline bool model_is_major(const MachineModel *model, const Mode *mode, unsigned byte) {
    return byte_set_has(&model->updated, byte) && !byte_set_has(&mode->hidden, byte) &&
           !byte_set_has(&model->wide, byte) && votes_show_harm(&model->votes[byte]);
}

static inline bool mode_is_menu(const Mode *mode) {
    return mode->window_corner && !mode->walks;
}

#endif
