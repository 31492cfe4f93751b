/* A battle is a scene of its own, entered on the scene stack, whose start script is one loop of turns. The
 * rules are those of duel.h. */
#include "generate/challenges/kinds.h"

#include "generate/challenges/duel.h"

enum { METERS = 3, HEARTS_A_METER = 4, FOE_METER_ROW = 2, LESSONS = 2 };

static const TilePoint HERO_PLACE = {2, 11}, COVER_PLACE = {7, 11}, HERO_METER = {1, 9};

/* The scene's locals. */
#define HERO_HEARTS "L0"
#define FOE_HEARTS "L1"
#define TURN "L2"
#define SURPRISED "L3"

typedef struct {
    const ScriptWriter *writer;
    int index;
    const Challenge *challenge;
    const StoryThing *foe;
    Duel duel;
    bool novice;
    bool in_turn; /* the lines of a turn depend on the foe's cycle, which a reroll changes */
    int tools[DUEL_MOST_TOOLS], tool_count; /* keys */
    int weakness;                           /* a tool */
    const char *dealt, *taken;
    const char *needed; /* the move that gets at a hiding foe, or 0 */
    GbsActor *covers[DUEL_MOST_TOOLS];
    GbsScene *scene;
    GbsActor *hero_meters[METERS], *foe_meters[METERS];
} Battle;

static void tell(const Battle *battle, GbsScript *script, const char *situation) {
    kit_say(battle->writer, script, situation,
            (StoryFacts){.foe = battle->foe, .novice = battle->novice, .may_vanish = battle->in_turn});
}

static int meters_for(int hearts) {
    return (hearts + HEARTS_A_METER - 1) / HEARTS_A_METER;
}

static TilePoint foe_meter_place(int hearts) {
    return (TilePoint){GBS_SCREEN_COLUMNS / 2 - meters_for(hearts), FOE_METER_ROW};
}

static GbsScene *add_scene(const ScriptWriter *writer, int room, const StoryThing *foe) {
    Scenery *backdrop =
        pool_adopt(writer->memory, scenery_backdrop(kit_look(writer, room)), (GDestroyNotify)scenery_free);
    TitleScreen screen = {.picture = {GBS_SCREEN_COLUMNS * 8, GBS_SCREEN_ROWS * 8, backdrop->shades},
                          .palette_count = backdrop->palette_count};
    memcpy(screen.palettes, backdrop->palettes, (size_t)backdrop->palette_count * sizeof *screen.palettes);
    g_strlcpy(screen.tile_palettes, backdrop->tile_palettes, sizeof screen.tile_palettes);
    title_add_foe(&screen, foe);
    GbsScene *scene = scenes_add_screen(writer->project, writer->owner->id,
                                        pool_printf(writer->memory, "Battle: %s", foe->name), &screen);
    scene->folder = "Battles";
    scene->notes = "L0 is the hero's hearts, L1 the foe's, L2 the turn in the foe's cycle and L3 whether its "
                   "weakness was used.";
    return scene;
}

static void add_meters(Battle *battle, GbsActor **meters, const char *owner, TilePoint at, int hearts) {
    const ScriptWriter *writer = battle->writer;
    for (int i = 0; i < meters_for(hearts); i++) {
        meters[i] = kit_actor(writer, battle->scene, story_prop(writer->cast->tale, "meter"),
                              (TilePoint){at.x + 2 * i, at.y});
        meters[i]->name = gbs_keep(writer->project, "%s hearts %d", owner, i + 1);
        meters[i]->animate = false;
    }
}

static void show_hearts(const Battle *battle, GbsScript *script, GbsActor *const *meters,
                        const char *hearts) {
    const char *shown = battle->writer->variables->choice;
    GbsScript *group = gbs_group(script, "Show the hearts");
    gbs_math_variable(group, shown, "set", hearts);
    for (int i = 0; i < METERS && meters[i]; i++) {
        GbsEvent *full = gbs_if_value(group, shown, ">", HEARTS_A_METER);
        gbs_set_frame(gbs_then(full), meters[i]->id, HEARTS_A_METER);
        gbs_math(gbs_then(full), shown, "sub", HEARTS_A_METER);
        gbs_put_string(gbs_actor(gbs_else(full), GBS_ACTOR_SET_FRAME_TO_VALUE, meters[i]->id), "variable",
                       shown);
        gbs_set(gbs_else(full), shown, 0);
    }
}

