/* The project or ROM of the Check tab. "open" is given its files, and the later requests are about it. */
#ifndef STUDIO_SUBJECT_H
#define STUDIO_SUBJECT_H

#include "cartwright/playtest.h"
#include "studio/request.h"

typedef struct StudioSubject {
    Pool *memory;
    char *folder;        /* a temporary one, which holds its files */
    const char *path;    /* of its .gbsproj or ROM */
    cw_project *project; /* NULL for a ROM */
    cw_playtest *playtest;
} StudioSubject;

void studio_subject_free(StudioSubject *subject);
/* NULL, with an error, if none is open or if `needs_project` and it is a ROM. */
StudioSubject *request_subject(const Request *request, bool needs_project);

#endif
