/* What B does. Beside a gate that a tool opens, it uses that tool. Anywhere else it uses the one that the
 * player picks, which does something small. On a board, the board's rules take over.
 *
 * Off a board, the tool's shot is one spare actor, with a frame for each tool. So these scripts are written
 * last, when it is known which rooms have an actor to spare. */
#include "generate/scripts/kit.h"

enum { MOST_TOOLS = 8, REACH_ACROSS = 4, REACH_ALONG = 4, SPRITE_SIDE = 16 };
enum { FLIGHT_TILES = 4, FLIGHT_SPEED = 2 };

/* A list that is yet to be filled. */
typedef struct {
    GbsScript *script;
    int room;
    int key; /* at its gate; or NONE for the player to pick */
    bool on_board;
} ToolUse;

struct Tools {
    int keys[MOST_TOOLS], count; /* in the order in which they are found */
    ToolUse *uses;
    int use_count;
};

const Mechanic *script_tool_of(const ScriptWriter *writer, int key) {
    const Key *planned = &writer->blueprint->keys[writer->blueprint->keys[key].first];
    return planned->used_up ? NULL : library_tool(writer->library, planned->item.sprite);
}

Tools *script_list_tools(const ScriptWriter *game) {
    const Blueprint *blueprint = game->blueprint;
    Tools *tools = pool_one(game->memory, Tools);
    for (int i = 0; i < blueprint->room_count; i++)
        for (int key = 0; key < blueprint->key_count && tools->count < MOST_TOOLS; key++)
            if (blueprint->keys[key].room == game->progression->order[i] &&
                blueprint->keys[key].first == key && script_tool_of(game, key))
                tools->keys[tools->count++] = key;
    return tools;
}

static void add_use(const ScriptWriter *writer, ToolUse use) {
    *pool_append(writer->memory, writer->tools->uses, writer->tools->use_count) = use;
}

void script_idle_tools(const ScriptWriter *writer, GbsScript *script, int room) {
    add_use(writer, (ToolUse){script, room, NONE, true});
}

GbsScript *script_tool_button(const ScriptWriter *writer, int room) {
    if (writer->tools->count == 0)
        return NULL;
    GbsScript *script =
        gbs_on_button(gbs_group(writer->scenes[room].scene->script, "B uses a tool"), GBS_BUTTON_B);
    add_use(writer, (ToolUse){script, room, NONE, false});
    return script;
}

static void put_vector(const ScriptWriter *writer, GbsScript *script, GbsCommand command, const char *actor) {
    GbsEvent *event =
        gbs_put_string(gbs_actor(script, command, actor), "vectorX", writer->variables->scratch[0]);
    gbs_put_string(event, "vectorY", writer->variables->scratch[1]);
}

static void clear_vector(const ScriptWriter *writer, GbsScript *script) {
    gbs_change(script, GBS_SET_FALSE, writer->variables->scratch[0]);
    gbs_change(script, GBS_SET_FALSE, writer->variables->scratch[1]);
}

GbsScript *script_if_tool_reaches(const ScriptWriter *writer, GbsScript *script, int room, int link,
                                  const GbsActor *gate) {
    const Variables *variables = writer->variables;
    const char *x = variables->scratch[0], *y = variables->scratch[1];
    int key = writer->blueprint->links[link].needs;
    script = gbs_then(gbs_label(gbs_if_false(script, variables->opened[link]), gate->name));
    script = gbs_then(gbs_if_true(script, variables->held[key]));
    put_vector(writer, script, GBS_ACTOR_GET_POSITION, GBS_PLAYER);
    GbsScript *near = gbs_then(gbs_if_value(script, x, ">=", MAX(gate->x - REACH_ACROSS, 0)));
    near = gbs_then(gbs_if_value(near, x, "<=", gate->x + REACH_ACROSS));
    near = gbs_then(gbs_if_value(near, y, ">=", MAX(gate->y - REACH_ALONG, 0)));
    near = gbs_then(gbs_if_value(near, y, "<=", gate->y + REACH_ALONG));
    clear_vector(writer, near);
    clear_vector(writer, script);
    add_use(writer, (ToolUse){gbs_group(near, "Use the tool"), room, key, false});
    GbsScript *opening = gbs_group(near, "The way opens");
    gbs_add(near, GBS_STOP);
    return opening;
}

static const Thing *shot_of(const ScriptWriter *game, int key) {
    const Mechanic *mechanic = script_tool_of(game, key);
    return &mechanic->things[mechanic->tool];
}

/* GB Studio takes three or six frames for directions, so those get one more. */
static StoryThing draw_shots(const ScriptWriter *game) {
    const Tools *tools = game->tools;
    StoryThing shots = {"tool shots", "tool's shot", .frames = tools->count + (tools->count % 3 == 0),
                        .colours = {0xF8F8F8, 0x68B8E0, 0x39657B, 0x181020}};
    Picture sheet = picture_new(game->memory, SPRITE_SIDE * shots.frames, SPRITE_SIDE, SHADE_CLEAR);
    for (int frame = 0; frame < shots.frames; frame++) {
        const StoryThing *shot =
            story_prop(game->cast->tale, shot_of(game, tools->keys[frame % tools->count])->look);
        Picture first = picture_crop(game->memory, shot->sprite, (Rectangle){0, 0, SPRITE_SIDE, SPRITE_SIDE});
        picture_draw(&sheet, SPRITE_SIDE * frame, 0, &first, false);
    }
    shots.sprite = pool_copy(game->memory, &sheet, sizeof sheet);
    return shots;
}