static StoryFacts facts_of_tool(const Battle *battle, int tool) {
    const StoryKey *key = &battle->writer->cast->keys[battle->tools[tool]];
    return (StoryFacts){.foe = battle->foe, .tool = key->item, .gate = key->gate, .may_vanish = true};
}

static void add_covers(Battle *battle) {
    for (int i = 0; i < battle->duel.cycle_length; i++) {
        int tool = battle->duel.cycle[i].tool;
        if (battle->duel.cycle[i].stance != STANCE_HIDING || battle->covers[tool])
            continue;
        GbsActor *cover = kit_actor(battle->writer, battle->scene, facts_of_tool(battle, tool).gate,
                                    (TilePoint){COVER_PLACE.x + 2 * tool, COVER_PLACE.y});
        gbs_actor(cover->start_script, GBS_ACTOR_HIDE, cover->id);
        battle->covers[tool] = cover;
    }
}

static void show_stance(const Battle *battle, GbsScript *script) {
    static const char *const situations[] = {
        [STANCE_READY] = "foe_ready", [STANCE_WINDUP] = "foe_windup", [STANCE_OPEN] = "foe_open"};
    GbsEvent *turns = gbs_label(gbs_switch(script, TURN), "The foe shows what it will do");
    for (int i = 0; i < battle->duel.cycle_length; i++) {
        const DuelTurn *turn = &battle->duel.cycle[i];
        GbsScript *branch = gbs_case(turns, i);
        gbs_set(branch, battle->taken, DUEL_BLOWS[turn->stance]);
        if (turn->stance != STANCE_HIDING) {
            tell(battle, branch, situations[turn->stance]);
            continue;
        }
        gbs_set(branch, battle->needed, MOVE_TOOL + turn->tool);
        gbs_actor(branch, GBS_ACTOR_SHOW, battle->covers[turn->tool]->id);
        kit_sound(branch, SOUND_THUD);
        kit_say(battle->writer, branch, "foe_hides", facts_of_tool(battle, turn->tool));
    }
}

static void write_against_cover(const Battle *battle, GbsScript *script, int tool) {
    const ScriptWriter *writer = battle->writer;
    StoryFacts facts = facts_of_tool(battle, tool);
    GbsEvent *right = gbs_if_value(script, writer->variables->choice, "==", MOVE_TOOL + tool);
    gbs_set(gbs_then(right), battle->dealt, DUEL_GOOD_HIT);
    gbs_set(gbs_then(right), battle->taken, 0);
    kit_show(writer, gbs_then(right), facts.tool, "cover_cleared", facts);
    kit_sound(gbs_else(right), SOUND_CLICK);
    tell(battle, gbs_else(right), "hero_bounced");
    kit_say(writer, gbs_else(right), "cover_holds", facts);
}

/* Only a foe that winds up deals heavy blows, and is ever off balance. */
static bool winds_up(const Battle *battle) {
    for (int i = 0; i < battle->duel.cycle_length; i++)
        if (battle->duel.cycle[i].stance == STANCE_WINDUP)
            return true;
    return false;
}

static void write_attack(const Battle *battle, GbsScript *script) {
    gbs_actor_at(script, GBS_ACTOR_MOVE_TO, GBS_PLAYER, HERO_PLACE.x + 3, HERO_PLACE.y);
    gbs_actor_at(script, GBS_ACTOR_MOVE_TO, GBS_PLAYER, HERO_PLACE.x, HERO_PLACE.y);
    gbs_face(script, GBS_PLAYER, GBS_RIGHT);
    gbs_set(script, battle->dealt, DUEL_LIGHT_HIT);
    if (winds_up(battle)) {
        GbsScript *off_balance = gbs_then(gbs_if_false(script, battle->taken));
        gbs_set(off_balance, battle->dealt, DUEL_GOOD_HIT);
        tell(battle, off_balance, "hero_strikes");
    }
    if (battle->writer->variables->owned[WARE_BLADE])
        gbs_math_variable(script, battle->dealt, "add", battle->writer->variables->owned[WARE_BLADE]);
}

