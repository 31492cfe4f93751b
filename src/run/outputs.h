/* Keeps a slip in a file's name from costing the user that file. */
#ifndef RUN_OUTPUTS_H
#define RUN_OUTPUTS_H

#include "cartwright/base.h"

typedef enum { OUTPUT_STATE, OUTPUT_SCREENSHOT, OUTPUT_GIF, OUTPUT_MP4, OUTPUT_WAV } OutputKind;

/* False for a file that holds something, and does not begin as a run's outputs of that kind do. */
bool output_may_replace(const char *path, OutputKind kind, cw_error *error);

#endif
