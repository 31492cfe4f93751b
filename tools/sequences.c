/* Usage: sequences FILE [GAME...]
 * Writes src/emu/cpu_handlers.inc. It plays three generated games and each GAME, on a copy of the interpreter
 * that reports each run of operations between two jumps. Then, as in byte pair encoding, it cuts the runs
 * into the sequences that it has, joins the two that are most often neighbours, and starts again. Last, it
 * counts which handlers follow each one. */
#include "base/file.h"
#include "cartwright/generate.h"
#include "emu/decode.h"
#include "run/game.h"
#include "support/wander.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { GENERATED_GAMES = 3, FRAMES = 12000, RAREST_RUN = FRAMES / 200 };
/* More would run a little faster, and take longer to compile. */
enum { SEQUENCE_COUNT = 400, MOST_PIECES = OPERATION_COUNT + 3 * SEQUENCE_COUNT };

/* A wrong guess costs a jump too, so rare successors get none; nor do rare handlers, to keep the code small.
 */
static const float LEAST_SHARE_OF_HANDLER = 0.04F, LEAST_SHARE_OF_ALL = 0.0001F;

/* ---- Counting ---- */

typedef struct {
    const uint16_t *operations;
    size_t length;
    unsigned count;
    int last_piece;        /* As it was last cut. */
    GHashTable *followers; /* From a Run to how often it came next. */
} Run;

static GArray *present_run;   /* Of uint16_t operations. */
static GHashTable *game_runs; /* From the GBytes of the operations. */
static Run *last_run;

static void run_free(void *run) {
    g_hash_table_unref(((Run *)run)->followers);
    g_free(run);
}

static Run *find_run(const GArray *operations) {
    g_autoptr(GBytes) key = g_bytes_new(operations->data, operations->len * sizeof(uint16_t));
    Run *run = g_hash_table_lookup(game_runs, key);
    if (!run) {
        run = g_new(Run, 1);
        *run = (Run){g_bytes_get_data(key, NULL), operations->len, .followers = g_hash_table_new(NULL, NULL)};
        g_hash_table_insert(game_runs, g_bytes_ref(key), run);
    }
    return run;
}

void emu_count_operation(unsigned number, bool ends_run); /* src/emu/cpu.c calls it. */

void emu_count_operation(unsigned number, bool ends_run) {
    uint16_t operation = (uint16_t)number;
    g_array_append_val(present_run, operation);
    if (!ends_run)
        return;
    Run *run = find_run(present_run);
    run->count++;
    if (last_run) {
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(last_run->followers, run));
        g_hash_table_insert(last_run->followers, run, GUINT_TO_POINTER(count + 1));
    }
    last_run = run;
    g_array_set_size(present_run, 0);
}

/* The host soon learns to predict a hot loop, so a count weighs only its root. */
static float weight_of(unsigned count) {
    return sqrtf((float)count);
}

static void count_play(Pool *memory, GPtrArray *runs, cw_emu *emu, uint64_t seed) {
    g_autoptr(cw_inputs) inputs = wander_inputs(seed, FRAMES);
    game_runs = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, run_free);
    pool_adopt(memory, game_runs, (GDestroyNotify)g_hash_table_unref);
    last_run = NULL;
    cw_emu_play(emu, inputs);
    GHashTableIter each;
    g_hash_table_iter_init(&each, game_runs);
    for (void *run = NULL; g_hash_table_iter_next(&each, NULL, &run);)
        if (((Run *)run)->count >= RAREST_RUN)
            g_ptr_array_add(runs, run);
}

static bool count_generated(Pool *memory, GPtrArray *runs, uint64_t seed, cw_error *error) {
    cw_generator *generator = cw_generator_new(NULL, error);
    pool_adopt(memory, generator, (GDestroyNotify)cw_generator_free);
    cw_game *game = generator ? cw_generate(generator, seed, error) : NULL;
    pool_adopt(memory, game, (GDestroyNotify)cw_game_free);
    const LoadedGame *loaded = game ? game_from_rom(memory, *cw_rom_bytes(cw_game_rom(game)), error) : NULL;
    if (loaded)
        count_play(memory, runs, loaded->emu, seed);
    return loaded;
}

/* ---- Choosing ---- */

/* An operation or a sequence. Those with the same first operation are a list, which that operation heads. */
typedef struct {
    uint16_t operations[LONGEST_SEQUENCE];
    size_t length;
    int next;
    float use;
} Piece;

static Piece pieces[MOST_PIECES];
static int piece_count;
static float neighbours[MOST_PIECES][MOST_PIECES];

static int longest_piece(const uint16_t *operations, size_t length) {
    int best = operations[0];
    for (int i = pieces[best].next; i; i = pieces[i].next)
        if (pieces[i].length > pieces[best].length && pieces[i].length <= length &&
            memcmp(pieces[i].operations, operations, pieces[i].length * sizeof *operations) == 0)
            best = i;
    return best;
}

/* Gives the two neighbours that are best to join. */
static void cut_runs(const GPtrArray *runs, int best[2]) {
    float most = 0;
    memset(neighbours, 0, sizeof neighbours);
    for (int i = 0; i < piece_count; i++)
        pieces[i].use = 0;
    for (guint i = 0; i < runs->len; i++) {
        Run *run = runs->pdata[i];
        int before = -1;
        for (size_t at = 0; at < run->length; at += pieces[before].length) {
            int piece = longest_piece(&run->operations[at], run->length - at);
            pieces[piece].use += weight_of(run->count);
            if (before >= 0) {
                neighbours[before][piece] += weight_of(run->count);
                if (neighbours[before][piece] > most &&
                    pieces[before].length + pieces[piece].length <= LONGEST_SEQUENCE) {
                    most = neighbours[before][piece];
                    best[0] = before;
                    best[1] = piece;
                }
            }
            run->last_piece = before = piece;
        }
    }
}

