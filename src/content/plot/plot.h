/* The parts of a story, as a pack gives them. docs/plots.md has the formats.
 *
 * A plot is a list of beats, each tied to a point of the quest, and a beat is a list of steps like those of a
 * screenplay. A premise says what is taken and where that may happen. A blight is what comes over a region
 * because of it. */
#ifndef CONTENT_PLOT_PLOT_H
#define CONTENT_PLOT_PLOT_H

#include "blueprint/blueprint.h"
#include "content/pack/pack.h"

/* The plot of a whole blueprint that names none. It has no beats. */
#define CLASSIC_PLOT "classic"

/* Who or what can be on stage: the leads, by their LeadKind, then these, and then the plot's roles. */
enum { PART_NARRATOR = -1, PART_SOURCE = LEAD_COUNT, PART_CULPRIT, PART_FIRST_ROLE };
enum { PLOT_MOST_ROLES = 12, PLOT_MOST_PARTS = PART_FIRST_ROLE + PLOT_MOST_ROLES, PLOT_MOST_FLAGS = 16 };
enum { PLOT_MOST_BEATS = 30, PLOT_MOST_ON_STAGE = 7, PLOT_LEAST_SUSPECTS = 3, PLOT_MOST_SUSPECTS = 4 };

typedef enum { PLACE_HERE, PLACE_HOME, PLACE_SOURCE, PLACE_LAIR } PlotPlace;

typedef enum {
    PLOT_SCENE, /* `value` is a PlotPlace */
    PLOT_LINE,
    PLOT_EMOTE, /* `value` is GB Studio's number for it */
    PLOT_ENTER,
    PLOT_LEAVE,
    PLOT_APPEAR,
    PLOT_VANISH,
    PLOT_TESTIFY,
    PLOT_ACCUSE, /* `value` is the flag that a wrong name sets, or NONE */
    PLOT_SHAKE,
    PLOT_FANFARE,
    PLOT_BLIGHT,
    PLOT_RESTORE,
    PLOT_SET, /* `value` is a flag, here and in PLOT_IF */
    PLOT_IF,
    PLOT_ASK,
} PlotStepKind;

typedef struct {
    struct PlotStep *items;
    int count;
} PlotSteps;

typedef struct PlotStep {
    PlotStepKind kind;
    int part, value;
    const char *text;
    const char *answers[2];
    PlotSteps branches[2];
    /* Of a scene, as bits by part: who is there at first, who is there at any time, and who walks. */
    unsigned present, cast, walkers;
} PlotStep;

/* Any other point is a percentage of the route. */
enum { AT_OPENING = 0, AT_LAIR = 100, AT_ENDING, AT_CLIMAX };

typedef struct {
    const char *id;
    int at;
    int flag; /* that it depends on, or NONE */
    bool flag_value;
    bool revisits;   /* it has no steps, and shows what the player has done */
    PlotSteps steps; /* begin with a scene */
    /* A task is a beat that the player must seek out before the next beat that is not one. */
    int waiter; /* the part that stands waiting, or NONE */
    bool waiter_goes;
    const char *goal;
    PlotSteps again;
} PlotBeat;

typedef struct {
    const char *id;
    const char *is;    /* a tag, or the name of a sprite */
    const char *wants; /* or NULL */
} PlotRole;

typedef struct Plot {
    const char *name;
    const Pack *pack;
    const Resource *file;
    const char *summary, *shape;
    PlotRole *roles;
    int role_count;
    int suspects[PLOT_MOST_SUSPECTS], suspect_count; /* parts */
    const char *flags[PLOT_MOST_FLAGS + 1];
    PlotBeat *beats;
    int beat_count;
    int climax;       /* the beat that restores the first region, or NONE */
    bool starts_well; /* it has a "blight" step, before which all is well */
    json_t *words;    /* rules that replace the grammars'; or NULL */
} Plot;

typedef struct Blight {
    const char *name;
    Palette colours;            /* what the land's colours tend to */
    int strength;               /* percent */
    char shades[2][5];          /* what each shade becomes, on the two colours of a chequerboard of pixels */
    const char *marks, *source; /* sprites */
} Blight;

/* It goes with the villain whose sprite has `premise=` and the same name. Lists end with NULL. */
typedef struct Premise {
    const char *name;
    const Blight *blight;
    const char **villains;                  /* others who might take the same treasure */
    const char **homes, **lairs, **shunned; /* regions */
} Premise;

/* These give NULL when there is none. */
const Plot *library_plot(const Library *library, const char *name);
const Premise *library_premise(const Library *library, const char *name);
const Blight *library_blight(const Library *library, const char *name);

const char *plot_part_name(const Plot *plot, int part);

#endif
