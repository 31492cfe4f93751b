#include "arena/play/log.h"
#include "base/files.h"
#include "cartwright/rules.h"
#include "cartwright/teach.h"
#include "cli/outputs.h"

#include <stdio.h>

static int learn_arena(const char *path, const cw_buffer *file, const char *learner, bool explain) {
    cw_error error;
    cw_lesson *lesson = cw_lesson_parse(file->data, file->size, path, &error);
    cw_rules *rules = lesson ? cw_lesson_learn(lesson, learner, &error) : NULL;
    int status = rules ? CLI_DONE : cli_fail(&error);
    if (rules) {
        g_auto(cw_buffer) text = explain ? cw_lesson_explain(lesson) : cw_rules_format(rules);
        fputs((const char *)text.data, stdout);
        if (!cw_rules_count(rules))
            fputs("No rules were learned: a rule takes the same command after the same event, at least "
                  "twice.\n",
                  stderr);
    }
    cw_rules_free(rules);
    cw_lesson_free(lesson);
    return status;
}

/* The game's files, with the pack among them. */
static int write_game(CliCall *call, cw_room_lesson *lesson, uint64_t seed, const char *output) {
    cw_error error;
    g_autoptr(cw_files) pack = cw_room_lesson_pack(lesson, &error);
    cw_blueprint *blueprint = pack ? cw_room_lesson_blueprint(lesson, seed, &error) : NULL;
    if (!blueprint) {
        fprintf(stderr, "Nothing was written. %s\n", error.message);
        return CLI_FAULTS;
    }
    pool_adopt(call->memory, blueprint, (GDestroyNotify)cw_blueprint_free);
    cw_generator *generator = pool_adopt(call->memory, cw_generator_for(blueprint, NULL, &error),
                                         (GDestroyNotify)cw_generator_free);
    cw_game *game = generator ? cw_generate_from(generator, blueprint, &error) : NULL;
    if (!game)
        return cli_fail(&error);
    pool_adopt(call->memory, game, (GDestroyNotify)cw_game_free);
    if (cw_game_prove(game) != CW_VERDICT_PROVED) {
        fprintf(stderr, "The game was not proved winnable, so nothing was written. %s\nTry another --seed.\n",
                cw_game_proof_summary(game));
        return CLI_FAULTS;
    }
    g_autoptr(cw_files) files = cw_game_files(game, CW_GAME_EVERYTHING, &error);
    for (size_t i = 0; files && i < cw_files_count(pack); i++) {
        const cw_buffer *file = cw_files_find(pack, cw_files_path(pack, i));
        files_add(files, pool_printf(call->memory, "pack/%s", cw_files_path(pack, i)), file->data,
                  file->size);
    }
    if (!files || !cli_write_folder(call, output, files, &error))
        return cli_fail(&error);
    fprintf(stderr, "%s: \"%s\", proved winnable, with the mechanic in pack/\n", output, cw_game_title(game));
    return CLI_DONE;
}

static int learn_room(CliCall *call, const char *path, const cw_buffer *file, uint64_t seed,
                      const char *output) {
    cw_error error;
    cw_room_lesson *lesson = cw_room_lesson_parse(file->data, file->size, path, &error);
    if (!lesson)
        return cli_fail(&error);
    pool_adopt(call->memory, lesson, (GDestroyNotify)cw_room_lesson_free);
    g_auto(cw_buffer) rules = cw_room_lesson_rules(lesson);
    fputs((const char *)rules.data, stdout);
    if (rules.size == 0)
        fputs("No rules were learned: nothing was shown that a rule can give.\n", stderr);
    return output ? write_game(call, lesson, seed, output) : CLI_DONE;
}

static int run(CliCall *call) {
    const char *learner = NULL, *output = NULL;
    bool explain = false, has_seed = false;
    uint64_t seed = 1;
    const CliOption options[] = {
        {"learner", 0, CLI_TEXT, &learner, "NAME",
         .help = "For the arena: bayes, paper, tree or falsify (the log's own, or bayes)"},
        {"explain", 0, CLI_FLAG, &explain, NULL,
         .help = "For the arena: add each rule's confidence, evidence and nearest rival"},
        {"output", 'o', CLI_TEXT, &output, "DIR",
         .help = "For a room: also write its pack, and a proved game with it", .role = CLI_WRITES_FOLDER},
        {"seed", 0, CLI_NUMBER, &seed, "N", .help = "Of that game (1)", .given = &has_seed},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    const char *path = call->arguments.items[0];
    g_auto(cw_buffer) file = {0};
    if (!file_read(path, LOG_MAX_BYTES, &file, &error))
        return cli_fail(&error);
    if (has_seed && !output)
        return cli_failf("--seed is for the game that -o writes");
    if (cw_is_room_lesson(file.data, file.size))
        return learner || explain
                   ? cli_failf("%s is a room's lesson, and --learner and --explain are for the arena's", path)
                   : learn_room(call, path, &file, seed, output);
    return output ? cli_failf("%s is a lesson of the arena, and -o is for a room's. Give its rules to "
                              "`generate --rules`",
                              path)
                  : learn_arena(path, &file, learner, explain);
}

const CliCommand command_rules_learn = {"rules learn", "LOG [OPTIONS]",
                                        "Learn rules from a lesson of the arena or of a room",
                                        "rules learn lesson.jsonl > game.rules\nrules learn lesson.jsonl "
                                        "--learner paper --explain\nrules learn my_block.lesson.json -o game",
                                        run};