static void join(const Piece *first, const Piece *second) {
    Piece *joined = &pieces[piece_count], *head = &pieces[first->operations[0]];
    *joined = *first;
    memcpy(&joined->operations[first->length], second->operations, second->length * sizeof(uint16_t));
    joined->length += second->length;
    joined->next = head->next;
    head->next = piece_count++;
}

static void forget_least_used(void) {
    int *least = NULL;
    for (int head = 0; head < OPERATION_COUNT; head++)
        for (int *link = &pieces[head].next; *link; link = &pieces[*link].next)
            if (!least || pieces[*link].use < pieces[*least].use)
                least = link;
    if (least)
        *least = pieces[*least].next;
}

/* Once there are enough, each new sequence takes the place of the one that is least used. */
static void choose_sequences(const GPtrArray *runs) {
    for (piece_count = 0; piece_count < OPERATION_COUNT; piece_count++)
        pieces[piece_count] = (Piece){{(uint16_t)piece_count}, .length = 1};
    for (;;) {
        int best[2] = {-1, -1};
        cut_runs(runs, best);
        if (best[0] < 0 || piece_count == MOST_PIECES)
            return;
        if (piece_count >= OPERATION_COUNT + SEQUENCE_COUNT)
            forget_least_used();
        join(&pieces[best[0]], &pieces[best[1]]);
    }
}

static void add_neighbours_across_jumps(const GPtrArray *runs) {
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        GHashTableIter each;
        g_hash_table_iter_init(&each, run->followers);
        for (void *key = NULL, *count = NULL; g_hash_table_iter_next(&each, &key, &count);) {
            const Run *next = key;
            if (GPOINTER_TO_UINT(count) >= RAREST_RUN)
                neighbours[run->last_piece][longest_piece(next->operations, next->length)] +=
                    weight_of(GPOINTER_TO_UINT(count));
        }
    }
}

/* ---- Writing ---- */

static const char HEAD[] =
    "/* The interpreter's handlers: for each, its number, the handlers that most often follow it, and then "
    "its\n"
    " * operations. Only speed depends on the sequences and on what follows.\n"
    " * `make sequences ARGS=\"ROM...\"` finds them in play, and writes this file. */\n";

/* Operations first. Then sequences in order, but each before those that it starts with. */
static int compare_pieces(const void *one, const void *other) {
    const Piece *first = &pieces[*(const int *)one], *second = &pieces[*(const int *)other];
    if ((first->length == 1) != (second->length == 1))
        return first->length == 1 ? -1 : 1;
    for (size_t i = 0; i < MIN(first->length, second->length); i++)
        if (first->operations[i] != second->operations[i])
            return first->operations[i] - second->operations[i];
    return (int)second->length - (int)first->length;
}

static void write_successors(GString *text, int piece, const GArray *order, float least) {
    float *followers = neighbours[piece];
    least = MAX(least, LEAST_SHARE_OF_HANDLER * pieces[piece].use);
    for (int rank = 0; rank < SUCCESSOR_COUNT; rank++) {
        const int *chosen = (const int *)order->data;
        guint best = 0;
        for (guint i = 1; i < order->len; i++)
            best = followers[chosen[i]] > followers[chosen[best]] ? i : best;
        g_string_append_printf(text, "%s%u", rank ? ", " : "",
                               followers[chosen[best]] > least ? HANDLER_OPERATIONS + best : 0);
        followers[chosen[best]] = 0;
    }
}

static bool write_handlers(const char *path, cw_error *error) {
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(int));
    float all = 0;
    for (int i = 0; i < piece_count; i++) {
        all += pieces[i].use;
        if (i < OPERATION_COUNT || pieces[i].use > 0)
            g_array_append_val(order, i);
    }
    g_array_sort(order, compare_pieces);
    g_autoptr(GString) text = g_string_new(HEAD);
    for (guint i = 0; i < order->len; i++) {
        int number = g_array_index(order, int, i);
        const Piece *piece = &pieces[number];
        g_string_append_printf(text, "%s(%u, (", piece->length > 1 ? "SEQUENCE" : "SINGLE",
                               HANDLER_OPERATIONS + i);
        write_successors(text, number, order, LEAST_SHARE_OF_ALL * all);
        g_string_append_printf(text, "), %zu", piece->length);
        for (size_t k = 0; k < piece->length; k++)
            g_string_append_printf(text, ", 0x%02X", piece->operations[k]);
        g_string_append(text, ")\n");
    }
    return file_write(path, text->str, text->len, error);
}

int main(int argc, char **argv) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    present_run =
        pool_adopt(memory, g_array_new(false, false, sizeof(uint16_t)), (GDestroyNotify)g_array_unref);
    cw_error error = {"Usage: sequences FILE [GAME...]"};
    bool fine = argc > 1;
    for (uint64_t seed = 1; fine && seed <= GENERATED_GAMES; seed++)
        fine = count_generated(memory, runs, seed, &error);
    for (int i = 2; fine && i < argc; i++) {
        const LoadedGame *game = game_load(memory, argv[i], CW_MODEL_AUTO, &error);
        fine = game;
        if (game)
            count_play(memory, runs, game->emu, 2);
    }
    if (fine) {
        choose_sequences(runs);
        add_neighbours_across_jumps(runs);
        fine = write_handlers(argv[1], &error);
    }
    if (!fine)
        fprintf(stderr, "%s\n", error.message);
    return !fine;
}
