/* Reads the condition of an event, in each form that GB Studio has had. */
#include "playtest/plan/formula.h"

#include "gbs/model/event.h"
#include "gbs/model/values.h"

#include <string.h>

enum { DEEPEST = 64, LONGEST_FORMULA = 4096, FLAG_COUNT = 16 };

static const Formula *read_value(const FormulaSource *source, const json_t *value, int depth);

static const Formula *number(const FormulaSource *source, int value) {
    return formula_leaf(source->memory, OP_NUMBER, value);
}

static const Formula *variable(const FormulaSource *source, const char *spelt, int depth) {
    const char *name = gbs_plain_variable(spelt);
    FormulaSource caller = *source;
    const json_t *argument = variable_argument(&caller.place, name);
    if (json_is_object(argument))
        return read_value(&caller, argument, depth + 1);
    int slot = variable_find(source->slots, source->place, name);
    if (slot == NO_SLOT)
        return NULL;
    const Formula *tally = source->tallies ? source->tallies[slot] : NULL;
    return !source->unknown[slot]            ? formula_leaf(source->memory, OP_SLOT, slot)
           : tally && tally->op != OP_NUMBER ? tally
                                             : NULL;
}

/* ---- Formulas that are typed: precedence climbing ---- */

typedef struct {
    const FormulaSource *source;
    const char *next;
    int depth;
    bool failed;
} Parser;

static bool take(Parser *parser, const char *symbol) {
    parser->next += strspn(parser->next, " \t\r\n");
    bool is_there = g_ascii_strncasecmp(parser->next, symbol, strlen(symbol)) == 0;
    parser->next += is_there ? strlen(symbol) : 0;
    return is_there;
}

/* The longest that comes next, or OP_NUMBER. */
static Operator peek_operator(Parser *parser) {
    Operator found = OP_NUMBER;
    take(parser, "");
    for (Operator op = OP_OR; op < OP_COUNT; op++)
        if (g_str_has_prefix(parser->next, OPERATORS[op].symbol) && (!found || OPERATORS[op].symbol[1]))
            found = op;
    return found;
}

static const Formula *parse(Parser *parser, int precedence);

static const Formula *parse_operand(Parser *parser) {
    enum { UNARY = 10 };
    const FormulaSource *source = parser->source;
    if (take(parser, "!"))
        return formula_not(source->memory, parse(parser, UNARY));
    if (take(parser, "-"))
        return formula_join(source->memory, OP_SUBTRACT, number(source, 0), parse(parser, UNARY));
    if (take(parser, "(")) {
        const Formula *inner = parse(parser, 0);
        parser->failed |= !take(parser, ")");
        return inner;
    }
    if (take(parser, "$")) {
        g_autofree char *name = g_strndup(parser->next, strcspn(parser->next, "$"));
        parser->next += strlen(name);
        parser->failed |= !take(parser, "$");
        return variable(source, name, parser->depth);
    }
    bool is_true = take(parser, "true");
    if (is_true || take(parser, "false"))
        return number(source, is_true);
    char *end = NULL;
    guint64 value = g_ascii_strtoull(parser->next, &end, 10);
    parser->failed |= end == parser->next;
    parser->next = end;
    return number(source, (int)(value & UINT16_MAX));
}

static const Formula *parse(Parser *parser, int precedence) {
    parser->failed |= ++parser->depth > DEEPEST;
    const Formula *left = parser->failed ? NULL : parse_operand(parser);
    for (Operator op; !parser->failed && OPERATORS[op = peek_operator(parser)].precedence > precedence;) {
        take(parser, OPERATORS[op].symbol);
        left = formula_join(parser->source->memory, op, left, parse(parser, OPERATORS[op].precedence));
    }
    parser->depth--;
    return left;
}

static const Formula *read_text(const FormulaSource *source, const char *text, int depth) {
    Parser parser = {source, text, depth, strlen(text) > LONGEST_FORMULA};
    const Formula *formula = parse(&parser, 0);
    return parser.failed || *parser.next ? NULL : formula;
}

