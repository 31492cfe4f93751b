/* A summary's columns as figures for its page. Each adds nothing if the rows have no values for it. */
#ifndef BATCH_CHARTS_H
#define BATCH_CHARTS_H

#include "batch/summary.h"

void charts_add_histogram(GString *html, const Summary *summary, const char *column);
void charts_add_heat_map(GString *html, const Summary *summary, const char *across, const char *up);
/* How many games have each text, or each key of an object. */
void charts_add_shares(GString *html, const Summary *summary, const char *column);

/* "route seconds" for route_seconds. */
const char *charts_label(Pool *memory, const char *column);

/* To about three digits: "0.611", "524k". */
const char *charts_number(Pool *memory, double value);

#endif
