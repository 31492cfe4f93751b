/* The generator's two halves. Each runs its stages in order, and a stage takes only what earlier ones made.
 *
 *   complete.c   fills in a blueprint: plan, layout, challenges, actors, templates, cast, songs
 *   build.c      makes a whole one into a project and a ROM: scenes, variables, scripts
 *   game.c       the public functions, which join the two
 *   reroll.c     takes one part out of a whole blueprint, to be filled in anew */
#ifndef GENERATE_GENERATOR_H
#define GENERATE_GENERATOR_H

#include "generate/cast/leads.h"
#include "generate/output/game.h"
#include "pack_tools/idle.h"

struct cw_generator {
    cw_settings *settings; /* its pool holds the rest */
    Library *library;
    const char **taught; /* the text of each of settings->rules, and then NULL */
    const LeadChoices *leads;
    IdleList idle;
    json_t *chosen; /* the settings that were laid over a blueprint's own */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_generator, cw_generator_free)

/* Fills in all that is left out. `attempt` varies which imported scenes are chosen. The result lasts as long
 * as the blueprint. */
const Progression *generator_complete(const cw_generator *generator, Blueprint *blueprint, int attempt,
                                      cw_error *error);

/* Takes over the blueprint, which generator_complete has filled in. */
Game *generator_build(const cw_generator *generator, Blueprint *blueprint, const Progression *progression,
                      cw_error *error);

/* As cw_reroll, from one game to the next. */
Game *generator_reroll(const cw_generator *generator, const Game *before, const char *id, cw_error *error);

#endif
