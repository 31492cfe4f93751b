#include "playtest/know/studio_rom.h"

#include "base/error.h"
#include "base/hash.h"
#include "playtest/know/studio_vm.h"

enum { MAP_BYTES = 32 * 32 };
enum {
    ACTOR_SLOTS = 21,
    ACTOR_X = 1,
    ACTOR_Y = 3,
    ACTOR_DIRECTION = 5,
    ACTOR_BOX = 6,
    FIRST_FINE_ACTOR_SIZE = 56
};
enum { VARIABLE_BYTES = 2 * 768, TEXT_BYTES = 255, BOOT_FRAMES = 600 };

static const char PANIC[] = "KERNEL PANIC";

enum {
    SCENE,
    ACTORS,
    ACTOR_COUNT,
    VARIABLES,
    LOCK,
    FADE,
    WINDOW,
    WINDOW_GOAL,
    TEXT,
    TEXT_DRAWN,
    FIELD_COUNT
};

static const struct {
    const char *symbol;
    size_t size;
} FIELDS[FIELD_COUNT] = {
    [SCENE] = {"_current_scene", 3},        [ACTORS] = {"_actors", ACTOR_SLOTS},
    [ACTOR_COUNT] = {"_actors_len", 1},     [VARIABLES] = {"_script_memory", VARIABLE_BYTES},
    [LOCK] = {"_vm_lock_state", 1},         [FADE] = {"_fade_running", 1},
    [WINDOW] = {"_win_pos_y", 1},           [WINDOW_GOAL] = {"_win_dest_pos_y", 1},
    [TEXT] = {"_ui_text_data", TEXT_BYTES}, [TEXT_DRAWN] = {"_text_drawn", 1},
};

typedef struct {
    size_t at[FIELD_COUNT]; /* offsets into work RAM */
    size_t actor_size;
    int tile_shift;
    GHashTable *scenes; /* a scene's address to its KnownScene */
    StudioVm vm;
    size_t grid, exception, fade_level; /* offsets that a ROM may lack; then 0 */
} Layout;

static const uint8_t *work_ram(const cw_emu *emu) {
    size_t size = 0;
    return cw_emu_memory(emu, CW_MEMORY_WORK, &size);
}

static int actor_tile(const Layout *layout, const uint8_t *ram, size_t actor, size_t field) {
    return (int)word_at(&ram[layout->at[ACTORS] + actor * layout->actor_size + field]) >> layout->tile_shift;
}

static unsigned scene_address(const Layout *layout, const uint8_t *ram) {
    return (unsigned)ram[layout->at[SCENE]] << 16 | word_at(&ram[layout->at[SCENE] + 1]);
}

/* Only letters count, since the compiler changes spacing and adds codes, and numbers are filled in. An avatar
 * is letters too, but of another font. */
uint64_t studio_rom_line(const char *text, size_t most_bytes) {
    enum { FONT_CODE = 2 };
    uint64_t hash = 1;
    for (size_t i = 0; i < most_bytes && text[i]; i++)
        hash = text[i] == FONT_CODE ? 1 : g_ascii_isalpha(text[i]) ? hash_pair(hash, (uint8_t)text[i]) : hash;
    return hash;
}

static GameStatus locate(const Knowledge *knowledge, const cw_emu *emu) {
    const Layout *layout = knowledge->layout;
    const uint8_t *ram = work_ram(emu);
    const KnownScene *scene =
        g_hash_table_lookup(layout->scenes, GUINT_TO_POINTER(scene_address(layout, ram)));
    GameStatus here = {.scene = scene ? (int)(scene - knowledge->scenes) : NO_SCENE,
                       .x = actor_tile(layout, ram, 0, ACTOR_X),
                       .y = actor_tile(layout, ram, 0, ACTOR_Y),
                       .changing = ram[layout->at[FADE]],
                       .busy = ram[layout->at[LOCK]]};
    /* While a scene loads, no fade and no script runs. What asked for it stays noted until a script does. */
    here.may_be_loading = layout->exception && ram[layout->exception];
    here.changing |= here.may_be_loading && layout->fade_level && ram[layout->fade_level];
    bool has_window = ram[layout->at[WINDOW]] < CW_SCREEN_HEIGHT;
    studio_vm_look(&layout->vm, emu, has_window, &here);
    if (has_window)
        here.line = studio_rom_line((const char *)&ram[layout->at[TEXT]], TEXT_BYTES);
    if (has_window && here.busy) {
        bool is_typed = ram[layout->at[TEXT_DRAWN]];
        here.waiting |= is_typed && ram[layout->at[WINDOW]] == ram[layout->at[WINDOW_GOAL]];
        here.hurry = is_typed ? 0 : CW_BUTTON_A;
    }
    return here;
}

