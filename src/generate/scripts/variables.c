#include "generate/scripts/variables.h"

typedef struct {
    const Blueprint *blueprint;
    const Cast *cast;
    const RoomScene *scenes;
    GbsProject *project;
    Variables *variables;
    Pool *memory;
} Namer;

const char *variables_add(GbsProject *project, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return gbs_add_variable(project, name);
}

const StoryThing *variables_ware(const Cast *cast, Ware ware) {
    return story_prop(cast->tale, WARE_NAMES[ware]);
}

static const char *scene_name(const Namer *namer, int room) {
    return namer->scenes[room].scene->name;
}

static bool is_counted(const Blueprint *blueprint, int kind) {
    int count = 0;
    for (int key = 0; key < blueprint->key_count; key++)
        count += blueprint->keys[key].first == kind;
    return count > 1 || blueprint->keys[kind].used_up;
}

static void name_key(const Namer *namer, int index) {
    const Key *key = &namer->blueprint->keys[index];
    const char *name = namer->cast->keys[index].item->name;
    Variables *variables = namer->variables;
    if (!is_counted(namer->blueprint, key->first)) {
        variables->held[index] = variables->found[index] = variables_add(namer->project, "Has %s", name);
        return;
    }
    variables->held[index] = key->first == index ? variables_add(namer->project, "Count of %s", name)
                                                 : variables->held[key->first];
    variables->found[index] =
        variables_add(namer->project, "Took %s in %s", name, scene_name(namer, key->room));
}

static void name_link(const Namer *namer, int index) {
    const Link *link = &namer->blueprint->links[index];
    if (link->needs != NONE)
        namer->variables->opened[index] =
            variables_add(namer->project, "Passed %s to %s", namer->cast->keys[link->needs].gate->name,
                          scene_name(namer, link->rooms[1]));
    else if (link->shortcut)
        namer->variables->opened[index] =
            variables_add(namer->project, "Opened shortcut from %s", scene_name(namer, link->rooms[0]));
}

/* Where the key is handed over at once, its own flag says that the challenge is solved. */
static void name_challenge(const Namer *namer, int index) {
    const Challenge *challenge = &namer->blueprint->challenges[index];
    const char *where = scene_name(namer, challenge->room);
    Variables *variables = namer->variables;
    if (challenge->needs->riddle)
        variables->clue[index] = variables_add(namer->project, "Read the answer for %s", where);
    else if (challenge->needs->trinket)
        variables->clue[index] =
            variables_add(namer->project, "Found %s", namer->cast->challenges[index].item->name);
    variables->solved[index] =
        challenge->key != NONE && !challenge->needs->floor && !challenge->needs->riddle
            ? variables->found[challenge->key]
            : variables_add(namer->project, "%s %s",
                            challenge->needs->weakness ? "Won the battle in" : "Solved", where);
    if (challenge->needs->board && !variables->board) {
        BoardVariables board = board_variables_add(namer->project);
        variables->board = pool_copy(namer->memory, &board, sizeof board);
        variables->hints = variables_add(namer->project, "Puzzle: hints given");
    }
    if (challenge->link != NONE)
        variables->opened[challenge->link] = variables->solved[index];
}

static const char *name_actor(const Namer *namer, int index) {
    const Actor *actor = &namer->blueprint->actors[index];
    const char *name = namer->cast->actors[index].who->name, *where = scene_name(namer, actor->room);
    switch (actor->kind) {
    case ACTOR_MENTOR:
        return variables_add(namer->project, "Heard the quest");
    case ACTOR_VILLAIN_VISIT:
        return variables_add(namer->project, "Saw %s in %s", name, where);
    case ACTOR_TASK:
        return variables_add(namer->project, "Found %s in %s", name, where);
    case ACTOR_FETCHER:
        return variables_add(namer->project, "Helped %s", name);
    case ACTOR_LOST_ITEM:
        return variables_add(namer->project, "Found %s", name);
    case ACTOR_TRADER:
        return variables_add(namer->project, "Traded with %s", name);
    case ACTOR_HEART:
    case ACTOR_COINS:
    case ACTOR_SECRET:
        return variables_add(namer->project, "Took the %s in %s", ACTOR_TRAITS[actor->kind].name, where);
    default:
        return NULL;
    }
}

