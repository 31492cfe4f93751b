#include "gbs/model/values.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { LARGEST_INT = 1000000 };

bool gbs_value_number(const json_t *value, double *number) {
    const char *type = json_string_value(json_object_get(value, "type"));
    if (type && (strcmp(type, "true") == 0 || strcmp(type, "false") == 0)) {
        *number = type[0] == 't';
        return true;
    }
    if (type && strcmp(type, "number") == 0) {
        value = json_object_get(value, "value");
    }
    if (json_is_number(value)) {
        *number = json_number_value(value);
        return true;
    }
    const char *text = json_string_value(value);
    if (!text) {
        return false;
    }
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && isfinite(*number);
}

int gbs_value_int(const json_t *value, int otherwise) {
    double number = 0;
    if (!gbs_value_number(value, &number)) {
        return otherwise;
    }
    return (int)CLAMP(number, -LARGEST_INT, LARGEST_INT);
}

const char *gbs_value_string(const json_t *value, const char *otherwise) {
    const char *text = json_string_value(json_is_object(value) ? json_object_get(value, "value") : value);
    return text ? text : otherwise;
}

bool gbs_value_truth(const json_t *value) {
    if (json_is_string(value)) {
        return json_string_length(value) > 0;
    }
    if (json_is_number(value)) {
        return json_number_value(value) != 0;
    }
    return value && !json_is_false(value) && !json_is_null(value);
}

const char *gbs_plain_variable(const char *name) {
    while (name[0] == '0' && g_ascii_isdigit(name[1])) {
        name++;
    }
    return name[0] == '\0' ? "0" : name;
}

int gbs_move_speed_from_pixels(double pixels) {
    static const double halfway[] = {0.75, 1.5, 3, 6};
    int speed = 0;
    while (speed < (int)G_N_ELEMENTS(halfway) && pixels >= halfway[speed]) {
        speed++;
    }
    return speed;
}

int gbs_anim_speed_from_mask(int mask) {
    int speed = 0;
    for (int slowest = 127; speed < 4 && mask < slowest; slowest /= 2) {
        speed++;
    }
    return speed;
}
