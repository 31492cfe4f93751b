/* Imported packs, for tests. All of it lasts until exit, and any fault fails the test. */
#ifndef SUPPORT_IMPORTS_H
#define SUPPORT_IMPORTS_H

#include "cartwright/import.h"
#include "content/drawing/invoke.h"

typedef struct {
    const char *folder, *notes;
    const Library *library;
} Imported;

/* examples/orchard, which the test may change. */
GbsProject *imports_orchard(void);
/* Writes the pack and reads it back. */
Imported imports_pack(const GbsProject *project, unsigned flags);
const Drawing *imports_drawing(Imported pack, const char *name);

#endif
