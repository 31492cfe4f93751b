/* Checking and previewing packs, the folders of art, templates and words from which games are generated. */
#ifndef CARTWRIGHT_PACK_H
#define CARTWRIGHT_PACK_H

#include "cartwright/base.h"

/* A small working pack whose region is named after `name`, and starts as a copy of the built-in region
 * `like`. NULL is the forest. Free the result with cw_files_free. */
CW_API cw_files *cw_pack_new(const char *name, const char *like, cw_error *error);
/* The files of the built-in packs, each pack in a folder. */
CW_API cw_files *cw_packs_built_in(void);

typedef struct cw_packs cw_packs;

/* Reads packs on top of the built-in ones, and tries out their templates. With no folders, the built-in packs
 * are the subject. Fails only if a folder is not a pack: whatever else is wrong is left out, and counts as a
 * fault. */
CW_API cw_packs *cw_packs_check(const char *const *folders, size_t count, cw_error *error);
CW_API void cw_packs_free(cw_packs *packs);

CW_API size_t cw_packs_fault_count(const cw_packs *packs);
/* One line that names the file and the place in it. */
CW_API const char *cw_packs_fault(const cw_packs *packs, size_t index);
/* The same for what has no effect or cannot be shown, but may be meant: a paint program's own file, say. */
CW_API size_t cw_packs_warning_count(const cw_packs *packs);
CW_API const char *cw_packs_warning(const cw_packs *packs, size_t index);
/* One line that counts what the packs hold. */
CW_API const char *cw_packs_summary(const cw_packs *packs);

typedef struct {
    uint64_t seed;
    unsigned variations; /* Of each template, 1 to 16. */
    unsigned zoom;       /* 1 to 4. */
    const char *only;    /* The name of a region, tileset, template or mechanic; NULL for all. */
    bool monochrome;
    bool unmarked; /* Leaves out exits, gates and spots. */
} cw_preview_options;

CW_API void cw_preview_options_init(cw_preview_options *options);

/* Contact sheets as PNG files: scenes-REGION.png, tiles-TILESET.png, mechanic-NAME.png and sprites.png. */
CW_API cw_files *cw_packs_preview(const cw_packs *packs, const cw_preview_options *options, cw_error *error);

#endif
