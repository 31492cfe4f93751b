/* PNG, through libpng. */
#ifndef BASE_PNGFILE_H
#define BASE_PNGFILE_H

#include "base/file.h"
#include "base/image.h"

enum { PNGFILE_MOST_PIXELS = 64 * 1024 * 1024 };

/* Any colour type, with its values as stored (no gamma correction). `name` is for the error. */
bool pngfile_decode(pool *memory, const void *data, size_t size, const char *name, image *decoded,
                    cw_error *error);
bool pngfile_read(pool *memory, const char *path, image *decoded, cw_error *error);

/* Alpha is dropped. */
cw_buffer pngfile_from_image(const image *source);
/* Clear pixels get GB Studio's key colour, 65FF00. */
cw_buffer pngfile_from_picture(const picture *source, const uint32_t palette[4]);
bool pngfile_write(const char *path, const image *source, cw_error *error);

#endif
