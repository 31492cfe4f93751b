/* What an errand comes to is found by running its script on a copy of the game, with every wait skipped and
 * every answer tried. So the players need no account of gates, switches or plots. */
#include "base/hash.h"
#include "players/model/player.h"

enum { MOST_INSTRUCTIONS = 20000, MOST_MENUS = 24, STEPS_FOR_AN_ANSWER = 4 };

/* One errand, as it is imagined. */
typedef struct {
    Pool *memory;
    Player *player;
    World *world;
    const WorldState *before;
    GArray *options;
    Option option;
    Pose start; /* where the script finds the player */
    int budget;
    uint64_t menus[MOST_MENUS]; /* that have been answered */
    int menu_count;
    bool is_harmless;
} Trying;

bool options_is_new_value(const Player *player, int slot, uint8_t value) {
    const SeenValues *seen = &player->seen[slot];
    return value && seen->count < VALUES_OF_NOTE && !memchr(seen->values, value, seen->count);
}

static size_t variable_count(const Player *player) {
    return player->facts->subject->knowledge->variable_size;
}

uint64_t options_steering(const Player *player, const WorldState *state) {
    uint64_t hash = 0;
    for (size_t i = 0, count = variable_count(player); i < count; i++)
        if (player->facts->variables[i].steers && state->variables[i])
            hash = hash_pair(hash, i << 8 | state->variables[i]);
    return hash;
}

static bool have_bodies_moved(const WorldState *before, const WorldState *after) {
    for (int i = 1; i <= before->scene.actor_count; i++) {
        const WorldBody *was = &before->bodies[i], *is = &after->bodies[i];
        if (was->x != is->x || was->y != is->y ||
            (was->flags ^ is->flags) & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST))
            return true;
    }
    return false;
}

static int worth_of_variables(const Player *player, const WorldState *before, const WorldState *after) {
    int worth = NONE;
    for (int i = 0, count = (int)variable_count(player); i < count; i++)
        if (after->variables[i] != before->variables[i] &&
            options_is_new_value(player, i, after->variables[i]))
            worth = MAX(worth, (int)player->facts->variables[i].worth);
    return worth;
}

static void add_option(Trying *trying, int worth, bool is_free) {
    const Player *player = trying->player;
    const WorldState *before = trying->before, *after = &trying->world->state;
    const WorldBody *hero = &after->bodies[WORLD_PLAYER];
    Option option = trying->option;
    bool has_set = memcmp(before->variables, after->variables, variable_count(player)) != 0;
    bool has_moved = after->scene_index != before->scene_index || hero->x != trying->start.x ||
                     hero->y != trying->start.y || have_bodies_moved(before, after);
    trying->is_harmless = is_free && !has_set && !has_moved && !option.errand.answer_count;
    option.scene = after->scene_index;
    option.distance += STEPS_FOR_AN_ANSWER * option.errand.answer_count;
    option.worth = MAX(worth, has_set ? worth_of_variables(player, before, after) : NONE);
    if (option.errand.kind == ERRAND_TALK && !player->met_at[before->scene_index][option.errand.subject])
        option.worth = MAX(option.worth, WORTH_OPTIONAL);
    if (is_free &&
        (has_moved || (has_set && options_steering(player, before) != options_steering(player, after))))
        option.after = pool_copy(trying->memory, after, world_state_size(trying->world));
    g_array_append_val(trying->options, option);
}

static void run_script(Trying *trying, int worth);

/* A menu that comes round again with nothing changed is not answered twice. */
static void try_answers(Trying *trying, int worth) {
    WorldState *state = &trying->world->state;
    Errand *errand = &trying->option.errand;
    uint64_t menu =
        hash_bytes(world_address(state->script.next), state->variables, variable_count(trying->player));
    for (int i = 0; i < trying->menu_count; i++)
        if (trying->menus[i] == menu)
            return;
    if (trying->menu_count == MOST_MENUS || errand->answer_count == ERRAND_MOST_ANSWERS) {
        add_option(trying, worth, false);
        return;
    }
    trying->menus[trying->menu_count++] = menu;
    size_t size = world_state_size(trying->world);
    g_autofree WorldState *asking = g_memdup2(state, size);
    for (int item = 1, items = state->view.box.items; item <= items; item++) {
        memcpy(state, asking, size);
        errand->answers[errand->answer_count++] = (uint8_t)item;
        world_finish_menu(trying->world, (uint8_t)item);
        run_script(trying, worth);
        errand->answer_count--;
    }
}

