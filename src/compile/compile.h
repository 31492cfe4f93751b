/* Project to ROM. cartwright/build.h is the public face of this; here is also the way back from the ROM
 * to the project, for the proof and for reports. engine/world/host.h runs the result.
 *
 * The files, in the order in which data flows:
 *   compile.c    the steps, and refusals and warnings
 *   scenes.c     scene, actor and trigger records      pictures.c, colors.c   tiles and palettes
 *   scripts.c    blocks, labels and instructions       events.c, texts.c      each event
 *   names.c      variables and actors                  song.c, voices.c       .mod to register writes
 *   trials.c     the terms of a trial                  trial_look.c           its sprites and panel
 *   linker.c     packing into banks                    cartridge.c            header, descriptor, symbols */
#ifndef COMPILE_COMPILE_H
#define COMPILE_COMPILE_H

#include "cartwright/build.h"
#include "engine/world/format.h"
#include "gbs/model/walk.h"

typedef struct {
    const char *name; /* "7" or "L0" */
    GbsPlace owner;   /* of a local; its `scene` is NULL for a global */
} CompiledVariable;

/* What is left of a scene within the limits. Actor n is body n + 1. */
typedef struct {
    const GbsScene *scene;
    const GbsActor *actors[WORLD_MAX_ACTORS];
    int actor_count;
    const GbsTrigger *triggers[WORLD_MAX_TRIGGERS];
    int trigger_count;
} CompiledScene;

typedef struct {
    size_t address; /* of an instruction, as an offset into the ROM */
    GbsPlace place; /* without `parent`; `event` is NULL at the end of a script */
} CompiledInstruction;

/* Its pointers into the project last as long as that does. */
typedef struct cw_rom {
    cw_buffer bytes;
    const char *symbols;
    const char **warnings;
    int warning_count;
    CompiledScene *scenes; /* in the project's order, as in the ROM */
    int scene_count;
    CompiledVariable *variables; /* by slot */
    int variable_count;
    CompiledInstruction *instructions; /* all of them, by address */
    int instruction_count;
    const char *writer; /* the command that makes such ROMs, if it is not `build` */
    Pool *memory;
} CompiledGame;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompiledGame, cw_rom_free)

/* Where the instruction that holds this byte of the ROM came from, or NULL. */
const GbsPlace *compiled_place_at(const CompiledGame *game, size_t address);

/* The slot of a global variable, or -1 if the project never names it. */
int compiled_global_slot(const CompiledGame *game, const char *id);

#endif
