#include "playtest/search/observer.h"

#include "base/hash.h"
#include "playtest/search/screen.h"

enum {
    BLOCK_TILES = 6,
    STRETCH = 64,        /* bytes compared at once */
    STEPS_TO_SETTLE = 8, /* after which a change is nothing to do with the last press */
    LEAST_RESTART_FALLS = 3,
    SCORE_OF_A_BYTE = 256,
};

struct Observer {
    const CellSpec *spec;
    const ByteRoles *roles;
    cw_emu *emu;
    uint8_t *before, *now; /* the watched bytes, padded to whole stretches */
    uint8_t sprites[SPRITE_COUNT * SPRITE_BYTES];
    uint64_t progress, detail;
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
    if (here.waiting)
        observed->place = observed->block = hash_pair(hash_pair(here.line, here.script), screen_window(view));
    else if (here.busy)
        observed->place = hash_pair(observed->place, hash_pair(here.line, here.script));
}

static void look_at_machine(const Observer *observer, const cw_emu_view *view, Observation *observed) {
    const uint8_t *hero = &view->sprites[(size_t)observer->roles->hero * SPRITE_BYTES];
    set_place(observed, screen_background(view), hero[SPRITE_X] / 8, hero[SPRITE_Y] / 8);
    observed->detail = screen_window(view);
    observed->transient = !view->screen_on;
    observed->may_be_talking = view->window_shown;
}

static Observation look(const Observer *observer, const cw_emu_view *view) {
    Observation observed = {0};
    for (size_t i = 0; i < observer->spec->address_count; i++)
        observed.area = hash_pair(observed.area, cw_emu_read(observer->emu, observer->spec->addresses[i]));
    if (observer->spec->cells == CW_CELLS_GAME)
        look_at_game(observer, view, &observed);
    else if (observer->spec->cells == CW_CELLS_MACHINE)
        look_at_machine(observer, view, &observed);
    else
        set_place(&observed, observer->spec->cells == CW_CELLS_SCREEN ? screen_shrunk(observer->emu) : 0, 0,
                  0);
    return observed;
}

static int direction_of(int change) {
    return (change > 0) - (change < 0);
}

static void vote_for_hero(const Observer *observer, const uint8_t *sprites, unsigned buttons, int *votes) {
    int across = !!(buttons & CW_BUTTON_RIGHT) - !!(buttons & CW_BUTTON_LEFT);
    int down = !!(buttons & CW_BUTTON_DOWN) - !!(buttons & CW_BUTTON_UP);
    for (size_t i = 0; i < SPRITE_COUNT; i++) {
        const uint8_t *now = &sprites[i * SPRITE_BYTES], *before = &observer->sprites[i * SPRITE_BYTES];
        votes[i] += across * direction_of(now[SPRITE_X] - before[SPRITE_X]) +
                    down * direction_of(now[SPRITE_Y] - before[SPRITE_Y]);
    }
}

Observation observer_step(Observer *observer, Step step, Evidence *evidence) {
    cw_emu_view view;
    cw_emu_get_view(observer->emu, &view);
    Observation observed = look(observer, &view);
    observer->idle_steps = step.first || step.second || observed.transient ? 0 : observer->idle_steps + 1;
    compare_bytes(observer, observer->idle_steps > STEPS_TO_SETTLE, evidence ? evidence->changes : NULL);
    observed.detail += observer->detail;
    observed.progress = observer->progress;
    observed.score = observer->score;
    if (evidence)
        evidence->steps++;
    if (evidence && observer->spec->cells == CW_CELLS_MACHINE)
        vote_for_hero(observer, view.sprites, step.first, evidence->votes);
    memcpy(observer->sprites, view.sprites, sizeof observer->sprites);
    return observed;
}

Observation observer_reset(Observer *observer) {
    memset(observer->before, 0, observer->roles->size);
    observer->progress = observer->detail = observer->score = 0;
    observer->raised = observer->idle_steps = 0;
    return observer_step(observer, (Step){0}, NULL);
}
