/* All that the player needs to see stands in the top twelve rows, which no box or menu covers. */
#include "generate/challenges/battle.h"

enum { HEARTS_A_METER = 4, FOE_METER_ROW = 2, PARTNER_METER_COLUMN = 11, LUNGE = 3 };

static const TilePoint HERO_PLACE = {2, 11}, HERO_METER = {0, 9}, USES_PLACE = {0, 11}, INTENT_PLACE = {4, 4},
                       COVER_PLACE = {7, 11}, HURLED_PLACE = {4, 6};

static int meters_for(int hearts) {
    return (hearts + HEARTS_A_METER - 1) / HEARTS_A_METER;
}

static GbsScene *add_scene(const Battle *battle, const Scenery *backdrop, FoePose pose, bool is_pair) {
    static const char *const files[] = {"", " wind-up", " hurt", " victory"};
    static const char *const names[] = {"Battle", "Wind-up", "Hurt", "Victory"};
    const ScriptWriter *writer = battle->writer;
    size_t pixels = (size_t)GBS_SCREEN_COLUMNS * GBS_SCREEN_ROWS * 8 * 8;
    TitleScreen screen = {.picture = {GBS_SCREEN_COLUMNS * 8, GBS_SCREEN_ROWS * 8,
                                      pool_copy(writer->memory, backdrop->shades, pixels)},
                          .palette_count = backdrop->palette_count};
    memcpy(screen.palettes, backdrop->palettes, (size_t)backdrop->palette_count * sizeof *screen.palettes);
    g_strlcpy(screen.tile_palettes, backdrop->tile_palettes, sizeof screen.tile_palettes);
    title_add_foe(&screen, battle->foe, pose, is_pair);
    const char *pair = is_pair ? " pair" : "";
    GbsScene *scene = scenes_add_screen(
        writer->project, pool_printf(writer->memory, "%s%s%s", writer->owner->id, pair, files[pose]),
        pool_printf(writer->memory, "%s: %s%s", names[pose], battle->foe->name, pair), &screen);
    scene->folder = "Battles";
    return scene;
}

static GbsActor *add_sign(const Battle *battle, const BattleScreen *screen, const char *prop, TilePoint at,
                          const char *name) {
    const ScriptWriter *writer = battle->writer;
    GbsActor *sign = kit_actor(writer, screen->scene, story_prop(writer->cast->tale, prop), at);
    sign->name = gbs_keep(writer->project, "%s", name);
    sign->movement = GBS_STATIC;
    sign->animate = false;
    return sign;
}

static void add_meters(const Battle *battle, BattleScreen *screen, bool is_pair) {
    const DuelRound *rounds = battle->duel.rounds;
    int hero = DUEL_FIRST_HEARTS + actors_count_hearts(battle->writer->blueprint), foe = 0;
    for (int i = 0; i < meters_for(hero); i++)
        screen->hero_meters[i] = add_sign(battle, screen, "meter",
                                          (TilePoint){HERO_METER.x + 2 * i, HERO_METER.y}, "Hero's hearts");
    for (int round = screen->first_round; round <= screen->last_round; round++)
        foe = MAX(foe, rounds[round].hearts);
    int left = GBS_SCREEN_COLUMNS / 2 - meters_for(foe) - 2 * is_pair;
    for (int i = 0; i < meters_for(foe); i++)
        screen->foe_meters[i] =
            add_sign(battle, screen, "meter", (TilePoint){left + 2 * i, FOE_METER_ROW}, "Foe's hearts");
    if (is_pair)
        add_sign(battle, screen, "meter", (TilePoint){PARTNER_METER_COLUMN, FOE_METER_ROW},
                 "Partner's hearts")
            ->frame = rounds[1].hearts;
    if (battle->tool_count > 0)
        screen->uses = add_sign(battle, screen, "uses", USES_PLACE, "Uses of tools");
}

static GbsActor *hidden(GbsActor *actor) {
    gbs_actor(actor->start_script, GBS_ACTOR_HIDE, actor->id);
    return actor;
}

