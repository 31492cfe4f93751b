/* The findings as SARIF 2.1.0, which code hosts and editors show beside the files. */
#include "base/file.h"
#include "check/codes.h"
#include "check/report.h"
#include "gbs/read/read.h"

#include <string.h>

static json_t *new_message(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *escaped = g_string_new(NULL);
    /* In a message, square brackets make a link and braces a placeholder. */
    for (const char *c = valid; *c; c++) {
        if (strchr("[]\\{}", *c))
            g_string_append_c(escaped, *c == '{' || *c == '}' ? *c : '\\');
        g_string_append_c(escaped, *c);
    }
    g_autofree char *plain = g_string_free(escaped, FALSE);
    return json_pack("{s:s}", "text", plain);
}

/* The .gbsres that holds the finding's place, or else the project's file. Free with g_free. */
static char *path_of(const GbsProject *project, const CheckEntry *entry) {
    const char *inner = json_string_value(json_object_get(entry->record, GBS_FILE_KEY));
    const char *own = project->path ? project->path : "";
    g_autofree char *folder = g_path_get_dirname(own);
    return inner ? g_build_filename(folder, inner, NULL) : g_strdup(own);
}

/* GLib's URI functions would bring its host names and punycode into the WebAssembly build. */
static char *uri_of(const char *path) {
    while (g_str_has_prefix(path, "./"))
        path += strlen("./");
    GString *uri = g_string_new(g_path_is_absolute(path) ? "file://" : "");
    for (const char *c = path; *c; c++)
        g_string_append_printf(uri, g_ascii_isalnum(*c) || strchr("/-._~", *c) ? "%c" : "%%%02X", (guchar)*c);
    return g_string_free(uri, FALSE);
}

/* The line of each `"id": "..."` in a file, by id; 0 for one that stands twice. Jansson keeps no positions.
 */
static json_t *new_lines(const char *path) {
    json_t *lines = json_object();
    g_auto(cw_buffer) contents = {0};
    if (!file_read(path, GBS_LARGEST_FILE, &contents, NULL))
        return lines;
    g_autofree char *text = g_strndup((const char *)contents.data, contents.size);
    int line = 1;
    for (const char *c = text; c && *c; c++) {
        line += *c == '\n';
        if (*c != '"' || strncmp(c, "\"id\"", 4) != 0)
            continue;
        const char *quote = c + 4 + strspn(c + 4, " \t:");
        size_t length = *quote == '"' ? strcspn(quote + 1, "\"\n") : 0;
        if (length > 0)
            json_object_setn_new(lines, quote + 1, length,
                                 json_integer(json_object_getn(lines, quote + 1, length) ? 0 : line));
    }
    return lines;
}

/* That of the event, or else of its owner. */
static int line_of(json_t *files, const char *path, const CheckEntry *entry) {
    if (!json_object_get(files, path))
        json_object_set_new_nocheck(files, path, new_lines(path));
    const json_t *lines = json_object_get(files, path);
    const char *ids[] = {entry->place.event ? entry->place.event->id : NULL,
                         json_string_value(json_object_get(entry->record, "id"))};
    json_int_t line = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ids) && line == 0; i++)
        line = ids[i] ? json_integer_value(json_object_get(lines, ids[i])) : 0;
    return MAX((int)line, 1);
}

static json_t *new_result(const GbsProject *project, json_t *files, const CheckEntry *entry) {
    const cw_finding *finding = &entry->finding;
    g_autofree char *message =
        g_strchomp(g_strdup_printf("%s: %s %s", finding->where, finding->problem, finding->fix));
    g_autofree char *path = path_of(project, entry), *uri = uri_of(path);
    g_autofree char *where = g_utf8_make_valid(finding->where, -1);
    return json_pack("{s:s,s:s,s:o,s:[{s:{s:{s:s},s:{s:i}},s:[{s:s}]}]}", "ruleId", finding->code, "level",
                     check_severity_name(finding->severity), "message", new_message(message), "locations",
                     "physicalLocation", "artifactLocation", "uri", uri, "region", "startLine",
                     line_of(files, path, entry), "logicalLocations", "fullyQualifiedName", where);
}

cw_buffer cw_check_sarif(const cw_check_report *report) {
    static const char schema[] =
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    json_t *rules = json_array(), *results = json_array();
    g_autoptr(json_t) files = json_object();
    for (const CheckCode *code = CHECK_CODES; code->name; code++)
        json_array_append_new(
            rules, json_pack("{s:s,s:{s:s}}", "id", code->name, "shortDescription", "text", code->summary));
    for (int i = 0; i < report->count; i++)
        json_array_append_new(results, new_result(report->project, files, &report->entries[i]));
    g_autoptr(json_t) root =
        json_pack("{s:s,s:s,s:[{s:{s:{s:s,s:s,s:o}},s:o,s:{s:s}}]}", "$schema", schema, "version", "2.1.0",
                  "runs", "tool", "driver", "name", "Cartwright", "version", cw_version(), "rules", rules,
                  "results", results, "properties", "verdict", check_verdict_name(report->verdict));
    return jsonfile_format(root, JSON_INDENT(2));
}
