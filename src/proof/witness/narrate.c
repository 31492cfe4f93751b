/* Tells a route, by playing its log again and noting who starts each script and what comes of it. */
#include "proof/witness/replay.h"

#include <string.h>

static const char TIMER_AWAITED[] = "wait for the timer", TIMER_ON_THE_WAY[] = "the timer fires";

typedef struct {
    Pool *memory;
    const CompiledGame *game;
    const Program *program;
    World *world;
    ProofRoute *route;
    bool *is_known;                   /* for each scene */
    bool was_known[WORLD_MAX_PUSHED]; /* for each visit that the scene stack has put off */
    GString *actions;                 /* of the present visit */
    char *last_action;
    int repeats;

    /* The script that is running, and the state as it started. */
    bool is_running;
    GString *action;
    int talker;
    WorldState before;
} Narrator;

const char *name_of_scene(Pool *memory, const GbsScene *scene) {
    return pool_adopt(memory, gbs_scene_title(scene), g_free);
}

const char *name_of_variable(Pool *memory, const CompiledGame *game, int slot) {
    const CompiledVariable *variable = &game->variables[slot];
    const GbsPlace *owner = &variable->owner;
    if (!owner->scene) {
        const char *name = gbs_variable_name(game->scenes[0].scene->project, variable->name);
        return name && *name ? pool_strdup(memory, name) : pool_printf(memory, "Variable %s", variable->name);
    }
    g_autofree char *title = owner->actor     ? gbs_actor_title(owner->actor)
                             : owner->trigger ? gbs_trigger_title(owner->trigger)
                                              : gbs_scene_title(owner->scene);
    return pool_printf(memory, "%s of %s", variable->name, title);
}

static void flush_actions(Narrator *narrator) {
    if (!narrator->last_action)
        return;
    g_string_append_printf(narrator->actions, "%s%s", narrator->actions->len ? " " : "",
                           narrator->last_action);
    if (narrator->repeats > 1)
        g_string_append_printf(narrator->actions, ", %d times", narrator->repeats);
    g_string_append_c(narrator->actions, '.');
    g_clear_pointer(&narrator->last_action, g_free);
}

static void add_action(Narrator *narrator, const char *action) {
    if (narrator->last_action && g_ascii_strcasecmp(action, narrator->last_action) == 0) {
        narrator->repeats++;
        return;
    }
    flush_actions(narrator);
    narrator->last_action = g_strdup(action);
    narrator->last_action[0] = g_ascii_toupper(action[0]);
    narrator->repeats = 1;
}

static void describe_start(Narrator *narrator, size_t address) {
    static const char *const buttons[] = {"Right", "Left", "Up", "Down", "A", "B", "Select", "Start"};
    const WorldState *state = &narrator->world->state;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    if (address == world_address(state->timer.script)) {
        g_string_assign(narrator->action, state->input.held ? TIMER_ON_THE_WAY : TIMER_AWAITED);
        return;
    }
    for (int i = 0; i < WORLD_BUTTON_COUNT; i++) {
        if (state->input.held >> i & 1 && address == world_address(state->input_scripts[i])) {
            g_string_printf(narrator->action, "press %s", buttons[i]);
            return;
        }
    }
    const CompiledScene *scene = &narrator->game->scenes[state->scene_index];
    int trigger = world_trigger_at(narrator->world, player->x, player->y);
    if (trigger &&
        address ==
            world_address(world_triggers_of(narrator->program->rom, &state->scene)[trigger - 1].script)) {
        g_autofree char *title = gbs_trigger_title(scene->triggers[trigger - 1]);
        g_string_printf(narrator->action, "step on \"%s\" at %d,%d", title, player->x, player->y);
    } else if (address != world_address(state->scene.script)) {
        narrator->talker = world_body_ahead(narrator->world);
    }
}