const Formula *condition_of_text(const FormulaSource *source, const char *text) {
    return read_text(source, text, 0);
}

/* ---- Value trees and events ---- */

static const Formula *join_by(const FormulaSource *source, const char *word, const Formula *left,
                              const Formula *right) {
    for (Operator op = OP_OR; op < OP_COUNT; op++)
        if (!strcmp(word, OPERATORS[op].name) || !strcmp(word, OPERATORS[op].symbol))
            return formula_join(source->memory, op, left, right);
    return NULL;
}

static const Formula *read_value(const FormulaSource *source, const json_t *value, int depth) {
    const char *type = gbs_value_string(json_object_get(value, "type"), "");
    double constant = 0;
    if (!strcmp(type, "variable"))
        return variable(source, gbs_value_string(value, ""), depth);
    if (gbs_value_number(value, &constant))
        return number(source, gbs_value_int(value, 0));
    if (!type[0] || depth > DEEPEST)
        return NULL;
    if (!strcmp(type, "expression"))
        return read_text(source, gbs_value_string(value, ""), depth);
    if (!strcmp(type, "not"))
        return formula_not(source->memory, read_value(source, json_object_get(value, "value"), depth + 1));
    const Formula *left = read_value(source, json_object_get(value, "valueA"), depth + 1);
    return join_by(source, type, left, read_value(source, json_object_get(value, "valueB"), depth + 1));
}

static const Formula *variable_at(const FormulaSource *source, const char *key) {
    return variable(source, gbs_variable(source->place->event, key), 0);
}

static const Formula *test_of(const FormulaSource *source) {
    const GbsEvent *event = source->place->event;
    const char *comparison = gbs_string(event, "operator");
    switch (event->command) {
    case GBS_IF_TRUE:
        return variable_at(source, "variable");
    case GBS_IF_FALSE:
        return formula_not(source->memory, variable_at(source, "variable"));
    case GBS_IF_VALUE:
        return join_by(source, comparison, variable_at(source, "variable"),
                       number(source, gbs_int(event, "comparator")));
    case GBS_IF_VALUE_COMPARE:
        return join_by(source, comparison, variable_at(source, "vectorX"), variable_at(source, "vectorY"));
    case GBS_IF_FLAGS_COMPARE:
        return formula_join(source->memory, OP_BIT_AND, variable_at(source, "variable"),
                            number(source, 1 << CLAMP(gbs_int(event, "flag"), 0, FLAG_COUNT - 1)));
    default:
        return gbs_has(event, "condition") ? read_value(source, json_object_get(event->args, "condition"), 0)
                                           : read_text(source, gbs_string(event, "expression"), 0);
    }
}

static const Formula *case_of(const FormulaSource *source, const char *branch) {
    const GbsEvent *event = source->place->event;
    const Formula *tested = variable_at(source, "variable"), *none = NULL;
    for (int i = 0; i < MIN(gbs_int(event, "choices"), GBS_MAX_CASES); i++) {
        g_autofree char *name = g_strdup_printf("true%d", i);
        const Formula *matches =
            formula_join(source->memory, OP_EQUAL, tested, number(source, gbs_case_value(event, i)));
        if (!strcmp(name, branch))
            return matches;
        none = formula_join(source->memory, OP_AND, none, formula_not(source->memory, matches));
    }
    return none;
}

bool condition_is_tested_by(const GbsEvent *event) {
    GbsCommand command = event->command;
    return (command >= GBS_IF_TRUE && command <= GBS_IF_FLAGS_COMPARE) || command == GBS_SWITCH ||
           command == GBS_IF || command == GBS_IF_EXPRESSION || command == GBS_LOOP_WHILE;
}

const Formula *condition_of_branch(const FormulaSource *source, const char *branch) {
    if (source->place->event->command == GBS_SWITCH)
        return case_of(source, branch);
    const Formula *test = test_of(source);
    return !strcmp(branch, "false") ? formula_not(source->memory, test) : test;
}
