/* One request as it is being answered, and the functions that answer each kind. */
#ifndef STUDIO_REQUEST_H
#define STUDIO_REQUEST_H

#include "base/error.h"
#include "base/image.h"
#include "base/json.h"
#include "cartwright/generate.h"
#include "studio/studio.h"

/* Among a request's files, what the user has dropped or chosen. */
#define GIVEN_FOLDER "subject/"

struct Studio {
    cw_generator *generator;
    json_t *settings; /* that it was opened with */
    cw_game *game;    /* the last that it made, or NULL */
    cw_buffer blueprint;
    char *packs_folder;              /* a temporary one, or NULL */
    struct StudioSubject *subject;   /* or NULL */
    struct StudioTeaching *teaching; /* or NULL */
};

typedef struct {
    Studio *studio;
    Pool *memory;
    const json_t *message;
    const cw_files *given;
    json_t *answer;
    cw_files *files; /* of the answer */
    cw_error *error;
} Request;

/* "" when there is none. */
const char *message_text(const json_t *message, const char *key);

/* These add to the answer's files. A picture is raw RGBA, and the result describes it for the message. */
json_t *request_add_picture(const Request *request, const Image *picture);
json_t *request_add_sprite(const Request *request, const Picture *frames, const uint32_t colours[4]);
/* Takes over `files`. False if that is NULL. */
bool request_add_files(const Request *request, cw_files *files);
bool request_add_page(const Request *request, const cw_buffer *rom, const char *title);

/* wording.c: a message of the library's, in the page's terms. It is empty if it is not worth telling. */
json_t *message_reworded(const char *message);

/* given_files.c. Writes the given files whose paths begin with `prefix` to `*folder`, first making a
 * temporary one if that is NULL. In a browser that is only memory. */
bool request_write_files(const Request *request, const char *prefix, char **folder);
/* The one path in GIVEN_FOLDER that matches. NULL if there is none, and with an error if there are several.
 */
const char *request_find_file(const Request *request, const char *pattern, const char *noun,
                              bool *is_ambiguous);

/* make.c */
bool answer_choices(const Request *request);
bool answer_cover(const Request *request);
bool answer_make(const Request *request);
bool answer_prove(const Request *request);
bool answer_play(const Request *request);
bool answer_download(const Request *request);

/* previews.c */
bool answer_sprite(const Request *request);
bool answer_try_trial(const Request *request);

/* packs.c */
bool answer_add_pack(const Request *request);
bool answer_open_zip(const Request *request);

/* subject.c */
bool answer_open(const Request *request);
bool answer_play_subject(const Request *request);
bool answer_export(const Request *request);
bool answer_import(const Request *request);
bool answer_game_from_art(const Request *request);

/* findings.c */
bool answer_check(const Request *request);
bool answer_playtest(const Request *request);
bool answer_playtest_report(const Request *request);

/* teach.c */
bool answer_arena(const Request *request);
bool answer_cartridge(const Request *request);

/* teach_room.c */
void studio_teaching_free(struct StudioTeaching *teaching);
bool answer_room_things(const Request *request);
bool answer_teach_room(const Request *request);
bool answer_judge_room(const Request *request);
bool answer_room_pack(const Request *request);
bool answer_room_game(const Request *request);

#endif
