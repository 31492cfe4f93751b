/* PNG, through libpng. */
#ifndef BASE_PNGFILE_H
#define BASE_PNGFILE_H

#include "base/file.h"
#include "base/image.h"

enum { PNGFILE_MOST_PIXELS = 64 * 1024 * 1024 };

/* Any colour type, with its values as stored (no gamma correction). `name` is for the error. */
bool pngfile_decode(Pool *memory, const void *data, size_t size, const char *name, Image *decoded,
                    cw_error *error);
bool pngfile_read(Pool *memory, const char *path, Image *decoded, cw_error *error);

/* Alpha is dropped. */
cw_buffer pngfile_from_image(const Image *source);
/* Clear pixels get GB Studio's key colour, 65FF00. */
cw_buffer pngfile_from_picture(const Picture *source, const uint32_t palette[4]);
bool pngfile_write(const char *path, const Image *source, cw_error *error);

#endif
