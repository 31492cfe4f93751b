/* Scripts to instructions: the events that steer (tests, loops, labels, calls), and the writing itself.
 *
 * Every jump is far, so a long script simply goes on in another chunk. */
#include "compile/coder.h"
#include "engine/world/host.h"

#include <string.h>

enum { LONGEST_CHUNK = 4096 };

/* A label's definition, or a goto. */
typedef struct {
    const char *name;
    const Call *call;
    Label *label;
    GbsPlace place;
    guint earlier_definitions;
} LabelUse;

static void compile_list(Coder *coder, const GbsScript *script);

static Label *new_label(Coder *coder) {
    return pool_one(coder->compiler->scratch, Label);
}

static void set_label(Coder *coder, Label *label) {
    *label = (Label){coder->chunk, coder->chunk->bytes->len};
}

static void write_instruction(Coder *coder, WorldOpcode opcode, const Operand *operands) {
    Origin origin = {.place = coder->place};
    set_label(coder, &origin.at);
    g_array_append_val(coder->compiler->origins, origin);

    uint8_t bytes[1 + WORLD_MAX_OPERAND_BYTES] = {opcode};
    size_t size = 1;
    const Operand *end = operands + MOST_OPERANDS;
    for (const char *kind = world_opcode_info(opcode)->operands; *kind && operands < end; operands++) {
        size_t width = 1 + strspn(kind + 1, ".");
        linker_point(coder->compiler->linker, coder->chunk, origin.at.offset + size, operands->label);
        for (size_t i = 0; i < width; i++)
            bytes[size++] = (uint8_t)((unsigned)operands->number >> 8 * i);
        kind += width;
    }
    g_byte_array_append(coder->chunk->bytes, bytes, size);
}

void coder_emit(Coder *coder, WorldOpcode opcode, const Operand *operands) {
    if (coder->chunk->bytes->len > LONGEST_CHUNK) {
        Chunk *next = linker_chunk(coder->compiler->linker, NULL, NULL, 0);
        write_instruction(coder, WORLD_OP_JUMP, OPERANDS(FAR(&next->start)));
        coder->chunk = next;
    }
    write_instruction(coder, opcode, operands);
}

static int checked_byte(Coder *coder, const char *key, int value) {
    if (value < 0)
        compiler_refuse(coder->compiler, &coder->place, "\"%s\" is %d, and cannot be negative", key, value);
    return value & UINT8_MAX;
}

int coder_byte(Coder *coder, const char *key) {
    return checked_byte(coder, key, gbs_int(coder->place.event, key));
}

static int accepted_outcomes(Coder *coder) {
    static const char *const operators[] = {[WORLD_LESS] = "<",
                                            [WORLD_EQUAL] = "==",
                                            [WORLD_LESS | WORLD_EQUAL] = "<=",
                                            [WORLD_GREATER] = ">",
                                            [WORLD_LESS | WORLD_GREATER] = "!=",
                                            [WORLD_EQUAL | WORLD_GREATER] = ">="};
    const char *name = gbs_string(coder->place.event, "operator");
    for (int outcomes = 1; outcomes < (int)G_N_ELEMENTS(operators); outcomes++)
        if (!strcmp(name, operators[outcomes]))
            return outcomes;
    compiler_warn(coder->compiler, &coder->place, "the operator \"%s\" is unknown, and is read as ==", name);
    return WORLD_EQUAL;
}

static void test_value(Coder *coder, const Label *otherwise, int outcomes, int value) {
    EMIT(coder, IF_VALUE, FAR(otherwise), NUMBER(coder_variable(coder, "variable")), NUMBER(outcomes),
         NUMBER(value));
}

