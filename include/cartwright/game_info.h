/* Finding out, from a ROM that Cartwright built and its work RAM, where the game stands. It works with any
 * emulator, and needs neither the project nor the symbol file.
 *
 *     cw_game_info *info = cw_game_info_read(rom, size, &error);
 *     size_t scene = cw_game_info_value(info, CW_GAME_SCENE, work_ram);
 *     puts(cw_game_info_scene_name(info, scene));
 *
 * `work_ram` is the CW_GAME_RAM_SIZE bytes from address CW_GAME_RAM_START. */
#ifndef CARTWRIGHT_GAME_INFO_H
#define CARTWRIGHT_GAME_INFO_H

#include "cartwright/base.h"

enum { CW_GAME_RAM_START = 0xC000, CW_GAME_RAM_SIZE = 0x2000 };

typedef struct cw_game_info cw_game_info;

/* Fails for a ROM that Cartwright did not build. The result does not need the ROM afterwards. */
CW_API cw_game_info *cw_game_info_read(const uint8_t *rom, size_t size, cw_error *error);
CW_API void cw_game_info_free(cw_game_info *info);

/* The project's name, in UTF-8. It may be empty. */
CW_API const char *cw_game_info_title(const cw_game_info *info);

/* Scenes are in the project's order. Past the last, strings are NULL and sizes (in tiles) are 0. */
CW_API size_t cw_game_info_scene_count(const cw_game_info *info);
CW_API const char *cw_game_info_scene_id(const cw_game_info *info, size_t scene);
CW_API const char *cw_game_info_scene_name(const cw_game_info *info, size_t scene);
CW_API int cw_game_info_scene_width(const cw_game_info *info, size_t scene);
CW_API int cw_game_info_scene_height(const cw_game_info *info, size_t scene);
/* The scene that wins a generated game. It is the scene count when the project names none. */
CW_API size_t cw_game_info_ending(const cw_game_info *info);

/* Every variable that the project names. A global's id is the project's, such as "7"; a local's is its
 * owner's id and then ".L0" to ".L3". Past the last, the id is NULL. */
CW_API size_t cw_game_info_variable_count(const cw_game_info *info);
CW_API const char *cw_game_info_variable_id(const cw_game_info *info, size_t variable);
CW_API bool cw_game_info_variable_is_local(const cw_game_info *info, size_t variable);
/* One byte for each variable, in order, inside `work_ram`. */
CW_API const uint8_t *cw_game_info_variables(const cw_game_info *info, const uint8_t *work_ram);

typedef enum {
    CW_GAME_SCENE,     /* Its index. It means nothing in the first frames after power-on. */
    CW_GAME_X,         /* The player's tile; during a step, the one that it ends on. */
    CW_GAME_Y,         /* */
    CW_GAME_DIRECTION, /* 1 down, 2 left, 4 right, 8 up. */
    CW_GAME_CHANGING,  /* Not 0 from the start of a scene's fade out until the next one's fade in. */
    CW_GAME_SCRIPT,    /* The offset in the ROM of the running script's next instruction, or 0. */
    CW_GAME_BOX,       /* 0 no text box or menu, 1 opening, 2 typing, 3 waiting for a button, 4 closing. */
    CW_GAME_TEXT,      /* The offset in the ROM of the last box's text, or 0. */
    CW_GAME_VARIABLES  /* The first variable. */
} cw_game_field;

/* 0 for a field that this version does not know. */
CW_API size_t cw_game_info_value(const cw_game_info *info, cw_game_field field, const uint8_t *work_ram);
/* Where a field is, in the Game Boy's address space. */
CW_API uint16_t cw_game_info_address(const cw_game_info *info, cw_game_field field);

typedef struct {
    uint8_t x, y; /* Its tile. */
    bool wanders; /* It walks about by itself. */
} cw_game_actor;

/* An actor of the present scene, in the project's order. False past the last. */
CW_API bool cw_game_info_actor(const cw_game_info *info, size_t index, const uint8_t *work_ram,
                               cw_game_actor *actor);

#endif
