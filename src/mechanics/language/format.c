#include "mechanics/language/mechanic.h"

char *thing_format(Pool *memory, const Mechanic *mechanic, int index) {
    static const char *const NATURES[] = {
        [NATURE_FLOOR] = "floor", [NATURE_OPEN] = "open", [NATURE_GAP] = "gap", [NATURE_SOLID] = "solid"};
    const Thing *thing = &mechanic->things[index];
    g_autoptr(GString) traits = g_string_new(NULL);
    if (thing->sort != SORT_SHOT)
        g_string_append_printf(traits, ", %s", NATURES[thing->nature[0]]);
    if (thing->has_states)
        g_string_append_printf(traits, " or %s", NATURES[thing->nature[1]]);
    g_string_append_printf(traits, "%s%s%s", thing->turns ? ", turns" : "", thing->loose ? ", loose" : "",
                           thing->floats ? ", floats" : "");
    if (thing->habitat)
        g_string_append_printf(traits, ", on %s", mechanic->things[thing->habitat].name);
    if (thing->spares)
        g_string_append_printf(traits, ", spare %d", thing->spares);
    if (thing->reach)
        g_string_append_printf(traits, ", reaches %d", thing->reach);
    if (!g_str_equal(thing->look, thing->name))
        g_string_append_printf(traits, ", looks like %s", thing->look);
    const char *keyword = thing->sort == SORT_PIECE     ? "piece"
                          : thing->sort == SORT_TERRAIN ? "terrain"
                          : thing->is_tool              ? "tool"
                                                        : "shot";
    return pool_printf(memory, "%s %s%s", keyword, thing->name, traits->str + (traits->len > 0));
}
