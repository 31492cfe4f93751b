/* A ProTracker .mod to a song (format.h). The song is played through here, once, and the cartridge only
 * replays the register writes. Each visit to a pattern becomes a phrase. Equal phrases are stored once, and
 * so are equal runs of writes, which is most notes. */
#include "compile/compiler.h"
#include "compile/voices.h"
#include "gbs/model/mod.h"

#include <string.h>

enum { JUMP = 0xB, BREAK = 0xD, SPEED = 0xF, SLOWEST = 0x1F };
enum { TRACKER_TICKS_A_SECOND = 50, FRAMES_A_SECOND = 60, FIRST_ROW_FRAMES = 7 };
enum {
    LONGEST_PHRASE = 4096,
    FULL_CHUNK = WORLD_BANK_SIZE - LONGEST_PHRASE - 1024,
    MAX_PHRASES = 2048,
    LONGEST_WAIT = 0x7F
};

/* Two equal positions have the same future, which is how a song's own loop is found. */
typedef struct {
    uint8_t order, row, row_frames;
    Voices voices;
} Position;

typedef struct {
    Compiler *compiler;
    const uint8_t *bytes;
    Position at;
    GByteArray *phrase; /* with a break after every run, and none repeated */
    int silent_frames;  /* since the last write */
    GPtrArray *phrases;
    GArray *starts;     /* the Position at which each phrase starts */
    GHashTable *labels; /* a phrase's bytes to its Label */
    Chunk *chunk;
    GHashTable *runs; /* a run's bytes to its offset in `chunk`, plus one */
} Player;

static void read_row(const Player *player, ModCell cells[VOICE_COUNT]) {
    const uint8_t *cell = player->bytes + MOD_PATTERNS_AT +
                          player->bytes[MOD_ORDERS_AT + player->at.order] * MOD_PATTERN_BYTES +
                          player->at.row * VOICE_COUNT * MOD_CELL_BYTES;
    for (int channel = 0; channel < VOICE_COUNT; channel++, cell += MOD_CELL_BYTES)
        cells[channel] = (ModCell){.period = (cell[0] & 0xF) << 8 | cell[1],
                                   .instrument = (cell[0] & 0xF0) | cell[2] >> 4,
                                   .effect = cell[2] & 0xF,
                                   .argument = cell[3]};
}

static void write_wait(Player *player) {
    for (; player->silent_frames > 0; player->silent_frames -= LONGEST_WAIT) {
        uint8_t wait = (uint8_t)(WORLD_SONG_WAIT + MIN(player->silent_frames, LONGEST_WAIT));
        g_byte_array_append(player->phrase, &wait, 1);
    }
    player->silent_frames = 0;
}

/* Moves to the next row. Returns whether that is in the same visit to the pattern. */
static bool advance(Position *at, const ModCell cells[VOICE_COUNT]) {
    int order = -1;
    int row = -1;
    for (int channel = 0; channel < VOICE_COUNT; channel++) {
        int argument = cells[channel].argument;
        if (cells[channel].effect == JUMP)
            order = argument;
        else if (cells[channel].effect == BREAK)
            row = (argument >> 4) * 10 + (argument & 0xF);
    }
    if (order < 0 && row < 0 && ++at->row < MOD_ROWS)
        return true;
    at->order = (uint8_t)(order < 0 ? at->order + 1 : order);
    at->row = (uint8_t)(row < 0 || row >= MOD_ROWS ? 0 : row);
    return false;
}

/* GB Studio turns a tracker's ticks into frames, and rounds down. */
static uint8_t frames_for_speed(int ticks) {
    return (uint8_t)(ticks * FRAMES_A_SECOND / TRACKER_TICKS_A_SECOND);
}

static bool play_row(Player *player, GByteArray *writes) {
    ModCell cells[VOICE_COUNT];
    read_row(player, cells);
    for (int channel = 0; channel < VOICE_COUNT; channel++)
        if (cells[channel].effect == SPEED && cells[channel].argument && cells[channel].argument <= SLOWEST)
            player->at.row_frames = frames_for_speed(cells[channel].argument);
    for (int frame = 0; frame < player->at.row_frames; frame++) {
        for (int channel = 0; channel < VOICE_COUNT; channel++) {
            /* After a row's first frame, only an effect can write. */
            if (frame > 0 && !cells[channel].argument)
                continue;
            voices_play(&player->at.voices, channel, &cells[channel], frame, writes);
            if (!writes->len)
                continue;
            write_wait(player);
            g_byte_array_append(player->phrase, writes->data, writes->len);
            g_byte_array_append(player->phrase, (const uint8_t[]){WORLD_SONG_BREAK}, 1);
            g_byte_array_set_size(writes, 0);
        }
        player->silent_frames++;
    }
    return advance(&player->at, cells);
}

