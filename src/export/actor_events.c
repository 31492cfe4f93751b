/* Moving, turning and showing actors. */
#include "export/translate.h"
#include "gbs/model/flow.h"

enum {
    FASTEST = 4,
    SHORT_PUSH = 2, /* tiles */
    WANDER_FRAMES = 128,
    TILE = 8,
};

/* In pixels a frame. */
double export_move_speed(int speed) {
    return (1 << CLAMP(speed, 0, FASTEST)) / 2.0;
}

/* As a mask of frames. */
int export_animation_speed(int speed) {
    return INT8_MAX >> CLAMP(speed, 0, FASTEST);
}

bool export_is_animated(const GbsActor *actor) {
    return actor->animate || export_animation_of(actor) == GBS_WALKS;
}

/* ---- Moving ---- */

static json_t *add_placing(json_t *script, const char *command, const char *actor, json_t *x, json_t *y) {
    return event_add_for(script, command, actor, "{s:o,s:o,s:s}", "x", x, "y", y, "units", "tiles");
}

static void add_walk(json_t *script, const char *command, const char *actor, json_t *x, json_t *y,
                     bool collides) {
    json_t *walk = add_placing(script, command, actor, x, y);
    event_put(walk, "moveType", json_string("horizontal"));
    event_put(walk, "useCollisions", json_boolean(collides));
}

static void add_facing(json_t *script, const char *actor, GbsDirection direction) {
    event_add_for(script, "ACTOR_SET_DIRECTION", actor, "{s:o}", "direction", value_direction(direction));
}

static json_t *add_if_facing(json_t *script, const char *actor, GbsDirection direction) {
    return event_add_for(script, "IF_ACTOR_DIRECTION", actor, "{s:o}", "direction",
                         value_direction(direction));
}

static void add_box(json_t *script, const char *actor, int height) {
    event_add_for(script, "ACTOR_SET_COLLISION_BOX", actor, "{s:i,s:i,s:i,s:i}", "x", 0, "y", 0, "width",
                  GBS_FRAME_SIDE, "height", height);
}

/* The tile that a body stands on, or the one that it came from if it was stopped between two. */
static json_t *tile_behind(const char *actor, const char *pixels, int step) {
    return value_of(value_of(value_property(actor, pixels), "add", value_number(step < 0 ? TILE - 1 : 0)),
                    "div", value_number(TILE));
}

/* A 1.x body blocks two rows but needs only one to walk in, and it always stops on a tile. */
static void add_blocked_walk(json_t *script, const char *actor, GbsDirection direction, int tiles) {
    int x = gbs_step_x(direction), y = gbs_step_y(direction);
    add_box(script, actor, TILE);
    add_walk(script, "ACTOR_MOVE_RELATIVE", actor, value_number(x * tiles), value_number(y * tiles), true);
    add_placing(script, "ACTOR_SET_POSITION", actor, tile_behind(actor, "pxpos", x),
                tile_behind(actor, "pypos", y));
    add_box(script, actor, GBS_FRAME_SIDE);
    add_facing(script, actor, direction);
}

static void translate_push(Scope *scope, json_t *script, const GbsEvent *event) {
    ScopeActor own = scope_own_actor(scope);
    if (!own.actor)
        return;
    bool slides = gbs_flag(event, "continue");
    json_t *body = json_array();
    for (GbsDirection direction = GBS_DOWN; direction <= GBS_UP; direction++)
        add_blocked_walk(event_then(add_if_facing(body, PLAYER, direction)), "0", direction,
                         slides ? GBS_MAX_SIDE : SHORT_PUSH);
    export_add_helper(scope->exporter, script, slides ? "Push until blocked" : "Push two tiles",
                      "Pushes an actor the way that the player faces. It needs a gap only one tile high.",
                      body, own.id, NULL);
}

