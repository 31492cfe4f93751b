/* Usage: successors HEADER [GAME...]
 * Writes src/emu/cpu_successors.h. It plays three generated games and each GAME, on a copy of the interpreter
 * that counts which opcode follows which. Each game has the same weight, however much it executes. */
#include "base/file.h"
#include "cartwright/generate.h"
#include "run/game.h"
#include "support/wander.h"

#include <stdio.h>
#include <string.h>

enum { OPCODES = 256, RANKS = 4, GENERATED_GAMES = 3, FRAMES = 12000, COLUMNS = 3, COLUMN_WIDTH = 35 };
/* A wrong guess costs a jump too, so rare successors get none; nor do rare opcodes, to keep the code small.
 */
static const double LEAST_SHARE_OF_OPCODE = 0.08, LEAST_SHARE_OF_ALL = 0.0001;

uint64_t emu_successor_counts[OPCODES][OPCODES]; /* src/emu/cpu.c adds to it. */
static double shares[OPCODES][OPCODES];          /* Of all instructions, summed over the games. */

static const char HEAD[] =
    "/* The opcodes that most often follow each opcode, commonest first. Only speed depends on this.\n"
    " *\n"
    " * A game's frame runs thousands of different instructions, which is more targets of indirect jumps "
    "than a\n"
    " * host processor remembers. It remembers far more conditional jumps, so the interpreter tries these "
    "first.\n"
    " * `make successors ARGS=\"ROM...\"` counts them in play, and writes this file. */\n"
    "#ifndef EMU_CPU_SUCCESSORS_H\n#define EMU_CPU_SUCCESSORS_H\n\n#include <stdint.h>\n\n"
    "// clang-format off\nstatic const uint8_t SUCCESSORS[256][4] = {";
static const char TAIL[] = "\n};\n// clang-format on\n\n#endif\n";

static void count_play(cw_emu *emu, uint64_t seed) {
    g_autoptr(cw_inputs) inputs = wander_inputs(seed, FRAMES);
    memset(emu_successor_counts, 0, sizeof emu_successor_counts);
    cw_emu_play(emu, inputs);
    uint64_t total = 0;
    for (int opcode = 0; opcode < OPCODES; opcode++)
        for (int next = 0; next < OPCODES; next++)
            total += emu_successor_counts[opcode][next];
    for (int opcode = 0; total && opcode < OPCODES; opcode++)
        for (int next = 0; next < OPCODES; next++)
            shares[opcode][next] += (double)emu_successor_counts[opcode][next] / (double)total;
}

static bool count_generated(Pool *memory, uint64_t seed, cw_error *error) {
    cw_generator *generator = cw_generator_new(NULL, error);
    pool_adopt(memory, generator, (GDestroyNotify)cw_generator_free);
    cw_game *game = generator ? cw_generate(generator, seed, error) : NULL;
    pool_adopt(memory, game, (GDestroyNotify)cw_game_free);
    const LoadedGame *loaded = game ? game_from_rom(memory, *cw_rom_bytes(cw_game_rom(game)), error) : NULL;
    if (loaded)
        count_play(loaded->emu, seed);
    return loaded;
}

/* Such as "0xF8, 0x21"; or empty. The table cannot name opcode 0, which ends a list. */
static GString *take_commonest(double *followers, int games) {
    GString *list = g_string_new(NULL);
    double total = 0;
    for (int next = 0; next < OPCODES; next++)
        total += followers[next];
    for (int rank = 0; rank < RANKS; rank++) {
        int best = 1;
        for (int next = 2; next < OPCODES; next++)
            best = followers[next] > followers[best] ? next : best;
        if (followers[best] < MAX(LEAST_SHARE_OF_OPCODE * total, LEAST_SHARE_OF_ALL * games))
            break;
        g_string_append_printf(list, "%s0x%02X", rank ? ", " : "", best);
        followers[best] = 0;
    }
    return list;
}

static bool write_header(const char *path, int games, cw_error *error) {
    g_autoptr(GString) text = g_string_new(HEAD);
    size_t line_start = 0;
    for (int opcode = 0, count = 0; opcode < OPCODES; opcode++) {
        g_autoptr(GString) list = take_commonest(shares[opcode], games);
        if (!list->len)
            continue;
        size_t column = (size_t)(count++ % COLUMNS);
        if (column == 0)
            line_start = g_string_append(text, "\n    ")->len;
        g_string_append_printf(text, "%*s[0x%02X] = {%s},",
                               (int)(line_start + column * COLUMN_WIDTH - text->len), "", opcode, list->str);
    }
    g_string_append(text, TAIL);
    return file_write(path, text->str, text->len, error);
}

int main(int argc, char **argv) {
    g_autoptr(Pool) memory = pool_new();
    cw_error error = {"Usage: successors HEADER [GAME...]"};
    bool fine = argc > 1;
    for (uint64_t seed = 1; fine && seed <= GENERATED_GAMES; seed++)
        fine = count_generated(memory, seed, &error);
    for (int i = 2; fine && i < argc; i++) {
        const LoadedGame *game = game_load(memory, argv[i], CW_MODEL_AUTO, &error);
        fine = game;
        if (game)
            count_play(game->emu, 1);
    }
    fine = fine && write_header(argv[1], GENERATED_GAMES + argc - 2, &error);
    if (!fine)
        fprintf(stderr, "%s\n", error.message);
    return !fine;
}