/* 4.2 has other flags, and gives a box in words of its finer units. Before, a box is in bytes of pixels. */
static Body read_body(const Layout *layout, const uint8_t *actor) {
    enum { LEFT, RIGHT, TOP, BOTTOM, EDGES };
    enum { OLD_DISABLED = 0x08, OLD_SOLID = 0x20, NEW_SOLID = 0x08, NEW_DISABLED = 0x40 };
    bool is_new = layout->actor_size >= FIRST_FINE_ACTOR_SIZE;
    int shift = layout->tile_shift - 3, edges[EDGES];
    for (int i = 0; i < EDGES; i++)
        edges[i] =
            is_new ? (int16_t)word_at(&actor[ACTOR_BOX + 2 * i]) >> shift : (int8_t)actor[ACTOR_BOX + i];
    return (Body){(int)word_at(&actor[ACTOR_X]) >> shift,
                  (int)word_at(&actor[ACTOR_Y]) >> shift,
                  {edges[LEFT], edges[TOP], edges[RIGHT] - edges[LEFT] + 1, edges[BOTTOM] - edges[TOP] + 1},
                  !(actor[0] & (is_new ? NEW_DISABLED : OLD_DISABLED)),
                  actor[0] & (is_new ? NEW_SOLID : OLD_SOLID)};
}

static void read_bodies(const Knowledge *knowledge, const cw_emu *emu, Bodies *bodies) {
    static const uint8_t FACINGS[] = {CW_BUTTON_DOWN, CW_BUTTON_RIGHT, CW_BUTTON_UP, CW_BUTTON_LEFT};
    const Layout *layout = knowledge->layout;
    const uint8_t *ram = work_ram(emu), *actors = &ram[layout->at[ACTORS]];
    bodies->count = CLAMP(ram[layout->at[ACTOR_COUNT]], 1, ACTOR_SLOTS);
    bodies->stride = layout->grid && ram[layout->grid] == 2 * TILE_PIXELS ? 2 : 1;
    bodies->facing = FACINGS[actors[ACTOR_DIRECTION] % sizeof FACINGS];
    for (int i = 0; i < bodies->count; i++)
        bodies->items[i] = read_body(layout, &actors[(size_t)i * layout->actor_size]);
}

/* Nothing says which actors wander, so their tiles join the variables and the search finds out. */
static void read_state(const Knowledge *knowledge, const cw_emu *emu, uint8_t *state) {
    const Layout *layout = knowledge->layout;
    const uint8_t *ram = work_ram(emu);
    memcpy(state, &ram[layout->at[VARIABLES]], VARIABLE_BYTES);
    for (size_t actor = 0; actor < ACTOR_SLOTS; actor++) {
        bool present = actor > 0 && actor < ram[layout->at[ACTOR_COUNT]];
        state[VARIABLE_BYTES + 2 * actor] = present ? (uint8_t)actor_tile(layout, ram, actor, ACTOR_X) : 0;
        state[VARIABLE_BYTES + 2 * actor + 1] =
            present ? (uint8_t)actor_tile(layout, ram, actor, ACTOR_Y) : 0;
    }
}

static bool find_fields(Layout *layout, const Symbols *symbols, cw_error *error) {
    for (int field = 0; field < FIELD_COUNT; field++) {
        const Symbol *symbol = symbols_find(symbols, FIELDS[field].symbol);
        if (!symbol || symbol_ram_offset(symbol) + FIELDS[field].size > WORK_RAM_SIZE)
            return error_set(error, "it has no %s in work RAM, so it is not from GB Studio 3 or 4",
                             FIELDS[field].symbol);
        layout->at[field] = symbol_ram_offset(symbol);
    }
    layout->vm = studio_vm_find(symbols);
    layout->grid = symbols_in_ram(symbols, "_topdown_grid", 1);
    layout->exception = symbols_in_ram(symbols, "_vm_exception_code", 1);
    layout->fade_level = symbols_in_ram(symbols, "_fade_timer", 1);
    layout->actor_size = symbols_room_at(symbols, layout->at[ACTORS]) / ACTOR_SLOTS;
    layout->tile_shift = layout->actor_size >= FIRST_FINE_ACTOR_SIZE ? 8 : 7;
    return layout->actor_size >= ACTOR_Y + 2 || error_set(error, "its _actors has no room for the actors");
}

