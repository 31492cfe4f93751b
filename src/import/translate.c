#include "import/translate.h"

#include "content/drawing/scripts.h"
#include "gbs/build/script.h"
#include "gbs/model/event.h"
#include "gbs/model/store.h"
#include "gbs/model/values.h"
#include "gbs/read/reader.h"

#include <string.h>

enum { DEEPEST_CALL = 8, MOST_EVENTS = 600, OVERLAY_GONE = 18 };

static const char NO_EQUIVALENT[] = "has no equivalent in GB Studio 1.2";
static const char NOT_A_BYTE[] = "uses a value that GB Studio 1.2 cannot work out";

static void leave_out(Translator *translator, const GbsEvent *event, const char *reason) {
    GbsPlace owner = translator->owner;
    g_autofree char *where = gbs_place_describe(&owner);
    g_autofree char *scene = gbs_place_describe(&(GbsPlace){.scene = owner.scene});
    char *rest = where + strlen(scene) + strlen(", ");
    rest[0] = g_ascii_toupper(rest[0]);
    import_note(translator->importer, owner.scene, "%s: \"%s\" is left out%s: it %s.", rest,
                gbs_event_title(event), event->children ? ", with the events in it" : "", reason);
}

/* ---- Names ---- */

static bool is_parameter(const Translator *translator, const char *id) {
    const GbsProject *project = translator->importer->project;
    bool old = !gbs_supports(project, GBS_LETTERED_PARAMETERS);
    return translator->call && (id[0] == 'V' || (old && g_ascii_isdigit(id[0])));
}

const char *translate_variable(Translator *translator, const char *id) {
    Pool *memory = translator->importer->memory;
    const Call *call = translator->call;
    id = gbs_plain_variable(id);
    if (call && is_parameter(translator, id)) {
        json_t *passed = json_object_get(call->event->args, pool_printf(memory, "$variable[%s]$", id));
        if (json_is_object(passed) &&
            g_strcmp0(json_string_value(json_object_get(passed, "type")), "variable") != 0)
            return pool_printf(memory, "_given_%d_%s", call->number, id);
        translator->call = call->outer;
        const char *name = translate_variable(translator, gbs_call_variable(call->event, id));
        translator->call = call;
        return name;
    }
    const char *key = id[0] == 'L' ? pool_printf(memory, "%s local %s", translator->owner_name, id + 1)
                                   : pool_printf(memory, "variable %s", id);
    const char *name = g_hash_table_lookup(translator->variables, key),
               *given = gbs_variable_name(translator->importer->project, id);
    if (!name) {
        name = import_name(translator->importer, translator->import->drawing->template.name,
                           given && given[0] ? given : key);
        g_hash_table_insert(translator->variables, (void *)key, (void *)name);
    }
    return name;
}

/* NULL if the actor is not in the drawing. */
static const char *actor_name(const Translator *translator, const char *id) {
    for (const Call *call = translator->call; call && strlen(id) == 1; call = call->outer)
        id = gbs_call_actor(call->event, id);
    const GbsActor *actor =
        g_str_equal(id, GBS_SELF) ? translator->owner.actor : gbs_find_actor(translator->owner.scene, id);
    if (actor)
        return translator->actor_names[actor->index];
    return !id[0] || g_str_equal(id, GBS_PLAYER) || g_str_equal(id, GBS_SELF) ? GBS_PLAYER : NULL;
}

static int emote_number(const GbsEvent *event) {
    static const char *const NAMES[] = {"shock", "question", "love",  "pause", "anger",
                                        "sweat", "music",    "sleep", NULL};
    const json_t *emotes = gbs_supports(event->project, GBS_AVATARS_AND_EMOTES)
                               ? json_object_get(event->project->source, "emotes")
                               : NULL;
    for (size_t i = 0; i < json_array_size(emotes); i++)
        if (g_str_equal(gbs_value_string(json_object_get(json_array_get(emotes, i), "id"), ""),
                        gbs_string(event, "emoteId")))
            return word_index(gbs_value_string(json_object_get(json_array_get(emotes, i), "name"), ""),
                              NAMES);
    return emotes ? -1 : gbs_int(event, "emoteId");
}

/* ---- Arguments ---- */

