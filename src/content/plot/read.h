/* Reading plots, premises and blights. */
#ifndef CONTENT_PLOT_READ_H
#define CONTENT_PLOT_READ_H

#include "content/pack/reader.h"
#include "content/plot/plot.h"

/* read.c and settings.c. Each reads the reader's file. */
void plot_read(Reader *reader);
void premise_read(Reader *reader);
void blight_read(Reader *reader);
/* steps.c: reads a beat's steps and checks who is on stage. */
void plot_read_steps(const Reader *reader, Plot *plot, PlotBeat *beat, json_t *steps, json_t *again);
/* steps.c: these note a fault and give NONE for an unknown name. A flag is made by its first `set`. */
int plot_read_part(const Reader *reader, const Plot *plot, const char *key, const char *name);
int plot_read_flag(const Reader *reader, const Plot *plot, const char *key, const char *name);

#endif
