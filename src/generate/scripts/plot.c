/* Ties the plot's beats into the game. The beats at one point are played as a run of scenes, and the changes
 * of scene that pass the point lead to that run until it has been seen. While a task is due, they lead back.
 */
#include "generate/scripts/beats.h"

#include "gbs/model/event.h"
#include "generate/plan/choice.h"
#include "generate/scripts/goals.h"
#include "generate/scripts/rope.h"

/* A beat's first scene, and the list with which its last one ends. */
typedef struct {
    Stage first;
    GbsScript *end;
    const char *flag; /* that it depends on, or NULL */
    bool flag_value;
} Cutscene;

typedef struct {
    const ScriptWriter *game;
    const Staging *staging;
    bool home_blighted, lair_blighted; /* at this step of the plot */
    Cutscene *run;
    int run_length;
    const char *exit_taken; /* during a run on the way out of a room: the exit's number, from 1 */
    bool is_roped;          /* the way to the present run's point */
} Director;

static ScriptWriter writer_of(const ScriptWriter *game, const StagedBeat *beat) {
    return script_writer_for(game, &game->blueprint->beats[beat->index].entry);
}

/* The point's room, unless it is too cramped for a cast: then one on the way to it. A beat on the way into a
 * puzzle is played outside it. With `blighted`, a room outdoors that has both states. */
static int good_stage_near(const ScriptWriter *game, const Point *point, bool blighted) {
    enum { COST_OF_A_STEP = 600, COST_OF_A_BOARD = 900, MOST_TRIED = 3 };
    const Blueprint *blueprint = game->blueprint;
    int room = point->room;
    int board_cost = point->kind == POINT_ENTERING && room != blueprint->goal ? COST_OF_A_BOARD : 0;
    Choice best = NO_CHOICE;
    for (int tried = 0; tried < MOST_TRIED;) {
        if (room != blueprint->goal &&
            (!blighted || (game->cast->staging->blighted[room] && blueprint->rooms[room].outside == NONE)))
            choice_offer(&best, room,
                         -kit_find_marks(game, room).awkwardness -
                             board_cost * room_has_board(blueprint, room) - COST_OF_A_STEP * tried++);
        int link = game->progression->rooms[room].entered_by;
        if (link == NONE)
            break;
        room = link_other_room(&blueprint->links[link], room);
    }
    return best.index == NONE ? blueprint->start : best.index;
}

static int room_of(const Director *director, const StagedBeat *beat, PlotPlace place) {
    const Blueprint *blueprint = director->game->blueprint;
    const Staging *staging = director->staging;
    if (place == PLACE_SOURCE && staging->plot->climax != NONE)
        return good_stage_near(director->game, staging->beats[staging->plot->climax].point, true);
    if (place != PLACE_HERE)
        return place == PLACE_LAIR ? blueprint->goal : blueprint->start;
    return good_stage_near(director->game, beat->point, false);
}

static Stage open_stage(const Director *director, const StagedBeat *beat, const ScriptWriter *writer,
                        int room, StageMarks marks) {
    const Blueprint *blueprint = writer->blueprint;
    bool is_lair = room == blueprint->goal;
    bool blighted =
        is_lair ? director->lair_blighted : director->home_blighted && director->staging->blighted[room];
    const char *song =
        beat->plan->at == AT_ENDING ? ENDING_SONG
        : is_lair                   ? LAIR_SONG
        : blighted                  ? BLIGHT_SONG
                   : blueprint->songs[blueprint->regions[blueprint->rooms[room].region].song].entry.id;
    Stage stage = stage_new(writer, room, marks);
    stage.song = song;
    stage.villains_song = beat->plan->at == AT_ENDING ? song : VILLAIN_SONG;
    if (blighted)
        restoration_show_blight(writer, stage.scene, room);
    return stage;
}

static void add_to_run(Director *director, Cutscene cutscene) {
    *pool_append(director->game->memory, director->run, director->run_length) = cutscene;
}

