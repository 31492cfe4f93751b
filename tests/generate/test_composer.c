#include "base/file.h"
#include "content/library/library.h"
#include "content/music/music.h"
#include "content/music/score.h"
#include "content/pack/pack.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static const char *const MOODS[] = {"title", "battle", "lair",  "ending", "forest", "town",
                                    "coast", "caves",  "sewer", "temple", "ruins",  "moon"};

static void for_many_songs(void (*check)(const Score *song, uint64_t seed)) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        for (size_t i = 0; i < G_N_ELEMENTS(MOODS); i++) {
            Score song;
            score_compose(&song, seed, MOODS[i], 0);
            check(&song, seed);
        }
    }
}

static int step_of(int degree) {
    return (degree + 70) % 7;
}

static bool is_consonant(const ScoreBar *bar, int note) {
    int above = step_of(bar->degrees[note] - bar->chord);
    return above == 0 || above == 2 || above == 4;
}

static void check_phrases(const Score *song, uint64_t seed) {
    (void)seed;
    int dominant = song->mood->mode->dominant;
    assert_int_equal(song->bars[3].chord, dominant);
    for (int end = 7; end < song->bar_count; end += song->bar_count - 8) {
        const ScoreBar *before = &song->bars[end - 1], *last = &song->bars[end];
        assert_int_equal(before->chord, dominant);
        assert_int_equal(last->chord, 0);
        assert_int_equal(step_of(last->degrees[0]), 0);
        assert_int_equal(abs(before->degrees[strlen(before->rhythm) - 1] - last->degrees[0]), 1);
    }
    for (const ScoreBar *bar = song->bars; bar < song->bars + song->bar_count; bar++) {
        int rows = 0;
        for (int i = 0; bar->rhythm[i]; i++) {
            rows += g_ascii_xdigit_value(bar->rhythm[i]);
            assert_true(is_consonant(bar, i) ||
                        (i % 2 == 1 && abs(bar->degrees[i] - bar->degrees[i - 1]) == 1 &&
                         abs(bar->degrees[i] - bar->degrees[i + 1]) == 1));
        }
        assert_in_range(rows, 8, song->mood->rows_a_bar);
    }
}

static void phrases_end_in_cadences_and_dissonances_move_by_step(void **state) {
    (void)state;
    for_many_songs(check_phrases);
}

static void check_motif(const Score *song, uint64_t seed) {
    Score title;
    score_compose(&title, seed, "title", 0);
    assert_memory_equal(song->bars[0].degrees, title.bars[0].degrees, sizeof title.bars[0].degrees);
}

static void every_song_of_a_game_opens_with_its_motif(void **state) {
    (void)state;
    for_many_songs(check_motif);
}

static void check_rows(const Score *song, uint64_t seed) {
    (void)seed;
    const MusicMood *mood = song->mood;
    for (int section = 0; section < 3; section++) {
        assert_true(!mood->harmony[section] || (int)strlen(mood->harmony[section]) == mood->rows_a_bar);
        assert_int_equal(strlen(mood->bass[section]), mood->rows_a_bar);
        assert_int_equal(strlen(mood->drums[section]), mood->rows_a_bar);
    }
    assert_int_equal(strlen(mood->fill), mood->rows_a_bar);
    assert_int_equal(song->bar_count * mood->rows_a_bar, MODULE_ROWS);
    assert_true(MODULE_ROWS * mood->speed >= 30 * 50);

    ModuleSong rows;
    score_arrange(song, &rows);
    static const int INSTRUMENTS[MODULE_CHANNELS][2] = {{1, 4}, {1, 4}, {8, 15}, {16, 31}};
    for (int channel = 0; channel < MODULE_CHANNELS; channel++) {
        int notes = 0;
        for (int row = 0; row < MODULE_ROWS; row++) {
            ModuleCell cell = rows.cells[row][channel];
            notes += cell.struck;
            assert_in_range(cell.note, 0, MODULE_NOTES - 1);
            if (cell.struck)
                assert_in_range(cell.instrument, INSTRUMENTS[channel][0], INSTRUMENTS[channel][1]);
        }
        assert_true(notes >= song->bar_count);
    }
}

static void all_four_channels_play_in_range_for_half_a_minute(void **state) {
    (void)state;
    for_many_songs(check_rows);
}

static void the_file_is_a_module_that_depends_on_the_seed(void **state) {
    (void)state;
    g_auto(cw_buffer) song = music_compose(1, "forest", 0);
    g_auto(cw_buffer) again = music_compose(1, "forest", 0);
    g_auto(cw_buffer) other = music_compose(2, "forest", 0);
    assert_memory_equal(song.data + 1080, "M.K.", 4);
    size_t size = 1084 + song.data[950] * 1024U;
    for (int sample = 0; sample < 31; sample++)
        size += 2 * (song.data[42 + sample * 30] * 256U + song.data[43 + sample * 30]);
    assert_int_equal(song.size, size);
    assert_memory_equal(song.data, again.data, size);
    assert_memory_not_equal(song.data, other.data, size);
}

static void each_region_has_a_mood_of_its_own(void **state) {
    (void)state;
    g_autoptr(Library) library = library_open(NULL, 0, false, NULL);
    for (int i = 0; i < library->region_count; i++)
        assert_string_equal(music_mood_named(library->regions[i]->mood)->name, library->regions[i]->name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phrases_end_in_cadences_and_dissonances_move_by_step),
        cmocka_unit_test(every_song_of_a_game_opens_with_its_motif),
        cmocka_unit_test(all_four_channels_play_in_range_for_half_a_minute),
        cmocka_unit_test(each_region_has_a_mood_of_its_own),
        cmocka_unit_test(the_file_is_a_module_that_depends_on_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
