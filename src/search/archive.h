/* The games worth breeding from. An elite is proved and meets the conditions: with a grid there is one for
 * each cell, and without one the best few. The near misses are the few that came closest to the conditions,
 * and lead the search towards them. All of it follows from the rows, counted in order. */
#ifndef SEARCH_ARCHIVE_H
#define SEARCH_ARCHIVE_H

#include "base/rng.h"
#include "search/mutate.h"
#include "search/terms.h"
#include "search/tried.h"

typedef struct {
    const Candidate *game;
    double merit; /* higher is better */
    Cell cell;
    int misses; /* its children that added nothing */
} Member;

typedef struct {
    const Terms *terms;
    Grid grid;
    bool is_scaled;               /* until the first games have set the grid's steps, they wait in `first` */
    GArray *elites, *near_misses; /* of Member, the best first */
    GArray *first;                /* of const Candidate * */
    /* By mutation: how often it has lately changed a metric of the terms, and how often that was progress. */
    double effect[MOST_MUTATIONS], success[MOST_MUTATIONS];
    int counted, failed, rejected;
} SearchArchive;

SearchArchive *search_archive_new(const Terms *terms);
SearchArchive *search_archive_copy(const SearchArchive *original);
void search_archive_free(SearchArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SearchArchive, search_archive_free)

/* Counts the next game. */
void search_archive_add(SearchArchive *archive, const Candidate *game);
/* For a search that ends before its first games have. */
void search_archive_scale(SearchArchive *archive);

/* Whether a game would get in. Places only get harder to take, so what an older copy refuses stays refused.
 */
bool search_archive_would_take(const SearchArchive *archive, const json_t *metrics, double shortfall);
/* NULL if there is none. */
const Candidate *search_archive_pick_parent(const SearchArchive *archive, Rng *random);

/* Fills in how likely each mutation should be for a child of that parent. */
void search_archive_weigh(const SearchArchive *archive, const Candidate *parent, int weights[MOST_MUTATIONS]);

static inline const Member *member_at(const GArray *members, guint index) {
    return &g_array_index(members, Member, index);
}

/* The value of its objective. */
static inline double member_score(const SearchArchive *archive, const Member *member) {
    return member->merit * archive->terms->sign + 0.0;
}

static inline bool archive_has_found_its_game(const SearchArchive *archive) {
    return terms_want_one_game(archive->terms) && archive->elites->len > 0;
}

#endif
