/* Reading templates/NAME.json. */
#ifndef CONTENT_TEMPLATE_READ_H
#define CONTENT_TEMPLATE_READ_H

#include "content/pack/reader.h"

void template_read(Reader *reader);
/* The same for a map of Tiled's. */
void tiled_template_read(Reader *reader);
void template_keep(Library *library, Template *template);

/* A drawing has these keys too. */
void template_read_purposes(const Reader *reader, Template *template);
void template_read_regions(const Reader *reader, Template *template);

#endif
