#include "content/music/music.h"

#include "content/music/score.h"

cw_buffer music_compose(uint64_t seed, const char *mood, uint64_t take) {
    Score song;
    ModuleSong rows;
    score_compose(&song, seed, mood, take);
    score_arrange(&song, &rows);
    return module_write(&rows, mood);
}
