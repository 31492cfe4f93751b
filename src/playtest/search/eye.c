#include "playtest/search/eye.h"

#include "base/hash.h"
#include "playtest/search/screen.h"

enum {
    DISTRICT_TILES = 6,
    STRETCH = 64,        /* bytes compared at once */
    STEPS_TO_SETTLE = 8, /* after which a change is nothing to do with the last press */
    LEAST_RESTART_FALLS = 3,
    SCORE_OF_A_BYTE = 256,
};

struct Eye {
    const Lens *lens;
    const Traits *traits;
    cw_emu *emu;
    uint8_t *before, *now; /* the watched bytes, padded to whole stretches */
    uint8_t sprites[SPRITE_COUNT * SPRITE_BYTES];
    uint64_t progress, detail;
    uint32_t score;
    int raised; /* progress bytes that are not 0 */
    int idle_steps;
};

size_t lens_watched_size(const Lens *lens, const cw_emu *emu) {
    size_t size = lens->knowledge ? lens->knowledge->state_size : 0;
    if (lens->cells == CW_CELLS_MACHINE)
        cw_emu_memory(emu, CW_MEMORY_WORK, &size);
    return size;
}

Eye *eye_new(const Lens *lens, const Traits *traits, cw_emu *emu) {
    Eye *eye = g_new(Eye, 1);
    *eye = (Eye){
        lens,           traits, emu, g_malloc0(traits->size + STRETCH), g_malloc0(traits->size + STRETCH),
        .idle_steps = 0};
    return eye;
}

void eye_free(Eye *eye) {
    g_free(eye->before);
    g_free(eye->now);
    g_free(eye);
}

/* `sign` is 1 to add a byte to the sums, and -1 to take it out. */
static void count_byte(Eye *eye, size_t byte, uint8_t value, int sign) {
    uint8_t flags = eye->traits->bytes[byte].flags;
    if (!value || flags == TRAIT_IGNORED)
        return;
    uint64_t hash = hash_pair(byte, value) * (uint64_t)sign;
    if (flags & TRAIT_DETAIL) {
        eye->detail += hash;
        return;
    }
    eye->progress += hash;
    eye->score += (uint32_t)(sign * (SCORE_OF_A_BYTE + value));
    eye->raised += sign;
}

/* When most progress is undone at once the game has restarted, which says nothing about its bytes. */
static void forgive_restart(GArray *changes, guint first, int raised) {
    int falls = 0;
    for (guint i = first; i < changes->len; i++)
        falls += g_array_index(changes, ByteChange, i).fell;
    if (falls >= LEAST_RESTART_FALLS && 2 * falls > raised)
        g_array_set_size(changes, first);
}

static void compare_bytes(Eye *eye, bool unprompted, GArray *changes) {
    const Lens *lens = eye->lens;
    const uint8_t *now = eye->now;
    size_t size = eye->traits->size;
    if (lens->knowledge)
        lens->knowledge->read_state(lens->knowledge, eye->emu, eye->now);
    else if (size)
        now = cw_emu_memory(eye->emu, CW_MEMORY_WORK, &size);
    guint first = changes ? changes->len : 0;
    int raised = eye->raised;
    for (size_t start = 0; start < size; start += STRETCH) {
        if (!memcmp(&now[start], &eye->before[start], STRETCH))
            continue;
        for (size_t i = start; i < start + STRETCH; i++) {
            if (now[i] == eye->before[i] || eye->traits->bytes[i].flags == TRAIT_IGNORED)
                continue;
            count_byte(eye, i, eye->before[i], -1);
            count_byte(eye, i, now[i], 1);
            bool fell = now[i] < eye->before[i] && !(eye->traits->bytes[i].flags & TRAIT_DETAIL);
            if (changes)
                g_array_append_vals(changes, &(ByteChange){(uint16_t)i, now[i], fell, unprompted}, 1);
        }
        memcpy(&eye->before[start], &now[start], STRETCH);
    }
    if (changes)
        forgive_restart(changes, first, raised);
}

