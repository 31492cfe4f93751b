/* Writing a 1.x project in format 1.2, so that both GB Studio 1.2.1 and 4.x open and build it. */
#ifndef GBS_WRITE_WRITE_H
#define GBS_WRITE_WRITE_H

#include "gbs/model/model.h"

/* Adds the project file, as `filename`, and its assets to `files`. */
void gbs_write(const GbsProject *project, cw_files *files, const char *filename);

/* A script as a new JSON list, without ids or END: the form that gbs_script_read takes. */
json_t *gbs_script_to_json(const GbsScript *script);

/* A new list of four "RRGGBB". */
json_t *gbs_palette_to_json(const GbsPalette *palette);

#endif
