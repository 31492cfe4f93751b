/* A player knows the way to what it wants, as the Goal menu and the signposts tell it. Its limits lie in how
 * it follows that way. */
#include "players/model/player.h"

enum {
    MINUTE = 3600,
    LONGEST_PLAY = 6 * 60 * MINUTE,
    LONGEST_WITHOUT_PROGRESS = 45 * MINUTE,
    MOST_AIMLESS_ERRANDS = 20, /* in a row, with nothing new in sight */
    MOST_POINTS = 2000000,
    GLANCE_TICKS = 12,
    MENU_TICKS = 45,
    KNOWN_ROOM_SHARE = 4, /* of the time that a new one is looked at */
    SLIPS_THAT_HALVE = 4,
    RECALL_PERCENT = 25, /* at each exit */
    RECALL_TICKS = 300,
};

Playground *playground_new(Pool *memory, const GameFacts *facts) {
    Playground playground = {facts, program_new(memory, facts->subject->rom.data, MOST_POINTS),
                             walk_survey(memory, facts)};
    return playground.program ? pool_copy(memory, &playground, sizeof playground) : NULL;
}

void player_pause(Player *player, int ticks) {
    controller_rest(player->controller, rng_between(&player->random, ticks / 2, ticks + ticks / 2));
}

Prompt player_tap(Player *player, unsigned button) {
    return controller_do(player->controller, (Gesture){GESTURE_TAP, (int)button, 0});
}

/* Gives when the box's text was last seen. */
static guint note_text(Player *player) {
    gpointer address = GSIZE_TO_POINTER(world_address(player->state->view.box.source));
    guint before = GPOINTER_TO_UINT(g_hash_table_lookup(player->read_at, address));
    g_hash_table_insert(player->read_at, address, GUINT_TO_POINTER(player_clock(player)));
    player->progress_at = before ? player->progress_at : player_clock(player);
    return before;
}

void player_read(Player *player) {
    int letters = player_remembers(player, note_text(player)) ? 0 : player->state->view.box.typed;
    player_pause(player, GLANCE_TICKS + letters * player->model->letter_ticks);
    player_tap(player, WORLD_BUTTON_A);
}

/* Without a planned answer, it takes the first the first time, and after that any. */
static void answer_menu(Player *player) {
    bool is_new = !note_text(player);
    int item = rng_between(&player->random, 1, player->state->view.box.items);
    if (player->answered >= player->errand.answer_count)
        item = is_new ? 1 : item;
    else if (rng_percent(&player->random, player->model->slip))
        player->answered = player->errand.answer_count;
    else
        item = MIN(player->errand.answers[player->answered], player->state->view.box.items),
        player->answered++;
    player_pause(player, MENU_TICKS);
    controller_do(player->controller, (Gesture){GESTURE_CHOOSE, item, 0});
}

static void press_one_of(Player *player, unsigned buttons) {
    unsigned button = 1U << rng_below(&player->random, WORLD_BUTTON_COUNT);
    while (buttons && !(button & buttons))
        button = button << 1 & UINT8_MAX ? button << 1 : 1;
    player_pause(player, MENU_TICKS);
    controller_do(player->controller, (Gesture){GESTURE_HOLD, (int)button, 0});
}

static void take_stock(Player *player) {
    const WorldState *state = player->state;
    int scene = state->scene_index;
    for (int i = 0; i < (int)player->facts->subject->knowledge->variable_size; i++) {
        if (options_is_new_value(player, i, state->variables[i])) {
            player->seen[i].values[player->seen[i].count++] = state->variables[i];
            player->progress_at = player_clock(player);
        }
    }
    if (!player->entered_at[scene])
        player->progress_at = player_clock(player);
    bool is_known = player_remembers(player, player->entered_at[scene]);
    player->entered_at[scene] = player_clock(player);
    if (scene != player->room && player->facts->scenes[scene].is_room) {
        player->room = scene;
        player_pause(player, player->model->look_ticks / (is_known ? KNOWN_ROOM_SHARE : 1));
    }
}

