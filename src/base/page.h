/* Self-contained web pages, put together from the resources in web/. A template has these tags:
 *
 *     {{title}}                     the value of that name, as HTML text (also safe in a quoted attribute)
 *     {{html body}}                 the value as it is
 *     {{text web/player/page.css}}  a resource as it is
 *     {{base64 wasm/player.wasm}}   a resource in base64
 *     {{module web/player/main.js}} an ES module after all that it imports, for a <script type="module">
 *
 * Joined modules share one scope, so their top-level names differ, and an import has the form
 * `import { a, b } from "./file.js";`. What a tag puts in is never read for tags. */
#ifndef BASE_PAGE_H
#define BASE_PAGE_H

#include "cartwright/base.h"

/* `values` is names and values in turn, ending with NULL. A tag that names nothing is a bug, and aborts. */
cw_buffer page_build(const char *template_name, const char *const *values);

#endif
