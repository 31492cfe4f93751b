/* Playing the ROM that GB Studio exported from a project that cannot be proved. */
#ifndef CHECK_PLAY_H
#define CHECK_PLAY_H

#include "check/report.h"

typedef struct {
    LintFinding finding;
    const ProofRoute *route;
} PlayFault;

typedef struct CheckPlay {
    const char *summary; /* whole sentences */
    const char *rom;     /* its file's name; NULL if it could not be played */
    uint64_t frames;
    bool won;
    const ProofRoute *route; /* to the goal, or else as far as play got */
    const GbsScene *last;    /* where that ends, or NULL */
    const char **obstacles;  /* sentences, one for each scene that play came next to and did not reach */
    int obstacle_count;
    PlayFault *faults;
    int fault_count;
} CheckPlay;

/* NULL if the project has no ROM in build/rom. */
const CheckPlay *check_play(Pool *memory, const GbsProject *project, const GbsScene *goal,
                            const cw_check_options *options);

#endif
