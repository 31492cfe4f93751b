#include "support/brute.h"

#include "engine/world/host.h"

#include <string.h>

enum { SIDE = WORLD_MAP_TILES, DIRECTIONS = 4, MENU_ANSWERS = 9 };

typedef enum { IN_SCRIPT, STANDING, ROAMING, WON } Kind;

typedef struct {
    uint32_t from, to;
} Link;

/* Where a player who is ROAMING can stand, by direction and row. */
typedef struct {
    uint32_t state;
    uint32_t poses[DIRECTIONS][SIDE];
} Region;

typedef struct {
    const CompiledGame *game;
    int goal;
    World *world;
    WorldState *state;
    bool reads_facing, is_lost;
    uint8_t draw;
    GHashTable *numbers, *regions;
    GPtrArray *states;
    GArray *links;
    uint32_t current;
    Brute result;
} Searcher;

static const uint8_t BUTTONS[DIRECTIONS] = {WORLD_BUTTON_DOWN, WORLD_BUTTON_LEFT, WORLD_BUTTON_RIGHT,
                                            WORLD_BUTTON_UP};

/* ---- States ---- */

enum { FIRST = offsetof(WorldState, scene_index), SIZE = offsetof(WorldState, destination) - FIRST };

static void drop_what_is_only_seen(Searcher *searcher) {
    WorldState *state = searcher->state;
    for (int i = 0; i <= WORLD_MAX_ACTORS; i++) {
        WorldBody *body = &state->bodies[i];
        *body = (WorldBody){.flags = body->flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST),
                            .x = body->x,
                            .y = body->y,
                            .direction =
                                i == WORLD_PLAYER || searcher->reads_facing ? body->direction : WORLD_DOWN,
                            .movement = body->movement};
    }
    WorldScript script = {.next = state->script.next, .depth = state->script.depth};
    memcpy(script.returns, state->script.returns, script.depth * sizeof(WorldFar));
    state->script = script;
    state->timer = (WorldTimer){.script = state->timer.script};
    for (int i = state->pushed_count; i < WORLD_MAX_PUSHED; i++)
        state->pushed[i] = (WorldPlace){0};
}

/* g_bytes_hash takes a byte at a time. */
static guint hash_state(gconstpointer key) {
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data((GBytes *)key, &size);
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + MIN(at, size - sizeof word), sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * 0x9E3779B97F4A7C15U;
    }
    return (guint)(hash >> 32);
}

static GBytes *pack(Searcher *searcher, Kind kind) {
    drop_what_is_only_seen(searcher);
    GByteArray *bytes = g_byte_array_sized_new(2 * SIZE);
    g_byte_array_append(bytes, (uint8_t[]){kind, searcher->state->has_save}, 2);
    g_byte_array_append(bytes, (const uint8_t *)searcher->state + FIRST, SIZE);
    g_byte_array_append(bytes, searcher->state->variables, (guint)searcher->game->variable_count);
    if (searcher->state->has_save)
        g_byte_array_append(bytes, (const uint8_t *)&searcher->world->save,
                            (guint)world_save_size(searcher->world));
    return g_byte_array_free_to_bytes(bytes);
}

static Kind unpack(Searcher *searcher) {
    const uint8_t *bytes = g_bytes_get_data(searcher->states->pdata[searcher->current], NULL);
    WorldState *state = searcher->state;
    size_t variables = (size_t)searcher->game->variable_count;
    state->has_save = bytes[1];
    memcpy((uint8_t *)state + FIRST, bytes + 2, SIZE);
    memcpy(state->variables, bytes + 2 + SIZE, variables);
    memset(&searcher->world->save, 0, world_save_size(searcher->world));
    if (state->has_save)
        memcpy(&searcher->world->save, bytes + 2 + SIZE + variables, world_save_size(searcher->world));
    state->scene = *world_scene_of(searcher->world->rom, state->scene_index);
    return bytes[0];
}

static uint32_t number_of(Searcher *searcher, Kind kind) {
    g_autoptr(GBytes) bytes = pack(searcher, kind);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(searcher->numbers, bytes));
    if (number)
        return number - 1;
    g_ptr_array_add(searcher->states, g_bytes_ref(bytes));
    g_hash_table_insert(searcher->numbers, bytes, GUINT_TO_POINTER(searcher->states->len));
    return searcher->states->len - 1;
}

