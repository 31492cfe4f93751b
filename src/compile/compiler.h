/* What the stages of the compiler share.
 *
 * A stage that cannot go on calls compiler_refuse and returns something harmless. Only the first
 * refusal is reported, and no ROM is made. */
#ifndef COMPILE_COMPILER_H
#define COMPILE_COMPILER_H

#include "compile/compile.h"
#include "compile/linker.h"
#include "gbs/model/event.h"
#include "gbs/model/palettes.h"

typedef struct {
    const Label *tiles, *map, *attributes; /* `attributes` only in a game with colour */
    int tile_count, moving_count;
    int width, height, stride;
} Background;

typedef struct {
    Label at;
    GbsPlace place;
} Origin;

typedef struct {
    const GbsProject *project;
    CompiledGame *game;
    Pool *scratch; /* lasts for the build */
    Linker *linker;
    cw_error *error;
    bool has_failed;
    bool has_color, has_trial;

    /* By asset index; each is made when it is first needed. */
    Background *backgrounds;
    const Label **sprites, **avatars, **songs;

    const GbsAsset *player_sheets[UINT8_MAX];
    int player_sheet_count;
    GHashTable *slots; /* a variable's key to its slot, plus one */
    GArray *origins;   /* an Origin for each instruction */
} Compiler;

/* compile.c. `place` may be NULL. */
G_GNUC_PRINTF(3, 4) void compiler_refuse(Compiler *compiler, const GbsPlace *place, const char *format, ...);
G_GNUC_PRINTF(3, 4) void compiler_warn(Compiler *compiler, const GbsPlace *place, const char *format, ...);

/* NULL if the id is unknown or its file is gone. A file that cannot be read is refused. */
const GbsAsset *compiler_usable(Compiler *compiler, const GbsPlace *place, const GbsAsset *asset);

/* pictures.c */
typedef struct {
    uint8_t bytes[16];
} TileBytes;

TileBytes background_tile_at(const Picture *source, int left, int top);
TileBytes sprite_tile_at(const Picture *source, int left, int top);
const Picture *ui_picture(Compiler *compiler, const char *name);
const Background *compile_background(Compiler *compiler, const GbsScene *scene);
const Label *compile_sprite(Compiler *compiler, const GbsAsset *sheet);
const Label *compile_avatar(Compiler *compiler, const GbsAsset *sheet);
const Label *compile_ui(Compiler *compiler, const char *name);
/* The tile that shows that a text waits for a button. */
const Label *compile_arrow(Compiler *compiler);

/* colors.c */
typedef struct {
    const Label *background, *actors;
    uint8_t actor_palettes[WORLD_MAX_ACTORS];
    uint8_t emote_palette, avatar_palette;
} SceneColors;

SceneColors compile_scene_colors(Compiler *compiler, const CompiledScene *scene);
const Label *compile_sheet_colors(Compiler *compiler, const GbsAsset *sheet);
/* Sprite palettes from 1 on. NULL stands for the game's usual colours. */
const Label *compile_sprite_colors(Compiler *compiler, const GbsPalette *const *wanted, int count);

/* scenes.c */
void choose_scene_contents(Compiler *compiler, CompiledScene *kept, const GbsScene *scene);
const Label *compile_scene(Compiler *compiler, const CompiledScene *scene);
const GbsAsset *sheet_of_actor(const GbsActor *actor);
bool sheet_is_directional(const GbsAsset *sheet);
uint8_t player_sheet_index(Compiler *compiler, const GbsPlace *place, const GbsAsset *sheet);
uint8_t pace_for(int move_speed);
uint8_t animation_mask_for(int animation_speed);

/* scripts.c. Each gives NULL for a script that does nothing. */
const Label *compile_script(Compiler *compiler, const CompiledScene *scene, const GbsPlace *owner,
                            const GbsScript *script);
const Label *compile_start_scripts(Compiler *compiler, const CompiledScene *scene);

/* names.c */
int variable_slot(Compiler *compiler, const GbsPlace *place, const char *name);
void name_remaining_globals(Compiler *compiler);
const char *variable_id(Pool *memory, const CompiledVariable *variable);

/* song.c */
const Label *compile_song(Compiler *compiler, const GbsPlace *place, const GbsAsset *song);

/* cartridge.c. An identity is the first four bytes of a hash. */
void take_identity(GChecksum *hash, uint8_t identity[4]);
void assemble_cartridge(Compiler *compiler, const Label *scenes, const Label *sheets);

/* The compiler copies these from a project to the engine as they are. */
_Static_assert(WORLD_DOWN == 1 << GBS_DOWN && WORLD_LEFT == 1 << GBS_LEFT && WORLD_RIGHT == 1 << GBS_RIGHT &&
                   WORLD_UP == 1 << GBS_UP,
               "gbs_direction_mask gives the engine's directions");
#define SAME_BUTTON(name) ((int)WORLD_BUTTON_##name == (int)GBS_BUTTON_##name)
_Static_assert(SAME_BUTTON(RIGHT) && SAME_BUTTON(LEFT) && SAME_BUTTON(UP) && SAME_BUTTON(DOWN) &&
                   SAME_BUTTON(A) && SAME_BUTTON(B) && SAME_BUTTON(SELECT) && SAME_BUTTON(START),
               "the engine's buttons are the pad's");
#undef SAME_BUTTON

#endif
