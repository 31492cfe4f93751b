#include "support/tangle.h"

#include "base/rng.h"
#include "gbs/build/build.h"

enum {
    ROOMS = 3,
    FLAGS = 3,
    LEFT = 2,
    TOP = 2,
    WIDTH = 9,
    HEIGHT = 5,
    DEEPEST = 3,
    MOST_BRUTE_STATES = 30000
};

/* A game has only some of these, so that each is often the one that decides it. */
typedef enum {
    PLAIN,
    COUNTER,
    LUCK,
    BODIES,
    POSES,
    STACK,
    SAVES,
    BUTTONS,
    TIMER,
    WANDERERS,
    LOOPS,
    FEATURE_COUNT
} Feature;

typedef struct {
    Rng random;
    GbsProject *project;
    unsigned features;
    GbsScene *scenes[ROOMS + 1], *scene;
    const char *flags[FLAGS], *counter;
    bool has_latches; /* no flag is cleared but by a reset, as in the games that a loose search is for */
    int depth;
} Tangler;

static int roll(Tangler *tangler, int count) {
    return (int)rng_below(&tangler->random, (uint32_t)count);
}

static const char *any_flag(Tangler *tangler) {
    return tangler->flags[roll(tangler, FLAGS)];
}

static const char *any_actor(Tangler *tangler) {
    return tangler->scene->actors[roll(tangler, tangler->scene->actor_count)]->id;
}

static const char *any_body(Tangler *tangler) {
    return roll(tangler, 2) ? GBS_PLAYER : any_actor(tangler);
}

static GbsEvent *put_anywhere(Tangler *tangler, GbsEvent *event) {
    gbs_put_int(event, "x", LEFT + roll(tangler, WIDTH - 1));
    return gbs_put_int(event, "y", TOP + roll(tangler, HEIGHT));
}

static void write_events(Tangler *tangler, GbsScript *script, int count);

static void write_ways(Tangler *tangler, GbsEvent *test) {
    write_events(tangler, gbs_then(test), 1 + roll(tangler, 2));
    write_events(tangler, gbs_else(test), roll(tangler, 2));
}

static void write_door(Tangler *tangler, GbsScript *script, int scene) {
    put_anywhere(tangler,
                 gbs_switch_scene(script, tangler->scenes[scene], 0, 0, (GbsDirection)roll(tangler, 4)));
}

static void write_plain(Tangler *tangler, GbsScript *script, int kind) {
    const char *flag = any_flag(tangler);
    if (kind == 0)
        write_ways(tangler, gbs_if_true(script, flag));
    else if (kind == 1)
        gbs_change(script, tangler->has_latches || roll(tangler, 4) ? GBS_SET_TRUE : GBS_SET_FALSE, flag);
    else if (kind == 2)
        gbs_say(script, "Hello.");
    else if (roll(tangler, 2))
        write_door(tangler, script, roll(tangler, ROOMS));
    else if (!tangler->has_latches)
        gbs_choice(script, flag, "Yes", "No");
    else if (!roll(tangler, 3))
        gbs_add(script, GBS_RESET_VARIABLES);
}

static void write_counter(Tangler *tangler, GbsScript *script, int kind) {
    const char *flag = any_flag(tangler);
    if (kind == 0) {
        write_ways(tangler, gbs_if_value(script, tangler->counter, ">=", 1 + roll(tangler, 2)));
    } else if (kind == 1) {
        gbs_change(script, GBS_DEC_VALUE, tangler->counter);
    } else if (roll(tangler, 8)) {
        GbsScript *once =
            gbs_then(gbs_if_value(gbs_then(gbs_if_false(script, flag)), tangler->counter, "<", 3));
        gbs_change(once, GBS_SET_TRUE, flag);
        gbs_change(once, GBS_INC_VALUE, tangler->counter);
    } else {
        gbs_add(script, GBS_RESET_VARIABLES);
    }
}

static void write_luck(Tangler *tangler, GbsScript *script, int kind) {
    if (kind == 0)
        gbs_menu(script, tangler->counter, (const char *[]){"One", "Two", "Three"}, 3);
    else
        gbs_random(script, tangler->counter, 0, kind);
    write_ways(tangler, gbs_if_value(script, tangler->counter, "==", 1));
}

