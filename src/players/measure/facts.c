#include "players/measure/facts.h"

GameFacts *facts_new(Pool *memory, const Subject *subject) {
    const Knowledge *knowledge = subject->knowledge;
    GameFacts *facts = pool_one(memory, GameFacts);
    *facts = (GameFacts){subject,
                         .runs_on_host = subject->built != NULL,
                         .scenes = pool_array(memory, SceneFacts, (size_t)knowledge->scene_count),
                         .variables = pool_array(memory, VariableFacts, knowledge->variable_size),
                         .health = NONE,
                         .battle_turn = NONE,
                         .tool_uses = NONE,
                         .hints = NONE,
                         .notes_played = NONE,
                         .hero_cell = NONE,
                         .hero_facing = NONE};
    for (int i = 0; i < knowledge->scene_count; i++)
        facts->scenes[i] = (SceneFacts){NONE, .is_room = true, .worth = WORTH_NEEDED};
    for (size_t i = 0; i < knowledge->variable_size; i++)
        facts->variables[i] = (VariableFacts){WORTH_NEEDED, .steers = true};
    return facts;
}