static void note_instruction(void *user, size_t address) {
    Narrator *narrator = user;
    if (!narrator->is_running) {
        narrator->is_running = true;
        narrator->talker = WORLD_PLAYER;
        memcpy(&narrator->before, &narrator->world->state, world_state_size(narrator->world));
        describe_start(narrator, address);
    }
    if (narrator->program->rom[address] == WORLD_OP_SAVE)
        g_string_append(narrator->action,
                        narrator->action->len || narrator->talker ? ", which saves" : "the game is saved");
}

static void note_answer(void *user, uint16_t slot, uint8_t value) {
    (void)slot, (void)value;
    Narrator *narrator = user;
    const WorldState *state = &narrator->world->state;
    const WorldBox *box = &state->view.box;
    if (state->script.wait != WORLD_WAIT_BOX)
        return;
    g_string_append(narrator->action, strstr(narrator->action->str, "choose ")    ? ", "
                                      : narrator->action->len || narrator->talker ? ", choose "
                                                                                  : "choose ");
    g_autofree char *text = g_convert((const char *)box->text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    g_auto(GStrv) items = g_strsplit(text ? text : "", "\n", -1);
    if (state->input.pressed & WORLD_BUTTON_A && box->cursor < g_strv_length(items))
        g_string_append_printf(narrator->action, "\"%s\"", g_strstrip(items[box->cursor]));
    else
        g_string_append(narrator->action, "nothing, with B");
}

static void describe_talk(Narrator *narrator) {
    const WorldBody *was = &narrator->before.bodies[narrator->talker];
    const WorldBody *is = &narrator->world->state.bodies[narrator->talker];
    Pose player = pose_facing(0, 0, narrator->before.bodies[WORLD_PLAYER].direction);
    int right = (is->x > was->x) - (is->x < was->x);
    int down = (is->y > was->y) - (is->y < was->y);
    Pose ahead = pose_moved(player, 1);
    g_autofree char *title =
        gbs_actor_title(narrator->game->scenes[narrator->before.scene_index].actors[narrator->talker - 1]);
    g_autofree char *words = ahead.x == (uint8_t)right && ahead.y == (uint8_t)down
                                 ? g_strdup_printf("push \"%s\" %s", title, gbs_direction_name(player.facing))
                                 : g_strdup_printf("talk to \"%s\"", title);
    g_string_prepend(narrator->action, words);
}

/* Only those that the game goes on to depend on. */
static void describe_changes(Narrator *narrator) {
    const WorldState *state = &narrator->world->state;
    int point = state->phase == WORLD_PLAYING ? idle_point(state->scene_index)
                                              : arrive_point(state->destination.scene);
    int count = 0;
    for (int slot = 0; slot < narrator->game->variable_count && narrator->action->len; slot++)
        if (state->variables[slot] != narrator->before.variables[slot] &&
            is_live(narrator->program, point, slot))
            g_string_append_printf(narrator->action, "%s\"%s\" = %d", count++ ? ", " : " (sets ",
                                   name_of_variable(narrator->memory, narrator->game, slot),
                                   state->variables[slot]);
    if (count)
        g_string_append_c(narrator->action, ')');
}

/* A timer that goes off while the player is about something else. */
static bool is_idle_timer(const Narrator *narrator) {
    const WorldState *state = &narrator->world->state;
    bool moves = false;
    for (int i = 0; i < BODY_COUNT; i++) {
        const WorldBody *is = &state->bodies[i], *was = &narrator->before.bodies[i];
        moves |= is->x != was->x || is->y != was->y || is->flags != was->flags;
    }
    return state->phase == WORLD_PLAYING && (strcmp(narrator->action->str, TIMER_ON_THE_WAY) == 0 ||
                                             (strcmp(narrator->action->str, TIMER_AWAITED) == 0 && !moves));
}

static void end_script(Narrator *narrator) {
    if (!narrator->is_running)
        return;
    narrator->is_running = false;
    if (narrator->talker != WORLD_PLAYER)
        describe_talk(narrator);
    describe_changes(narrator);
    if (narrator->action->len && !is_idle_timer(narrator))
        add_action(narrator, narrator->action->str);
    g_string_truncate(narrator->action, 0);
}

static ProofVisit *present_visit(const Narrator *narrator) {
    return &narrator->route->visits[narrator->route->visit_count - 1];
}

static void end_visit(Narrator *narrator) {
    end_script(narrator);
    flush_actions(narrator);
    if (narrator->route->visit_count)
        present_visit(narrator)->actions = pool_strdup(narrator->memory, narrator->actions->str);
    g_string_truncate(narrator->actions, 0);
}

/* Coming back by the scene stack goes on with an earlier visit. */
static void begin_visit(Narrator *narrator, int depth_before) {
    const WorldState *state = &narrator->world->state;
    end_visit(narrator);
    for (int i = depth_before; i < state->pushed_count && narrator->route->visit_count; i++)
        narrator->was_known[i] = present_visit(narrator)->known;
    bool returns =
        state->pushed_count < depth_before && state->pushed[state->pushed_count].scene == state->scene_index;
    *pool_append(narrator->memory, narrator->route->visits, narrator->route->visit_count) = (ProofVisit){
        .scene = narrator->game->scenes[state->scene_index].scene,
        .known = returns ? narrator->was_known[state->pushed_count] : narrator->is_known[state->scene_index]};
    narrator->is_known[state->scene_index] = true;
}

static void play(Narrator *narrator, const Controller *controller) {
    const WorldState *state = &narrator->world->state;
    int depth = 0;
    for (guint tick = 0; tick < controller->now.ticks; tick++) {
        uint16_t entry = g_array_index(controller->log, uint16_t, tick);
        if (entry == LOG_RESTART) {
            end_script(narrator);
            add_action(narrator, "switch off and on");
            world_boot(narrator->world);
            continue;
        }
        WorldBody before = state->bodies[WORLD_PLAYER];
        world_tick(narrator->world, (uint8_t)entry);
        if (!state->script.next.bank)
            end_script(narrator);
        if (state->news & WORLD_NEW_SCENE) {
            begin_visit(narrator, depth);
            depth = state->pushed_count;
        }
        if (!narrator->route->visit_count)
            continue;
        ProofVisit *visit = present_visit(narrator);
        const WorldBody *player = &state->bodies[WORLD_PLAYER];
        bool steps = !narrator->is_running && state->phase == WORLD_PLAYING &&
                     (player->x != before.x || player->y != before.y);
        visit->frames++;
        visit->steps += steps;
        narrator->route->steps += steps;
        narrator->route->backtrack_frames += visit->known && !narrator->is_running;
    }
    end_visit(narrator);
}

void route_narrate(Pool *memory, const CompiledGame *game, const Controller *controller, ProofRoute *route) {
    g_autoptr(GString) actions = g_string_new(NULL);
    g_autoptr(GString) action = g_string_new(NULL);
    Narrator narrator = {.memory = memory,
                         .game = game,
                         .program = controller->program,
                         .route = route,
                         .actions = actions,
                         .action = action,
                         .is_known = pool_array(memory, bool, (size_t)game->scene_count)};
    narrator.world =
        world_new(controller->program->rom,
                  &(WorldHooks){.instruction = note_instruction, .write = note_answer, .user = &narrator});
    play(&narrator, controller);
    world_free(narrator.world);

    g_autoptr(GString) words = g_string_new(NULL);
    for (int i = 0; i < route->visit_count; i++) {
        const ProofVisit *visit = &route->visits[i];
        g_string_append_printf(words, "%d. %s%s%s\n", i + 1, name_of_scene(memory, visit->scene),
                               *visit->actions ? ": " : ".", visit->actions);
    }
    route->words = pool_strdup(memory, words->str);
    route->frames = (unsigned)cw_inputs_frames(route->inputs);
}