/* Returns whether it was written out, and not as a repeat. */
static bool store_run(Player *player, const uint8_t *run, size_t size, bool follows_a_run) {
    GByteArray *bytes = player->chunk->bytes;
    g_autoptr(GBytes) wanted = g_bytes_new_static(run, size);
    guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(player->runs, wanted));
    if (earlier) {
        guint distance = bytes->len - (earlier - 1);
        g_byte_array_append(bytes, (const uint8_t[]){WORLD_SONG_AGAIN + (distance >> 8), distance & 0xFF}, 2);
        return false;
    }
    g_byte_array_append(bytes, (const uint8_t[]){WORLD_SONG_BREAK}, follows_a_run);
    g_hash_table_insert(player->runs, g_bytes_new(run, size), GUINT_TO_POINTER(bytes->len + 1));
    g_byte_array_append(bytes, run, (guint)size);
    return true;
}

static Label *store_phrase(Player *player) {
    if (!player->chunk || player->chunk->bytes->len > FULL_CHUNK) {
        player->chunk = linker_chunk(player->compiler->linker, NULL, NULL, 0);
        g_hash_table_remove_all(player->runs);
    }
    Label *label = pool_one(player->compiler->scratch, Label);
    *label = (Label){player->chunk, player->chunk->bytes->len};
    bool follows_a_run = false;
    for (const uint8_t *next = player->phrase->data; next < player->phrase->data + player->phrase->len;
         next++) {
        const uint8_t *run = next;
        while (*next >= WORLD_SONG_FIRST_REGISTER && *next < WORLD_SONG_AGAIN)
            next += 2;
        follows_a_run = next > run && store_run(player, run, (size_t)(next - run), follows_a_run);
        g_byte_array_append(player->chunk->bytes, run, next == run);
    }
    return label;
}

static void play_phrase(Player *player) {
    g_autoptr(GByteArray) writes = g_byte_array_new();
    g_array_append_val(player->starts, player->at);
    g_byte_array_set_size(player->phrase, 0);
    while (play_row(player, writes) && player->phrase->len < LONGEST_PHRASE)
        continue;
    write_wait(player);
    g_byte_array_append(player->phrase, (const uint8_t[]){0}, 1);
    g_autoptr(GBytes) bytes = g_bytes_new(player->phrase->data, player->phrase->len);
    if (!g_hash_table_contains(player->labels, bytes))
        g_hash_table_insert(player->labels, g_bytes_ref(bytes), store_phrase(player));
    g_ptr_array_add(player->phrases, g_hash_table_lookup(player->labels, bytes));
}

static GHashTable *new_bytes_table(void) {
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static int earlier_visit(const Player *player) {
    for (guint i = 0; i < player->starts->len; i++)
        if (!memcmp(&g_array_index(player->starts, Position, i), &player->at, sizeof(Position)))
            return (int)i;
    return -1;
}

static const Label *write_order(Player *player, const char *symbol, int loop) {
    Linker *linker = player->compiler->linker;
    guint count = player->phrases->len;
    const WorldSongEnd end = {.back = (uint16_t)((count - (guint)MAX(loop, 0)) * sizeof(WorldFar)),
                              .always_repeats = loop >= 0};
    Chunk *chunk = linker_chunk(linker, symbol, NULL, count * sizeof(WorldFar));
    g_byte_array_append(chunk->bytes, (const uint8_t *)&end, sizeof end);
    for (guint i = 0; i < count; i++)
        linker_point(linker, chunk, i * sizeof(WorldFar), player->phrases->pdata[i]);
    return &chunk->start;
}

const Label *compile_song(Compiler *compiler, const GbsPlace *place, const GbsAsset *song) {
    const Label **label = &compiler->songs[song->index];
    if (*label || compiler->has_failed)
        return *label;
    const char *problem = mod_problem(song->bytes, song->size);
    if (problem) {
        compiler_refuse(compiler, place, "%s %s", song->path, problem);
        return NULL;
    }
    g_autoptr(GByteArray) phrase = g_byte_array_new();
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    g_autoptr(GArray) starts = g_array_new(false, false, sizeof(Position));
    g_autoptr(GHashTable) labels = new_bytes_table();
    g_autoptr(GHashTable) runs = new_bytes_table();
    Player player = {.compiler = compiler,
                     .bytes = song->bytes,
                     .at = {.row_frames = FIRST_ROW_FRAMES, .voices = voices_start()},
                     .phrase = phrase,
                     .phrases = phrases,
                     .starts = starts,
                     .labels = labels,
                     .runs = runs};
    int loop = -1;
    while (player.at.order < song->bytes[MOD_ORDER_COUNT_AT] && (loop = earlier_visit(&player)) < 0) {
        if (phrases->len == MAX_PHRASES) {
            compiler_refuse(compiler, place,
                            "%s is too long: the limit is %d patterns played, jumps included", song->path,
                            MAX_PHRASES);
            return NULL;
        }
        play_phrase(&player);
    }
    *label = write_order(&player, pool_printf(compiler->scratch, "song_%d", song->index), loop);
    return *label;
}
