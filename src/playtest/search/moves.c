#include "playtest/search/moves.h"

enum { STICKY_MOVE_PERCENT = 70, STICKY_MASH_PERCENT = 65, STEPS_BEFORE_A_NUDGE = 8 };
enum { HELD_PAD_PERCENT = 85, HELD_ACTION_PERCENT = 40 }; /* the rest are let go halfway through the step */

static bool is_known(const MoveContext *from, uint64_t place) {
    for (int i = from->passed_count - 1; i >= 0; i--)
        if (from->passed[i] == place)
            return true;
    return group_covers(from->group, place, from->local, from->kind);
}

static int move_count(bool talking) {
    return talking ? MOVE_KINDS : WALKING_MOVES;
}

unsigned moves_open(const Archive *archive, const MoveContext *from) {
    unsigned open = ((1U << move_count(from->talking)) - 1) & ~from->tried;
    const Transitions *known = transitions_find(archive->transitions, from->place);
    for (int move = 0; known && move < move_count(from->talking); move++) {
        uint64_t walk = known->walks_to[move], talk = move < WALKING_MOVES ? known->talks_to[move] : 0;
        bool promising = known->eventful >> move & 1 || (!walk && !talk) ||
                         (walk && walk != from->place && !is_known(from, walk)) ||
                         (talk && !is_known(from, talk));
        if (!promising)
            open &= ~(1U << move);
    }
    return open;
}

int moves_choose(Rng *random, unsigned open, bool talking, int last) {
    if (!open)
        open = talking && rng_percent(random, 50) ? 1U << MOVE_CONFIRM : (1U << move_count(talking)) - 1;
    if (open >> last & 1 && rng_percent(random, STICKY_MOVE_PERCENT))
        return last;
    for (uint32_t passed = rng_below(random, (uint32_t)__builtin_popcount(open)); passed; passed--)
        open &= open - 1;
    return __builtin_ctz(open);
}

/* A is tapped late in a walking step: it does nothing on the move, and talks to whatever blocks the way. */
Step moves_step(int move, bool talking) {
    uint8_t button = (uint8_t)(1U << move);
    return talking ? (Step){button, 0} : (Step){button, button | CW_BUTTON_A};
}

Step moves_mash(Rng *random, Step last) {
    static const uint8_t PAD[] = {0,
                                  0,
                                  CW_BUTTON_RIGHT,
                                  CW_BUTTON_RIGHT,
                                  CW_BUTTON_LEFT,
                                  CW_BUTTON_LEFT,
                                  CW_BUTTON_UP,
                                  CW_BUTTON_UP,
                                  CW_BUTTON_DOWN,
                                  CW_BUTTON_DOWN,
                                  CW_BUTTON_UP | CW_BUTTON_RIGHT,
                                  CW_BUTTON_UP | CW_BUTTON_LEFT,
                                  CW_BUTTON_DOWN | CW_BUTTON_RIGHT,
                                  CW_BUTTON_DOWN | CW_BUTTON_LEFT};
    static const uint8_t ACTIONS[] = {
        0, CW_BUTTON_A, CW_BUTTON_B, CW_BUTTON_A | CW_BUTTON_B, CW_BUTTON_START, CW_BUTTON_SELECT};
    static const int ACTION_WEIGHTS[] = {12, 14, 6, 2, 3, 1};
    if ((last.first || last.second) && rng_percent(random, STICKY_MASH_PERCENT))
        return last;
    uint8_t pad = PAD[rng_below(random, sizeof PAD)];
    uint8_t action = ACTIONS[rng_weighted(random, ACTION_WEIGHTS, sizeof ACTIONS)];
    uint8_t held_pad = rng_percent(random, HELD_PAD_PERCENT) ? pad : 0;
    uint8_t held_action = rng_percent(random, HELD_ACTION_PERCENT) ? action : 0;
    return (Step){pad | action, held_pad | held_action};
}

/* A script that takes long may be waiting for a button. */
Step moves_hurry(Rng *random, const Observation *observed, int count) {
    if (observed->typing)
        return (Step){CW_BUTTON_A, 0};
    if (count < STEPS_BEFORE_A_NUDGE)
        return (Step){0};
    return (Step){(uint8_t)(1U << rng_below(random, 8)), 0};
}
