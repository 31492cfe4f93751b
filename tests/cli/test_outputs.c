/* The rule of docs/outputs.md, for every output of every command. The tests run in one folder, which holds
 * the inputs, and in "made" one result of each row of the table. */
#include "base/file.h"
#include "support/frozen.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define TINY "--size small --scenes 7 --regions 1 --gates 1 --puzzles none"
#define text_of(...) pool_printf(test_memory(), __VA_ARGS__)

typedef enum { A_FILE, A_FOLDER } Shape;

typedef struct {
    const char *name; /* of its result in "made", and among the frozen outputs */
    Shape shape;
    const char *line; /* The output's path goes at its end. */
    bool is_new;      /* Version 0.1.0 did not have it. */
} Output;

/* A new command gets a row for each option that writes. */
static const Output OUTPUTS[] = {
    {"generate", A_FOLDER, "generate --no-proof --settings settings.json --pack pack " TINY " -o", false},
    {"batch", A_FOLDER, "batch --seeds 1 --keep --pack pack " TINY " -o", false},
    {"search", A_FOLDER, "search --games 1 --pack pack " TINY " -o", true},
    {"witnesses", A_FOLDER, "check project --goal yard --witnesses", false},
    {"import", A_FOLDER, "import project -o", false},
    {"export", A_FOLDER, "export project -o", true},
    {"preview", A_FOLDER, "pack preview pack --only sprites --zoom 1 -o", false},
    {"players", A_FOLDER, "players project -o", true},
    {"playtest", A_FOLDER, "playtest project --frames 1 --cells none --no-videos -o", false},
    {"taught", A_FOLDER, "rules learn room.json -o", true},
    {"critique", A_FOLDER, "rules critique --players 1 -o", false},
    {"plan.json", A_FILE, "plan --blueprint blueprint.json --pack pack " TINY " -o", true},
    {"build.gb", A_FILE, "build project -o", false},
    {"cartridge.gb", A_FILE, "rules cartridge game.rules -o", false},
    {"map.png", A_FILE, "check project --lint-only --map", false},
    {"findings.sarif", A_FILE, "check project --lint-only --sarif", true},
    {"play.html", A_FILE, "play project -o", false},
    {"arena.html", A_FILE, "rules play game.rules -o", false},
    {"plot.svg", A_FILE, "rules judge game.rules --plot", false},
    {"summary.html", A_FILE, "summarize run --html", false},
    {"state.json", A_FILE, "run project -i walk.inputs --state", false},
    {"screenshot.png", A_FILE, "run project -i walk.inputs --screenshot", false},
    {"audio.wav", A_FILE, "run project -i walk.inputs --audio", false},
    {"video.gif", A_FILE, "run project -i walk.inputs --video", false},
};
static const Output *const OUTPUTS_END = OUTPUTS + G_N_ELEMENTS(OUTPUTS);

/* The words of those lines that name an input, each with the files that are read through it. */
static const char *const INPUTS[][4] = {
    {"project", "project/1.2.gbsproj", "project/assets/sprites/cat.png"},
    {"pack", "pack/pack.json"},
    {"run", "run/shard-1-of-1.jsonl"},
    {"settings.json", "settings.json"},
    {"blueprint.json", "blueprint.json"},
    {"game.rules", "game.rules"},
    {"walk.inputs", "walk.inputs"},
};

static char **words_of(const char *line) {
    const char *whole = text_of("%s\n%s", test_program(), g_strdelimit(text_of("%s", line), " ", '\n'));
    return pool_adopt(test_memory(), g_strsplit(whole, "\n", -1), (GDestroyNotify)g_strfreev);
}

static TestResult cartwright(const char *line) {
    return test_spawn((const char *const *)words_of(line));
}

static void succeeds(const char *line) {
    TestResult result = cartwright(line);
    if (result.status != 0)
        fail_msg("%s: %s", line, result.err);
}

static void is_refused(const char *line, const char *reason) {
    TestResult result = cartwright(line);
    if (result.status != 2 || !strstr(result.err, reason))
        fail_msg("%s: status %d, not \"%s\": %s", line, result.status, reason, result.err);
}

static const char *shell(const char *script) {
    TestResult result = test_spawn((const char *[]){"sh", "-ec", script, test_source_path(""), NULL});
    if (result.status != 0)
        fail_msg("%s: %s%s", script, result.out, result.err);
    return result.out;
}

/* Every name under these paths, and the checksum of every file. */
static const char *contents_of(const char *paths) {
    return shell(text_of("(find %s; find %s -type f -exec sha1sum {} +) | sort", paths, paths));
}

