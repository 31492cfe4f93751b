#include "cartwright/rules.h"
#include "cli/cli.h"

#include <stdio.h>

static int run(CliCall *call) {
    const char *learner = NULL;
    bool explain = false;
    const CliOption options[] = {
        {"learner", 0, CLI_TEXT, &learner, "NAME",
         .help = "bayes, paper, tree or falsify (the log's own, or bayes)"},
        {"explain", 0, CLI_FLAG, &explain, NULL,
         .help = "Add each rule's confidence, evidence and nearest rival"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    cw_lesson *lesson = cw_lesson_open(call->arguments.items[0], &error);
    cw_rules *rules = lesson ? cw_lesson_learn(lesson, learner, &error) : NULL;
    int status = rules ? CLI_DONE : cli_fail(&error);
    if (rules) {
        cw_buffer text = explain ? cw_lesson_explain(lesson) : cw_rules_format(rules);
        fputs((const char *)text.data, stdout);
        cw_buffer_free(&text);
        if (!cw_rules_count(rules))
            fputs("No rules were learned: a rule takes the same command after the same event, at least "
                  "twice.\n",
                  stderr);
    }
    cw_rules_free(rules);
    cw_lesson_free(lesson);
    return status;
}

const CliCommand command_rules_learn = {
    "rules learn", "LOG [OPTIONS]", "Learn rules from an arena lesson",
    "rules learn lesson.jsonl > game.rules\nrules learn lesson.jsonl --learner paper --explain", run};
