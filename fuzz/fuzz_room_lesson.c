/* The input is a room lesson. If it is a good one, the designer does a few things to it, chosen by its bytes,
 * and what is then saved must open with the same rules. */
#include "support/room_teacher.h"
#include "teach/lesson.h"

#include <stdlib.h>

enum { ACTS = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Library *library;
    library = library ? library : library_read(NULL, 0, false);
    g_autoptr(RoomLesson) lesson =
        cw_is_room_lesson(data, size) ? cw_room_lesson_parse(data, size, "fuzz", NULL) : NULL;
    if (!lesson)
        return 0;
    Rng random = {0};
    for (size_t i = 0; i < size; i++)
        random.state = rng_mix(random.state + data[i]);
    for (int i = 0; i < ACTS; i++) {
        g_autoptr(json_t) order = random_lesson_order(&random);
        room_lesson_act(lesson, library, order, NULL);
    }
    g_auto(cw_buffer) file = room_lesson_format(lesson), rules = cw_room_lesson_rules(lesson);
    g_autoptr(RoomLesson) again = cw_room_lesson_parse(file.data, file.size, "saved", NULL);
    g_auto(cw_buffer) same = again ? cw_room_lesson_rules(again) : (cw_buffer){0};
    if (g_strcmp0((const char *)rules.data, (const char *)same.data) != 0)
        abort();
    return 0;
}