static void write_guard(const Battle *battle, GbsScript *script) {
    GbsScript *struck = gbs_then(gbs_if_true(script, battle->taken));
    kit_sound(struck, SOUND_CLICK);
    if (winds_up(battle)) {
        GbsEvent *heavy = gbs_if_value(struck, battle->taken, "==", DUEL_HEAVY_HIT);
        gbs_set(gbs_then(heavy), battle->taken, DUEL_LIGHT_HIT);
        if (battle->writer->variables->owned[WARE_SHIELD])
            gbs_math_variable(gbs_then(heavy), battle->taken, "sub",
                              battle->writer->variables->owned[WARE_SHIELD]);
        gbs_set(gbs_else(heavy), battle->taken, 0);
        GbsEvent *grazed = gbs_if_true(struck, battle->taken);
        tell(battle, gbs_then(grazed), "hero_grazed");
        struck = gbs_else(grazed);
    }
    gbs_set(struck, battle->taken, 0);
    tell(battle, struck, "hero_blocked");
}

static void write_tool(const Battle *battle, GbsScript *script, int tool) {
    StoryFacts facts = facts_of_tool(battle, tool);
    if (tool == battle->weakness) {
        GbsEvent *fresh = gbs_if_false(script, SURPRISED);
        gbs_change(gbs_then(fresh), GBS_SET_TRUE, SURPRISED);
        gbs_set(gbs_then(fresh), battle->dealt, DUEL_HEAVY_HIT);
        kit_show(battle->writer, gbs_then(fresh), facts.tool, "tool_strong", facts);
        script = gbs_else(fresh);
    }
    gbs_set(script, battle->dealt, DUEL_LIGHT_HIT);
    kit_show(battle->writer, script, facts.tool, tool == battle->weakness ? "tool_stale" : "tool_weak",
             facts);
}

static const char *move_name(const Battle *battle, int move) {
    return move == MOVE_ATTACK  ? "Attack"
           : move == MOVE_GUARD ? "Guard"
                                : facts_of_tool(battle, move - MOVE_TOOL).tool->label;
}

static void write_menu(const Battle *battle, GbsScript *script) {
    const char *choice = battle->writer->variables->choice, *items[MOVE_TOOL + DUEL_MOST_TOOLS];
    int count = 0;
    for (int move = MOVE_ATTACK; move < MOVE_TOOL + battle->tool_count; move++)
        items[count++] = move_name(battle, move);
    items[count++] = "Flee";
    gbs_put_flag(gbs_menu(script, choice, items, count), "cancelOnLastOption", true);
    gbs_goto(gbs_then(gbs_if_false(script, choice)), "fled");
    gbs_set(script, battle->dealt, 0);
    GbsEvent *guards = gbs_label(gbs_if_value(script, choice, "==", MOVE_GUARD), "If the hero guards");
    write_guard(battle, gbs_then(guards));

    GbsEvent *covered =
        gbs_label(gbs_switch(gbs_else(guards), battle->needed), "What the foe hides behind, if anything");
    for (int tool = 0; tool < battle->tool_count; tool++)
        if (battle->covers[tool])
            write_against_cover(battle, gbs_case(covered, MOVE_TOOL + tool), tool);
    GbsEvent *move = gbs_label(gbs_switch(gbs_case(covered, 0), choice), "The hero's move");
    write_attack(battle, gbs_case(move, MOVE_ATTACK));
    for (int tool = 0; tool < battle->tool_count; tool++) {
        write_tool(battle, gbs_case(move, MOVE_TOOL + tool), tool);
        if (battle->covers[tool])
            gbs_actor(script, GBS_ACTOR_HIDE, battle->covers[tool]->id);
    }
    gbs_set(script, battle->needed, 0);
}

/* Takes `harm` from `hearts`, stopping at 0. */
static void lose_hearts(const Battle *battle, GbsScript *script, const char *hearts, const char *harm,
                        GbsActor *const *meters) {
    GbsEvent *survives = gbs_if_compare(script, hearts, ">", harm);
    gbs_math_variable(gbs_then(survives), hearts, "sub", harm);
    gbs_set(gbs_else(survives), hearts, 0);
    show_hearts(battle, script, meters, hearts);
    gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.25);
}

static void tell_blow(const Battle *battle, GbsScript *script) {
    if (winds_up(battle)) {
        GbsEvent *heavy = gbs_if_value(script, battle->taken, "==", DUEL_HEAVY_HIT);
        tell(battle, gbs_then(heavy), "hero_flattened");
        script = gbs_else(heavy);
    }
    tell(battle, script, "hero_hurt");
}

