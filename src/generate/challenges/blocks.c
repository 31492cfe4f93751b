/* Block puzzles. Blocks move by arithmetic, not by the Push event: that one has no edge to stop at, and stops
 * half a cell short when it goes up against an actor. */
#include "generate/challenges/floor.h"

#include "generate/challenges/blocks_maker.h"

static void clear_scratch(const ScriptWriter *writer, GbsScript *script) {
    gbs_change(script, GBS_SET_FALSE, writer->variables->scratch[0]);
    gbs_change(script, GBS_SET_FALSE, writer->variables->scratch[1]);
}

static void move_scratch(const ScriptWriter *writer, GbsScript *script, GbsCommand command,
                         const char *actor) {
    GbsEvent *event = gbs_actor(script, command, actor);
    gbs_put_string(gbs_put_string(event, "vectorX", writer->variables->scratch[0]), "vectorY",
                   writer->variables->scratch[1]);
}

/* A game saved on the floor would otherwise continue with the player inside a block. */
static void step_off_floor(const Floor *floor) {
    const ScriptWriter *writer = floor->writer;
    GbsScript *group = gbs_group(floor->scene->script, "Keep a continued game off the blocks");
    move_scratch(writer, group, GBS_ACTOR_GET_POSITION, GBS_PLAYER);
    GbsScript *inside = gbs_then(gbs_if_value(group, writer->variables->scratch[0], ">=", floor->area.x - 1));
    inside =
        gbs_then(gbs_if_value(inside, writer->variables->scratch[0], "<", floor->area.x + floor->area.width));
    inside = gbs_then(gbs_if_value(inside, writer->variables->scratch[1], ">=", floor->area.y));
    inside = gbs_then(
        gbs_if_value(inside, writer->variables->scratch[1], "<", floor->area.y + floor->area.height));
    gbs_actor_at(inside, GBS_ACTOR_SET_POSITION, GBS_PLAYER, floor->area.x,
                 floor->area.y + floor->area.height + 1);
    clear_scratch(writer, group);
}

static void aim_one_cell(const Floor *floor, GbsScript *script) {
    TilePoint first = floor_point(floor, 0), last = floor_point(floor, floor->width * floor->height - 1);
    const struct {
        GbsDirection facing;
        int axis, edge;
        const char *operation;
    } ways[] = {{GBS_LEFT, 0, first.x, "sub"},
                {GBS_RIGHT, 0, last.x, "add"},
                {GBS_UP, 1, first.y, "sub"},
                {GBS_DOWN, 1, last.y, "add"}};
    GbsScript *group = gbs_group(script, "Aim at the next cell, unless the floor ends");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        const char *coordinate = floor->writer->variables->scratch[ways[i].axis];
        GbsScript *pushed = gbs_then(gbs_if_facing(group, GBS_PLAYER, ways[i].facing));
        gbs_goto(gbs_then(gbs_if_value(pushed, coordinate, "==", ways[i].edge)), "stop");
        gbs_math(pushed, coordinate, ways[i].operation, FLOOR_CELL);
    }
}

static void stop_at_obstacles(const Floor *floor, GbsScript *script, const BlockPuzzle *puzzle,
                              const GbsActor *other) {
    const ScriptWriter *writer = floor->writer;
    GbsScript *group = gbs_group(script, "Stop at a pillar or the other block");
    for (int i = 0; i < puzzle->pillar_count; i++) {
        TilePoint pillar = floor_point(floor, puzzle->pillars[i]);
        GbsScript *in_line = gbs_then(gbs_if_value(group, writer->variables->scratch[0], "==", pillar.x));
        gbs_goto(gbs_then(gbs_if_value(in_line, writer->variables->scratch[1], "==", pillar.y)), "stop");
    }
    gbs_put_string(gbs_put_string(gbs_actor(group, GBS_ACTOR_GET_POSITION, other->id), "vectorX", "L0"),
                   "vectorY", "L1");
    GbsScript *in_line = gbs_then(gbs_if_compare(group, writer->variables->scratch[0], "==", "L0"));
    gbs_goto(gbs_then(gbs_if_compare(in_line, writer->variables->scratch[1], "==", "L1")), "stop");
}

