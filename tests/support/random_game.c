#include "support/random_game.h"

#include "arena/rules/rule.h"
#include "base/file.h"
#include "content/music/music.h"

#include <string.h>

enum { SCENES = 3, DEEPEST = 3 };

typedef struct {
    Rng dice;
    GbsProject *project;
    GbsScene *scene;
} Maker;

static int roll(Maker *maker, int least, int most) {
    return rng_between(&maker->dice, least, most);
}

/* `words` are separated by spaces. */
static const char *one_of(Maker *maker, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    return gbs_keep(maker->project, "%s", list[roll(maker, 0, (int)g_strv_length(list) - 1)]);
}

Picture random_background(Pool *memory, Rng *dice, int columns, int rows, int tiles) {
    Picture set = picture_new(memory, 8, 8 * tiles, SHADE_WHITE);
    for (int i = 0; i < 64 * tiles; i++)
        set.pixels[i] = (uint8_t)rng_below(dice, 4);
    Picture canvas = picture_new(memory, 8 * columns, 8 * rows, SHADE_WHITE);
    for (int i = 0; i < columns * rows; i++) {
        Picture tile = {8, 8, set.pixels + 64 * (i < tiles ? i : (int)rng_below(dice, (uint32_t)tiles))};
        picture_draw(&canvas, i % columns * 8, i / columns * 8, &tile, false);
    }
    return canvas;
}

Picture random_sheet(Pool *memory, Rng *dice, int frames) {
    static const uint8_t shades[] = {SHADE_WHITE, SHADE_LIGHT, SHADE_BLACK, SHADE_CLEAR};
    Picture sheet = picture_new(memory, 16 * frames, 16, SHADE_CLEAR);
    for (int i = 0; i < 256 * frames; i++)
        sheet.pixels[i] = shades[rng_below(dice, 4)];
    return sheet;
}

ArenaRules random_rules(Rng *dice, int count) {
    ArenaRules rules = {0};
    while (rules.count < count) {
        uint8_t event = (uint8_t)rng_below(dice, ARENA_EVENTS);
        uint8_t also = rng_percent(dice, 25) ? (uint8_t)rng_below(dice, ARENA_EVENTS) : event;
        int command = rng_percent(dice, 30) ? rng_between(dice, 0, 1) : (int)rng_below(dice, RULE_COMMANDS);
        ruleset_add(&rules, rule_make_pair(event, also, rule_commands[command]));
    }
    return rules;
}

static const char *random_text(Maker *maker) {
    const char *text = "";
    for (int words = roll(maker, 0, 7); words; words--)
        text = gbs_keep(maker->project, "%s%s%s", text,
                        one_of(maker, "a of cat été Incomprehensibilities! $1$ $L0$ $ $003$"),
                        rng_percent(&maker->dice, 25) ? "\n" : " ");
    return text;
}

