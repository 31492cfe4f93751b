/* A breadth-first search over errands, for the nearest that brings something new and worth having. A place is
 * a scene, the part of it that can be walked to, and the variables that steer; each is opened once. */
#include "base/hash.h"
#include "players/model/player.h"

enum { MOST_PLACES = 1500 };

typedef struct {
    const WorldState *state;
    int parent;
    Errand errand; /* that leads here from the parent */
} Place;

/* The nearest option of one worth, and the place that has it. */
typedef struct {
    int place;
    Option option;
} Find;

static uint64_t key_of(const Player *player, const WorldState *state) {
    Tiles area = walk_area(player->playground, state, 0);
    return hash_bytes(hash_pair(state->scene_index, options_steering(player, state)), (const uint8_t *)&area,
                      sizeof area);
}

static void keep_plan(Player *player, const GArray *places, const Find *find) {
    Errand errand = find->option.errand;
    for (int at = find->place, leads_to = find->option.scene; at != NONE;) {
        const Place *place = &g_array_index(places, Place, at);
        PlanStep step = {errand, place->state->scene_index, leads_to, options_steering(player, place->state)};
        g_array_append_val(player->plan, step);
        errand = place->errand;
        leads_to = step.scene;
        at = place->parent;
    }
}

/* With nothing in reach that it wants, a player makes do with less. */
bool plan_make(Player *player) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));
    g_autoptr(GArray) options = g_array_new(false, false, sizeof(Option));
    g_autoptr(GHashTable) opened = g_hash_table_new(g_int64_hash, g_int64_equal);
    int appetite = (int)player->model->appetite;
    Find finds[WORTH_NEEDED + 1] = {{.place = NONE}, {.place = NONE}, {.place = NONE}};
    g_array_set_size(player->plan, 0);
    g_array_append_vals(places, &(Place){player->state, .parent = NONE}, 1);
    for (int at = 0;
         at < (int)places->len && g_hash_table_size(opened) < MOST_PLACES && finds[appetite].place == NONE;
         at++) {
        const WorldState *state = g_array_index(places, Place, at).state;
        uint64_t key = key_of(player, state);
        if (!g_hash_table_add(opened, pool_copy(memory, &key, sizeof key)))
            continue;
        g_array_set_size(options, 0);
        options_find(memory, player, state, options);
        for (guint i = 0; i < options->len; i++) {
            const Option *option = &g_array_index(options, Option, i);
            Find *find = option->worth == NONE ? NULL : &finds[MIN(option->worth, appetite)];
            if (find &&
                (find->place == NONE || (find->place == at && option->distance < find->option.distance)))
                *find = (Find){at, *option};
            if (option->after)
                g_array_append_vals(places, &(Place){option->after, at, option->errand}, 1);
        }
    }
    while (appetite > WORTH_NOTHING && finds[appetite].place == NONE)
        appetite--;
    keep_plan(player, places, &finds[appetite]);
    return player->plan->len > 0;
}
