/* The actors, triggers and events of a game, in plain GBS. Each file writes one kind of part, from what the
 * earlier stages have made; all words come from the story. The challenges have a folder of their own.
 *
 * Scripts keep to three rules, which make a game quick to prove. Flags are only ever set. Scratch variables
 * are zero between scripts. Nothing is random, and nothing depends on time. */
#ifndef GENERATE_SCRIPTS_SCRIPTS_H
#define GENERATE_SCRIPTS_SCRIPTS_H

#include "generate/scripts/assets.h"
#include "generate/scripts/variables.h"

typedef struct {
    TitleScreens pictures;
    GbsScene *logo, *title, *ending;
} Screens;

typedef struct Tools Tools;

typedef struct {
    /* What it reads: */
    const Blueprint *blueprint;
    const Progression *progression;
    const Library *library;
    const Cast *cast;
    const RoomScene *scenes;
    const Screens *screens;
    const Variables *variables;
    /* What it adds to: */
    Pool *memory;
    GbsProject *project;
    Assets *assets;
    Tools *tools;
    int (*spots_taken)[SPOT_KIND_COUNT]; /* by room */
    GbsActor **actors;                   /* by the blueprint's, once script_actors has made them */
    /* The part of the blueprint whose lines are being written, or NULL. */
    const Entry *owner;
} ScriptWriter;

static inline ScriptWriter script_writer_for(const ScriptWriter *writer, const Entry *owner) {
    ScriptWriter copy = *writer;
    copy.owner = owner;
    return copy;
}

/* titles.c */
void script_titles(const ScriptWriter *writer);
void script_ending(const ScriptWriter *writer);

/* menu.c: what Select and Start do. goals.h has the parts that follow the quest. */
void script_whereabouts(const ScriptWriter *writer, int room);
/* Takes the rooms' scripts off B and Select in the scenes that are visited from a room, such as the map. */
void script_release_buttons(const ScriptWriter *game);
void script_start_menu(const ScriptWriter *writer, GbsScript *script);

/* ways.c: exits, gates, shortcuts and one-way links. */
void script_ways(const ScriptWriter *game);
/* An actor that stands in a link until the link is opened. */
GbsActor *script_blocker(const ScriptWriter *writer, int room, int link, const StoryThing *who);

/* doors.c. It comes last, and takes the triggers that are left. */
void script_shut_doors(const ScriptWriter *game);

/* tools.c. The mechanic whose tool a key is, or NULL. */
const Mechanic *script_tool_of(const ScriptWriter *writer, int key);
Tools *script_list_tools(const ScriptWriter *game);
/* Gives a room its script for B, and returns it for the room's gates; NULL in a game without tools. */
GbsScript *script_tool_button(const ScriptWriter *writer, int room);
/* For that script: returns the list that runs if the player has the gate's tool and stands near. */
GbsScript *script_if_tool_reaches(const ScriptWriter *writer, GbsScript *script, int room, int link,
                                  const GbsActor *gate);
/* For a board that has no tool: `script` is to use one where there is nothing to use it on. */
void script_idle_tools(const ScriptWriter *writer, GbsScript *script, int room);
/* Finishes all those, once the rooms have their other actors. */
void script_tool_uses(const ScriptWriter *game);

/* actors.c, with cutscenes.c, side_quests.c and town.c for the longer parts. */
typedef struct {
    const ScriptWriter *writer;
    int index;
    const Actor *planned;
    const ActorCast *cast;
    const char *done;
    const SceneSpot *spot;
    GbsActor *actor;
} Performer;

void script_actors(const ScriptWriter *game);
/* `thief` may be NULL. */
/* For a plot that opens with a scene of its own: the blueprint's "opening", if it has one. */
void script_own_opening(const ScriptWriter *writer, GbsScript *script);
void script_opening(const Performer *mentor, const Performer *thief);
void script_thief(const Performer *part);
void script_mentor(const Performer *part);
void script_villain_visit(const Performer *part);
void script_fetcher(const Performer *part);
void script_lost_item(const Performer *part);
void script_trader(const Performer *part);
void script_treasure(const Performer *part);
void script_shopkeeper(const Performer *part);
void script_innkeeper(const Performer *part);

/* plot.c. The first comes after all other scripts, as it puts the beats in the way of their changes of scene.
 */
void script_plot(const ScriptWriter *game);
void script_task(const Performer *part);

/* restoration.c. The first comes last of all, as it copies whole scenes. It returns each room's blighted
 * twin, or NULL for a room with none. */
GbsScene *const *script_restoration(const ScriptWriter *game);
/* Gives a battle's backdrop the blight's colours, if it can only be fought under the blight. */
void script_blight_backdrop(const ScriptWriter *writer, const Challenge *battle, Scenery *backdrop);
void script_tunnel(const Performer *part);

#endif
