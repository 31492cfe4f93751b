/* The input is the yard of the frozen imported pack. What is read without a fault is invoked, and its scripts
 * tried. */
#include "content/drawing/invoke.h"
#include "content/library/library.h"
#include "pack_tools/script_proof.h"

static Resource frozen(Pool *memory, const char *name) {
    cw_buffer contents = {0};
    file_read(pool_printf(memory, "tests/frozen/drawn-1/%s", name), MEBIBYTE, &contents, NULL);
    return (Resource){pool_printf(memory, "p/%s", name), pool_adopt(memory, contents.data, g_free),
                      contents.size};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Library) library = library_new();
    Pool *memory = library->memory;
    *pool_append(memory, library->all_regions, library->all_region_count) =
        &(Region){.name = "orchard", .pack = &(Pack){0}};
    const Resource files[] = {frozen(memory, "pack.json"),
                              {"p/scenes/yard.json", data, size},
                              frozen(memory, "scenes/yard.other.png"),
                              frozen(memory, "scenes/yard.png"),
                              frozen(memory, "sprites/sprites.art")};
    library_add(library, "p", files, G_N_ELEMENTS(files), false);
    for (int i = 0; i < library->drawing_count; i++) {
        DrawingRequest request;
        Invocation made;
        for (uint64_t seed = 0; seed < 3; seed++)
            if (drawing_sample(library, library->drawings[i], seed, &request, &made))
                scenery_free(made.scenery);
        drawing_prove_scripts(memory, library->drawings[i]);
    }
    return 0;
}
