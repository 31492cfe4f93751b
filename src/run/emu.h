/* The emulator, for code that has GLib: allows `g_autoptr(cw_emu)` and `g_autoptr(cw_inputs)`. */
#ifndef RUN_EMU_H
#define RUN_EMU_H

#include "cartwright/emu.h"
#include "run/inputs.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_emu, cw_emu_free)

#endif
