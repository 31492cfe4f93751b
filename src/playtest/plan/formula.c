#include "playtest/plan/formula.h"

#include "base/hash.h"

#include <stdlib.h>

enum { FAILED_COMPARISON = 1024 };

const OperatorInfo OPERATORS[OP_COUNT] = {
    [OP_OR] = {"or", "||", 1},        [OP_AND] = {"and", "&&", 2},     [OP_EQUAL] = {"eq", "==", 6},
    [OP_UNEQUAL] = {"ne", "!=", 6},   [OP_LESS] = {"lt", "<", 7},      [OP_AT_LEAST] = {"gte", ">=", 7},
    [OP_GREATER] = {"gt", ">", 7},    [OP_AT_MOST] = {"lte", "<=", 7}, [OP_BIT_OR] = {"bOR", "|", 3},
    [OP_BIT_XOR] = {"bXOR", "^", 4},  [OP_BIT_AND] = {"bAND", "&", 5}, [OP_ADD] = {"add", "+", 8},
    [OP_SUBTRACT] = {"sub", "-", 8},  [OP_MULTIPLY] = {"mul", "*", 9}, [OP_DIVIDE] = {"div", "/", 9},
    [OP_REMAINDER] = {"mod", "%", 9},
};

static const Formula *new_formula(Pool *memory, Formula formula) {
    formula.key =
        hash_pair(hash_pair(formula.op, (uint64_t)formula.value),
                  hash_pair(formula.left ? formula.left->key : 0, formula.right ? formula.right->key : 0));
    return pool_copy(memory, &formula, sizeof formula);
}

const Formula *formula_leaf(Pool *memory, Operator op, int value) {
    return new_formula(memory, (Formula){op, (int16_t)value, .key = 0});
}

const Formula *formula_join(Pool *memory, Operator op, const Formula *left, const Formula *right) {
    bool is_known = op == OP_AND || op == OP_OR ? left || right : left && right;
    return is_known ? new_formula(memory, (Formula){op, 0, left, right, 0}) : NULL;
}

/* Comparisons are listed in pairs of opposites. */
static Operator opposite(Operator comparison) {
    return OP_EQUAL + ((comparison - OP_EQUAL) ^ 1);
}

const Formula *formula_not(Pool *memory, const Formula *formula) {
    if (formula && operator_compares(formula->op))
        return formula_join(memory, opposite(formula->op), formula->left, formula->right);
    return formula ? new_formula(memory, (Formula){OP_NOT, .left = formula}) : NULL;
}

/* By how much a comparison fails. */
static int shortfall(Operator comparison, int left, int right) {
    switch (comparison) {
    case OP_EQUAL:
        return abs(left - right);
    case OP_UNEQUAL:
        return left == right;
    case OP_LESS:
        return MAX(left - right + 1, 0);
    case OP_AT_MOST:
        return MAX(left - right, 0);
    case OP_GREATER:
        return MAX(right - left + 1, 0);
    default:
        return MAX(right - left, 0);
    }
}

static int apply(Operator op, int left, int right) {
    switch (op) {
    case OP_NOT:
        return !left;
    case OP_OR:
        return left || right;
    case OP_AND:
        return left && right;
    case OP_BIT_OR:
        return left | right;
    case OP_BIT_XOR:
        return left ^ right;
    case OP_BIT_AND:
        return left & right;
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return right ? left / right : 0;
    case OP_REMAINDER:
        return right ? left % right : 0;
    default:
        return !shortfall(op, left, right);
    }
}

int formula_value(const Formula *formula, const int16_t *values) {
    if (!formula)
        return 0;
    if (formula->op == OP_NUMBER || formula->op == OP_SLOT)
        return formula->op == OP_SLOT ? values[formula->value] : formula->value;
    return (int16_t)apply(formula->op, formula_value(formula->left, values),
                          formula_value(formula->right, values));
}

static uint32_t distance_to(const Formula *formula, bool truth, const int16_t *values) {
    if (!formula)
        return 0;
    if (formula->op == OP_NOT)
        return distance_to(formula->left, !truth, values);
    if (formula->op == OP_AND || formula->op == OP_OR) {
        uint32_t left = distance_to(formula->left, truth, values),
                 right = distance_to(formula->right, truth, values);
        return truth == (formula->op == OP_AND) ? left + right : MIN(left, right);
    }
    bool compares = operator_compares(formula->op);
    Operator op = compares ? formula->op : OP_UNEQUAL;
    int gap = shortfall(truth ? op : opposite(op), formula_value(compares ? formula->left : formula, values),
                        compares ? formula_value(formula->right, values) : 0);
    return gap ? FAILED_COMPARISON + (uint32_t)gap : 0;
}

uint32_t formula_distance(const Formula *formula, const int16_t *values) {
    return distance_to(formula, true, values);
}

const Formula *formula_first_unmet(const Formula *formula, const int16_t *values) {
    if (!formula_distance(formula, values))
        return NULL;
    if (formula->op != OP_AND)
        return formula;
    const Formula *left = formula_first_unmet(formula->left, values);
    return left ? left : formula_first_unmet(formula->right, values);
}

static void describe(GString *text, const Formula *formula, const VariableSlots *slots, bool is_operand) {
    if (!formula) {
        g_string_append(text, "something else");
    } else if (formula->op == OP_NUMBER) {
        g_string_append_printf(text, "%d", formula->value);
    } else if (formula->op == OP_SLOT) {
        g_string_append(text, slots->titles[formula->value]);
    } else if (formula->op == OP_NOT) {
        describe(g_string_append(text, "not "), formula->left, slots, true);
    } else {
        describe(g_string_append(text, is_operand ? "(" : ""), formula->left, slots, true);
        g_string_append_printf(text, " %s ", OPERATORS[formula->op].symbol);
        describe(text, formula->right, slots, true);
        g_string_append(text, is_operand ? ")" : "");
    }
}

char *formula_describe(const Formula *formula, const VariableSlots *slots) {
    GString *text = g_string_new(NULL);
    describe(text, formula, slots, false);
    return g_string_free(text, false);
}
