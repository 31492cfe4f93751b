#include "arena/judge/bot.h"
#include "players/model/player.h"

enum { MOST_LESSONS = 8, SLIPS_IN_A_BATTLE = 2, MOST_TRIAL_LOSSES = 6 };

static int choose_move(Player *player, const RatedChallenge *challenge, const DuelTurn *turn, int uses) {
    const Model *model = player->model;
    if (rng_percent(&player->random, model->slip / SLIPS_IN_A_BATTLE))
        return rng_between(&player->random, MOVE_ATTACK,
                           MOVE_GUARD + (uses ? challenge->duel.terms.tools : 0));
    bool follows_habit = rng_percent(&player->random, model->habit_percent >> player->lessons[turn->stance]);
    return duel_choose(follows_habit ? model->habit : PLAYER_CAREFUL, turn, uses);
}

/* Each time that a stance hurts it, the player is half as likely to meet that stance by habit. */
static void learn(Player *player, const DuelTurn *turn, int move, int uses) {
    DuelAction action = move == MOVE_GUARD               ? DUEL_GUARD
                        : move == MOVE_TOOL + turn->tool ? DUEL_CLEAR
                                                         : DUEL_ATTACK;
    if (!duel_resolve(turn->stance, action, 0).taken)
        return;
    /* With no tool left for what is hurled, the mistake was to spend one on a foe who hid. */
    int *lessons = &player->lessons[turn->stance == STANCE_HURL && !uses ? STANCE_HIDING : turn->stance];
    *lessons = MIN(*lessons + 1, MOST_LESSONS);
}

void fights_choose_move(Player *player, const RatedChallenge *challenge) {
    const uint8_t *variables = player->state->variables;
    int number = variables[player->facts->battle_turn];
    int uses = player->facts->tool_uses == NONE ? 0 : variables[player->facts->tool_uses];
    const DuelTurn *turn =
        &challenge->duel.rounds[number / BATTLE_ROUND_TURNS].cycle[number % BATTLE_ROUND_TURNS - 1];
    if (!player_remembers(player, player->fought_at))
        memset(player->lessons, 0, sizeof player->lessons);
    player->fought_at = player_clock(player);
    int move = choose_move(player, challenge, turn, uses);
    learn(player, turn, move, uses);
    player_pause(player, player->model->look_ticks);
    controller_do(player->controller, (Gesture){GESTURE_CHOOSE, move, 0});
}

/* It steers like the arena's greedy bot, with lapses. After some losses it is given a round that wins. */
void fights_play_trial(Player *player) {
    Controller *controller = player->controller;
    const WorldTrial *trial = &controller->now.world.trial;
    int challenge = player->room == NO_SCENE ? NONE : player->facts->scenes[player->room].challenge;
    int *rounds = &player->mistakes[challenge == NONE ? player->facts->challenge_count : challenge];
    if (++*rounds > MOST_TRIAL_LOSSES) {
        controller_do(controller, (Gesture){GESTURE_PLAY_TRIAL, true, 0});
        return;
    }
    Bot bot = bot_make(BOT_GREEDY, rng_next(&player->random));
    player_pause(player, player->model->look_ticks);
    player_tap(player, WORLD_BUTTON_A);
    while (trial->round.stage == WORLD_TRIAL_RUNNING) {
        bool lapses = rng_percent(&player->random, player->model->slip);
        controller_hold(controller, lapses ? 0 : bot_buttons(&bot, &trial->arena, &trial->terms.rules),
                        WORLD_TRIAL_STEP_TICKS);
    }
    controller_rest(controller, WORLD_TRIAL_RESULT_TICKS);
    player_tap(player, WORLD_BUTTON_A);
}
