/* Whatever is accepted must be whole: written and read again, it is filled in to itself. */
#include "generate/generator.h"
#include "mutate_json.h"

enum { MOST_ROOMS_TO_BUILD = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static cw_generator *generator;
    if (!generator) {
        g_autoptr(cw_settings) settings = cw_settings_new();
        cw_settings_set(settings, "size", "small", NULL);
        generator = cw_generator_new(settings, NULL);
    }
    g_autoptr(Blueprint) blueprint = cw_blueprint_parse(data, size, "fuzz", NULL);
    if (!blueprint)
        return 0;
    cw_buffer graph = cw_blueprint_dot(blueprint);
    cw_buffer_free(&graph);
    g_autoptr(Blueprint) given = blueprint_reread(blueprint, NULL);
    if (!given || !generator_complete(generator, given, 0, NULL))
        return 0;
    cw_error error;
    g_auto(cw_buffer) text = cw_blueprint_format(given);
    g_autoptr(Blueprint) whole = cw_blueprint_parse(text.data, text.size, "fuzz", &error);
    const Progression *progression = whole ? generator_complete(generator, whole, 0, &error) : NULL;
    if (!progression)
        g_printerr("%s\n", error.message);
    g_assert(progression);
    g_auto(cw_buffer) again = cw_blueprint_format(whole);
    g_assert(text.size == again.size && memcmp(text.data, again.data, text.size) == 0);
    /* Building takes ten times as long, so a sample is built. */
    if (whole->room_count <= MOST_ROOMS_TO_BUILD && size % 8 == 0) {
        g_autoptr(cw_game) game = generator_build(generator, g_steal_pointer(&whole), progression, NULL);
        cw_files_free(game ? cw_game_files(game, CW_GAME_NOTES, NULL) : NULL);
    }
    return 0;
}
