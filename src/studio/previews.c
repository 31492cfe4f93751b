/* Requests that try something out before it goes into a game. */
#include "content/figure/figure.h"
#include "content/pack/pack.h"
#include "generate/challenges/trial_rules.h"
#include "studio/request.h"

/* The sprite that the request's file "picture" would become. */
bool answer_sprite(const Request *request) {
    const cw_buffer *picture = cw_files_find(request->given, "picture");
    g_autoptr(GString) art = g_string_new(NULL);
    ArtSheet sheet;
    if (!picture)
        return error_set(request->error, "no picture was given");
    if (!figure_make(art, picture->data, picture->size, "the picture", "drawn", "", false, request->error) ||
        !art_parse(request->memory, art->str, art->len, "the picture", &sheet, request->error))
        return false;
    Palette palette = sprite_palette(sheet.entries);
    json_object_set_new(request->answer, "picture",
                        request_add_sprite(request, &sheet.entries->picture, palette.colours));
    return true;
}

bool answer_try_trial(const Request *request) {
    const char *rules = message_text(request->message, "rules");
    if (!*rules)
        return error_set(request->error, "the arena has learned no rules yet, so teach it one first");
    return trial_game_parse(rules, "the rules", 0, pool_one(request->memory, TrialGame), request->error);
}
