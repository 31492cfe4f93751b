#include "support/blueprints.h"

#include "support/test.h"

const cw_generator *blueprints_generator(void) {
    static cw_generator *generator;
    if (!generator)
        generator =
            pool_adopt(test_memory(), cw_generator_new(NULL, NULL), (GDestroyNotify)cw_generator_free);
    return generator;
}

const char *blueprints_quote(const char *text) {
    return g_strdelimit(pool_strdup(test_memory(), text), "'", '"');
}

static Game *keep(Game *game) {
    return game ? pool_adopt(test_memory(), game, (GDestroyNotify)cw_game_free) : NULL;
}

Game *blueprints_try(const char *text, cw_error *error) {
    g_autoptr(Blueprint) blueprint =
        cw_blueprint_parse(blueprints_quote(text), strlen(text), "test.json", error);
    if (!blueprint || json_object_size(blueprint->settings) == 0)
        return blueprint ? keep(cw_generate_from(blueprints_generator(), blueprint, error)) : NULL;
    cw_generator *generator = cw_generator_for(blueprint, NULL, error);
    if (!generator)
        return NULL;
    pool_adopt(test_memory(), generator, (GDestroyNotify)cw_generator_free);
    return keep(cw_generate_from(generator, blueprint, error));
}

Game *blueprints_game(const char *text) {
    cw_error error;
    Game *game = blueprints_try(text, &error);
    assert_ok(game, error);
    return game;
}

Game *blueprints_game_of(const Blueprint *blueprint) {
    cw_error error;
    Game *game = keep(cw_generate_from(blueprints_generator(), blueprint, &error));
    assert_ok(game, error);
    return game;
}

Blueprint *blueprints_copy(const Game *game) {
    return pool_adopt(test_memory(), blueprint_copy(game->blueprint), (GDestroyNotify)cw_blueprint_free);
}

Game *blueprints_reroll(const Game *game, const char *id) {
    cw_error error;
    g_autoptr(Blueprint) rerolled = cw_reroll(blueprints_generator(), game->blueprint, id, &error);
    assert_ok(rerolled, error);
    return blueprints_game_of(rerolled);
}

const char *blueprints_warnings(const Game *game) {
    const char *all = "";
    for (size_t i = 0; i < cw_blueprint_warning_count(game->blueprint); i++)
        all = pool_printf(test_memory(), "%s%s\n", all, cw_blueprint_warning(game->blueprint, i));
    return all;
}
