/* A study is the plays of one game, by models and by people. In the order in which data flows:
 *
 *   measure/     what is known of the game, and the timeline of a play
 *   model/       the simulated players
 *   study.c      has them play, and takes recordings
 *   metrics.c    what a group of plays comes to, and players.json
 *   page.c       the same as HTML, with the charts of charts.c
 *   compare.c    models against people, over the players.json of many games */
#ifndef PLAYERS_STUDY_H
#define PLAYERS_STUDY_H

#include "players/measure/timeline.h"
#include "players/model/models.h"
#include "players/section.h"

enum { PLAYS_A_MODEL = 5 };

/* A group of plays is one of these, or a ModelKind. */
enum { GROUP_PEOPLE = MODEL_COUNT, GROUP_MODELS };

typedef struct {
    const char *name;
    int group; /* a ModelKind, or GROUP_PEOPLE */
    Timeline timeline;
    ButtonLog log; /* a model's */
} Play;

struct cw_players {
    Pool *memory;
    const GameFacts *facts;
    Play *plays;
    int play_count;
    const char **warnings;
    int warning_count;
};

/* The one whose length is the median, or NULL for a group with no plays. */
const Play *study_middle_play(const Study *study, int group);

static inline bool play_is_in(const Play *play, int group) {
    return group == GROUP_MODELS ? play->group != GROUP_PEOPLE : play->group == group;
}

static inline const char *group_name(int group) {
    return group == GROUP_PEOPLE ? "people" : group == GROUP_MODELS ? "models" : MODELS[group].name;
}

/* Each is NAN where no play gives it. */
typedef enum {
    METRIC_WON,
    METRIC_NEWCOMER,
    METRIC_LULL,
    METRIC_PUZZLE,
    METRIC_HARDEST_PUZZLE,
    METRIC_BATTLE,
    METRIC_HARDEST_BATTLE,
    METRIC_TREND,
    METRIC_HINTS,
    METRIC_DEFEATS,
    METRIC_COUNT
} Metric;

typedef struct {
    int plays;
    double values[METRIC_COUNT];
} GroupMetrics;

/* Among the plays that solved it: the geometric mean time, and the mean of each count. */
typedef struct {
    double seconds, tries, hints, hearts_lost;
} Difficulty;

/* metrics.c */
extern const char *const METRIC_NAMES[METRIC_COUNT];
GroupMetrics metrics_of(const Study *study, int group);
Difficulty metrics_difficulty(const Study *study, int group, int challenge);

/* charts.c */
void charts_add_difficulty(GString *html, const Study *study);
void charts_add_pacing(GString *html, const Study *study);

#endif
