/* Running batches: shards, launchers, kills and failures. */
#include "base/json.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The least game that there is, so that many are quick. */
#define TINY "--size", "small", "--scenes", "7", "--regions", "1", "--gates", "1", "--puzzles", "none"
#define SEEDS "--seeds", "1..6"

static const char *table_of(const char *folder) {
    TestResult summary = test_run("summarize", folder);
    assert_string_equal(summary.err, "");
    return summary.out;
}

static const char *plain_table(void) {
    static const char *table;
    if (!table) {
        const char *folder = test_folder();
        assert_int_equal(test_run("batch", SEEDS, TINY, "-j", "1", "-o", folder).status, 0);
        table = table_of(folder);
    }
    return table;
}

static int count_lines(const char *text) {
    int count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

static void a_row_has_the_metrics_of_its_game(void **state) {
    (void)state;
    const char *folder = test_folder(), *alone = test_folder();
    assert_int_equal(
        test_run("batch", "--seeds", "4", TINY, "--keep", "--playtest", "2000000", "-o", folder).status, 0);
    assert_int_equal(test_run("generate", "--seed", "4", TINY, "-o", alone).status, 0);
    assert_string_equal(strchr(test_read_text(test_join(folder, "games/4/.cartwright-files")), '\n'),
                        strchr(test_read_text(test_join(alone, ".cartwright-files")), '\n'));
    g_autoptr(json_t) row = jsonfile_read(test_join(folder, "shard-1-of-1.jsonl"), MEBIBYTE, NULL);
    g_autoptr(json_t) metrics = jsonfile_read(test_join(alone, "game.json"), MEBIBYTE, NULL);
    const char *const keys[] = {"seed",         "scenes", "route_seconds", "linearity", "loops",
                                "backtracking", "gates",  "text_boxes",    "templates", "verdict"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        assert_true(json_equal(json_object_get(row, keys[i]), json_object_get(metrics, keys[i])));
    assert_true(json_is_true(json_object_get(row, "playtest_won")));
    assert_true(json_number_value(json_object_get(row, "playtest_coverage")) > 0.8);
}

static void a_kill_loses_nothing_and_doubles_nothing(void **state) {
    (void)state;
    const char *folder = test_folder(), *rows = test_join(folder, "shard-1-of-1.jsonl");
    const char *command[] = {test_program(), "batch", SEEDS, TINY, "-j", "2", "-o", folder, NULL};
    GPid child = 0;
    assert_true(g_spawn_async(NULL, (char **)command, NULL,
                              G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &child,
                              NULL));
    for (bool ended = false; !g_file_test(rows, G_FILE_TEST_EXISTS) || !test_read(rows)->size;) {
        assert_false(ended);
        g_usleep(1000);
        ended = waitpid(child, NULL, WNOHANG) == child;
    }
    if (waitpid(child, NULL, WNOHANG) == 0)
        kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    /* A kill can also fall in the middle of a write. */
    test_write(folder, "shard-1-of-1.jsonl",
               pool_printf(test_memory(), "%s{\"format\":1,\"seed\":6,\"ti", test_read_text(rows)));
    assert_int_equal(test_spawn(command).status, 0);
    assert_int_equal(count_lines(test_read_text(rows)), 6);
    assert_string_equal(table_of(folder), plain_table());
    assert_contains(test_spawn(command).out, "(0 new)");
}

static void shards_can_change_between_runs(void **state) {
    (void)state;
    const char *folder = test_folder();
    assert_contains(test_run("batch", SEEDS, TINY, "--shard", "2/3", "-o", folder).out, "2 of 2 seeds");
    assert_contains(test_run("summarize", folder).err, "4 seeds are missing: 1, 3..4, 6");
    assert_contains(test_run("batch", SEEDS, TINY, "--shard", "1/2", "-o", folder).out, "(2 new)");
    assert_contains(test_run("batch", SEEDS, TINY, "--shard", "2/2", "-o", folder).out, "(2 new)");
    assert_contains(test_run("batch", SEEDS, TINY, "--shard", "9/9", "-o", folder).out, "0 of 0 seeds");
    assert_string_equal(table_of(folder), plain_table());
}

static void launch_example(const char *example) {
    const char *folder = test_folder();
    g_autofree char *programs = g_path_get_dirname(test_program());
    TestResult launch = test_spawn((const char *[]){
        "env", pool_printf(test_memory(), "PATH=%s:%s", programs, g_getenv("PATH")),
        "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1", "OMPI_MCA_rmaps_base_oversubscribe=1",
        "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe",
        "OMPI_MCA_plm_rsh_agent=", test_source_path(example), "3", folder, SEEDS, TINY, NULL});
    if (launch.status != 0)
        fail_msg("%s", launch.err);
    assert_int_equal(count_lines(test_read_text(test_join(folder, "shard-2-of-3.jsonl"))), 2);
    assert_string_equal(table_of(folder), plain_table());
}

static void mpirun_gives_the_same_table(void **state) {
    (void)state;
    launch_example("examples/cluster/mpi.sh");
}

static void gnu_parallel_gives_the_same_table(void **state) {
    (void)state;
    launch_example("examples/cluster/parallel.sh");
}

static TestResult run_under(const char *variables) {
    const char *script = pool_printf(test_memory(), "%s exec \"$@\"", variables);
    return test_spawn((const char *[]){"sh", "-c", script, "sh", test_program(), "batch", "--seeds", "1",
                                       TINY, "-o", test_folder(), NULL});
}

#define ARRAY(id, least, most, step, count)                                                                  \
    "SLURM_ARRAY_TASK_ID=" #id " SLURM_ARRAY_TASK_MIN=" #least " SLURM_ARRAY_TASK_MAX=" #most                \
    " SLURM_ARRAY_TASK_STEP=" #step " SLURM_ARRAY_TASK_COUNT=" #count " SLURM_PROCID=0"

static void a_slurm_array_gives_the_shard(void **state) {
    (void)state;
    assert_contains(run_under(ARRAY(3, 0, 3, 1, 4)).out, "shard 4/4");
    assert_contains(run_under(ARRAY(3, 1, 4, 1, 4)).out, "shard 3/4");
    assert_contains(run_under(ARRAY(20, 10, 50, 10, 5)).out, "shard 2/5");
    assert_contains(run_under(ARRAY(2, 1, 2, 1, 2) " SLURM_STEP_NUM_TASKS=3").out, "shard 4/6");
    assert_contains(run_under(ARRAY(7, 1, 7, 1, 3)).err, "not evenly spaced");
}

static void bad_requests_are_named_and_change_nothing(void **state) {
    (void)state;
    const char *folder = test_folder();
    assert_contains(test_run("batch", "--seeds", "1-5", "-o", folder).err, "A..B");
    assert_contains(test_run("batch", "--seeds", "5..1", "-o", folder).err, "before the first");
    assert_contains(test_run("batch", "--seeds", "0..18446744073709551615", "-o", folder).err, "at most");
    assert_contains(test_run("batch", SEEDS, "--shard", "0/4", "-o", folder).err, "count from 1");
    test_write(folder, "thesis.txt", "mine");
    assert_contains(test_run("batch", SEEDS, "-o", folder).err, "--force");
    assert_int_equal(test_run("batch", "--seeds", "1", TINY, "--force", "-o", folder).status, 0);
    TestResult other = test_run("batch", SEEDS, "-o", folder);
    assert_int_equal(other.status, 2);
    assert_contains(other.err, "another folder");
    assert_int_equal(count_lines(table_of(folder)), 2);
    assert_string_equal(test_read_text(test_join(folder, "thesis.txt")), "mine");
}

static void a_seed_that_fails_is_a_row(void **state) {
    (void)state;
    const char *pack = test_folder(), *folder = test_folder();
    test_write(pack, "pack.json", "{\"format\": 1, \"name\": \"slip\"}");
    test_write(pack, "grammars/voices.json", "{\"chat\": [\"#no_such_rule#\"]}");
    TestResult result = test_run("batch", SEEDS, TINY, "--pack", pack, "-o", folder);
    assert_contains(result.out, "6 of 6 seeds have a row (6 new), and 6 failed");
    assert_int_equal(result.status, 1);
    assert_contains(table_of(folder), "no_such_rule");
}

static void a_full_disk_leaves_only_whole_rows(void **state) {
    (void)state;
    const char *folder = test_folder();
    TestResult full = test_spawn((const char *[]){"sh", "-c", "trap '' XFSZ; ulimit -f 3; exec \"$@\"", "sh",
                                                  test_program(), "batch", SEEDS, TINY, "-o", folder, NULL});
    assert_int_equal(full.status, 2);
    assert_contains(full.err, "cannot add a row");
    assert_true(g_str_has_suffix(test_read_text(test_join(folder, "shard-1-of-1.jsonl")), "}\n"));
}

static void a_batch_says_that_its_games_have_warnings(void **state) {
    (void)state;
    const char *folder = test_folder();
    for (int run = 0; run < 2; run++)
        assert_contains(test_run("batch", "--seeds", "1", TINY, "--mechanic", "ice", "-o", folder).err,
                        "warning: 1 of the games");
    assert_contains(test_run("summarize", folder).out, "too few puzzle rooms");
    assert_null(strstr(test_run("batch", "--seeds", "1", TINY, "-o", test_folder()).err, "warning"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_says_that_its_games_have_warnings),
        cmocka_unit_test(a_row_has_the_metrics_of_its_game),
        cmocka_unit_test(a_kill_loses_nothing_and_doubles_nothing),
        cmocka_unit_test(shards_can_change_between_runs),
        cmocka_unit_test(mpirun_gives_the_same_table),
        cmocka_unit_test(gnu_parallel_gives_the_same_table),
        cmocka_unit_test(a_slurm_array_gives_the_shard),
        cmocka_unit_test(bad_requests_are_named_and_change_nothing),
        cmocka_unit_test(a_seed_that_fails_is_a_row),
        cmocka_unit_test(a_full_disk_leaves_only_whole_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