static void write_beat(Director *director, const StagedBeat *beat) {
    const PlotBeat *plan = beat->plan;
    ScriptWriter writer = writer_of(director->game, beat);
    Cutscene cutscene = {.flag = plan->flag == NONE ? NULL : writer.variables->flags[plan->flag],
                         .flag_value = plan->flag_value};
    Stage stage = {0};
    for (const PlotStep *step = plan->steps.items; step < plan->steps.items + plan->steps.count; step++) {
        if (step->kind == PLOT_SCENE) {
            const Stage previous = stage;
            int room = room_of(director, beat, (PlotPlace)step->value);
            stage = open_stage(director, beat, &writer, room, kit_find_marks(&writer, room));
            stage_add_cast(&stage, step, &previous);
            if (cutscene.end)
                stage_cut_to(cutscene.end, &stage);
            else
                cutscene.first = stage;
            cutscene.end = stage.scene->script;
            if (!previous.scene && beat == director->staging->beats && plan->at == AT_OPENING)
                script_own_opening(director->game, cutscene.end);
        }
        stage_write_step(&stage, cutscene.end, step);
        if (step->kind == PLOT_BLIGHT || step->kind == PLOT_RESTORE)
            director->home_blighted = step->kind == PLOT_BLIGHT;
        director->lair_blighted &= step->kind != PLOT_RESTORE || plan->at != AT_ENDING;
    }
    add_to_run(director, cutscene);
}

typedef struct {
    int room;
    StageMarks marks;
    const StoryThing *shown;
    const char *flag; /* on which it depends, or NULL */
} Sight;

static void revisit(Director *director, const StagedBeat *beat, Sight sight, const char *situation,
                    StoryFacts facts) {
    ScriptWriter writer = writer_of(director->game, beat);
    Stage stage = open_stage(director, beat, &writer, sight.room, sight.marks);
    stage_add_bystanders(&stage, &sight.shown, 1, GBS_MAX_FRAMES - sight.shown->frames);
    const GbsActor *actor = kit_actor(&writer, stage.scene, sight.shown, stage.marks.marks[1]);
    GbsScript *script = stage.scene->script;
    gbs_wait(script, 0.5);
    gbs_emote(script, facts.person ? actor->id : GBS_PLAYER, facts.person ? EMOTE_LOVE : EMOTE_MUSIC);
    facts.region = kit_region(&writer, sight.room);
    kit_say(&writer, script, situation, facts);
    add_to_run(director, (Cutscene){stage, script, sight.flag, true});
}

/* A gate from the middle of the route, everyone whose side quest was finished, and where the blight was
 * lifted. */
static void write_revisits(Director *director, const StagedBeat *beat) {
    const ScriptWriter *game = director->game;
    const Progression *progression = game->progression;
    int key = NONE;
    for (int i = 0; i < progression->key_count; i++)
        if (!game->blueprint->keys[progression->keys[i]].used_up &&
            (key == NONE || 2 * i < progression->key_count))
            key = progression->keys[i];
    int gate = key == NONE
                   ? NONE
                   : progression_gate_for(progression, game->blueprint, game->blueprint->keys[key].first);
    if (gate != NONE && game->variables->opened[gate]) {
        int room = progression_near_room(progression, game->blueprint, gate);
        const StoryKey *lock = &game->cast->keys[key];
        revisit(
            director, beat,
            (Sight){room, kit_find_gate_marks(game, room, gate), lock->item, game->variables->opened[gate]},
            "ending_gate", (StoryFacts){.key = lock->item, .gate = lock->gate});
    }
    for (int i = 0; i < game->blueprint->actor_count; i++) {
        const Actor *actor = &game->blueprint->actors[i];
        const StoryThing *who = game->cast->actors[i].who;
        if (actor->kind == ACTOR_FETCHER || (actor->kind == ACTOR_TRADER && !game->cast->actors[i].gift))
            revisit(director, beat,
                    (Sight){actor->room, kit_find_marks(game, actor->room), who, game->variables->done[i]},
                    "ending_thanks", (StoryFacts){.speaker = who, .person = who});
    }
    if (director->staging->plot->climax == NONE)
        return;
    int source = room_of(director, beat, PLACE_SOURCE);
    revisit(director, beat,
            (Sight){source, kit_find_marks(game, source), game->cast->premise->macguffin, NULL},
            "ending_restored", (StoryFacts){0});
}

