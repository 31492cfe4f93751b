/* The input is a game's title, a line of the story, and the origin of an ordinary grammar. */
#include "content/library/library.h"
#include "content/text/pages.h"
#include "content/title/title.h"

#include <stdlib.h>

enum { LONGEST = 400, TYPESET_ONE_IN = 7 };

static void check_pages(const char *const *pages) {
    for (; *pages; pages++)
        if (!g_utf8_validate(*pages, -1, NULL) || g_utf8_strlen(*pages, -1) >= PAGE_CHARACTERS + PAGE_LINES)
            abort();
}

static void tell(const Library *packs, uint64_t seed, const char *title) {
    g_autoptr(Pool) memory = pool_new();
    Story *tale = story_sample(memory, packs, seed, title, NULL);
    if (!tale)
        return;
    check_pages(story_say(tale, "credits", NULL));
    check_pages(story_say(tale, "fuzzed", &(StoryFacts){.place = title, .avatar = true}));
    for (int i = 0; i < 3; i++)
        check_pages(story_say(tale, "chat", NULL));
    if (seed % TYPESET_ONE_IN)
        return;
    TitleScreens screens;
    if (!title_make(memory, story_premise_of(tale), seed, &screens, NULL) ||
        title_count_tiles(&screens.title.picture) > GBS_MAX_TILES)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Library *packs;
    packs = packs ? packs : library_open(NULL, 0, false, NULL);
    g_autofree char *text = g_strndup((const char *)data, MIN(size, LONGEST));
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    json_object_set_new(packs->grammars, "line", json_pack("{s[s]}", "fuzzed", valid));
    json_object_set_new(packs->grammars, "guest", json_pack("{s[s]}", "origin", valid));
    tell(packs, size, text);
    return 0;
}
