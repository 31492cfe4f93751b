/* A model of the teacher, and how well each event explains each command under it. The bayes and falsify
 * learners differ only in what they then dare to put into force.
 *
 * The model: while a rule is being taught, each of its events prompts the command after a log-normal delay.
 * Issuing any command mostly wipes the earlier events from the teacher's mind, though some teachers go
 * straight on to give further answers to the same event. Teaching may start late, may stop after any
 * demonstration, and may resume. An event that a rule already answered needs no answer. Besides all that,
 * commands are now and then issued by mistake.
 *
 * So an event gains from commands that follow it at the right delay, and loses for each time that it went
 * unanswered while the teaching lasted, which is what counts against common events. */
#ifndef ARENA_LEARN_EVIDENCE_H
#define ARENA_LEARN_EVIDENCE_H

#include "arena/learn/learner.h"

#define EVIDENCE_MOST_CAUSES 4
/* The probability at which a cause is put into force. */
#define EVIDENCE_LIKELY 0.4
#define EVIDENCE_NONE UINT32_MAX

typedef struct {
    double median; /* Seconds. */
    double spread; /* Of the delay's logarithm. */
    double memory; /* How much of an event's pull outlasts another command. */
    double gap;    /* The median seconds between several answers to one event; 0 if there is only ever one. */
} Reaction;

/* One command's demonstrations, linked through notes[].next. */
typedef struct {
    uint32_t first, count;
    float later_chances[ARENA_EVENTS]; /* Unanswered events since the last one. */
    float later_silence[ARENA_EVENTS];
    unsigned fired[ARENA_EVENTS]; /* How often a rule has issued the command for each event. */
} CommandHistory;

typedef struct {
    const Teaching *input;
    uint32_t from;  /* The first demonstration that is looked at. */
    double seconds; /* From there to the last. */
    unsigned happened[ARENA_EVENTS];
    uint32_t last_fired[ARENA_EVENTS]; /* The commands that rules issued when each last happened. */
    CommandHistory histories[ARENA_COMMAND_CODES];
    Reaction fitted;
} Evidence;

/* One reason for a command: which event it is, or whether there is no such reason at all. */
typedef struct {
    double probability[ARENA_EVENTS]; /* What is missing from 1 is the chance of no reason. */
    double answers[ARENA_EVENTS];     /* How many demonstrations each would account for. */
    uint16_t standing;                /* A bit for each event whose rule has been in force. */
} Cause;

/* Fits the reaction and weighs every event before every demonstration. */
void evidence_gather(Evidence *facts, const Teaching *input);
/* Finds up to EVIDENCE_MOST_CAUSES; only the last may be an unlikely one. With `firings_stand`, a rule that
 * fired at its last chance is taken to have been accepted. */
int evidence_causes(const Evidence *facts, uint8_t command, bool firings_stand, Cause *causes);
/* Whether an event accounts for enough demonstrations to be a rule. */
bool evidence_suffices(const Cause *reason, uint8_t event);
/* Whether it is also likely enough to be put into force. */
bool evidence_makes_law(const Cause *reason, uint8_t event);
Finding evidence_finding(const Evidence *facts, const Cause *reason, ArenaRule rule);

/* The probability that the least eager of teachers lets so many chances go by. */
float evidence_silence(float chances);
/* For the fit: the logarithm of how much better than mistakes a single event explains the command. */
double evidence_strength(const Evidence *facts, uint8_t command);

#endif
