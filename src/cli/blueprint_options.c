#include "cli/blueprint_options.h"

#include "cli/outputs.h"
#include "generate/generator.h"

#include <stdio.h>

const CliOption *blueprint_options_join(CliCall *call, const CliOption *own, BlueprintOptions *shared) {
    const CliOption more[] = {
        {"seed", 0, CLI_NUMBER, &shared->seed, "N", .help = "Each seed gives another game (1)",
         .given = &shared->has_seed},
        {"blueprint", 0, CLI_TEXT, (void *)&shared->file, "FILE",
         .help = "Start from this blueprint, and fill in the rest", .role = CLI_READS},
        {"reroll", 0, CLI_LIST, &shared->rerolls, "ID",
         .help = "Remake one part by its id, or all of story, map or music; may be repeated"},
        {0},
    };
    size_t count = 0;
    while (own[count].name)
        count++;
    CliOption *options = pool_array(call->memory, CliOption, count + G_N_ELEMENTS(more));
    memcpy(options, own, count * sizeof *own);
    memcpy(options + count, more, sizeof more);
    return generate_options_join(call, options, &shared->settings);
}

static cw_blueprint *keep(CliCall *call, cw_blueprint *blueprint) {
    return blueprint ? pool_adopt(call->memory, blueprint, (GDestroyNotify)cw_blueprint_free) : NULL;
}

/* The packs that a blueprint names are inputs too. */
static const cw_generator *open_generator(CliCall *call, const BlueprintOptions *shared,
                                          const cw_blueprint *blueprint, cw_error *error) {
    const cw_settings *settings = generate_options_settings(call, &shared->settings, error);
    cw_generator *generator = settings ? cw_generator_for(blueprint, settings, error) : NULL;
    if (!generator)
        return NULL;
    pool_adopt(call->memory, generator, (GDestroyNotify)cw_generator_free);
    settings_add_inputs(generator->settings, call->inputs);
    for (LeadKind lead = 0; lead < LEAD_COUNT; lead++) {
        g_autofree char *path = leads_picture_path(blueprint, lead);
        if (path)
            input_set_add(call->inputs, path);
    }
    return cli_check_outputs(call, error) ? generator : NULL;
}

cw_game *blueprint_options_game(CliCall *call, const BlueprintOptions *shared, cw_error *error) {
    cw_blueprint *blueprint =
        keep(call, shared->file ? cw_blueprint_open(shared->file, error) : cw_blueprint_new(1));
    const cw_generator *generator = blueprint ? open_generator(call, shared, blueprint, error) : NULL;
    if (!generator)
        return NULL;
    if (shared->has_seed)
        cw_blueprint_set_seed(blueprint, shared->seed);
    for (size_t i = 0; blueprint && i < shared->rerolls.count; i++)
        blueprint = keep(call, cw_reroll(generator, blueprint, shared->rerolls.items[i], error));
    cw_game *game = blueprint ? cw_generate_from(generator, blueprint, error) : NULL;
    if (!game)
        return NULL;
    for (size_t i = 0; i < cw_blueprint_warning_count(cw_game_blueprint(game)); i++)
        fprintf(stderr, "warning: %s\n", cw_blueprint_warning(cw_game_blueprint(game), i));
    return pool_adopt(call->memory, game, (GDestroyNotify)cw_game_free);
}