static int set_up(void **state) {
    (void)state;
    assert_int_equal(chdir(test_folder()), 0);
    shell("mkdir project pack; cp -r \"$0\"/tests/fixtures/projects/1.2.gbsproj "
          "\"$0\"/tests/fixtures/projects/assets project; cp -r \"$0\"/tests/frozen/batch-1 run; "
          "cp \"$0\"/examples/three-colours.rules game.rules; echo '{\"format\": 1}' > pack/pack.json; "
          "cp -r \"$0\"/tests/frozen/drawn-1/sprites pack; echo {} | tee blueprint.json > settings.json; "
          "echo 5 a > walk.inputs; cp \"$0\"/tests/frozen/room-lesson-1.json room.json");
    for (const Output *output = OUTPUTS; output < OUTPUTS_END; output++)
        succeeds(text_of("%s made/%s", output->line, output->name));
    return 0;
}

static void every_command_that_writes_is_in_the_table(void **state) {
    (void)state;
    g_auto(GStrv) lines = g_strsplit(strstr(cartwright("--help").out, "Commands:\n"), "\n", -1);
    for (char **line = lines + 1; **line; line++) {
        const char *name = g_strstrip(pool_strndup(test_memory(), *line, 19));
        const char *help = cartwright(text_of("%s --help", name)).out;
        bool is_listed = false;
        for (const Output *output = OUTPUTS; output < OUTPUTS_END; output++)
            is_listed |= g_str_has_prefix(output->line, text_of("%s ", name));
        if (is_listed != (strstr(help, " --force ") || strstr(help, " --output ")))
            fail_msg("\"%s\" and the table of outputs disagree", name);
    }
}

/* The path is given through a link, so that `run --video` has a name that it accepts. */
static void is_refused_at(const Output *output, const char *path, const char *more, const char *reason) {
    remove("link.gif");
    assert_int_equal(symlink(path, "link.gif"), 0);
    bool is_video = strstr(output->line, "--video");
    is_refused(text_of("%s %s%s", output->line, is_video ? "link.gif" : path, more), reason);
}

static void refuses_the_results_of_others(const char *folder, bool is_frozen) {
    const char *before = contents_of(folder);
    for (const Output *output = OUTPUTS; output < OUTPUTS_END; output++)
        for (const Output *other = OUTPUTS; other < OUTPUTS_END; other++)
            if (other != output && !(is_frozen && other->is_new))
                is_refused_at(output, text_of("%s/%s", folder, other->name), "",
                              other->shape == output->shape ? "--force" : "");
    assert_string_equal(contents_of(folder), before);
}

static void no_command_replaces_the_output_of_another(void **state) {
    (void)state;
    refuses_the_results_of_others("made", false);
}

static void no_command_replaces_a_file_in_the_folder_of_another(void **state) {
    (void)state;
    const char *before = contents_of("made");
    g_auto(GStrv) files = g_strsplit(
        shell("find made/generate made/playtest -maxdepth 1 -type f ! -name '.*'; "
              "ls made/generate/assets/backgrounds/* | head -1; ls made/import/scenes/*.png | head -1; "
              "ls made/critique/*.svg made/batch/*.json made/batch/games/1/map.png made/*.sym"),
        "\n", -1);
    for (char **file = files; **file; file++)
        for (const Output *output = OUTPUTS; output < OUTPUTS_END; output++)
            if (output->shape == A_FILE)
                is_refused_at(output, *file, "", g_str_has_suffix(*file, ".sym") ? "" : "--force");
    is_refused("build project -o made/generate/game.gbc", "game.sym was written by \"generate\"");
    is_refused("generate -o made/batch/games/1", "holds what \"batch\" wrote");
    assert_string_equal(contents_of("made"), before);
}

static void a_command_replaces_its_own_output_until_it_is_edited(void **state) {
    (void)state;
    shell("cp -r made again");
    for (const Output *output = OUTPUTS; output < OUTPUTS_END; output++) {
        const char *line = text_of("%s again/%s", output->line, output->name);
        succeeds(line);
        if (!strcmp(output->name, "batch"))
            continue; /* It only adds rows. */
        /* What a search only adds to may be edited, as a batch's rows may. */
        shell(text_of(
            "echo >> $(find again/%s -type f ! -name '.*' ! -name search.json ! -path '*/tried/*' | head -1)",
            output->name));
        const char *before = contents_of("again");
        is_refused(line, "has been edited");
        assert_string_equal(contents_of("again"), before);
    }
}