void export_add_wandering(Exporter *exporter, json_t *script, const GbsActor *actor) {
    bool walks = actor->movement == GBS_RANDOM_WALK;
    if (!walks && actor->movement != GBS_RANDOM_FACE)
        return;
    json_t *body = json_array();
    event_add(body, "WAIT", "{s:i,s:s}", "frames", WANDER_FRAMES, "units", "frames");
    event_add(body, "VARIABLE_MATH", "{s:s,s:s,s:s,s:i,s:i}", "vectorX", "T0", "operation", "set", "other",
              "rnd", "minValue", 0, "maxValue", GBS_DIRECTION_COUNT - 1);
    json_t *choice = event_add_switch(body, "T0");
    for (GbsDirection direction = GBS_DOWN; direction <= GBS_UP; direction++) {
        if (walks)
            add_blocked_walk(event_case(choice, (int)direction), "0", direction, 1);
        else
            add_facing(event_case(choice, (int)direction), "0", direction);
    }
    export_add_helper(exporter, script, walks ? "Wander" : "Look around",
                      walks ? "Waits, then tries one step in a random direction."
                            : "Waits, then faces a random direction.",
                      body, "$self$", NULL);
}

/* 1.x stops a walk upwards at row 1. */
static void translate_relative_walk(json_t *script, const GbsEvent *event, const char *actor) {
    int x = translate_clamped(event, "x", -UINT8_MAX, UINT8_MAX),
        y = translate_clamped(event, "y", -UINT8_MAX, UINT8_MAX);
    json_t *rows = value_number(y);
    if (y < 0)
        rows = value_of(rows, "max", value_of(value_number(1), "sub", value_property(actor, "ypos")));
    add_walk(script, "ACTOR_MOVE_RELATIVE", actor, value_number(x), rows, false);
}

static json_t *coordinate(Scope *scope, const GbsEvent *event, const char *number_key,
                          const char *variable_key) {
    return gbs_arg_info(event->command, variable_key) ? value_variable(scope_variable(scope, variable_key))
                                                      : value_number(translate_byte(event, number_key));
}

static void translate_placing(Scope *scope, json_t *script, const GbsEvent *event, ScopeActor subject) {
    json_t *x = coordinate(scope, event, "x", "vectorX"), *y = coordinate(scope, event, "y", "vectorY");
    if (event->command == GBS_ACTOR_MOVE_TO || event->command == GBS_ACTOR_MOVE_TO_VALUE)
        add_walk(script, "ACTOR_MOVE_TO", subject.id, x, y, false);
    else if (event->command == GBS_IF_ACTOR_AT_POSITION)
        translate_branches(scope, add_placing(script, "IF_ACTOR_AT_POSITION", subject.id, x, y), event);
    else
        add_placing(script, "ACTOR_SET_POSITION", subject.id, x, y);
    if (event->command == GBS_ACTOR_SET_POSITION && !subject.actor)
        export_add_trigger_silencing(scope, script, translate_byte(event, "x"), translate_byte(event, "y"));
}

/* ---- Directions and frames ---- */

static int frame_count(const Scope *scope, const GbsActor *actor) {
    return gbs_frame_count(export_sheet(scope->exporter, actor->sprite_id));
}

/* A static actor that is named by its id also shows the first frame of its direction. */
static void add_turn(Scope *scope, json_t *script, const GbsEvent *event, ScopeActor subject,
                     GbsDirection direction) {
    add_facing(script, subject.id, direction);
    if (!subject.actor || export_animation_of(subject.actor) != GBS_IS_POSED ||
        g_str_equal(gbs_string(event, "actorId"), "$self$"))
        return;
    static const int poses[] = {[GBS_DOWN] = 0, [GBS_UP] = 1, [GBS_RIGHT] = 2, [GBS_LEFT] = 3};
    event_add_for(script, "ACTOR_SET_FRAME", subject.id, "{s:o}", "frame",
                  value_number(poses[direction] * frame_count(scope, subject.actor) / 3));
}

static void translate_turn_to_value(Scope *scope, json_t *script, const GbsEvent *event, ScopeActor subject) {
    json_t *choice = event_label(event_add_switch(script, scope_variable(scope, "variable")),
                                 "Face down for 1, left for 2, right for 4, or else up");
    for (GbsDirection direction = GBS_DOWN; direction <= GBS_UP; direction++)
        add_turn(scope,
                 direction == GBS_UP ? event_else(choice) : event_case(choice, gbs_direction_mask(direction)),
                 event, subject, direction);
}

