/* A compiled game's scripts as a graph of points, and what can be known of them without playing.
 *
 * A point is an instruction in one scene (an input script has points in every scene), the arrival in a
 * scene, or the idle time in it, when the player is free. slice.c finds the points that `matter`: those that
 * can change where a player gets to. A slot is `live` at a point if a point that matters may read its present
 * value. The search skips what does not matter and forgets what is not live, and loses nothing by it.
 *
 * Slots are the game's variables, then whether there is a save, then the direction of each body. */
#ifndef PROOF_PROGRAM_PROGRAM_H
#define PROOF_PROGRAM_PROGRAM_H

#include "base/pool.h"
#include "cartwright/inputs.h"
#include "engine/world/host.h"

enum { VALUE_COUNT = UINT8_MAX + 1, MAX_MENU_ITEMS = 8 };
enum { NOTHING = -1, SLOTS_A_POINT = 2, BODY_COUNT = 1 + WORLD_MAX_ACTORS };
enum { MAX_SLOT_WORDS = (WORLD_MAX_VARIABLES + 1 + BODY_COUNT + 63) / 64 };

/* What stands in Point.opcode when the point is not an instruction. */
enum { POINT_ARRIVE = WORLD_OPCODE_COUNT, POINT_IDLE, POINT_RETURN };

typedef struct {
    uint32_t address;
    uint32_t script; /* the address at which its script starts */
    int scene;
    int opcode;
    int body;       /* that the instruction names, or NOTHING */
    int next, jump; /* points, or NOTHING */
    int *others;    /* points that may follow in other scripts */
    int other_count;
    int reads[SLOTS_A_POINT], writes[SLOTS_A_POINT]; /* slots, or NOTHING */
    bool loops;                                      /* it may jump backwards */
    bool matters;
    int skip_to; /* the first point from here on that matters */
} Point;

/* Sets of bodies, with a bit for each. */
typedef struct {
    unsigned walkers; /* walk by themselves */
    unsigned turners; /* turn by themselves, walkers included */
    unsigned watched; /* of those: a script that matters depends on where they are or face */
    unsigned sided;   /* have a script that asks which way the player faces */
} SceneBodies;

/* A set of the values of one variable. */
typedef struct {
    uint64_t words[VALUE_COUNT / 64];
} Values;

typedef struct {
    const uint8_t *rom;
    int scene_count, variable_count;
    Point *points;
    int point_count;
    bool pops; /* without a pop the scene stack cannot matter */
    bool sets_text_speeds;
    SceneBodies *bodies;

    int slot_words;
    uint64_t *live; /* slot_words for each point */

    /* For each slot up to the save: what it can hold, and its bits in a valuation (see bdd.h). */
    Values *values;
    unsigned *first_bit, *width;
    unsigned bit_count;
    /* A counter group is a counter, such as coins, with the flags that are set as it changes. The first block
     * of bits has the variables that are in no counter group, and each other block has one counter group. The
     * last start is bit_count. */
    unsigned *block_starts;
    int block_count;
    int largest_counter_group; /* in flags */
    bool *is_latch;            /* for each slot: a flag in no counter group that is only ever set */

    GHashTable **by_address; /* for each scene: its points plus 1 */
    GHashTable *trials;
    GHashTable *texts_shown; /* the addresses of those that play has come to, so far */
    Pool *memory;
} Program;

/* NULL if the graph would have more than `point_limit` points. Freed with `memory`. */
Program *program_new(Pool *memory, const uint8_t *rom, int point_limit);

/* NOTHING if the scene cannot run that instruction. */
int program_point_at(const Program *program, int scene, size_t address);

/* The buttons that win or lose the TRIAL at an address. NULL if no win is known. */
const cw_inputs *program_trial_inputs(const Program *program, size_t address, bool wins);

static inline bool has_body(unsigned bodies, int body) {
    return bodies >> body & 1;
}

static inline bool point_moves_body(const Point *point) {
    int opcode = point->opcode;
    return opcode == WORLD_OP_MOVE_TO || opcode == WORLD_OP_MOVE_TO_VARIABLES || opcode == WORLD_OP_MOVE_BY ||
           opcode == WORLD_OP_PUSH || opcode == WORLD_OP_PLACE || opcode == WORLD_OP_PLACE_AT_VARIABLES ||
           opcode == WORLD_OP_PLACE_BY;
}

static inline int arrive_point(int scene) {
    return 2 * scene;
}

static inline int idle_point(int scene) {
    return 2 * scene + 1;
}

static inline int save_slot(const Program *program) {
    return program->variable_count;
}

static inline int facing_slot(const Program *program, int body) {
    return program->variable_count + 1 + body;
}

/* Whether a slot is one that valuations hold: a variable or the save. */
static inline bool is_variable(const Program *program, int slot) {
    return slot != NOTHING && slot <= save_slot(program);
}

static inline uint64_t *live_at(const Program *program, int point) {
    return program->live + (size_t)point * (size_t)program->slot_words;
}

static inline bool bit_is_set(const uint64_t *words, int bit) {
    return words[bit / 64] >> (bit % 64) & 1;
}

static inline void bit_set(uint64_t *words, int bit) {
    words[bit / 64] |= (uint64_t)1 << (bit % 64);
}

static inline void bit_clear(uint64_t *words, int bit) {
    words[bit / 64] &= ~((uint64_t)1 << (bit % 64));
}

static inline bool is_live(const Program *program, int point, int slot) {
    return bit_is_set(live_at(program, point), slot);
}

/* slice.c: fills `matters`, `skip_to`, `live` and `bodies`. */
void program_slice(Program *program);

/* animations.c, for slice.c: clears `matters` where an actor is only animated. */
void program_skip_animations(Program *program);

/* variables.c: fills `values`, `first_bit` and `width`. */
void program_lay_out_bits(Program *program);

#endif