static void link_to(Searcher *searcher, uint32_t to) {
    Link link = {searcher->current, to};
    if (to != link.from)
        g_array_append_val(searcher->links, link);
}

/* ---- Walking ---- */

static WorldBody *player_of(const Searcher *searcher) {
    return &searcher->state->bodies[WORLD_PLAYER];
}

static void put_player(const Searcher *searcher, int x, int y, int direction) {
    WorldBody *player = player_of(searcher);
    player->x = (uint8_t)x;
    player->y = (uint8_t)y;
    player->direction = (uint8_t)(1 << direction);
}

static bool region_has(const Region *region, const WorldBody *player) {
    return region->poses[__builtin_ctz(player->direction)][player->y] >> player->x & 1;
}

static void flood(Searcher *searcher, Region *region, bool seen[SIDE][SIDE], int x, int y) {
    WorldBody *player = player_of(searcher);
    seen[y][x] = true;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        put_player(searcher, x, y, direction);
        world_try_step(searcher->world, player, player->direction);
        if (world_trigger_at(searcher->world, player->x, player->y))
            continue;
        region->poses[direction][player->y] |= 1U << player->x;
        if (!seen[player->y][player->x])
            flood(searcher, region, seen, player->x, player->y);
    }
}

/* Whether every step from here can be taken back, for as long as no script runs. */
static bool can_roam(const Searcher *searcher) {
    const WorldState *state = searcher->state;
    for (int i = 1; i <= state->scene.actor_count; i++)
        if (state->bodies[i].movement == WORLD_RANDOM_WALK)
            return false;
    WorldBody *player = player_of(searcher);
    player->y--;
    bool is_open = world_can_step(searcher->world, player, WORLD_DOWN);
    player->y++;
    return is_open && !(state->bound_buttons & ~WORLD_BUTTONS_ACTION) &&
           !world_trigger_at(searcher->world, player->x, player->y);
}

/* The region that holds the player's pose, or NULL. */
static const Region *region_here(Searcher *searcher) {
    WorldBody player = *player_of(searcher);
    put_player(searcher, 0, 0, 0);
    g_autoptr(GBytes) key = pack(searcher, ROAMING);
    GArray *regions = g_hash_table_lookup(searcher->regions, key);
    if (!regions) {
        regions = g_array_new(FALSE, FALSE, sizeof(Region));
        g_hash_table_insert(searcher->regions, g_bytes_ref(key), regions);
    }
    *player_of(searcher) = player;
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        for (int direction = 0; direction < DIRECTIONS; direction++)
            if (region->poses[direction][player.y] >> player.x & 1)
                return region_has(region, &player) ? region : NULL;
    }
    Region region = {0};
    bool seen[SIDE][SIDE] = {0};
    flood(searcher, &region, seen, player.x, player.y);
    *player_of(searcher) = player;
    searcher->state->trigger_is_due = false;
    if (!region_has(&region, &player))
        return NULL;
    region.state = number_of(searcher, ROAMING);
    g_array_append_val(regions, region);
    return &g_array_index(regions, Region, regions->len - 1);
}

/* ---- Scripts ---- */

static int count_choices(const Searcher *searcher) {
    size_t address = world_address(searcher->state->script.next);
    int opcode = searcher->world->rom[address];
    if (opcode == WORLD_OP_MATH_RANDOM)
        return (int)world_decode(searcher->world->rom, address).operands[3].value;
    return opcode == WORLD_OP_MENU                                   ? MENU_ANSWERS
           : opcode == WORLD_OP_IF_INPUT || opcode == WORLD_OP_TRIAL ? 2
                                                                     : 1;
}

