#include "base/output/output.h"
#include "support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static cw_error error;

static bool write_game(const char *folder, const char *text, const char *asset, bool force) {
    g_autoptr(cw_files) files = files_new();
    files_add(files, asset, "art", 3);
    files_add(files, "game.txt", text, strlen(text));
    return cw_files_write(files, folder, force, &error);
}

static bool exists(const char *folder, const char *name) {
    return g_file_test(test_join(folder, name), G_FILE_TEST_EXISTS);
}

static void replaces_its_own_result(void **state) {
    (void)state;
    const char *folder = test_join(test_folder(), "deep/out/");
    assert_ok(write_game(folder, "one", "assets/a", false), error);
    assert_ok(write_game(folder, "two", "assets/b", false), error);
    assert_string_equal(test_read_text(test_join(folder, "game.txt")), "two");
    assert_true(exists(folder, "assets/b"));
    assert_false(exists(folder, "assets/a"));
}

static void keeps_what_the_user_added(void **state) {
    (void)state;
    const char *folder = test_folder();
    assert_ok(write_game(folder, "one", "assets/a", false), error);
    const char *save = test_write(folder, "assets/mine", "progress");
    assert_ok(write_game(folder, "two", "assets/b", false), error);
    assert_false(exists(folder, "assets/a"));
    assert_false(write_game(folder, "three", "assets/mine", false));
    assert_contains(error.message, "was not written by");
    assert_string_equal(test_read_text(save), "progress");
}

static void refuses_edits_and_foreign_folders_unless_forced(void **state) {
    (void)state;
    const char *folder = test_folder();
    const char *notes = test_write(folder, "notes", "mine");
    assert_false(write_game(folder, "one", "a", false));
    assert_contains(error.message, "--force");
    assert_ok(write_game(folder, "one", "a", true), error);
    const char *game = test_write(folder, "game.txt", "edited");
    assert_false(write_game(folder, "two", "a", false));
    assert_contains(error.message, "game.txt has been edited");
    assert_string_equal(test_read_text(game), "edited");
    assert_ok(write_game(folder, "two", "a", true), error);
    assert_string_equal(test_read_text(game), "two");
    assert_string_equal(test_read_text(notes), "mine");
}

static void a_failed_write_leaves_the_old_result(void **state) {
    (void)state;
    const char *parent = test_folder();
    const char *old = test_join(parent, "old");
    assert_ok(write_game(old, "one", "a", false), error);
    g_autofree char *large = g_strnfill(5000, 'x');
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    bool any = write_game(old, large, "b", false) ||
               write_game(test_join(parent, "new"), large, "b", false) ||
               file_write(test_join(old, "game.txt"), large, 5000, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(any);
    assert_string_equal(test_read_text(test_join(old, "game.txt")), "one");
    assert_string_equal(test_spawn((const char *[]){"ls", "-A", parent, NULL}).out, "old\n");
    assert_false(exists(old, "b"));
}

static int renames_before_the_kill = -1;

/* This takes the place of the C library's, so that a write can be cut short before any of its steps. */
int rename(const char *from, const char *to) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    if (renames_before_the_kill-- == 0)
        raise(SIGKILL);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

static bool write_folder(const char *folder, const char *text) {
    return write_game(folder, text, text, false);
}

static bool write_pair(const char *folder, const char *text) {
    const cw_buffer contents = {(uint8_t *)text, strlen(text)};
    const OutputFile files[] = {{{.writer = "test"}, test_join(folder, "game.txt"), contents},
                                {{.writer = "test"}, test_join(folder, "other.txt"), contents}};
    return output_write_files(files, G_N_ELEMENTS(files), &error);
}

static bool is_killed_at(int step, bool (*writer)(const char *, const char *), const char *folder) {
    pid_t child = fork();
    if (child == 0) {
        renames_before_the_kill = step;
        _exit(!writer(folder, "two"));
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(status == 0 || WIFSIGNALED(status));
    return status != 0;
}

static void after_a_kill_at_any_step_the_next_run_needs_no_force(void **state) {
    (void)state;
    for (int is_folder = 0; is_folder < 2; is_folder++) {
        bool (*writer)(const char *, const char *) = is_folder ? write_folder : write_pair;
        int step = 0;
        for (bool killed = true; killed; step++) {
            const char *folder = test_folder();
            assert_ok(writer(folder, "one"), error);
            test_write(folder, "mine", "progress");
            killed = is_killed_at(step, writer, folder);
            const char *text = test_read_text(test_join(folder, "game.txt"));
            assert_true(!strcmp(text, "one") || !strcmp(text, "two"));
            assert_ok(writer(folder, "three"), error);
            assert_string_equal(test_spawn((const char *[]){"env", "LC_ALL=C", "ls", "-A", folder, NULL}).out,
                                is_folder ? ".cartwright-files\ngame.txt\nmine\nthree\n"
                                          : ".cartwright-outputs\ngame.txt\nmine\nother.txt\n");
        }
        assert_true(step > 4);
    }
}

static void files_behind_a_link_are_not_ours(void **state) {
    (void)state;
    const char *folder = test_folder(), *elsewhere = test_join(test_folder(), "assets");
    assert_ok(write_game(folder, "one", "assets/a", false), error);
    assert_int_equal(rename(test_join(folder, "assets"), elsewhere), 0);
    assert_int_equal(symlink(elsewhere, test_join(folder, "assets")), 0);
    assert_false(write_game(folder, "two", "b", false));
    assert_ok(write_game(folder, "two", "b", true), error);
    assert_true(exists(elsewhere, "a"));
}

static void a_program_cannot_write_one_kind_of_result_over_another(void **state) {
    (void)state;
    const char *folder = test_folder();
    assert_ok(write_game(folder, "one", "game.json", false), error);
    assert_false(write_game(folder, "two", "report.json", false));
    assert_contains(error.message, "holds what \"generate\" wrote");
    assert_ok(write_game(folder, "two", "report.json", true), error);
    assert_true(exists(folder, "game.json"));
}

static void paths_stay_inside_the_folder(void **state) {
    (void)state;
    assert_false(write_game(test_folder(), "one", "assets/../../escaped", true));
    assert_contains(error.message, "not a path inside");
}

static void a_link_is_written_through(void **state) {
    (void)state;
    const char *folder = test_folder();
    const char *target = test_write(folder, "target", "old");
    assert_int_equal(symlink(target, test_join(folder, "link")), 0);
    test_write(folder, "link", "new");
    assert_string_equal(test_read_text(target), "new");
}

static void reading_stops_at_the_limit(void **state) {
    (void)state;
    cw_buffer contents;
    assert_false(file_read("/dev/zero", MEBIBYTE, &contents, &error));
    assert_contains(error.message, "larger than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replaces_its_own_result),
        cmocka_unit_test(keeps_what_the_user_added),
        cmocka_unit_test(refuses_edits_and_foreign_folders_unless_forced),
        cmocka_unit_test(a_failed_write_leaves_the_old_result),
        cmocka_unit_test(after_a_kill_at_any_step_the_next_run_needs_no_force),
        cmocka_unit_test(files_behind_a_link_are_not_ours),
        cmocka_unit_test(a_program_cannot_write_one_kind_of_result_over_another),
        cmocka_unit_test(paths_stay_inside_the_folder),
        cmocka_unit_test(a_link_is_written_through),
        cmocka_unit_test(reading_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
