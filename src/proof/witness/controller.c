#include "proof/witness/controller.h"

enum {
    FIRST_REACTION = 24, /* emulators differ by less than this in when a game starts */
    EARLY_REACTION = 10, /* and by less than this in the beat of slow typing */
    REACTION = 3,
    PRESS = 3,
    LONGEST_WAIT = 300,
    LONGEST_SCRIPT_ON_A = 3600,
    HALF_A_STEP = 8 /* in the engine's half pixels */
};

static void note_instruction(void *user, size_t address) {
    Controller *controller = user;
    const WorldState *state = &controller->now.world.state;
    int opcode = controller->program->rom[address];
    controller->now.last_address = address;
    if (opcode == WORLD_OP_TEXT)
        g_hash_table_add(controller->program->texts_shown, GSIZE_TO_POINTER(address));
    unsigned event = opcode == WORLD_OP_MATH_RANDOM               ? EVENT_DREW
                     : opcode == WORLD_OP_IF_INPUT                ? EVENT_POLLED
                     : opcode == WORLD_OP_SAVE                    ? EVENT_SAVED
                     : opcode == WORLD_OP_LOAD && state->has_save ? EVENT_LOADED
                                                                  : 0;
    if (!event ||
        !controller->program->points[program_point_at(controller->program, state->scene_index, address)]
             .matters)
        return;
    controller->now.events |= event;
    controller->now.has_polled |= event == EVENT_POLLED;
}

Controller *controller_new(Pool *memory, const Program *program, int goal) {
    Controller *controller = pool_one(memory, Controller);
    controller->log =
        pool_adopt(memory, g_array_new(FALSE, FALSE, sizeof(uint16_t)), (GDestroyNotify)g_array_unref);
    controller->program = program;
    controller->goal = goal;
    controller->now.world.rom = program->rom;
    controller->now.world.hooks = (WorldHooks){.instruction = note_instruction, .user = controller};
    world_boot(&controller->now.world);
    return controller;
}

static void note(Controller *controller, uint16_t entry) {
    if (controller->now.ticks == controller->log->len)
        g_array_set_size(controller->log, 2 * controller->log->len + LONGEST_WAIT);
    g_array_index(controller->log, uint16_t, controller->now.ticks++) = entry;
    controller->work++;
}

static void tick(Controller *controller, unsigned buttons) {
    Checkpoint *now = &controller->now;
    note(controller, (uint16_t)buttons);
    now->has_polled = false;
    world_tick(&now->world, (uint8_t)buttons);
    now->has_pressed |= buttons != 0;
    now->is_in_step_with_all |= now->has_pressed && (now->world.state.news & WORLD_NEW_SCENE);
}

void controller_hold(Controller *controller, unsigned buttons, int ticks) {
    for (int i = 0; i < ticks; i++)
        tick(controller, buttons);
}

void controller_rest(Controller *controller, int ticks) {
    controller_hold(controller, 0, ticks);
}

void controller_react(Controller *controller) {
    const Checkpoint *now = &controller->now;
    controller_hold(controller, 0,
                    now->is_in_step_with_all ? REACTION
                    : now->has_pressed       ? EARLY_REACTION
                                             : FIRST_REACTION);
}

static void tap(Controller *controller, unsigned buttons) {
    controller_react(controller);
    controller_hold(controller, buttons, PRESS);
}

static Prompt prompt_now(const Controller *controller) {
    const WorldState *state = &controller->now.world.state;
    if ((state->scene_index == controller->goal && state->scene.width) ||
        (controller->now.events & controller->stops))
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
    return controller->now.has_polled ? PROMPT_POLL : PROMPT_BUSY;
}

static Prompt hold_until_prompt(Controller *controller, unsigned buttons) {
    for (int i = 0; i < LONGEST_WAIT && prompt_now(controller) == PROMPT_BUSY; i++)
        tick(controller, buttons);
    return prompt_now(controller);
}

Prompt controller_wait(Controller *controller) {
    return hold_until_prompt(controller, 0);
}

static void finish_step(Controller *controller, unsigned buttons) {
    while (controller->now.world.state.bodies[WORLD_PLAYER].remaining)
        tick(controller, buttons);
}

