/* Translating a 1.x script into the events of version 4 that behave as it does.
 *
 *   translate.c        lists, tests, jumps, calls and invoked scripts
 *   scope.c            what a name means where it stands
 *   variable_events.c  8-bit arithmetic
 *   actor_events.c     moving, pushing and frames
 *   scene_events.c     the scene stack, saves and triggers
 *   input_events.c     buttons and the timer
 *   screen_events.c    camera, overlay and sound
 *   text_events.c      dialogue and menus
 *
 * Whatever runs from several places is first tried as a custom script. Such a script cannot name a scene's
 * actors, so they become its parameters. Nor can it use its caller's locals or labels. If it turns out to
 * need those, it is marked `is_tied`, and is translated again in place. */
#ifndef EXPORT_TRANSLATE_H
#define EXPORT_TRANSLATE_H

#include "export/events.h"
#include "export/exporter.h"
#include "gbs/model/event.h"

/* A custom script that is being written. */
typedef struct {
    json_t *script;
    json_t *variables, *actors; /* its parameters, as its record lists them */
    json_t *arguments;          /* what the caller passes for them */
    bool is_tied;
} CustomScript;

typedef enum {
    SCOPE_SCRIPT,   /* an owner's own script */
    SCOPE_DEFERRED, /* an input or timer script, which runs later on a thread of its own */
    SCOPE_CALL,     /* the body of a custom event */
    SCOPE_INVOKED,  /* an actor's script, run by another */
    SCOPE_GROUP,    /* events with the same names in reach as those around them */
} ScopeKind;

typedef struct Scope {
    Exporter *exporter;
    ScopeKind kind;
    struct Scope *outer;
    GbsPlace place;          /* the owner, and the event in hand */
    const GbsScene *runs_in; /* another scene than the owner's, for a button script that outlasts that */
    const GbsScript *body;   /* which holds this scope's labels; NULL if it has none */
    const GbsEvent *call;    /* of a SCOPE_CALL; NULL for a custom event that nothing calls */
    const GbsCustomEvent *definition;
    CustomScript *custom;     /* if this scope is written as one */
    const char *label_suffix; /* keeps apart the labels of scopes that share a script */
    bool returns_early;       /* a SCOPE_INVOKED has a stop */
} Scope;

typedef struct {
    const GbsActor *actor; /* NULL for the player */
    const char *id;        /* as an event here names it; NULL if the scene that the script runs in lacks it */
} ScopeActor;

/* ---- scope.c ---- */

Scope scope_of_owner(Exporter *exporter, const GbsPlace *owner, const GbsScript *body);
Scope scope_inside(Scope *outer, ScopeKind kind, const GbsScript *body);

/* A variable as version 4 spells it here: one that text prints ("7", "L0", "V1"), or the one that the event
 * in hand has under `key`. */
const char *scope_named_variable(Scope *scope, const char *name);
const char *scope_variable(Scope *scope, const char *key);
ScopeActor scope_actor(Scope *scope, const char *id);
ScopeActor scope_own_actor(Scope *scope);
/* The first definition of a label, or NULL. Calls and deferred scripts have labels of their own. */
const GbsEvent *scope_find_label(const GbsScript *script, const char *label);
/* NULL if no label of that name is in reach. */
const char *scope_label(Scope *scope, const char *label);
/* Where a stop jumps to, inside an invoked script; else NULL. */
const char *scope_return_label(Scope *scope);
/* Whether the scope, or one around it, is of that kind. */
bool scope_is_within(const Scope *scope, ScopeKind kind);

typedef void ScopeWriter(Scope *scope, json_t *script);

/* Adds a call of a custom script that `write` fills. False, with nothing added, if that cannot be one. */
bool scope_add_as_custom(Scope *scope, json_t *script, const char *name, const char *description,
                         ScopeWriter *write);

/* Adds a call of one of the export's own custom scripts, and takes over `body`. That may use the actor "0"
 * and the variable "V0", for which `actor` and `variable` are passed unless they are NULL. */
json_t *export_add_helper(Exporter *exporter, json_t *script, const char *name, const char *description,
                          json_t *body, const char *actor, const char *variable);
/* The same for a custom script with any parameters. It takes over the parts of `custom`. */
json_t *export_add_call(Exporter *exporter, json_t *script, const char *name, const char *description,
                        CustomScript custom);
CustomScript custom_script_new(json_t *body);
void custom_script_pass_variable(CustomScript *custom, const char *parameter, const char *name,
                                 const char *variable, bool by_reference);
void export_write_custom_scripts(Exporter *exporter);

/* ---- translate.c ---- */

/* Counts repeated groups, and finds which commands the project uses. */
void translate_survey(Exporter *exporter);
void translate_event(Scope *scope, json_t *script, const GbsEvent *event);
void translate_list(Scope *scope, json_t *script, const GbsScript *list);
/* Adds an actor's script as a subroutine. */
void translate_invoked(Scope *scope, json_t *script, const GbsActor *actor);
void translate_custom_events(Exporter *exporter);
void translate_stop(Scope *scope, json_t *script);
/* The two branches of a test. */
void translate_branches(Scope *scope, json_t *test, const GbsEvent *event);

/* An argument as 1.x stores it. */
static inline int translate_byte(const GbsEvent *event, const char *key) {
    return gbs_int(event, key) & UINT8_MAX;
}

static inline int translate_clamped(const GbsEvent *event, const char *key, int lowest, int highest) {
    int value = gbs_int(event, key);
    return CLAMP(value, lowest, highest);
}

static inline double translate_seconds(const GbsEvent *event, const char *key) {
    enum { LONGEST = 1000 }; /* version 4 counts frames in 16 bits */
    double seconds = gbs_real(event, key);
    return CLAMP(seconds, 0, LONGEST);
}

/* ---- Each of these returns whether the event is one of its own. ---- */

bool translate_variable_event(Scope *scope, json_t *script, const GbsEvent *event);
bool translate_actor_event(Scope *scope, json_t *script, const GbsEvent *event);
bool translate_scene_event(Scope *scope, json_t *script, const GbsEvent *event);
bool translate_input_event(Scope *scope, json_t *script, const GbsEvent *event);
bool translate_screen_event(Scope *scope, json_t *script, const GbsEvent *event);
bool translate_text_event(Scope *scope, json_t *script, const GbsEvent *event);

/* ---- What 1.x does by itself, and version 4 needs events for ---- */

/* actor_events.c */
double export_move_speed(int speed);
int export_animation_speed(int speed);
bool export_is_animated(const GbsActor *actor);
void export_add_wandering(Exporter *exporter, json_t *script, const GbsActor *actor);
void export_add_player_sprite_restore(Exporter *exporter, json_t *script);
const char *export_player_sprite_variable(Exporter *exporter); /* NULL if none is needed */

/* scene_events.c */
void export_add_trigger_rearming(Exporter *exporter, json_t *script);
void export_add_trigger_silencing(Scope *scope, json_t *script, int x, int y);
const char *export_stack_depth_variable(Exporter *exporter); /* NULL if none is needed */

/* input_events.c */
void export_add_button_restores(Exporter *exporter, json_t *script, const GbsScene *scene);
const char *export_button_variable(Exporter *exporter, int button); /* NULL if none is needed */
/* Whether a scene may inherit the binding. */
bool export_binding_outlasts(const Exporter *exporter, int binding);

#endif