static void write_turn(const Battle *battle, GbsScript *script) {
    show_stance(battle, script);
    write_menu(battle, script);

    GbsScript *hit = gbs_then(gbs_label(gbs_if_true(script, battle->dealt), "If the foe is hit"));
    kit_sound(hit, SOUND_HIT);
    lose_hearts(battle, hit, FOE_HEARTS, battle->dealt, battle->foe_meters);
    gbs_goto(gbs_then(gbs_if_false(hit, FOE_HEARTS)), "won");

    GbsScript *hurt = gbs_then(gbs_label(gbs_if_true(script, battle->taken), "If the hero is hit"));
    tell_blow(battle, gbs_then(gbs_if_value(hurt, battle->writer->variables->choice, "!=", MOVE_GUARD)));
    kit_sound(hurt, SOUND_HURT);
    lose_hearts(battle, hurt, HERO_HEARTS, battle->taken, battle->hero_meters);
    gbs_goto(gbs_then(gbs_if_false(hurt, HERO_HEARTS)), "lost");

    gbs_change(script, GBS_INC_VALUE, TURN);
    gbs_math(script, TURN, "mod", battle->duel.cycle_length);
}

static GbsScript *begin_outcome(const Battle *battle, const char *label, const char *heading) {
    const char *const used[] = {
        HERO_HEARTS,    FOE_HEARTS,    TURN,          SURPRISED,
        battle->needed, battle->dealt, battle->taken, battle->writer->variables->choice};
    gbs_define_label(battle->scene->script, label);
    GbsScript *script = gbs_group(battle->scene->script, heading);
    GbsScript *tidy = gbs_group(script, "Tidy up");
    for (size_t i = 0; i < G_N_ELEMENTS(used); i++)
        gbs_change(tidy, GBS_SET_FALSE, used[i]);
    gbs_put_int(gbs_actor(tidy, GBS_ACTOR_SET_MOVEMENT_SPEED, GBS_PLAYER), "speed", 1);
    return script;
}

static void write_outcomes(const Battle *battle) {
    const ScriptWriter *writer = battle->writer;
    GbsScript *won = begin_outcome(battle, "won", "Won");
    gbs_add(won, GBS_MUSIC_STOP);
    kit_sound(won, SOUND_FIND);
    tell(battle, won, "battle_won");
    if (battle->challenge->key != NONE)
        prize_give_key(writer, won, battle->index, "key_won",
                       prize_display(writer, battle->index, battle->scene, COVER_PLACE));
    else
        gbs_change(won, GBS_SET_TRUE, writer->variables->solved[battle->index]);
    gbs_add(won, GBS_SCENE_POP_STATE);

    GbsScript *fled = begin_outcome(battle, "fled", "Fled");
    tell(battle, fled, "battle_fled");
    gbs_add(fled, GBS_SCENE_POP_STATE);

    const Zone *zone = progression_zone(writer->progression, battle->challenge->room);
    GbsScript *lost = begin_outcome(battle, "lost", "Lost: back to where this part of the world begins");
    kit_sound(lost, SOUND_WRONG);
    kit_say(writer, lost, "battle_lost",
            (StoryFacts){.foe = battle->foe, .region = kit_region(writer, zone->entry)});
    gbs_add(lost, GBS_SCENE_RESET_STATE);
    kit_return_to(writer, lost, zone->entry);
}

static const char *describe_moves(const Battle *battle) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Fight %s", prize_name(battle->writer, battle->foe));
    if (battle->tool_count > 0)
        g_string_append_printf(text, ", whose weakness is %s",
                               prize_name(battle->writer, facts_of_tool(battle, battle->weakness).tool));
    g_string_append(text, ". Choose");
    for (int i = 0; i < battle->duel.move_count; i++)
        g_string_append_printf(text, " %s%c", move_name(battle, battle->duel.solution[i]),
                               i == battle->duel.move_count - 1 ? '.' : ',');
    return pool_strdup(battle->writer->memory, text->str);
}

/* The menu has the newest keys that the player must have by then; the foe's weakness is one of them. */
static void choose_tools(Battle *battle) {
    const ScriptWriter *writer = battle->writer;
    battle->tool_count = progression_tools(writer->progression, writer->blueprint, battle->challenge->room,
                                           battle->tools, DUEL_MOST_TOOLS);
    for (int tool = 0; tool < battle->tool_count; tool++)
        if (battle->tools[tool] == battle->challenge->weakness)
            battle->weakness = tool;
}

