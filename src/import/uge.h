/* hUGETracker's songs, which GB Studio plays from 3.0, as the .mod songs that every version plays. */
#ifndef IMPORT_UGE_H
#define IMPORT_UGE_H

#include "cartwright/base.h"

enum { UGE_MOST_PATTERNS = 32 }; /* GB Studio keeps a .mod song in one bank */

typedef struct {
    cw_buffer module;    /* the caller frees it */
    const char *problem; /* NULL, or why there is none, in words that follow the file's name */
    bool cut_short;      /* at UGE_MOST_PATTERNS */
} UgeConversion;

UgeConversion uge_convert(const uint8_t *bytes, size_t size);

#endif
