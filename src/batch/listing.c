#include "batch/listing.h"

#include "batch/command.h"
#include "batch/row.h"
#include "generate/settings/settings.h"

#include <inttypes.h>

enum { MOST_LISTED_GAMES = 1000 };

/* Rows that have the same key, in seed order. */
typedef struct {
    const char *key;
    const Row **rows;
    int count;
} Group;

typedef const char *GroupKey(Pool *memory, const Row *row); /* NULL leaves the row out */

static GPtrArray *group_rows(Pool *memory, const Summary *summary, GroupKey *key_of) {
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *groups = g_ptr_array_new();
    for (size_t i = 0; i < summary->rows->len; i++) {
        const char *key = key_of(memory, summary_row(summary, i));
        Group *group = key ? g_hash_table_lookup(by_key, key) : NULL;
        if (key && !group) {
            group = pool_copy(memory, &(Group){.key = key}, sizeof(Group));
            g_hash_table_insert(by_key, (char *)key, group);
            g_ptr_array_add(groups, group);
        }
        if (group)
            *pool_append(memory, group->rows, group->count) = summary_row(summary, i);
    }
    return groups;
}

const char *listing_version(const Row *row) {
    return batch_version(row->shard->terms) ? batch_version(row->shard->terms) : "of an unknown version";
}

static const char *options_of(Pool *memory, const Row *row) {
    g_autoptr(GString) options = g_string_new(NULL);
    command_add_settings(options, json_object_get(row->shard->terms, "settings"));
    return pool_strdup(memory, options->str);
}

/* A game that fails its proof is written only without it. */
void listing_add_command(GString *html, const Row *row) {
    g_autoptr(Pool) memory = pool_new();
    command_add_html(html, "cartwright generate --seed %" PRIu64 "%s%s -o game-%" PRIu64, row->seed,
                     options_of(memory, row), row_has_failed(row->values) ? " --no-proof" : "", row->seed);
}

static const char *failure_of(Pool *memory, const Row *row) {
    if (!row_has_failed(row->values))
        return NULL;
    const char *error = json_string_value(json_object_get(row->values, "error")),
               *verdict = json_string_value(json_object_get(row->values, "verdict"));
    return pool_printf(memory, "%s%s\n%s", error ? "" : "Not proved; the verdict is ",
                       error     ? error
                       : verdict ? verdict
                                 : "missing",
                       row->terms);
}

/* Such as "4, 7..9". */
static void add_seeds(GString *html, const Group *group) {
    for (int first = 0, last = 0; first < group->count; first = ++last) {
        while (last + 1 < group->count && group->rows[last + 1]->seed == group->rows[last]->seed + 1)
            last++;
        html_add(html, "%s%" PRIu64, first ? ", " : "", group->rows[first]->seed);
        if (last > first)
            html_add(html, "..%" PRIu64, group->rows[last]->seed);
    }
}

void listing_add_failures(HtmlSections *sections, const Summary *summary) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GPtrArray) groups = group_rows(memory, summary, failure_of);
    if (!groups->len)
        return;
    GString *html = html_section(sections, "failed", "Failed");
    html_add(html, "<ul class=\"listing\">");
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        html_add(html, "<li><div><b>Seed%s ", group->count > 1 ? "s" : "");
        add_seeds(html, group);
        html_add(html, "</b><br>%s</div>",
                 pool_strndup(memory, group->key, (size_t)(strrchr(group->key, '\n') - group->key)));
        listing_add_command(html, group->rows[0]);
        html_add(html, "</li>");
    }
    html_add(html, "</ul>");
}

static const char *terms_of(Pool *memory, const Row *row) {
    (void)memory;
    return row->terms;
}

static bool names_files(const Row *row) {
    const json_t *settings = json_object_get(row->shard->terms, "settings");
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        const json_t *value = json_object_get(settings, setting->name);
        if ((value && setting->kind == SETTING_PATHS) ||
            (json_is_string(value) && setting->kind == SETTING_LOOK &&
             setting_names_a_file(json_string_value(value))))
            return true;
    }
    return false;
}

static void add_batch(GString *html, Pool *memory, const Group *group) {
    const Row *first = group->rows[0];
    const char *options = options_of(memory, first);
    bool has_players = json_is_true(json_object_get(first->shard->terms, "players"));
    json_int_t frames = json_integer_value(json_object_get(first->shard->terms, "playtest_frames"));
    html_add(html,
             "<p>Made by <b>Cartwright %s</b> with %s. A seed gives the same game only with that version and "
             "those settings.%s</p>",
             listing_version(first), *options ? "the settings in this command" : "the default settings",
             names_files(first) ? " Paths start where the batch was run." : "");
    command_add_html(html, "cartwright batch --seeds %" PRIu64 "..%" PRIu64 "%s%s%s%s -o run", first->seed,
                     group->rows[group->count - 1]->seed, options,
                     frames ? pool_printf(memory, " --playtest %lld", frames) : "",
                     has_players ? " --players" : "", first->shard->kept ? " --keep" : "");
    if (has_players)
        html_add(html, "<p class=\"warning\">" ROW_MODELS_NOTE "</p>");
    html_add(html, "<p>To make one game, give its seed as here:</p>");
    listing_add_command(html, first);
    int listed = MIN(group->count, MOST_LISTED_GAMES);
    html_add(html, "<details><summary>The command for each of the %s%s games</summary><ul class=\"listing\">",
             listed < group->count ? "first " : "", html_count(memory, (uint64_t)listed));
    for (int i = 0; i < listed; i++) {
        g_autofree char *title = summary_text(json_object_get(group->rows[i]->values, "title"));
        html_add(html, "<li><span>%" PRIu64 ". %s</span>", group->rows[i]->seed, title);
        listing_add_command(html, group->rows[i]);
        html_add(html, "</li>");
    }
    html_add(html, "</ul></details>");
}

void listing_add_games(HtmlSections *sections, const Summary *summary) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GPtrArray) groups = group_rows(memory, summary, terms_of);
    GString *html = html_section(sections, "games", "Games");
    for (guint i = 0; i < groups->len; i++)
        add_batch(html, memory, groups->pdata[i]);
}
