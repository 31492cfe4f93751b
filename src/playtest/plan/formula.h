/* The conditions of a project's scripts, as trees over the slots of its variables. NULL stands for whatever
 * cannot be worked out from the variables, such as a random number or an actor's place. */
#ifndef PLAYTEST_PLAN_FORMULA_H
#define PLAYTEST_PLAN_FORMULA_H

#include "playtest/know/variables.h"

/* From OP_OR on they have two operands. */
typedef enum {
    OP_NUMBER,
    OP_SLOT,
    OP_NOT,
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_LEAST,
    OP_GREATER,
    OP_AT_MOST,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_BIT_AND,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_COUNT
} Operator;

typedef struct Formula {
    Operator op;
    int value; /* the number or the slot */
    const struct Formula *left, *right;
    uint64_t key; /* the same for equal trees */
} Formula;

typedef struct {
    const char *name;   /* in a value tree */
    const char *symbol; /* in a formula that is typed */
    int precedence;
} OperatorInfo;

extern const OperatorInfo OPERATORS[OP_COUNT];

static inline bool operator_compares(Operator op) {
    return op >= OP_EQUAL && op <= OP_AT_MOST;
}

const Formula *formula_leaf(Pool *memory, Operator op, int value);
const Formula *formula_join(Pool *memory, Operator op, const Formula *left, const Formula *right);
const Formula *formula_not(Pool *memory, const Formula *formula);

int formula_value(const Formula *formula, const int16_t *values);

/* The branch distance: 0 if the formula is true, or may be. Each comparison that fails adds a large constant,
 * and then how far apart its sides are. */
uint32_t formula_distance(const Formula *formula, const int16_t *values);

/* The first of the formula's conjuncts that is false, or NULL. */
const Formula *formula_first_unmet(const Formula *formula, const int16_t *values);

/* Such as: "Days" >= 15. Free with g_free. */
char *formula_describe(const Formula *formula, const VariableSlots *slots);

/* ---- conditions.c ---- */

typedef struct {
    Pool *memory;
    const VariableSlots *slots;
    const GbsPlace *place;         /* with its parents */
    const bool *unknown;           /* by slot: those to take for unknown */
    const Formula *const *tallies; /* NULL, or by slot: what one of those has been counted up from */
} FormulaSource;

/* Whether the event chooses among its child lists by variables alone. */
bool condition_is_tested_by(const GbsEvent *event);
/* What must hold for the event at the source's place to run that list: "true", "true3" or "false". */
const Formula *condition_of_branch(const FormulaSource *source, const char *branch);
/* A formula as it is typed in the editor, such as "$12$ >= 7 && !$L0$". */
const Formula *condition_of_text(const FormulaSource *source, const char *text);

#endif
