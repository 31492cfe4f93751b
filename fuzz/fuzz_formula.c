/* Any text reads as a formula or as unknown, and a formula can be measured and put into words. */
#include "gbs/build/build.h"
#include "playtest/plan/formula.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GbsProject) project = gbs_project_new("Fuzz", 1);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    const char *titles[] = {"one"};
    g_hash_table_insert(by_key, "1", (void *)titles);
    VariableSlots slots = {by_key, titles, 1};
    GbsScene scene = {.project = project, .id = "scene"};
    FormulaSource source = {memory, &slots, &(GbsPlace){.scene = &scene}, (bool[]){false}, NULL};
    const Formula *formula = condition_of_text(&source, pool_strndup(memory, (const char *)data, size));
    const int16_t values[] = {INT16_MIN};
    g_assert(!formula_distance(formula, values) == !formula_first_unmet(formula, values));
    g_free(formula_describe(formula, &slots));
    return 0;
}