static int foe_hearts(const Battle *battle) {
    enum { WITHOUT_TOOLS = 4, WITH_TOOLS = 7, GROWTH = 3 };
    if (challenge_is_last(battle->challenge))
        return DUEL_MOST_HEARTS;
    return (battle->tool_count ? WITH_TOOLS : WITHOUT_TOOLS) + (battle->challenge->key != NONE) +
           GROWTH * battle->writer->progression->rooms[battle->challenge->room].percent / 101;
}

static int count_earlier_battles(const ScriptWriter *writer, int challenge) {
    const RoomProgress *rooms = writer->progression->rooms;
    int count = 0;
    for (int other = 0; other < writer->blueprint->challenge_count; other++)
        count += challenge_at(writer, other)->needs->weakness &&
                 rooms[challenge_at(writer, other)->room].order <
                     rooms[challenge_at(writer, challenge)->room].order;
    return count;
}

const char *battle_add(const ScriptWriter *writer, GbsScript *script, int challenge) {
    Battle battle = {.writer = writer,
                     .index = challenge,
                     .challenge = &writer->blueprint->challenges[challenge],
                     .foe = writer->cast->challenges[challenge].host,
                     .novice = count_earlier_battles(writer, challenge) < LESSONS,
                     .dealt = writer->variables->scratch[0],
                     .taken = writer->variables->scratch[1],
                     .needed = writer->variables->scratch[2]};
    Rng random = blueprint_stream(writer->blueprint, ASPECT_MAP, writer->owner, "battle");
    choose_tools(&battle);
    battle.duel = duel_make(&random, foe_hearts(&battle), battle.tool_count, battle.weakness,
                            challenge_is_last(battle.challenge));
    battle.scene = add_scene(writer, battle.challenge->room, battle.foe);
    add_meters(&battle, battle.hero_meters, "Hero's", HERO_METER, DUEL_MOST_HEARTS);
    add_meters(&battle, battle.foe_meters, "Foe's", foe_meter_place(battle.duel.hearts), battle.duel.hearts);
    add_covers(&battle);

    GbsScript *start = gbs_group(battle.scene->script, "Begin");
    gbs_play_song(start,
                  assets_song(writer->assets, challenge_is_last(battle.challenge) ? BOSS_SONG : BATTLE_SONG),
                  true);
    gbs_put_int(gbs_actor(start, GBS_ACTOR_SET_MOVEMENT_SPEED, GBS_PLAYER), "speed", 3);
    gbs_math_variable(start, HERO_HEARTS, "set", writer->variables->hearts);
    gbs_set(start, FOE_HEARTS, battle.duel.hearts);

    show_hearts(&battle, start, battle.hero_meters, HERO_HEARTS);
    show_hearts(&battle, start, battle.foe_meters, FOE_HEARTS);
    tell(&battle, start, "battle_start");
    if (battle.tool_count > 0 && writer->variables->owned[WARE_SPYGLASS])
        kit_show(writer, gbs_then(gbs_if_true(start, writer->variables->owned[WARE_SPYGLASS])),
                 variables_ware(writer->cast, WARE_SPYGLASS), "weakness_spied",
                 facts_of_tool(&battle, battle.weakness));
    battle.in_turn = true;
    write_turn(&battle, gbs_loop(battle.scene->script));
    battle.in_turn = false;
    write_outcomes(&battle);

    gbs_add(script, GBS_SCENE_PUSH_STATE);
    gbs_switch_scene(script, battle.scene, HERO_PLACE.x, HERO_PLACE.y, GBS_RIGHT);
    return describe_moves(&battle);
}

const char *battle_write(const ScriptWriter *writer, int challenge) {
    const Challenge *planned = challenge_at(writer, challenge);
    const StoryThing *host = writer->cast->challenges[challenge].host;
    GbsActor *foe = planned->link != NONE ? script_blocker(writer, planned->room, planned->link, host)
                                          : prize_add_at_spot(writer, planned->room, SPOT_HOST, host);
    if (planned->link == NONE)
        kit_hide_if(foe, writer->variables->solved[challenge]);
    gbs_emote(foe->script, GBS_SELF, EMOTE_ANGER);
    kit_say(writer, foe->script, "foe_challenge", (StoryFacts){.foe = host});
    return battle_add(writer, foe->script, challenge);
}
