/* Difficulty, length and pacing, from simulated players and from people's recordings. The simulated players
 * are models, and no person has validated them. docs/players.md says what is measured.
 *
 *     cw_players *study = cw_players_open("demo", NULL, &error);
 *     cw_players_add_recording(study, "ana", inputs, &error);
 *     cw_files *report = cw_players_report(study);
 *
 * The same game and recordings always give the same result. */
#ifndef CARTWRIGHT_PLAYERS_H
#define CARTWRIGHT_PLAYERS_H

#include "cartwright/generate.h"

typedef struct cw_players cw_players;

/* Has the models play a ROM or a project. Fails for a game whose scenes are unknown. `goal` is a scene's id
 * or name, or NULL for the game's own ending. */
CW_API cw_players *cw_players_open(const char *game, const char *goal, cw_error *error);
/* The same for a generated game, which must outlive the result. */
CW_API cw_players *cw_players_of_game(const cw_game *game, cw_error *error);
CW_API void cw_players_free(cw_players *study);

/* Replays a person's inputs on the ROM. Fails if they last no time, or over twelve hours. */
CW_API bool cw_players_add_recording(cw_players *study, const char *name, const cw_inputs *inputs,
                                     cw_error *error);
/* What the reader should know, such as why challenges are not rated. NULL past the last. */
CW_API const char *cw_players_warning(const cw_players *study, size_t index);

/* The text of players.json. Free it with cw_buffer_free. */
CW_API cw_buffer cw_players_json(const cw_players *study);
/* players.json, report.html, and in players/ the inputs of each model's middle play. */
CW_API cw_files *cw_players_report(const cw_players *study);

/* Sets the models beside the people, for folders that have a players.json. The files are comparison.csv,
 * comparison.html and comparison.txt, which has the result in a few sentences. */
CW_API cw_files *cw_players_compare(const char *const *folders, size_t count, cw_error *error);

#endif