static void write_bodies(Tangler *tangler, GbsScript *script, int kind) {
    static const GbsCommand commands[] = {GBS_ACTOR_HIDE, GBS_ACTOR_SHOW, GBS_ACTOR_COLLISIONS_DISABLE,
                                          GBS_ACTOR_INVOKE};
    GbsCommand command = commands[roll(tangler, G_N_ELEMENTS(commands))];
    if (kind == 0)
        gbs_put_flag(gbs_add(script, GBS_ACTOR_PUSH), "continue", roll(tangler, 2));
    else if (kind == 1)
        put_anywhere(tangler, gbs_actor(script, GBS_ACTOR_MOVE_TO, any_body(tangler)));
    else if (kind == 2)
        put_anywhere(tangler, gbs_actor(script, GBS_ACTOR_SET_POSITION, any_body(tangler)));
    else
        gbs_actor(script, command, any_actor(tangler));
}

static void write_poses(Tangler *tangler, GbsScript *script, int kind) {
    const char *body = any_body(tangler);
    if (kind == 0)
        write_ways(tangler, put_anywhere(tangler, gbs_actor(script, GBS_IF_ACTOR_AT_POSITION, body)));
    else if (kind == 1)
        gbs_face(script, body, (GbsDirection)roll(tangler, 4));
    else
        write_ways(tangler, gbs_if_facing(script, body, (GbsDirection)roll(tangler, 4)));
}

static void write_stack(Tangler *tangler, GbsScript *script, int kind) {
    if (kind < 2) {
        gbs_add(script, GBS_SCENE_RESET_STATE);
        gbs_add(script, GBS_SCENE_PUSH_STATE);
        write_door(tangler, script, roll(tangler, ROOMS));
    } else {
        gbs_add(script, kind == 2 ? GBS_SCENE_POP_STATE : GBS_SCENE_POP_ALL_STATE);
    }
}

static void write_saves(Tangler *tangler, GbsScript *script, int kind) {
    if (kind == 0)
        write_ways(tangler, gbs_add(script, GBS_IF_SAVED_DATA));
    else
        gbs_add(script, kind == 1 ? GBS_LOAD_DATA : roll(tangler, 4) ? GBS_SAVE_DATA : GBS_CLEAR_DATA);
}

static void write_buttons(Tangler *tangler, GbsScript *script, int kind) {
    unsigned button = roll(tangler, 3) ? GBS_BUTTON_START : 1U << roll(tangler, 8);
    if (kind == 0) {
        gbs_input(script, GBS_REMOVE_INPUT_SCRIPT, button);
    } else if (kind == 1) {
        gbs_input(script, GBS_AWAIT_INPUT, GBS_BUTTON_A | GBS_BUTTON_B);
        write_ways(tangler, gbs_input(script, GBS_IF_INPUT, GBS_BUTTON_B));
    } else {
        write_events(tangler, gbs_on_button(script, button), 2);
    }
}

static void write_timer(Tangler *tangler, GbsScript *script, int kind) {
    if (kind == 0)
        gbs_add(script, GBS_TIMER_DISABLE);
    else
        write_events(tangler, gbs_on_timer(script, 10), 1);
}

static void write_loop(Tangler *tangler, GbsScript *script, int kind) {
    GbsScript *loop = gbs_loop(script);
    write_events(tangler, loop, kind / 2 + 1);
    gbs_add(gbs_then(gbs_if_true(loop, any_flag(tangler))), GBS_STOP);
}

static void write_events(Tangler *tangler, GbsScript *script, int count) {
    static void (*const writers[FEATURE_COUNT])(Tangler *, GbsScript *, int) = {
        write_plain, write_counter, write_luck,  write_bodies, write_poses, write_stack,
        write_saves, write_buttons, write_timer, write_plain,  write_loop};
    tangler->depth++;
    for (int i = 0; i < count && tangler->depth <= DEEPEST; i++) {
        int feature = roll(tangler, FEATURE_COUNT);
        while (!(tangler->features >> feature & 1))
            feature = roll(tangler, FEATURE_COUNT);
        writers[feature](tangler, script, roll(tangler, 4));
    }
    tangler->depth--;
}

static GbsScript *add_trigger(Tangler *tangler) {
    int x = LEFT + roll(tangler, WIDTH);
    int y = TOP + roll(tangler, HEIGHT);
    return gbs_add_trigger(tangler->scene, "", x, y, 1, 1 + roll(tangler, 2))->script;
}

