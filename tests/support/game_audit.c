#include "support/game_audit.h"

#include "base/error.h"
#include "base/files.h"
#include "cartwright/emu.h"
#include "cartwright/game_info.h"
#include "check/silence.h"
#include "generate/output/output.h"
#include "lint/lint.h"

bool audit_lint(const Game *game, cw_error *error) {
    if (cw_rom_warning_count(game->rom) > 0)
        return error_set(error, "%s", cw_rom_warning(game->rom, 0));
    g_autoptr(Pool) memory = pool_new();
    LintResult lint = lint_project(memory, game->project);
    for (const LintFinding *found = lint.findings; found < lint.findings + lint.count; found++)
        if (!silence_covers(game->project, NULL, found->code, &found->place)) {
            g_autofree char *where = gbs_place_describe(&found->place);
            return error_set(error, "%s: %s: %s", found->code, where, found->problem);
        }
    return true;
}

double audit_shared_boxes(const Game *first, const Game *second) {
    g_autoptr(GHashTable) boxes = output_text_boxes(first->project),
                          others = output_text_boxes(second->project);
    g_autofree const char **texts = (const char **)g_hash_table_get_keys_as_array(boxes, NULL);
    double shared = 0;
    for (const char **text = texts; *text; text++)
        shared += g_hash_table_contains(others, *text);
    return shared / MIN(g_hash_table_size(boxes), g_hash_table_size(others));
}

bool audit_proved(Game *game, cw_error *error) {
    return (cw_game_prove(game) == CW_VERDICT_PROVED && cw_game_solution(game)) ||
           error_set(error, "%s", cw_game_proof_summary(game));
}

bool audit_is_twin(const Game *game, const GbsScene *scene) {
    for (int room = 0; room < game->blueprint->room_count; room++)
        if (game->twins[room] == scene)
            return true;
    return false;
}

/* The same room in its other state, or NULL. */
static const GbsScene *other_state(const Game *game, const GbsScene *scene) {
    for (int room = 0; room < game->blueprint->room_count; room++)
        if (game->twins[room] == scene || game->scenes[room].scene == scene)
            return game->twins[room] == scene ? game->scenes[room].scene : game->twins[room];
    return NULL;
}

static bool is_reached_in_other_state(const Game *game, const GbsActor *actor) {
    const GbsScene *other = other_state(game, actor->scene);
    for (int i = 0; other && i < game->proof->unreachable_actor_count; i++)
        if (game->proof->unreachable_actors[i] == other->actors[actor->index])
            return false;
    return other != NULL;
}

/* As the editor would find it within its scene. */
static char *describe_within_scene(const GbsPlace *place) {
    g_autofree char *whole = gbs_place_describe(place);
    const char *event = g_strrstr(whole, "event ");
    return g_strdup_printf("%d %d %s %s", place->actor ? place->actor->index : NONE,
                           place->trigger ? place->trigger->index : NONE, place->slot, event ? event : "");
}

static bool is_shown_in_other_state(const Game *game, const GbsPlace *place) {
    const GbsScene *other = other_state(game, place->scene);
    g_autofree char *own = describe_within_scene(place);
    for (int i = 0; other && i < game->proof->unreachable_dialogue_count; i++) {
        const GbsPlace *unseen = &game->proof->unreachable_dialogue[i];
        g_autofree char *described = unseen->scene == other ? describe_within_scene(unseen) : NULL;
        if (g_strcmp0(own, described) == 0)
            return false;
    }
    return other != NULL;
}

void audit_list_unreachable(Game *game) {
    if (game->proof && game->proof->complete)
        return;
    proof_free(game->proof);
    game->proof = proof_run(game->project, &(ProofOptions){.game = game->rom}, NULL);
}

bool audit_proof(Game *game, cw_error *error) {
    audit_list_unreachable(game);
    if (!audit_proved(game, error))
        return false;
    if (!game->proof->complete)
        return error_set(error, "the lists of what is unreachable are not complete");
    const Proof *proof = game->proof;
    if (proof->unreachable_scene_count > 0)
        return error_set(error, "%s cannot be reached", proof->unreachable_scenes[0]->name);
    for (int i = 0; i < proof->unreachable_actor_count; i++)
        if (!is_reached_in_other_state(game, proof->unreachable_actors[i]))
            return error_set(error, "%s in %s cannot be reached", proof->unreachable_actors[i]->name,
                             proof->unreachable_actors[i]->scene->name);
    for (int i = 0; i < proof->unreachable_dialogue_count; i++)
        if (!is_shown_in_other_state(game, &proof->unreachable_dialogue[i])) {
            g_autofree char *where = gbs_place_describe(&proof->unreachable_dialogue[i]);
            return error_set(error, "%s is never shown", where);
        }
    return true;
}

static bool is_at_ending(const Game *game, const uint8_t *work_ram, const char *emulator, cw_error *error) {
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    size_t scene = cw_game_info_value(info, CW_GAME_SCENE, work_ram);
    bool won =
        scene == (size_t)game->screens.ending->index ||
        error_set(error, "on %s the solution ends in %s", emulator, cw_game_info_scene_name(info, scene));
    cw_game_info_free(info);
    return won;
}

bool audit_win(const Game *game, cw_error *error) {
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    cw_emu *emu = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, error);
    if (!emu)
        return false;
    size_t size = 0;
    cw_emu_play(emu, cw_game_solution(game));
    bool won = is_at_ending(game, cw_emu_memory(emu, CW_MEMORY_WORK, &size), "our emulator", error);
    cw_emu_free(emu);
    return won;
}

bool audit_judged_win(const Game *game, JudgeKind kind, JudgeMode mode, cw_error *error) {
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    Judge *core = judge_open(kind, rom->data, rom->size, mode);
    if (!core)
        return error_set(error, "%s did not take the ROM", judge_name(kind));
    judge_play(core, cw_game_solution(game));
    bool won = is_at_ending(game, judge_work_ram(core), judge_name(kind), error);
    judge_close(core);
    return won;
}

bool audit_same_files(const cw_files *first, const cw_files *second, cw_error *error) {
    for (size_t i = 0; i < cw_files_count(first); i++) {
        const char *path = cw_files_path(first, i);
        const cw_buffer *one = cw_files_find(first, path), *other = cw_files_find(second, path);
        if (!other || one->size != other->size || memcmp(one->data, other->data, one->size) != 0)
            return error_set(error, "%s differs", path);
    }
    return cw_files_count(first) == cw_files_count(second) || error_set(error, "the second has more files");
}

bool audit_remade(const cw_generator *generator, const Game *game, cw_error *error) {
    g_auto(cw_buffer) text = cw_blueprint_format(game->blueprint);
    g_autoptr(Blueprint) whole = cw_blueprint_parse(text.data, text.size, "blueprint.json", error);
    g_autoptr(cw_game) again = whole ? cw_generate_from(generator, whole, error) : NULL;
    if (!again)
        return false;
    if (again->blueprint->warning_count > 0)
        return error_set(error, "its own blueprint gives a warning: %s", again->blueprint->warnings[0]);
    g_autoptr(cw_files) first = cw_game_files(game, CW_GAME_PROJECT | CW_GAME_ROM, error),
                        second = cw_game_files(again, CW_GAME_PROJECT | CW_GAME_ROM, error);
    files_add(first, "blueprint.json", text.data, text.size);
    files_take(second, "blueprint.json", cw_blueprint_format(again->blueprint));
    return audit_same_files(first, second, error);
}
