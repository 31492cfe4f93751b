#include "base/file.h"
#include "content/library/library.h"
#include "content/music/music.h"
#include "content/music/score.h"
#include "content/pack/pack.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static const char *const MOODS[] = {"title", "battle", "lair",   "ending", "forest", "town", "coast",
                                    "caves", "sewer",  "temple", "ruins",  "moon",   "boss", "villain"};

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
    for (int end = 7; end < song->bar_count; end += 8) {
        if (!strchr("TR", song->form[end / 8])) {
            assert_int_equal(song->bars[end].chord, dominant);
            continue;
        }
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

static bool has_same_contour(const ScoreBar *bar, const ScoreBar *motif) {
    bool same = strlen(bar->rhythm) == strlen(motif->rhythm);
    for (size_t i = 1; same && motif->rhythm[i]; i++)
        same = bar->degrees[i] - bar->degrees[0] == motif->degrees[i] - motif->degrees[0];
    return same;
}

static void check_motif(const Score *song, uint64_t seed) {
    static const char *const villains[] = {"villain", "lair", "boss", NULL};
    Score hero, villain;
    score_compose(&hero, seed, "title", 0);
    score_compose(&villain, seed, "villain", 1);
    assert_memory_not_equal(hero.bars[0].degrees, villain.bars[0].degrees, sizeof hero.bars[0].degrees);
    assert_string_not_equal(hero.bars[0].rhythm, villain.bars[0].rhythm);
    bool is_villains = g_strv_contains(villains, song->mood->name);
    assert_memory_equal(song->bars[0].degrees, (is_villains ? villain : hero).bars[0].degrees,
                        sizeof hero.bars[0].degrees);
    if (g_str_equal(song->mood->name, "boss") || g_str_equal(song->mood->name, "ending"))
        assert_true(has_same_contour(&song->bars[8 * strcspn(song->form, "B")],
                                     is_villains ? hero.bars : villain.bars));
}

static void songs_open_with_the_heros_or_the_villains_motif_and_two_have_both(void **state) {
    (void)state;
    for_many_songs(check_motif);
}

/* When a channel strikes in the first bars, whatever the notes. */
static char *rhythm_of(const Score *song, const ModuleSong *rows, int channel) {
    GString *rhythm = g_string_new(NULL);
    for (int row = song->mood->rows_a_bar; row < 2 * song->mood->rows_a_bar; row++)
        g_string_append_c(rhythm, rows->cells[row][channel].struck ? 'x' : '.');
    return g_string_free(rhythm, FALSE);
}

static void each_mood_has_several_accompaniments_and_forms(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(MOODS); i++) {
        for (int channel = 0; channel < MODULE_CHANNELS; channel++) {
            g_autoptr(GHashTable) heard = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
            for (uint64_t seed = 0; seed < 30; seed++) {
                Score song;
                ModuleSong rows;
                score_compose(&song, seed, MOODS[i], 0);
                score_arrange(&song, &rows);
                g_hash_table_add(heard, channel == CHANNEL_LEAD ? g_strdup(song.form)
                                                                : rhythm_of(&song, &rows, channel));
            }
            if (g_hash_table_size(heard) < 3)
                fail_msg("%s: channel %d is too much alike", MOODS[i], channel);
        }
    }
}

static void check_rows(const Score *song, uint64_t seed) {
    (void)seed;
    const MusicMood *mood = song->mood;
    for (int i = 0; i < MOOD_FIGURES; i++) {
        assert_true(!mood->harmony[i] || (int)strlen(mood->harmony[i]) == mood->rows_a_bar);
        assert_int_equal(strlen(mood->bass[i]), mood->rows_a_bar);
        assert_int_equal(strlen(mood->drums[i]), mood->rows_a_bar);
        assert_int_equal(strlen(mood->fills[i % MOOD_FILLS]), mood->rows_a_bar);
    }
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
        cmocka_unit_test(songs_open_with_the_heros_or_the_villains_motif_and_two_have_both),
        cmocka_unit_test(each_mood_has_several_accompaniments_and_forms),
        cmocka_unit_test(all_four_channels_play_in_range_for_half_a_minute),
        cmocka_unit_test(each_region_has_a_mood_of_its_own),
        cmocka_unit_test(the_file_is_a_module_that_depends_on_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
