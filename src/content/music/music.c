#include "content/music/music.h"

#include "content/music/score.h"

cw_buffer music_compose(uint64_t seed, const char *mood) {
    Score song;
    ModuleSong rows;
    score_compose(&song, seed, mood);
    score_arrange(&song, &rows);
    return module_write(&rows, mood);
}