static void name_the_players_own(const Namer *namer) {
    Variables *variables = namer->variables;
    variables->hearts = variables_add(namer->project, "Hearts");
    variables->health = variables_add(namer->project, "Hearts left");
    variables->foe_hearts = variables_add(namer->project, "Battle: foe's hearts");
    variables->turn = variables_add(namer->project, "Battle: turn");
    variables->uses = variables_add(namer->project, "Battle: uses of tools");
    if (actors_count_purses(namer->blueprint) > 0)
        variables->coins = variables_add(namer->project, "Coins");
    for (int ware = 0; ware < WARE_COUNT; ware++)
        if (wares_have(wares_in_game(namer->blueprint), ware))
            variables->owned[ware] =
                variables_add(namer->project, "Bought the %s", variables_ware(namer->cast, (Ware)ware)->name);
    variables->puzzle_state = variables_add(namer->project, "Notes played");
    variables->choice = variables_add(namer->project, "Scratch: choice");
    for (size_t i = 0; i < G_N_ELEMENTS(variables->scratch); i++)
        variables->scratch[i] = variables_add(namer->project, "Scratch: %c", (char)('A' + i));
}

static void name_dungeons(const Namer *namer) {
    Variables *variables = namer->variables;
    const Blueprint *blueprint = namer->blueprint;
    variables->switched_on = pool_array(namer->project->pool, const char *, (size_t)blueprint->dungeon_count);
    for (int i = 0; i < blueprint->dungeon_count; i++)
        variables->switched_on[i] =
            variables_add(namer->project, "Switched on in %s",
                          story_region_name(namer->cast->tale, blueprint->dungeons[i].entry.id));
    variables->boss_round = variables_add(namer->project, "Boss: hits taken");
    variables->boss_lane = variables_add(namer->project, "Boss: lane");
    variables->boss_lured = variables_add(namer->project, "Boss: on a barrier");
}

static void name_the_plots(const Namer *namer) {
    const Staging *staging = namer->cast->staging;
    Variables *variables = namer->variables;
    for (int i = staging->count - 1; i >= 0; i--)
        variables->played[i] =
            i + 1 < staging->count && staging_is_with_next(staging, i)
                ? variables->played[i + 1]
                : variables_add(namer->project, "Saw the beat %s", staging->beats[i].plan->id);
    for (int i = 0; staging->plot->flags[i]; i++)
        variables->flags[i] = variables_add(namer->project, "Plot: %s", staging->plot->flags[i]);
    if (staging->plot->climax != NONE)
        variables->restored = variables_add(namer->project, "The land is restored");
}

const Variables *variables_new(Pool *memory, const Blueprint *blueprint, const Cast *cast,
                               const RoomScene *scenes, GbsProject *project) {
    Variables *variables = pool_one(memory, Variables);
    const Namer namer = {blueprint, cast, scenes, project, variables, memory};
    variables->found = pool_array(memory, const char *, (size_t)blueprint->key_count);
    variables->held = pool_array(memory, const char *, (size_t)blueprint->key_count);
    variables->opened = pool_array(memory, const char *, (size_t)blueprint->link_count);
    variables->clue = pool_array(memory, const char *, (size_t)blueprint->challenge_count);
    variables->solved = pool_array(memory, const char *, (size_t)blueprint->challenge_count);
    variables->done = pool_array(memory, const char *, (size_t)blueprint->actor_count);
    variables->played = pool_array(memory, const char *, (size_t)cast->staging->count);
    name_the_players_own(&namer);
    if (blueprint->dungeon_count > 0)
        name_dungeons(&namer);
    for (int i = 0; i < blueprint->key_count; i++)
        name_key(&namer, i);
    for (int i = 0; i < blueprint->link_count; i++)
        name_link(&namer, i);
    for (int i = 0; i < blueprint->challenge_count; i++)
        name_challenge(&namer, i);
    for (int i = 0; i < blueprint->actor_count; i++)
        variables->done[i] = name_actor(&namer, i);
    name_the_plots(&namer);
    return variables;
}
