/* A mutation picks a part at random, and edits it if it suits. After each edit the blueprint is filled in
 * again, which costs a small share of making the game and refuses most edits that would spoil it. */
#include "search/mutate.h"

#include "blueprint/reach.h"
#include "generate/challenges/kinds.h"
#include "studio/edit.h"

enum { MOST_REPEATS = 6, SECOND_KIND_PERCENT = 40, MOST_PICKS = 200, MOST_REFUSALS = 6 };
enum { NEIGHBOURS_PERCENT = 90, HIGHEST_LEVEL = 10 };

typedef struct {
    Pool *memory;
    const cw_generator *base;
    const cw_settings *fixed; /* by the user */
    Rng *random;
    Game plan; /* its blueprint and progression, which is all that an edit reads */
    int fewest_rooms, most_rooms;
    int picks;    /* of the mutation in hand, so far */
    int refusals; /* edits that gave no blueprint */
    cw_error error;
} Breeder;

/* The settings that a search may vary, where the user has left them open. */
static const char *const VARIED[] = {"scenes",  "gates",   "regions",   "shape",
                                     "puzzles", "battles", "difficulty"};

const cw_generator *mutation_generator(Pool *memory, const cw_generator *base, const Blueprint *blueprint) {
    cw_generator *generator = pool_copy(memory, base, sizeof *base);
    generator->settings = pool_copy(memory, base->settings, sizeof *base->settings);
    generator->settings->memory = memory;
    g_autoptr(json_t) varied = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(VARIED); i++)
        json_object_set(varied, VARIED[i], json_object_get(blueprint->settings, VARIED[i]));
    settings_from_json(generator->settings, varied, "settings", NULL, NULL);
    return generator;
}

/* Fills in a changed blueprint, and goes on from it if that works. */
static bool take(Breeder *breeder, const Blueprint *changed) {
    g_autoptr(Blueprint) blueprint = changed ? blueprint_reread(changed, &breeder->error) : NULL;
    const Progression *progression =
        blueprint ? generator_complete(mutation_generator(breeder->memory, breeder->base, blueprint),
                                       blueprint, 0, &breeder->error)
                  : NULL;
    if (!progression || (breeder->plan.blueprint && (blueprint->room_count < breeder->fewest_rooms ||
                                                     blueprint->room_count > breeder->most_rooms))) {
        breeder->refusals++;
        return false;
    }
    breeder->plan.progression = progression;
    breeder->plan.blueprint =
        pool_adopt(breeder->memory, g_steal_pointer(&blueprint), (GDestroyNotify)cw_blueprint_free);
    return true;
}

/* Both take over the order. */
static Blueprint *edited(Breeder *breeder, json_t *order) {
    g_autoptr(json_t) answer = json_object();
    const Request request = {.memory = breeder->memory, .answer = answer, .error = &breeder->error};
    g_autoptr(json_t) orders = json_pack("[o]", order);
    return edit_apply(&request, &breeder->plan, orders, true);
}

static bool edit(Breeder *breeder, json_t *order) {
    g_autoptr(Blueprint) changed = edited(breeder, order);
    return take(breeder, changed);
}

static bool cut(Breeder *breeder, const Link *link) {
    return edit(breeder, json_pack("{ss ss}", "action", "remove-link", "link", link->entry.id));
}

static bool join(Breeder *breeder, const char *room, const char *other) {
    return edit(breeder, json_pack("{ss ss ss}", "action", "add-link", "room", room, "to", other));
}

static int any_room(const Breeder *breeder) {
    return (int)rng_below(breeder->random, (uint32_t)breeder->plan.blueprint->room_count);
}

static int any_link(const Breeder *breeder) {
    return (int)rng_below(breeder->random, (uint32_t)breeder->plan.blueprint->link_count);
}

/* Dungeons, houses and the lair are designed as wholes, so ways are made and unmade only elsewhere. */
static bool is_open_land(const Blueprint *blueprint, int room) {
    const Room *place = &blueprint->rooms[room];
    return room != blueprint->goal && place->dungeon == NONE && place->outside == NONE &&
           place->part_of == NONE && place->kind < ROOM_HOUSE;
}

