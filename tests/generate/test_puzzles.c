/* Each puzzle's solution is played here by the rules as its header states them. */
#include "generate/challenges/blocks_maker.h"
#include "generate/challenges/duel.h"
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

static bool attacks_alone_win(const Duel *duel) {
    int hero = DUEL_HERO_HEARTS, foe = duel->hearts;
    for (int turn = 0; hero > 0; turn++) {
        Stance stance = duel->cycle[turn % duel->cycle_length].stance;
        foe -= stance == STANCE_HIDING ? 0 : stance == STANCE_OPEN ? DUEL_GOOD_HIT : DUEL_LIGHT_HIT;
        if (foe <= 0)
            return true;
        hero -= DUEL_BLOWS[stance];
    }
    return false;
}

static void a_boss_keeps_its_hearts_and_needs_every_tool(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        Rng random = rng_stream(seed, "test");
        int tools = 1 + (int)(seed % DUEL_MOST_TOOLS);
        Duel duel = duel_make(&random, DUEL_MOST_HEARTS, tools, 0, true);
        unsigned used = 0;
        for (int i = 0; i < duel.move_count; i++)
            used |= 1U << duel.solution[i];
        assert_int_equal(duel.hearts, DUEL_MOST_HEARTS);
        assert_int_equal(used >> MOVE_TOOL, (1U << tools) - 1);
        assert_false(attacks_alone_win(&duel));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_end_on_their_plates),
        cmocka_unit_test(levers_flip_their_neighbours_and_end_on),
        cmocka_unit_test(a_boss_keeps_its_hearts_and_needs_every_tool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
