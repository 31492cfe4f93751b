/* What is here describes files that exist already, so it keeps its own numbers and does not follow the code
 * that writes them today. */
#include "base/output/released.h"

#include "base/json.h"
#include "base/pngfile.h"

#include <string.h>

enum { SCREEN_WIDTH = 160, SCREEN_HEIGHT = 144, LARGEST_FILE_MIB = 1024 };

/* The first row with a pattern that one of a folder's files matches names its writer. */
static const struct {
    const char *pattern, *writer;
} FOLDERS[] = {
    {"report.json", "playtest"},    {"pack.json", "import"},   {"critique.json", "rules critique"},
    {"project/*.gbsres", "export"}, {"game.sym", "generate"},  {"game.html", "generate"},
    {"game.json", "generate"},      {"cover.png", "generate"}, {"*.gbsproj", "cw_project_save"},
    {"*.png", "pack preview"},
};

const char *writer_of_paths(const char *const *paths) {
    for (size_t row = 0; row < G_N_ELEMENTS(FOLDERS); row++)
        for (const char *const *path = paths; *path; path++)
            if (g_pattern_match_simple(FOLDERS[row].pattern, *path))
                return FOLDERS[row].writer;
    return "check"; /* Its witnesses, of which there may be none. */
}

static bool is_in_batch(const char *folder) {
    g_autofree char *games = g_path_get_dirname(folder), *batch = g_path_get_dirname(games);
    g_autoptr(GDir) listing = g_str_has_suffix(games, "/games") ? g_dir_open(batch, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_pattern_match_simple("shard-*-of-*.json", name))
            return true;
    return false;
}

const char *released_writer_of_folder(const char *folder, const char *const *paths) {
    const char *writer = writer_of_paths(paths);
    return !strcmp(writer, "generate") && is_in_batch(folder) ? "batch" : writer;
}

#define HAS_AT(file, offset, text) has_at((file), (offset), (text), sizeof(text) - 1)
#define HAS(file, text) (memmem((file)->data, (file)->size, (text), sizeof(text) - 1) != NULL)

static bool has_at(const cw_buffer *file, size_t offset, const char *bytes, size_t size) {
    return file->size >= offset + size && !memcmp(file->data + offset, bytes, size);
}

static uint32_t little_endian(const cw_buffer *file, size_t offset, size_t size) {
    uint32_t value = 0;
    while (size--)
        value = value << 8 | file->data[offset + size];
    return value;
}

static bool is_same(const cw_buffer *one, const cw_buffer *other) {
    return one->size == other->size && !memcmp(one->data, other->data, one->size);
}

/* A ROM has our descriptor, and its header holds the sum of its bytes. */
static bool is_rom(const cw_buffer *file) {
    enum { SUM = 0x14E, DESCRIPTOR = 0x150 };
    if (!HAS_AT(file, DESCRIPTOR, "CWRT"))
        return false;
    uint16_t sum = 0;
    for (size_t i = 0; i < file->size; i++)
        sum += i == SUM || i == SUM + 1 ? 0 : file->data[i];
    return sum == (file->data[SUM] << 8 | file->data[SUM + 1]);
}

static bool has_arena_scenes(const cw_buffer *file) {
    return HAS(file, "Controls\0") && HAS(file, "Title\0") && HAS(file, "Arena\0");
}

static bool is_built_rom(const cw_buffer *file) {
    return is_rom(file) && !has_arena_scenes(file);
}

static bool is_arena_rom(const cw_buffer *file) {
    return is_rom(file) && has_arena_scenes(file);
}

