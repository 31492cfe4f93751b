/* A simulated teacher, who plays a session with keys and commands as a person would, while the rules that are
 * learned take force. It measures learners, and stands in for the players of the critique. */
#ifndef ARENA_PLAY_TEACHER_H
#define ARENA_PLAY_TEACHER_H

#include "arena/judge/bot.h"
#include "arena/play/session.h"

typedef struct {
    ArenaRules meant;   /* Its maxims, each with one event. */
    int demonstrations; /* The most that it gives of each. It also stops while a maxim is in force. */
    int seconds;        /* The lesson ends sooner when there is nothing left to show or to refute. */
    double attention;   /* The share of chances that it takes, when it is not busy with another. */
    double reaction;    /* Its median delay, in seconds. */
    double gap;         /* The same between several answers to one event; with 0 it gives only one. */
    double slips;       /* The share of its commands that hit a wrong button. */
    double whims;       /* Commands a second that answer nothing. */
    bool seeks;         /* Whether it drives to bring its maxims' events about, or at random. */
    bool refutes;       /* Whether it refutes effects that it did not mean. */
    bool in_turn;       /* Whether it shows one maxim until that is in force, and never returns to it. */
    /* Optional: called when it has acted on a maxim, and the rules have been recomputed. */
    void (*after_showing)(void *context, ArenaRule maxim);
    void *context;
} Teacher;

/* Attentive, with a reaction time and `maxims` maxims of its own. Some maxims share a command, and half of
 * all teachers answer an event with every maxim that they have for it. */
Teacher teacher_random(Rng *dice, int maxims, int demonstrations);

/* Teaches two or three maxims for one command in turn. Most are about touching a thing. */
Teacher teacher_in_turn(Rng *dice);

/* Teaches a session that has been started. Returns the maxims that it showed at least twice, or saw in force.
 */
ArenaRules teacher_teach(const Teacher *who, Session *played, Rng *dice);

#endif
