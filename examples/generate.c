/* Generates three small games in memory, proves each, and plays its solution on the emulator.
 *
 *     cc generate.c $(pkg-config --cflags --libs cartwright) -o generate */
#include <cartwright/emu.h>
#include <cartwright/game_info.h>
#include <cartwright/generate.h>

#include <stdio.h>

static bool play(const cw_game *game, cw_error *error) {
    const cw_buffer *rom = cw_rom_bytes(cw_game_rom(game));
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, error);
    cw_emu *emu = info ? cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, error) : NULL;
    bool played = emu != NULL;
    if (played) {
        size_t size = 0;
        cw_emu_play(emu, cw_game_solution(game));
        size_t scene = cw_game_info_value(info, CW_GAME_SCENE, cw_emu_memory(emu, CW_MEMORY_WORK, &size));
        printf("%s: %zu scenes; the solution reaches \"%s\" in %.0f s\n", cw_game_title(game),
               cw_game_info_scene_count(info), cw_game_info_scene_name(info, scene),
               (double)cw_emu_frames(emu) * CW_FRAME_CLOCKS / CW_CLOCK_RATE);
    }
    cw_emu_free(emu);
    cw_game_info_free(info);
    return played;
}

int main(void) {
    cw_error error = {"a game was not proved"};
    cw_settings *settings = cw_settings_new();
    cw_generator *generator =
        cw_settings_set(settings, "size", "small", &error) ? cw_generator_new(settings, &error) : NULL;
    cw_settings_free(settings);

    bool done = generator != NULL;
    for (uint64_t seed = 1; done && seed <= 3; seed++) {
        cw_game *game = cw_generate(generator, seed, &error);
        done = game && cw_game_prove(game) == CW_VERDICT_PROVED && play(game, &error);
        cw_game_free(game);
    }
    cw_generator_free(generator);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    return !done;
}