static bool is_symbols(const cw_buffer *file) {
    return HAS(file, " world_tick\n") &&
           !g_regex_match_simple("^(?![0-9A-F]{2}:[0-9A-F]{4} \\w+$)", (const char *)file->data,
                                 G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* A page ended with a comment that held the checksum of the rest. */
static bool is_sealed(const cw_buffer *file) {
    const char *text = (const char *)file->data, *seal = g_strrstr(text, "<!-- Cartwright ");
    if (!seal)
        return false;
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, seal - text);
    g_autofree char *expected = g_strconcat("<!-- Cartwright ", checksum, " -->\n", NULL);
    return !strcmp(seal, expected);
}

static bool is_play_page(const cw_buffer *file) {
    return is_sealed(file) && HAS(file, "<meta name=\"theme-color\" content=\"#101019\">");
}

static bool is_arena_page(const cw_buffer *file) {
    return is_sealed(file) && HAS(file, "content=\"Cartwright\">\n<title>The Arena</title>");
}

static bool is_batch_page(const cw_buffer *file) {
    return is_sealed(file) && HAS(file, "<title>A batch of Cartwright games</title>");
}

static bool is_plot(const cw_buffer *file) {
    return is_sealed(file) && HAS_AT(file, 0, "<svg ");
}

/* Another program, or an editor's save, does not give the very bytes of our encoder. */
static bool decode_own_png(Pool *memory, const cw_buffer *file, Image *image) {
    if (!pngfile_decode(memory, file->data, file->size, "", image, NULL))
        return false;
    g_auto(cw_buffer) again = pngfile_from_image(image);
    return is_same(file, &again);
}

static bool is_screenshot(const cw_buffer *file) {
    g_autoptr(Pool) memory = pool_new();
    Image image;
    return decode_own_png(memory, file, &image) && image.width == SCREEN_WIDTH &&
           image.height == SCREEN_HEIGHT;
}

static bool is_map(const cw_buffer *file) {
    enum { PAPER = 0x1C2130 };
    g_autoptr(Pool) memory = pool_new();
    Image image;
    return decode_own_png(memory, file, &image) && image_get(&image, 0, 0) == PAPER;
}

static bool is_state(const cw_buffer *file) {
    enum { KEYS_FOR_ANY_ROM = 3, KEYS_FOR_OUR_ROM = 8 };
    g_autoptr(json_t) state = HAS_AT(file, 0, "{\n  \"version\": 1,\n  \"frames\": ")
                                  ? jsonfile_parse(file->data, file->size, "", NULL)
                                  : NULL;
    if (json_object_size(state) != KEYS_FOR_ANY_ROM && json_object_size(state) != KEYS_FOR_OUR_ROM)
        return false;
    g_auto(cw_buffer) again = jsonfile_format(state, JSON_INDENT(2));
    return json_object_get(state, "status") && is_same(file, &again);
}

static bool is_enlarged_screen(uint32_t width, uint32_t height) {
    return width % SCREEN_WIDTH == 0 && height == width / SCREEN_WIDTH * SCREEN_HEIGHT;
}

/* It loops, and has no global palette. */
static bool is_gif(const cw_buffer *file) {
    enum { WIDTH = 6, HEIGHT = 8, FLAGS = 10 };
    return HAS_AT(file, 0, "GIF89a") && HAS_AT(file, FLAGS, "\x77\0\0\x21\xFF\x0BNETSCAPE2.0") &&
           is_enlarged_screen(little_endian(file, WIDTH, 2), little_endian(file, HEIGHT, 2));
}

/* x264 writes its settings into the video. */
static bool is_mp4(const cw_buffer *file) {
    return HAS_AT(file, 4, "ftypisom") && HAS(file, " subme=2 ") && HAS(file, " threads=2 ") &&
           HAS(file, " crf=20.0 ");
}

/* A bare header for 16-bit stereo at 48 kHz, which other programs write too; but ours lasts a whole number
 * of the Game Boy's frames, less a lag at power-on, and theirs often a round number of milliseconds. */
static bool is_wav(const cw_buffer *file) {
    enum { HEADER = 44, PAIR = 4, RATE = 48000, CLOCK_RATE = 4194304, FRAME_CLOCKS = 70224, MOST_LAG = 64 };
    if (file->size <= HEADER ||
        !HAS_AT(file, 8, "WAVEfmt \x10\0\0\0\1\0\2\0\x80\xBB\0\0\0\xEE\2\0\4\0\x10\0data") ||
        little_endian(file, HEADER - 4, 4) != file->size - HEADER)
        return false;
    uint64_t pairs = (file->size - HEADER) / PAIR;
    uint64_t frames = (pairs + MOST_LAG) * CLOCK_RATE / ((uint64_t)FRAME_CLOCKS * RATE);
    return pairs <= frames * FRAME_CLOCKS * RATE / CLOCK_RATE + 1 && pairs % (RATE / 100) != 0;
}

static const struct {
    const char *writer;
    bool (*wrote)(const cw_buffer *file);
} FILES[] = {
    {"build", is_built_rom},           {"build", is_symbols},
    {"check --map", is_map},           {"play", is_play_page},
    {"rules cartridge", is_arena_rom}, {"rules cartridge", is_symbols},
    {"rules judge --plot", is_plot},   {"rules play", is_arena_page},
    {"run --audio", is_wav},           {"run --screenshot", is_screenshot},
    {"run --state", is_state},         {"run --video", is_gif},
    {"run --video", is_mp4},           {"summarize --html", is_batch_page},
};

bool released_wrote_file(const char *writer, const char *path) {
    g_auto(cw_buffer) file = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        if (!strcmp(FILES[i].writer, writer) &&
            (file.data || file_read(path, LARGEST_FILE_MIB * MEBIBYTE, &file, NULL)) && FILES[i].wrote(&file))
            return true;
    return false;
}
