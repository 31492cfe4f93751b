#include "support/judge.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glib.h>
#include <libretro-common/libretro.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct Judge {
    JudgeKind kind;
    JudgeMode mode;
    void *library;
    void (*run)(void);
    uint8_t *rom; /* mGBA keeps a pointer to it */
    size_t rom_size;
    uint8_t *work_ram;
    unsigned buttons;
    enum retro_pixel_format format;
    const uint8_t *frame; /* the core's own buffer, so that a bench pays for no copy */
    size_t pitch;
    int lowest_sample, highest_sample;
};

static Judge *open_judges[JUDGE_KIND_COUNT];

/* libretro's callbacks carry no context: this is the judge whose core is being called. */
static Judge *current;

#define CORE(core, name) (__extension__(__typeof__(&(name))) dlsym((core)->library, #name))

const char *judge_name(JudgeKind kind) {
    return kind == JUDGE_GAMBATTE ? "Gambatte" : "mGBA";
}

static const char *option_value(const char *key) {
    const bool colour = current->mode == JUDGE_COLOUR;
    const char *const options[][2] = {
        {"gambatte_gb_hwmode", colour ? "Auto" : "GB"},
        {"gambatte_gb_colorization", "disabled"},
        {"gambatte_gbc_color_correction", "disabled"},
        {"mgba_gb_model", colour ? "Game Boy Color" : "Game Boy"},
        {"mgba_gb_colors", "Grayscale"},
        {"mgba_sgb_borders", "OFF"},
        {"mgba_use_bios", "OFF"},
        {"mgba_allow_opposing_directions", "yes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        if (strcmp(key, options[i][0]) == 0)
            return options[i][1];
    }
    return NULL;
}

static void find_work_ram(const struct retro_memory_map *map) {
    for (unsigned i = 0; i < map->num_descriptors; i++) {
        if (map->descriptors[i].start == 0xC000)
            current->work_ram = (uint8_t *)map->descriptors[i].ptr + map->descriptors[i].offset;
    }
}

static void on_log(enum retro_log_level level, const char *format, ...) {
    (void)level;
    (void)format;
}

static bool on_environment(unsigned command, void *data) {
    switch (command) {
    case RETRO_ENVIRONMENT_GET_VARIABLE: {
        struct retro_variable *variable = data;
        variable->value = option_value(variable->key);
        return variable->value != NULL;
    }
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        current->format = *(const enum retro_pixel_format *)data;
        return true;
    case RETRO_ENVIRONMENT_GET_CAN_DUPE:
        *(bool *)data = true;
        return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = on_log;
        return true;
    case RETRO_ENVIRONMENT_SET_MEMORY_MAPS:
        find_work_ram(data);
        return true;
    default:
        return false;
    }
}

static void on_video(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    if (pixels && width == JUDGE_WIDTH && height == JUDGE_HEIGHT) {
        current->frame = pixels;
        current->pitch = pitch;
    }
}

static size_t on_samples(const int16_t *samples, size_t pairs) {
    /* A sparse look is enough to hear a tone, and keeps this out of the judges' bench times. */
    for (size_t i = 0; i < pairs * 2; i += 31) {
        current->lowest_sample = MIN(current->lowest_sample, samples[i]);
        current->highest_sample = MAX(current->highest_sample, samples[i]);
    }
    return pairs;
}

static void on_sample(int16_t left, int16_t right) {
    on_samples((const int16_t[]){left, right}, 1);
}

static void on_poll(void) {
}

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    static const unsigned ids[8] = {
        RETRO_DEVICE_ID_JOYPAD_RIGHT,  RETRO_DEVICE_ID_JOYPAD_LEFT,  RETRO_DEVICE_ID_JOYPAD_UP,
        RETRO_DEVICE_ID_JOYPAD_DOWN,   RETRO_DEVICE_ID_JOYPAD_A,     RETRO_DEVICE_ID_JOYPAD_B,
        RETRO_DEVICE_ID_JOYPAD_SELECT, RETRO_DEVICE_ID_JOYPAD_START,
    };
    (void)index;
    for (unsigned bit = 0; bit < 8 && port == 0 && device == RETRO_DEVICE_JOYPAD; bit++) {
        if (ids[bit] == id)
            return (int16_t)(current->buttons >> bit & 1);
    }
    return 0;
}

static void *open_library(JudgeKind kind) {
    const char *file = kind == JUDGE_GAMBATTE ? "gambatte_libretro.so" : "mgba_libretro.so";
    const char *folder = g_getenv("CARTWRIGHT_LIBRETRO");
    const char *const folders[] = {folder ? folder : "/usr/lib/libretro",
                                   "/usr/lib/x86_64-linux-gnu/libretro",
                                   "/usr/lib/aarch64-linux-gnu/libretro"};
    void *library = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(folders) && !library; i++) {
        g_autofree char *path = g_build_filename(folders[i], file, NULL);
        library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    }
    return library;
}

/* Gambatte describes each ROM on standard output, where results belong. */
static bool load_quietly(Judge *core, const struct retro_game_info *game) {
    fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    const bool loaded = CORE(core, retro_load_game)(game);
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(nowhere);
    close(output);
    return loaded;
}

