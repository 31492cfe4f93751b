/* Tells a route, by playing its log again and noting who starts each script and what comes of it. */
#include "proof/route.h"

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
    GString *deeds;                   /* of the present visit */
    char *last_deed;
    int repeats;

    /* The script that is running, and the state as it started. */
    bool is_running;
    GString *deed;
    int talker;
    WorldState before;
} Teller;

const char *words_for_scene(Pool *memory, const GbsScene *scene) {
    return pool_adopt(memory, gbs_scene_title(scene), g_free);
}

const char *words_for_variable(Pool *memory, const CompiledGame *game, int slot) {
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

static void flush_deeds(Teller *teller) {
    if (!teller->last_deed)
        return;
    g_string_append_printf(teller->deeds, "%s%s", teller->deeds->len ? " " : "", teller->last_deed);
    if (teller->repeats > 1)
        g_string_append_printf(teller->deeds, ", %d times", teller->repeats);
    g_string_append_c(teller->deeds, '.');
    g_clear_pointer(&teller->last_deed, g_free);
}

static void add_deed(Teller *teller, const char *deed) {
    if (teller->last_deed && g_ascii_strcasecmp(deed, teller->last_deed) == 0) {
        teller->repeats++;
        return;
    }
    flush_deeds(teller);
    teller->last_deed = g_strdup(deed);
    teller->last_deed[0] = g_ascii_toupper(deed[0]);
    teller->repeats = 1;
}

static void describe_start(Teller *teller, size_t address) {
    static const char *const buttons[] = {"Right", "Left", "Up", "Down", "A", "B", "Select", "Start"};
    const WorldState *state = &teller->world->state;
    const WorldBody *player = &state->bodies[WORLD_PLAYER];
    if (address == world_address(state->timer.script)) {
        g_string_assign(teller->deed, state->input.held ? TIMER_ON_THE_WAY : TIMER_AWAITED);
        return;
    }
    for (int i = 0; i < WORLD_BUTTON_COUNT; i++) {
        if (state->input.held >> i & 1 && address == world_address(state->input_scripts[i])) {
            g_string_printf(teller->deed, "press %s", buttons[i]);
            return;
        }
    }
    const CompiledScene *scene = &teller->game->scenes[state->scene_index];
    int trigger = world_trigger_at(teller->world, player->x, player->y);
    if (trigger &&
        address ==
            world_address(world_triggers_of(teller->program->rom, &state->scene)[trigger - 1].script)) {
        g_autofree char *title = gbs_trigger_title(scene->triggers[trigger - 1]);
        g_string_printf(teller->deed, "step on \"%s\" at %d,%d", title, player->x, player->y);
    } else if (address != world_address(state->scene.script)) {
        teller->talker = world_body_ahead(teller->world);
    }
}

static void note_instruction(void *user, size_t address) {
    Teller *teller = user;
    if (!teller->is_running) {
        teller->is_running = true;
        teller->talker = WORLD_PLAYER;
        memcpy(&teller->before, &teller->world->state, world_state_size(teller->world));
        describe_start(teller, address);
    }
    if (teller->program->rom[address] == WORLD_OP_SAVE)
        g_string_append(teller->deed,
                        teller->deed->len || teller->talker ? ", which saves" : "the game is saved");
}

static void note_answer(void *user, uint16_t slot, uint8_t value) {
    (void)slot, (void)value;
    Teller *teller = user;
    const WorldState *state = &teller->world->state;
    const WorldBox *box = &state->view.box;
    if (state->script.wait != WORLD_WAIT_BOX)
        return;
    g_string_append(teller->deed, strstr(teller->deed->str, "choose ")  ? ", "
                                  : teller->deed->len || teller->talker ? ", choose "
                                                                        : "choose ");
    g_autofree char *text = g_convert((const char *)box->text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    g_auto(GStrv) items = g_strsplit(text ? text : "", "\n", -1);
    if (state->input.pressed & WORLD_BUTTON_A && box->cursor < g_strv_length(items))
        g_string_append_printf(teller->deed, "\"%s\"", g_strstrip(items[box->cursor]));
    else
        g_string_append(teller->deed, "nothing, with B");
}

static void describe_talk(Teller *teller) {
    const WorldBody *was = &teller->before.bodies[teller->talker];
    const WorldBody *is = &teller->world->state.bodies[teller->talker];
    Pose player = pose_facing(0, 0, teller->before.bodies[WORLD_PLAYER].direction);
    int right = (is->x > was->x) - (is->x < was->x);
    int down = (is->y > was->y) - (is->y < was->y);
    Pose ahead = pose_moved(player, 1);
    g_autofree char *title =
        gbs_actor_title(teller->game->scenes[teller->before.scene_index].actors[teller->talker - 1]);
    g_autofree char *words = ahead.x == (uint8_t)right && ahead.y == (uint8_t)down
                                 ? g_strdup_printf("push \"%s\" %s", title, gbs_direction_name(player.facing))
                                 : g_strdup_printf("talk to \"%s\"", title);
    g_string_prepend(teller->deed, words);
}

/* Only those that the game goes on to depend on. */
static void describe_changes(Teller *teller) {
    const WorldState *state = &teller->world->state;
    int point = state->phase == WORLD_PLAYING ? idle_point(state->scene_index)
                                              : arrive_point(state->destination.scene);
    int count = 0;
    for (int slot = 0; slot < teller->game->variable_count && teller->deed->len; slot++)
        if (state->variables[slot] != teller->before.variables[slot] && is_live(teller->program, point, slot))
            g_string_append_printf(teller->deed, "%s\"%s\" = %d", count++ ? ", " : " (sets ",
                                   words_for_variable(teller->memory, teller->game, slot),
                                   state->variables[slot]);
    if (count)
        g_string_append_c(teller->deed, ')');
}

/* A timer that goes off while the player is about something else. */
static bool is_idle_timer(const Teller *teller) {
    const WorldState *state = &teller->world->state;
    bool moves = false;
    for (int i = 0; i < BODY_COUNT; i++) {
        const WorldBody *is = &state->bodies[i], *was = &teller->before.bodies[i];
        moves |= is->x != was->x || is->y != was->y || is->flags != was->flags;
    }
    return state->phase == WORLD_PLAYING && (strcmp(teller->deed->str, TIMER_ON_THE_WAY) == 0 ||
                                             (strcmp(teller->deed->str, TIMER_AWAITED) == 0 && !moves));
}

static void end_script(Teller *teller) {
    if (!teller->is_running)
        return;
    teller->is_running = false;
    if (teller->talker != WORLD_PLAYER)
        describe_talk(teller);
    describe_changes(teller);
    if (teller->deed->len && !is_idle_timer(teller))
        add_deed(teller, teller->deed->str);
    g_string_truncate(teller->deed, 0);
}

static ProofVisit *present_visit(const Teller *teller) {
    return &teller->route->visits[teller->route->visit_count - 1];
}

static void end_visit(Teller *teller) {
    end_script(teller);
    flush_deeds(teller);
    if (teller->route->visit_count)
        present_visit(teller)->deeds = pool_strdup(teller->memory, teller->deeds->str);
    g_string_truncate(teller->deeds, 0);
}

/* Coming back by the scene stack goes on with an earlier visit. */
static void begin_visit(Teller *teller, int depth_before) {
    const WorldState *state = &teller->world->state;
    end_visit(teller);
    for (int i = depth_before; i < state->pushed_count && teller->route->visit_count; i++)
        teller->was_known[i] = present_visit(teller)->known;
    bool returns =
        state->pushed_count < depth_before && state->pushed[state->pushed_count].scene == state->scene_index;
    *pool_append(teller->memory, teller->route->visits, teller->route->visit_count) = (ProofVisit){
        .scene = teller->game->scenes[state->scene_index].scene,
        .known = returns ? teller->was_known[state->pushed_count] : teller->is_known[state->scene_index]};
    teller->is_known[state->scene_index] = true;
}

static void play(Teller *teller, const Hands *hands) {
    const WorldState *state = &teller->world->state;
    int depth = 0;
    for (guint tick = 0; tick < hands->now.ticks; tick++) {
        uint16_t entry = g_array_index(hands->log, uint16_t, tick);
        if (entry == LOG_RESTART) {
            end_script(teller);
            add_deed(teller, "switch off and on");
            world_boot(teller->world);
            continue;
        }
        WorldBody before = state->bodies[WORLD_PLAYER];
        world_tick(teller->world, (uint8_t)entry);
        if (!state->script.next.bank)
            end_script(teller);
        if (state->news & WORLD_NEW_SCENE) {
            begin_visit(teller, depth);
            depth = state->pushed_count;
        }
        if (!teller->route->visit_count)
            continue;
        ProofVisit *visit = present_visit(teller);
        const WorldBody *player = &state->bodies[WORLD_PLAYER];
        bool steps = !teller->is_running && state->phase == WORLD_PLAYING &&
                     (player->x != before.x || player->y != before.y);
        visit->frames++;
        visit->steps += steps;
        teller->route->steps += steps;
        teller->route->backtrack_frames += visit->known && !teller->is_running;
    }
    end_visit(teller);
}

void route_tell(Pool *memory, const CompiledGame *game, const Hands *hands, ProofRoute *route) {
    g_autoptr(GString) deeds = g_string_new(NULL);
    g_autoptr(GString) deed = g_string_new(NULL);
    Teller teller = {.memory = memory,
                     .game = game,
                     .program = hands->program,
                     .route = route,
                     .deeds = deeds,
                     .deed = deed,
                     .is_known = pool_array(memory, bool, (size_t)game->scene_count)};
    teller.world =
        world_new(hands->program->rom,
                  &(WorldHooks){.instruction = note_instruction, .write = note_answer, .user = &teller});
    play(&teller, hands);
    world_free(teller.world);

    g_autoptr(GString) words = g_string_new(NULL);
    for (int i = 0; i < route->visit_count; i++) {
        const ProofVisit *visit = &route->visits[i];
        g_string_append_printf(words, "%d. %s%s%s\n", i + 1, words_for_scene(memory, visit->scene),
                               *visit->deeds ? ": " : ".", visit->deeds);
    }
    route->words = pool_strdup(memory, words->str);
    route->frames = (unsigned)cw_inputs_frames(route->inputs);
}
