/* Coverage over time, as SVG. */
#ifndef PLAYTEST_REPORT_CHART_H
#define PLAYTEST_REPORT_CHART_H

#include "playtest/report/results.h"

typedef enum { CHART_STAGES, CHART_CELLS } ChartKind;

void chart_add(GString *html, const Results *results, ChartKind kind);

#endif
