#ifndef CONTENT_PACK_PEOPLE_H
#define CONTENT_PACK_PEOPLE_H

#include "content/pack/reader.h"

/* The sheet, with its heads and bodies replaced by the people that they make. */
ArtSheet people_put_together(const Reader *reader, const ArtSheet *parts);

#endif
