/* What in a user's packs will have no effect, and what its maker probably meant. */
#ifndef PACK_TOOLS_IDLE_H
#define PACK_TOOLS_IDLE_H

#include "content/pack/pack.h"

typedef struct {
    const char *text; /* begins with the file's name */
    bool is_mistake;  /* or else it may well be meant, as a paint program's own file is */
} Idle;

typedef struct {
    Pool *memory;
    Idle *items;
    int count;
} IdleList;

IdleList idle_find(Pool *memory, const Library *library);

/* idle_find's parts: idle_files.c and idle_words.c. */
G_GNUC_PRINTF(3, 4) void idle_add(IdleList *list, bool is_mistake, const char *format, ...);
void idle_find_words(IdleList *list, const Library *library);

#endif