static void compile_test(Coder *coder, const GbsEvent *event, const Label *otherwise) {
    int first;
    switch (event->command) {
    case GBS_IF_TRUE:
        test_value(coder, otherwise, WORLD_GREATER, 0);
        break;
    case GBS_IF_FALSE:
        test_value(coder, otherwise, WORLD_EQUAL, 0);
        break;
    case GBS_IF_VALUE:
        test_value(coder, otherwise, accepted_outcomes(coder), coder_byte(coder, "comparator"));
        break;
    case GBS_IF_VALUE_COMPARE:
        first = coder_variable(coder, "vectorX");
        EMIT(coder, IF_VARIABLE, FAR(otherwise), NUMBER(first), NUMBER(accepted_outcomes(coder)),
             NUMBER(coder_variable(coder, "vectorY")));
        break;
    case GBS_IF_FLAGS_COMPARE:
        first = coder_byte(coder, "flag");
        EMIT(coder, IF_BITS, FAR(otherwise), NUMBER(coder_variable(coder, "variable")),
             NUMBER(first < 8 ? 1 << first : 0));
        break;
    case GBS_IF_INPUT:
        EMIT(coder, IF_INPUT, FAR(otherwise), NUMBER(gbs_buttons(event)));
        break;
    case GBS_IF_ACTOR_AT_POSITION:
        EMIT(coder, IF_AT, FAR(otherwise), NUMBER(coder_actor(coder).body), NUMBER(coder_byte(coder, "x")),
             NUMBER(coder_byte(coder, "y")));
        break;
    case GBS_IF_ACTOR_DIRECTION:
        EMIT(coder, IF_FACING, FAR(otherwise), NUMBER(coder_actor(coder).body),
             NUMBER(gbs_direction_mask(gbs_direction(event, "direction"))));
        break;
    default:
        EMIT(coder, IF_SAVED, FAR(otherwise));
        break;
    }
}

static void compile_if(Coder *coder, const GbsEvent *event) {
    Label *otherwise = new_label(coder);
    Label *end = new_label(coder);
    compile_test(coder, event, otherwise);
    compile_list(coder, gbs_branch(event, "true"));
    if (!gbs_script_is_empty(gbs_branch(event, "false")))
        EMIT(coder, JUMP, FAR(end));
    set_label(coder, otherwise);
    compile_list(coder, gbs_branch(event, "false"));
    set_label(coder, end);
}

static void compile_switch(Coder *coder, const GbsEvent *event) {
    Label *end = new_label(coder);
    for (int i = 0; i < MIN(gbs_int(event, "choices"), GBS_MAX_CASES); i++) {
        Label *otherwise = new_label(coder);
        test_value(coder, otherwise, WORLD_EQUAL, checked_byte(coder, "value", gbs_case_value(event, i)));
        compile_list(coder, gbs_case_branch(event, i));
        EMIT(coder, JUMP, FAR(end));
        set_label(coder, otherwise);
    }
    compile_list(coder, gbs_branch(event, "false"));
    set_label(coder, end);
}

static void compile_loop(Coder *coder, const GbsEvent *event) {
    Label *start = new_label(coder);
    set_label(coder, start);
    compile_list(coder, gbs_branch(event, "true"));
    EMIT(coder, WAIT, NUMBER(1));
    EMIT(coder, JUMP, FAR(start));
}

static void compile_trial(Coder *coder) {
    Label *failed = new_label(coder);
    Label *end = new_label(coder);
    int slot = coder_variable(coder, "variable");
    EMIT(coder, TRIAL, FAR(failed), FAR(compile_trial_terms(coder)));
    EMIT(coder, SET, NUMBER(slot), NUMBER(true));
    EMIT(coder, JUMP, FAR(end));
    set_label(coder, failed);
    EMIT(coder, SET, NUMBER(slot), NUMBER(false));
    set_label(coder, end);
}

static void compile_call(Coder *coder, const GbsEvent *event) {
    Call *call = pool_one(coder->compiler->scratch, Call);
    *call = (Call){event, coder->call};
    coder->call = call;
    compile_list(coder, gbs_branch(event, "script"));
    coder->call = call->outer;
}

static Label *note_label(Coder *coder, GArray *uses) {
    LabelUse use = {gbs_string(coder->place.event, "label"), coder->call, new_label(coder), coder->place,
                    coder->definitions->len};
    g_array_append_val(uses, use);
    return use.label;
}

/* The nearest earlier definition, or else the first later one. */
static const Label *find_definition(const Coder *coder, const LabelUse *jump, bool in_its_call) {
    const Label *found = NULL;
    for (guint i = 0; i < coder->definitions->len && !(found && i >= jump->earlier_definitions); i++) {
        const LabelUse *definition = &g_array_index(coder->definitions, LabelUse, i);
        if ((!in_its_call || definition->call == jump->call) && !strcmp(definition->name, jump->name))
            found = definition->label;
    }
    return found;
}

/* Each expansion of a custom event looks at its own labels first. */
static void resolve_gotos(Coder *coder) {
    for (guint i = 0; i < coder->gotos->len; i++) {
        const LabelUse *jump = &g_array_index(coder->gotos, LabelUse, i);
        const Label *target = find_definition(coder, jump, true);
        if (!target)
            target = find_definition(coder, jump, false);
        if (target)
            *jump->label = *target;
        else
            compiler_refuse(coder->compiler, &jump->place, "the label \"%s\" is not defined in this script",
                            jump->name);
    }
}

