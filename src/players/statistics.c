#include "players/statistics.h"

#include <math.h>

enum { FEWEST_PAIRS = 3 };

GArray *sample_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(double));
}

void sample_add(GArray *sample, double value) {
    if (!isnan(value))
        g_array_append_val(sample, value);
}

static double value_at(const GArray *sample, guint index) {
    return g_array_index(sample, double, index);
}

double sample_geometric_mean(const GArray *sample) {
    double sum = 0;
    for (guint i = 0; i < sample->len; i++)
        sum += log(value_at(sample, i));
    return sample->len ? exp(sum / sample->len) : NAN;
}

double sample_mean(const GArray *sample) {
    double sum = 0;
    for (guint i = 0; i < sample->len; i++)
        sum += value_at(sample, i);
    return sample->len ? sum / sample->len : NAN;
}

double sample_most(const GArray *sample) {
    double most = NAN;
    for (guint i = 0; i < sample->len; i++)
        most = fmax(most, value_at(sample, i));
    return most;
}

/* From the middle rank, doubled. Equal values share one. */
static double centred_rank(const GArray *sample, guint index) {
    int rank = 0;
    for (guint i = 0; i < sample->len; i++)
        rank +=
            (value_at(sample, index) > value_at(sample, i)) - (value_at(sample, index) < value_at(sample, i));
    return rank;
}

double sample_rank_correlation(const GArray *first, const GArray *second) {
    double together = 0, of_first = 0, of_second = 0;
    for (guint i = 0; i < first->len; i++) {
        double one = centred_rank(first, i), other = centred_rank(second, i);
        together += one * other;
        of_first += one * one;
        of_second += other * other;
    }
    return first->len < FEWEST_PAIRS || of_first * of_second == 0 ? NAN
                                                                  : together / sqrt(of_first * of_second);
}
