/* The conditions and sums of 2.0 and later, as runs of 1.2's events. */
#include "import/translate.h"

#include "gbs/build/script.h"
#include "gbs/model/values.h"

#include <string.h>

enum { DEEPEST = 12, LOOSEST = 1, COMPARING = 3, TIGHTEST = 5 };

typedef struct {
    const char *sign, *type;
    int binding;
} Operator;

/* Longer signs come before their first letters. */
static const Operator OPERATORS[] = {
    {"||", "or", 1},  {"&&", "and", 2},
    {"==", "eq", 3},  {"!=", "ne", 3},
    {"<=", "lte", 3}, {">=", "gte", 3},
    {"<", "lt", 3},   {">", "gt", 3},
    {"+", "add", 4},  {"-", "sub", 4},
    {"*", "mul", 5},  {"/", "div", 5},
    {"%", "mod", 5},  {0},
};

/* ---- Text to trees. Any mistake gives a part that is no value, and so cannot be translated. ---- */

static json_t *parse_terms(const char **text, int binding, int depth);

static json_t *parse_term(const char **text, int depth) {
    const char *start = *text += strspn(*text, " \t\r\n");
    size_t length = strspn(start + (*start == '$'), *start == '$' ? "LVT0123456789" : G_CSET_DIGITS);
    if (*start == '$' && start[length + 1] == '$') {
        *text += length + 2;
        return json_pack("{s:s,s:s%}", "type", "variable", "value", start + 1, length);
    }
    if (*start != '$' && length > 0) {
        *text += length;
        return json_stringn(start, length);
    }
    if ((*start != '!' && *start != '(') || depth > DEEPEST)
        return json_object();
    ++*text;
    if (*start == '!')
        return json_pack("{s:s,s:o}", "type", "not", "value", parse_term(text, depth + 1));
    json_t *inner = parse_terms(text, LOOSEST, depth + 1);
    *text += **text == ')';
    return inner;
}

static json_t *parse_terms(const char **text, int binding, int depth) {
    json_t *left = binding > TIGHTEST ? parse_term(text, depth) : parse_terms(text, binding + 1, depth);
    *text += strspn(*text, " \t\r\n");
    for (int i = 0, length = 0; OPERATORS[i].sign && length <= DEEPEST; i++)
        if (OPERATORS[i].binding == binding && g_str_has_prefix(*text, OPERATORS[i].sign)) {
            *text += strlen(OPERATORS[i].sign);
            left = json_pack("{s:s,s:o,s:o}", "type", OPERATORS[i].type, "valueA", left, "valueB",
                             parse_terms(text, binding + 1, depth));
            length++;
            i = -1;
        }
    return left;
}

static const char *type_of(const json_t *value) {
    return gbs_value_string(json_object_get(value, "type"), "");
}

/* A new reference. */
static json_t *tree_of(json_t *value) {
    if (!json_is_string(value) && strcmp(type_of(value), "expression") != 0)
        return json_incref(value);
    const char *text = gbs_value_string(value, "");
    g_autoptr(json_t) tree = parse_terms(&text, LOOSEST, 0);
    return *text                  ? json_object()
           : json_is_string(tree) ? json_integer(gbs_value_int(tree, 0))
                                  : g_steal_pointer(&tree);
}

/* ---- Trees to events ---- */

typedef struct {
    const char *variable; /* NULL for a number */
    int number;
} Operand;

static const Operator *operator_of(const json_t *tree) {
    const Operator *found = OPERATORS;
    while (found->sign && strcmp(found->type, type_of(tree)) != 0)
        found++;
    return found;
}

static bool work_out(Translator *translator, GbsScript *to, json_t *value, int depth, Operand *result);

static void assign(GbsScript *to, const char *variable, const char *operation, Operand value) {
    if (!value.variable && strcmp(operation, "set") == 0)
        gbs_set(to, variable, value.number);
    else if (!value.variable)
        gbs_math(to, variable, operation, value.number);
    else if (strcmp(operation, "set") != 0 || strcmp(value.variable, variable) != 0)
        gbs_math_variable(to, variable, operation, value.variable);
}

