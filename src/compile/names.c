/* What a variable's or an actor's name means where it is written. */
#include "compile/coder.h"

#include <string.h>

static bool is_local(const char *name) {
    return name[0] == 'L' && g_ascii_isdigit(name[1]);
}

static char *key_of(const GbsPlace *owner, const char *name) {
    if (!owner->scene)
        return g_strconcat("global ", name, NULL);
    return g_strdup_printf("%d %d %d %s", owner->scene->index, owner->actor ? owner->actor->index : -1,
                           owner->trigger ? owner->trigger->index : -1, name);
}

int variable_slot(Compiler *compiler, const GbsPlace *place, const char *name) {
    CompiledGame *game = compiler->game;
    GbsPlace owner = {0};
    if (place && is_local(name))
        owner = (GbsPlace){.scene = place->scene, .actor = place->actor, .trigger = place->trigger};
    g_autofree char *key = key_of(&owner, name);
    int slot = GPOINTER_TO_INT(g_hash_table_lookup(compiler->slots, key)) - 1;
    if (slot >= 0)
        return slot;
    if (game->variable_count == WORLD_MAX_VARIABLES) {
        compiler_refuse(compiler, place, "the game uses too many variables; the limit is %d, locals included",
                        WORLD_MAX_VARIABLES);
        return 0;
    }
    *pool_append(game->memory, game->variables, game->variable_count) =
        (CompiledVariable){pool_strdup(game->memory, name), owner};
    g_hash_table_insert(compiler->slots, g_steal_pointer(&key), GINT_TO_POINTER(game->variable_count));
    return game->variable_count - 1;
}

const char *variable_id(Pool *memory, const CompiledVariable *variable) {
    const GbsPlace *owner = &variable->owner;
    if (!owner->scene)
        return variable->name;
    const char *id = owner->actor ? owner->actor->id : owner->trigger ? owner->trigger->id : owner->scene->id;
    return pool_printf(memory, "%s.%s", id, variable->name);
}

static void name_global(Compiler *compiler, const char *name) {
    while (name[0] == '0' && name[1])
        name++;
    if (*name && !name[strspn(name, "0123456789")] && compiler->game->variable_count < WORLD_MAX_VARIABLES)
        variable_slot(compiler, NULL, name);
}

static void name_globals_in(Compiler *compiler, const GbsScript *script) {
    static const char *const keys[] = {"variable", "vectorX", "vectorY"};
    for (const GbsEvent *event = script->first; event; event = event->next) {
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
            if (gbs_has(event, keys[i]))
                name_global(compiler, gbs_variable(event, keys[i]));
        /* In the body of a call, numbers are parameters. */
        if (event->command != GBS_CALL_CUSTOM_EVENT)
            for (const GbsBranch *branch = event->children; branch; branch = branch->next)
                name_globals_in(compiler, &branch->script);
    }
}

static void name_globals_of(const GbsPlace *owner, const GbsScript *script, void *compiler) {
    (void)owner;
    name_globals_in(compiler, script);
}

/* A tool lists every global that the project names, even one that no live event uses. */
void name_remaining_globals(Compiler *compiler) {
    const GbsProject *project = compiler->project;
    for (int i = 0; i < project->scene_count; i++)
        gbs_each_script(project->scenes[i], name_globals_of, compiler);
    for (int i = 0; i < project->variable_count; i++)
        name_global(compiler, project->variables[i]->id);
}

int coder_parameter(Coder *coder, const char *name) {
    for (const Call *call = coder->call; call; call = call->outer)
        name = gbs_call_variable(call->event, name);
    return variable_slot(coder->compiler, &coder->place, name);
}

int coder_variable(Coder *coder, const char *key) {
    return coder_parameter(coder, gbs_variable(coder->place.event, key));
}

static int body_of(const CompiledScene *scene, const GbsActor *actor) {
    for (int i = 0; i < scene->actor_count; i++)
        if (scene->actors[i] == actor)
            return i + 1;
    return WORLD_PLAYER;
}

int coder_own_body(const Coder *coder) {
    return body_of(coder->scene, coder->place.actor);
}

ActorReference coder_actor(Coder *coder) {
    const char *id = gbs_string(coder->place.event, "actorId");
    for (const Call *call = coder->call; call; call = call->outer)
        id = gbs_call_actor(call->event, id);
    if (!strcmp(id, "$self$"))
        return (ActorReference){coder_own_body(coder), NULL};
    if (!*id || !strcmp(id, "player"))
        return (ActorReference){WORLD_PLAYER, NULL};
    const GbsActor *actor = gbs_find_actor(coder->scene->scene, id);
    int body = body_of(coder->scene, actor);
    if (body != WORLD_PLAYER)
        return (ActorReference){body, actor};
    compiler_warn(coder->compiler, &coder->place,
                  "its actor (\"%s\") is not in the scene, so it means the player", id);
    return (ActorReference){WORLD_PLAYER, NULL};
}
