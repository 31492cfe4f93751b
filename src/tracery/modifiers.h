/* Tracery's English modifiers. */
#ifndef TRACERY_MODIFIERS_H
#define TRACERY_MODIFIERS_H

#include <glib.h>
#include <stdbool.h>

/* `modifier` is as written, such as "s" or "replace(a,b)". False when there is none of that name. The text
 * stops growing soon after `longest` bytes. */
bool modifier_apply(GString *text, const char *modifier, size_t longest);

#endif
