/* Events whose arguments are each in range, and which still cannot do what they say. */
#include "builder/arguments.h"
#include "gbs/model/event.h"

#include <string.h>

static bool note_label(const GbsPlace *place, void *has_label) {
    *(bool *)has_label |= place->event->command == GBS_DEFINE_LABEL;
    return true;
}

/* Only a jump to a label leads past an event that ends the script. */
static void check_followers(cw_builder *builder, const GbsPlace *place) {
    GbsPlace follower = *place;
    bool has_label = false;
    follower.event = place->event->next;
    while (follower.event && follower.event->command == GBS_COMMENT)
        follower.event = follower.event->next;
    if (!follower.event)
        return;
    gbs_walk_script(place, &(GbsScript){.first = (GbsEvent *)follower.event}, note_label, &has_label);
    if (!has_label)
        builder_fail(builder, &follower, "it would never run, because \"%s\" before it ends the script",
                     gbs_event_title(place->event));
}

static void check_cases(cw_builder *builder, const GbsPlace *place) {
    const char *first_key[UINT8_MAX + 1] = {0};
    for (int i = 0; i < gbs_int(place->event, "choices"); i++) {
        const char *key = argument_run_key(builder->memory, "value#", i);
        uint8_t value = (uint8_t)gbs_int(place->event, key);
        if (first_key[value])
            builder_fail(builder, place, "\"%s\" and \"%s\" are both %d, so the second case would never run",
                         first_key[value], key, value);
        first_key[value] = key;
    }
}

static void check_random_range(cw_builder *builder, const GbsPlace *place) {
    int least = gbs_int(place->event, "minValue"), most = gbs_int(place->event, "maxValue");
    if (least > most)
        builder_fail(builder, place, "\"minValue\" is %d, which is above \"maxValue\", %d", least, most);
}

/* The player's frames are not known, because a script can change the player's sprite. */
static void check_frame(cw_builder *builder, const GbsPlace *place) {
    const char *id = gbs_string(place->event, "actorId");
    const GbsActor *actor = strcmp(id, GBS_SELF) ? gbs_find_actor(place->scene, id) : place->actor;
    if (actor)
        builder_check_frame(builder, place, gbs_find_asset(builder->project, GBS_SPRITE, actor->sprite_id),
                            gbs_int(place->event, "frame"));
}

void builder_check_effect(cw_builder *builder, const GbsPlace *place) {
    GbsCommand command = place->event->command;
    if (gbs_command_info(command)->traits & GBS_ENDS_SCRIPT)
        check_followers(builder, place);
    else if (command == GBS_SWITCH)
        check_cases(builder, place);
    else if (command == GBS_VARIABLE_MATH)
        check_random_range(builder, place);
    else if (command == GBS_ACTOR_SET_FRAME)
        check_frame(builder, place);
}
