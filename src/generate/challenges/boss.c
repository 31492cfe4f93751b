/* A dungeon's boss, who is fought in its room by working the dungeon's state.
 *
 * The floor has three lanes, each with a barrier near its foot; the middle one is open while the others are
 * shut. The boss waits at the head of a lane, and charges when the player steps on the mark at its foot. It
 * takes three hits, and has another temper for each. Being run over starts the fight again. The boss moves
 * only when the player does something, so no clock is involved. */
#include "generate/challenges/kinds.h"

#include "generate/scripts/dungeons.h"

enum { LANES = 3, MIDDLE = 1, ROUNDS = 3, CELL = 2, CHARGE_SPEED = 3, PACE_SPEED = 2 };

typedef enum {
    TEMPER_RASH, /* charges even at a shut barrier: shut it, and then be the bait */
    TEMPER_WARY, /* charges only down an open lane, and stops on the barrier: be the bait, and then shut it */
    TEMPER_RESTLESS, /* is rash, but takes the next lane whenever the switch is thrown */
} Temper;

typedef struct {
    const ScriptWriter *writer;
    const Variables *variables;
    int challenge, room;
    GbsScene *scene;
    TileRect floor;
    const StoryThing *who;
    GbsActor *boss, *meter, *barriers[LANES];
    GbsActor *mark; /* where to stand as bait; NULL in a room with no actor to spare */
    DungeonState middle_opens;
    Temper tempers[ROUNDS];
    int outer_lanes[ROUNDS]; /* where a round begins if the middle is shut */
    unsigned lanes[ROUNDS];  /* a bit for each that the boss can be in */
    /* To be copied: */
    GbsScript *miss, *refusal, *gloat, *after_hits[ROUNDS];
} Fight;

static int entrance_of(const Fight *fight) {
    return key_home(fight->writer->blueprint, challenge_at(fight->writer, fight->challenge)->key);
}

static int lane_x(const Fight *fight, int lane) {
    return fight->floor.x + lane * (fight->floor.width - CELL) / (LANES - 1);
}

static int head_y(const Fight *fight) {
    return fight->floor.y + 1;
}

static int foot_y(const Fight *fight) {
    return fight->floor.y + fight->floor.height - 1;
}

static int barrier_y(const Fight *fight) {
    return foot_y(fight) - CELL;
}

static DungeonState opens_while(const Fight *fight, int lane) {
    return lane == MIDDLE ? fight->middle_opens : (DungeonState)!fight->middle_opens;
}

static int round_of(const Fight *fight, Temper temper) {
    int round = 0;
    while (fight->tempers[round] != temper)
        round++;
    return round;
}

/* Its gbs_then runs while the lane is open. */
static GbsEvent *if_open(const Fight *fight, GbsScript *script, int lane) {
    return (opens_while(fight, lane) == STATE_ON ? gbs_if_true : gbs_if_false)(
        script, script_dungeon_state(fight->writer, fight->room));
}

static GbsEvent *if_temper(const Fight *fight, GbsScript *script, Temper temper) {
    return gbs_if_value(script, fight->variables->boss_round, "==", round_of(fight, temper));
}

static StoryFacts facts_of(const Fight *fight) {
    return (StoryFacts){.foe = fight->who,
                        .key = challenge_key_item(fight->writer, fight->challenge),
                        .item = script_dungeon_cast(fight->writer, fight->room)->lever,
                        .region = kit_region(fight->writer, fight->room)};
}

static void tell(const Fight *fight, GbsScript *script, const char *situation) {
    kit_say(fight->writer, script, situation, facts_of(fight));
}

static void taunt(const Fight *fight, GbsScript *script, const char *situation) {
    StoryFacts facts = facts_of(fight);
    facts.speaker = fight->who;
    kit_say(fight->writer, script, situation, facts);
}

static void shake(GbsScript *script, Sound sound) {
    kit_sound(script, sound);
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.3);
}

