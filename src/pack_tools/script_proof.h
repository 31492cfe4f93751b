/* Proving that a drawing's own scripts trap nobody, for `pack check` and `import`. */
#ifndef PACK_TOOLS_SCRIPT_PROOF_H
#define PACK_TOOLS_SCRIPT_PROOF_H

#include "content/drawing/drawing.h"

/* Plays the scripts with every exit of each part open. NULL if the player can always leave, or else a
 * sentence. */
const char *drawing_prove_scripts(Pool *memory, const Drawing *drawing);

#endif
