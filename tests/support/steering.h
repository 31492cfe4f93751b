/* Playing a proof's solution on a ROM that GB Studio built. Its buttons would not work there, since every
 * engine takes its own time and has its own wanderers. So the solution is first played on our engine and cut
 * into legs, each of which ends by starting a script. Each leg is then steered by looking at the ROM's
 * memory. */
#ifndef SUPPORT_STEERING_H
#define SUPPORT_STEERING_H

#include "base/image.h"
#include "compile/compile.h"
#include "support/studio.h"

typedef struct {
    const GbsScene *scene;
    int x, y; /* where the player stands and faces */
    GbsDirection direction;
    unsigned button;                    /* that is then pressed; 0 for a step that way, into a trigger */
    int body;                           /* that answers the button A, or 0 */
    uint8_t frames[1 + GBS_MAX_ACTORS]; /* that the bodies show beforehand */
} SteeringLeg;

/* A button that a puzzle or the map waits for. */
typedef struct {
    int scene;
    unsigned button;
    int x, y; /* where the player stands beforehand */
} SteeringPress;

typedef struct {
    const CompiledGame *compiled;
    SteeringPress *presses;
    int press_count;
    SteeringLeg *legs;
    int *answers; /* to each menu in turn: an item from 1, or 0 for B */
    int leg_count, answer_count;
    const uint8_t *variables; /* at the end, by slot */
} SteeringRoute;

SteeringRoute steering_route(Pool *memory, const CompiledGame *compiled, const cw_inputs *solution,
                             const GbsScene *goal);

typedef struct {
    StudioGame *game;
    const SteeringRoute *route;
    int next_answer;
    GArray *screens; /* unless NULL, it gains an Image of each box as it waits for a button */
    Pool *memory;    /* for those */
    cw_error *error;
    int next_press;
} Steering;

/* Reads through text, answers menus and plays puzzles, until the player is free or the game is in the scene
 * `until`. That may be -1. */
bool steering_settle(Steering *steering, int until);
/* Checks that the game is as ours was before the leg, walks there, and starts the script. */
bool steering_play_leg(Steering *steering, const SteeringLeg *leg);
void steering_tap(const Steering *steering, unsigned button);

Image steering_screen(Pool *memory, cw_emu *emu);

#endif
