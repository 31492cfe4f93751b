/* The camera, fades, the overlay and sound. */
#include "export/translate.h"

#include <string.h>

enum { SLOWEST_GLIDE = 5, SLOWEST_FADE = 6, SHAKE_PIXELS = 5, HIGHEST_BEEP = 8 };

/* In pixels a frame; 0 is at once. */
static double camera_speed(const GbsEvent *event) {
    int speed = translate_clamped(event, "speed", 0, SLOWEST_GLIDE);
    return speed ? 1.0 / (1 << (speed - 1)) : 0;
}

static int up_to(const GbsEvent *event, const char *key, int most) {
    return MAX(MIN(translate_byte(event, key), most), 0);
}

static void translate_camera_move(const GbsScene *scene, json_t *script, const GbsEvent *event) {
    int width = !scene ? GBS_MAX_SIDE : scene->stated_width > 0 ? scene->stated_width : scene->width;
    int height = !scene ? GBS_MAX_SIDE : scene->stated_height > 0 ? scene->stated_height : scene->height;
    event_add(script, "CAMERA_MOVE_TO", "{s:o,s:o,s:f,s:s}", "x",
              value_number(up_to(event, "x", width - GBS_SCREEN_COLUMNS)), "y",
              value_number(up_to(event, "y", height - GBS_SCREEN_ROWS)), "speed", camera_speed(event),
              "units", "tiles");
}

static void translate_overlay(const Exporter *exporter, json_t *script, const GbsEvent *event) {
    int x = up_to(event, "x", GBS_SCREEN_COLUMNS), y = up_to(event, "y", GBS_SCREEN_ROWS);
    if (event->command == GBS_OVERLAY_MOVE_TO) {
        /* Each speed of version 4 is the next slower one of 1.x, and it has none as fast as 1. */
        int speed = translate_clamped(event, "speed", 0, SLOWEST_GLIDE);
        event_add(script, "OVERLAY_MOVE_TO", "{s:i,s:i,s:i}", "x", x, "y", y, "speed",
                  speed > 1 ? speed - 1 : speed);
        return;
    }
    const char *color = strcmp(gbs_string(event, "color"), "white") == 0 ? "white" : "black";
    /* Version 4 paints only the part that is on the screen, and a move may bring in the rest. */
    if ((x || y) && exporter->uses[GBS_OVERLAY_MOVE_TO])
        event_label(event_add(script, "OVERLAY_SHOW", "{s:s,s:i,s:i}", "color", color, "x", 0, "y", 0),
                    "Paint the whole overlay");
    event_add(script, "OVERLAY_SHOW", "{s:s,s:i,s:i}", "color", color, "x", x, "y", y);
}

static void translate_music(Scope *scope, json_t *script, const GbsEvent *event) {
    const GbsAsset *song = gbs_find_asset(event->project, GBS_SONG, gbs_string(event, "musicId"));
    if (!song || song->state != GBS_FILE_OK) {
        export_note(scope->exporter, &scope->place, "Its song is missing, so it is left out.");
        return;
    }
    event_add(script, "MUSIC_PLAY", "{s:s}", "musicId", export_id(scope->exporter, song, song->id));
    if (!gbs_flag(event, "loop"))
        export_note(scope->exporter, &scope->place,
                    "Version 4 repeats every song, and this one was to play once.");
}

static void translate_sound(json_t *script, const GbsEvent *event) {
    const char *type = gbs_string(event, "type");
    bool is_tone = strcmp(type, "tone") == 0, is_beep = !is_tone && strcmp(type, "crash") != 0;
    json_t *sound =
        event_add(script, "SOUND_PLAY_EFFECT", "{s:s,s:f,s:b,s:s}", "type", is_beep ? "beep" : type,
                  "duration", translate_seconds(event, "duration"), "wait", true, "priority", "medium");
    double pitch = gbs_real(event, "pitch"), hertz = gbs_real(event, "frequency");
    if (is_tone)
        event_put(sound, "frequency", json_integer((int)CLAMP(hertz, 1, UINT16_MAX)));
    if (is_beep)
        event_put(sound, "pitch", json_integer((int)CLAMP(pitch, 1, HIGHEST_BEEP)));
}

bool translate_screen_event(Scope *scope, json_t *script, const GbsEvent *event) {
    switch (event->command) {
    case GBS_CAMERA_MOVE_TO:
        translate_camera_move(scope->place.scene, script, event);
        break;
    case GBS_CAMERA_LOCK:
        event_add(script, "CAMERA_LOCK", "{s:f,s:[s,s]}", "speed", camera_speed(event), "axis", "x", "y");
        break;
    case GBS_CAMERA_SHAKE:
        event_add(script, "CAMERA_SHAKE", "{s:f,s:s,s:s,s:o}", "time", translate_seconds(event, "time"),
                  "units", "time", "shakeDirection", "horizontal", "magnitude", value_number(SHAKE_PIXELS));
        break;
    case GBS_FADE_OUT:
    case GBS_FADE_IN:
        event_add(script, event->name + strlen("EVENT_"), "{s:i}", "speed",
                  translate_clamped(event, "speed", 1, SLOWEST_FADE));
        break;
    case GBS_OVERLAY_SHOW:
    case GBS_OVERLAY_MOVE_TO:
        translate_overlay(scope->exporter, script, event);
        break;
    case GBS_OVERLAY_HIDE:
    case GBS_HIDE_SPRITES:
    case GBS_SHOW_SPRITES:
    case GBS_MUSIC_STOP:
        event_add_bare(script, event->name + strlen("EVENT_"));
        break;
    case GBS_MUSIC_PLAY:
        translate_music(scope, script, event);
        break;
    case GBS_SOUND_PLAY_EFFECT:
        translate_sound(script, event);
        break;
    default:
        return false;
    }
    return true;
}