static void set_place(Sight *sight, uint64_t area, int x, int y) {
    sight->area = hash_pair(sight->area, area);
    sight->place = hash_pair(sight->area, (uint64_t)x << 16 | (uint64_t)y);
    sight->district =
        hash_pair(~sight->area, (uint64_t)(x / DISTRICT_TILES) << 16 | (uint64_t)(y / DISTRICT_TILES));
}

static void look_at_game(const Eye *eye, const cw_emu_view *view, Sight *sight) {
    Whereabouts here = eye->lens->knowledge->locate(eye->lens->knowledge, eye->emu);
    set_place(sight, (uint64_t)here.scene, here.x, here.y);
    sight->detail = here.actors;
    sight->talking = here.waiting;
    sight->typing = here.line && !here.waiting;
    sight->fleeting = here.changing || (here.busy && !here.waiting);
    /* Where the player stands does not matter to a text, but a menu's cursor does, and the window has it. */
    if (here.waiting)
        sight->place = sight->district = hash_pair(hash_pair(here.line, here.script), screen_window(view));
    else if (here.busy)
        sight->place = hash_pair(sight->place, hash_pair(here.line, here.script));
}

static void look_at_machine(const Eye *eye, const cw_emu_view *view, Sight *sight) {
    const uint8_t *hero = &view->sprites[(size_t)eye->traits->hero * SPRITE_BYTES];
    set_place(sight, screen_background(view), hero[SPRITE_X] / 8, hero[SPRITE_Y] / 8);
    sight->detail = screen_window(view);
    sight->fleeting = !view->screen_on;
    sight->may_be_talking = view->window_shown;
}

static Sight look(const Eye *eye, const cw_emu_view *view) {
    Sight sight = {0};
    for (size_t i = 0; i < eye->lens->address_count; i++)
        sight.area = hash_pair(sight.area, cw_emu_read(eye->emu, eye->lens->addresses[i]));
    if (eye->lens->cells == CW_CELLS_GAME)
        look_at_game(eye, view, &sight);
    else if (eye->lens->cells == CW_CELLS_MACHINE)
        look_at_machine(eye, view, &sight);
    else
        set_place(&sight, eye->lens->cells == CW_CELLS_SCREEN ? screen_shrunk(eye->emu) : 0, 0, 0);
    return sight;
}

static int direction_of(int change) {
    return (change > 0) - (change < 0);
}

static void vote_for_hero(const Eye *eye, const uint8_t *sprites, unsigned buttons, int *votes) {
    int across = !!(buttons & CW_BUTTON_RIGHT) - !!(buttons & CW_BUTTON_LEFT);
    int down = !!(buttons & CW_BUTTON_DOWN) - !!(buttons & CW_BUTTON_UP);
    for (size_t i = 0; i < SPRITE_COUNT; i++) {
        const uint8_t *now = &sprites[i * SPRITE_BYTES], *before = &eye->sprites[i * SPRITE_BYTES];
        votes[i] += across * direction_of(now[SPRITE_X] - before[SPRITE_X]) +
                    down * direction_of(now[SPRITE_Y] - before[SPRITE_Y]);
    }
}

Sight eye_follow(Eye *eye, Step step, Evidence *evidence) {
    cw_emu_view view;
    cw_emu_get_view(eye->emu, &view);
    Sight sight = look(eye, &view);
    eye->idle_steps = step.first || step.second || sight.fleeting ? 0 : eye->idle_steps + 1;
    compare_bytes(eye, eye->idle_steps > STEPS_TO_SETTLE, evidence ? evidence->changes : NULL);
    sight.detail += eye->detail;
    sight.progress = eye->progress;
    sight.score = eye->score;
    if (evidence)
        evidence->steps++;
    if (evidence && eye->lens->cells == CW_CELLS_MACHINE)
        vote_for_hero(eye, view.sprites, step.first, evidence->votes);
    memcpy(eye->sprites, view.sprites, sizeof eye->sprites);
    return sight;
}

Sight eye_open(Eye *eye) {
    memset(eye->before, 0, eye->traits->size);
    eye->progress = eye->detail = eye->score = 0;
    eye->raised = eye->idle_steps = 0;
    return eye_follow(eye, (Step){0}, NULL);
}
