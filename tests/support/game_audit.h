/* What every generated game must pass. Nothing here uses cmocka: benches link this file too. */
#ifndef SUPPORT_GAME_AUDIT_H
#define SUPPORT_GAME_AUDIT_H

#include "generate/output/game.h"
#include "support/judge.h"

/* No warning from the compiler and no lint finding. Each of these says why not in `error`. */
bool audit_lint(const Game *game, cw_error *error);

/* The share of text boxes that two games have in common, out of those of the one with fewer. */
double audit_shared_boxes(const Game *first, const Game *second);

/* Whether the scene is the copy of a room that stands for it under the blight. */
bool audit_is_twin(const Game *game, const GbsScene *scene);

/* Gives the game a proof with the lists that cw_game_prove leaves out. */
void audit_list_unreachable(Game *game);
/* Proved, with a solution. */
bool audit_proved(Game *game, cw_error *error);
/* The same, and with no scene, actor or dialogue out of reach in both states of its room. */
bool audit_proof(Game *game, cw_error *error);
/* The solution reaches the ending on the ROM: on our emulator, or on a judge. */
bool audit_win(const Game *game, cw_error *error);
bool audit_judged_win(const Game *game, JudgeKind kind, JudgeMode mode, cw_error *error);

bool audit_same_files(const cw_files *first, const cw_files *second, cw_error *error);
/* Its blueprint, written and read again, gives the same project, ROM and blueprint, with no warning. */
bool audit_remade(const cw_generator *generator, const Game *game, cw_error *error);

#endif