static bool is_plain_way(const Blueprint *blueprint, const Link *link) {
    return !link_is_locked(link) && !link->one_way && is_open_land(blueprint, link->rooms[0]) &&
           is_open_land(blueprint, link->rooms[1]);
}

/* A board has to be made anew whenever its room's ways change, so such a room is the last resort. */
static bool has_a_free_side(const Breeder *breeder, int room) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    return is_open_land(blueprint, room) && blueprint->rooms[room].link_count < 4 &&
           (breeder->picks > MOST_PICKS / 2 || !room_has_board(blueprint, room));
}

static bool can_grow(const Breeder *breeder) {
    return breeder->plan.blueprint->room_count < breeder->most_rooms;
}

/* Whether the rooms are all within reach without that link. */
static bool is_on_a_loop(const Blueprint *blueprint, int link) {
    g_autofree bool *reached = g_new(bool, blueprint->room_count);
    reach_rooms(blueprint, (ReachTerms){NONE, link, false}, reached);
    return !memchr(reached, false, (size_t)blueprint->room_count);
}

static bool is_vacant(const Blueprint *blueprint, int x, int y) {
    for (const Room *room = blueprint->rooms; room < blueprint->rooms + blueprint->room_count; room++)
        if (room->x == x && room->y == y)
            return false;
    return true;
}

/* A new room on a chosen side, so that a road leads to it and not stairs. Gives its id, or NULL. */
static const char *add_room_beside(Breeder *breeder, const char *id, const int side[2]) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    const Room *old = &blueprint->rooms[blueprint_find(blueprint, LIST_ROOMS, id)];
    int x = old->x + side[0], y = old->y + side[1];
    g_autoptr(Blueprint) changed =
        can_grow(breeder) && is_vacant(blueprint, x, y)
            ? edited(breeder, json_pack("{ss ss}", "action", "add-room", "room", id))
            : NULL;
    if (!changed)
        return NULL;
    Room *added = &changed->rooms[changed->room_count - 1];
    added->x = x;
    added->y = y;
    return take(breeder, changed) ? pool_strdup(breeder->memory, added->entry.id) : NULL;
}

static const int *any_side(const Breeder *breeder) {
    static const int SIDES[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return SIDES[rng_below(breeder->random, G_N_ELEMENTS(SIDES))];
}

static bool add_room(Breeder *breeder) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    int room = any_room(breeder);
    return has_a_free_side(breeder, room) &&
           add_room_beside(breeder, room_id(blueprint, room), any_side(breeder));
}

/* Two new rooms make a way round a link. */
static bool add_detour(Breeder *breeder, const Link *link) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    const int *side = any_side(breeder);
    bool suits = is_plain_way(blueprint, link) && link->way == WAY_EDGE;
    for (int end = 0; end < 2; end++) {
        const Room *room = &blueprint->rooms[link->rooms[end]];
        suits = suits && has_a_free_side(breeder, link->rooms[end]) &&
                is_vacant(blueprint, room->x + side[0], room->y + side[1]);
    }
    if (!suits || blueprint->room_count + 2 > breeder->most_rooms)
        return false;
    const char *first = add_room_beside(breeder, room_id(blueprint, link->rooms[0]), side);
    const char *second = first ? add_room_beside(breeder, room_id(blueprint, link->rooms[1]), side) : NULL;
    return second && join(breeder, first, second);
}

static bool add_loop(Breeder *breeder) {
    return add_detour(breeder, &breeder->plan.blueprint->links[any_link(breeder)]);
}

static bool lengthen_way(Breeder *breeder) {
    const Link *link = &breeder->plan.blueprint->links[any_link(breeder)];
    return add_detour(breeder, link) && cut(breeder, link);
}

static bool remove_room(Breeder *breeder) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    int room = any_room(breeder);
    bool is_spare = blueprint->room_count > breeder->fewest_rooms && room != blueprint->start &&
                    is_open_land(blueprint, room) && !room_has_key(blueprint, room);
    for (int i = 0; is_spare && i < blueprint->rooms[room].link_count; i++)
        is_spare = is_plain_way(blueprint, room_link(blueprint, room, i));
    return is_spare &&
           edit(breeder, json_pack("{ss ss}", "action", "remove-room", "room", room_id(blueprint, room)));
}

