/* Imported packs, for tests. All of it lasts until exit, and any fault fails the test. */
#ifndef SUPPORT_IMPORTS_H
#define SUPPORT_IMPORTS_H

#include "cartwright/import.h"
#include "content/drawing/invoke.h"
#include "generate/output/game.h"

typedef struct {
    const char *folder, *notes;
    const Library *library;
} Imported;

/* examples/orchard, which the test may change. */
GbsProject *imports_orchard(void);
/* Writes the pack and reads it back. */
Imported imports_pack(const GbsProject *project, unsigned flags);
const Drawing *imports_drawing(Imported pack, const char *name);

/* `settings` are names and values, and end with NULL. */
Game *imports_game(uint64_t seed, const char *const *settings);
#define SMALL_GAME(seed, ...) imports_game(seed, (const char *[]){"size", "small", __VA_ARGS__, NULL})
/* It is proved, won on the ROM and free of lint. */
void imports_assert_sound(Game *game);

#endif