static const char *copy_number(const Translator *translator, GbsEvent *to, const GbsEvent *from,
                               const char *key, GbsArgKind kind) {
    const json_t *value = json_object_get(from->args, key);
    int number = gbs_int(from, key);
    bool place = (key[0] == 'x' || key[0] == 'y') && !key[1],
         on_screen = to->command == GBS_OVERLAY_SHOW || to->command == GBS_OVERLAY_MOVE_TO;
    number /= place && g_str_equal(gbs_string(from, "units"), "pixels") ? 8 : 1;
    if (place && !on_screen && kind == GBS_ARG_NUMBER) {
        number -= key[0] == 'x' ? translator->import->window.x : translator->import->window.y;
        if (number < 0 || number >= (key[0] == 'x' ? translator->import->drawing->width
                                                   : translator->import->drawing->height))
            return "names a place outside the template";
    }
    if (to->command == GBS_ACTOR_SET_MOVEMENT_SPEED)
        number = gbs_read_move_speed(from->project, value);
    else if (to->command == GBS_ACTOR_SET_ANIMATION_SPEED)
        number = gbs_read_anim_speed(from->project, value);
    else if (to->command == GBS_ACTOR_EMOTE && (number = emote_number(from)) < 0)
        return "shows a bubble of the project's own";
    else if (kind == GBS_ARG_SPEED && g_str_has_prefix(key, "speed"))
        number = CLAMP(number, 0, 5);
    gbs_put_int(to, key, number);
    return gbs_is_constant(from, key) && number <= UINT8_MAX &&
                   number >= (kind == GBS_ARG_OFFSET ? -MASK_SIDE : 0)
               ? NULL
               : NOT_A_BYTE;
}

/* NULL, or why the event cannot be kept. */
static const char *copy_argument(Translator *translator, GbsEvent *to, const GbsEvent *from, const char *key,
                                 GbsArgKind kind) {
    json_t *value = json_object_get(from->args, key);
    const char *text = gbs_string(from, key);
    const GbsAsset *avatar = kind == GBS_ARG_AVATAR ? gbs_find_avatar(from->project, text) : NULL;
    if (gbs_arg_is_variable(kind)) {
        if (to->command != GBS_VARIABLE_MATH || kind != GBS_ARG_READS ||
            g_str_equal(gbs_string(from, "other"), "var"))
            gbs_put_string(to, key, translate_variable(translator, text));
    } else if (kind == GBS_ARG_ACTOR) {
        if (!actor_name(translator, text))
            return "acts on an actor who is not in the template";
        gbs_put_string(to, key, actor_name(translator, text));
    } else if (!value || kind == GBS_ARG_TEXT || kind == GBS_ARG_AVATAR) {
        if (avatar && avatar->picture)
            gbs_put_string(to, key, import_sprite(translator->importer, translator->import, avatar, NULL));
    } else if (kind == GBS_ARG_LABEL) {
        gbs_put_json(to, key,
                     translator->call ? json_sprintf("%s %d", text, translator->call->number)
                                      : json_string(text));
    } else if (kind == GBS_ARG_REAL) {
        bool in_frames = g_str_equal(key, "time") && g_str_equal(gbs_string(from, "units"), "frames");
        gbs_put_real(to, key, MAX(in_frames ? gbs_int(from, "frames") / 60.0 : gbs_real(from, key), 0));
    } else if (kind <= GBS_ARG_SPEED) {
        return copy_number(translator, to, from, key, kind);
    } else if (kind == GBS_ARG_DIRECTION || kind == GBS_ARG_WORD) {
        gbs_put_string(to, key, text);
        return gbs_is_constant(from, key) ? NULL : NOT_A_BYTE;
    } else {
        gbs_put_json(to, key, json_deep_copy(value));
    }
    return NULL;
}

static const char *copy_arguments(Translator *translator, GbsEvent *to, const GbsEvent *from) {
    const char *fault = NULL;
    for (const GbsArgInfo *arg = gbs_command_info(to->command)->args; arg->key && !fault; arg++) {
        bool numbered = g_str_has_suffix(arg->key, "#");
        for (int i = 0; i < (numbered ? GBS_MAX_CASES : 1) && !fault; i++) {
            g_autofree char *key = numbered
                                       ? g_strdup_printf("%.*s%d", (int)strlen(arg->key) - 1, arg->key, i)
                                       : g_strdup(arg->key);
            if (to->command != GBS_SWITCH || !numbered || i < gbs_int(from, "choices"))
                fault = copy_argument(translator, to, from, key, arg->kind);
        }
    }
    if (!fault && !translate_words(translator, to, from))
        return "has no words that the game's font can show";
    return fault;
}

