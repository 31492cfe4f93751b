#include "support/keep.h"

#include "cartwright/emu.h"
#include "cartwright/game_info.h"
#include "support/test.h"

#include <string.h>

GbsScene *keep_add_room(const Keep *keep, const char *name) {
    GbsScene *room = gbs_add_blank_scene(keep->project, name, 20, 18);
    gbs_set_walls(room, 0, 0, 20, 18, true);
    gbs_set_walls(room, 1, 2, 18, 15, false);
    return room;
}

GbsActor *keep_add_actor(GbsScene *scene, const char *name, int x, int y) {
    return gbs_add_actor(scene, name, scene->project->assets[GBS_SPRITE].items[0], x, y);
}

GbsTrigger *keep_add_gate(GbsScene *scene, int x, int y, const char *key, const GbsScene *target) {
    GbsTrigger *gate = gbs_add_trigger(scene, "Gate", x, y, 1, 1);
    gbs_switch_scene(gbs_then(gbs_if_true(gate->script, key)), target, 4, 8, GBS_RIGHT);
    return gate;
}

void keep_add_way_back(GbsScene *scene, const GbsScene *target) {
    gbs_add_door(scene, 1, 16, 1, 1, target, 4, 8, GBS_LEFT);
}

Keep keep_new(void) {
    Keep keep = {.project =
                     pool_adopt(test_memory(), gbs_project_new("Keep", 1), (GDestroyNotify)cw_project_free)};
    keep.hall = keep_add_room(&keep, "Hall");
    keep.vault = keep_add_room(&keep, "Vault");
    keep.ending = keep_add_room(&keep, "Ending");
    keep.key = gbs_add_variable(keep.project, "Key");
    keep.chest = keep_add_actor(keep.hall, "Chest", 4, 4);
    gbs_change(keep.chest->script, GBS_SET_TRUE, keep.key);
    keep.gate = keep_add_gate(keep.hall, 18, 8, keep.key, keep.vault);
    keep_add_way_back(keep.vault, keep.hall);
    keep.way_back = keep.vault->triggers[0];
    gbs_add_door(keep.vault, 18, 8, 1, 1, keep.ending, 4, 8, GBS_RIGHT);
    gbs_set_start(keep.hall, 4, 8, GBS_DOWN);
    keep.project->settings.ending_scene_id = keep.ending->id;
    return keep;
}

GbsScript *keep_emptied(const Keep *keep, GbsScript **script) {
    return *script = gbs_script_new(keep->project);
}

void keep_fall_into_pit(const Keep *keep, GbsScript *script) {
    gbs_switch_scene(script, keep_add_room(keep, "Pit"), 9, 9, GBS_DOWN);
}

const Proof *keep_prove_with(const Keep *keep, ProofOptions options, ProofVerdict expected) {
    cw_error error;
    Proof *proof = proof_run(keep->project, &options, &error);
    assert_ok(proof, error);
    pool_adopt(test_memory(), proof, (GDestroyNotify)proof_free);
    if (proof->verdict != expected)
        fail_msg("%s: %s %s", proof_verdict_name(proof->verdict), proof->summary,
                 proof->fault_count ? proof->faults[0].message : "");
    return proof;
}

const Proof *keep_prove(const Keep *keep, ProofVerdict expected) {
    return keep_prove_with(keep, (ProofOptions){0}, expected);
}

Replay keep_replay(const Keep *keep, const ProofRoute *route) {
    assert_non_null(route);
    g_autoptr(CompiledGame) game = cw_build(keep->project, NULL);
    cw_emu *emu = cw_emu_new(game->bytes.data, game->bytes.size, CW_MODEL_AUTO, NULL);
    cw_game_info *info = cw_game_info_read(game->bytes.data, game->bytes.size, NULL);
    cw_emu_play(emu, route->inputs);
    size_t size = 0;
    const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    Replay end = {keep->project->scenes[cw_game_info_value(info, CW_GAME_SCENE, ram)]->name,
                  (int)cw_game_info_value(info, CW_GAME_X, ram),
                  (int)cw_game_info_value(info, CW_GAME_Y, ram), -1};
    for (size_t i = 0; i < cw_game_info_variable_count(info); i++)
        if (!strcmp(cw_game_info_variable_id(info, i), keep->key))
            end.key = cw_game_info_variables(info, ram)[i];
    cw_game_info_free(info);
    cw_emu_free(emu);
    return end;
}

const Proof *assert_winnable(const Keep *keep) {
    const Proof *proof = keep_prove(keep, PROOF_PROVED);
    assert_int_equal(proof->fault_count, 0);
    assert_string_equal(keep_replay(keep, proof->solution).scene, "Ending");
    return proof;
}

const ProofFault *assert_softlock(const Keep *keep, const char *scene) {
    const Proof *proof = keep_prove(keep, PROOF_REFUTED);
    assert_int_equal(proof->fault_count, 1);
    assert_string_equal(proof->faults[0].code, "softlock");
    assert_string_equal(keep_replay(keep, proof->faults[0].route).scene, scene);
    return &proof->faults[0];
}
