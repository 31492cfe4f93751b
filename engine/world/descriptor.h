/* The descriptor: how a tool that has only the ROM finds the game's state. docs/engine.md gives the
 * layout byte by byte. Version 1 never changes; later versions may only add to its end. */
#ifndef CARTWRIGHT_WORLD_DESCRIPTOR_H
#define CARTWRIGHT_WORLD_DESCRIPTOR_H

#include "format.h"

#define WORLD_DESCRIPTOR_OFFSET 0x0150
#define WORLD_DESCRIPTOR_MAGIC "CWRT"

enum { WORLD_DESCRIPTOR_VERSION = 1 };

#pragma pack(push, 1)

/* Strings are UTF-8 and end with a zero. */
typedef struct {
    WorldFar id, name;
    uint8_t width, height;
} WorldSceneLabel;

typedef struct {
    WorldFar id; /* "7" for a global; for a local, its owner's id and then ".L0" */
    uint8_t is_local;
} WorldVariableLabel;

typedef struct {
    char magic[4];
    uint8_t version;
    uint16_t scene_count, variable_count;
    WorldFar scenes, variables; /* their labels */
    /* Addresses in work RAM. */
    uint16_t scene_at, phase_at, x_at, y_at, direction_at;
    uint16_t script_at, box_stage_at, box_source_at, variables_at;
    uint16_t actor_count_at, actor_x_at, actor_movement_at; /* of the first actor; its y follows its x */
    uint8_t actor_size;
    uint16_t ending_scene; /* scene_count when the project names none */
    WorldFar title;
} WorldDescriptor;

#pragma pack(pop)

#endif