/* ---- Events ---- */

static GbsCommand command_in_1_2(const GbsEvent *event) {
    if (event->command == GBS_ACTOR_ACTIVATE || event->command == GBS_ACTOR_DEACTIVATE)
        return event->command == GBS_ACTOR_ACTIVATE ? GBS_ACTOR_SHOW : GBS_ACTOR_HIDE;
    return event->command;
}

static bool undoes(const Translator *translator, const GbsEvent *later, GbsCommand command) {
    GbsCommand undoing = later->disabled ? GBS_END : command_in_1_2(later);
    switch (command) {
    case GBS_FADE_OUT:
        return undoing == GBS_FADE_IN;
    case GBS_HIDE_SPRITES:
        return undoing == GBS_SHOW_SPRITES;
    case GBS_CAMERA_MOVE_TO:
        return undoing == GBS_CAMERA_LOCK;
    case GBS_ACTOR_HIDE:
        return undoing == GBS_ACTOR_SHOW &&
               g_strcmp0(actor_name(translator, gbs_string(later, "actorId")), GBS_PLAYER) == 0;
    default:
        return undoing == GBS_OVERLAY_HIDE ||
               (undoing == GBS_OVERLAY_MOVE_TO && gbs_int(later, "y") >= OVERLAY_GONE);
    }
}

/* Makers hide the screen before a change of scene, which brings it back. Here nothing would. */
static bool blinds_player(const Translator *translator, const GbsEvent *event, const GbsEvent *copy) {
    GbsCommand command = copy->command;
    bool blinds = command == GBS_FADE_OUT || command == GBS_HIDE_SPRITES || command == GBS_CAMERA_MOVE_TO ||
                  command == GBS_OVERLAY_SHOW || command == GBS_OVERLAY_MOVE_TO ||
                  (command == GBS_ACTOR_HIDE && g_str_equal(gbs_string(copy, "actorId"), GBS_PLAYER));
    for (const GbsEvent *later = event; blinds && later; later = later->next)
        blinds = !undoes(translator, later, command);
    return blinds;
}

static void translate_children(Translator *translator, GbsEvent *to, const GbsEvent *from) {
    for (const GbsBranch *branch = from->children; branch; branch = branch->next)
        if (gbs_branch_is_live(from, branch) && !gbs_script_is_empty(&branch->script))
            translate_script(translator, gbs_child(to, branch->name), &branch->script);
}

static const char *copy_event(Translator *translator, GbsScript *to, const GbsEvent *event) {
    GbsEvent *copy = gbs_add(to, command_in_1_2(event));
    const char *fault = script_refusal(copy);
    fault = fault ? fault : copy_arguments(translator, copy, event);
    fault = fault ? fault : script_refusal(copy);
    fault = fault || !blinds_player(translator, event, copy) ? fault : "would leave the player out of sight";
    if (fault) {
        gbs_remove(to, copy);
        return fault;
    }
    static const char *const SOUNDS[] = {"beep", "tone", "crash", NULL};
    if (copy->command == GBS_SOUND_PLAY_EFFECT && !g_strv_contains(SOUNDS, gbs_string(copy, "type"))) {
        gbs_put_real(gbs_put_string(copy, "type", "beep"), "duration", 0.1);
        import_note(translator->importer, translator->owner.scene, "Its sound files became beeps.");
    }
    translate_children(translator, copy, event);
    return NULL;
}

