#ifndef PLAYERS_STATISTICS_H
#define PLAYERS_STATISTICS_H

#include <glib.h>

/* Of doubles. It is for g_autoptr. */
GArray *sample_new(void);
/* Passes over NAN, which stands for no value. */
void sample_add(GArray *sample, double value);

/* Each is NAN for an empty sample. Times are skewed, so the geometric mean stands for them. */
double sample_geometric_mean(const GArray *sample);
double sample_mean(const GArray *sample);
double sample_most(const GArray *sample);

/* Spearman's, of pairs. NAN for fewer than three, or if one side never varies. */
double sample_rank_correlation(const GArray *first, const GArray *second);

#endif
