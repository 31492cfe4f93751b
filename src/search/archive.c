#include "search/archive.h"

enum { BEST_FEW = 8, NEAR_MISS_PERCENT = 10, FULL_WEIGHT = 10000 };
enum { LEAST_WEIGHT = 60, MOMENTUM = 3 };
/* How much of a rate the latest game makes up. */
#define EFFECT_SHARE 0.4
#define SUCCESS_SHARE 0.15

SearchArchive *search_archive_new(const Terms *terms) {
    SearchArchive *archive = g_new0(SearchArchive, 1);
    *archive = (SearchArchive){terms,
                               terms->grid,
                               .is_scaled = !terms->grid.axis_count,
                               .elites = g_array_new(false, false, sizeof(Member)),
                               .near_misses = g_array_new(false, false, sizeof(Member)),
                               .first = g_array_new(false, false, sizeof(Candidate *))};
    for (int i = 0; i < MOST_MUTATIONS; i++)
        archive->effect[i] = archive->success[i] = 0.5;
    return archive;
}

SearchArchive *search_archive_copy(const SearchArchive *original) {
    SearchArchive *copy = g_memdup2(original, sizeof *original);
    copy->elites = g_array_copy(original->elites);
    copy->near_misses = g_array_copy(original->near_misses);
    copy->first = g_array_copy(original->first);
    return copy;
}

void search_archive_free(SearchArchive *archive) {
    if (!archive)
        return;
    g_array_unref(archive->elites);
    g_array_unref(archive->near_misses);
    g_array_unref(archive->first);
    g_free(archive);
}

/* What a game competes for. */
typedef struct {
    Member newcomer;
    GArray *members;
    int rival; /* the member that it would replace, or NONE */
    bool is_near_miss;
} Contest;

static Contest contest_for(const SearchArchive *archive, const json_t *metrics, double shortfall) {
    Contest contest = {.members = shortfall > 0 ? archive->near_misses : archive->elites,
                       .rival = NONE,
                       .is_near_miss = shortfall > 0};
    contest.newcomer.merit = contest.is_near_miss ? -shortfall : terms_merit(archive->terms, metrics);
    if (contest.is_near_miss || !archive->grid.axis_count) {
        contest.rival = contest.members->len < BEST_FEW ? NONE : BEST_FEW - 1;
        return contest;
    }
    contest.newcomer.cell = grid_cell(&archive->grid, metrics);
    for (guint i = 0; i < contest.members->len && contest.rival == NONE; i++)
        if (cell_equal(&member_at(contest.members, i)->cell, &contest.newcomer.cell))
            contest.rival = (int)i;
    return contest;
}

/* A near miss wins a tie, so that the search drifts across flat ground. An elite would cost a proof. */
static bool outranks(const Contest *contest, int index) {
    double merit = member_at(contest->members, (guint)index)->merit;
    return contest->newcomer.merit > merit || (contest->is_near_miss && contest->newcomer.merit == merit);
}

bool search_archive_would_take(const SearchArchive *archive, const json_t *metrics, double shortfall) {
    if (!archive->is_scaled)
        return true;
    Contest contest = contest_for(archive, metrics, shortfall);
    return contest.rival == NONE || outranks(&contest, contest.rival);
}

static Member *find_member(const SearchArchive *archive, int number) {
    GArray *lists[] = {archive->elites, archive->near_misses};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (guint i = 0; i < lists[list]->len; i++)
            if (member_at(lists[list], i)->game->number == number)
                return &g_array_index(lists[list], Member, i);
    return NULL;
}

/* Gives whether the game is progress: an elite of a grid, or else near the top of the list that leads the
 * search. */
static bool admit(SearchArchive *archive, const Candidate *game) {
    Contest contest = contest_for(archive, game->metrics, game->shortfall);
    if (contest.rival != NONE && !outranks(&contest, contest.rival))
        return false;
    GArray *members = contest.members;
    bool is_near_the_top =
        !members->len || contest.newcomer.merit > member_at(members, members->len / 4)->merit;
    bool is_progress = contest.is_near_miss ? is_near_the_top && !archive->elites->len
                                            : is_near_the_top || archive->grid.axis_count;
    if (contest.rival != NONE)
        g_array_remove_index(members, (guint)contest.rival);
    guint place = 0;
    while (place < members->len && !outranks(&contest, (int)place))
        place++;
    contest.newcomer.game = game;
    g_array_insert_val(members, place, contest.newcomer);
    return is_progress;
}

void search_archive_scale(SearchArchive *archive) {
    if (archive->is_scaled)
        return;
    const Candidate **first = (const Candidate **)archive->first->data;
    g_autofree const json_t **rows = g_new(const json_t *, archive->first->len);
    for (guint i = 0; i < archive->first->len; i++)
        rows[i] = first[i]->metrics;
    grid_scale(&archive->grid, rows, (int)archive->first->len);
    archive->is_scaled = true;
    for (guint i = 0; i < archive->first->len; i++)
        admit(archive, first[i]);
    g_array_set_size(archive->first, 0);
}

void search_archive_add(SearchArchive *archive, const Candidate *game) {
    archive->counted++;
    archive->failed += game->has_failed;
    archive->rejected += game->is_rejected;
    if (!archive->is_scaled && game->metrics)
        g_array_append_val(archive->first, game);
    bool is_progress = archive->is_scaled && game->metrics && admit(archive, game);
    Member *parent = find_member(archive, game->parent);
    if (parent)
        parent->misses += !is_progress;
    int mutation = mutation_named(game->change);
    if (mutation != NONE) {
        archive->effect[mutation] += (!game->is_like_parent - archive->effect[mutation]) * EFFECT_SHARE;
        archive->success[mutation] += (is_progress - archive->success[mutation]) * SUCCESS_SHARE;
    }
    if (archive->counted == archive->terms->population)
        search_archive_scale(archive);
}

/* In a grid every elite is as good a parent as another until its children fail, which favours the edge of
 * what is filled. In a list, rank counts for more than that. */
const Candidate *search_archive_pick_parent(const SearchArchive *archive, Rng *random) {
    bool is_from_elites =
        archive->elites->len > 0 && (!archive->near_misses->len || !rng_percent(random, NEAR_MISS_PERCENT));
    const GArray *members = is_from_elites ? archive->elites : archive->near_misses;
    bool is_grid = is_from_elites && archive->grid.axis_count;
    if (!members->len)
        return NULL;
    g_autofree int *weights = g_new(int, members->len);
    for (guint i = 0; i < members->len; i++) {
        int wear = 1 + member_at(members, i)->misses;
        weights[i] = 1 + (is_grid ? FULL_WEIGHT / wear / wear : (FULL_WEIGHT >> i) / (1 + wear / BEST_FEW));
    }
    return member_at(members, (guint)rng_weighted(random, weights, (int)members->len))->game;
}

/* The change that made the parent is likelier, as it may lead further the same way. */
void search_archive_weigh(const SearchArchive *archive, const Candidate *parent,
                          int weights[MOST_MUTATIONS]) {
    int last = parent->is_like_parent ? NONE : mutation_named(parent->change);
    for (int i = 0; i < MOST_MUTATIONS; i++) {
        double promise = archive->effect[i] * archive->effect[i] * archive->success[i];
        weights[i] = (LEAST_WEIGHT + (int)(FULL_WEIGHT * promise)) * (i == last ? MOMENTUM : 1);
    }
}
