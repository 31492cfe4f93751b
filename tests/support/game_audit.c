#include "support/game_audit.h"

#include "base/error.h"
#include "check/lint/lint.h"
#include "generate/output/output.h"

bool audit_lint(const Game *game, cw_error *error) {
    if (cw_rom_warning_count(game->rom) > 0)
        return error_set(error, "%s", cw_rom_warning(game->rom, 0));
    g_autoptr(pool) memory = pool_new();
    LintResult lint = lint_project(memory, game->project);
    if (lint.count == 0)
        return true;
    g_autofree char *where = gbs_place_describe(&lint.findings[0].place);
    return error_set(error, "%s: %s: %s", lint.findings[0].code, where, lint.findings[0].problem);
}

double audit_shared_boxes(const Game *first, const Game *second) {
    g_autoptr(GHashTable) boxes = output_text_boxes(first->project),
                          others = output_text_boxes(second->project);
    g_autofree const char **texts = (const char **)g_hash_table_get_keys_as_array(boxes, NULL);
    double shared = 0;
    for (const char **text = texts; *text; text++)
        shared += g_hash_table_contains(others, *text);
    return shared / MIN(g_hash_table_size(boxes), g_hash_table_size(others));
}
