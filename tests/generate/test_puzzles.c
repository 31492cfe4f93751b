/* Each puzzle's solution is played here by the rules as its header states them. */
#include "generate/challenges/blocks_maker.h"
#include "generate/challenges/levers_maker.h"
#include "support/test.h"

static bool is_free(const BlockPuzzle *puzzle, const int *blocks, int x, int y) {
    int cell = y * puzzle->width + x;
    bool free =
        x >= 0 && y >= 0 && x < puzzle->width && y < puzzle->height && cell != blocks[0] && cell != blocks[1];
    for (int i = 0; i < puzzle->pillar_count; i++)
        free &= cell != puzzle->pillars[i];
    return free;
}

static void blocks_end_on_their_plates(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 120; seed++) {
        Rng random = rng_stream(seed, "test");
        BlockPuzzle puzzle = blocks_make(&random, 4 + (int)(seed % 3), 3 + (int)(seed % 5 % 3), seed % 2,
                                         (int)(seed / 2 % 4), 6);
        int blocks[BLOCKS_COUNT] = {puzzle.blocks[0], puzzle.blocks[1]};
        assert_in_range(puzzle.push_count, 2, 6);
        for (int i = 0; i < puzzle.push_count; i++) {
            const BlockPush *push = &puzzle.solution[i];
            int *block = &blocks[push->block], before = *block;
            while (is_free(&puzzle, blocks, *block % puzzle.width + push->dx,
                           *block / puzzle.width + push->dy) &&
                   (puzzle.slides || *block == before))
                *block += push->dy * puzzle.width + push->dx;
            assert_int_not_equal(*block, before);
        }
        assert_memory_equal(blocks, puzzle.plates, sizeof blocks);
    }
}

static void levers_flip_their_neighbours_and_end_on(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Rng random = rng_stream(seed, "test");
        bool grid = seed % 2;
        LeverPuzzle puzzle = levers_make(&random, grid ? 3 : 4, grid ? 2 : 1);
        assert_int_equal(levers_flipped_by(&puzzle, 1 << 2), grid ? 0x26 : 0x0E);
        assert_int_equal(puzzle.on ^ levers_flipped_by(&puzzle, puzzle.solution), grid ? 0x3F : 0x0F);
        for (int lever = 0; lever < puzzle.count; lever++)
            assert_int_not_equal(puzzle.on ^ levers_flipped_by(&puzzle, 1U << lever), puzzle.all);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_end_on_their_plates),
        cmocka_unit_test(levers_flip_their_neighbours_and_end_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