static void write_push(const Floor *floor, const BlockPuzzle *puzzle, GbsActor *block,
                       const GbsActor *other) {
    const ScriptWriter *writer = floor->writer;
    GbsScript *script = block->script;
    block->move_speed = puzzle->slides ? 2 : 1;
    gbs_add(gbs_then(gbs_if_true(script, floor->solved)), GBS_STOP);
    kit_sound(script, SOUND_THUD);
    move_scratch(writer, script, GBS_ACTOR_GET_POSITION, block->id);
    if (puzzle->slides)
        gbs_define_label(script, "slide");
    aim_one_cell(floor, script);
    stop_at_obstacles(floor, script, puzzle, other);
    move_scratch(writer, script, GBS_ACTOR_MOVE_TO_VALUE, block->id);
    if (puzzle->slides)
        gbs_goto(script, "slide");
    gbs_define_label(script, "stop");
    clear_scratch(writer, script);
    gbs_change(script, GBS_SET_FALSE, "L0");
    gbs_change(script, GBS_SET_FALSE, "L1");
}

static const char *describe_pushes(const Floor *floor, const BlockPuzzle *puzzle) {
    int first_x = puzzle->blocks[0] % floor->width, second_x = puzzle->blocks[1] % floor->width;
    bool by_column = first_x != second_x;
    int leading = by_column ? first_x > second_x : puzzle->blocks[0] > puzzle->blocks[1];
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Call the block that starts %s A and the other B. Push",
                    by_column ? "further left" : "higher up");
    for (int i = 0; i < puzzle->push_count; i++) {
        const BlockPush *push = &puzzle->solution[i];
        g_string_append_printf(text, " %c %s%c", push->block == leading ? 'A' : 'B',
                               push->dx ? (push->dx < 0 ? "left" : "right") : (push->dy < 0 ? "up" : "down"),
                               i == puzzle->push_count - 1 ? '.' : ',');
    }
    return pool_strdup(floor->writer->memory, text->str);
}

/* Returns the list that runs once every plate holds a block. */
static GbsScript *write_judge(const Floor *floor, GbsScript *script, GbsActor *const *blocks,
                              GbsActor *const *plates) {
    for (int i = 0; i < BLOCKS_COUNT; i++) {
        GbsScript *bare =
            gbs_group(script, gbs_keep(floor->writer->project, "Stop unless a block is on plate %d", i + 1));
        for (int block = 0; block < BLOCKS_COUNT; block++)
            bare = gbs_else(
                gbs_actor_at(bare, GBS_IF_ACTOR_AT_POSITION, blocks[block]->id, plates[i]->x, plates[i]->y));
        gbs_add(bare, GBS_STOP);
    }
    return gbs_group(script, "Solved");
}

static FloorPuzzle add_pieces(Floor *floor, bool slides) {
    int pillars =
        MIN(GBS_MAX_ACTORS - 2 * BLOCKS_COUNT - floor->scene->actor_count, floor->width * floor->height / 6);
    BlockPuzzle puzzle = blocks_make(&floor->random, floor->width, floor->height, slides, pillars,
                                     (slides ? 3 : 5) + floor->progress);

    GbsActor *blocks[BLOCKS_COUNT], *plates[BLOCKS_COUNT];
    for (int i = 0; i < BLOCKS_COUNT; i++)
        blocks[i] = floor_add_piece(floor, "block", i, puzzle.blocks[i]);
    for (int i = 0; i < puzzle.pillar_count; i++)
        floor_add_piece(floor, "pillar", i, puzzle.pillars[i]);
    for (int i = 0; i < BLOCKS_COUNT; i++) {
        plates[i] = floor_add_piece(floor, "plate", i, puzzle.plates[i]);
        gbs_actor(plates[i]->start_script, GBS_ACTOR_COLLISIONS_DISABLE, plates[i]->id);
        GbsScript *solved = gbs_then(gbs_if_true(blocks[i]->start_script, floor->solved));
        gbs_actor_at(solved, GBS_ACTOR_SET_POSITION, blocks[i]->id, plates[i]->x, plates[i]->y);
    }
    FloorPuzzle made = {.solution = describe_pushes(floor, &puzzle),
                        .rules = slides ? "slide_rules" : "blocks_rules"};
    for (int i = 0; i < BLOCKS_COUNT; i++) {
        write_push(floor, &puzzle, blocks[i], blocks[1 - i]);
        made.solved[i] = write_judge(floor, blocks[i]->script, blocks, plates);
    }
    step_off_floor(floor);
    return made;
}

static FloorPuzzle add_blocks(Floor *floor) {
    return add_pieces(floor, false);
}

const char *blocks_write(const ScriptWriter *writer, int challenge) {
    return floor_write(writer, challenge, add_blocks);
}

static FloorPuzzle add_sliding_blocks(Floor *floor) {
    return add_pieces(floor, true);
}

const char *slide_write(const ScriptWriter *writer, int challenge) {
    return floor_write(writer, challenge, add_sliding_blocks);
}
