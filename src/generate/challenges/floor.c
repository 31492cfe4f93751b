#include "generate/challenges/floor.h"

enum { WIDEST_FLOOR = 6, PROGRESS_STEPS = 4 };

static int progress_at(const ScriptWriter *writer, int challenge) {
    return PROGRESS_STEPS * writer->progression->rooms[challenge_at(writer, challenge)->room].percent / 101;
}

static bool is_late(int progress) {
    return progress >= PROGRESS_STEPS / 2;
}

bool floor_is_late(const Floor *floor) {
    return is_late(floor->progress);
}

static Floor floor_of(const ScriptWriter *writer, int challenge) {
    const RoomScene *room = &writer->scenes[challenge_at(writer, challenge)->room];
    TileRect area = room->scenery->puzzle;
    return (Floor){
        .writer = writer,
        .scene = room->scene,
        .solved = writer->variables->solved[challenge],
        .area = area,
        .width = MIN(area.width / FLOOR_CELL, WIDEST_FLOOR),
        .height = MIN(area.height / FLOOR_CELL, WIDEST_FLOOR),
        .progress = progress_at(writer, challenge),
        .random = blueprint_stream(writer->blueprint, ASPECT_MAP, writer->owner, "puzzle"),
    };
}

TilePoint floor_point(const Floor *floor, int cell) {
    return (TilePoint){floor->area.x + cell % floor->width * FLOOR_CELL,
                       floor->area.y + cell / floor->width * FLOOR_CELL + 1};
}

GbsActor *floor_add_piece(const Floor *floor, const char *prop, int number, int cell) {
    GbsActor *piece = kit_actor(floor->writer, floor->scene, story_prop(floor->writer->cast->tale, prop),
                                floor_point(floor, cell));
    piece->name = gbs_keep(floor->writer->project, "%s %d", piece->name, number + 1);
    piece->animate = false;
    return piece;
}

/* A kind may change in the second half of the quest, so each half explains its own. */
static bool is_first_of_its_kind(const ScriptWriter *writer, int challenge) {
    const RoomProgress *rooms = writer->progression->rooms;
    const Challenge *planned = challenge_at(writer, challenge);
    for (int other = 0; other < writer->blueprint->challenge_count; other++)
        if (challenge_at(writer, other)->needs == planned->needs &&
            rooms[challenge_at(writer, other)->room].order < rooms[planned->room].order &&
            is_late(progress_at(writer, other)) == is_late(progress_at(writer, challenge)))
            return false;
    return true;
}

/* The chest or bar that the puzzle holds shut explains the rules, and the first room of a kind does so
 * unasked. */
const char *floor_write(const ScriptWriter *writer, int challenge, FloorPuzzleWriter *add_pieces) {
    const Challenge *planned = challenge_at(writer, challenge);
    bool chest = planned->key != NONE;
    GbsActor *prize = chest ? prize_add_at_spot(writer, challenge_at(writer, challenge)->room, SPOT_KEY,
                                                story_prop(writer->cast->tale, "chest"))
                            : script_blocker(writer, planned->room, planned->link,
                                             story_prop(writer->cast->tale, "barrier"));
    const GbsActor *display = chest ? prize_display_over(writer, challenge, prize) : NULL;
    Floor floor = floor_of(writer, challenge);
    FloorPuzzle puzzle = add_pieces(&floor);
    GbsScript *sealed = prize->script;
    if (chest) {
        GbsEvent *solved = gbs_if_true(prize->script, writer->variables->solved[challenge]);
        prize_fill_chest(writer, challenge, prize, gbs_then(solved), display);
        sealed = gbs_else(solved);
    }
    kit_say(writer, sealed, chest ? "chest_sealed" : "way_sealed", (StoryFacts){0});
    kit_say(writer, sealed, puzzle.rules, (StoryFacts){0});
    if (is_first_of_its_kind(writer, challenge)) {
        const char *told = variables_add(writer->project, "Heard the rules in %s", prize->scene->name);
        GbsScript *lesson = kit_play_once(prize->scene, "Explain the puzzle", told);
        kit_look_at(lesson, prize->scene->actors[prize->scene->actor_count - 1]);
        kit_say(writer, lesson, puzzle.rules, (StoryFacts){0});
        kit_look_back(lesson, prize->scene);
    }
    if (puzzle.herald)
        gbs_append_copy(gbs_then(gbs_if_false(prize->scene->script, writer->variables->solved[challenge])),
                        puzzle.herald);

    GbsScript *solved = gbs_script_new(writer->project);
    gbs_change(solved, GBS_SET_TRUE, writer->variables->solved[challenge]);
    gbs_put_real(gbs_add(solved, GBS_CAMERA_SHAKE), "time", 0.3);
    if (!chest)
        gbs_actor(solved, GBS_ACTOR_HIDE, prize->id);
    kit_sound(solved, SOUND_FIND);
    kit_say(writer, solved, chest ? "puzzle_solved" : "way_opened", (StoryFacts){0});
    for (size_t i = 0; i < G_N_ELEMENTS(puzzle.solved) && puzzle.solved[i]; i++)
        gbs_append_copy(puzzle.solved[i], solved);
    return chest ? pool_printf(writer->memory, "%s Open the chest.", puzzle.solution) : puzzle.solution;
}
