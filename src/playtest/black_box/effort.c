/* A counter of notes played and a counter of letters drawn look alike: both are hidden, and moves update
 * them. But the first makes a few hundred cells in one room, and the second makes them everywhere. So a minor
 * cell waits according to how many cells its byte has already made in the whole game. Any other waits
 * according to the frames that its kind of move has had in its mode, and how little they found. */
#include "playtest/black_box/effort.h"

enum { FRAMES_OF_GRACE = 256, CELLS_A_SURPRISE = 32, MINOR_RELUCTANCE = 18, MIXTURE_RELUCTANCE = 24 };

Effort *effort_of(Efforts *efforts, const Mode *mode, TryKind kind, NoveltyKind novelty) {
    guint at =
        NOVELTY_KINDS * (mode->number * TRY_KINDS + kind) + (kind < TRY_FINISH ? novelty : NOVELTY_MAJOR);
    if (efforts->moves->len <= at)
        g_array_set_size(efforts->moves, at + 1);
    return &g_array_index(efforts->moves, Effort, at);
}

int effort_byte_reluctance(const Efforts *efforts, unsigned byte) {
    return half_doublings(1 + efforts->bytes[byte].cells / (efforts->bytes[byte].surprises + 1) /
                                  CELLS_A_SURPRISE);
}

int effort_reluctance(Efforts *efforts, const Mode *mode, TryKind kind, Novelty novelty) {
    static const int OF_KIND[TRY_KINDS] = {
        [TRY_BUMP_A] = 4,  [TRY_BUMP_B] = 4,  [TRY_WALK_A] = 10, [TRY_WALK_B] = 4, [TRY_AGAIN] = 10,
        [TRY_FINISH] = 20, [TRY_BUTTON] = 24, [TRY_RANDOM] = 24, [TRY_WAIT] = 26};
    const Effort *effort = effort_of(efforts, mode, kind, novelty.kind);
    int of_mode = half_doublings(1 + effort->frames / FRAMES_OF_GRACE) +
                  half_doublings(1 + (effort->frames + FRAMES_OF_GRACE) / 4 / (effort->finds + 1));
    if (kind >= TRY_FINISH)
        return OF_KIND[kind] + of_mode;
    if (novelty.kind == NOVELTY_MINOR)
        return OF_KIND[kind] + MINOR_RELUCTANCE + 2 * effort_byte_reluctance(efforts, novelty.minor_byte) +
               (kind > TRY_BUMP_A ? of_mode / 3 : 0);
    return OF_KIND[kind] + of_mode + novelty.commonness +
           (novelty.kind == NOVELTY_MIXTURE ? MIXTURE_RELUCTANCE : 0);
}
