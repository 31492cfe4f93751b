#include "playtest/report/report.h"
#include "run/record.h"

enum {
    HIGHLIGHT_FRAMES = 597, /* ten seconds */
    HIGHLIGHT_SPEED = 2,
    MOST_CLIPS = 12,
    ROUTE_FRAMES = 1200, /* the most that the route's video lasts */
    GIF_SCALE = 1,       /* the page embeds them, and enlarges them itself */
    MP4_SCALE = 2,
};

static void add_video(const Results *results, cw_files *files, const char *name, Clip source) {
    source.scale = GIF_SCALE;
    files_take(files, pool_printf(results->memory, "%s.gif", name), gif_record(&source));
    source.scale = MP4_SCALE;
    cw_buffer mp4 = {0};
    if (mp4_record(&source, &mp4, NULL))
        files_take(files, pool_printf(results->memory, "%s.mp4", name), mp4);
}

/* The rest of the moment's rollout, and then standing still, for `frames`. */
static PlaybackCut *cut_to(const Results *results, const Moment *moment, uint32_t frames, cw_emu *emu) {
    const RouteSegment *segment = moment->route.segment;
    uint32_t first = moment->route.age - segment->start,
             count = MIN(segment->count - first, frames / STEP_FRAMES);
    cw_inputs *inputs = pool_adopt(results->memory, steps_to_inputs(&segment->steps[first], count),
                                   (GDestroyNotify)cw_inputs_free);
    cw_inputs_append(inputs, frames - count * STEP_FRAMES, 0);
    moment_restore(moment, emu);
    uint8_t *snapshot = pool_alloc(results->memory, cw_emu_snapshot_bound(emu), 1);
    PlaybackCut cut = {snapshot, cw_emu_snapshot(emu, snapshot), inputs, NULL};
    return pool_copy(results->memory, &cut, sizeof cut);
}

/* The liveliest rollout of each stretch of the search. */
static const PlaybackCut *choose_cuts(const Results *results, cw_emu *emu) {
    const Coverage *coverage = results->test->coverage;
    int count = MIN(results->arrival_count, MOST_CLIPS);
    const PlaybackCut *next = NULL;
    for (int i = count - 1; i >= 0; i--) {
        const Moment *best = NULL;
        for (int j = i * results->arrival_count / count; j < (i + 1) * results->arrival_count / count; j++) {
            const Moment *found = coverage_moment(coverage, MOMENT_CLIP, results->arrivals[j]->stage);
            best = found && (!best || found->worth > best->worth) ? found : best;
        }
        if (!best)
            continue;
        PlaybackCut *cut = cut_to(results, best, (uint32_t)(HIGHLIGHT_FRAMES * HIGHLIGHT_SPEED / count), emu);
        cut->next = next;
        next = cut;
    }
    return next;
}

int report_route_speed(const Results *results) {
    return (int)(cw_inputs_frames(results->best) / ROUTE_FRAMES + 1);
}

void report_add_videos(const Results *results, cw_files *files) {
    g_autoptr(cw_emu) emu = cw_emu_clone(results->test->subject->emu);
    if (cw_inputs_frames(results->best))
        add_video(results, files, "best",
                  (Clip){playback_start(emu, results->best), (uint32_t)report_route_speed(results), 0});
    Playback reel = {.emu = emu, .then = choose_cuts(results, emu)};
    if (reel.then)
        add_video(results, files, "highlight", (Clip){reel, HIGHLIGHT_SPEED, 0});
}
