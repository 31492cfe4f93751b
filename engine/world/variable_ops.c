/* The instructions that change variables. */
#include "rules.h"

void world_op_set(WORLD) {
    WRITE_VARIABLE(WORD_AT(0), BYTE_AT(2));
}

void world_op_increment(WORLD) {
    uint8_t value = READ_VARIABLE(WORD_AT(0));
    if (value != UINT8_MAX)
        value++;
    WRITE_VARIABLE(WORD_AT(0), value);
}

void world_op_decrement(WORLD) {
    uint8_t value = READ_VARIABLE(WORD_AT(0));
    if (value)
        value--;
    WRITE_VARIABLE(WORD_AT(0), value);
}

static uint8_t combine(uint8_t operation, uint8_t left, uint8_t right) {
    switch (operation) {
    case WORLD_ADD:
        return left + right;
    case WORLD_SUBTRACT:
        return left - right;
    case WORLD_MULTIPLY:
        return left * right;
    case WORLD_DIVIDE:
        return right ? left / right : 0;
    case WORLD_REMAINDER:
        return right ? left % right : 0;
    case WORLD_OR:
        return left | right;
    default:
        return left & right;
    }
}

static void calculate(WORLD_ uint8_t operand) {
    if (BYTE_AT(2) != WORLD_SET)
        operand = combine(BYTE_AT(2), READ_VARIABLE(WORD_AT(0)), operand);
    WRITE_VARIABLE(WORD_AT(0), operand);
}

void world_op_math_value(WORLD) {
    calculate(SELF_ BYTE_AT(3));
}

void world_op_math_variable(WORLD) {
    calculate(SELF_ READ_VARIABLE(WORD_AT(3)));
}

void world_op_math_random(WORLD) {
    uint8_t drawn = DRAW(BYTE_AT(4));
    calculate(SELF_ drawn + BYTE_AT(3));
}

void world_op_reset_variables(WORLD) {
    memset(STATE.variables, 0, GAME.variable_count);
}
