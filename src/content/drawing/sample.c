/* Trying a drawing out, for `pack preview`. */
#include "content/drawing/invoke.h"

bool drawing_sample(const Library *library, const Drawing *drawing, uint64_t seed, DrawingRequest *request,
                    Invocation *made) {
    if (drawing->part_count == 0)
        return false;
    Rng random = rng_stream(seed, drawing->template.name);
    const Region *region =
        drawing->template.region_count ? library_region(library, drawing->template.regions[0]) : NULL;
    Pose pose = {drawing, &drawing->parts[seed % (uint64_t)drawing->part_count],
                 drawing->template.mirror && !drawing->exact && rng_percent(&random, 40)};
    *request =
        (DrawingRequest){.seed = seed, .tileset = region ? region->tileset : NULL, .spots = {1, 1, 1, 1}};
    /* The first variation has every exit open, and the second has few. */
    int percent = seed % 16 == 0 ? 100 : seed % 16 == 1 ? 0 : 50;
    for (int i = 0; i < drawing->exit_count && request->exit_count < SCENERY_MAX_EXITS; i++) {
        const DrawnExit *exit = &drawing->exits[i];
        if (drawing_part_has(pose.part, exit) && rng_percent(&random, percent))
            request->exits[request->exit_count++] = (ExitWish){pose_kind(pose, exit->kind), .tag = exit->tag};
    }
    request->exits[0].gate = rng_percent(&random, 30);
    for (int kind = SPOT_KIND_COUNT - 1; !drawing_invoke(pose, request, made); kind--) {
        if (kind < 0)
            return false;
        request->spots[kind] = 0;
        request->exits[0].gate = false;
    }
    return true;
}

void residents_draw(Image *canvas, const Invocation *made, bool monochrome) {
    const Drawing *drawing = made->pose.drawing;
    g_autoptr(Pool) scratch = pool_new();
    for (int i = 0; i < drawing->resident_count; i++) {
        const Resident *resident = &drawing->residents[i];
        const ArtEntry *art = g_hash_table_lookup(drawing->sprites, resident->sprite);
        Picture frame =
            picture_crop(scratch, &art->picture, (Rectangle){0, 0, GBS_FRAME_SIDE, GBS_FRAME_SIDE});
        int x = made->pose.mirrored ? drawing->width - 2 - resident->at.x : resident->at.x;
        if (made->present >> i & 1)
            image_draw_picture(canvas, 8 * x, 8 * resident->at.y - 8, &frame,
                               monochrome ? IMAGE_GREYS : drawing->colours.palettes[0].colours);
    }
}
