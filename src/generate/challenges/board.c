/* The challenge of every mechanic: a room that is a board. mechanics/script plays it, and this ties it to the
 * room's exits, its prize and the story. Once it is solved, the room is an ordinary one. */
#include "generate/challenges/kinds.h"

typedef struct {
    const ScriptWriter *writer;
    int index;
    const Challenge *challenge;
    const RoomScene *room;
    const char *solved;
    GbsActor *bar, *prize, *display;
} Puzzle;

static TilePoint point_of(int cell) {
    return (TilePoint){board_tile_x(cell), board_tile_y(cell)};
}

static const GbsScript *trigger_script(const GbsScene *scene, const SceneExit *exit) {
    GbsTrigger *const *trigger = scene->triggers;
    while ((*trigger)->x != exit->trigger.x || (*trigger)->y != exit->trigger.y)
        trigger++;
    return (*trigger)->script;
}

static const GbsScript *blocker_script(const GbsScene *scene, const SceneExit *exit) {
    GbsActor *const *actor = scene->actors;
    while ((*actor)->x != exit->gate.x || (*actor)->y != exit->gate.y)
        actor++;
    return (*actor)->script;
}

/* Walking at a barrier talks to it, and walking out does what the exit's trigger would. */
static void write_exit(const Puzzle *puzzle, GbsScript *script, int mouth) {
    const ScriptWriter *writer = puzzle->writer;
    int room = puzzle->challenge->room, index = writer->blueprint->rooms[room].links[mouth];
    const Link *link = &writer->blueprint->links[index];
    const SceneExit *exit = &puzzle->room->scenery->exits[mouth];
    if (index == puzzle->challenge->link) {
        if (puzzle->room->solution.meets_bar)
            kit_say(writer, script, puzzle->room->board->rules->needs_prize ? "puzzle_bell" : "way_sealed",
                    (StoryFacts){0});
        return;
    }
    if (progression_has_barrier(writer->progression, writer->blueprint, index, room)) {
        const GbsScript *talk = blocker_script(puzzle->room->scene, exit);
        bool is_dead = link->one_way && link_end(link, room) == 1;
        const char *flag = link->open_while == NONE
                               ? writer->variables->opened[index]
                               : writer->variables->switched_on[writer->blueprint->rooms[room].dungeon];
        bool opens_when_clear = link->open_while == STATE_OFF;
        gbs_append_copy(
            is_dead ? script : (opens_when_clear ? gbs_then : gbs_else)(gbs_if_true(script, flag)), talk);
        if (is_dead)
            return;
        script = (opens_when_clear ? gbs_else : gbs_then)(gbs_if_true(script, flag));
    }
    board_script_step_out(writer->variables->board, script);
    gbs_change(script, GBS_SET_FALSE, writer->variables->hints);
    gbs_append_copy(script, trigger_script(puzzle->room->scene, exit));
}

static void say_moves(const Puzzle *puzzle, GbsScript *script, const char *situation, int count) {
    kit_say(puzzle->writer, script, situation, (StoryFacts){0});
    kit_say_words(puzzle->writer, script, NULL,
                  pool_printf(puzzle->writer->memory, "%s%s",
                              solution_words(puzzle->writer->memory, &puzzle->room->solution, count),
                              count < puzzle->room->solution.length ? "..." : "."));
}

/* The rule, then half of the answer, then all of it. */
static void write_hints(const Puzzle *puzzle, GbsScript *script) {
    const ScriptWriter *writer = puzzle->writer;
    const Mechanic *rules = puzzle->room->board->rules;
    const char *given = writer->variables->hints;
    GbsEvent *choice = gbs_switch(script, given);
    GbsScript *first = gbs_case(choice, 0), *second = gbs_case(choice, 1);
    for (int i = 0; i < rules->part_count; i++)
        kit_say_words(writer, first, NULL, rules->parts[i]->hint);
    if (puzzle->bar && rules->needs_prize)
        kit_say(writer, first, "puzzle_bell", (StoryFacts){0});
    kit_say(writer, first, "puzzle_more_help", (StoryFacts){0});
    gbs_set(first, given, 1);
    say_moves(puzzle, second, "puzzle_opening_moves", (puzzle->room->solution.length + 1) / 2);
    gbs_set(second, given, 2);
    say_moves(puzzle, gbs_else(choice), "puzzle_all_moves", puzzle->room->solution.length);
    gbs_set(gbs_else(choice), given, 0);
}