static void move(const Fight *fight, GbsScript *script, int lane, int y, int speed) {
    gbs_put_int(gbs_actor(script, GBS_ACTOR_SET_MOVEMENT_SPEED, fight->boss->id), "speed", speed);
    gbs_actor_at(script, GBS_ACTOR_MOVE_TO, fight->boss->id, lane_x(fight, lane), y);
}

static void take_lane(const Fight *fight, GbsScript *script, int lane) {
    gbs_set(script, fight->variables->boss_lane, lane);
    if (fight->mark) {
        gbs_actor_at(script, GBS_ACTOR_SET_POSITION, fight->mark->id, lane_x(fight, lane), foot_y(fight));
        gbs_actor(script, GBS_ACTOR_SHOW, fight->mark->id);
    }
    move(fight, script, lane, head_y(fight), PACE_SPEED);
}

/* A hit leaves its lane shut, and the boss goes on to one that is open. */
static int lane_after_hit(const Fight *fight, int round, int lane) {
    return lane == MIDDLE ? fight->outer_lanes[round + 1] : MIDDLE;
}

static void blink(GbsScript *script, const GbsActor *actor, int times) {
    for (int i = 0; i < times; i++) {
        gbs_actor(script, i % 2 ? GBS_ACTOR_SHOW : GBS_ACTOR_HIDE, actor->id);
        gbs_wait(script, 0.06);
    }
}

static void send_to_entrance(const Fight *fight, GbsScript *script) {
    const ScriptWriter *writer = fight->writer;
    int entrance = entrance_of(fight);
    TilePoint at = writer->scenes[entrance].scenery->start;
    gbs_change(script, GBS_SET_FALSE, script_dungeon_state(fight->writer, fight->room));
    tell(fight, script, "boss_way_out");
    gbs_put_int(gbs_switch_scene(script, writer->scenes[entrance].scene, at.x, at.y, GBS_DOWN), "fadeSpeed",
                4);
}

static void write_defeat(const Fight *fight, GbsScript *script) {
    enum { BLINKS = 9 };
    gbs_add(script, GBS_MUSIC_STOP);
    taunt(fight, script, "boss_beaten");
    kit_sound(script, SOUND_OPEN);
    blink(gbs_group(script, "Blink away"), fight->boss, BLINKS);
    gbs_change(script, GBS_SET_TRUE, fight->variables->solved[fight->challenge]);
    send_to_entrance(fight, script);
}

static void write_shared_parts(Fight *fight) {
    GbsProject *project = fight->writer->project;
    shake(fight->miss = gbs_script_new(project), SOUND_HURT);
    tell(fight, fight->miss, "boss_tramples");
    kit_return_to(fight->writer, fight->miss, fight->room);
    taunt(fight, fight->refusal = gbs_script_new(project), "boss_refuses");
    taunt(fight, fight->gloat = gbs_script_new(project), "boss_stops_short");
    for (int round = 0; round < ROUNDS; round++) {
        GbsScript *script = fight->after_hits[round] = gbs_script_new(project);
        if (round == ROUNDS - 1)
            write_defeat(fight, script);
        else
            taunt(fight, script,
                  fight->tempers[round + 1] == TEMPER_WARY ? "boss_turns_wary" : "boss_turns_restless");
    }
}

static void write_hit(const Fight *fight, GbsScript *script, int round, int lane) {
    enum { BLINKS = 6 };
    script = gbs_group(script, "The boss is hit");
    gbs_actor(script, GBS_ACTOR_SHOW, fight->barriers[lane]->id);
    shake(script, SOUND_OPEN);
    gbs_set_frame(script, fight->meter->id, ROUNDS - 1 - round);
    blink(gbs_group(script, "Blink"), fight->boss, BLINKS);
    gbs_change(script, GBS_SET_FALSE, fight->variables->boss_lured);
    if (round < ROUNDS - 1) {
        gbs_set(script, fight->variables->boss_round, round + 1);
        take_lane(fight, script, lane_after_hit(fight, round, lane));
    }
    gbs_append_copy(script, fight->after_hits[round]);
}

