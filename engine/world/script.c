/* The script machine: fetching, waiting, and the instructions that steer it. */
#include "rules.h"

typedef struct {
    uint8_t operand_bytes;
    void (*run)(WORLD);
} Instruction;

#define INSTRUCTION(name, handler, operands) {sizeof(operands) - 1, world_##handler},
static const Instruction instructions[] = {WORLD_OPCODES(INSTRUCTION)};

void world_run_instruction(WORLD) {
    NOTE_INSTRUCTION();
    const uint8_t *code = ROM_AT(SCRIPT.next);
    const Instruction *instruction = &instructions[*code];
    SCRIPT.next.offset += (uint8_t)(instruction->operand_bytes + 1);
    memcpy(SCRIPT.operands, code + 1, instruction->operand_bytes);
    instruction->run(SELF);
}

bool world_wait_ticks(WORLD) {
    if (!SCRIPT.count)
        return true;
    SCRIPT.count--;
    return false;
}

static bool wait_input(WORLD) {
    return !VIEW.fade.steps && !STATE.input.is_locked && (STATE.input.held & (uint8_t)SCRIPT.count);
}

static bool wait_fade(WORLD) {
    return !VIEW.fade.steps;
}

bool world_wait_is_over(WORLD) {
    /* In the order of WORLD_WAIT_. */
    static bool (*const waits[])(WORLD) = {NULL,
                                           world_wait_ticks,
                                           wait_input,
                                           world_wait_move,
                                           world_wait_push,
                                           world_wait_emote,
                                           world_wait_box,
                                           world_wait_camera,
                                           world_wait_shake,
                                           wait_fade,
                                           world_slide_window,
                                           world_wait_trial};
    return waits[SCRIPT.wait](SELF);
}

/* The budget keeps a tick within its frame, and lets a loop without a pause go on for ever. */
void world_run_script(WORLD) {
    for (uint8_t budget = WORLD_INSTRUCTIONS_A_TICK; SCRIPT.next.bank; budget--) {
        if (SCRIPT.wait != WORLD_WAIT_NONE) {
            if (!world_wait_is_over(SELF))
                return;
            SCRIPT.wait = WORLD_WAIT_NONE;
        }
        if (!budget)
            return;
        world_run_instruction(SELF);
    }
}

void world_end_script(WORLD) {
    SCRIPT.next.bank = 0;
    SCRIPT.next.offset = 0;
    SCRIPT.depth = 0;
}

void world_op_stop(WORLD) {
    if (!SCRIPT.depth) {
        world_end_script(SELF);
        return;
    }
    SCRIPT.depth--;
    const WorldFar *caller = &SCRIPT.returns[SCRIPT.depth];
    COPY_FAR(SCRIPT.next, *caller);
}

/* An input script that has outlived its scene may name an actor that is not there. */
void world_op_invoke(WORLD) {
    uint8_t index = BYTE_AT(0) - 1;
    if (index >= STATE.scene.actor_count || SCRIPT.depth == WORLD_MAX_CALLS)
        return;
    const WorldActor *actor = (const WorldActor *)ROM_AT(STATE.scene.actors) + index;
    if (!actor->script.bank)
        return;
    WorldFar *caller = &SCRIPT.returns[SCRIPT.depth];
    COPY_FAR(*caller, SCRIPT.next);
    SCRIPT.depth++;
    COPY_FAR(SCRIPT.next, actor->script);
}

void world_op_jump(WORLD) {
    TAKE_FAR(SCRIPT.next, 0);
}

static void compare_with(WORLD_ uint8_t right) {
    uint8_t left = READ_VARIABLE(WORD_AT(3));
    uint8_t outcome = WORLD_GREATER;
    if (left < right)
        outcome = WORLD_LESS;
    else if (left == right)
        outcome = WORLD_EQUAL;
    if (!(outcome & BYTE_AT(5)))
        world_op_jump(SELF);
}

void world_op_if_value(WORLD) {
    compare_with(SELF_ BYTE_AT(6));
}

void world_op_if_variable(WORLD) {
    compare_with(SELF_ READ_VARIABLE(WORD_AT(6)));
}

void world_op_if_bits(WORLD) {
    if (!(READ_VARIABLE(WORD_AT(3)) & BYTE_AT(5)))
        world_op_jump(SELF);
}

void world_op_if_input(WORLD) {
    if (!(STATE.input.held & BYTE_AT(3)))
        world_op_jump(SELF);
}

void world_op_if_at(WORLD) {
    const WorldBody *body = world_body(SELF_ BYTE_AT(3));
    if (body->x != BYTE_AT(4) || body->y != BYTE_AT(5))
        world_op_jump(SELF);
}

void world_op_if_facing(WORLD) {
    if (world_body(SELF_ BYTE_AT(3))->direction != BYTE_AT(4))
        world_op_jump(SELF);
}

void world_op_if_saved(WORLD) {
    if (!STATE.has_save)
        world_op_jump(SELF);
}

void world_op_wait(WORLD) {
    SCRIPT.count = WORD_AT(0);
    SCRIPT.wait = WORLD_WAIT_TICKS;
}

void world_op_await_input(WORLD) {
    SCRIPT.count = BYTE_AT(0);
    SCRIPT.wait = WORLD_WAIT_INPUT;
}

void world_op_bind_input(WORLD) {
    WorldFar *script = STATE.input_scripts;
    for (uint8_t buttons = BYTE_AT(3); buttons; buttons >>= 1, script++)
        if (buttons & 1)
            TAKE_FAR(*script, 0);
    if (BYTE_AT(2))
        STATE.bound_buttons |= BYTE_AT(3);
    else
        STATE.bound_buttons &= (uint8_t)~BYTE_AT(3);
}

void world_op_set_timer(WORLD) {
    TAKE_FAR(STATE.timer.script, 0);
    STATE.timer.period = WORD_AT(3);
    world_op_restart_timer(SELF);
}

void world_op_restart_timer(WORLD) {
    STATE.timer.left = STATE.timer.period;
}
