/* The facts of a generated game, from the generator's stages. */
#include "generate/challenges/kinds.h"
#include "generate/generator.h"
#include "players/measure/facts.h"

typedef struct {
    Pool *memory;
    const Game *game;
    GameFacts *facts;
} Survey;

static int slot_of(const Survey *survey, const char *id) {
    return id ? compiled_global_slot(survey->game->rom, id) : NONE;
}

static void set_worth(const Survey *survey, const char *id, Worth worth) {
    int slot = slot_of(survey, id);
    if (slot != NONE)
        survey->facts->variables[slot].worth = MAX(survey->facts->variables[slot].worth, worth);
}

static void set_all_optional(const Survey *survey, const char *const *ids, int count) {
    for (int i = 0; i < count; i++)
        set_worth(survey, ids[i], WORTH_OPTIONAL);
}

static void mark_route(const Survey *survey) {
    const Blueprint *blueprint = survey->game->blueprint;
    const Variables *variables = survey->game->variables;
    const Route *route = &survey->game->progression->route;
    for (const RouteStep *step = route->steps; step < route->steps + route->step_count; step++) {
        if (step->kind == STEP_LINK) {
            set_worth(survey, variables->opened[step->subject], WORTH_NEEDED);
            continue;
        }
        int challenge = blueprint->keys[step->subject].challenge;
        set_worth(survey, variables->clue[challenge], WORTH_NEEDED);
        set_worth(survey, variables->solved[challenge], WORTH_NEEDED);
        set_worth(survey, variables->found[step->subject], WORTH_NEEDED);
    }
    set_worth(survey, variables->solved[blueprint->rooms[blueprint->goal].challenge], WORTH_NEEDED);
}

static void mark_worth(const Survey *survey) {
    const Blueprint *blueprint = survey->game->blueprint;
    const Variables *variables = survey->game->variables;
    set_all_optional(survey, variables->found, blueprint->key_count);
    set_all_optional(survey, variables->opened, blueprint->link_count);
    set_all_optional(survey, variables->clue, blueprint->challenge_count);
    set_all_optional(survey, variables->solved, blueprint->challenge_count);
    set_all_optional(survey, variables->done, blueprint->actor_count);
    set_all_optional(survey, variables->owned, WARE_COUNT);
    mark_route(survey);
    for (int i = 0; i < blueprint->actor_count; i++)
        if (blueprint->actors[i].kind == ACTOR_MENTOR || blueprint->actors[i].kind == ACTOR_TASK)
            set_worth(survey, variables->done[i], WORTH_NEEDED);
    for (int i = 0; i < survey->game->cast->staging->count; i++)
        set_worth(survey, variables->played[i], WORTH_NEEDED);
}

static void set_steers(const Survey *survey, const char *id) {
    int slot = slot_of(survey, id);
    if (slot != NONE)
        survey->facts->variables[slot].steers = true;
}

static void survey_variables(const Survey *survey) {
    const Variables *variables = survey->game->variables;
    GameFacts *facts = survey->facts;
    for (int i = 0; i < survey->game->rom->variable_count; i++)
        facts->variables[i] = (VariableFacts){0};
    mark_worth(survey);
    for (int i = 0; i < survey->game->blueprint->dungeon_count; i++)
        set_steers(survey, variables->switched_on[i]);
    set_steers(survey, variables->boss_round);
    set_steers(survey, variables->boss_lane);
    set_steers(survey, variables->boss_lured);
    set_steers(survey, variables->puzzle_state);
    facts->health = slot_of(survey, variables->health);
    facts->battle_turn = slot_of(survey, variables->turn);
    facts->tool_uses = slot_of(survey, variables->uses);
    facts->hints = slot_of(survey, variables->hints);
    facts->notes_played = slot_of(survey, variables->puzzle_state);
    if (variables->board) {
        facts->hero_cell = slot_of(survey, variables->board->cells[0]);
        facts->hero_facing = slot_of(survey, variables->board->facing);
    }
}

static RatedKind kind_of(const Challenge *challenge) {
    const ChallengeNeeds *needs = challenge->needs;
    return needs->board      ? RATED_BOARD
           : needs->boss     ? RATED_BOSS
           : needs->floor    ? RATED_CHIMES
           : needs->riddle   ? RATED_RIDDLE
           : needs->weakness ? RATED_BATTLE
                             : RATED_TRIAL;
}