/* A trigger fires at every step, so the player is taken out of the lane if there is ground for that. */
static void back_away(const Fight *fight, GbsScript *script, int lane) {
    int x = lane_x(fight, lane), y = foot_y(fight) + 1;
    bool is_clear = !gbs_is_wall(fight->scene, x, y) && !gbs_is_wall(fight->scene, x + 1, y);
    gbs_actor_at(script, GBS_ACTOR_MOVE_TO, GBS_PLAYER, x, is_clear ? y : foot_y(fight));
    gbs_face(script, GBS_PLAYER, GBS_UP);
}

static void write_wary_answer(const Fight *fight, GbsScript *script, int lane) {
    back_away(fight, script, lane);
    GbsEvent *open = if_open(fight, script, lane);
    gbs_append_copy(gbs_else(open), fight->refusal);
    gbs_change(gbs_then(open), GBS_SET_TRUE, fight->variables->boss_lured);
    if (fight->mark)
        gbs_actor(gbs_then(open), GBS_ACTOR_HIDE, fight->mark->id);
    move(fight, gbs_then(open), lane, barrier_y(fight), CHARGE_SPEED);
    /* The boss covers it, and a sixth actor on these lines would not be drawn. */
    gbs_actor(gbs_then(open), GBS_ACTOR_HIDE, fight->barriers[lane]->id);
    kit_sound(gbs_then(open), SOUND_THUD);
    gbs_append_copy(gbs_then(open), fight->gloat);
}

static void write_charge(const Fight *fight, GbsScript *script, int round, int lane) {
    GbsEvent *open = if_open(fight, script, lane);
    move(fight, gbs_then(open), lane, foot_y(fight) - 1, CHARGE_SPEED);
    gbs_append_copy(gbs_then(open), fight->miss);
    move(fight, gbs_else(open), lane, barrier_y(fight) - 1, CHARGE_SPEED);
    write_hit(fight, gbs_else(open), round, lane);
}

static void write_lane(const Fight *fight, int lane) {
    const char *name = pool_printf(fight->writer->memory, "Foot of lane %d", lane + 1);
    GbsScript *script =
        gbs_add_trigger(fight->scene, name, lane_x(fight, lane), foot_y(fight), CELL, 1)->script;
    script = gbs_then(gbs_if_false(script, fight->variables->solved[fight->challenge]));
    script = gbs_then(gbs_if_value(script, fight->variables->boss_lane, "==", lane));
    script = gbs_then(gbs_if_false(script, fight->variables->boss_lured));
    gbs_emote(script, fight->boss->id, EMOTE_ANGER);
    GbsEvent *rounds = gbs_switch(script, fight->variables->boss_round);
    for (int round = 0; round < ROUNDS; round++) {
        if (!(fight->lanes[round] >> lane & 1))
            continue;
        if (fight->tempers[round] == TEMPER_WARY)
            write_wary_answer(fight, gbs_case(rounds, round), lane);
        else
            write_charge(fight, gbs_case(rounds, round), round, lane);
    }
}

/* Nobody can stand on the rest of the floor. That keeps the player behind the barriers, and spares the proof
 * a saved game on each of its tiles. */
static void write_yard(const Fight *fight) {
    TileRect floor = fight->floor;
    TilePoint to =
        kit_way_in(fight->writer, fight->room, fight->writer->progression->rooms[fight->room].entered_by);
    GbsEvent *won = gbs_if_true(
        gbs_add_trigger(fight->scene, "The boss's floor", floor.x, floor.y, floor.width, floor.height - 1)
            ->script,
        fight->variables->solved[fight->challenge]);
    send_to_entrance(fight, gbs_then(won));
    shake(gbs_else(won), SOUND_OPEN);
    gbs_actor_at(gbs_else(won), GBS_ACTOR_SET_POSITION, GBS_PLAYER, to.x, to.y);
    gbs_face(gbs_else(won), GBS_PLAYER, GBS_UP);
    tell(fight, gbs_else(won), "boss_roars");
}