typedef enum {
    STRAY_ANYWHERE,
    STRAY_IN_ROOM,
    STRAY_TO_ANY_ROOM,
    STRAY_TO_UNKNOWN_ROOM,
    STRAY_TO_STRANGER
} Stray;

static bool fits(const Player *player, const Option *option, Stray stray) {
    bool stays = option->scene == player->state->scene_index;
    switch (stray) {
    case STRAY_IN_ROOM:
        return stays;
    case STRAY_TO_ANY_ROOM:
        return !stays && option->errand.kind == ERRAND_TRIGGER;
    case STRAY_TO_UNKNOWN_ROOM:
        return !stays && option->errand.kind == ERRAND_TRIGGER &&
               !player_remembers(player, player->entered_at[option->scene]);
    case STRAY_TO_STRANGER:
        return option->errand.kind == ERRAND_TALK &&
               !player_remembers(player, player->met_at[player->state->scene_index][option->errand.subject]);
    default:
        return true;
    }
}

/* Takes up any errand of that sort, if there is one. */
static bool stray(Player *player, Stray sort) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GArray) options = g_array_new(false, false, sizeof(Option));
    options_find(memory, player, player->state, options);
    uint32_t count = 0;
    for (guint i = 0; i < options->len; i++)
        if (fits(player, &g_array_index(options, Option, i), sort) &&
            rng_below(&player->random, ++count) == 0)
            player->errand = g_array_index(options, Option, i).errand;
    return count > 0;
}

/* Chimes and a boss's lanes are played by walking about. Practice makes slips rarer. */
static bool slips_in_puzzle(Player *player) {
    const RatedChallenge *challenge =
        facts_open_challenge(player->facts, player->room, player->state->variables);
    if (!challenge || (challenge->kind != RATED_CHIMES && challenge->kind != RATED_BOSS))
        return false;
    int *mistakes = &player->mistakes[challenge - player->facts->challenges];
    player_pause(player, player->model->look_ticks);
    bool slips =
        rng_percent(&player->random, player->model->slip * SLIPS_THAT_HALVE / (SLIPS_THAT_HALVE + *mistakes));
    *mistakes += slips;
    return slips;
}

/* A player who has forgotten its aim takes a few exits at random before it thinks to look at the Goal. */
static bool has_lost_its_aim(Player *player) {
    if (player_remembers(player, player->reminded_at))
        return false;
    if (!rng_percent(&player->random, RECALL_PERCENT))
        return true;
    player_pause(player, RECALL_TICKS);
    player->reminded_at = player_clock(player);
    return false;
}

static bool strays_from(Player *player, const PlanStep *step) {
    const Model *model = player->model;
    bool leaves = step->leads_to != step->scene && step->errand.kind == ERRAND_TRIGGER;
    bool is_unknown_way = leaves && !player_remembers(player, player->entered_at[step->leads_to]);
    return (step->leads_to == step->scene && slips_in_puzzle(player) && stray(player, STRAY_IN_ROOM)) ||
           (rng_percent(&player->random, model->distraction) && stray(player, STRAY_TO_STRANGER)) ||
           (leaves && has_lost_its_aim(player) && stray(player, STRAY_TO_ANY_ROOM)) ||
           (is_unknown_way && rng_percent(&player->random, model->wrong_turn) &&
            stray(player, STRAY_TO_UNKNOWN_ROOM));
}

static const PlanStep *next_step(Player *player) {
    GArray *plan = player->plan;
    const PlanStep *step = plan->len ? &g_array_index(plan, PlanStep, plan->len - 1) : NULL;
    if (step && step->scene == player->state->scene_index &&
        step->steering == options_steering(player, player->state))
        return step;
    return plan_make(player) ? &g_array_index(plan, PlanStep, plan->len - 1) : NULL;
}

