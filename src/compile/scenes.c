/* The records of a scene, its actors and its triggers. */
#include "compile/compiler.h"

enum { FASTEST = 4, DIRECTIONS_ON_A_SHEET = 3, WALL_ROW_BYTES = WORLD_MAP_TILES / 8 };

uint8_t pace_for(int move_speed) {
    return WORLD_PACE(CLAMP(move_speed, 0, FASTEST));
}

uint8_t animation_mask_for(int animation_speed) {
    return WORLD_ANIMATION_MASK(CLAMP(animation_speed, 0, FASTEST));
}

const GbsAsset *sheet_of_actor(const GbsActor *actor) {
    return gbs_find_asset(actor->scene->project, GBS_SPRITE, actor->sprite_id);
}

bool sheet_is_directional(const GbsAsset *sheet) {
    int frames = gbs_frame_count(sheet);
    return frames == DIRECTIONS_ON_A_SHEET || frames == 2 * DIRECTIONS_ON_A_SHEET;
}

uint8_t player_sheet_index(Compiler *compiler, const GbsPlace *place, const GbsAsset *sheet) {
    for (int i = 0; i < compiler->player_sheet_count; i++)
        if (compiler->player_sheets[i] == sheet)
            return (uint8_t)i;
    if (compiler->player_sheet_count == G_N_ELEMENTS(compiler->player_sheets)) {
        compiler_refuse(compiler, place, "the player wears too many sprite sheets; the limit is %d",
                        compiler->player_sheet_count);
        return 0;
    }
    compiler->player_sheets[compiler->player_sheet_count] = sheet;
    return (uint8_t)compiler->player_sheet_count++;
}

void choose_scene_contents(Compiler *compiler, CompiledScene *kept, const GbsScene *scene) {
    const GbsPlace whole = {.scene = scene};
    kept->scene = scene;
    if (scene->actor_count > WORLD_MAX_ACTORS)
        compiler_warn(compiler, &whole, "it has %d actors; only the first %d are built", scene->actor_count,
                      WORLD_MAX_ACTORS);
    if (scene->trigger_count > WORLD_MAX_TRIGGERS)
        compiler_warn(compiler, &whole, "it has %d triggers; only the first %d are built",
                      scene->trigger_count, WORLD_MAX_TRIGGERS);
    for (int i = 0; i < MIN(scene->actor_count, WORLD_MAX_ACTORS); i++) {
        const GbsActor *actor = scene->actors[i];
        const GbsPlace place = {.scene = scene, .actor = actor};
        const GbsAsset *sheet = sheet_of_actor(actor);
        if (compiler_usable(compiler, &place, sheet))
            kept->actors[kept->actor_count++] = actor;
        else
            compiler_warn(compiler, &place, "its sprite sheet (\"%s\") is missing, so it is left out",
                          sheet ? sheet->path : actor->sprite_id);
    }
    for (int i = 0; i < MIN(scene->trigger_count, WORLD_MAX_TRIGGERS); i++) {
        const GbsEvent *first = scene->triggers[i]->script->first;
        if (first && first->command != GBS_END)
            kept->triggers[kept->trigger_count++] = scene->triggers[i];
    }
}

static WorldBody starting_body(const GbsActor *actor) {
    const GbsAsset *sheet = sheet_of_actor(actor);
    WorldBody body = {
        .x = (uint8_t)actor->x,
        .y = (uint8_t)actor->y,
        .pixel_x = (uint8_t)((unsigned)actor->x * 8),
        .pixel_y = (uint8_t)((unsigned)actor->y * 8),
        .direction = gbs_direction_mask(actor->direction),
        .pace = pace_for(actor->move_speed),
        .movement = (uint8_t)actor->movement,
        .frames = (uint8_t)gbs_frame_count(sheet),
        .animation_mask = animation_mask_for(actor->anim_speed),
    };
    if (actor->movement == GBS_STATIC) {
        body.frame = (uint8_t)((unsigned)actor->frame % body.frames);
    } else if (sheet_is_directional(sheet)) {
        body.flags |= WORLD_BODY_DIRECTIONAL;
        body.frames /= DIRECTIONS_ON_A_SHEET;
    }
    if (actor->animate && body.frames > 1)
        body.flags |= WORLD_BODY_ANIMATED;
    if ((body.x | body.y) >= WORLD_MAP_TILES)
        body.flags |= WORLD_BODY_OFF_MAP;
    return body;
}

static int first_wearer(const GbsAsset *const *sheets, int actor) {
    int first = 0;
    while (sheets[first] != sheets[actor])
        first++;
    return first;
}

/* Gives every sheet of at most `longest` frames a place, and streams the rest. False if they overflow. */
static bool assign_slots(WorldActor *records, const GbsAsset *const *sheets, int count, int longest) {
    int slot = WORLD_PLAYER_SLOTS;
    for (int i = 0; i < count; i++) {
        int frames = gbs_frame_count(sheets[i]);
        int first = first_wearer(sheets, i);
        WorldLook *look = &records[i].look;
        look->streamed = frames > longest;
        look->upload = (uint8_t)(look->streamed || first < i ? 0 : frames);
        look->slot = look->streamed || first == i ? (uint8_t)slot : records[first].look.slot;
        slot += look->streamed ? 1 : look->upload;
    }
    return slot <= WORLD_EMOTE_SLOT;
}