/* NULL if the room has no actor to spare. */
static GbsActor *add_shot(const ScriptWriter *game, int room, const StoryThing *shots) {
    GbsScene *scene = game->scenes[room].scene;
    if (!kit_has_space_for(scene, shots))
        return NULL;
    GbsActor *shot = kit_actor(game, scene, shots, (TilePoint){0, 1});
    shot->animate = false;
    shot->move_speed = FLIGHT_SPEED;
    gbs_actor(shot->start_script, GBS_ACTOR_HIDE, shot->id);
    return shot;
}

static void load_shot(const ScriptWriter *game, GbsScript *script, const GbsActor *shot, int key) {
    enum { LOWEST_HERTZ = 392, HERTZ_A_TOOL = 131 };
    int frame = 0;
    while (frame < game->tools->count - 1 && game->tools->keys[frame] != key)
        frame++;
    if (shot)
        gbs_set_frame(script, shot->id, frame);
    gbs_tone(script, LOWEST_HERTZ + HERTZ_A_TOOL * frame, 0.05);
    /* A tool that shoots nothing acts on the whole room. */
    if (shot_of(game, key)->reach == 0)
        gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.2);
}

/* Past the right or the foot of the largest scene, a position would wrap round. */
static void write_flight(const ScriptWriter *game, GbsScript *script, const GbsActor *shot) {
    if (!shot) {
        gbs_emote(script, GBS_PLAYER, EMOTE_MUSIC);
        return;
    }
    put_vector(game, script, GBS_ACTOR_GET_POSITION, GBS_PLAYER);
    put_vector(game, script, GBS_ACTOR_SET_POSITION_TO_VALUE, shot->id);
    gbs_actor(script, GBS_ACTOR_SHOW, shot->id);
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++) {
        GbsScript *flight = gbs_then(gbs_if_facing(script, GBS_PLAYER, way));
        int side = way == GBS_RIGHT ? shot->scene->width : way == GBS_DOWN ? shot->scene->height : 0;
        if (side > GBS_MAX_SIDE - FLIGHT_TILES)
            flight = gbs_then(gbs_if_value(flight, game->variables->scratch[way == GBS_DOWN], "<",
                                           GBS_MAX_SIDE - FLIGHT_TILES));
        gbs_actor_at(flight, GBS_ACTOR_MOVE_RELATIVE, shot->id, FLIGHT_TILES * gbs_step_x(way),
                     FLIGHT_TILES * gbs_step_y(way));
    }
    clear_vector(game, script);
    gbs_wait(script, 0.2);
    /* This leaves no trace of the flight, so the proof need not follow it. */
    gbs_actor(script, GBS_ACTOR_HIDE, shot->id);
    gbs_face(script, shot->id, GBS_DOWN);
    gbs_actor_at(script, GBS_ACTOR_SET_POSITION, shot->id, shot->x, shot->y);
}

/* Sets the choice to the number of a tool, which the player may yet lack if the quest forks. */
static void write_pick(const ScriptWriter *game, GbsScript *script, const int *keys, int count) {
    const Variables *variables = game->variables;
    const char *labels[MOST_TOOLS];
    for (int i = 0; i < count; i++)
        labels[i] = game->cast->keys[keys[i]].item->label;
    for (int held = count; held > 1; held--) {
        GbsEvent *has_newest = gbs_if_true(script, variables->held[keys[held - 1]]);
        gbs_put_flag(gbs_menu(gbs_then(has_newest), variables->choice, labels, held), "cancelOnB", true);
        script = gbs_else(has_newest);
    }
    gbs_set(script, variables->choice, 1);
}

static void use_idly(const ScriptWriter *game, const ToolUse *use, const GbsActor *shot, const int *keys,
                     int count) {
    const char *choice = game->variables->choice;
    write_pick(game, use->script, keys, count);
    GbsEvent *picked = gbs_switch(use->script, choice);
    write_flight(game, gbs_then(gbs_label(gbs_if_true(use->script, choice), "The shot flies")), shot);
    GbsEvent *used = gbs_switch(use->script, choice);
    for (int i = 0; i < count; i++) {
        GbsEvent *held = gbs_if_true(gbs_case(picked, i + 1), game->variables->held[keys[i]]);
        load_shot(game, gbs_then(held), shot, keys[i]);
        gbs_change(gbs_else(held), GBS_SET_FALSE, choice);
        kit_say_words(game, gbs_case(used, i + 1), game->cast->keys[keys[i]].item,
                      script_tool_of(game, keys[i])->idle);
    }
    gbs_change(use->script, GBS_SET_FALSE, choice);
}

static void write_use(const ScriptWriter *game, const ToolUse *use, const GbsActor *shot) {
    if (use->key != NONE) {
        load_shot(game, use->script, shot, use->key);
        write_flight(game, use->script, shot);
        return;
    }
    /* A board offers only the tools that it takes to get there. */
    int keys[MOST_TOOLS], count = 0;
    for (int i = 0; i < game->tools->count; i++)
        if (!use->on_board || game->progression->required[game->tools->keys[i]][use->room])
            keys[count++] = game->tools->keys[i];
    if (count > 0)
        use_idly(game, use, shot, keys, count);
}

void script_tool_uses(const ScriptWriter *game) {
    const Tools *tools = game->tools;
    if (tools->count == 0)
        return;
    StoryThing shots = draw_shots(game);
    for (int room = 0; room < game->blueprint->room_count; room++) {
        const GbsActor *shot = add_shot(game, room, &shots);
        for (const ToolUse *use = tools->uses; use < tools->uses + tools->use_count; use++)
            if (use->room == room)
                write_use(game, use, shot);
    }
}