/* Each task from `first` on that is due at the same point and not done. `sure` is for when none can be. */
static void remind(const ScriptWriter *game, GbsScript *script, int first, bool sure) {
    const Staging *staging = game->cast->staging;
    for (int i = first; i < staging->count && staging->beats[i].point == staging->beats[first].point; i++) {
        const StagedBeat *task = &staging->beats[i];
        if (task->actor != NONE)
            goals_tell_task(game, task,
                            sure ? script
                                 : gbs_then(gbs_if_false(script, game->variables->done[task->actor])));
    }
}

static bool begins_run(const Staging *staging, int beat) {
    return beat == 0 || !staging_is_with_next(staging, beat - 1);
}

static bool has_tasks(const Staging *staging, int first) {
    for (int i = first; i < staging->count && staging->beats[i].point == staging->beats[first].point; i++)
        if (staging->beats[i].actor != NONE)
            return true;
    return false;
}

void script_task(const Performer *part) {
    const Staging *staging = part->writer->cast->staging;
    const StagedBeat *beat = staging_beat_of(staging, part->planned);
    const char *const *played = part->writer->variables->played;
    int first = (int)(beat - staging->beats);
    while (!begins_run(staging, first))
        first--;
    if (first > 0)
        gbs_actor(gbs_then(gbs_if_false(part->actor->start_script, played[first - 1])), GBS_ACTOR_HIDE,
                  part->actor->id);
    kit_hide_if(part->actor, beat->plan->waiter_goes ? part->done : played[first]);
    Stage stage = {writer_of(part->writer, beat), part->planned->room, part->actor->scene,
                   .actors = {GBS_PLAYER}};
    const StoryThing *const *things = part->writer->cast->premise->parts;
    for (int other = LEAD_MENTOR; other < PLOT_MOST_PARTS; other++)
        stage.actors[other] = things[other] == part->cast->who ? part->actor->id : NULL;
    GbsEvent *found = gbs_if_false(part->actor->script, part->done);
    gbs_change(gbs_then(found), GBS_SET_TRUE, part->done);
    stage_write_steps(&stage, gbs_then(found), beat->plan->steps);
    stage.introduced = 0;
    stage_write_steps(&stage, gbs_else(found), beat->plan->again);
}

/* Whether a run that begins at this exit ends there, and not where the room was first entered. */
static bool resumes_at(const ScriptWriter *game, const Point *point, int link) {
    return point->kind == POINT_LEAVING && !game->blueprint->links[link].one_way &&
           link != game->progression->rooms[point->room].entered_by;
}

/* Where the player is when the run is over. It is never beyond an exit, which may lead to the next point. */
static void resume(const Director *director, GbsScript *script, const Point *point) {
    const ScriptWriter *game = director->game;
    const Room *room = &game->blueprint->rooms[point->room];
    for (int i = 0; i < room->link_count; i++) {
        if (!resumes_at(game, point, room->links[i]))
            continue;
        GbsEvent *taken = gbs_if_value(script, director->exit_taken, "==", i + 1);
        gbs_change(gbs_then(taken), GBS_SET_FALSE, director->exit_taken);
        kit_arrive(game, gbs_then(taken), point->room, room->links[i]);
        script = gbs_else(taken);
    }
    if (point->kind != POINT_ENDING) {
        kit_return_to(game, script, point->room);
        return;
    }
    const TitleScreens *pictures = &game->screens->pictures;
    gbs_put_int(gbs_switch_scene(script, game->screens->ending, pictures->ending_cast[0].x,
                                 pictures->ending_cast[0].y, GBS_DOWN),
                "fadeSpeed", 4);
}

