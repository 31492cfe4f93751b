#include "generate/challenges/kinds.h"

#include "generate/plan/dungeons.h"

const ChallengeKind CHALLENGE_KINDS[] = {
    {"chest", chest_write, FAMILY_PLAIN, {.prize = true}, .first_weight = 130},
    {"ground", ground_write, FAMILY_PLAIN, {.prize = true}, .first_weight = 130},
    {"gift", gift_write, FAMILY_PLAIN, {.host = true, .host_tag = "person"}, .first_weight = 130},
    {"errand",
     errand_write,
     FAMILY_PLAIN,
     {.host = true, .host_tag = "person", .trinket = true},
     .weight = 150,
     .town_weight = 1650},
    {"riddle", riddle_write, FAMILY_PUZZLE, {.host = true, .prize = true, .riddle = true}, .weight = 1400},
    {"puzzle",
     board_write,
     FAMILY_PUZZLE,
     {.floor = true, .board = true},
     .bars_links = true,
     .weight = 2400},
    {"chimes",
     chimes_write,
     FAMILY_PUZZLE,
     {.floor = true, .prize = true},
     .bars_links = true,
     .weight = 300},
    {"battle",
     battle_write,
     FAMILY_BATTLE,
     {.host = true, .host_tag = "foe", .weakness = true},
     .bars_links = true,
     .weight = 1000},
    {"trial", trial_write, FAMILY_TRIAL, .needs = {.host = true, .host_tag = "person"}},
    {BOSS_KIND, boss_write, FAMILY_BOSS, .needs = {.floor = true, .host_tag = "boss", .boss = true}},
    {0},
};

const ChallengeKind *challenge_kind_named(const char *name) {
    for (const ChallengeKind *kind = CHALLENGE_KINDS; kind->name; kind++)
        if (g_ascii_strcasecmp(kind->name, name) == 0)
            return kind;
    return challenge_kind_named("puzzle");
}

void challenge_set_kind(Challenge *challenge, const ChallengeKind *kind) {
    challenge->kind = kind->name;
    challenge->needs = &kind->needs;
}

const char **challenges_kind_names(void) {
    const char **names = g_new0(const char *, G_N_ELEMENTS(CHALLENGE_KINDS));
    for (size_t i = 0; CHALLENGE_KINDS[i].name; i++)
        names[i] = CHALLENGE_KINDS[i].name;
    return names;
}

int challenges_count(const Blueprint *blueprint, ChallengeFamily family) {
    int count = 0;
    for (int i = 0; i < blueprint->challenge_count; i++)
        count += blueprint->challenges[i].kind &&
                 challenge_kind_named(blueprint->challenges[i].kind)->family == family;
    return count;
}

const char *const *challenges_write(const ScriptWriter *game) {
    const char **solutions = pool_array(game->memory, const char *, (size_t)game->blueprint->challenge_count);
    for (int i = 0; i < game->blueprint->challenge_count; i++) {
        const Challenge *challenge = challenge_at(game, i);
        ScriptWriter writer = script_writer_for(game, &challenge->entry);
        solutions[i] =
            (challenge_is_last(challenge) ? lair_write
                                          : challenge_kind_named(challenge->kind)->write)(&writer, i);
    }
    return solutions;
}