static const char *write_out_call(Translator *translator, GbsScript *to, const GbsEvent *event) {
    const GbsCustomEvent *custom = gbs_find_custom_event(event->project, gbs_string(event, "customEventId"));
    Call call = {event, translator->call, ++translator->calls,
                 translator->call ? translator->call->depth + 1 : 1};
    if (call.depth > DEEPEST_CALL || (!custom && gbs_supports(event->project, GBS_CALLS_BY_ID)))
        return custom ? "calls custom scripts too deep" : "calls a custom script that no longer exists";
    GbsScript *body = gbs_group(to, custom && custom->name[0] ? custom->name : "Custom script");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(event->args, key, value) {
        if (!g_str_has_prefix(key, "$variable[") || !json_is_object(value) ||
            g_strcmp0(json_string_value(json_object_get(value, "type")), "variable") == 0)
            continue;
        const char *id = key + strlen("$variable[");
        if (!translate_sum(translator, body,
                           pool_printf(translator->importer->memory, "_given_%d_%.*s", call.number,
                                       (int)strcspn(id, "]"), id),
                           value)) {
            gbs_remove(to, to->last);
            return NOT_A_BYTE;
        }
    }
    translator->call = &call;
    translate_script(translator, body,
                     custom && gbs_supports(event->project, GBS_CALLS_BY_ID) ? custom->script
                                                                             : gbs_branch(event, "script"));
    translator->call = call.outer;
    if (gbs_script_is_empty(body))
        gbs_remove(to, to->last);
    return NULL;
}

static const char *translate_branching(Translator *translator, GbsScript *to, const GbsEvent *event) {
    json_t *condition = json_object_get(
        event->args,
        gbs_has(event, "condition") && event->command != GBS_IF_EXPRESSION ? "condition" : "expression");
    const char *top = pool_printf(translator->importer->memory, "while %d", ++translator->calls);
    if (event->command == GBS_LOOP_WHILE)
        gbs_define_label(to, top);
    GbsEvent *test = translate_test(translator, to, condition);
    if (test)
        translate_children(translator, test, event);
    if (test && event->command == GBS_LOOP_WHILE)
        gbs_goto(gbs_then(test), top);
    return test ? NULL : NOT_A_BYTE;
}

static const char *translate_count(Translator *translator, GbsScript *to, const GbsEvent *event) {
    const char *counter = translate_variable(translator, gbs_variable(event, "variable")),
               *operation = gbs_string(event, "operation");
    const char *top = pool_printf(translator->importer->memory, "for %d", ++translator->calls);
    int from = gbs_int(event, "from"), until = gbs_int(event, "to"), step = gbs_int(event, "value");
    if (!gbs_is_constant(event, "from") || !gbs_is_constant(event, "to") ||
        !gbs_is_constant(event, "value") || !g_str_equal(operation, "+=") || MIN(from, until) < 0 ||
        step < 1 || MAX(from, until) + step > UINT8_MAX)
        return NOT_A_BYTE;
    gbs_set(to, counter, from);
    gbs_define_label(to, top);
    GbsEvent *test = gbs_if_value(to, counter, gbs_string(event, "comparison"), until);
    translate_children(translator, test, event);
    gbs_math(gbs_then(test), counter, "add", step);
    gbs_goto(gbs_then(test), top);
    return NULL;
}

static const char *translate_event(Translator *translator, GbsScript *to, const GbsEvent *event) {
    switch (event->command) {
    case GBS_CALL_CUSTOM_EVENT:
        return write_out_call(translator, to, event);
    case GBS_IF:
    case GBS_IF_EXPRESSION:
    case GBS_LOOP_WHILE:
        return translate_branching(translator, to, event);
    case GBS_LOOP_FOR:
        return translate_count(translator, to, event);
    case GBS_SET_VALUE:
    case GBS_VARIABLE_MATH_EVALUATE:
        return translate_sum(
                   translator, to, translate_variable(translator, gbs_variable(event, "variable")),
                   json_object_get(event->args, event->command == GBS_SET_VALUE ? "value" : "expression"))
                   ? NULL
                   : NOT_A_BYTE;
    case GBS_IDLE:
        gbs_wait(to, 1 / 60.0);
        return NULL;
    default:
        if (event->command == GBS_UNKNOWN || command_in_1_2(event) >= GBS_FIRST_MODERN)
            return NO_EQUIVALENT;
        return copy_event(translator, to, event);
    }
}

void translate_script(Translator *translator, GbsScript *to, const GbsScript *from) {
    for (const GbsEvent *event = from->first; event; event = event->next) {
        if (event->disabled || event->command == GBS_END)
            continue;
        if (translator->events++ == MOST_EVENTS)
            leave_out(translator, event,
                      "and all that follow are past the 600 events that one script of a template may have");
        if (translator->events > MOST_EVENTS)
            return;
        const char *fault = translate_event(translator, to, event);
        if (fault)
            leave_out(translator, event, fault);
    }
}
