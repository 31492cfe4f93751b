/* The library's messages speak to somebody who has a command line and a blueprint's text. These are the same
 * facts for somebody who has only the page. */
#include "studio/request.h"

/* In order. Names have taken the place of ids by now. A message that comes to nothing is about a detail that
 * the page does not show, or one that view_changes tells better. */
static const struct {
    const char *pattern, *replacement;
} REWORDINGS[] = {
    {"^.*: (its board is made anew|its opening has moved|it has (grown|shrunk) to|it gets another "
     "template|it "
     "has become (stairs|a \\w+_\\w+)|\"(outside|rounds)\" is|its weakness has changed).*$",
     ""},
    {"^(.+): no links join it to the start, .*$", "no way leads to \\1 from the start"},
    {"^(.+): it cannot be reached from the start, .*?: ", "\\1 cannot be reached: "},
    {"^(.+): no room with space fits its place in the plot; delete this actor$",
     "\\1 is one of the story's people, who must be met before the end, and this map leaves no room for "
     "that"},
    {"^.*: no room has space for .*$",
     "there is no space for one more person. A room holds three, and the goal and puzzle rooms hold none"},
    {"it needs the (.+), so its room must lie behind the gate of a key with .*$",
     "that puzzle needs the \\1, which the player may not have in this room"},
    {"^.*these rules make no trial.*$", "these rules make no game of skill: doing nothing scores as well as "
                                        "playing. The arena's verdict says what "
                                        "to change"},
    {"^.*a riddle of your own needs.*$",
     "a riddle needs a question, and four different answers of at most six letters"},
    {"^line \"[^\"]*\": this is a choice, and has", "this answer is in a menu, so it has"},
    {"^line \"[^\"]*\": the game shows it as", "the game's font shows that line as"},
    {"^line \"[^\"]*\": your words are kept but not shown.*$",
     "a line that you wrote is no longer in the game. It is kept, in case it comes back"},
    {"^(line )?\"[^\"]*\": ", ""},
    {"^(.+): it has (moved|become|been added)", "\\1 has \\2"},
    {"^packs-only took built-in (.+) \\(.*\\), as ", "built-in \\1 are used, as "},
    {"; (delete this actor|give one as \"clue_in\"|put a \"switch\" before it)$", ""},
    {"\\bthe link\\b", "the way"},
    {"upgrade with `cartwright export`", "export it for GB Studio 4"},
    {"[.;]? ?`cartwright check` reads every version", ""},
    {" ?\\(?\"?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\"?\\)?", ""},
    {"\\S*/cartwright-\\w{6}/(subject/)?", ""},
};

json_t *message_reworded(const char *message) {
    g_autofree char *text = g_utf8_make_valid(message, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(REWORDINGS); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(REWORDINGS[i].pattern, G_REGEX_CASELESS, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace(pattern, before, -1, 0, REWORDINGS[i].replacement, 0, NULL);
    }
    text[0] = g_ascii_toupper(text[0]);
    return json_string(text);
}