bool controller_step(Controller *controller, int facing) {
    const WorldState *state = &controller->now.world.state;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    unsigned button = facing_button(facing);
    finish_step(controller, button);
    WorldBody before = *player;
    tick(controller, button);
    bool steps = player->x != before.x || player->y != before.y;
    while (player->remaining > HALF_A_STEP)
        tick(controller, button);
    if (!steps && !state->script.next.bank &&
        !world_can_step(&controller->now.world, player, player->direction))
        controller_hold(controller, button, PRESS - 1);
    return steps;
}

static void choose(Controller *controller, int item, unsigned extra) {
    const WorldBox *box = &controller->now.world.state.view.box;
    if (item > WORLD_MENU_COLUMN_ITEMS && (item == box->items || !(box->flags & WORLD_BOX_SIDE)))
        tap(controller, WORLD_BUTTON_RIGHT);
    while (box->cursor + 1 < item)
        tap(controller, WORLD_BUTTON_DOWN);
    tap(controller, (item ? WORLD_BUTTON_A : WORLD_BUTTON_B) | extra);
}

static void await_timer(Controller *controller, unsigned extra) {
    const WorldState *state = &controller->now.world.state;
    for (unsigned left = UINT16_MAX + 1U; state->timer.left < left && state->timer.script.bank;) {
        left = state->timer.left;
        tick(controller, extra);
    }
}

static void talk_after_script(Controller *controller, unsigned extra) {
    const WorldState *state = &controller->now.world.state;
    controller_react(controller);
    tick(controller, WORLD_BUTTON_A | extra);
    for (int i = 0; i < LONGEST_SCRIPT_ON_A && state->script.next.bank; i++)
        tick(controller, prompt_now(controller) != PROMPT_BUSY && !state->input.held ? WORLD_BUTTON_A : 0);
    controller_hold(controller, WORLD_BUTTON_A | extra, PRESS);
}

static void play_trial(Controller *controller, bool wins) {
    const cw_inputs *inputs = program_trial_inputs(controller->program, controller->now.last_address, wins);
    size_t count = 0;
    const cw_input_step *steps = inputs ? cw_inputs_steps(inputs, &count) : NULL;
    controller_react(controller);
    for (size_t i = 0; i < count; i++)
        controller_hold(controller, steps[i].buttons, (int)steps[i].frames);
}

Prompt controller_do(Controller *controller, Gesture gesture) {
    switch (gesture.kind) {
    case GESTURE_NONE:
        tick(controller, gesture.extra);
        break;
    case GESTURE_TAP:
        tap(controller, (unsigned)gesture.value | gesture.extra);
        break;
    case GESTURE_TALK_AFTER_SCRIPT:
        talk_after_script(controller, gesture.extra);
        break;
    case GESTURE_CHOOSE:
        choose(controller, gesture.value, gesture.extra);
        break;
    case GESTURE_HOLD:
        tap(controller, (unsigned)gesture.value | gesture.extra);
        if (controller->now.has_polled)
            break;
        hold_until_prompt(controller, (unsigned)gesture.value | gesture.extra);
        controller_hold(controller, (unsigned)gesture.value | gesture.extra, PRESS);
        break;
    case GESTURE_STEP:
        controller_step(controller, gesture.value);
        break;
    case GESTURE_PLAY_TRIAL:
        play_trial(controller, gesture.value);
        break;
    case GESTURE_AWAIT_TIMER:
        await_timer(controller, gesture.extra);
        break;
    }
    return hold_until_prompt(controller, gesture.extra);
}

void controller_advance_random(Controller *controller) {
    const WorldState *state = &controller->now.world.state;
    unsigned busy = state->script.wait == WORLD_WAIT_INPUT ? state->script.count
                    : state->script.next.bank              ? 0
                                                           : state->bound_buttons;
    unsigned spare = (WORLD_BUTTON_SELECT | WORLD_BUTTON_START |
                      (state->script.wait == WORLD_WAIT_BOX ? 0 : WORLD_BUTTON_B)) &
                     ~busy;
    tap(controller, spare & -spare);
}

void controller_restart(Controller *controller) {
    controller_hold(controller, 0, FIRST_REACTION);
    note(controller, LOG_RESTART);
    world_boot(&controller->now.world);
    controller->now.has_pressed = controller->now.is_in_step_with_all = controller->now.has_polled = false;
}