static void write_switch(const Fight *fight, GbsScript *script) {
    script = gbs_then(gbs_if_false(script, fight->variables->solved[fight->challenge]));
    GbsEvent *lured = gbs_if_true(script, fight->variables->boss_lured);
    GbsEvent *lured_in = gbs_switch(gbs_then(lured), fight->variables->boss_lane);
    for (int lane = 0, round = round_of(fight, TEMPER_WARY); lane < LANES; lane++)
        if (fight->lanes[round] >> lane & 1)
            write_hit(fight, gbs_case(lured_in, lane), round, lane);
    GbsEvent *lanes =
        gbs_switch(gbs_then(if_temper(fight, gbs_else(lured), TEMPER_RESTLESS)), fight->variables->boss_lane);
    for (int lane = 0; lane < LANES; lane++)
        take_lane(fight, gbs_case(lanes, lane), (lane + 1) % LANES);
}

static void write_start(const Fight *fight) {
    const ScriptWriter *writer = fight->writer;
    /* Even after the fight, so that the proof may forget them in every other room. */
    gbs_change(fight->scene->script, GBS_SET_FALSE, fight->variables->boss_round);
    gbs_change(fight->scene->script, GBS_SET_FALSE, fight->variables->boss_lane);
    gbs_change(fight->scene->script, GBS_SET_FALSE, fight->variables->boss_lured);
    GbsScript *script = gbs_then(gbs_label(
        gbs_if_false(fight->scene->script, fight->variables->solved[fight->challenge]), "The fight begins"));
    gbs_play_song(script, assets_song(writer->assets, BOSS_SONG), true);
    GbsEvent *open = if_open(fight, script, MIDDLE);
    take_lane(fight, gbs_then(open), MIDDLE);
    take_lane(fight, gbs_else(open), fight->outer_lanes[0]);
    script = kit_play_once(fight->scene, "The boss's challenge",
                           variables_add(writer->project, "Met the boss of %s", fight->scene->name));
    kit_look_at(script, fight->boss);
    shake(script, SOUND_OPEN);
    taunt(fight, script, "boss_greets");
    if (fight->mark)
        tell(fight, script, "boss_mark");
    kit_look_back(script, fight->scene);
}

/* The prize is on show at the entrance, in a glass case that opens when the beaten boss sends the player
 * back. */
static void write_prize(const Fight *fight) {
    enum { BLINKS = 5 };
    const ScriptWriter *writer = fight->writer;
    int entrance = entrance_of(fight);
    const char *found = fight->variables->found[challenge_at(writer, fight->challenge)->key];
    GbsScene *scene = writer->scenes[entrance].scene;
    TilePoint at = kit_take_spot(writer, entrance, SPOT_KEY)->at,
              hero = writer->scenes[entrance].scenery->start;
    GbsActor *glass = kit_actor(writer, scene, story_prop(writer->cast->tale, "glass_case"), at);
    GbsActor *prize = kit_actor(writer, scene, challenge_key_item(writer, fight->challenge), at);
    kit_hide_if(glass, found);
    kit_hide_if(prize, found);
    tell(fight, glass->script, "prize_sealed");

    GbsScript *script = kit_play_once(scene, "The prize is seen",
                                      variables_add(writer->project, "Saw the prize in %s", scene->name));
    kit_look_at(script, glass);
    tell(fight, script, "dungeon_entered");
    kit_look_back(script, scene);

    script = gbs_then(
        gbs_label(gbs_if_true(scene->script, fight->variables->solved[fight->challenge]), "The case opens"));
    script = gbs_then(gbs_if_false(script, found));
    gbs_wait(script, 0.6);
    shake(script, SOUND_OPEN);
    blink(gbs_group(script, "Blink away"), glass, BLINKS);
    gbs_actor_at(script, GBS_ACTOR_MOVE_TO, prize->id, hero.x, MAX(hero.y - CELL, 1));
    prize_give_key(writer, script, fight->challenge, "key_freed", prize);
}