static void the_outputs_of_the_first_release_are_recognised(void **state) {
    (void)state;
    assert_int_equal(rename(frozen_outputs(), "old"), 0);
    refuses_the_results_of_others("old", true);
    is_refused("run project -i walk.inputs --screenshot old/import/scenes/hall.png", "written by \"import\"");
    is_refused("generate -o old/batch/games/1", "holds what \"batch\" wrote");
    succeeds("run project -i walk.inputs --video old/video.mp4");
    for (const Output *output = OUTPUTS; output < OUTPUTS_END; output++)
        if (!output->is_new && strcmp(output->name, "batch") != 0) /* Versions are not mixed. */
            succeeds(text_of("%s old/%s", output->line, output->name));
}

static void files_that_only_look_like_ours_are_kept(void **state) {
    (void)state;
    assert_int_equal(rename(frozen_outputs(), "alike"), 0);
    shell("cd alike; ff='ffmpeg -loglevel error -y'; $ff -i screenshot.png -pix_fmt rgb24 new.png; "
          "mv new.png screenshot.png; $ff -f lavfi -i sine=r=48000 -t 1 -ac 2 -bitexact audio.wav; "
          "$ff -i screenshot.png video.gif; $ff -i screenshot.png -pix_fmt yuv420p video.mp4; "
          "cp ../made/generate/cover.png map.png; echo '; my note' >> build.sym; "
          "for f in state.json *.html *.svg; do echo >> $f; done; echo x >> cartridge.gb");
    for (const Output *output = OUTPUTS; output < OUTPUTS_END; output++)
        if (output->shape == A_FILE && !output->is_new)
            is_refused(text_of("%s alike/%s", output->line, output->name), "--force");
    is_refused("run project -i walk.inputs --video alike/video.mp4", "--force");
}

static void spares_input(const Output *output, const char *const *input) {
    const char *reason = "is read by this command";
    if (output->shape == A_FOLDER && g_file_test(input[0], G_FILE_TEST_IS_DIR)) {
        is_refused_at(output, input[0], " --force", reason);
        is_refused_at(output, text_of("missing/../%s/.", input[0]), " --force", reason);
    }
    for (const char *const *file = input + 1; output->shape == A_FILE && *file; file++) {
        shell(text_of("ln -f %s hard.gif; ln -sf %s soft.gif", *file, *file));
        is_refused_at(output, *file, " --force", reason);
        is_refused(text_of("%s hard.gif --force", output->line), reason);
        is_refused(text_of("%s made/../soft.gif --force", output->line), reason);
    }
}

static void force_never_harms_an_input(void **state) {
    (void)state;
    const char *all = "project pack run settings.json game.rules walk.inputs", *before = contents_of(all);
    for (const Output *output = OUTPUTS; output < OUTPUTS_END; output++)
        for (size_t i = 0; i < G_N_ELEMENTS(INPUTS); i++)
            if (strstr(output->line, text_of(" %s ", INPUTS[i][0])))
                spares_input(output, INPUTS[i]);
    is_refused("check project/1.2.gbsproj --witnesses project --force", "is read by this command");
    is_refused("import project -o project/assets --force", "is read by this command");
    test_write(".", "packs.json", "{\"pack\": [\"pack\"]}");
    is_refused("generate --settings packs.json -o pack --force", "is read by this command");
    shell("cp walk.inputs walk.sym");
    is_refused("run project -i walk.inputs --battery walk.sym --state walk.sym -f",
               "is read by this command");
    assert_string_equal(contents_of(all), before);
}

static void an_input_inside_the_output_folder_stays(void **state) {
    (void)state;
    const char *generate = "generate --no-proof --no-pictures " TINY " -o nest --settings";
    shell("cp -r made/generate nest; echo {} > nest/mine.json");
    succeeds(text_of("%s nest/mine.json", generate));
    shell("test -f nest/mine.json; echo {} > nest/game.json");
    is_refused(text_of("%s nest/game.json --force", generate), "nest/game.json is read by this command");
    assert_string_equal(test_read_text("nest/game.json"), "{}\n");

    /* The report wants a copy of the ROM just where the ROM is. It is still the user's afterwards. */
    shell("mkdir roms; cp made/cartridge.gb roms/game.gb");
    succeeds("playtest roms/game.gb --frames 1 --cells none --no-videos -o roms --force");
    is_refused("playtest project --frames 1 --cells none --no-videos -o roms", "game.gb was not written by");
    shell("cmp made/cartridge.gb roms/game.gb");
}