static void compile_event(Coder *coder, const GbsEvent *event) {
    switch (event->command) {
    case GBS_IF_TRUE:
    case GBS_IF_FALSE:
    case GBS_IF_VALUE:
    case GBS_IF_VALUE_COMPARE:
    case GBS_IF_FLAGS_COMPARE:
    case GBS_IF_INPUT:
    case GBS_IF_ACTOR_AT_POSITION:
    case GBS_IF_ACTOR_DIRECTION:
    case GBS_IF_SAVED_DATA:
        compile_if(coder, event);
        break;
    case GBS_SWITCH:
        compile_switch(coder, event);
        break;
    case GBS_LOOP:
        compile_loop(coder, event);
        break;
    case GBS_CARTWRIGHT_TRIAL:
        compile_trial(coder);
        break;
    case GBS_GROUP:
        compile_list(coder, gbs_branch(event, "true"));
        break;
    case GBS_CALL_CUSTOM_EVENT:
        compile_call(coder, event);
        break;
    case GBS_DEFINE_LABEL:
        set_label(coder, note_label(coder, coder->definitions));
        break;
    case GBS_GOTO_LABEL:
        EMIT(coder, JUMP, FAR(note_label(coder, coder->gotos)));
        break;
    case GBS_END:
    case GBS_COMMENT:
        break;
    default:
        compile_action(coder, event);
        break;
    }
}

static void compile_list(Coder *coder, const GbsScript *script) {
    const GbsEvent *holder = coder->place.event;
    for (const GbsEvent *event = script->first; event; event = event->next) {
        coder->place.event = event;
        if (!event->disabled)
            compile_event(coder, event);
    }
    coder->place.event = holder;
}

/* A list that has labels of its own. */
static void compile_part(Coder *coder, const GbsPlace *owner, const GbsScript *script) {
    g_autoptr(GArray) definitions = g_array_new(false, false, sizeof(LabelUse));
    g_autoptr(GArray) gotos = g_array_new(false, false, sizeof(LabelUse));
    coder->place = *owner;
    coder->definitions = definitions;
    coder->gotos = gotos;
    compile_list(coder, script);
    resolve_gotos(coder);
}

static Coder start_coder(Compiler *compiler, const CompiledScene *scene, const char *symbol) {
    return (Coder){
        .compiler = compiler, .scene = scene, .chunk = linker_chunk(compiler->linker, symbol, NULL, 0)};
}

const Label *coder_deferred_script(Coder *coder, const GbsScript *script) {
    Coder inner = start_coder(coder->compiler, coder->scene, NULL);
    const Label *start = &inner.chunk->start;
    inner.call = coder->call;
    compile_part(&inner, &coder->place, script);
    EMIT_BARE(&inner, STOP);
    return start;
}

const Label *compile_script(Compiler *compiler, const CompiledScene *scene, const GbsPlace *owner,
                            const GbsScript *script) {
    if (gbs_script_is_empty(script))
        return NULL;
    const char *symbol = pool_printf(compiler->scratch, "scene_%d_%s_%d", owner->scene->index,
                                     owner->actor ? "actor" : "trigger",
                                     owner->actor ? owner->actor->index : owner->trigger->index);
    Coder coder = start_coder(compiler, scene, symbol);
    const Label *start = &coder.chunk->start;
    compile_part(&coder, owner, script);
    EMIT_BARE(&coder, STOP);
    return start;
}

const Label *compile_start_scripts(Compiler *compiler, const CompiledScene *scene) {
    const GbsScene *source = scene->scene;
    Coder coder = start_coder(compiler, scene, NULL);
    Chunk *first = coder.chunk;
    for (int i = 0; i < scene->actor_count; i++) {
        const GbsActor *actor = scene->actors[i];
        compile_part(&coder, &(GbsPlace){.scene = source, .actor = actor, .slot = "startScript"},
                     actor->start_script);
    }
    compile_part(&coder, &(GbsPlace){.scene = source, .slot = "script"}, source->script);
    if (!first->bytes->len)
        return NULL;
    EMIT_BARE(&coder, STOP);
    first->symbol = pool_printf(compiler->scratch, "scene_%d_start", source->index);
    return &first->start;
}
