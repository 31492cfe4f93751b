/* The parts of a report. */
#ifndef PLAYTEST_REPORT_REPORT_H
#define PLAYTEST_REPORT_REPORT_H

#include "base/files.h"
#include "playtest/report/results.h"

cw_buffer report_json(const Results *results);
/* Adds the GIFs, and the MP4s that ffmpeg can make. */
void report_add_videos(const Results *results, cw_files *files);
int report_route_speed(const Results *results);
/* As cw_playtest_report, but without the files of the simulated players. `players` is their HTML. */
cw_files *report_files(Playtest *test, unsigned parts, const char *players, cw_error *error);
/* It shows the videos that `files` has, and after the findings the HTML of `players`. */
cw_buffer report_page(const Results *results, const cw_files *files, const char *players);

/* A stage as the player first sees it. */
Image report_screenshot(Pool *memory, const Results *results, const Moment *arrival);
/* A whole scene, tinted where the player has stood. Its width is 0 if nothing shows what it looks like. */
Image report_heat_map(Pool *memory, const Results *results, int scene);

#endif
