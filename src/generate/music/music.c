#include "generate/music/music.h"

#include "generate/music/score.h"

cw_buffer music_compose(uint64_t seed, const char *mood) {
    score song;
    module_song rows;
    score_compose(&song, seed, mood);
    score_arrange(&song, &rows);
    return module_write(&rows, mood);
}