static const Label *compile_actors(Compiler *compiler, const CompiledScene *scene,
                                   const SceneColors *colors) {
    if (!scene->actor_count)
        return NULL;
    Chunk *chunk = linker_chunk(compiler->linker, NULL, NULL, scene->actor_count * sizeof(WorldActor));
    WorldActor *records = (WorldActor *)chunk->bytes->data;
    const GbsAsset *sheets[WORLD_MAX_ACTORS];
    for (int i = 0; i < scene->actor_count; i++) {
        const GbsActor *actor = scene->actors[i];
        const GbsPlace owner = {.scene = scene->scene, .actor = actor, .slot = "script"};
        sheets[i] = sheet_of_actor(actor);
        records[i].body = starting_body(actor);
        records[i].look.palette = colors->actor_palettes[i];
        linker_field(compiler->linker, chunk, WorldActor, i, look.tiles, compile_sprite(compiler, sheets[i]));
        linker_field(compiler->linker, chunk, WorldActor, i, script,
                     compile_script(compiler, scene, &owner, actor->script));
    }
    int longest = WORLD_ACTOR_SLOTS;
    while (!assign_slots(records, sheets, scene->actor_count, longest))
        longest--;
    return &chunk->start;
}

static uint8_t clamp_tile(int64_t tile) {
    return (uint8_t)CLAMP(tile, 0, UINT8_MAX);
}

static const Label *compile_triggers(Compiler *compiler, const CompiledScene *scene) {
    if (!scene->trigger_count)
        return NULL;
    Chunk *chunk = linker_chunk(compiler->linker, NULL, NULL, scene->trigger_count * sizeof(WorldTrigger));
    WorldTrigger *records = (WorldTrigger *)chunk->bytes->data;
    for (int i = 0; i < scene->trigger_count; i++) {
        const GbsTrigger *trigger = scene->triggers[i];
        const GbsPlace owner = {.scene = scene->scene, .trigger = trigger, .slot = "script"};
        /* The player stands on two tiles, and either one counts. */
        records[i].left = clamp_tile((int64_t)trigger->x - 1);
        records[i].right = clamp_tile((int64_t)trigger->x + MAX(trigger->width, 1) - 1);
        records[i].top = clamp_tile(trigger->y);
        records[i].bottom = clamp_tile((int64_t)trigger->y + MAX(trigger->height, 1) - 1);
        linker_field(compiler->linker, chunk, WorldTrigger, i, script,
                     compile_script(compiler, scene, &owner, trigger->script));
    }
    return &chunk->start;
}

static const Label *compile_walls(Compiler *compiler, const GbsScene *scene, int height) {
    uint8_t walls[WORLD_MAP_TILES * WALL_ROW_BYTES] = {0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < WORLD_MAP_TILES; x++)
            if (gbs_is_wall(scene, x, y) || gbs_is_wall(scene, x + 1, y))
                walls[y * WALL_ROW_BYTES + x / 8] |= 1 << x % 8;
    return linker_share(compiler->linker, NULL, walls, (size_t)height * WALL_ROW_BYTES);
}

const Label *compile_scene(Compiler *compiler, const CompiledScene *scene) {
    const Background *background = compile_background(compiler, scene->scene);
    if (!background)
        return NULL;
    SceneColors colors = compile_scene_colors(compiler, scene);
    const WorldScene record = {
        .width = (uint8_t)background->width,
        .height = (uint8_t)background->height,
        .actor_count = (uint8_t)scene->actor_count,
        .trigger_count = (uint8_t)scene->trigger_count,
        .tile_count = (uint8_t)background->tile_count,
        .moving_count = (uint8_t)background->moving_count,
        .map_stride = (uint8_t)background->stride,
        .emote_palette = colors.emote_palette,
        .avatar_palette = colors.avatar_palette,
    };
    Linker *linker = compiler->linker;
    Chunk *chunk = linker_chunk(linker, pool_printf(compiler->scratch, "scene_%d", scene->scene->index),
                                &record, sizeof record);
    linker_field(linker, chunk, WorldScene, 0, script, compile_start_scripts(compiler, scene));
    linker_field(linker, chunk, WorldScene, 0, actors, compile_actors(compiler, scene, &colors));
    linker_field(linker, chunk, WorldScene, 0, triggers, compile_triggers(compiler, scene));
    linker_field(linker, chunk, WorldScene, 0, walls, compile_walls(compiler, scene->scene, record.height));
    linker_field(linker, chunk, WorldScene, 0, tiles, background->tiles);
    linker_field(linker, chunk, WorldScene, 0, map, background->map);
    linker_field(linker, chunk, WorldScene, 0, attributes, background->attributes);
    linker_field(linker, chunk, WorldScene, 0, background_colors, colors.background);
    linker_field(linker, chunk, WorldScene, 0, actor_colors, colors.actors);
    return &chunk->start;
}