/* False if there is no such choice. `again` says whether the run may have been here before. */
static bool run_instruction(Searcher *searcher, int choice, bool *again) {
    WorldState *state = searcher->state;
    size_t address = world_address(state->script.next);
    int opcode = searcher->world->rom[address];
    if (opcode == WORLD_OP_TEXT)
        g_hash_table_add(searcher->result.texts, (gpointer)compiled_place_at(searcher->game, address)->event);
    searcher->draw = (uint8_t)choice;
    state->input.held = choice ? UINT8_MAX : 0;
    world_run_instruction(searcher->world);
    *again = state->phase != WORLD_PLAYING || (opcode != WORLD_OP_STOP && opcode != WORLD_OP_INVOKE &&
                                               world_address(state->script.next) <= address);
    if (opcode == WORLD_OP_MENU) {
        if (choice > state->view.box.items || (!choice && !(state->view.box.flags & WORLD_BOX_B_CANCELS)))
            return false;
        world_finish_menu(searcher->world, (uint8_t)choice);
    } else if (opcode == WORLD_OP_TRIAL) {
        world_finish_trial(searcher->world, choice);
    }
    world_finish_wait(searcher->world);
    return true;
}

/* Runs on until there is a choice to make, or the run may be going round, and returns that state. */
static uint32_t run_on(Searcher *searcher, bool again) {
    WorldState *state = searcher->state;
    const WorldBody *player = player_of(searcher);
    for (;;) {
        searcher->result.scenes[state->scene_index] = true;
        if (state->scene_index == searcher->goal)
            return number_of(searcher, WON);
        if (state->script.next.bank) {
            if (again || count_choices(searcher) > 1)
                return number_of(searcher, IN_SCRIPT);
            run_instruction(searcher, 0, &again);
            continue;
        }
        int trigger = state->trigger_is_due ? world_trigger_at(searcher->world, player->x, player->y) : 0;
        state->trigger_is_due = false;
        if (!trigger)
            break;
        world_start_trigger(searcher->world, (uint8_t)trigger);
        again = true;
    }
    searcher->is_lost |= (player->x | player->y) >= SIDE;
    const Region *region = !searcher->is_lost && can_roam(searcher) ? region_here(searcher) : NULL;
    return region ? region->state : number_of(searcher, STANDING);
}

/* ---- Moves ---- */

static void go_on(Searcher *searcher, const WorldBody *player) {
    link_to(searcher, run_on(searcher, false));
    unpack(searcher);
    *player_of(searcher) = *player;
}

static void wander(Searcher *searcher, int index, const WorldBody *player) {
    WorldBody *body = &searcher->state->bodies[index];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (body->movement == WORLD_RANDOM_WALK)
            world_try_step(searcher->world, body, (uint8_t)(1 << direction));
        else
            body->direction = (uint8_t)(1 << direction);
        go_on(searcher, player);
    }
}

static void try_moves(Searcher *searcher, bool roams) {
    World *world = searcher->world;
    WorldState *state = searcher->state;
    const WorldBody player = *player_of(searcher);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (state->bound_buttons & BUTTONS[direction])
            continue;
        world_try_step(world, player_of(searcher), (uint8_t)(1 << direction));
        if (!roams || world_trigger_at(world, player_of(searcher)->x, player_of(searcher)->y))
            go_on(searcher, &player);
        *player_of(searcher) = player;
        state->trigger_is_due = false;
    }
    if (!(state->bound_buttons & WORLD_BUTTON_A) && world_body_ahead(world) != WORLD_PLAYER) {
        world_start_talk(world, world_body_ahead(world));
        go_on(searcher, &player);
    }
    for (int button = 1; button <= state->bound_buttons; button <<= 1) {
        if (state->bound_buttons & button) {
            world_start_input_script(world, (uint8_t)button);
            go_on(searcher, &player);
        }
    }
    if (state->timer.script.bank) {
        world_start_timer_script(world);
        go_on(searcher, &player);
    }
    for (int i = 1; i <= state->scene.actor_count; i++)
        if (state->bodies[i].movement == WORLD_RANDOM_WALK ||
            (state->bodies[i].movement == WORLD_RANDOM_FACE && searcher->reads_facing))
            wander(searcher, i, &player);
}

/* A restart is no way to win, so it has no link. */
static void switch_on(Searcher *searcher) {
    world_boot(searcher->world);
    world_finish_wait(searcher->world);
    run_on(searcher, false);
}

