/* A verdict's evidence as SVG: every bot's scores or, for a runaway, the population over time. */
#ifndef RULES_JUDGE_PLOT_H
#define RULES_JUDGE_PLOT_H

#include "rules/judge/verdict.h"

/* An <svg> element, which takes its size, font and text colour from what surrounds it. */
void plot_write(scribe *out, const verdict *found);

#endif
