/* A picture for each room. Choosing the templates is the last stage that fills in the blueprint's map, and
 * making the scenes is the first that builds the project. */
#ifndef GENERATE_SCENES_SCENES_H
#define GENERATE_SCENES_SCENES_H

#include "blueprint/actors.h"
#include "content/template/scenery.h"
#include "content/title/title.h"
#include "gbs/build/build.h"
#include "generate/plan/plan.h"
#include "mechanics/solve/solve.h"

/* What a room's picture depends on. */
typedef struct {
    Blueprint *blueprint;
    const Progression *progression;
    const Library *library;
    bool exact; /* imported scenes do not vary */
} SceneSource;

typedef struct {
    Scenery *scenery; /* its exits are in the order of the room's links */
    const Template *template;
    const struct Invocation *drawn; /* NULL unless the template is an imported scene */
    GbsScene *scene;
    const Board *board; /* NULL unless its challenge is a mechanic */
    Solution solution;
} RoomScene;

/* templates.c: gives each room a template and a name, and each edge the place of its opening. */
bool scenes_choose_templates(const SceneSource *source, cw_error *error);
/* templates.c: takes away a room's template, and its name if that only describes the template. */
void scenes_forget_template(const Library *library, Room *room);
/* Whether it is not meant for the look of the room's region. */
bool scenes_has_foreign_template(const Library *library, const Blueprint *blueprint, const Room *room);

/* scenes.c: adds a scene for each room, and returns them by room. */
const RoomScene *scenes_make(Pool *memory, const SceneSource *source, Story *tale, GbsProject *project,
                             cw_error *error);
/* Where a link meets one of its rooms. */
const SceneExit *scenes_exit(const RoomScene *scenes, const Blueprint *blueprint, int room, int link);
const SceneSpot *scenes_actor_spot(const RoomScene *scenes, const Blueprint *blueprint, int actor);
/* A scene with a background of its own, in colour. `file` names the background. */
GbsScene *scenes_add_scenery(GbsProject *project, const char *file, const char *name, const Scenery *scenery);
GbsScene *scenes_add_screen(GbsProject *project, const char *file, const char *name,
                            const TitleScreen *screen);
SpotKind scenes_spot_for(ActorKind kind);

/* editor.c: lays the scenes out for the editor: the map, below a row of titles and battles. */
void scenes_arrange(const RoomScene *scenes, const Blueprint *blueprint, GbsProject *project);
/* symbols.c: keeps names apart for GB Studio 4. */
void scenes_make_names_distinct(GbsProject *project);

#endif
