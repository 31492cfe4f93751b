#include "generate/challenges/levers_maker.h"

#include <stdlib.h>

unsigned levers_flipped_by(const LeverPuzzle *puzzle, unsigned pulled) {
    unsigned flipped = 0;
    for (int lever = 0; lever < puzzle->count; lever++)
        for (int other = 0; other < puzzle->count && (pulled >> lever & 1); other++) {
            int apart = abs(lever % puzzle->columns - other % puzzle->columns) +
                        abs(lever / puzzle->columns - other / puzzle->columns);
            flipped ^= (unsigned)(apart <= 1) << other;
        }
    return flipped;
}

LeverPuzzle levers_make(Rng *random, int columns, int rows) {
    LeverPuzzle puzzle = {.columns = columns, .count = columns * rows, .all = (1U << columns * rows) - 1};
    while (__builtin_popcount(puzzle.solution) < 2) {
        puzzle.solution = rng_below(random, puzzle.all + 1);
        unsigned flipped = levers_flipped_by(&puzzle, puzzle.solution);
        puzzle.on = puzzle.all ^ flipped;
        for (unsigned other = 0; other <= puzzle.all; other++)
            if (levers_flipped_by(&puzzle, other) == flipped &&
                __builtin_popcount(other) < __builtin_popcount(puzzle.solution))
                puzzle.solution = other;
    }
    return puzzle;
}
