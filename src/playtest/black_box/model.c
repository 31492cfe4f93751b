#include "playtest/black_box/model.h"

#include "base/hash.h"
#include "playtest/search/screen.h"

enum { LEAST_TILES_OF_A_NEW_ROOM = 100, VIEW_BYTES = 64 };

typedef struct {
    uint64_t area;
    Room *room;
} View;

static void free_room(void *data) {
    Room *room = data;
    g_ptr_array_unref(room->modes);
    g_free(room);
}

static void free_mode(void *data) {
    Mode *mode = data;
    g_array_unref(mode->live);
    g_array_unref(mode->telling);
    g_hash_table_unref(mode->values);
    g_array_unref(mode->steps);
    g_free(mode);
}

MachineModel *model_new(ByteRoles *roles, size_t limit) {
    MachineModel *model = g_new0(MachineModel, 1);
    model->roles = roles;
    model->limit = limit;
    model->rooms = g_ptr_array_new_with_free_func(free_room);
    model->modes = g_ptr_array_new_with_free_func(free_mode);
    model->views = key_table_new();
    model->progress = g_array_new(false, false, sizeof(uint16_t));
    model->position = g_array_new(false, false, sizeof(uint16_t));
    model_list_roles(model);
    return model;
}

void model_free(MachineModel *model) {
    g_ptr_array_unref(model->rooms);
    g_ptr_array_unref(model->modes);
    g_hash_table_unref(model->views);
    g_array_unref(model->progress);
    g_array_unref(model->position);
    g_free(model);
}

void model_list_roles(MachineModel *model) {
    g_array_set_size(model->progress, 0);
    g_array_set_size(model->position, 0);
    for (size_t i = 0; i < model->roles->size; i++) {
        uint16_t byte = (uint16_t)i;
        if (model_is_progress(model, byte))
            g_array_append_val(model->progress, byte);
        if (model->roles->bytes[i].flags & BYTE_POSITION)
            g_array_append_val(model->position, byte);
    }
    model->version++;
}

Room *model_find_room(const MachineModel *model, const cw_emu *emu, uint64_t area, Room *near) {
    const View *known = g_hash_table_lookup(model->views, &area);
    if (known || !near)
        return known ? known->room : NULL;
    cw_emu_view view;
    cw_emu_get_view(emu, &view);
    int differences = 0;
    for (int tile = 0; tile < MAP_TILES; tile++)
        differences += near->background[tile] != view.background[tile];
    return differences < LEAST_TILES_OF_A_NEW_ROOM ? near : NULL;
}

static Room *add_room(MachineModel *model, const cw_emu_view *view, uint64_t area) {
    if (model->bytes > model->limit)
        return model->rooms->pdata[area % model->rooms->len];
    Room *room = g_new(Room, 1);
    *room = (Room){model->rooms->len, area, .noise = model->common_noise, .modes = g_ptr_array_new()};
    memcpy(room->background, view->background, MAP_TILES);
    g_ptr_array_add(model->rooms, room);
    model->bytes += sizeof *room;
    return room;
}

static Mode *mode_of(MachineModel *model, Room *room, const cw_emu_view *view) {
    uint16_t corner = view->window_shown ? (uint16_t)(1 + view->window_x / 8 * 32 + view->window_y / 8) : 0;
    for (guint i = 0; i < room->modes->len; i++) {
        Mode *mode = room->modes->pdata[i];
        if (mode->window_corner == corner || (i + 1 == room->modes->len && model->bytes > model->limit))
            return mode;
    }
    Mode *mode = g_new(Mode, 1);
    *mode = (Mode){room,
                   model->modes->len,
                   corner,
                   .live = g_array_new(false, false, sizeof(LiveByte)),
                   .values = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                   .telling = g_array_new(false, false, sizeof(LiveByte)),
                   .steps = g_array_new(false, false, sizeof(uint32_t))};
    g_ptr_array_add(room->modes, mode);
    g_ptr_array_add(model->modes, mode);
    model->bytes += sizeof *mode;
    return mode;
}

Sight model_see(MachineModel *model, const CellSpec *spec, const cw_emu *emu, Room *near) {
    Observation shown = observe_machine(spec, emu, 0);
    cw_emu_view view;
    cw_emu_get_view(emu, &view);
    Room *room = model_find_room(model, emu, shown.area, near);
    if (!room)
        room = add_room(model, &view, shown.area);
    if (model->bytes <= model->limit && !g_hash_table_contains(model->views, &shown.area)) {
        g_hash_table_add(model->views, g_memdup2(&(View){shown.area, room}, sizeof(View)));
        model->bytes += VIEW_BYTES;
    }
    return (Sight){mode_of(model, room, &view), shown.area,
                   screen_window_pixels(emu) + observe_addresses(spec, emu)};
}

void model_add_live(MachineModel *model, Mode *mode, LiveByte live) {
    if (!byte_set_add(&mode->is_live, live.byte))
        return;
    g_array_append_val(mode->live, live);
    model->bytes += 2 * sizeof live;
    model->version++;
}

const GArray *model_telling_bytes(const MachineModel *model, Mode *mode) {
    if (mode->telling_version == model->version)
        return mode->telling;
    mode->telling_version = model->version;
    g_array_set_size(mode->telling, 0);
    for (guint i = 0; i < mode->live->len; i++) {
        LiveByte live = g_array_index(mode->live, LiveByte, i);
        if (model_may_tell(model, mode->room, live.byte))
            g_array_append_val(mode->telling, live);
    }
    return mode->telling;
}

uint64_t model_major_key(const MachineModel *model, Mode *mode, const uint8_t *ram) {
    const GArray *telling = model_telling_bytes(model, mode);
    uint64_t key = 0;
    for (guint i = 0; i < telling->len; i++) {
        LiveByte live = g_array_index(telling, LiveByte, i);
        if (ram[live.byte] != live.usual && model_is_major(model, mode, live.byte))
            key += hash_pair(live.byte, ram[live.byte]);
    }
    return key;
}

/* As an observer sums them. */
static uint64_t sum_bytes(const GArray *bytes, const uint8_t *ram, uint32_t *score) {
    uint64_t sum = 0;
    for (guint i = 0; i < bytes->len; i++) {
        uint16_t byte = g_array_index(bytes, uint16_t, i);
        if (ram[byte]) {
            sum += hash_pair(byte, ram[byte]);
            *score += SCORE_OF_A_BYTE + ram[byte];
        }
    }
    return sum;
}

uint64_t model_progress(const MachineModel *model, const uint8_t *ram) {
    return sum_bytes(model->progress, ram, &(uint32_t){0});
}

uint64_t model_position(const MachineModel *model, const uint8_t *ram) {
    return sum_bytes(model->position, ram, &(uint32_t){0});
}

/* A menu is one place, wherever it was opened. */
StateKeys model_keys(const MachineModel *model, Sight sight, const uint8_t *ram) {
    StateKeys keys = {0};
    keys.progress = sum_bytes(model->progress, ram, &keys.score);
    keys.state = keys.place = mode_is_menu(sight.mode)
                                  ? hash_pair(sight.mode->room->area, sight.window)
                                  : hash_pair(sight.area + sight.window, model_position(model, ram));
    const GArray *telling = model_telling_bytes(model, sight.mode);
    for (guint i = 0; i < telling->len; i++) {
        LiveByte live = g_array_index(telling, LiveByte, i);
        if (ram[live.byte] != live.usual)
            keys.state += hash_pair(live.byte, ram[live.byte]);
    }
    return keys;
}