static void add_intent(const Battle *battle, BattleScreen *screen) {
    screen->intent = hidden(add_sign(battle, screen, "intent", INTENT_PLACE, "Intent"));
    bool hurls = screen->pose == FOE_WINDUP;
    for (int i = screen->first_round; i <= screen->last_round; i++) {
        const DuelRound *round = &battle->duel.rounds[i];
        for (const DuelTurn *turn = round->cycle; turn < round->cycle + round->length; turn++)
            if (turn->stance == (hurls ? STANCE_HURL : STANCE_HIDING) && !screen->obstacles[turn->tool])
                screen->obstacles[turn->tool] = hidden(kit_actor(battle->writer, screen->scene,
                                                                 battle_tool_facts(battle, turn->tool).gate,
                                                                 hurls ? HURLED_PLACE : COVER_PLACE));
    }
}

void battle_add_screens(Battle *battle) {
    const DuelTerms *terms = &battle->duel.terms;
    g_autoptr(Scenery) backdrop = scenery_backdrop(kit_look(battle->writer, battle->challenge->room));
    script_blight_backdrop(battle->writer, battle->challenge, backdrop);
    for (int set = 0; set <= duel_is_pair(terms); set++) {
        bool is_pair = set == 0 && duel_is_pair(terms);
        for (FoePose pose = FOE_READY; pose <= FOE_HURT; pose++) {
            BattleScreen *screen = &battle->screens[set][pose];
            *screen = (BattleScreen){.scene = add_scene(battle, backdrop, pose, is_pair),
                                     .pose = pose,
                                     .first_round = set,
                                     .last_round = is_pair ? 0 : terms->rounds - 1};
            add_meters(battle, screen, is_pair);
            if (pose != FOE_HURT)
                add_intent(battle, screen);
        }
    }
    battle->victory = add_scene(battle, backdrop, FOE_GONE, false);
}

const BattleScreen *battle_screen(const Battle *battle, int round, FoePose pose) {
    return &battle->screens[round > 0 && duel_is_pair(&battle->duel.terms)][pose];
}

void battle_go_to(GbsScript *script, const GbsScene *scene, FoePose pose) {
    gbs_put_int(
        gbs_switch_scene(script, scene, HERO_PLACE.x + (pose == FOE_HURT) * LUNGE, HERO_PLACE.y, GBS_RIGHT),
        "fadeSpeed", 1);
}

static void show_value(GbsScript *script, const GbsActor *sign, const char *variable) {
    gbs_put_string(gbs_actor(script, GBS_ACTOR_SET_FRAME_TO_VALUE, sign->id), "variable", variable);
}

static void show_hearts(const Battle *battle, GbsScript *script, GbsActor *const *meters,
                        const char *hearts) {
    const char *left = meters[1] ? battle->action : hearts;
    if (meters[1])
        gbs_math_variable(script, left, "set", hearts);
    int last = 0;
    for (; last + 1 < BATTLE_MOST_METERS && meters[last + 1]; last++) {
        GbsEvent *full = gbs_if_value(script, left, ">", HEARTS_A_METER);
        gbs_set_frame(gbs_then(full), meters[last]->id, HEARTS_A_METER);
        gbs_math(gbs_then(full), left, "sub", HEARTS_A_METER);
        show_value(gbs_else(full), meters[last], left);
        gbs_set(gbs_else(full), left, 0);
    }
    show_value(script, meters[last], left);
}

void battle_show_health(const Battle *battle, const BattleScreen *screen, GbsScript *script) {
    show_hearts(battle, gbs_group(script, "Show the hero's hearts"), screen->hero_meters,
                battle->variables->health);
}

void battle_show_meters(const Battle *battle, const BattleScreen *screen, GbsScript *script) {
    battle_show_health(battle, screen, script);
    show_hearts(battle, gbs_group(script, "Show the foe's hearts"), screen->foe_meters,
                battle->variables->foe_hearts);
    if (screen->uses)
        show_value(script, screen->uses, battle->variables->uses);
}