static const char *scratch(const Translator *translator, int depth) {
    return pool_printf(translator->importer->memory, "_sum_%d", depth + 1);
}

static GbsEvent *test(Translator *translator, GbsScript *to, json_t *value, int depth) {
    g_autoptr(json_t) tree = tree_of(value);
    const Operator *sign = operator_of(tree);
    bool compares = sign->binding == COMPARING, negates = strcmp(type_of(tree), "not") == 0;
    Operand left = {0}, right = {0};
    if (!work_out(translator, to,
                  compares  ? json_object_get(tree, "valueA")
                  : negates ? json_object_get(tree, "value")
                            : tree,
                  depth + (compares || negates), &left) ||
        (compares && !work_out(translator, to, json_object_get(tree, "valueB"), depth + 2, &right)))
        return NULL;
    if (!left.variable) {
        assign(to, scratch(translator, depth), "set", left);
        left.variable = scratch(translator, depth);
    }
    if (!compares)
        return negates ? gbs_if_false(to, left.variable) : gbs_if_true(to, left.variable);
    return right.variable ? gbs_if_compare(to, left.variable, sign->sign, right.variable)
                          : gbs_if_value(to, left.variable, sign->sign, right.number);
}

static bool set_by_test(GbsEvent *test_event, const char *variable) {
    if (test_event) {
        gbs_set(gbs_then(test_event), variable, 1);
        gbs_set(gbs_else(test_event), variable, 0);
    }
    return test_event != NULL;
}

/* What it needs to keep goes in the scratch variables from `depth` on. */
static bool work_out(Translator *translator, GbsScript *to, json_t *value, int depth, Operand *result) {
    g_autoptr(json_t) tree = tree_of(value);
    const Operator *sign = operator_of(tree);
    double number = 0;
    *result = (Operand){.variable = scratch(translator, depth)};
    if (depth > DEEPEST)
        return false;
    if (gbs_value_number(tree, &number)) {
        *result = (Operand){.number = gbs_value_int(tree, 0)};
        return number >= 0 && number <= UINT8_MAX;
    }
    if (strcmp(type_of(tree), "variable") == 0) {
        result->variable = translate_variable(translator, gbs_value_string(tree, "0"));
        return true;
    }
    if (sign->binding == COMPARING || strcmp(type_of(tree), "not") == 0)
        return set_by_test(test(translator, to, tree, depth), result->variable);
    Operand left = {0}, right = {0};
    if (strcmp(type_of(tree), "rnd") == 0 &&
        work_out(translator, to, json_object_get(tree, "value"), depth + 1, &right) && !right.variable)
        return gbs_random(to, result->variable, 0, MAX(right.number - 1, 0)) != NULL;
    if (sign->binding > COMPARING) {
        if (!work_out(translator, to, json_object_get(tree, "valueA"), depth + 1, &left) ||
            !work_out(translator, to, json_object_get(tree, "valueB"), depth + 2, &right))
            return false;
        assign(to, result->variable, "set", left);
        assign(to, result->variable, sign->type, right);
        return true;
    }
    GbsEvent *first = sign->sign ? test(translator, to, json_object_get(tree, "valueA"), depth + 1) : NULL;
    if (!first)
        return false;
    bool either = sign->binding == LOOSEST;
    gbs_set(either ? gbs_then(first) : gbs_else(first), result->variable, either);
    return set_by_test(test(translator, either ? gbs_else(first) : gbs_then(first),
                            json_object_get(tree, "valueB"), depth + 1),
                       result->variable);
}

GbsEvent *translate_test(Translator *translator, GbsScript *to, json_t *condition) {
    return test(translator, gbs_script_new(to->project), condition, 0) ? test(translator, to, condition, 0)
                                                                       : NULL;
}

bool translate_sum(Translator *translator, GbsScript *to, const char *variable, json_t *value) {
    Operand result;
    if (!work_out(translator, gbs_script_new(to->project), value, 0, &result))
        return false;
    work_out(translator, to, value, 0, &result);
    assign(to, variable, "set", result);
    return true;
}