/* Gives its index, or NONE for a room without one. */
static int rate_challenge(const Survey *survey, int room) {
    const Game *game = survey->game;
    int index = game->blueprint->rooms[room].challenge;
    const Challenge *planned = index == NONE ? NULL : &game->blueprint->challenges[index];
    if (!planned || challenge_kind_named(planned->kind)->family == FAMILY_PLAIN)
        return NONE;
    RatedChallenge *rated =
        pool_append(survey->memory, survey->facts->challenges, survey->facts->challenge_count);
    *rated = (RatedChallenge){planned->entry.id,
                              game->scenes[room].scene->name,
                              planned->with
                                  ? pool_printf(survey->memory, "%s and %s", planned->kind, planned->with)
                                  : planned->kind,
                              kind_of(planned),
                              .level = planned->needs->board ? planned->level : NONE,
                              .solved = slot_of(survey, game->variables->solved[index]),
                              .clue = slot_of(survey, game->variables->clue[index]),
                              .board = game->scenes[room].board,
                              .solution = &game->scenes[room].solution};
    if (rated->kind == RATED_BATTLE)
        rated->duel = duel_of(game->blueprint, game->progression, index);
    return survey->facts->challenge_count - 1;
}

static uint16_t gates_of(const Game *game, int room) {
    const RoomScene *made = &game->scenes[room];
    unsigned gates = 0;
    for (int link = 0; link < game->blueprint->rooms[room].link_count; link++) {
        TilePoint gate = made->scenery->exits[link].gate;
        for (int i = 0; i < made->scene->actor_count && room_link(game->blueprint, room, link)->needs != NONE;
             i++)
            if (made->scene->actors[i]->x == gate.x && made->scene->actors[i]->y == gate.y)
                gates |= 2U << i;
    }
    return (uint16_t)gates;
}

static void survey_scenes(const Survey *survey) {
    const Game *game = survey->game;
    SceneFacts *scenes = survey->facts->scenes;
    for (int i = 0; i < game->project->scene_count; i++) {
        const char *folder = game->project->scenes[i]->folder;
        scenes[i] =
            (SceneFacts){NONE, .is_arena = !g_strcmp0(folder, "Battles") || !g_strcmp0(folder, "Trials")};
    }
    for (int i = 0; i < game->blueprint->room_count; i++) {
        int room = game->progression->order[i];
        SceneFacts facts = {rate_challenge(survey, room), .is_room = true, .gates = gates_of(game, room),
                            .worth = WORTH_OPTIONAL};
        for (int scene = 0; scene < game->project->scene_count; scene++)
            if (game->project->scenes[scene] == game->scenes[room].scene ||
                game->project->scenes[scene] == game->twins[room])
                scenes[scene] = facts;
    }
}

GameFacts *facts_of_generated(Pool *memory, const Subject *subject, const cw_game *game) {
    Survey survey = {memory, game, facts_new(memory, subject)};
    survey.facts->is_generated = survey.facts->runs_on_host = true;
    survey_variables(&survey);
    survey_scenes(&survey);
    return survey.facts;
}

static const Game *generate_again(Pool *memory, const char *path, cw_error *error) {
    g_autoptr(Blueprint) blueprint = cw_blueprint_open(path, error);
    cw_generator *generator = blueprint ? cw_generator_for(blueprint, NULL, error) : NULL;
    if (!generator)
        return NULL;
    pool_adopt(memory, generator, (GDestroyNotify)cw_generator_free);
    Game *game = cw_generate_from(generator, blueprint, error);
    return game ? pool_adopt(memory, game, (GDestroyNotify)cw_game_free) : NULL;
}

GameFacts *facts_find(Pool *memory, const Subject *subject, const char *path, const char **notice) {
    if (!path || !subject->is_ours)
        return facts_new(memory, subject);
    g_autofree char *folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *file = g_build_filename(folder, "blueprint.json", NULL);
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        return facts_new(memory, subject);
    cw_error why;
    const Game *game = generate_again(memory, file, &why);
    if (game && game->rom->bytes.size == subject->rom.size &&
        !memcmp(game->rom->bytes.data, subject->rom.data, subject->rom.size))
        return facts_of_generated(memory, subject, game);
    *notice = game ? "blueprint.json does not give this game, which was edited or made by another version"
                   : pool_adopt(memory, g_utf8_make_valid(why.message, -1), g_free);
    return facts_new(memory, subject);
}