static const char *describe(const Fight *fight) {
    static const char *const ways[] = {
        [TEMPER_RASH] = "throw the switch to shut its lane, and step into the foot of that lane",
        [TEMPER_WARY] =
            "step into the foot of its open lane, and throw the switch once it stands on the barrier",
        [TEMPER_RESTLESS] = "throw the switch until it waits in a shut lane, and step into the foot of that"};
    const ScriptWriter *writer = fight->writer;
    const GbsScene *entrance = writer->scenes[entrance_of(fight)].scene;
    return pool_printf(writer->memory,
                       "Hit %s three times. First %s. Then %s. Last, %s. You are sent back to %s.",
                       prize_name(writer, fight->who), ways[fight->tempers[0]], ways[fight->tempers[1]],
                       ways[fight->tempers[2]], entrance->name);
}

static void choose_tactics(Fight *fight) {
    Rng random = blueprint_stream(fight->writer->blueprint, ASPECT_MAP, fight->writer->owner, "tactics");
    fight->middle_opens = (DungeonState)rng_between(&random, STATE_OFF, STATE_ON);
    rng_shuffle(&random, fight->tempers + 1, ROUNDS - 1, sizeof *fight->tempers);
    /* From the last lane, a restless boss would be caught by the first throw. */
    for (int round = 0; round < ROUNDS; round++)
        fight->outer_lanes[round] =
            fight->tempers[round] != TEMPER_RESTLESS && rng_percent(&random, 50) ? LANES - 1 : 0;
    for (int round = 0; round < ROUNDS; round++)
        fight->lanes[round] = fight->tempers[round] == TEMPER_RESTLESS
                                  ? (1U << LANES) - 1
                                  : 1U << MIDDLE | 1U << fight->outer_lanes[round];
}

static void add_mark(Fight *fight) {
    const ScriptWriter *writer = fight->writer;
    int still_to_come = LANES + 1 + writer->progression->rooms[fight->room].barriers;
    if (fight->scene->actor_count + still_to_come >= GBS_MAX_ACTORS)
        return;
    fight->mark = kit_actor(writer, fight->scene, story_prop(writer->cast->tale, "bait_mark"),
                            (TilePoint){lane_x(fight, MIDDLE), foot_y(fight)});
    gbs_actor(fight->mark->start_script, GBS_ACTOR_COLLISIONS_DISABLE, fight->mark->id);
    gbs_actor(fight->mark->start_script, GBS_ACTOR_HIDE, fight->mark->id);
}

const char *boss_write(const ScriptWriter *writer, int challenge) {
    int room = challenge_at(writer, challenge)->room;
    Fight fight = {writer,
                   writer->variables,
                   challenge,
                   room,
                   writer->scenes[room].scene,
                   writer->scenes[room].scenery->puzzle,
                   writer->cast->challenges[challenge].host,
                   .tempers = {TEMPER_RASH, TEMPER_WARY, TEMPER_RESTLESS}};
    choose_tactics(&fight);
    fight.boss =
        kit_actor(writer, fight.scene, fight.who, (TilePoint){lane_x(&fight, MIDDLE), head_y(&fight)});
    /* The camera is at the foot of the room while the player is. */
    int meter_y = MAX(1, MIN(fight.scene->height - GBS_SCREEN_ROWS + CELL, head_y(&fight) - CELL));
    fight.meter = kit_actor(writer, fight.scene, story_prop(writer->cast->tale, "meter"),
                            (TilePoint){lane_x(&fight, MIDDLE), meter_y});
    fight.meter->animate = false;
    fight.meter->frame = ROUNDS;
    gbs_actor(fight.meter->start_script, GBS_ACTOR_COLLISIONS_DISABLE, fight.meter->id);
    kit_hide_if(fight.boss, writer->variables->solved[challenge]);
    kit_hide_if(fight.meter, writer->variables->solved[challenge]);
    add_mark(&fight);
    write_shared_parts(&fight);
    Machinery machinery = machinery_begin(writer, room);
    for (int lane = 0; lane < LANES; lane++) {
        fight.barriers[lane] = machinery_add_barrier(&machinery, opens_while(&fight, lane),
                                                     (TilePoint){lane_x(&fight, lane), barrier_y(&fight)});
        write_lane(&fight, lane);
    }
    write_switch(&fight, machinery_finish(&machinery)->script);
    write_yard(&fight);
    write_start(&fight);
    write_prize(&fight);
    return describe(&fight);
}
