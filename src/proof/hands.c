#include "proof/hands.h"

enum {
    FIRST_REACTION = 24, /* emulators differ by less than this in when a game starts */
    EARLY_REACTION = 10, /* and by less than this in the beat of slow typing */
    REACTION = 3,
    PRESS = 3,
    PATIENCE = 300,
    HALF_A_STEP = 8 /* in the engine's half pixels */
};

static void note_instruction(void *user, size_t address) {
    Hands *hands = user;
    const WorldState *state = &hands->now.world.state;
    int opcode = hands->program->rom[address];
    hands->now.last_address = address;
    unsigned sign = opcode == WORLD_OP_MATH_RANDOM               ? SIGN_DREW
                    : opcode == WORLD_OP_IF_INPUT                ? SIGN_POLLED
                    : opcode == WORLD_OP_SAVE                    ? SIGN_SAVED
                    : opcode == WORLD_OP_LOAD && state->has_save ? SIGN_LOADED
                                                                 : 0;
    if (!sign ||
        !hands->program->points[program_point_at(hands->program, state->scene_index, address)].matters)
        return;
    hands->now.signs |= sign;
    hands->now.has_polled |= sign == SIGN_POLLED;
}

Hands *hands_new(Pool *memory, const Program *program, int goal) {
    Hands *hands = pool_one(memory, Hands);
    hands->log =
        pool_adopt(memory, g_array_new(FALSE, FALSE, sizeof(uint16_t)), (GDestroyNotify)g_array_unref);
    hands->program = program;
    hands->goal = goal;
    hands->now.world.rom = program->rom;
    hands->now.world.hooks = (WorldHooks){.instruction = note_instruction, .user = hands};
    world_boot(&hands->now.world);
    return hands;
}

static void note(Hands *hands, uint16_t entry) {
    if (hands->now.ticks == hands->log->len)
        g_array_set_size(hands->log, 2 * hands->log->len + PATIENCE);
    g_array_index(hands->log, uint16_t, hands->now.ticks++) = entry;
    hands->work++;
}

static void tick(Hands *hands, unsigned buttons) {
    Moment *now = &hands->now;
    note(hands, (uint16_t)buttons);
    now->has_polled = false;
    world_tick(&now->world, (uint8_t)buttons);
    now->has_pressed |= buttons != 0;
    now->is_in_step_with_all |= now->has_pressed && (now->world.state.news & WORLD_NEW_SCENE);
}

static void hold(Hands *hands, unsigned buttons, int ticks) {
    for (int i = 0; i < ticks; i++)
        tick(hands, buttons);
}

void hands_rest(Hands *hands, int ticks) {
    hold(hands, 0, ticks);
}

void hands_react(Hands *hands) {
    const Moment *now = &hands->now;
    hold(hands, 0, now->is_in_step_with_all ? REACTION : now->has_pressed ? EARLY_REACTION : FIRST_REACTION);
}

static void tap(Hands *hands, unsigned buttons) {
    hands_react(hands);
    hold(hands, buttons, PRESS);
}

static Prompt prompt_now(const Hands *hands) {
    const WorldState *state = &hands->now.world.state;
    if ((state->scene_index == hands->goal && state->scene.width) || (hands->now.signs & hands->stops))
        return PROMPT_DONE;
    if (state->phase != WORLD_PLAYING)
        return PROMPT_BUSY;
    if (!state->script.next.bank) {
        bool is_held_up =
            state->view.fade.steps || state->bodies[WORLD_PLAYER].remaining || state->trigger_is_due;
        return is_held_up ? PROMPT_BUSY : PROMPT_FREE;
    }
    if (state->script.wait == WORLD_WAIT_BOX && state->view.box.stage == WORLD_BOX_READY)
        return state->view.box.flags & WORLD_BOX_MENU ? PROMPT_MENU : PROMPT_TEXT;
    if (state->script.wait == WORLD_WAIT_TRIAL && !state->view.fade.steps)
        return PROMPT_TRIAL;
    if (state->script.wait == WORLD_WAIT_INPUT && !state->view.fade.steps)
        return PROMPT_AWAIT;
    return hands->now.has_polled ? PROMPT_POLL : PROMPT_BUSY;
}

