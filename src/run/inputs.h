/* Allows `g_autoptr(cw_inputs)`. */
#ifndef RUN_INPUTS_H
#define RUN_INPUTS_H

#include "cartwright/inputs.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_inputs, cw_inputs_free)

#endif
