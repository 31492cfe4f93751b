/* The findings as SARIF 2.1.0, which code hosts and editors show beside the files. */
#include "check/report.h"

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
static char *uri_of(const GbsProject *project, const CheckEntry *entry) {
    const char *inner = json_string_value(json_object_get(entry->record, GBS_FILE_KEY));
    g_autofree char *folder = g_path_get_dirname(project->path);
    g_autofree char *path = inner ? g_build_filename(folder, inner, NULL) : g_strdup(project->path);
    const char *plain = path;
    while (g_str_has_prefix(plain, "./"))
        plain += strlen("./");
    g_autofree char *escaped = g_uri_escape_string(plain, "/", FALSE);
    return g_strconcat(g_path_is_absolute(plain) ? "file://" : "", escaped, NULL);
}

static json_t *new_result(const GbsProject *project, const CheckEntry *entry) {
    const cw_finding *finding = &entry->finding;
    g_autofree char *message =
        g_strchomp(g_strdup_printf("%s: %s %s", finding->where, finding->problem, finding->fix));
    g_autofree char *uri = uri_of(project, entry), *where = g_utf8_make_valid(finding->where, -1);
    return json_pack("{s:s,s:s,s:o,s:[{s:{s:{s:s},s:{s:i}},s:[{s:s}]}]}", "ruleId", finding->code, "level",
                     check_severity_name(finding->severity), "message", new_message(message), "locations",
                     "physicalLocation", "artifactLocation", "uri", uri, "region", "startLine", 1,
                     "logicalLocations", "fullyQualifiedName", where);
}

cw_buffer cw_check_sarif(const cw_check_report *report) {
    json_t *rules = json_array(), *results = json_array();
    g_autoptr(GHashTable) codes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < report->count; i++) {
        const char *code = report->entries[i].finding.code;
        if (g_hash_table_add(codes, (void *)code))
            json_array_append_new(rules, json_pack("{s:s}", "id", code));
        json_array_append_new(results, new_result(report->project, &report->entries[i]));
    }
    g_autoptr(json_t) root =
        json_pack("{s:s,s:[{s:{s:{s:s,s:s,s:o}},s:o,s:{s:s}}]}", "version", "2.1.0", "runs", "tool", "driver",
                  "name", "Cartwright", "version", cw_version(), "rules", rules, "results", results,
                  "properties", "verdict", check_verdict_name(report->verdict));
    return jsonfile_format(root, JSON_INDENT(2));
}
