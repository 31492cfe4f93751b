/* The proof's solution is played until it comes to the room, and the title screen is then replaced by a
 * script that sets every variable as it stands. For a room off that route, it is played until it has passed
 * the side road and has the keys for it, and the locks along that road are opened. */
#include "studio/start_in.h"

#include "cartwright/emu.h"
#include "cartwright/game_info.h"
#include "studio/view.h"

typedef struct {
    const Game *game;
    int room;
    int turning;        /* the last room of the solution on the way to it */
    uint8_t *variables; /* by slot */
    int x, y;
} Arrival;

static uint8_t *variable(const Arrival *arrival, const char *id) {
    int slot = id ? compiled_global_slot(arrival->game->rom, id) : NONE;
    return &arrival->variables[slot == NONE ? arrival->game->rom->variable_count : slot];
}

static bool is_visited(const Game *game, int room) {
    const ProofRoute *solution = game->proof->solution;
    for (int i = 0; i < solution->visit_count; i++)
        if (view_room_of(game, solution->visits[i].scene) == room)
            return true;
    return false;
}

static int room_before(const Game *game, int room) {
    return link_other_room(&game->blueprint->links[game->progression->rooms[room].entered_by], room);
}

/* A key that the room cannot be reached without, and that is not in the bag; or NONE. */
static int missing_key(const Arrival *arrival) {
    const Game *game = arrival->game;
    for (int key = 0; key < game->blueprint->key_count; key++)
        if (game->blueprint->keys[key].first == key && !game->blueprint->keys[key].used_up &&
            game->progression->required[key][arrival->room] &&
            !*variable(arrival, game->variables->held[key]))
            return key;
    return NONE;
}

static void play_solution(Arrival *arrival) {
    const Game *game = arrival->game;
    const cw_buffer *rom = cw_rom_bytes(game->rom);
    cw_emu *emu = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL);
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    size_t count = 0, size = 0;
    const cw_input_step *steps = cw_inputs_steps(game->proof->solution->inputs, &count);
    bool has_turned = false;
    for (size_t i = 0; i < count; i++) {
        cw_emu_step(emu, steps[i].frames, steps[i].buttons);
        const uint8_t *ram = cw_emu_memory(emu, CW_MEMORY_WORK, &size);
        size_t scene = cw_game_info_value(info, CW_GAME_SCENE, ram);
        if (i == 0 || scene >= (size_t)game->project->scene_count ||
            cw_game_info_value(info, CW_GAME_CHANGING, ram))
            continue;
        int room = view_room_of(game, game->project->scenes[scene]);
        memcpy(arrival->variables, cw_game_info_variables(info, ram), (size_t)game->rom->variable_count);
        arrival->x = (int)cw_game_info_value(info, CW_GAME_X, ram);
        arrival->y = (int)cw_game_info_value(info, CW_GAME_Y, ram);
        has_turned |= room == arrival->turning;
        if (room != NONE && has_turned && (room == game->blueprint->goal || missing_key(arrival) == NONE))
            break;
    }
    cw_game_info_free(info);
    cw_emu_free(emu);
}

static void open_side_road(const Arrival *arrival) {
    const Game *game = arrival->game;
    for (int key; (key = missing_key(arrival)) != NONE;)
        *variable(arrival, game->variables->found[key]) = *variable(arrival, game->variables->held[key]) = 1;
    for (int room = arrival->room; room != arrival->turning; room = room_before(game, room)) {
        int index = game->progression->rooms[room].entered_by;
        const Link *link = &game->blueprint->links[index];
        *variable(arrival, game->variables->opened[index]) = 1;
        if (link->challenge != NONE)
            *variable(arrival, game->variables->solved[link->challenge]) = 1;
        if (link->open_while != NONE)
            *variable(arrival, game->variables->switched_on[game->blueprint->rooms[room].dungeon]) =
                link->open_while == STATE_ON;
    }
}

static void enter_room(const Arrival *arrival, GbsScript *script) {
    const Game *game = arrival->game;
    const RoomScene *place = &game->scenes[arrival->room];
    bool is_blighted = game->twins[arrival->room] && !*variable(arrival, game->variables->restored);
    const GbsScene *scene = is_blighted ? game->twins[arrival->room] : place->scene;
    if (arrival->room == game->blueprint->start) {
        gbs_switch_scene(script, scene, place->scenery->start.x, place->scenery->start.y, GBS_DOWN);
        return;
    }
    const SceneExit *way = scenes_exit(game->scenes, game->blueprint, arrival->room,
                                       game->progression->rooms[arrival->room].entered_by);
    for (const SceneExit *each = place->scenery->exits;
         arrival->room == arrival->turning && each < place->scenery->exits + place->scenery->exit_count;
         each++)
        if (ABS(each->arrival.x - arrival->x) + ABS(each->arrival.y - arrival->y) <
            ABS(way->arrival.x - arrival->x) + ABS(way->arrival.y - arrival->y))
            way = each;
    gbs_switch_scene(script, scene, way->arrival.x, way->arrival.y, way->facing);
}

/* The title's script binds the Start menu, and ends with the loop that waits for New Game. */
static GbsScript *title_without_waiting(const Game *game) {
    GbsScript *script = gbs_script_new(game->project);
    gbs_append_copy(script, game->screens.title->script);
    GbsEvent *before_loop = script->first;
    while (before_loop->next != script->last)
        before_loop = before_loop->next;
    before_loop->next = NULL;
    script->last = before_loop;
    return script;
}

cw_rom *start_in_room(Game *game, int room, cw_error *error) {
    cw_game_prove(game);
    if (!game->proof->solution) {
        error_format(error, "no way to win this game was found, so it can only be played from its start");
        return NULL;
    }
    /* One more slot takes the variables that the game does not have. */
    g_autofree uint8_t *variables = g_malloc0((size_t)game->rom->variable_count + 1);
    Arrival arrival = {game, room, room, variables, 0, 0};
    while (arrival.turning != game->blueprint->start && !is_visited(game, arrival.turning))
        arrival.turning = room_before(game, arrival.turning);
    play_solution(&arrival);
    open_side_road(&arrival);

    GbsScript *script = title_without_waiting(game);
    for (int number = 0; number < GBS_GLOBAL_COUNT; number++) {
        g_autofree char *id = g_strdup_printf("%d", number);
        if (compiled_global_slot(game->rom, id) != NONE && *variable(&arrival, id))
            gbs_set(script, id, *variable(&arrival, id));
    }
    enter_room(&arrival, script);

    GbsSettings settings = game->project->settings;
    GbsScript *own = game->screens.title->script;
    game->screens.title->script = script;
    gbs_set_start(game->screens.title, game->screens.pictures.title_hero.x,
                  game->screens.pictures.title_hero.y, GBS_DOWN);
    cw_rom *rom = cw_build(game->project, error);
    game->screens.title->script = own;
    game->project->settings = settings;
    return rom;
}