/* Cuts to the first cutscene from `next` on whose condition holds. */
static void go_on(const Director *director, GbsScript *script, int next, const Point *point) {
    for (; next < director->run_length; next++) {
        const Cutscene *cutscene = &director->run[next];
        if (!cutscene->flag) {
            stage_cut_to(script, &cutscene->first);
            return;
        }
        GbsEvent *test = (cutscene->flag_value ? gbs_if_true : gbs_if_false)(script, cutscene->flag);
        stage_cut_to(gbs_then(test), &cutscene->first);
        script = gbs_else(test);
    }
    resume(director, script, point);
}

/* `otherwise` is copied, and may be NULL. */
static GbsScript *if_tasks_done(const ScriptWriter *game, GbsScript *script, int first,
                                const GbsScript *otherwise) {
    const Staging *staging = game->cast->staging;
    for (int i = first; i < staging->count && staging->beats[i].point == staging->beats[first].point; i++)
        if (staging->beats[i].actor != NONE) {
            GbsEvent *done = gbs_if_true(script, game->variables->done[staging->beats[i].actor]);
            if (otherwise)
                gbs_append_copy(gbs_else(done), otherwise);
            script = gbs_then(done);
        }
    return script;
}

static void tell_tasks_due(const ScriptWriter *game, GbsScript *script, int first) {
    ScriptWriter writer = writer_of(game, &game->cast->staging->beats[first]);
    kit_say(&writer, script, "task_due", (StoryFacts){0});
    remind(game, script, first, false);
}

/* While a task is due, a rope hangs across the way into its point. Returns whether there was space for it. */
static bool rope_off(const ScriptWriter *game, int first) {
    const StagedBeat *beat = &game->cast->staging->beats[first];
    ScriptWriter writer = writer_of(game, beat);
    int link = game->progression->rooms[beat->point->room].entered_by;
    int room = link_other_room(&game->blueprint->links[link], beat->point->room);
    Rope rope = rope_add(&writer, room, link);
    if (rope.count == 0)
        return false;
    GbsEvent *is_set = gbs_if_true(rope.parts[0]->start_script, game->variables->played[first - 1]);
    rope_lift(&rope, gbs_else(is_set));
    GbsScript *undone = gbs_script_new(game->project);
    rope_keep_clear(&rope, undone);
    rope_lift(&rope, if_tasks_done(game, gbs_then(is_set), first, undone));
    for (int i = 0; i < rope.count; i++)
        tell_tasks_due(game, rope.parts[i]->script, first);
    const Staging *staging = game->cast->staging;
    for (const StagedBeat *task = beat; task < staging->beats + staging->count && task->point == beat->point;
         task++)
        if (task->actor != NONE && game->blueprint->actors[task->actor].room == room)
            rope_lift(&rope, if_tasks_done(game, game->actors[task->actor]->script, first, NULL));
    return true;
}

/* Returns the list that runs if no task is left. */
static GbsScript *turn_back(const ScriptWriter *game, GbsScript *script, int first, bool is_roped) {
    const Staging *staging = game->cast->staging;
    const Point *point = staging->beats[first].point;
    ScriptWriter writer = writer_of(game, &staging->beats[first]);
    const char *label = gbs_keep(game->project, "ready for %s", writer.owner->id);
    gbs_goto(if_tasks_done(game, script, first, NULL), label);
    int link = game->progression->rooms[point->room].entered_by;
    if (!is_roped)
        tell_tasks_due(game, script, first);
    kit_arrive(game, script, link_other_room(&game->blueprint->links[link], point->room), link);
    gbs_define_label(script, label);
    return script;
}

static void note_exit(const Director *director, GbsScript *script, const Point *point, const char *target) {
    const ScriptWriter *game = director->game;
    const Room *room = &game->blueprint->rooms[point->room];
    for (int i = 0; i < room->link_count; i++) {
        int other = link_other_room(room_link(game->blueprint, point->room, i), point->room);
        if (resumes_at(game, point, room->links[i]) && g_str_equal(game->scenes[other].scene->id, target))
            gbs_set(script, director->exit_taken, i + 1);
    }
}

