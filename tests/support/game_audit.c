#include "support/game_audit.h"

#include "base/error.h"
#include "check/lint/lint.h"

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
