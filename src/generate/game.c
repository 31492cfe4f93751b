/* The public functions of cartwright/generate.h that make blueprints and games. */
#include "generate/generator.h"

#include "base/error.h"

static Game *try_making(const cw_generator *generator, const Blueprint *given, int attempt, bool silent,
                        cw_error *error) {
    g_autoptr(Blueprint) blueprint = blueprint_reread(given, error);
    if (!blueprint)
        return NULL;
    blueprint->silent_imports |= silent;
    const Progression *progression = generator_complete(generator, blueprint, attempt, error);
    Game *game =
        progression ? generator_build(generator, g_steal_pointer(&blueprint), progression, error) : NULL;
    if (!game && given->name)
        error_format_prefix(error, "%s", given->name);
    return game;
}

static bool has_drawn_rooms(const Game *game) {
    bool found = false;
    for (int room = 0; room < game->blueprint->room_count; room++)
        found |= game->scenes[room].drawn != NULL;
    return found;
}

/* Other people's scenes promise less than the built-in ones: scripts that passed alone may have too many
 * states together, and a gate may bar a second exit. So such a game is proved at once, and made again if that
 * fails. */
cw_game *cw_generate_from(const cw_generator *generator, const cw_blueprint *given, cw_error *error) {
    enum { MOST_ATTEMPTS = 6 };
    bool silent = false;
    for (int attempt = 0;;) {
        Game *game = try_making(generator, given, attempt, silent, error);
        cw_verdict verdict = game && has_drawn_rooms(game) ? cw_game_prove(game) : CW_VERDICT_PROVED;
        if (verdict == CW_VERDICT_PROVED || attempt == MOST_ATTEMPTS)
            return game;
        if (!silent && (attempt > 0 || (verdict == CW_VERDICT_UNKNOWN && game->imported_variables > 0)))
            silent = true;
        else
            attempt++;
        cw_game_free(game);
    }
}

cw_game *cw_generate(const cw_generator *generator, uint64_t seed, cw_error *error) {
    g_autoptr(Blueprint) empty = cw_blueprint_new(seed);
    return cw_generate_from(generator, empty, error);
}

/* Only the finished game shows whether its lines exist and its imported scenes hold, so it is made too. */
cw_blueprint *cw_plan(const cw_generator *generator, const cw_blueprint *given, cw_error *error) {
    g_autoptr(cw_game) game = cw_generate_from(generator, given, error);
    return game ? blueprint_copy(game->blueprint) : NULL;
}

cw_buffer cw_blueprint_schema(void) {
    g_autofree const char **kinds = challenges_kind_names();
    return blueprint_schema(kinds, settings_schema());
}

void cw_game_free(cw_game *game) {
    if (!game)
        return;
    if (game->proof)
        proof_free(game->proof);
    cw_rom_free(game->rom);
    pool_free(game->memory);
}

const char *cw_game_title(const cw_game *game) {
    return game->cast->premise->title;
}

const cw_blueprint *cw_game_blueprint(const cw_game *game) {
    return game->blueprint;
}

const cw_project *cw_game_project(const cw_game *game) {
    return game->project;
}

const cw_rom *cw_game_rom(const cw_game *game) {
    return game->rom;
}

cw_verdict cw_game_prove(cw_game *game) {
    if (!game->proof)
        game->proof =
            proof_run(game->project, &(ProofOptions){.game = game->rom, .verdict_only = true}, NULL);
    return game->proof->verdict == PROOF_PROVED    ? CW_VERDICT_PROVED
           : game->proof->verdict == PROOF_REFUTED ? CW_VERDICT_REFUTED
                                                   : CW_VERDICT_UNKNOWN;
}

const char *cw_game_proof_summary(const cw_game *game) {
    return !game->proof               ? NULL
           : game->proof->fault_count ? game->proof->faults[0].message
                                      : game->proof->summary;
}

const cw_inputs *cw_game_solution(const cw_game *game) {
    return game->proof && game->proof->solution ? game->proof->solution->inputs : NULL;
}
