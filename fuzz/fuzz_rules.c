/* Whatever parses must be written as text that parses to the same rules, and must be playable. */
#include "arena/api/handles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(cw_rules) rules = cw_rules_parse(data, size, "fuzz", NULL);
    if (!rules)
        return 0;
    g_auto(cw_buffer) words = cw_rules_describe(rules);
    g_assert((words.size > 0) == (rules->set.count > 0));
    g_auto(cw_buffer) text = cw_rules_format(rules);
    g_autoptr(cw_rules) again = cw_rules_parse(text.data, text.size, "fuzz", NULL);
    g_assert(again && ruleset_f1(&again->set, &rules->set) == 1);

    ArenaState arena;
    arena_start(&arena, (uint16_t)size, ARENA_USUAL_THINGS, ARENA_CAPACITY);
    for (size_t step = 0; step < 150; step++)
        arena_step(&arena, &rules->set, size ? data[step % size] & 15 : 0, NULL);
    g_assert(arena.things >= 3 && arena.things <= ARENA_CAPACITY);
    return 0;
}
