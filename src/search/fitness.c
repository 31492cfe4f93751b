#include "search/fitness.h"

#include "base/error.h"
#include "base/files.h"
#include "base/output/place.h"
#include "base/system.h"

#include <math.h>

#define FOLDER_MARK "{}"
enum { LARGEST_OUTPUT = 64, LONGEST_QUOTE = 300 }; /* in MiB, and in characters */

char **fitness_parse(Pool *memory, const char *command, cw_error *error) {
    static const char *const SHELL_WORDS[] = {"|", "||", "&&", ";", ">", ">>", "<", "2>&1", NULL};
    char **words = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, NULL)) {
        error_format(error, "--fitness: the command is empty, or has a quote that is not closed");
        return NULL;
    }
    pool_adopt(memory, words, (GDestroyNotify)g_strfreev);
    for (char **word = words; *word; word++) {
        if (g_strv_contains(SHELL_WORDS, *word)) {
            error_format(error,
                         "--fitness: no shell runs the command, so \"%s\" would be an argument. Put it in a "
                         "script, or in sh -c '...'",
                         *word);
            return NULL;
        }
    }
    return words;
}

/* The folder takes the place of each mark, or else comes last. */
static char **words_with_folder(Pool *memory, char **words, const char *folder) {
    guint count = g_strv_length(words);
    char **filled = pool_array(memory, char *, count + 2);
    filled[count] = (char *)folder;
    for (guint i = 0; i < count; i++) {
        g_autoptr(GString) word = g_string_new(words[i]);
        if (g_string_replace(word, FOLDER_MARK, folder, 0) > 0)
            filled[count] = NULL;
        filled[i] = pool_strdup(memory, word->str);
    }
    return filled;
}

/* The last line that is not blank. */
static const char *last_line(Pool *memory, const char *path) {
    g_auto(cw_buffer) bytes = {0};
    if (!file_read(path, LARGEST_OUTPUT * MEBIBYTE, &bytes, NULL))
        return "";
    g_autofree char *text = g_strchomp(g_utf8_make_valid((char *)bytes.data, (gssize)bytes.size));
    char *line = strrchr(g_strdelimit(text, "\r", '\n'), '\n');
    line = g_strchug(line ? line + 1 : text);
    line += g_str_has_prefix(line, "\xEF\xBB\xBF") ? 3 : 0;
    return pool_adopt(memory, g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), LONGEST_QUOTE)), g_free);
}

static bool run_in(Pool *memory, char **words, const cw_game *game, const char *scratch, double *score,
                   cw_error *error) {
    const char *folder = path_join(memory, scratch, "game"), *output = path_join(memory, scratch, "output"),
               *log = path_join(memory, scratch, "errors");
    g_autoptr(cw_files) files = cw_game_files(game, CW_GAME_PROJECT | CW_GAME_ROM | CW_GAME_NOTES, error);
    Subprocess *process =
        files && cw_files_write(files, folder, false, error)
            ? subprocess_start(words_with_folder(memory, words, folder), ".", output, log, error)
            : NULL;
    if (!process)
        return false;
    if (!subprocess_finish(process)) {
        const char *complaint = last_line(memory, log);
        return error_set(error, "%s failed%s%s", words[0], *complaint ? ": " : "", complaint);
    }
    const char *line = last_line(memory, output);
    char *end = NULL;
    *score = g_ascii_strtod(line, &end);
    if (g_ascii_strcasecmp(line, "null") == 0)
        *score = NAN;
    else if (!*line || *end)
        return error_set(error, "the last line that %s prints must be a number or null, not \"%s\"", words[0],
                         line);
    return true;
}

bool fitness_run(char **words, const cw_game *game, double *score, cw_error *error) {
    g_autoptr(GError) failure = NULL;
    g_autofree char *scratch = g_dir_make_tmp("cartwright-XXXXXX", &failure);
    if (!scratch)
        return error_set(error, "%s", failure->message);
    g_autoptr(Pool) memory = pool_new();
    bool is_scored = run_in(memory, words, game, scratch, score, error);
    file_remove_tree(scratch);
    return is_scored || error_prefix(error, "--fitness");
}
