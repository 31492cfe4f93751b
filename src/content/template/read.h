/* Reading templates/NAME.json. */
#ifndef CONTENT_TEMPLATE_READ_H
#define CONTENT_TEMPLATE_READ_H

#include "content/pack/reader.h"

void template_read(Reader *reader);

/* A drawing has these keys too. */
void template_read_purposes(const Reader *reader, Template *template);
void template_read_regions(const Reader *reader, Template *template);

#endif
