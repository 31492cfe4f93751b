/* The input takes each place in a pack in turn, on top of one small pack, which is then checked. */
#include "content/library/library.h"
#include "pack_tools/check.h"

#include <string.h>

#define TEXT_FILE(name, text)                                                                                \
    { name, (const uint8_t *)(text), sizeof(text) - 1 }
#define FOUR(text) text text text text
#define CELL(heading) "picture " heading "\n" FOUR(FOUR("....::::++++##__\n"))

static const Resource BASE[] = {
    TEXT_FILE("p/grammars/g.json", "{}"),
    TEXT_FILE("p/pack.json", "{\"format\": 1}"),
    TEXT_FILE("p/regions/chalk.json", "{}"),
    TEXT_FILE("p/sprites/s.art", ""),
    TEXT_FILE("p/templates/t.json",
              "{\"regions\": \"any\", \"algorithm\": \"river\", \"legend\": {\"W\": \"~\", \"A\": \"%\"}}"),
    TEXT_FILE("p/tilesets/chalk/a.art", CELL("a 16x16 middle=ground") CELL("b 16x16 middle=wall")
                                            CELL("c 16x16 up down shut") CELL("round 16x16 small")),
    TEXT_FILE("p/tilesets/chalk/b.art", ""),
    TEXT_FILE("p/tilesets/chalk/tileset.json",
              "{\"palettes\": {\"white\": [\"FFFFFF\", \"AAAAAA\", \"555555\", \"000000\"]}}"),
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t place = 0; place < G_N_ELEMENTS(BASE); place++) {
        Resource files[G_N_ELEMENTS(BASE)];
        memcpy(files, BASE, sizeof files);
        files[place].data = data;
        files[place].size = size;
        g_autoptr(Library) library = library_new();
        library_add(library, "p", files, G_N_ELEMENTS(files), false);
        if (library->fault_count == 0)
            packs_examine(&(cw_packs){.library = library});
    }
    return 0;
}
