/* What the lint's rules share. Each file beside this one holds one family of them. */
#ifndef LINT_RULES_H
#define LINT_RULES_H

#include "gbs/model/event.h"
#include "gbs/model/links.h"
#include "lint/lint.h"

typedef struct {
    bool used; /* a scene calls it, or a plugin or raw code mentions it */
    bool mentioned;
    int starved; /* the variables that are read, and that nothing else sets */
} LintScriptUse;

typedef struct {
    Pool *memory;
    const GbsProject *project;
    GbsLinks links;
    GHashTable *reported; /* an event in a custom script is met once for each caller */
    GHashTable *scenes_by_name, *scripts_by_name; /* by id and by symbol */
    LintScriptUse *scripts;                       /* by the index of a custom script */
    GHashTable *never_set;     /* the keys of the variables that are read, and that no scene sets */
    const struct Reach *reach; /* NULL if nothing is sure */
    LintResult result;
} Lint;

/* Adds a finding, which is marked at the place's actor or trigger. The result lasts until the next call. */
G_GNUC_PRINTF(6, 7)
LintFinding *lint_report(Lint *lint, const char *code, cw_severity severity, const GbsPlace *place,
                         const char *fix, const char *problem, ...);

/* The severity of a fault that shows only in play: an error, unless no player can get to its scene. */
cw_severity lint_severity_in_play(const Lint *lint, const GbsPlace *place);

/* Visits the events of every scene, with the custom scripts that they call. `lint` is the visitor's data
 * unless `data` is given. */
void lint_walk(Lint *lint, GbsVisitor *visit, void *data);

/* The 1.x call whose copy of a custom event holds this place, or NULL. During a visit only. */
const GbsEvent *lint_enclosing_call(const GbsPlace *place);

/* Whether an event is a plugin's or raw code, so that we cannot tell what it does. */
bool lint_is_opaque(const GbsEvent *event);

/* The same, less those of GB Studio's own events that at most set the variables that they mention. */
bool lint_may_do_anything(const GbsEvent *event);

/* The variable that one of those tame events sets, or NULL. */
const char *lint_variable_of_stock_event(const GbsEvent *event);

/* The tiles that a box, given in pixels, covers. */
Rectangle lint_tiles_under(Rectangle box);

/* What an event may do to an actor. */
enum { LINT_MOVED = 1, LINT_PASSABLE = 2, LINT_REDRAWN = 4, LINT_ANY_CHANGE = 7 };

uint8_t lint_change_by(GbsCommand command); /* to the actor that it names */

/* Adds those bits to `changes`, which has an entry for each actor of the place's scene. Returns whether any
 * is new. */
bool lint_note_actor_changes(const GbsPlace *place, uint8_t *changes);

/* The bits that an actor has before any script runs, as one that wanders does. */
uint8_t lint_own_changes(const GbsActor *actor);

/* The actor that an id means at a place; NULL for the player, and inside a custom script. */
const GbsActor *lint_actor_meant(const GbsPlace *place, const char *id);

/* The scene or custom script that a word of a plugin's event or of raw code names, or NULL. */
void *lint_named(GHashTable *by_name, const char *word);

/* Calls `visit` for each run of letters, digits, '-' and '_' in an event's arguments. */
typedef void LintWordVisitor(const char *key, const char *word, void *data);
void lint_each_word(const GbsEvent *event, LintWordVisitor *visit, void *data);

/* These last as long as the result. */
const char *lint_scene_title(Lint *lint, const GbsScene *scene);
GHashTable *lint_new_set(Lint *lint);

/* One name for a variable wherever it is used: "7", or for a local its owner's id and "__L0". Free with
 * g_free. */
char *lint_variable_key(const GbsPlace *place, const char *name);
const char *lint_variable_title(Lint *lint, const char *name); /* variable 7, "Purrs" */

/* A string of a record, or "". */
const char *lint_setting(const json_t *record, const char *key);
bool lint_is_colour_only(const GbsScene *scene);

/* False if the scene's own player sprite is gone, as GB Studio then takes whichever it loaded first. */
bool lint_knows_player(const GbsScene *scene);

/* The different tiles that a scene's background takes, or 0 if we cannot tell. */
int lint_background_tiles(const GbsScene *scene);

/* These come first, in this order. */
void lint_find_used_scripts(Lint *lint);
void lint_find_linked(Lint *lint);
void lint_find_reachable(Lint *lint);

void lint_links(Lint *lint);
void lint_arrivals(Lint *lint);
void lint_scene_stack(Lint *lint);
void lint_references(Lint *lint);
void lint_limits(Lint *lint);
void lint_sprites(Lint *lint);
void lint_text(Lint *lint);
void lint_variables(Lint *lint);
void lint_scripts(Lint *lint);      /* after the variables */
void lint_reachability(Lint *lint); /* after the variables */

#endif
