/* A verdict's evidence as SVG: every bot's scores or, for a runaway, the population over time. */
#ifndef ARENA_JUDGE_PLOT_H
#define ARENA_JUDGE_PLOT_H

#include "arena/judge/verdict.h"

/* An <svg> element, which takes its size, font and text colour from what surrounds it. */
void plot_write(TextBuffer *out, const Verdict *found);

#endif
