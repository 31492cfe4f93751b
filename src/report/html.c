#include "report/html.h"

#include "base/pngfile.h"

#include <inttypes.h>
#include <math.h>

void html_add(GString *html, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, text);
}

void html_add_data(GString *html, const char *media_type, const cw_buffer *file) {
    g_autofree char *text = g_base64_encode(file->data, file->size);
    g_string_append_printf(html, "data:%s;base64,%s", media_type, text);
}

void html_add_image(GString *html, const Image *source, const char *description) {
    g_auto(cw_buffer) png = pngfile_from_image(source);
    html_add(html, "<img alt=\"%s\" width=\"%d\" height=\"%d\" src=\"", description, source->width,
             source->height);
    html_add_data(html, "image/png", &png);
    g_string_append(html, "\">");
}

void html_add_figure(GString *html, const char *tone, const char *figure, const char *meaning) {
    html_add(html, "<li class=\"%s\"><b>%s</b><span>%s</span></li>", tone, figure, meaning);
}

static void free_text(void *text) {
    g_string_free(text, true);
}

HtmlSections html_sections_new(Pool *memory) {
    GString *links = pool_adopt(memory, g_string_new(NULL), free_text);
    return (HtmlSections){links, pool_adopt(memory, g_string_new(NULL), free_text)};
}

GString *html_section(HtmlSections *sections, const char *id, const char *heading) {
    html_add(sections->links, "<a href=\"#%s\">%s</a>", id, heading);
    html_add(sections->body, "<h2 id=\"%s\">%s</h2>", id, heading);
    return sections->body;
}

void html_add_sections(GString *html, const HtmlSections *sections) {
    g_string_append_printf(html, "<nav class=\"contents\">%s</nav>%s", sections->links->str,
                           sections->body->str);
}

const char *html_count(Pool *memory, uint64_t count) {
    if (count < 1000)
        return pool_printf(memory, "%" PRIu64, count);
    return pool_printf(memory, "%s,%03d", html_count(memory, count / 1000), (int)(count % 1000));
}

const char *html_duration(Pool *memory, double seconds) {
    long whole = lround(seconds), tenths_of_hours = lround(seconds / 360);
    if (whole < 60)
        return pool_printf(memory, "%ld s", whole);
    if (whole < 3600)
        return pool_printf(memory, "%ld min %02ld s", whole / 60, whole % 60);
    return pool_printf(memory, "%ld.%ld h", tenths_of_hours / 10, tenths_of_hours % 10);
}

double html_tick_step(double range, int most_ticks) {
    double least = MAX(range, 1e-9) / most_ticks, power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
