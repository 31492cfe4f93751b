#include "support/imports.h"

#include "base/files.h"
#include "content/library/library.h"
#include "lint/lint.h"
#include "support/game_audit.h"
#include "support/test.h"

GbsProject *imports_orchard(void) {
    cw_error error;
    GbsProject *project = cw_project_open(test_source_path("examples/orchard"), &error);
    assert_ok(project, error);
    return pool_adopt(test_memory(), project, (GDestroyNotify)cw_project_free);
}

Imported imports_pack(const GbsProject *project, unsigned flags) {
    cw_error error;
    const char *folder = test_join(test_folder(), "pack");
    g_autoptr(cw_files) files = cw_import(project, flags, &error);
    assert_ok(files && cw_files_write(files, folder, false, &error), error);
    Library *library = library_open(&folder, 1, true, &error);
    assert_ok(library, error);
    return (Imported){folder, test_read_text(test_join(folder, "notes.md")),
                      pool_adopt(test_memory(), library, (GDestroyNotify)library_free)};
}

const Drawing *imports_drawing(Imported pack, const char *name) {
    for (int i = 0; i < pack.library->drawing_count; i++)
        if (g_str_equal(pack.library->drawings[i]->template.name, name))
            return pack.library->drawings[i];
    test_stop(name, "the pack has no such template", __FILE__, __LINE__);
}

Game *imports_game(uint64_t seed, const char *const *settings) {
    cw_error error;
    cw_settings *chosen = pool_adopt(test_memory(), cw_settings_new(), (GDestroyNotify)cw_settings_free);
    for (; *settings; settings += 2)
        assert_ok(cw_settings_set(chosen, settings[0], settings[1], &error), error);
    cw_generator *generator =
        pool_adopt(test_memory(), cw_generator_new(chosen, &error), (GDestroyNotify)cw_generator_free);
    Game *game = generator ? cw_generate(generator, seed, &error) : NULL;
    assert_ok(game, error);
    return pool_adopt(test_memory(), game, (GDestroyNotify)cw_game_free);
}

void imports_assert_sound(Game *game) {
    cw_error error;
    if (cw_game_prove(game) != CW_VERDICT_PROVED)
        fail_msg("seed %d: %s", (int)game->blueprint->seed, game->proof->summary);
    assert_ok(audit_win(game, &error), error);
    /* A maker's scripts are kept as written, with their dead code, and without the scenes that were left out.
     */
    static const char *const inherited[] = {"variable-never-set", "dead-branch", "unreachable-dialogue",
                                            NULL};
    LintResult lint = lint_project(test_memory(), game->project);
    for (int i = 0; i < lint.count; i++)
        if (!g_strv_contains(inherited, lint.findings[i].code))
            fail_msg("%s: %s", lint.findings[i].code, lint.findings[i].problem);
}
