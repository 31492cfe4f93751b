/* Prints docs/events.md from the table of events: `make events`. */
#include "builder/arguments.h"

#include <stdio.h>
#include <string.h>

static const char INTRODUCTION[] =
    "# Events\n\n"
    "<!-- `make events` writes this page from src/gbs/model/commands.c. Change that table, not this file. "
    "-->\n\n"
    "A script is a list of events. These are the events of GB Studio 1.2, which [our engine](engine.md) "
    "runs, with the\n"
    "arguments that [the builder](builder.md) accepts. In a project file, each name starts with `EVENT_`.\n\n"
    "- A **variable** is a name from `cw_builder_add_variable`, or one of the locals `L0` to `L3`, of which "
    "each scene,\n"
    "  actor and trigger has its own.\n"
    "- An **actor** is the name of one in the same scene, or `player`, or `$self$` in an actor's own "
    "script.\n"
    "- In **text to show**, `\\n` starts a line, and `$coins$` shows the variable `coins`.\n"
    "- A test runs its branch `true` or its branch `false`.\n"
    "- Where an event **takes time**, the script waits until it is over, and the player cannot act "
    "meanwhile.\n";

/* Each section starts at its command. */
static const char *const SECTIONS[GBS_COMMAND_COUNT] = {[GBS_SET_TRUE] = "Variables",
                                                        [GBS_IF_TRUE] = "Tests and control",
                                                        [GBS_ACTOR_MOVE_TO] = "Actors",
                                                        [GBS_SWITCH_SCENE] = "Scenes and saves",
                                                        [GBS_AWAIT_INPUT] = "Buttons and the timer",
                                                        [GBS_TEXT] = "Text",
                                                        [GBS_CAMERA_MOVE_TO] = "Screen and sound",
                                                        [GBS_CARTWRIGHT_TRIAL] = "Cartwright's own"};

static const char *short_name(const GbsCommandInfo *info) {
    return info->name + strlen("EVENT_");
}

static const char *key_text(Pool *memory, const GbsArgInfo *row) {
    if (!g_str_has_suffix(row->key, "#"))
        return row->key;
    return pool_printf(memory, "%s` to `%s", argument_run_key(memory, row->key, row->first),
                       argument_run_key(memory, row->key, row->last));
}

static const char *default_text(Pool *memory, const GbsArgInfo *row) {
    if (argument_is_required(row))
        return "Required";
    if (row->counts)
        return "As many as are given";
    if (row->kind == GBS_ARG_FLAG)
        return "false";
    if (row->is_optional || g_str_has_suffix(row->key, "#"))
        return "None";
    if (argument_is_number(row))
        return pool_printf(memory, "%g", row->number);
    return row->word ? row->word : gbs_direction_name(GBS_DOWN);
}

static void print_arguments(Pool *memory, const GbsArgInfo *rows) {
    if (rows->key)
        puts("\n| Argument | Takes | Default |\n|---|---|---|");
    for (const GbsArgInfo *row = rows; row->key; row++)
        printf("| `%s` | %s%s | %s |\n", key_text(memory, row), argument_describe(memory, row),
               row->only_if ? pool_printf(memory, ", only with `%s`", row->only_if) : "",
               default_text(memory, row));
}

static void print_event(Pool *memory, const GbsCommandInfo *info) {
    printf("\n### %s\n\n*%s* in the editor. %s", short_name(info), info->title, info->summary);
    if (info->traits & GBS_ENDS_SCRIPT)
        printf(" Nothing after it runs.");
    else if (info->traits & GBS_BLOCKS)
        printf(" It takes time.");
    for (const char *const *child = info->children; *child; child++) {
        bool is_run = g_str_has_suffix(*child, "#");
        printf("%s`%s`%s%s", child == info->children ? " Branches: " : ", ",
               is_run ? argument_run_key(memory, *child, 0) : *child, is_run ? " and so on" : "",
               child[1] ? "" : ".");
    }
    putchar('\n');
    print_arguments(memory, info->args);
}

int main(void) {
    g_autoptr(Pool) memory = pool_new();
    fputs(INTRODUCTION, stdout);
    for (GbsCommand command = GBS_END + 1; command < GBS_FIRST_MODERN; command++) {
        const GbsCommandInfo *info = gbs_command_info(command);
        if (!info->summary) {
            fprintf(stderr, "%s has no summary in the table of events\n", info->name);
            return 1;
        }
        if (SECTIONS[command])
            printf("\n## %s\n", SECTIONS[command]);
        print_event(memory, info);
    }
    puts(
        "\n## An actor's options\n\n"
        "`cw_scene_add_actor` takes these. A `static` actor never turns, and shows its `frame` whatever its\n"
        "direction. The others turn to face the player who talks to them. Every two seconds or so, a "
        "`randomFace`\n"
        "actor turns and a `randomWalk` actor takes a step. With `animate`, the frames change even while it "
        "stands.");
    print_arguments(memory, ACTOR_OPTIONS);
    puts("\n## Events of later versions\n\n"
         "[`check`](check.md) and [`import`](import.md) also know these events of GB Studio 2 to 4. They "
         "cannot be built.\n");
    for (GbsCommand command = GBS_FIRST_MODERN; command < GBS_COMMAND_COUNT; command++)
        printf("- `%s`: *%s*\n", short_name(gbs_command_info(command)), gbs_command_info(command)->title);
    return 0;
}