static void translate_get_direction(Scope *scope, json_t *script, const char *actor) {
    json_t *body = json_array();
    for (GbsDirection direction = GBS_DOWN; direction <= GBS_UP; direction++)
        event_add_set(event_then(add_if_facing(body, "0", direction)), "V0",
                      value_number(gbs_direction_mask(direction)));
    export_add_helper(scope->exporter, script, "Store direction",
                      "Stores 1 for down, 2 for left, 4 for right or 8 for up.", body, actor,
                      scope_variable(scope, "direction"));
}

static void translate_frame(Scope *scope, json_t *script, const GbsEvent *event, ScopeActor subject) {
    json_t *frame = coordinate(scope, event, "frame", "variable");
    if (subject.actor
            ? export_animation_of(subject.actor) == GBS_WALKS && frame_count(scope, subject.actor) > 3
            : scope->place.scene != NULL)
        export_note(scope->exporter, &scope->place,
                    "In version 4 the player, and an actor that can walk, stand in their first frame.");
    /* A posed sheet has gained a last frame, which must not count. */
    if (subject.actor && export_animation_of(subject.actor) == GBS_IS_POSED)
        frame = value_of(frame, "mod", value_number(frame_count(scope, subject.actor)));
    event_add_for(script, "ACTOR_SET_FRAME", subject.id, "{s:o}", "frame", frame);
}

/* ---- The player's sprite, which version 4 resets in each scene ---- */

const char *export_player_sprite_variable(Exporter *exporter) {
    return exporter->uses[GBS_PLAYER_SET_SPRITE]
               ? export_new_variable(exporter, "player sprite", "Player's sprite")
               : NULL;
}

static void add_player_sprite(Exporter *exporter, json_t *script, const GbsAsset *sheet) {
    event_add(script, "PLAYER_SET_SPRITE", "{s:s}", "spriteSheetId", export_player_sprite(exporter, sheet));
}

static void translate_player_sprite(Scope *scope, json_t *script, const GbsEvent *event) {
    Exporter *exporter = scope->exporter;
    const GbsAsset *sheet = export_sheet(exporter, gbs_string(event, "spriteSheetId"));
    if (!sheet) {
        export_note(exporter, &scope->place, "Its sprite sheet is missing, so it is left out.");
        return;
    }
    add_player_sprite(exporter, script, sheet);
    if (export_player_sprite_variable(exporter))
        event_add_set(script, export_player_sprite_variable(exporter), value_number(sheet->index + 1));
}

void export_add_player_sprite_restore(Exporter *exporter, json_t *script) {
    const GbsAssetList *sheets = &exporter->project->assets[GBS_SPRITE];
    for (int i = 0; i < sheets->count; i++) {
        if (!exporter->is_worn[i])
            continue;
        json_t *is_worn =
            value_of(value_variable(export_player_sprite_variable(exporter)), "eq", value_number(i + 1));
        add_player_sprite(exporter, event_then(event_add_if(script, is_worn)), sheets->items[i]);
    }
}

/* ---- By command ---- */

