/* The scene maker: how long it takes, and how it bears requests like a game's and the most crowded legal
 * ones. An argument sets the number of requests for each template. */
#include "content/library/library.h"
#include "content/template/sample.h"
#include "support/paths.h"
#include "support/scene_audit.h"

#include <stdio.h>

enum { OPENINGS = 20 };

static int measure(const Library *library, int rounds, bool crowded) {
    Rng stream = rng_stream(1, "bench");
    int broken = 0, bare = 0, merged = 0, scenes = rounds * library->template_count;
    double seconds = 0;
    for (int i = 0; i < scenes; i++) {
        const Template *template = library->templates[i % library->template_count];
        SceneRequest request = scene_any_request(library, template, &stream);
        if (!crowded)
            request = scenery_sample(library, template, request.region, request.seed);
        double start = test_cpu_seconds();
        g_autoptr(Scenery) scene = scenery_make(&request);
        seconds += test_cpu_seconds() - start;
        const char *fault = scene_audit(&request, scene);
        if (fault && broken++ < 10)
            printf("  request %d, %s: %s\n", i, template->name, fault);
        bare += scene && scene->bare;
        merged += scene && scene->merged_tiles;
    }
    printf("%s requests: %d scenes, %.3f ms each; %d break a promise, %.2f%% fall back to an empty room, "
           "%.1f%% merge tiles\n",
           crowded ? "Crowded" : "Usual", scenes, 1000 * seconds / scenes, broken, 100.0 * bare / scenes,
           100.0 * merged / scenes);
    return broken;
}

int main(int argc, char **argv) {
    double start = test_cpu_seconds();
    for (int i = 0; i < OPENINGS; i++)
        library_free(library_read(NULL, 0, false));
    double opening = (test_cpu_seconds() - start) / OPENINGS;
    g_autoptr(Library) library = library_read(NULL, 0, false);
    printf("%d regions, %d templates; opening the built-in packs takes %.1f ms\n", library->region_count,
           library->template_count, 1000 * opening);
    int rounds = argc > 1 ? (int)g_ascii_strtoll(argv[1], NULL, 10) : 200;
    int broken = measure(library, rounds, false);
    return broken + measure(library, rounds, true) != 0;
}
