/* The input is in turn a Tiled map and a Tiled tileset, as XML or as JSON, and the tileset.json that cuts up
 * a sheet. */
#include "base/pngfile.h"
#include "content/library/library.h"
#include "pack_tools/check.h"

#include <string.h>

#define TEXT_FILE(name, text)                                                                                \
    { name, (const uint8_t *)(text), sizeof(text) - 1 }
#define FOUR(text) text text text text
#define CELL(heading) "picture " heading "\n" FOUR(FOUR("....::::++++##__\n"))
#define SMALL_MAP                                                                                            \
    "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'><tileset "            \
    "source='farm.tsj'/>"                                                                                    \
    "<layer width='4' height='4'><data encoding='csv'>" FOUR("1,2,3,4,") "</data></layer></map>"

static const Resource BASE[] = {
    TEXT_FILE("p/templates/a.tmj", "{\"type\": \"map\"}"),
    TEXT_FILE("p/templates/b.tmx", SMALL_MAP),
    TEXT_FILE("p/templates/farm.tsj", "{\"type\": \"tileset\", \"image\": \"../tilesets/farm/sheet.png\", "
                                      "\"tilewidth\": 16, \"tileheight\": 16}"),
    TEXT_FILE("p/tilesets/farm/farm.tsx",
              "<tileset tilewidth='16' tileheight='16'><image source='sheet.png'/></tileset>"),
    TEXT_FILE("p/tilesets/farm/tileset.json",
              "{\"palettes\": {\"white\": [\"FFFFFF\", \"AAAAAA\", \"555555\", \"000000\"]}}"),
    TEXT_FILE("p/tilesets/farm/sheet.png", ""),
    TEXT_FILE("p/tilesets/farm/a.art",
              CELL("a 16x16 middle=ground") CELL("b 16x16 middle=wall") CELL("c 16x16 up down shut")),
    TEXT_FILE("p/pack.json", "{\"format\": 1}"),
};

enum { SHEET = 5, EXAMINED_ONE_IN = 16 }; /* Making scenes from a map takes far longer than reading it. */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Pool) memory = pool_new();
    Image sheet = image_new(memory, 69, 35, 0);
    for (int x = 0; x < sheet.width; x += 5)
        image_fill(&sheet, (Rectangle){x, x % 7, 5, 20}, (uint32_t)x * 0x030201);
    g_auto(cw_buffer) png = pngfile_from_image(&sheet);
    for (size_t place = 0; place < SHEET; place++) {
        if ((size > 0 && data[0] == '<') != (place % 2 == 1))
            continue;
        Resource files[G_N_ELEMENTS(BASE)];
        memcpy(files, BASE, sizeof files);
        files[SHEET].data = png.data, files[SHEET].size = png.size;
        files[place].data = data, files[place].size = size;
        g_autoptr(Library) library = library_new();
        library_add(library, "p", files, G_N_ELEMENTS(files), false);
        if (size % EXAMINED_ONE_IN == 0)
            packs_examine(&(cw_packs){.library = library});
    }
    return 0;
}
