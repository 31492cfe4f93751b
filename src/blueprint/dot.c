/* The mission graph, for Graphviz: a box for each room, with what is in it, in a cluster for its region or
 * dungeon. */
#include "blueprint/blueprint.h"

/* Users' text must stay text inside quotes. */
static void append_text(GString *dot, const char *before, const char *text) {
    g_string_append(dot, before);
    for (; *text; text++)
        if (*text == '&')
            g_string_append(dot, "&amp;");
        else
            g_string_append_printf(dot, strchr("\"\\", *text) ? "\\%c" : "%c", *text);
}

static void append_room(GString *dot, const Blueprint *blueprint, int room) {
    const char *fill = "white";
    append_text(dot, "    \"", room_id(blueprint, room));
    append_text(dot, "\" [label=\"", room_id(blueprint, room));
    for (const Key *key = blueprint->keys; key < blueprint->keys + blueprint->key_count; key++)
        if ((key->room == NONE ? key->in : key->room) == room) {
            append_text(dot, key->used_up ? "\\nsmall key: " : "\\nkey: ", key_kind(key));
            fill = "gold";
        }
    for (int i = 0; i < blueprint->challenge_count; i++) {
        const Challenge *challenge = &blueprint->challenges[i];
        if (challenge->kind && challenge->key != NONE && blueprint->keys[challenge->key].room == room)
            append_text(dot, "\\n", challenge->kind);
        if (challenge->clue_room == room)
            append_text(dot, "\\nclue: ", challenge->entry.id);
    }
    if (blueprint->rooms[room].has_switch) {
        g_string_append(dot, "\\nswitch");
        fill = "lightblue";
    }
    if (room == blueprint->start || room == blueprint->goal) {
        g_string_append(dot, room == blueprint->start ? "\\nSTART" : "\\nGOAL");
        fill = room == blueprint->start ? "palegreen" : "lightcoral";
    }
    g_string_append_printf(dot, "\", fillcolor=%s];\n", fill);
}

static void append_link(GString *dot, const Blueprint *blueprint, int index) {
    const Link *link = &blueprint->links[index];
    int rooms[2];
    for (int end = 0; end < 2; end++)
        rooms[end] = link->rooms[end] == NONE ? link->ends[end] : link->rooms[end];
    if (rooms[0] == NONE || rooms[1] == NONE)
        return;
    append_text(dot, "  \"", room_id(blueprint, rooms[0]));
    append_text(dot, "\" -> \"", room_id(blueprint, rooms[1]));
    g_string_append(dot, link->one_way || link->shortcut ? "\" [dir=forward" : "\" [dir=none");
    if (link->needs != NONE) {
        append_text(dot, ", color=firebrick, fontcolor=firebrick, penwidth=2, label=\" needs ",
                    key_kind(&blueprint->keys[link->needs]));
        g_string_append_c(dot, '"');
    } else if (link->open_while != NONE) {
        g_string_append(dot, link->open_while == STATE_ON
                                 ? ", color=darkorange3, fontcolor=darkorange3, label=\" while on\""
                                 : ", color=cyan4, fontcolor=cyan4, label=\" while off\"");
    } else if (link->shortcut) {
        g_string_append(dot, ", style=dashed, constraint=false, label=\" shortcut\"");
    }
    for (int i = 0; i < blueprint->challenge_count; i++)
        if (blueprint->challenges[i].link == index && blueprint->challenges[i].kind) {
            append_text(dot, ", color=blue3, fontcolor=blue3, label=\" ", blueprint->challenges[i].kind);
            g_string_append_c(dot, '"');
        }
    g_string_append(dot, "];\n");
}

static void append_dungeon(GString *dot, const Blueprint *blueprint, int index) {
    const Dungeon *dungeon = &blueprint->dungeons[index];
    g_string_append_printf(dot, "  subgraph cluster_dungeon_%d {\n", index + 1);
    append_text(dot, "    style=filled; color=thistle; label=\"",
                dungeon->name ? dungeon->name : dungeon->entry.id);
    g_string_append(dot, "\";\n");
    for (int room = 0; room < blueprint->room_count; room++)
        if (blueprint->rooms[room].dungeon == index)
            append_room(dot, blueprint, room);
    g_string_append(dot, "  }\n");
}

cw_buffer cw_blueprint_dot(const cw_blueprint *blueprint) {
    GString *dot = g_string_new("digraph mission {\n"
                                "  graph [fontname=Helvetica];\n"
                                "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica];\n"
                                "  edge [fontname=Helvetica];\n");
    for (int region = NONE; region < blueprint->region_count; region++) {
        if (region != NONE) {
            const BlueprintRegion *part = &blueprint->regions[region];
            g_string_append_printf(dot, "  subgraph cluster_%d {\n", region + 1);
            append_text(dot, "    style=filled; color=gray93; label=\"",
                        part->name ? part->name : part->entry.id);
            g_string_append(dot, "\";\n");
        }
        for (int room = 0; room < blueprint->room_count; room++)
            if (blueprint->rooms[room].region == region && !room_is_in_dungeon(blueprint, room))
                append_room(dot, blueprint, room);
        g_string_append(dot, region == NONE ? "" : "  }\n");
    }
    for (int dungeon = 0; dungeon < blueprint->dungeon_count; dungeon++)
        append_dungeon(dot, blueprint, dungeon);
    for (int link = 0; link < blueprint->link_count; link++)
        append_link(dot, blueprint, link);
    return buffer_from_string(g_string_append(dot, "}\n"));
}