/* Within one zone, so that no gate is bypassed. Neighbours on the map get a road, and others a door. */
static bool add_link(Breeder *breeder) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    const RoomProgress *progress = breeder->plan.progression->rooms;
    int room = any_room(breeder);
    bool prefers_neighbour = rng_percent(breeder->random, NEIGHBOURS_PERCENT);
    g_autofree int *weights = g_new0(int, blueprint->room_count);
    for (int other = 0; has_a_free_side(breeder, room) && other < blueprint->room_count; other++) {
        int distance = abs(blueprint->rooms[room].x - blueprint->rooms[other].x) +
                       abs(blueprint->rooms[room].y - blueprint->rooms[other].y);
        weights[other] =
            other != room && has_a_free_side(breeder, other) && progress[room].zone == progress[other].zone &&
            room_link_to(blueprint, room, other) == NONE && (distance == 1 || !prefers_neighbour);
    }
    int other = rng_weighted(breeder->random, weights, blueprint->room_count);
    return other != NONE && join(breeder, room_id(blueprint, room), room_id(blueprint, other));
}

static bool remove_link(Breeder *breeder) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    int index = any_link(breeder);
    const Link *link = &blueprint->links[index];
    return (is_plain_way(blueprint, link) || link->shortcut) && is_on_a_loop(blueprint, index) &&
           cut(breeder, link);
}

static bool add_gate(Breeder *breeder) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    int index = any_link(breeder);
    const Link *link = &blueprint->links[index];
    bool is_made =
        breeder->fixed->gates == SETTING_UNSET && breeder->fixed->shape == SETTING_UNSET &&
        is_plain_way(blueprint, link) && breeder->plan.progression->links[index].on_route &&
        link->rooms[0] != blueprint->start && link->rooms[1] != blueprint->start &&
        !is_on_a_loop(blueprint, index) &&
        edit(breeder, json_pack("{ss ss sb}", "action", "gate", "link", link->entry.id, "new_key", true));
    /* The quest no longer has the shape that it was invented in. */
    if (is_made)
        breeder->plan.blueprint->shape = NULL;
    return is_made;
}

/* Within its zone, so that the gates open in the same order. */
static bool move_key(Breeder *breeder) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    const RoomProgress *progress = breeder->plan.progression->rooms;
    int room = any_room(breeder);
    if (!blueprint->key_count)
        return false;
    const Key *key = &blueprint->keys[rng_below(breeder->random, (uint32_t)blueprint->key_count)];
    return is_open_land(blueprint, key->room) && is_open_land(blueprint, room) && room != blueprint->start &&
           blueprint->rooms[room].challenge == NONE && progress[room].zone == progress[key->room].zone &&
           edit(breeder, json_pack("{ss ss ss}", "action", "move-key", "key", key->entry.id, "room",
                                   room_id(blueprint, room)));
}

static bool may_vary(const Breeder *breeder, const char *kind) {
    ChallengeFamily family = challenge_kind_named(kind)->family;
    return family == FAMILY_PLAIN || (family == FAMILY_PUZZLE && breeder->fixed->puzzles == SETTING_UNSET) ||
           (family == FAMILY_BATTLE && breeder->fixed->battles == SETTING_UNSET);
}

static bool set_challenge(Breeder *breeder, int room, const char *kind) {
    return edit(breeder, json_pack("{ss ss ss}", "action", "challenge", "room",
                                   room_id(breeder->plan.blueprint, room), "kind", kind));
}

