/* What B does. Beside a gate that a tool opens, it uses that tool. Anywhere else it uses the one that the
 * player picks, which does something small. On a board, the board's rules take over. */
#include "generate/scripts/kit.h"

enum { MOST_TOOLS = 8, REACH_ACROSS = 4, REACH_ALONG = 4 };

const Mechanic *script_tool_of(const ScriptWriter *writer, int key) {
    const Key *planned = &writer->blueprint->keys[writer->blueprint->keys[key].first];
    return planned->used_up ? NULL : library_tool(writer->library, planned->item.sprite);
}

static void use_idly(const ScriptWriter *writer, GbsScript *script, int key) {
    gbs_tone(script, 784, 0.05);
    kit_say_words(writer, script, writer->cast->keys[key].item, script_tool_of(writer, key)->idle);
}

/* In the order in which they are found: all, or those that every player in a room has. */
static int list_tools(const ScriptWriter *writer, int room, int keys[MOST_TOOLS]) {
    const Blueprint *blueprint = writer->blueprint;
    int count = 0;
    for (int i = 0; i < blueprint->room_count; i++)
        for (int key = 0; key < blueprint->key_count && count < MOST_TOOLS; key++)
            if (blueprint->keys[key].room == writer->progression->order[i] &&
                blueprint->keys[key].first == key && script_tool_of(writer, key) &&
                (room == NONE || writer->progression->required[key][room]))
                keys[count++] = key;
    return count;
}

void script_idle_tools(const ScriptWriter *writer, GbsScript *script, int room) {
    const Variables *variables = writer->variables;
    int keys[MOST_TOOLS], count = list_tools(writer, room, keys);
    const char *labels[MOST_TOOLS];
    for (int i = 0; i < count; i++)
        labels[i] = writer->cast->keys[keys[i]].item->label;
    if (count == 0)
        return;
    GbsScript *fewer = script;
    for (int held = count; held > 1; held--) {
        GbsEvent *has_newest = gbs_if_true(fewer, variables->held[keys[held - 1]]);
        gbs_put_flag(gbs_menu(gbs_then(has_newest), variables->choice, labels, held), "cancelOnB", true);
        fewer = gbs_else(has_newest);
    }
    gbs_set(fewer, variables->choice, 1);
    GbsEvent *chosen = gbs_switch(script, variables->choice);
    for (int i = 0; i < count; i++)
        use_idly(writer, gbs_then(gbs_if_true(gbs_case(chosen, i + 1), variables->held[keys[i]])), keys[i]);
    gbs_change(script, GBS_SET_FALSE, variables->choice);
}

void script_tool_button(const ScriptWriter *writer, int room, const GbsScript *at_gates) {
    int keys[MOST_TOOLS];
    if (list_tools(writer, NONE, keys) == 0)
        return;
    GbsScript *script =
        gbs_on_button(gbs_group(writer->scenes[room].scene->script, "B uses a tool"), GBS_BUTTON_B);
    gbs_append_copy(script, at_gates);
    script_idle_tools(writer, script, NONE);
}

GbsScript *script_if_tool_reaches(const ScriptWriter *writer, GbsScript *script, int link,
                                  const GbsActor *gate) {
    const Variables *variables = writer->variables;
    const char *x = variables->scratch[0], *y = variables->scratch[1];
    script = gbs_then(gbs_label(gbs_if_false(script, variables->opened[link]), gate->name));
    script = gbs_then(gbs_if_true(script, variables->held[writer->blueprint->links[link].needs]));
    gbs_put_string(gbs_put_string(gbs_actor(script, GBS_ACTOR_GET_POSITION, GBS_PLAYER), "vectorX", x),
                   "vectorY", y);
    GbsScript *near = gbs_then(gbs_if_value(script, x, ">=", MAX(gate->x - REACH_ACROSS, 0)));
    near = gbs_then(gbs_if_value(near, x, "<=", gate->x + REACH_ACROSS));
    near = gbs_then(gbs_if_value(near, y, ">=", MAX(gate->y - REACH_ALONG, 0)));
    near = gbs_then(gbs_if_value(near, y, "<=", gate->y + REACH_ALONG));
    GbsScript *const both[] = {near, script};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        gbs_change(both[i], GBS_SET_FALSE, x);
        gbs_change(both[i], GBS_SET_FALSE, y);
    }
    GbsScript *use = gbs_group(near, "Use the tool");
    gbs_add(near, GBS_STOP);
    return use;
}