/* Loads the next scene, and gives its worth. A board is taken to be solved on the way through. */
static int arrive(Trying *trying, const RatedChallenge **fight) {
    const GameFacts *facts = trying->player->facts;
    WorldState *state = &trying->world->state;
    int scene = state->destination.scene;
    const RatedChallenge *waiting = facts_open_challenge(facts, scene, state->variables);
    if (facts->scenes[scene].is_arena)
        *fight = facts_open_challenge(facts, state->scene_index, state->variables);
    else if (waiting && waiting->kind == RATED_BOARD)
        state->variables[waiting->solved] = true;
    world_finish_wait(trying->world);
    return scene == facts->subject->goal       ? WORTH_NEEDED
           : trying->player->entered_at[scene] ? NONE
                                               : (int)facts->scenes[scene].worth;
}

static bool fire_due_trigger(World *world) {
    const WorldBody *hero = &world->state.bodies[WORLD_PLAYER];
    uint8_t trigger = world->state.trigger_is_due ? world_trigger_at(world, hero->x, hero->y) : 0;
    world->state.trigger_is_due = false;
    if (trigger)
        world_start_trigger(world, trigger);
    return trigger;
}

static void run_script(Trying *trying, int worth) {
    const GameFacts *facts = trying->player->facts;
    World *world = trying->world;
    WorldState *state = &world->state;
    const RatedChallenge *fight = NULL;
    while (trying->budget-- > 0 && !fight && state->scene_index != facts->subject->goal) {
        if (state->phase != WORLD_PLAYING) {
            int arrival = arrive(trying, &fight);
            worth = MAX(worth, arrival);
        } else if (!state->script.next.bank) {
            if (fire_due_trigger(world))
                continue;
            add_option(trying, worth, true);
            return;
        } else if (state->script.wait == WORLD_WAIT_NONE) {
            world_run_instruction(world);
        } else if (state->script.wait == WORLD_WAIT_TRIAL) {
            world_finish_trial(world, true);
        } else if (!world_finish_wait(world)) {
            try_answers(trying, worth);
            return;
        }
    }
    add_option(trying, fight ? (int)facts->variables[fight->solved].worth : worth, false);
}

/* Gives whether the errand can be begun, and does nothing but show words. */
static bool try_errand(Trying trying, const Tiles *area, Errand errand) {
    World *world = trying.world;
    trying.option.distance =
        walk_find_start(trying.player->playground, trying.before, area, &errand, &trying.start);
    if (trying.option.distance == NONE)
        return false;
    trying.option.errand = errand;
    trying.start = pose_moved(trying.start, errand.kind == ERRAND_TRIGGER);
    memcpy(&world->state, trying.before, world_state_size(world));
    WorldBody *hero = &world->state.bodies[WORLD_PLAYER];
    world_place_body(world, hero, trying.start.x, trying.start.y);
    hero->direction = gbs_direction_mask(trying.start.facing);
    world->state.trigger_is_due = errand.kind == ERRAND_TRIGGER;
    if (errand.kind == ERRAND_TALK)
        world_start_talk(world, (uint8_t)errand.subject);
    else if (errand.kind == ERRAND_USE_TOOL)
        world_start_input_script(world, WORLD_BUTTON_B);
    if (errand.kind != ERRAND_TRIGGER && !world->state.script.next.bank)
        return false;
    run_script(&trying, NONE);
    return trying.is_harmless;
}

/* A trigger that does nothing is floor, and there may be more beyond it. */
static unsigned try_triggers(const Trying *trying, Tiles *area) {
    unsigned harmless = 0, done = 0;
    for (bool grew = true; grew;) {
        grew = false;
        *area = walk_area(trying->player->playground, trying->before, harmless);
        for (int i = 0; i < trying->before->scene.trigger_count; i++) {
            guint count = trying->options->len;
            if (!(done >> i & 1) &&
                try_errand(*trying, area, (Errand){ERRAND_TRIGGER, i, .harmless = harmless})) {
                harmless |= 1U << i;
                grew = true;
            }
            done |= (unsigned)(trying->options->len > count) << i;
        }
    }
    return harmless;
}

void options_find(Pool *memory, Player *player, const WorldState *state, GArray *options) {
    const Trying trying = {memory, player, player->imagined, state, options, .budget = MOST_INSTRUCTIONS};
    Tiles area;
    unsigned harmless = try_triggers(&trying, &area);
    for (int body = 1; body <= state->scene.actor_count; body++) {
        bool only_talks = try_errand(trying, &area, (Errand){ERRAND_TALK, body, .harmless = harmless});
        if (only_talks && player->facts->scenes[state->scene_index].gates >> body & 1)
            try_errand(trying, &area, (Errand){ERRAND_USE_TOOL, body, .harmless = harmless});
    }
}
