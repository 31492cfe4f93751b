#include "studio/request.h"

#include "cartwright/play.h"
#include "studio/subject.h"

enum { FRAME_SIDE = 16 };

static const struct {
    const char *name;
    bool (*answer)(const Request *request);
} REQUESTS[] = {
    {"choices", answer_choices},
    {"cover", answer_cover},
    {"make", answer_make},
    {"prove", answer_prove},
    {"play", answer_play},
    {"download", answer_download},
    {"sprite", answer_sprite},
    {"try-trial", answer_try_trial},
    {"add-pack", answer_add_pack},
    {"open-zip", answer_open_zip},
    {"open", answer_open},
    {"play-subject", answer_play_subject},
    {"export", answer_export},
    {"import", answer_import},
    {"game-from-art", answer_game_from_art},
    {"check", answer_check},
    {"playtest", answer_playtest},
    {"playtest-report", answer_playtest_report},
    {"arena", answer_arena},
    {"cartridge", answer_cartridge},
    {"room-things", answer_room_things},
    {"teach-room", answer_teach_room},
    {"judge-room", answer_judge_room},
    {"room-pack", answer_room_pack},
    {"room-game", answer_room_game},
};

Studio *studio_new(void) {
    return g_new0(Studio, 1);
}

void studio_free(Studio *studio) {
    studio_subject_free(studio->subject);
    cw_game_free(studio->game);
    cw_generator_free(studio->generator);
    json_decref(studio->settings);
    cw_buffer_free(&studio->blueprint);
    if (studio->packs_folder)
        file_remove_tree(studio->packs_folder);
    g_free(studio->packs_folder);
    studio_teaching_free(studio->teaching);
    g_free(studio);
}

const char *message_text(const json_t *message, const char *key) {
    const char *text = json_string_value(json_object_get(message, key));
    return text ? text : "";
}

json_t *request_add_picture(const Request *request, const Image *picture) {
    const char *name = pool_printf(request->memory, "picture-%zu", cw_files_count(request->files));
    files_add(request->files, name, picture->rgba, (size_t)picture->width * (size_t)picture->height * 4);
    return json_pack("{ss si si}", "file", name, "width", picture->width, "height", picture->height);
}

json_t *request_add_sprite(const Request *request, const Picture *frames, const uint32_t colours[4]) {
    Image first = {FRAME_SIDE, FRAME_SIDE, pool_alloc(request->memory, (size_t)FRAME_SIDE * FRAME_SIDE, 4)};
    image_draw_picture(&first, 0, 0, frames, colours);
    return request_add_picture(request, &first);
}

bool request_add_files(const Request *request, cw_files *files) {
    if (!files)
        return false;
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const cw_buffer *file = cw_files_find(files, cw_files_path(files, i));
        files_add(request->files, cw_files_path(files, i), file->data, file->size);
    }
    cw_files_free(files);
    return true;
}

bool request_add_page(const Request *request, const cw_buffer *rom, const char *title) {
    cw_buffer page = {0};
    if (!cw_play_page(rom->data, rom->size, title, &page, request->error))
        return false;
    files_take(request->files, "game.html", page);
    return true;
}

static bool dispatch(const Request *request) {
    const char *name = message_text(request->message, "ask");
    for (size_t i = 0; i < G_N_ELEMENTS(REQUESTS); i++)
        if (g_str_equal(name, REQUESTS[i].name))
            return REQUESTS[i].answer(request);
    return error_set(request->error, "there is no request \"%s\"", name);
}

cw_files *studio_answer(Studio *studio, const cw_files *given) {
    g_autoptr(Pool) memory = pool_new();
    cw_error error = {"the request has no message"};
    const cw_buffer *text = cw_files_find(given, STUDIO_MESSAGE);
    g_autoptr(json_t) message = text ? jsonfile_parse(text->data, text->size, "the request", &error) : NULL;
    g_autoptr(json_t) answer = json_object();
    const Request request = {studio, memory, message, given, answer, files_new(), &error};
    if (!message || !dispatch(&request))
        json_object_set_new(answer, "error", message_reworded(error.message));
    files_take(request.files, STUDIO_MESSAGE, jsonfile_format(answer, JSON_COMPACT));
    return request.files;
}