/* The scene is loaded afresh, because the prize may lie where no walker can come back from. */
static void write_solved(const Puzzle *puzzle, GbsScript *script) {
    const ScriptWriter *writer = puzzle->writer;
    const Board *board = puzzle->room->board;
    gbs_change(script, GBS_SET_TRUE, puzzle->solved);
    gbs_change(script, GBS_SET_FALSE, writer->variables->hints);
    kit_sound(script, SOUND_FIND);
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.3);
    if (puzzle->bar) {
        gbs_actor(script, GBS_ACTOR_HIDE, puzzle->bar->id);
        kit_say(writer, script, "way_opened", (StoryFacts){0});
    } else {
        gbs_set_frame(script, puzzle->prize->id, 1);
        prize_give_key(writer, script, puzzle->index, "key_chest", puzzle->display);
    }
    int mouth = puzzle->bar ? board->barred : board->entrance;
    TilePoint at = point_of(board->mouths[mouth]);
    gbs_switch_scene(script, puzzle->room->scene, at.x, at.y,
                     gbs_opposite(puzzle->room->scenery->exits[mouth].facing));
}

static void add_prize(Puzzle *puzzle) {
    const ScriptWriter *writer = puzzle->writer;
    const Challenge *challenge = puzzle->challenge;
    bool is_chest = challenge->key != NONE;
    if (!is_chest)
        puzzle->bar = script_blocker(writer, challenge->room, challenge->link,
                                     story_prop(writer->cast->tale, "barrier"));
    GbsActor *prize = puzzle->prize = kit_actor(
        writer, puzzle->room->scene, story_prop(writer->cast->tale, is_chest ? "chest" : "gate_bell"),
        point_of(puzzle->room->board->prize));
    prize->animate = false;
    if (!is_chest)
        return;
    prize->name = gbs_keep(writer->project, "Chest with %s", challenge_key_item(writer, puzzle->index)->name);
    gbs_set_frame(gbs_then(gbs_if_true(prize->start_script, puzzle->solved)), prize->id, 1);
    puzzle->display = prize_display_over(writer, puzzle->index, prize);
}

static BoardStage stage_for(const Puzzle *puzzle) {
    const ScriptWriter *writer = puzzle->writer;
    const Board *board = puzzle->room->board;
    BoardStage stage = {board, writer->variables->board, .scene = puzzle->room->scene};
    for (int i = BUILT_IN_THINGS; i < board->rules->thing_count; i++)
        if (board->rules->things[i].sort == SORT_SHOT || memchr(board->things, i, (size_t)board->body_count))
            stage.sheets[i] =
                assets_sprite(writer->assets, story_prop(writer->cast->tale, board->rules->things[i].look));
    for (int i = 0; i < board->mouth_count; i++) {
        const SceneExit *exit = &puzzle->room->scenery->exits[i];
        TilePoint at =
            room_link(writer->blueprint, puzzle->challenge->room, i)->one_way ? exit->inside : exit->arrival;
        stage.arrivals[i].x = at.x, stage.arrivals[i].y = at.y;
    }
    return stage;
}

static bool is_first_board(const ScriptWriter *writer, const Challenge *challenge) {
    const int *room = writer->progression->order;
    while (!room_has_board(writer->blueprint, *room))
        room++;
    return *room == challenge->room;
}

const char *board_write(const ScriptWriter *writer, int challenge) {
    const Challenge *planned = challenge_at(writer, challenge);
    Puzzle puzzle = {writer, challenge, planned, &writer->scenes[planned->room],
                     .solved = writer->variables->solved[challenge]};
    const Board *board = puzzle.room->board;
    add_prize(&puzzle);
    BoardStage stage = stage_for(&puzzle);
    GbsEvent *solved =
        gbs_label(gbs_if_true(stage.scene->script, puzzle.solved), "The puzzle, unless it is solved");
    BoardScript made = board_script_write(&stage, gbs_else(solved));
    for (int body = 1; body < board->body_count; body++)
        gbs_actor(gbs_then(solved), GBS_ACTOR_HIDE, made.pieces[body]->id);
    for (int mouth = 0; mouth < board->mouth_count; mouth++)
        write_exit(&puzzle, made.exits[mouth], mouth);
    if (is_first_board(writer, planned)) {
        const char *told = variables_add(writer->project, "Heard how puzzles work");
        GbsScript *lesson = gbs_then(gbs_if_false(made.opening, told));
        gbs_change(lesson, GBS_SET_TRUE, told);
        kit_say(writer, lesson, "puzzle_controls", (StoryFacts){0});
    }
    for (int i = 0; i < board->rules->part_count; i++)
        if (board->rules->parts[i]->goal_count > 0 && puzzle.room->solution.meets_seal)
            kit_say_words(writer, made.sealed, NULL, board->rules->parts[i]->hint);
    write_hints(&puzzle, made.hint);
    if (made.idle_tool)
        script_idle_tools(writer, made.idle_tool, planned->room);
    write_solved(&puzzle, made.solved);
    return pool_printf(writer->memory, "A puzzle of %s%s%s. From the entrance, or after Select: %s.",
                       planned->kind, planned->with ? " and " : "", planned->with ? planned->with : "",
                       solution_words(writer->memory, &puzzle.room->solution, puzzle.room->solution.length));
}