/* Before 3.1 a scene's symbol is its number. */
static const GbsScene *find_source(const GbsProject *project, const char *symbol) {
    for (int i = 0; project && i < project->scene_count; i++) {
        const char *named = json_string_value(json_object_get(project->scenes[i]->source, "symbol"));
        g_autofree char *numbered = g_strdup_printf("scene_%d", i);
        if (!strcmp(symbol, named ? named : numbered))
            return project->scenes[i];
    }
    return NULL;
}

/* A scene is whatever has collisions. Its record starts with its width and height. */
static void find_scenes(Pool *memory, Knowledge *knowledge, GHashTable *by_address, const Symbols *symbols,
                        const cw_emu *emu, const GbsProject *project) {
    size_t rom_size = 0;
    const uint8_t *rom = cw_emu_memory(emu, CW_MEMORY_ROM, &rom_size);
    g_autoptr(GArray) addresses = g_array_new(false, false, sizeof(uint32_t));
    for (const Symbol *symbol = symbols->items; symbol < symbols->items + symbols->count; symbol++) {
        g_autofree char *collisions = g_strconcat(symbol->name, "_collisions", NULL);
        size_t offset = symbol_rom_offset(symbol->address);
        if (g_str_has_prefix(symbol->name, "__") || !symbols_find(symbols, collisions) ||
            offset + 2 > rom_size)
            continue;
        const char *name = symbol->name + (symbol->name[0] == '_');
        const GbsScene *source = find_source(project, name);
        if (!strcmp(name, GBS_ENDING_SYMBOL))
            knowledge->ending = knowledge->scene_count;
        *pool_append(memory, knowledge->scenes, knowledge->scene_count) =
            (KnownScene){source ? source->id : name, source && *source->name ? source->name : name,
                         rom[offset], rom[offset + 1], source};
        g_array_append_val(addresses, symbol->address);
    }
    for (guint i = 0; i < addresses->len; i++)
        g_hash_table_insert(by_address, GUINT_TO_POINTER(g_array_index(addresses, uint32_t, i)),
                            &knowledge->scenes[i]);
}

static bool boots_into_a_scene(const Knowledge *knowledge, const cw_emu *start) {
    g_autoptr(cw_emu) emu = cw_emu_clone(start);
    for (int frame = 0; frame < BOOT_FRAMES && locate(knowledge, emu).scene == NO_SCENE; frame++)
        cw_emu_step(emu, 1, 0);
    return locate(knowledge, emu).scene != NO_SCENE;
}

Knowledge *studio_rom_knowledge(Pool *memory, const Symbols *symbols, const cw_emu *emu,
                                const GbsProject *project, cw_error *error) {
    Layout *layout = pool_one(memory, Layout);
    if (!find_fields(layout, symbols, error))
        return NULL;
    layout->scenes = pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    Knowledge *knowledge = pool_one(memory, Knowledge);
    *knowledge = (Knowledge){.ending = NO_SCENE,
                             .state_size = VARIABLE_BYTES + 2 * ACTOR_SLOTS,
                             .variable_size = VARIABLE_BYTES,
                             .variable_bytes = 2,
                             .locate = locate,
                             .read_bodies = layout->actor_size >= ACTOR_BOX + 8 ? read_bodies : NULL,
                             .read_state = read_state,
                             .layout = layout};
    find_scenes(memory, knowledge, layout->scenes, symbols, emu, project);
    if (!boots_into_a_scene(knowledge, emu)) {
        error_format(error, "the ROM starts in none of its scenes, so it is from another build");
        return NULL;
    }
    return knowledge;
}

bool studio_rom_can_panic(const cw_emu *emu) {
    size_t size = 0;
    const uint8_t *rom = cw_emu_memory(emu, CW_MEMORY_ROM, &size);
    return memmem(rom, size, PANIC, strlen(PANIC));
}

/* The crash screen's tile numbers are ASCII. */
bool studio_rom_is_panicking(const cw_emu *emu) {
    cw_emu_view view;
    cw_emu_get_view(emu, &view);
    return memmem(view.background, MAP_BYTES, PANIC, strlen(PANIC));
}
