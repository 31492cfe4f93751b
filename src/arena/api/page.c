#include "base/page.h"
#include "arena/api/handles.h"

cw_buffer cw_rules_page(const cw_rules *pinned) {
    g_auto(cw_buffer) text = pinned ? cw_rules_format(pinned) : (cw_buffer){0};
    return page_build("web/arena/page.html",
                      (const char *[]){"rules", pinned ? (char *)text.data : "", NULL});
}