static void furnish(Tangler *tangler, const GbsAsset *sprite) {
    GbsScene *scene = tangler->scene;
    gbs_set_walls(scene, 0, 0, scene->width, scene->height, true);
    gbs_set_walls(scene, LEFT, TOP, WIDTH, HEIGHT, false);
    for (int walls = roll(tangler, 4); walls > 0; walls--) {
        int x = LEFT + roll(tangler, WIDTH);
        gbs_set_walls(scene, x, TOP + roll(tangler, HEIGHT), 1, 1, true);
    }
    for (int actors = 1 + roll(tangler, 2); actors > 0; actors--) {
        int x = LEFT + roll(tangler, WIDTH - 1);
        GbsActor *actor = gbs_add_actor(scene, "", sprite, x, TOP + roll(tangler, HEIGHT));
        actor->movement = (GbsMovement)roll(tangler, tangler->features >> WANDERERS & 1 ? 4 : 2);
    }
}

static void write_room(Tangler *tangler, int room) {
    GbsScene *scene = tangler->scene;
    const char *key = any_flag(tangler);
    if (roll(tangler, 4))
        gbs_change(scene->actors[0]->script, GBS_SET_TRUE, key);
    for (int i = 0; i < scene->actor_count; i++)
        write_events(tangler, scene->actors[i]->script, 2);
    write_events(tangler, scene->script, roll(tangler, 3) == 0);
    GbsScript *onward = add_trigger(tangler);
    write_door(tangler, roll(tangler, 3) ? gbs_then(gbs_if_true(onward, key)) : onward, room + 1);
    if (room)
        write_door(tangler, add_trigger(tangler), room - 1);
    write_events(tangler, add_trigger(tangler), 2);
}

GbsProject *tangle_game(uint64_t seed) {
    Tangler tangler = {.random = rng_stream(seed, "tangle"),
                       .project = gbs_project_new("Tangle", seed),
                       .features = 1U << PLAIN,
                       .has_latches = seed % 2};
    GbsProject *project = tangler.project;
    for (int i = 0; i < 3; i++)
        tangler.features |= 1U << roll(&tangler, FEATURE_COUNT);
    for (int i = 0; i < FLAGS; i++)
        tangler.flags[i] = gbs_add_variable(project, gbs_keep(project, "Flag %d", i));
    tangler.counter = gbs_add_variable(project, "Counter");
    for (int i = 0; i <= ROOMS; i++)
        tangler.scenes[i] =
            gbs_add_blank_scene(project, i < ROOMS ? gbs_keep(project, "Room %d", i) : "Ending", 20, 18);
    for (int i = 0; i < ROOMS; i++) {
        tangler.scene = tangler.scenes[i];
        furnish(&tangler, project->assets[GBS_SPRITE].items[0]);
        write_room(&tangler, i);
    }
    if (tangler.features >> SAVES & 1 && roll(&tangler, 2))
        gbs_add(gbs_then(gbs_input(tangler.scenes[0]->actors[0]->script, GBS_IF_INPUT, GBS_BUTTON_B)),
                GBS_LOAD_DATA);
    gbs_set_start(tangler.scenes[0], LEFT, TOP, GBS_DOWN);
    project->settings.ending_scene_id = tangler.scenes[ROOMS]->id;
    return project;
}

static const char *compare_lists(const Proof *proof, const Brute *brute) {
    for (int i = 0; i < proof->unreachable_scene_count; i++)
        if (brute->scenes[proof->unreachable_scenes[i]->index])
            return "a scene is called unreachable, and is not";
    for (int i = 0; i < proof->unreachable_dialogue_count; i++)
        if (g_hash_table_contains(brute->texts, proof->unreachable_dialogue[i].event))
            return "a text is called unreachable, and is not";
    return NULL;
}

TangleResult tangle_try(Pool *memory, uint64_t seed) {
    cw_error error;
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GbsProject) project = tangle_game(seed);
    g_autoptr(CompiledGame) game = cw_build(project, &error);
    if (!game)
        return (TangleResult){BRUTE_TOO_BIG, false, pool_strdup(memory, error.message)};
    Brute brute = brute_search(scratch, game, ROOMS, MOST_BRUTE_STATES);
    TangleResult result = {.truth = brute.verdict};
    for (ProofSearch search = PROOF_SEARCH_EXACT;
         search <= PROOF_SEARCH_APPROXIMATE && !result.problem && brute.verdict != BRUTE_TOO_BIG; search++) {
        g_autoptr(Proof) proof = proof_run(project, &(ProofOptions){.game = game, .search = search}, NULL);
        result.is_unknown |= proof->verdict == PROOF_UNKNOWN;
        result.problem =
            proof->verdict == PROOF_UNKNOWN ? NULL : mutant_compare(memory, proof, brute.verdict);
        result.problem = result.problem ? result.problem : compare_lists(proof, &brute);
    }
    return result;
}