/* In a room that has an open way onward to bar, or a key that nothing guards. */
static bool add_challenge(Breeder *breeder, const char *kind) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    int room = any_room(breeder), old = blueprint->rooms[room].challenge;
    bool has_prize =
        old != NONE && challenge_kind_named(blueprint->challenges[old].kind)->family == FAMILY_PLAIN;
    for (int i = 0; old == NONE && i < blueprint->rooms[room].link_count; i++) {
        int index = blueprint->rooms[room].links[i];
        const Link *link = &blueprint->links[index];
        has_prize |= is_plain_way(blueprint, link) &&
                     breeder->plan.progression->rooms[link_other_room(link, room)].entered_by == index;
    }
    return has_prize && may_vary(breeder, kind) && is_open_land(blueprint, room) &&
           room != blueprint->start && set_challenge(breeder, room, kind);
}

static bool add_puzzle(Breeder *breeder) {
    return add_challenge(breeder, "puzzle");
}

static bool add_battle(Breeder *breeder) {
    return add_challenge(breeder, "battle");
}

static bool remove_challenge(Breeder *breeder) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    int room = any_room(breeder), old = blueprint->rooms[room].challenge;
    if (old == NONE || challenge_is_last(&blueprint->challenges[old]))
        return false;
    const char *kind = blueprint->challenges[old].kind;
    /* A mechanic that the user named may have no other puzzle. */
    bool is_named = breeder->fixed->mechanics.count > 0 && room_has_board(blueprint, room);
    return challenge_kind_named(kind)->family != FAMILY_PLAIN && may_vary(breeder, kind) && !is_named &&
           set_challenge(breeder, room, "");
}

static bool change_level(Breeder *breeder, int change) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    int room = any_room(breeder);
    if (breeder->fixed->difficulty != SETTING_UNSET || !room_has_board(blueprint, room))
        return false;
    int old = blueprint->challenges[blueprint->rooms[room].challenge].level;
    int level = CLAMP(old + change, 1, HIGHEST_LEVEL);
    return level != old && edit(breeder, json_pack("{ss ss si}", "action", "level", "room",
                                                   room_id(blueprint, room), "level", level));
}

static bool harden_puzzle(Breeder *breeder) {
    return change_level(breeder, rng_between(breeder->random, 1, 3));
}

static bool ease_puzzle(Breeder *breeder) {
    return change_level(breeder, -rng_between(breeder->random, 1, 3));
}

/* A number stays near what the game has now. */
static json_t *vary_setting(const Breeder *breeder, const Setting *setting) {
    const Blueprint *blueprint = breeder->plan.blueprint;
    Rng *random = breeder->random;
    if (setting->kind == SETTING_WORD)
        return json_string(setting->words[rng_below(random, g_strv_length((char **)setting->words))]);
    if (setting->kind == SETTING_DENSITY)
        return json_integer((json_int_t)setting->most / 6 * rng_between(random, 0, 6));
    if (g_str_equal(setting->name, "scenes")) {
        int scenes = blueprint->room_count * rng_between(random, 50, 160) / 100;
        return json_integer(CLAMP(scenes, breeder->fewest_rooms, breeder->most_rooms));
    }
    int now = g_str_equal(setting->name, "regions") ? blueprint->region_count : 0;
    for (int key = 0; g_str_equal(setting->name, "gates") && key < blueprint->key_count; key++)
        now += !key_is_dungeons_own(blueprint, key);
    int number = now + rng_between(random, -2, 2);
    return json_integer(CLAMP(number, setting->least, setting->most));
}

/* A new world for the same story, with some of the open settings changed. */
static bool change_settings(Breeder *breeder) {
    json_t *settings = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(VARIED); i++) {
        const Setting *setting = setting_named(VARIED[i], NULL);
        bool is_open = *(const int *)setting_field(breeder->fixed, setting) == SETTING_UNSET &&
                       !(g_str_equal(setting->name, "regions") && breeder->fixed->region_names.count);
        if (is_open && rng_percent(breeder->random, g_str_equal(setting->name, "scenes") ? 70 : 30))
            json_object_set_new(settings, setting->name, vary_setting(breeder, setting));
    }
    bool is_changed = json_object_size(settings) > 0;
    g_autoptr(json_t) order = json_pack("{ss so}", "action", "settings", "settings", settings);
    return is_changed && edit(breeder, g_steal_pointer(&order));
}

