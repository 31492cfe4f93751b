/* What a 1.x script may do or is sure to do, judged from its events alone. */
#ifndef GBS_MODEL_FLOW_H
#define GBS_MODEL_FLOW_H

#include "gbs/model/walk.h"

typedef bool GbsEventTest(const GbsEvent *event);

/* Whether a live event passes the test, at any depth. Input and timer scripts run later, and do not count.
 * The first function looks at one event and its children. */
bool gbs_event_holds(const GbsEvent *event, GbsEventTest *test);
bool gbs_script_holds(const GbsScript *script, GbsEventTest *test);

/* Whether the event stops the script or jumps, so that the player may get control without the next event
 * having run. */
bool gbs_may_skip_rest(const GbsEvent *event);

/* Whether the player never gets control after the script, which changes scene or loops for ever. */
bool gbs_never_returns(const GbsScript *script);

/* Whether an actor may come to face another way in its picture: its sheet has directions, and it either is
 * not static or is turned by a script. */
bool gbs_actor_shows_direction(const GbsActor *actor);

/* Whether any event with this command in the actor's scene names the actor, directly or through a call. */
bool gbs_actor_is_named_by(const GbsActor *actor, GbsCommand command);

/* Whether a sheet has 3 or 6 frames, which are those of down, up and right. NULL has not. */
bool gbs_sheet_has_directions(const GbsAsset *sheet);

#endif