static bool translate_position_event(Scope *scope, json_t *script, const GbsEvent *event,
                                     ScopeActor subject) {
    switch (event->command) {
    case GBS_ACTOR_MOVE_TO:
    case GBS_ACTOR_MOVE_TO_VALUE:
    case GBS_ACTOR_SET_POSITION:
    case GBS_ACTOR_SET_POSITION_TO_VALUE:
    case GBS_IF_ACTOR_AT_POSITION:
        translate_placing(scope, script, event, subject);
        break;
    case GBS_ACTOR_MOVE_RELATIVE:
        translate_relative_walk(script, event, subject.id);
        break;
    case GBS_ACTOR_SET_POSITION_RELATIVE:
        add_placing(script, "ACTOR_SET_POSITION_RELATIVE", subject.id,
                    value_number(translate_clamped(event, "x", -UINT8_MAX, UINT8_MAX)),
                    value_number(translate_clamped(event, "y", -UINT8_MAX, UINT8_MAX)));
        break;
    case GBS_ACTOR_GET_POSITION: {
        const char *x = scope_variable(scope, "vectorX");
        event_add_for(script, "ACTOR_GET_POSITION", subject.id, "{s:s,s:s,s:s}", "vectorX", x, "vectorY",
                      scope_variable(scope, "vectorY"), "units", "tiles");
        break;
    }
    case GBS_ACTOR_SET_DIRECTION:
        add_turn(scope, script, event, subject, gbs_direction(event, "direction"));
        break;
    case GBS_ACTOR_SET_DIRECTION_TO_VALUE:
        translate_turn_to_value(scope, script, event, subject);
        break;
    case GBS_ACTOR_GET_DIRECTION:
        translate_get_direction(scope, script, subject.id);
        break;
    case GBS_IF_ACTOR_DIRECTION:
        translate_branches(scope, add_if_facing(script, subject.id, gbs_direction(event, "direction")),
                           event);
        break;
    default:
        return false;
    }
    return true;
}

static void translate_state_event(Scope *scope, json_t *script, const GbsEvent *event, ScopeActor subject) {
    switch (event->command) {
    case GBS_ACTOR_INVOKE:
        if (subject.actor)
            translate_invoked(scope, script, subject.actor);
        else
            export_note(scope->exporter, &scope->place,
                        "It names no actor that has a script to invoke, so it is left out.");
        break;
    case GBS_ACTOR_SET_FRAME:
    case GBS_ACTOR_SET_FRAME_TO_VALUE:
        translate_frame(scope, script, event, subject);
        break;
    case GBS_ACTOR_SET_MOVEMENT_SPEED:
        event_add_for(script, "ACTOR_SET_MOVEMENT_SPEED", subject.id, "{s:f}", "speed",
                      export_move_speed(translate_byte(event, "speed")));
        break;
    case GBS_ACTOR_SET_ANIMATION_SPEED: /* in version 4 a speed would also start a still actor's animation */
        if (!subject.actor || export_is_animated(subject.actor))
            event_add_for(script, "ACTOR_SET_ANIMATION_SPEED", subject.id, "{s:i}", "speed",
                          export_animation_speed(translate_byte(event, "speed")));
        break;
    case GBS_ACTOR_HIDE: /* version 4's own hiding leaves the actor in the way */
    case GBS_ACTOR_SHOW:
        event_add_for(script, event->command == GBS_ACTOR_HIDE ? "ACTOR_DEACTIVATE" : "ACTOR_ACTIVATE",
                      subject.id, "{}");
        break;
    case GBS_ACTOR_COLLISIONS_DISABLE:
        event_add_for(script, "ACTOR_COLLISIONS_DISABLE", subject.id, "{}");
        if (!subject.actor && scope->place.scene)
            export_note(scope->exporter, &scope->place,
                        "In version 4, walls and actors still block a player whose collisions are off.");
        break;
    case GBS_ACTOR_COLLISIONS_ENABLE:
        event_add_for(script, "ACTOR_COLLISIONS_ENABLE", subject.id, "{}");
        break;
    default:
        event_add_for(script, "ACTOR_EMOTE", subject.id, "{s:s+}", "emoteId", "emote-",
                      gbs_emote_name(translate_clamped(event, "emoteId", 0, GBS_EMOTE_COUNT - 1)));
        break;
    }
}

bool translate_actor_event(Scope *scope, json_t *script, const GbsEvent *event) {
    if (event->command == GBS_ACTOR_PUSH) {
        translate_push(scope, script, event);
    } else if (event->command == GBS_PLAYER_SET_SPRITE) {
        translate_player_sprite(scope, script, event);
    } else if (gbs_arg_info(event->command, "actorId")) {
        ScopeActor subject = scope_actor(scope, gbs_string(event, "actorId"));
        if (!subject.id)
            export_note(scope->exporter, &scope->place,
                        "This button script outlasts its scene. In scenes with too few actors, this event is "
                        "left out.");
        else if (!translate_position_event(scope, script, event, subject))
            translate_state_event(scope, script, event, subject);
    } else {
        return false;
    }
    return true;
}
