/* Where a template can best take an opening in its edge. `length` is that of the scene's side, in cells. */
#ifndef CONTENT_TEMPLATE_OPENINGS_H
#define CONTENT_TEMPLATE_OPENINGS_H

#include "content/template/scenery.h"

/* 0 when nothing is in the way; about 12 for a pond, and 24 or more for a landmark. */
int opening_harm(const Template *template, ExitKind side, int offset, int length);
int opening_least_harm(const Template *template, ExitKind side);

/* The offset near `wanted` that best suits a way out of `from` by `side` and into `to`, which may be NULL. */
int opening_between(const Template *from, const Template *to, ExitKind side, int length, int wanted);

#endif