static bool change_seed(Breeder *breeder) {
    g_autoptr(Blueprint) fresh = cw_blueprint_new(mutation_new_seed(breeder->random));
    json_object_update(fresh->settings, breeder->plan.blueprint->settings);
    return take(breeder, fresh);
}

static const struct {
    const char *name;
    bool (*apply)(Breeder *breeder); /* false if what it picked did not suit */
    bool remakes;                    /* the whole world, so that once is enough */
} MUTATIONS[] = {
    {"add-room", add_room, false},
    {"add-loop", add_loop, false},
    {"lengthen-way", lengthen_way, false},
    {"remove-room", remove_room, false},
    {"add-link", add_link, false},
    {"remove-link", remove_link, false},
    {"add-gate", add_gate, false},
    {"move-key", move_key, false},
    {"add-puzzle", add_puzzle, false},
    {"add-battle", add_battle, false},
    {"remove-challenge", remove_challenge, false},
    {"harden-puzzle", harden_puzzle, false},
    {"ease-puzzle", ease_puzzle, false},
    {"new-settings", change_settings, true},
    {"new-seed", change_seed, true},
};
enum { MUTATION_COUNT = G_N_ELEMENTS(MUTATIONS) };
G_STATIC_ASSERT((int)MUTATION_COUNT <= MOST_MUTATIONS);

int mutation_named(const char *name) {
    for (int i = 0; name && i < MUTATION_COUNT; i++)
        if (g_str_equal(MUTATIONS[i].name, name))
            return i;
    return NONE;
}

static bool apply_once(Breeder *breeder, int mutation) {
    const Game before = breeder->plan;
    breeder->refusals = 0;
    for (breeder->picks = 0; breeder->picks < MOST_PICKS && breeder->refusals < MOST_REFUSALS;
         breeder->picks++) {
        if (MUTATIONS[mutation].apply(breeder))
            return true;
        breeder->plan = before; /* A mutation of several edits may have stopped halfway. */
    }
    return false;
}

/* Gives the mutation that it applied, or NONE. Each that it tries loses its weight. */
static int apply_any(Breeder *breeder, int *weights) {
    for (int mutation; (mutation = rng_weighted(breeder->random, weights, MUTATION_COUNT)) != NONE;) {
        weights[mutation] = 0;
        if (apply_once(breeder, mutation))
            return mutation;
    }
    return NONE;
}

/* The sizes meet where the generator's own do. */
void mutation_bound_rooms(const cw_settings *fixed, int *fewest, int *most) {
    static const int ENDS[] = {FEWEST_SCENES - 1, MOST_SMALL_ROOMS, MOST_MEDIUM_ROOMS, BLUEPRINT_MOST_ROOMS};
    int size = fixed->size, scenes = fixed->scenes;
    *fewest = setting_or(scenes, ENDS[setting_or(size, SIZE_SMALL)] + 1);
    *most = setting_or(scenes, ENDS[setting_or(size, SIZE_LARGE) + 1]);
}

const Blueprint *mutate(Pool *memory, const cw_generator *base, const Blueprint *parent, int *weights,
                        Rng *random, const char **name, cw_error *error) {
    Breeder breeder = {memory, base, base->settings, random, .plan = {.library = base->library}};
    mutation_bound_rooms(base->settings, &breeder.fewest_rooms, &breeder.most_rooms);
    if (!take(&breeder, parent)) {
        error_format(error, "%s", breeder.error.message);
        return NULL;
    }
    int first = apply_any(&breeder, weights);
    if (first == NONE) {
        error_format(error, "no mutation suits its parent");
        return NULL;
    }
    *name = MUTATIONS[first].name;
    int repeats = MUTATIONS[first].remakes ? 1 : rng_between(random, 1, MOST_REPEATS);
    while (--repeats > 0 && apply_once(&breeder, first))
        continue;
    for (int i = 0; i < MUTATION_COUNT; i++)
        weights[i] *= !MUTATIONS[i].remakes;
    if (rng_percent(random, SECOND_KIND_PERCENT))
        apply_any(&breeder, weights);
    return breeder.plan.blueprint;
}
