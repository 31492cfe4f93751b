#include "playtest/search/observer.h"

#include "base/hash.h"
#include "playtest/search/screen.h"

enum {
    BLOCK_TILES = 6,
    STRETCH = 64,        /* bytes compared at once */
    STEPS_TO_SETTLE = 8, /* after which a change is nothing to do with the last press */
    LEAST_RESTART_FALLS = 3,
};

struct Observer {
    const CellSpec *spec;
    const ByteRoles *roles;
    cw_emu *emu;
    uint8_t *before, *now; /* the watched bytes, padded to whole stretches */
    uint64_t progress, detail, position;
    uint32_t score;
    int raised; /* progress bytes that are not 0 */
    int idle_steps;
};

size_t cell_spec_watched_size(const CellSpec *spec, const cw_emu *emu) {
    size_t size = spec->knowledge ? spec->knowledge->state_size : 0;
    if (spec->cells == CW_CELLS_MACHINE)
        cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    return size;
}

Observer *observer_new(const CellSpec *spec, const ByteRoles *roles, cw_emu *emu) {
    Observer *observer = g_new(Observer, 1);
    *observer = (Observer){
        spec,           roles, emu, g_malloc0(roles->size + STRETCH), g_malloc0(roles->size + STRETCH),
        .idle_steps = 0};
    return observer;
}

void observer_free(Observer *observer) {
    g_free(observer->before);
    g_free(observer->now);
    g_free(observer);
}

/* `sign` is 1 to add a byte to the sums, and -1 to take it out. */
static void count_byte(Observer *observer, size_t byte, uint8_t value, int sign) {
    uint8_t flags = observer->roles->bytes[byte].flags;
    if (!value || flags == BYTE_IGNORED)
        return;
    uint64_t hash = hash_pair(byte, value) * (uint64_t)sign;
    if (flags & BYTE_POSITION)
        observer->position += hash;
    if (flags & (BYTE_POSITION | BYTE_UNPROVEN))
        return;
    if (flags & BYTE_DETAIL) {
        observer->detail += hash;
        return;
    }
    observer->progress += hash;
    observer->score += (uint32_t)(sign * (SCORE_OF_A_BYTE + value));
    observer->raised += sign;
}

/* When most progress is undone at once the game has restarted, which says nothing about its bytes. */
static void forgive_restart(GArray *changes, guint first, int raised) {
    int falls = 0;
    for (guint i = first; i < changes->len; i++)
        falls += g_array_index(changes, ByteChange, i).fell;
    if (falls >= LEAST_RESTART_FALLS && 2 * falls > raised)
        g_array_set_size(changes, first);
}

static void compare_bytes(Observer *observer, bool unprompted, GArray *changes) {
    const CellSpec *spec = observer->spec;
    const uint8_t *now = observer->now;
    size_t size = observer->roles->size;
    if (spec->knowledge)
        spec->knowledge->read_state(spec->knowledge, observer->emu, observer->now);
    else if (size)
        now = cw_emu_memory(observer->emu, CW_MEMORY_WORK, &size);
    guint first = changes ? changes->len : 0;
    int raised = observer->raised;
    for (size_t start = 0; start < size; start += STRETCH) {
        if (!memcmp(&now[start], &observer->before[start], STRETCH))
            continue;
        for (size_t i = start; i < start + STRETCH; i++) {
            if (now[i] == observer->before[i] || observer->roles->bytes[i].flags == BYTE_IGNORED)
                continue;
            count_byte(observer, i, observer->before[i], -1);
            count_byte(observer, i, now[i], 1);
            bool fell = now[i] < observer->before[i] && !(observer->roles->bytes[i].flags & BYTE_DETAIL);
            if (changes)
                g_array_append_vals(changes, &(ByteChange){(uint16_t)i, now[i], fell, unprompted}, 1);
        }
        memcpy(&observer->before[start], &now[start], STRETCH);
    }
    if (changes)
        forgive_restart(changes, first, raised);
}

static void set_place(Observation *observed, uint64_t area, int x, int y) {
    observed->area = hash_pair(observed->area, area);
    observed->place = hash_pair(observed->area, (uint64_t)x << 16 | (uint64_t)y);
    observed->block =
        hash_pair(~observed->area, (uint64_t)(x / BLOCK_TILES) << 16 | (uint64_t)(y / BLOCK_TILES));
}

static void look_at_game(const Observer *observer, const cw_emu_view *view, Observation *observed) {
    GameStatus here = observer->spec->knowledge->locate(observer->spec->knowledge, observer->emu);
    set_place(observed, (uint64_t)here.scene, here.x, here.y);
    observed->detail = here.actors;
    observed->talking = here.waiting;
    observed->typing = here.line && !here.waiting;
    observed->transient = here.changing || (here.busy && !here.waiting);
    /* Where the player stands does not matter to a text, but a menu's cursor does, and the window has it. */
    if (here.awaited)
        observed->place = hash_pair(hash_pair(observed->place, here.prompt), here.line);
    else if (here.waiting)
        observed->place = observed->block = hash_pair(hash_pair(here.line, here.script), screen_window(view));
    else if (here.busy)
        observed->place = hash_pair(observed->place, hash_pair(here.line, here.script));
}

uint64_t observe_addresses(const CellSpec *spec, const cw_emu *emu) {
    uint64_t hash = 0;
    for (size_t i = 0; i < spec->address_count; i++)
        hash = hash_pair(hash, cw_emu_read(emu, spec->addresses[i]));
    return hash;
}

Observation observe_machine(const CellSpec *spec, const cw_emu *emu, uint64_t position) {
    cw_emu_view view;
    cw_emu_get_view(emu, &view);
    uint64_t area = screen_background(&view);
    uint64_t window = screen_window(&view),
             place = hash_pair(area + window + observe_addresses(spec, emu), position);
    return (Observation){
        .area = area, .place = place, .block = place, .detail = window, .transient = !view.screen_on};
}

static Observation look(const Observer *observer) {
    if (observer->spec->cells == CW_CELLS_MACHINE)
        return observe_machine(observer->spec, observer->emu, observer->position);
    cw_emu_view view;
    cw_emu_get_view(observer->emu, &view);
    Observation observed = {.area = observe_addresses(observer->spec, observer->emu)};
    if (observer->spec->cells == CW_CELLS_GAME)
        look_at_game(observer, &view, &observed);
    else
        set_place(&observed, observer->spec->cells == CW_CELLS_SCREEN ? screen_shrunk(observer->emu) : 0, 0,
                  0);
    return observed;
}

Observation observer_step(Observer *observer, Step step, Evidence *evidence) {
    Observation observed = look(observer);
    observer->idle_steps = step.first || step.second || observed.transient ? 0 : observer->idle_steps + 1;
    compare_bytes(observer, observer->idle_steps > STEPS_TO_SETTLE, evidence ? evidence->changes : NULL);
    if (observer->spec->cells == CW_CELLS_MACHINE)
        observed = look(observer); /* now that the position is known */
    observed.detail += observer->detail;
    observed.progress = observer->progress;
    observed.score = observer->score;
    return observed;
}

Observation observer_reset(Observer *observer) {
    memset(observer->before, 0, observer->roles->size);
    observer->progress = observer->detail = observer->position = observer->score = 0;
    observer->raised = observer->idle_steps = 0;
    return observer_step(observer, (Step){0}, NULL);
}
