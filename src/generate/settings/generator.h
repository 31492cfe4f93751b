/* From settings to the request for one seed's plan. Whatever the settings leave open is the seed's to choose,
 * among the quests that cw_generator_new has found to be possible; so no seed can fail. */
#ifndef GENERATE_SETTINGS_GENERATOR_H
#define GENERATE_SETTINGS_GENERATOR_H

#include "content/pack/pack.h"
#include "generate/plan/plan.h"
#include "generate/settings/trials.h"

typedef struct {
    QuestShape shape;
    int regions, gates;
    int least_rooms; /* for the worst seed */
} QuestOutline;

struct cw_generator {
    cw_settings *settings; /* its pool holds the rest */
    Library *library;
    const Region *named[PLAN_MOST_REGIONS]; /* those of settings->region_names */
    QuestOutline *outlines;
    int outline_count;
    TrialGame *taught; /* those of settings->rules */
};

/* Also fills in the request's regions, in order. */
PlanRequest generator_request(const cw_generator *generator, uint64_t seed, const Region **regions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_generator, cw_generator_free)

#endif
