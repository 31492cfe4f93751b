/* Writing scripts in C. Each call appends one event to a script and returns it.
 *
 *     GbsEvent *test = gbs_if_true(guard->script, has_pass);
 *     gbs_say(gbs_then(test), "Go on, then.");
 *     gbs_actor(gbs_then(test), GBS_ACTOR_HIDE, GBS_SELF);
 *     gbs_say(gbs_else(test), "No pass,\nno entry.");
 *
 * A variable is an id from gbs_add_variable, or "L0" to "L3". An actor is `actor->id`, GBS_PLAYER
 * or GBS_SELF. Text is UTF-8 and is not wrapped here. Anything without a function of its own is
 * gbs_add followed by gbs_put_*, with the keys of commands.c. END is the writer's business. */
#ifndef GBS_BUILD_SCRIPT_H
#define GBS_BUILD_SCRIPT_H

#include "gbs/model/model.h"

#define GBS_PLAYER "player"
#define GBS_SELF "$self$"

/* Any event, with no arguments yet: gbs_add(script, GBS_SAVE_DATA). */
GbsEvent *gbs_add(GbsScript *script, GbsCommand command);

/* These set or replace one argument and return the event. gbs_put_json takes over `value`. */
GbsEvent *gbs_put_int(GbsEvent *event, const char *key, int value);
GbsEvent *gbs_put_real(GbsEvent *event, const char *key, double value);
GbsEvent *gbs_put_flag(GbsEvent *event, const char *key, bool value);
GbsEvent *gbs_put_string(GbsEvent *event, const char *key, const char *value);
GbsEvent *gbs_put_json(GbsEvent *event, const char *key, json_t *value);

/* The heading that the editor shows in place of the event's own. */
GbsEvent *gbs_label(GbsEvent *event, const char *label);

/* Child lists, made on first use. */
GbsScript *gbs_child(GbsEvent *event, const char *name);
GbsScript *gbs_then(GbsEvent *event);
GbsScript *gbs_else(GbsEvent *event);

/* A script that belongs to nothing yet; a copy of all of `from` (which may be another project's)
 * at the end of `to`; and the removal of one event. */
GbsScript *gbs_script_new(GbsProject *project);
void gbs_append_copy(GbsScript *to, const GbsScript *from);
void gbs_remove(GbsScript *script, const GbsEvent *event);
/* Moves the events of `opening` to the start of `script`. */
void gbs_prepend(GbsScript *script, const GbsScript *opening);

/* Text. gbs_add_page gives a TEXT one more page; `avatar` may be NULL. */
GbsEvent *gbs_say(GbsScript *script, const char *text);
GbsEvent *gbs_say_as(GbsScript *script, const GbsAsset *avatar, const char *text);
GbsEvent *gbs_add_page(GbsEvent *text_event, const char *text);
GbsEvent *gbs_choice(GbsScript *script, const char *variable, const char *yes, const char *no);
/* In the "dialogue" layout; B does not cancel unless you put "cancelOnB". */
GbsEvent *gbs_menu(GbsScript *script, const char *variable, const char *const *options, int count);

/* Variables. gbs_change is for INC_VALUE, DEC_VALUE, SET_TRUE and SET_FALSE; gbs_flags for
 * SET_FLAGS, ADD_FLAGS and CLEAR_FLAGS. Operations: "set" "add" "sub" "mul" "div" "mod". */
GbsEvent *gbs_set(GbsScript *script, const char *variable, int value);
GbsEvent *gbs_change(GbsScript *script, GbsCommand command, const char *variable);
GbsEvent *gbs_flags(GbsScript *script, GbsCommand command, const char *variable, unsigned bits);
GbsEvent *gbs_math(GbsScript *script, const char *variable, const char *operation, int value);
GbsEvent *gbs_math_variable(GbsScript *script, const char *variable, const char *operation,
                            const char *other);
GbsEvent *gbs_random(GbsScript *script, const char *variable, int min, int max);

/* Tests: fill gbs_then and gbs_else. Comparisons: "==" "!=" "<" ">" "<=" ">=". */
GbsEvent *gbs_if_true(GbsScript *script, const char *variable);
GbsEvent *gbs_if_false(GbsScript *script, const char *variable);
GbsEvent *gbs_if_value(GbsScript *script, const char *variable, const char *comparison, int value);
GbsEvent *gbs_if_compare(GbsScript *script, const char *left, const char *comparison, const char *right);
GbsEvent *gbs_if_flag(GbsScript *script, const char *variable, int bit);
GbsEvent *gbs_if_facing(GbsScript *script, const char *actor, GbsDirection direction);
GbsEvent *gbs_switch(GbsScript *script, const char *variable);
GbsScript *gbs_case(GbsEvent *switch_event, int value); /* the default is gbs_else */

/* These return the list to fill. */
GbsScript *gbs_group(GbsScript *script, const char *label);
GbsScript *gbs_loop(GbsScript *script);
GbsScript *gbs_on_button(GbsScript *script, unsigned button);
GbsScript *gbs_on_timer(GbsScript *script, double seconds);

GbsEvent *gbs_define_label(GbsScript *script, const char *label);
GbsEvent *gbs_goto(GbsScript *script, const char *label);
GbsEvent *gbs_comment(GbsScript *script, const char *text);
GbsEvent *gbs_wait(GbsScript *script, double seconds);
/* AWAIT_INPUT, IF_INPUT or REMOVE_INPUT_SCRIPT, with GBS_BUTTON_ bits. */
GbsEvent *gbs_input(GbsScript *script, GbsCommand command, unsigned buttons);

/* A call with a copy of the body. Bind parameters with gbs_pass_variable and gbs_pass_actor. */
GbsEvent *gbs_call(GbsScript *script, const GbsCustomEvent *custom_event);
GbsEvent *gbs_pass_variable(GbsEvent *call, int parameter, const char *variable);
GbsEvent *gbs_pass_actor(GbsEvent *call, int parameter, const char *actor);

/* Actors. gbs_actor is for events that take only an actor (ACTOR_HIDE, ACTOR_INVOKE...), and
 * gbs_actor_at for those that also take x and y (ACTOR_MOVE_TO, IF_ACTOR_AT_POSITION...). */
GbsEvent *gbs_actor(GbsScript *script, GbsCommand command, const char *actor);
GbsEvent *gbs_actor_at(GbsScript *script, GbsCommand command, const char *actor, int x, int y);
GbsEvent *gbs_face(GbsScript *script, const char *actor, GbsDirection direction);
GbsEvent *gbs_set_frame(GbsScript *script, const char *actor, int frame);
GbsEvent *gbs_emote(GbsScript *script, const char *actor, int emote);

GbsEvent *gbs_switch_scene(GbsScript *script, const GbsScene *scene, int x, int y, GbsDirection facing);
GbsEvent *gbs_play_song(GbsScript *script, const GbsAsset *song, bool loop);
GbsEvent *gbs_beep(GbsScript *script, int pitch, double seconds);
GbsEvent *gbs_tone(GbsScript *script, int hertz, double seconds);
GbsEvent *gbs_crash(GbsScript *script, double seconds);

#endif