/* Gives whether it had an aim. */
static bool run_errand(Player *player) {
    const PlanStep *step = next_step(player);
    if (step && !strays_from(player, step)) {
        player->errand = step->errand;
        g_array_set_size(player->plan, player->plan->len - 1);
    } else if (!step && !stray(player, STRAY_ANYWHERE)) {
        press_one_of(player, UINT8_MAX);
        return false;
    }
    player->answered = 0;
    player_pause(player, GLANCE_TICKS);
    if (!walk_do(player, &player->errand)) {
        g_array_set_size(player->plan, 0);
        player->errand.answer_count = 0;
        /* It may itself be what keeps a wanderer in the way. */
        if (controller_wait(player->controller) == PROMPT_FREE && stray(player, STRAY_ANYWHERE))
            walk_do(player, &player->errand);
    }
    return step != NULL;
}

static void answer_script(Player *player, Prompt prompt) {
    const WorldState *state = player->state;
    const RatedChallenge *challenge = facts_open_challenge(player->facts, player->room, state->variables);
    bool is_in_arena = player->facts->scenes[state->scene_index].is_arena;
    if (prompt == PROMPT_TEXT)
        player_read(player);
    else if (prompt == PROMPT_MENU && challenge && challenge->kind == RATED_BATTLE && is_in_arena)
        fights_choose_move(player, challenge);
    else if (prompt == PROMPT_MENU)
        answer_menu(player);
    else if (prompt == PROMPT_TRIAL)
        fights_play_trial(player);
    else if (prompt == PROMPT_AWAIT && challenge && challenge->kind == RATED_BOARD)
        boards_play(player, challenge);
    else if (prompt == PROMPT_AWAIT)
        press_one_of(player, state->script.count);
    else if (prompt == PROMPT_POLL && !player->facts->is_generated)
        press_one_of(player, UINT8_MAX);
    else
        controller_rest(player->controller, 1);
}

/* A play that is given up ends with the last thing that it found. */
static guint play(Player *player) {
    for (int aimless = 0; aimless < MOST_AIMLESS_ERRANDS && player_clock(player) < LONGEST_PLAY &&
                          player_clock(player) - player->progress_at < LONGEST_WITHOUT_PROGRESS;) {
        Prompt prompt = controller_wait(player->controller);
        if (prompt == PROMPT_DONE) {
            controller_rest(player->controller, MENU_TICKS);
            return player_clock(player);
        }
        take_stock(player);
        if (controller_wait(player->controller) != prompt)
            continue;
        if (prompt == PROMPT_FREE)
            aimless = run_errand(player) ? 0 : aimless + 1;
        else
            answer_script(player, prompt);
    }
    return player->progress_at;
}

ButtonLog model_play(Pool *memory, const Playground *playground, const Model *model, uint64_t seed) {
    const GameFacts *facts = playground->facts;
    const Knowledge *knowledge = facts->subject->knowledge;
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GArray) plan = g_array_new(false, false, sizeof(PlanStep));
    g_autoptr(GHashTable) read_at = g_hash_table_new(NULL, NULL);
    Controller *controller = controller_new(scratch, playground->program, facts->subject->goal);
    Player player = {
        model,
        facts,
        playground,
        controller,
        &controller->now.world.state,
        pool_adopt(scratch, world_new(facts->subject->rom.data, NULL), (GDestroyNotify)world_free),
        rng_stream(seed, model->name),
        plan,
        .room = NO_SCENE,
        .reminded_at = 1,
        .entered_at = pool_array(scratch, guint, (size_t)knowledge->scene_count),
        .met_at = pool_alloc(scratch, (size_t)knowledge->scene_count, sizeof *player.met_at),
        .read_at = read_at,
        .seen = pool_array(scratch, SeenValues, knowledge->variable_size),
        .mistakes = pool_array(scratch, int, (size_t)facts->challenge_count + 1)};
    size_t ticks = play(&player);
    return (ButtonLog){pool_copy(memory, controller->log->data, ticks * sizeof(uint16_t)), ticks};
}