static void expand(Searcher *searcher) {
    Kind kind = unpack(searcher);
    if (kind == IN_SCRIPT) {
        for (int choice = count_choices(searcher) - 1; choice >= 0; choice--) {
            bool again = false;
            unpack(searcher);
            if (run_instruction(searcher, choice, &again))
                link_to(searcher, run_on(searcher, again));
        }
    } else if (kind == STANDING) {
        try_moves(searcher, false);
    } else if (kind == ROAMING) {
        Region region = *region_here(searcher);
        for (int pose = 0; pose < DIRECTIONS * SIDE * SIDE; pose++) {
            put_player(searcher, pose % SIDE, pose / SIDE % SIDE, pose / SIDE / SIDE);
            if (region_has(&region, player_of(searcher)))
                try_moves(searcher, true);
        }
    }
    unpack(searcher);
    if (searcher->state->has_save)
        switch_on(searcher);
}

/* ---- The verdict ---- */

static gint by_target(gconstpointer left, gconstpointer right) {
    return (int)((const Link *)left)->to - (int)((const Link *)right)->to;
}

static BruteVerdict find_verdict(const Searcher *searcher) {
    guint count = searcher->states->len;
    g_array_sort(searcher->links, by_target);
    g_autoptr(Pool) memory = pool_new();
    guint *ends = pool_array(memory, guint, count + 1);
    for (guint i = 0; i < searcher->links->len; i++)
        ends[g_array_index(searcher->links, Link, i).to + 1]++;
    bool *wins = pool_array(memory, bool, count + 1);
    g_autoptr(GArray) winning = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint state = 0; state < count; state++) {
        ends[state + 1] += ends[state];
        wins[state] = *(const uint8_t *)g_bytes_get_data(searcher->states->pdata[state], NULL) == WON;
        if (wins[state])
            g_array_append_val(winning, state);
    }
    for (guint head = 0; head < winning->len; head++) {
        guint state = g_array_index(winning, guint, head);
        for (guint i = ends[state]; i < ends[state + 1]; i++) {
            guint from = g_array_index(searcher->links, Link, i).from;
            if (!wins[from])
                g_array_append_val(winning, from);
            wins[from] = true;
        }
    }
    return !wins[0] ? BRUTE_GOAL_UNREACHABLE : winning->len < count ? BRUTE_SOFTLOCK : BRUTE_WINNABLE;
}

static uint8_t forced_draw(void *user, uint8_t count) {
    (void)count;
    return ((const Searcher *)user)->draw;
}

static bool reads_facing(const CompiledGame *game) {
    for (int i = 0; i < game->instruction_count; i++) {
        WorldInstruction instruction = world_decode(game->bytes.data, game->instructions[i].address);
        if ((instruction.opcode == WORLD_OP_IF_FACING && instruction.operands[1].value != WORLD_PLAYER) ||
            (instruction.opcode == WORLD_OP_GET_DIRECTION && instruction.operands[0].value != WORLD_PLAYER))
            return true;
    }
    return false;
}

Brute brute_search(Pool *memory, const CompiledGame *game, int goal, size_t most_states) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(hash_state, g_bytes_equal);
    g_autoptr(GHashTable) regions = g_hash_table_new_full(
        hash_state, g_bytes_equal, (GDestroyNotify)g_bytes_unref, (GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    Searcher searcher = {.game = game,
                         .goal = goal,
                         .reads_facing = reads_facing(game),
                         .numbers = numbers,
                         .regions = regions,
                         .states = states,
                         .links = links,
                         .result = {.scenes = pool_array(memory, bool, (size_t)game->scene_count),
                                    .texts = pool_adopt(memory, g_hash_table_new(NULL, NULL),
                                                        (GDestroyNotify)g_hash_table_unref)}};
    searcher.world = world_new(game->bytes.data, &(WorldHooks){.random = forced_draw, .user = &searcher});
    searcher.state = &searcher.world->state;
    switch_on(&searcher);
    for (; searcher.current < states->len && states->len <= most_states && !searcher.is_lost;
         searcher.current++)
        expand(&searcher);
    searcher.result.states = states->len;
    searcher.result.verdict =
        searcher.current < states->len || searcher.is_lost ? BRUTE_TOO_BIG : find_verdict(&searcher);
    world_free(searcher.world);
    return searcher.result;
}
