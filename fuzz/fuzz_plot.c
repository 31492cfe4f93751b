/* The input is a plot, a premise and a blight in turn. A plot that reads well is made into a small game. */
#include "content/library/library.h"
#include "content/plot/read.h"
#include "generate/generator.h"

static void make_game(Library *library) {
    static const char GRAPH[] = "{\"rooms\": [\"a\", \"b\", \"c\", \"d\"]}";
    g_autoptr(cw_settings) settings = cw_settings_new();
    g_autoptr(json_t) graph = json_loads(GRAPH, 0, NULL);
    g_autoptr(Blueprint) blueprint = blueprint_from_json(graph, NULL, NULL);
    const cw_generator generator = {.settings = settings,
                                    .library = library,
                                    .leads = leads_choose(settings, library, NULL),
                                    .taught = (const char *[]){NULL}};
    cw_game_free(cw_generate_from(&generator, blueprint, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Library *built_in;
    built_in = built_in ? built_in : library_open(NULL, 0, false, NULL);
    static const char *const NAMES[] = {"p/plots/p.json", "p/premises/dawn.json", "p/blights/asleep.json"};
    void (*const readers[])(Reader *) = {plot_read, premise_read, blight_read};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autoptr(Pool) memory = pool_new();
        Library library = *built_in;
        library.memory = memory;
        library.plots = NULL, library.premises = NULL, library.blights = NULL;
        library.plot_count = library.premise_count = library.blight_count = 0;
        for (int k = 0; k < built_in->blight_count; k++)
            *pool_append(memory, library.blights, library.blight_count) = built_in->blights[k];
        const Resource file = {NAMES[i], data, size};
        readers[i](&(Reader){.library = &library, .pack = &(Pack){.folder = "p"}, .file = &file});
        if (library.fault_count == 0 && library.plot_count > 0)
            make_game(&library);
    }
    return 0;
}