static bool start_core(Judge *core) {
    current = core;
    CORE(core, retro_set_environment)(on_environment);
    CORE(core, retro_set_video_refresh)(on_video);
    CORE(core, retro_set_audio_sample)(on_sample);
    CORE(core, retro_set_audio_sample_batch)(on_samples);
    CORE(core, retro_set_input_poll)(on_poll);
    CORE(core, retro_set_input_state)(on_input);
    CORE(core, retro_init)();
    const struct retro_game_info game = {.path = "game.gb", .data = core->rom, .size = core->rom_size};
    if (!load_quietly(core, &game))
        return false;
    core->run = CORE(core, retro_run);
    return true;
}

Judge *judge_open(JudgeKind kind, const uint8_t *rom, size_t rom_size, JudgeMode mode) {
    void *library = open_judges[kind] ? NULL : open_library(kind);
    if (!library) {
        fprintf(stderr, "%s is %s\n", judge_name(kind),
                open_judges[kind] ? "already open" : "not installed (libretro-gambatte, libretro-mgba)");
        return NULL;
    }
    Judge *core = open_judges[kind] = g_new(Judge, 1);
    *core = (Judge){.kind = kind,
                    .mode = mode,
                    .library = library,
                    .rom = g_memdup2(rom, rom_size),
                    .rom_size = rom_size};
    judge_sound_swing(core);
    if (!start_core(core)) {
        fprintf(stderr, "%s refuses the ROM\n", judge_name(kind));
        judge_close(core);
        return NULL;
    }
    return core;
}

static void stop_core(Judge *core) {
    current = core;
    if (core->run)
        CORE(core, retro_unload_game)();
    CORE(core, retro_deinit)();
    core->frame = core->work_ram = NULL;
}

void judge_close(Judge *core) {
    if (!core)
        return;
    stop_core(core);
    dlclose(core->library);
    open_judges[core->kind] = current = NULL;
    g_free(core->rom);
    g_free(core);
}

void judge_step(Judge *core, unsigned frames, unsigned buttons) {
    current = core;
    core->buttons = buttons;
    for (unsigned i = 0; i < frames; i++)
        core->run();
}

void judge_reset(Judge *core) {
    size_t size = 0;
    const uint8_t *ram = judge_cartridge_ram(core, &size);
    g_autofree uint8_t *saved = g_memdup2(ram, size);
    stop_core(core);
    start_core(core);
    if (saved)
        judge_set_cartridge_ram(core, saved, size);
}

void judge_play(Judge *core, const cw_inputs *inputs) {
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    for (size_t i = 0; i < count; i++) {
        if (steps[i].reset)
            judge_reset(core);
        judge_step(core, steps[i].frames, steps[i].buttons);
    }
}

uint8_t *judge_work_ram(Judge *core) {
    current = core;
    return core->work_ram ? core->work_ram : CORE(core, retro_get_memory_data)(RETRO_MEMORY_SYSTEM_RAM);
}

uint8_t *judge_cartridge_ram(Judge *core, size_t *size) {
    current = core;
    *size = CORE(core, retro_get_memory_size)(RETRO_MEMORY_SAVE_RAM);
    return *size ? CORE(core, retro_get_memory_data)(RETRO_MEMORY_SAVE_RAM) : NULL;
}

uint8_t judge_read(Judge *core, uint16_t address) {
    g_assert(address >= 0xA000 && address < 0xE000);
    if (address >= 0xC000)
        return judge_work_ram(core)[address - 0xC000];
    size_t size = 0;
    const uint8_t *ram = judge_cartridge_ram(core, &size);
    return address - 0xA000U < size ? ram[address - 0xA000] : 0xFF;
}

bool judge_set_cartridge_ram(Judge *core, const uint8_t *bytes, size_t size) {
    size_t room = 0;
    uint8_t *ram = judge_cartridge_ram(core, &room);
    if (!ram || size > room)
        return false;
    memcpy(ram, bytes, size);
    return true;
}

static void read_pixel(const Judge *core, size_t index, uint8_t rgb[3]) {
    if (!core->frame) {
        memset(rgb, 0xFF, 3);
        return;
    }
    const uint8_t *row = core->frame + index / JUDGE_WIDTH * core->pitch;
    const size_t x = index % JUDGE_WIDTH;
    const bool wide = core->format == RETRO_PIXEL_FORMAT_XRGB8888;
    uint32_t pixel = 0;
    memcpy(&pixel, row + x * (wide ? 4 : 2), wide ? 4 : 2);
    static const unsigned shifts[2][3] = {{11, 6, 0}, {19, 11, 3}};
    for (int channel = 0; channel < 3; channel++) {
        const unsigned level = pixel >> shifts[wide][channel] & 31;
        rgb[channel] = (uint8_t)(level << 3 | level >> 2);
    }
}

void judge_screen_rgb(const Judge *core, uint8_t rgb[JUDGE_PIXELS * 3]) {
    for (size_t i = 0; i < JUDGE_PIXELS; i++)
        read_pixel(core, i, &rgb[i * 3]);
}

void judge_screen_shades(const Judge *core, uint8_t shades[JUDGE_PIXELS]) {
    for (size_t i = 0; i < JUDGE_PIXELS; i++) {
        uint8_t rgb[3];
        read_pixel(core, i, rgb);
        shades[i] = (uint8_t)(3 - (rgb[1] + 42) / 85);
    }
}

int judge_sound_swing(Judge *core) {
    const int swing = MAX(core->highest_sample - core->lowest_sample, 0);
    core->lowest_sample = INT16_MAX;
    core->highest_sample = INT16_MIN;
    return swing;
}