static const char *random_word(Maker *maker, const char *key) {
    static const char *const words[][2] = {{"operation", "set add sub mul div mod"},
                                           {"other", "true false var val rnd"},
                                           {"operator", "== != < > <= >="},
                                           {"layout", "menu dialogue"},
                                           {"color", "white black"},
                                           {"type", "beep crash tone"}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (!strcmp(key, words[i][0]))
            return one_of(maker, words[i][1]);
    char text[8 * RULE_TEXT_SIZE];
    TextBuffer out = TEXT_BUFFER_ON(text);
    ArenaRules rules = random_rules(&maker->dice, 8);
    ruleset_write(&out, &rules);
    return gbs_keep(maker->project, "%s", text);
}

static int random_number(Maker *maker, const char *key) {
    if (!strcmp(key, "x") || !strcmp(key, "y"))
        return roll(maker, 0, rng_percent(&maker->dice, 95) ? 19 : 40);
    if (!strcmp(key, "seconds"))
        return 5;
    if (!strcmp(key, "items") || !strcmp(key, "choices"))
        return roll(maker, 2, 8);
    return roll(maker, 0, rng_percent(&maker->dice, 50) ? 3 : 255);
}

static const char *random_asset(Maker *maker, GbsAssetKind kind) {
    const GbsAssetList *list = &maker->project->assets[kind];
    return list->items[roll(maker, 0, list->count - 1)]->id;
}

static const char *random_actor(Maker *maker) {
    int index = roll(maker, -2, maker->scene->actor_count - 1);
    return index >= 0 ? maker->scene->actors[index]->id : index == -1 ? GBS_PLAYER : GBS_SELF;
}

static const char *random_string(Maker *maker, const GbsArgInfo *arg) {
    switch (arg->kind) {
    case GBS_ARG_WORD:
        return random_word(maker, arg->key);
    case GBS_ARG_LABEL:
        return "end";
    case GBS_ARG_TEXT:
        return random_text(maker);
    case GBS_ARG_DIRECTION:
        return one_of(maker, "up down left right");
    case GBS_ARG_BUTTONS:
        return one_of(maker, "a b b select select start up");
    case GBS_ARG_ACTOR:
        return random_actor(maker);
    case GBS_ARG_SCENE:
        return maker->project->scenes[roll(maker, 0, SCENES - 1)]->id;
    case GBS_ARG_SPRITE:
        return random_asset(maker, GBS_SPRITE);
    case GBS_ARG_AVATAR:
        return rng_percent(&maker->dice, 50) ? random_asset(maker, GBS_SPRITE) : "";
    case GBS_ARG_SONG:
        return random_asset(maker, GBS_SONG);
    default:
        return one_of(maker, "0 1 2 3 4 511 L0 L3");
    }
}

static void put_random(Maker *maker, GbsEvent *event, const GbsArgInfo *arg, const char *key) {
    if (arg->kind == GBS_ARG_NUMBER)
        gbs_put_int(event, key, random_number(maker, key));
    else if (arg->kind == GBS_ARG_OFFSET)
        gbs_put_int(event, key, roll(maker, -4, 4));
    else if (arg->kind == GBS_ARG_SPEED)
        gbs_put_int(event, key, roll(maker, 0, rng_percent(&maker->dice, 85) ? 2 : 5));
    else if (arg->kind == GBS_ARG_REAL)
        gbs_put_real(event, key, roll(maker, 0, 40) / 100.0);
    else if (arg->kind == GBS_ARG_FLAG)
        gbs_put_flag(event, key, rng_percent(&maker->dice, 50));
    else
        gbs_put_string(event, key, random_string(maker, arg));
}

/* A name that ends in '#' stands for a numbered run. */
static const char *numbered(Maker *maker, const char *name, int number) {
    if (!g_str_has_suffix(name, "#"))
        return number ? NULL : name;
    return number > 8 ? NULL : gbs_keep(maker->project, "%.*s%d", (int)strlen(name) - 1, name, number);
}

static void fill(Maker *maker, GbsScript *script, int depth, bool has_label);

static void add_event(Maker *maker, GbsScript *script, GbsCommand command, int depth) {
    const GbsCommandInfo *info = gbs_command_info(command);
    GbsEvent *event = gbs_add(script, command);
    const char *name = NULL;
    for (const GbsArgInfo *arg = info->args; arg->key; arg++)
        for (int number = 0; (name = numbered(maker, arg->key, number)); number++)
            put_random(maker, event, arg, name);
    for (const char *const *child = info->children; *child; child++)
        for (int number = 0; (name = numbered(maker, *child, number)); number++)
            fill(maker, gbs_child(event, name), depth + 1 + (name != *child), info->traits & GBS_DEFERS);
    if (command == GBS_LOOP) {
        gbs_math(gbs_then(event), "9", "add", 64);
        gbs_goto(gbs_then(gbs_if_false(gbs_then(event), "9")), "end");
    }
}

/* Events that end a script or take long are made rarer, so that the others get their turn. */
static bool is_rare(GbsCommand command) {
    return (gbs_command_info(command)->traits & GBS_ENDS_SCRIPT) || command == GBS_GOTO_LABEL ||
           command == GBS_CARTWRIGHT_TRIAL || command == GBS_ACTOR_MOVE_TO_VALUE || command == GBS_LOAD_DATA;
}

static void fill(Maker *maker, GbsScript *script, int depth, bool has_label) {
    for (int count = depth > DEEPEST ? 0 : roll(maker, 0, depth ? 4 : 16); count;) {
        GbsCommand command = (GbsCommand)roll(maker, GBS_END, GBS_CARTWRIGHT_TRIAL);
        if (command != GBS_DEFINE_LABEL && (!is_rare(command) || rng_percent(&maker->dice, 50))) {
            add_event(maker, script, command, depth);
            count--;
        }
    }
    if (has_label)
        gbs_define_label(script, "end");
}

static void furnish(Maker *maker, GbsScene *scene) {
    maker->scene = scene;
    for (int tile = 0; tile < scene->width * scene->height; tile++)
        scene->collisions[tile] = rng_percent(&maker->dice, 4) ? GBS_WALL : 0;
    for (int count = roll(maker, 0, 9); count; count--) {
        const GbsAsset *sheet = gbs_find_asset(maker->project, GBS_SPRITE, random_asset(maker, GBS_SPRITE));
        GbsActor *actor = gbs_add_actor(scene, "Actor", sheet, 0, 0);
        actor->x = roll(maker, 0, 18);
        actor->y = roll(maker, 0, 17);
        actor->movement = (GbsMovement)roll(maker, GBS_STATIC, GBS_RANDOM_WALK);
        actor->move_speed = roll(maker, 0, 4);
        actor->anim_speed = roll(maker, 0, 4);
        actor->frame = roll(maker, 0, 7);
        actor->animate = rng_percent(&maker->dice, 30);
    }
    for (int i = 0; i < scene->actor_count; i++) {
        fill(maker, scene->actors[i]->script, 0, true);
        fill(maker, scene->actors[i]->start_script, DEEPEST, true);
    }
    for (int count = roll(maker, 2, 9); count; count--) {
        GbsTrigger *trigger = gbs_add_trigger(scene, "Trigger", 0, 0, 4, 4);
        trigger->x = roll(maker, 0, 18);
        trigger->y = roll(maker, 0, 17);
        fill(maker, trigger->script, 0, true);
    }
    fill(maker, gbs_on_button(scene->script, GBS_BUTTON_START), 0, true);
    fill(maker, scene->script, 0, true);
}

GbsProject *random_game(uint64_t seed) {
    static const int frame_counts[] = {6, 1, 2, 3, 6, 5, 9, 30};
    g_autoptr(Pool) memory = pool_new();
    Maker maker = {rng_stream(seed, "random game"), gbs_project_new("Nonsense", seed), NULL};
    GbsProject *project = maker.project;
    for (size_t i = 0; i < G_N_ELEMENTS(frame_counts); i++) {
        Picture sheet = random_sheet(memory, &maker.dice, frame_counts[i]);
        gbs_add_sprite(project, "sheet", &sheet);
    }
    g_auto(cw_buffer) song = music_compose(seed, "battle", 0);
    gbs_add_song(project, "song", song.data, song.size);
    project->settings.player_sprite_id = project->assets[GBS_SPRITE].items[0]->id;
    project->settings.move_speed = roll(&maker, 1, 4);
    project->settings.custom_colors = seed % 2;
    project->settings.box_covers_sprites = seed % 5 > 1;
    project->settings.fast_cpu = seed % 4 == 3;
    project->settings.cart_type = seed % 3 ? 0x1B : 0x03;
    for (int i = 0; i < SCENES; i++) {
        int columns = roll(&maker, 20, 32), rows = roll(&maker, 18, 32), tiles = roll(&maker, 1, 192);
        Picture background = random_background(memory, &maker.dice, columns, rows, tiles);
        gbs_add_scene(project, "Scene", gbs_add_background(project, "scene", &background));
    }
    for (int i = 0; i < SCENES; i++)
        furnish(&maker, project->scenes[i]);
    gbs_set_start(project->scenes[0], 9, 9, GBS_DOWN);
    return project;
}

cw_inputs *random_inputs(uint64_t seed, unsigned frames) {
    Rng dice = rng_stream(seed, "random inputs");
    cw_inputs *inputs = cw_inputs_new();
    for (unsigned done = 0; done < frames;) {
        unsigned buttons = rng_percent(&dice, 40) ? 1U << rng_below(&dice, 4) : 0;
        buttons |= rng_percent(&dice, 35) ? CW_BUTTON_A : 0;
        buttons |= rng_percent(&dice, 20) ? 1U << rng_below(&dice, 8) : 0;
        /* A pad cannot press both ways at once. */
        buttons &= ~((buttons & (CW_BUTTON_RIGHT | CW_BUTTON_UP)) << 1);
        unsigned length = (unsigned)rng_between(&dice, 1, 12);
        cw_inputs_append(inputs, length, buttons);
        done += length;
    }
    return inputs;
}
