#include "content/template/sample.h"

#include "content/template/openings.h"

enum { TOLERABLE_HARM = 8 };

static ExitRequest *add_exit(SceneRequest *request, ExitKind kind) {
    request->exits[request->exit_count] = (ExitRequest){.kind = kind};
    return &request->exits[request->exit_count++];
}

static void add_edges(SceneRequest *request, Rng *stream) {
    const Template *template = request->template;
    ExitKind sides[] = {EXIT_NORTH, EXIT_EAST, EXIT_SOUTH, EXIT_WEST};
    rng_shuffle(stream, sides, G_N_ELEMENTS(sides), sizeof *sides);
    int count = template_serves(template, PURPOSE_JUNCTION) ? rng_between(stream, 3, 4) : 2;
    if (template_serves(template, PURPOSE_DEAD_END) || template_serves(template, PURPOSE_BOSS))
        count = 1;
    /* A game seldom opens the side on which a landmark stands. */
    for (int i = 0; i < count && count < 4; i++) {
        if (opening_least_harm(template, sides[i]) >
            opening_least_harm(template, sides[3]) + TOLERABLE_HARM) {
            ExitKind spared = sides[i];
            sides[i] = sides[3];
            sides[3] = spared;
        }
    }
    for (int i = 0; i < count; i++) {
        int last = scenery_max_offset(request, sides[i]);
        int wanted = rng_between(stream, SCENERY_MIN_OFFSET, last);
        add_exit(request, sides[i])->offset =
            opening_between(template, NULL, sides[i], last + SCENERY_MIN_OFFSET + SCENERY_OPENING, wanted);
    }
}

SceneRequest scenery_sample(const Library *library, const Template *template, const Region *region,
                            uint64_t seed) {
    Rng stream = rng_stream(seed, template->name);
    SceneRequest request = {template, region, seed, template->width, template->height, .spots = {1, 1, 1, 1}};
    request.puzzle = template_serves(template, PURPOSE_PUZZLE);
    if (template_is_interior(template)) {
        add_exit(&request, template_serves(template, PURPOSE_CELLAR) && seed % 2 ? EXIT_UP : EXIT_SOUTH);
        return request;
    }
    add_edges(&request, &stream);
    bool transition = template_serves(template, PURPOSE_TRANSITION);
    request.exits[0].gate = transition || template_serves(template, PURPOSE_GATE);
    if (transition) {
        request.blend = library->all_regions[rng_below(&stream, (uint32_t)library->all_region_count)];
        request.blend_side = request.exits[0].kind;
    }
    for (int i = 0; i < template->door_count; i++)
        add_exit(&request, EXIT_DOOR);
    if (!template->door_count && !request.puzzle && rng_percent(&stream, 30))
        add_exit(&request, (ExitKind)rng_between(&stream, EXIT_DOOR, EXIT_UP));
    return request;
}

void scenery_draw(Image *canvas, int x, int y, const Scenery *scene, bool monochrome) {
    for (int row = 0; row < 8 * scene->height; row++) {
        for (int column = 0; column < 8 * scene->width; column++) {
            int palette = scene->tile_palettes[row / 8 * scene->width + column / 8] - '0';
            const uint32_t *colours = monochrome ? IMAGE_GREYS : scene->palettes[palette].colours;
            image_set(canvas, x + column, y + row, colours[scene->shades[row * 8 * scene->width + column]]);
        }
    }
}
