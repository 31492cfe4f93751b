/* The trial event: its terms are checked here, and trial_look.c draws it. */
#include "arena/rules/parse.h"
#include "compile/coder.h"
#include "compile/trial_look.h"

#include <string.h>

static int number_within(Coder *coder, const char *key, int least, int most) {
    int value = gbs_int(coder->place.event, key);
    if (value < least || value > most)
        compiler_refuse(coder->compiler, &coder->place, "\"%s\" is %d, and must be from %d to %d", key, value,
                        least, most);
    return value;
}

static void read_rules(Coder *coder, ArenaRules *rules) {
    const char *text = gbs_string(coder->place.event, "rules");
    ParseFault fault;
    if (!parse_ruleset(text, strlen(text), rules, &fault))
        compiler_refuse(coder->compiler, &coder->place, "line %d of its rules: %s", fault.line,
                        fault.message);
    else if (!rules->count)
        compiler_refuse(coder->compiler, &coder->place, "it has no \"rules\"");
    memset(rules->list + rules->count, 0, (ARENA_MAX_RULES - rules->count) * sizeof(ArenaRule));
}

static const GbsAsset *find_sheet(Coder *coder, const char *key) {
    const char *id = gbs_string(coder->place.event, key);
    const GbsAsset *sheet = gbs_find_asset(coder->compiler->project, GBS_SPRITE, id);
    if (!*id || compiler_usable(coder->compiler, &coder->place, sheet))
        return *id ? sheet : NULL;
    compiler_warn(coder->compiler, &coder->place, "its sprite sheet (\"%s\") is missing, so a shape is used",
                  sheet ? sheet->path : id);
    return NULL;
}

static void identify(WorldTrialTerms *terms) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(hash, &terms->seconds, sizeof terms->seconds);
    g_checksum_update(hash, (const guchar *)terms->rules.list, terms->rules.count * sizeof(ArenaRule));
    take_identity(hash, terms->identity);
}

const Label *compile_trial_terms(Coder *coder) {
    static const char *const keys[ARENA_KINDS] = {"playerSpriteId", "redSpriteId", "greenSpriteId",
                                                  "blueSpriteId"};
    Compiler *compiler = coder->compiler;
    WorldTrialTerms terms = {0};
    terms.seed = (uint16_t)number_within(coder, "seed", 0, UINT16_MAX);
    terms.target = (int16_t)number_within(coder, "target", 0, ARENA_MAX_SCORE);
    terms.seconds =
        (uint8_t)number_within(coder, "seconds", WORLD_TRIAL_LEAST_SECONDS, WORLD_TRIAL_MOST_SECONDS);
    read_rules(coder, &terms.rules);
    identify(&terms);
    const GbsAsset *sheets[ARENA_KINDS];
    for (int kind = 0; kind < ARENA_KINDS; kind++)
        sheets[kind] = find_sheet(coder, keys[kind]);

    Chunk *chunk = linker_chunk(compiler->linker, NULL, &terms, sizeof terms);
    TrialLook look = compile_trial_look(compiler, &coder->place, sheets, terms.target > 0);
    linker_field(compiler->linker, chunk, WorldTrialTerms, 0, look, look.record);
    linker_field(compiler->linker, chunk, WorldTrialTerms, 0, colors, look.colors);
    compiler->has_trial = true;
    return &chunk->start;
}
