/* Tries a drawing's scripts in a game of two scenes: the drawing, which can be left and entered again, and an
 * ending. Its variables are its own in any game, so what holds here holds there. */
#include "pack_tools/script_proof.h"
#include "content/drawing/invoke.h"
#include "gbs/build/build.h"
#include "gbs/model/event.h"
#include "proof/proof.h"

static GbsProject *build_game(const Invocation *made) {
    const Scenery *scenery = made->scenery;
    GbsProject *project = gbs_project_new("Trial", 0);
    GbsScene *scene =
        gbs_add_blank_scene(project, made->pose.drawing->template.name, scenery->width, scenery->height);
    GbsScene *outside = gbs_add_blank_scene(project, "Outside", DRAWING_MIN_WIDTH, DRAWING_MIN_HEIGHT);
    project->settings.ending_scene_id = outside->id;
    for (int tile = 0; tile < scenery->width * scenery->height; tile++)
        scene->collisions[tile] = scenery->solid[tile] ? GBS_WALL : 0;
    TileRect last = scenery->exits[0].trigger;
    GbsScript *leave = gbs_add_trigger(scene, "Exit", last.x, last.y, last.width, last.height)->script;
    const char *stays = gbs_add_variable(project, "Stay");
    gbs_choice(leave, stays, "Again", "End");
    GbsEvent *test = gbs_if_true(leave, stays);
    gbs_switch_scene(gbs_then(test), scene, scenery->exits[0].arrival.x, scenery->exits[0].arrival.y,
                     GBS_DOWN);
    gbs_switch_scene(gbs_else(test), outside, 2, 2, GBS_DOWN);
    gbs_set_start(scene, scenery->exits[0].arrival.x, scenery->exits[0].arrival.y, GBS_DOWN);
    g_autoptr(GHashTable) assets = g_hash_table_new(NULL, NULL);
    residents_add(made, scene, true, assets);
    return project;
}

static const char *try_part(Pool *memory, Pose pose) {
    DrawingRequest request = {.exits = {{EXIT_DOWN, EXIT_DOWN, .tag = ""}}, .exit_count = 1};
    Drawing plain = *pose.drawing;
    plain.exact = false; /* so that it may have stairs */
    plain.stats = NULL;
    pose.drawing = &plain;
    Invocation made;
    if (!drawing_invoke(pose, &request, &made))
        return NULL;
    G_GNUC_UNUSED g_autoptr(Scenery) scenery = made.scenery;
    /* Those whom this exit has put out may be at home in another game. */
    made.ghosts |= ~made.present;
    made.present = UINT32_MAX;
    g_autoptr(GbsProject) project = build_game(&made);
    cw_error error;
    g_autoptr(Proof) proof = proof_run(project, &(ProofOptions){.brief = true}, &error);
    if (!proof)
        return pool_printf(memory, "it does not compile (%s)", error.message);
    if (proof->verdict == PROOF_REFUTED)
        return "it could trap the player";
    /* The budget is brief because a game may hold two copies of each drawing, and must still be quick to
     * prove. */
    if (proof->verdict == PROOF_UNKNOWN)
        return "it has too many states for a game with it to be proved";
    return NULL;
}

static bool has_scripts(const Drawing *drawing) {
    bool found = drawing->trigger_count > 0 || !gbs_script_is_empty(drawing->script);
    for (int i = 0; i < drawing->resident_count; i++)
        found |= !gbs_script_is_empty(drawing->residents[i].script) ||
                 !gbs_script_is_empty(drawing->residents[i].start_script);
    return found;
}

const char *drawing_prove_scripts(Pool *memory, const Drawing *drawing) {
    const char *fault = NULL;
    for (int i = 0; !fault && i < drawing->part_count && has_scripts(drawing); i++)
        fault = try_part(memory, (Pose){drawing, &drawing->parts[i], false});
    return fault;
}