static Prompt hold_until_prompt(Hands *hands, unsigned buttons) {
    for (int i = 0; i < PATIENCE && prompt_now(hands) == PROMPT_BUSY; i++)
        tick(hands, buttons);
    return prompt_now(hands);
}

Prompt hands_wait(Hands *hands) {
    return hold_until_prompt(hands, 0);
}

static void finish_step(Hands *hands, unsigned buttons) {
    while (hands->now.world.state.bodies[WORLD_PLAYER].remaining)
        tick(hands, buttons);
}

bool hands_step(Hands *hands, int facing) {
    const WorldState *state = &hands->now.world.state;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    unsigned button = facing_button(facing);
    finish_step(hands, button);
    WorldBody before = *player;
    tick(hands, button);
    bool steps = player->x != before.x || player->y != before.y;
    while (player->remaining > HALF_A_STEP)
        tick(hands, button);
    if (!steps && !state->script.next.bank && !world_can_step(&hands->now.world, player, player->direction))
        hold(hands, button, PRESS - 1);
    return steps;
}

static void choose(Hands *hands, int item, unsigned extra) {
    const WorldBox *box = &hands->now.world.state.view.box;
    if (item > WORLD_MENU_COLUMN_ITEMS && (item == box->items || !(box->flags & WORLD_BOX_SIDE)))
        tap(hands, WORLD_BUTTON_RIGHT);
    while (box->cursor + 1 < item)
        tap(hands, WORLD_BUTTON_DOWN);
    tap(hands, (item ? WORLD_BUTTON_A : WORLD_BUTTON_B) | extra);
}

static void await_timer(Hands *hands, unsigned extra) {
    const WorldState *state = &hands->now.world.state;
    for (unsigned left = UINT16_MAX + 1U; state->timer.left < left && state->timer.script.bank;) {
        left = state->timer.left;
        tick(hands, extra);
    }
}

static void play_trial(Hands *hands, bool wins) {
    const cw_inputs *inputs = program_trial_inputs(hands->program, hands->now.last_address, wins);
    size_t count = 0;
    const cw_input_step *steps = inputs ? cw_inputs_steps(inputs, &count) : NULL;
    hands_react(hands);
    for (size_t i = 0; i < count; i++)
        hold(hands, steps[i].buttons, (int)steps[i].frames);
}

Prompt hands_do(Hands *hands, Gesture gesture) {
    switch (gesture.kind) {
    case GESTURE_NONE:
        tick(hands, gesture.extra);
        break;
    case GESTURE_TAP:
        tap(hands, (unsigned)gesture.value | gesture.extra);
        break;
    case GESTURE_CHOOSE:
        choose(hands, gesture.value, gesture.extra);
        break;
    case GESTURE_HOLD:
        tap(hands, (unsigned)gesture.value | gesture.extra);
        if (hands->now.has_polled)
            break;
        hold_until_prompt(hands, (unsigned)gesture.value | gesture.extra);
        hold(hands, (unsigned)gesture.value | gesture.extra, PRESS);
        break;
    case GESTURE_STEP:
        hands_step(hands, gesture.value);
        break;
    case GESTURE_PLAY_TRIAL:
        play_trial(hands, gesture.value);
        break;
    case GESTURE_AWAIT_TIMER:
        await_timer(hands, gesture.extra);
        break;
    }
    return hold_until_prompt(hands, gesture.extra);
}

void hands_stir(Hands *hands) {
    const WorldState *state = &hands->now.world.state;
    unsigned busy = state->script.wait == WORLD_WAIT_INPUT ? state->script.count
                    : state->script.next.bank              ? 0
                                                           : state->bound_buttons;
    unsigned spare = (WORLD_BUTTON_SELECT | WORLD_BUTTON_START |
                      (state->script.wait == WORLD_WAIT_BOX ? 0 : WORLD_BUTTON_B)) &
                     ~busy;
    tap(hands, spare & -spare);
}

void hands_restart(Hands *hands) {
    hold(hands, 0, FIRST_REACTION);
    note(hands, LOG_RESTART);
    world_boot(&hands->now.world);
    hands->now.has_pressed = hands->now.is_in_step_with_all = hands->now.has_polled = false;
}