static void a_game_is_remade_from_the_blueprint_in_its_folder(void **state) {
    (void)state;
    const char *remake = "generate --no-proof --no-pictures --blueprint loop/blueprint.json -o loop";
    const char *typed = "{\"rooms\": [\"in\", \"out\"],\r\n  \"cast\": {\"hero\": \"Aylin\"}}";
    shell("mkdir loop");
    test_write("loop", "blueprint.json", typed);
    assert_contains(cartwright(remake).err, "is kept as loop/blueprint.1.json");
    assert_string_equal(test_read_text("loop/blueprint.1.json"), typed);
    succeeds(remake);
    shell("test ! -e loop/blueprint.2.json; sed -i s/Aylin/Deniz/ loop/blueprint.json; cp "
          "loop/blueprint.json edited");
    succeeds(text_of("%s --reroll music", remake));
    shell("cd loop; cmp ../edited blueprint.2.json; ! cmp -s ../edited blueprint.json || exit 1; "
          "grep -q Deniz blueprint.json; grep -q Deniz game.gbsproj; sha1sum --quiet -c .cartwright-files");

    shell("echo >> loop/blueprint.json; cp loop/blueprint.json edited");
    is_refused("generate -o loop", "blueprint.json has been edited");
    shell("echo >> loop/game.gbsproj");
    is_refused(remake, "game.gbsproj has been edited");
    shell("cmp edited loop/blueprint.json; test ! -e loop/blueprint.3.json");
    assert_string_equal(test_read_text("loop/blueprint.1.json"), typed);
}

static void a_check_waits_for_a_writer(void **state) {
    (void)state;
    shell("mkdir busy; cp made/plan.json made/.cartwright-outputs busy; mkfifo held; "
          "flock busy sh -c 'echo >> busy/plan.json; echo > held; sleep 0.3; cp made/plan.json busy' "
          "> /dev/null 2>&1 & cat held");
    succeeds("plan --schema -o busy/plan.json");
    shell("rm held");
}

static void an_output_may_lie_beside_what_is_read(void **state) {
    (void)state;
    shell("mkdir beside; cp -r project pack run beside");
    for (int again = 0; again < 2; again++) {
        succeeds("build beside/project -o beside/project/game.gb");
        succeeds(
            "check beside/project --witnesses beside/project/routes --map beside/project/routes/map.png");
        succeeds("summarize beside/run --html beside/run/report.html");
        succeeds("pack preview beside/pack --only sprites --zoom 1 -o beside/pack/sheets");
    }
    is_refused("run project -i walk.inputs --state beside/x --screenshot beside/./x", "two outputs");
}

static void force_replaces_only_the_files_in_its_way(void **state) {
    (void)state;
    shell("cp -r made/generate shared; echo mine > shared/solution.txt");
    succeeds("check project --goal yard --witnesses shared --force");
    succeeds("check project --lint-only --witnesses shared");
    shell("diff -r -x .cartwright-files made/generate shared");
    succeeds("rules cartridge game.rules -o shared/game.gb --force");
    is_refused("generate -o shared", "game.gb has been edited");
}

static void runs_at_the_same_time_leave_one_whole_result(void **state) {
    (void)state;
    enum { RUNS = 4 };
    for (int round = 0; round < TEST_SAMPLE(3, 1); round++) {
        GPid runs[RUNS];
        for (int i = 0; i < RUNS; i++) {
            char **words = words_of(
                text_of("generate --no-proof --no-pictures " TINY " --seed %d -o race/%d", i, round / 2));
            assert_true(g_spawn_async(NULL, words, NULL,
                                      G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                      &runs[i], NULL));
        }
        for (int i = 0, status = 0; i < RUNS; i++)
            assert_true(waitpid(runs[i], &status, 0) == runs[i] && status == 0);
        shell(text_of("cd race/%d; sha1sum --quiet -c .cartwright-files; "
                      "test $(find . -type f | wc -l) = $(wc -l < .cartwright-files)",
                      round / 2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_that_writes_is_in_the_table),
        cmocka_unit_test(no_command_replaces_the_output_of_another),
        cmocka_unit_test(no_command_replaces_a_file_in_the_folder_of_another),
        cmocka_unit_test(a_command_replaces_its_own_output_until_it_is_edited),
        cmocka_unit_test(the_outputs_of_the_first_release_are_recognised),
        cmocka_unit_test(files_that_only_look_like_ours_are_kept),
        cmocka_unit_test(force_never_harms_an_input),
        cmocka_unit_test(an_input_inside_the_output_folder_stays),
        cmocka_unit_test(a_game_is_remade_from_the_blueprint_in_its_folder),
        cmocka_unit_test(a_check_waits_for_a_writer),
        cmocka_unit_test(an_output_may_lie_beside_what_is_read),
        cmocka_unit_test(force_replaces_only_the_files_in_its_way),
        cmocka_unit_test(runs_at_the_same_time_leave_one_whole_result),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