static void divert(const Director *director, GbsEvent *change, int first) {
    const ScriptWriter *game = director->game;
    const Point *point = director->staging->beats[first].point;
    const char *played = game->variables->played[first];
    GbsScript *original = gbs_script_new(game->project);
    json_object_update(gbs_add(original, GBS_SWITCH_SCENE)->args, change->args);
    GbsScript *script = kit_divert(change, played);
    if (point->kind == POINT_LEAVING) {
        GbsEvent *has_key = gbs_if_true(script, game->variables->found[point->key]);
        script = gbs_then(has_key);
        gbs_append_copy(gbs_else(has_key), original);
    }
    if (has_tasks(director->staging, first))
        script = turn_back(game, script, first, director->is_roped);
    gbs_change(script, GBS_SET_TRUE, played);
    note_exit(director, script, point, gbs_string(original->first, "sceneId"));
    go_on(director, script, 0, point);
}

/* The changes of scene that pass a point. */
static GPtrArray *find_passes(const ScriptWriter *game, const Point *point) {
    const Blueprint *blueprint = game->blueprint;
    const GbsScene *scene = game->scenes[point->room].scene;
    if (point->kind == POINT_OPENING)
        return kit_find_switches(game->screens->title, scene, false);
    if (point->kind == POINT_ENDING)
        return kit_find_switches(scene, game->screens->ending, false);
    GPtrArray *passes = g_ptr_array_new();
    int door = game->progression->rooms[point->room].entered_by;
    for (int room = 0; room < blueprint->room_count; room++) {
        const GbsScene *other = game->scenes[room].scene;
        int link = room_link_to(blueprint, point->room, room);
        if (link == NONE)
            continue;
        if (point->kind == POINT_LEAVING)
            g_ptr_array_extend_and_steal(passes, kit_find_switches(scene, other, true));
        else if (link == door || !game->cast->staging->unavoidable[door])
            g_ptr_array_extend_and_steal(passes, kit_find_switches(other, scene, true));
    }
    return passes;
}

static void write_run(Director *director, int first, GPtrArray *passes) {
    const Staging *staging = director->staging;
    const Point *point = staging->beats[first].point;
    int next = first;
    director->run = NULL, director->run_length = 0;
    for (; next < staging->count && staging->beats[next].point == point; next++)
        if (staging->beats[next].plan->revisits)
            write_revisits(director, &staging->beats[next]);
        else if (staging->beats[next].actor == NONE)
            write_beat(director, &staging->beats[next]);
    for (int i = 0; i < director->run_length; i++) {
        if (i == director->run_length - 1 && next < staging->count)
            remind(director->game, director->run[i].end, next, true);
        go_on(director, director->run[i].end, i + 1, point);
    }
    for (guint i = 0; i < passes->len; i++)
        divert(director, passes->pdata[i], first);
}

/* One change of scene may pass two points. The later one diverts what is left of it inside the earlier one's
 * test. */
void script_plot(const ScriptWriter *game) {
    const Staging *staging = game->cast->staging;
    bool has_blight = staging->plot->climax != NONE;
    Director director = {game, staging, has_blight && !staging->plot->starts_well, has_blight, .run = NULL};
    for (int i = 0; i < staging->count; i++) {
        if (!begins_run(staging, i))
            continue;
        const Point *point = staging->beats[i].point;
        const Room *room = &game->blueprint->rooms[point->room];
        for (int k = 0; k < room->link_count && !director.exit_taken; k++)
            if (resumes_at(game, point, room->links[k]))
                director.exit_taken = variables_add(game->project, "Exit taken");
        g_autoptr(GPtrArray) passes = find_passes(game, point);
        director.is_roped = point->kind == POINT_ENTERING && has_tasks(staging, i) && rope_off(game, i);
        write_run(&director, i, passes);
    }
}
