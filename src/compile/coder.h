/* Writing the instructions of one script. Shared by scripts.c, events.c, texts.c and names.c. */
#ifndef COMPILE_CODER_H
#define COMPILE_CODER_H

#include "compile/compiler.h"
#include "engine/world/opcodes.h"

/* A custom event that is being expanded. */
typedef struct Call {
    const GbsEvent *event;
    const struct Call *outer;
} Call;

typedef struct {
    Compiler *compiler;
    const CompiledScene *scene;
    GbsPlace place; /* of the event in hand */
    const Call *call;
    Chunk *chunk;
    GArray *definitions, *gotos; /* of this script's labels */
} Coder;

/* An operand is a number, or for the far kinds a label. */
typedef struct {
    int number;
    const Label *label;
} Operand;

#define NUMBER(value) ((Operand){.number = (value)})
#define FAR(target) ((Operand){.label = (target)})

/* scripts.c. The operands are those of the opcode's row in opcodes.h. C leaves the order of arguments open,
 * so look up a second variable in a statement of its own: slots are given out in order of use. */
#define OPERANDS(...) ((const Operand[MOST_OPERANDS]){__VA_ARGS__})
#define EMIT(coder, opcode, ...) coder_emit(coder, WORLD_OP_##opcode, OPERANDS(__VA_ARGS__))
#define EMIT_BARE(coder, opcode) EMIT(coder, opcode, NUMBER(0))
enum { MOST_OPERANDS = 5 };
void coder_emit(Coder *coder, WorldOpcode opcode, const Operand *operands);
const Label *coder_deferred_script(Coder *coder, const GbsScript *script);
/* Wraps above 255, and refuses a negative number. */
int coder_byte(Coder *coder, const char *key);

/* events.c: whatever does not steer the script. */
void compile_action(Coder *coder, const GbsEvent *event);

/* texts.c */
void compile_text(Coder *coder, const GbsEvent *event);
void compile_choice(Coder *coder, const GbsEvent *event);
void compile_menu(Coder *coder, const GbsEvent *event);

/* trials.c */
const Label *compile_trial_terms(Coder *coder);

/* names.c */
typedef struct {
    int body;
    const GbsActor *named; /* NULL for the player, and for "$self$" */
} ActorReference;

int coder_variable(Coder *coder, const char *key);
int coder_parameter(Coder *coder, const char *name);
ActorReference coder_actor(Coder *coder);
int coder_own_body(const Coder *coder);

#endif
