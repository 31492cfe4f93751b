#include "generate/scripts/beats.h"

enum { WALKING_SPEED = 2 };

static const StoryThing *thing_of(const Stage *stage, int part) {
    return stage->writer.cast->premise->parts[part];
}

/* The culprit is one of the suspects. */
static int own_part(const Stage *stage, int part) {
    const StoryPremise *premise = stage->writer.cast->premise;
    return part == PART_CULPRIT ? premise->plot->suspects[mystery_solve(&premise->testimony)] : part;
}

static unsigned own_parts(const Stage *stage, unsigned parts) {
    return parts & 1U << PART_CULPRIT ? (parts & ~(1U << PART_CULPRIT)) | 1U << own_part(stage, PART_CULPRIT)
                                      : parts;
}

Stage stage_new(const ScriptWriter *writer, int room, StageMarks marks) {
    const GbsScene *model = writer->scenes[room].scene;
    Stage stage = {*writer, room,
                   restoration_copy_look(model, gbs_keep(writer->project, "Beat: %s", writer->owner->id)),
                   marks, .actors = {GBS_PLAYER}};
    stage.scene->folder = "Plot";
    GbsScript *script = stage.scene->script;
    if (model->width > GBS_SCREEN_COLUMNS || model->height > GBS_SCREEN_ROWS) {
        GbsEvent *view = gbs_put_int(gbs_add(script, GBS_CAMERA_MOVE_TO), "speed", 0);
        gbs_put_int(gbs_put_int(view, "x", stage.marks.camera.x), "y", stage.marks.camera.y);
    }
    return stage;
}

static void play_song(const Stage *stage, GbsScript *script, bool with_villain) {
    gbs_play_song(script,
                  assets_song(stage->writer.assets, with_villain ? stage->villains_song : stage->song), true);
}

void stage_cut_to(GbsScript *script, const Stage *stage) {
    TilePoint hero = stage->marks.marks[0];
    gbs_switch_scene(script, stage->scene, hero.x, hero.y, kit_towards(hero, stage->marks.marks[1]));
}

static TilePoint place_of(const Stage *stage, int part) {
    return stage->marks.marks[stage->places[part]];
}

/* The first thing that is there from the start, such as the treasure or a cage; or NONE. */
static int centrepiece(const Stage *stage, unsigned present) {
    for (int part = 0; part < PLOT_MOST_PARTS; part++)
        if (present & 1U << part && (part == LEAD_TREASURE || !thing_of(stage, part)->proper))
            return part;
    return NONE;
}

/* One thing takes the middle, and people stand nearer than other things. */
static void give_places(Stage *stage, unsigned cast, int middle, const Stage *previous) {
    enum { MIDDLE = 2, CROWD = 5 };
    unsigned taken = 1;
    bool stays = previous->scene && previous->room == stage->room && previous->scene->actor_count < CROWD;
    for (int part = 0; stays && part < PLOT_MOST_PARTS; part++)
        if (cast & 1U << part && !(taken & 1U << previous->places[part]))
            taken |= 1U << (stage->places[part] = previous->places[part]);
    for (int rank = 0; rank < 3; rank++)
        for (int part = 0; part < PLOT_MOST_PARTS; part++) {
            if (!(cast & 1U << part) || stage->places[part] != 0 ||
                rank != (part == middle                  ? 0
                         : thing_of(stage, part)->proper ? 1
                                                         : 2))
                continue;
            stage->places[part] = rank == 0 && !(taken & 1U << MIDDLE) ? MIDDLE : __builtin_ctz(~taken);
            taken |= 1U << stage->places[part];
        }
}

/* Where the scene has no frames to spare, those who stand still have one. */
void stage_add_cast(Stage *stage, const PlotStep *scene, const Stage *previous) {
    const ScriptWriter *writer = &stage->writer;
    unsigned cast = own_parts(stage, scene->cast) & ~(1U << LEAD_HERO),
             walkers = own_parts(stage, scene->walkers);
    unsigned present = own_parts(stage, scene->present);
    int spare = GBS_MAX_FRAMES, order[PLOT_MOST_PARTS], count = 0;
    const StoryThing *things[PLOT_MOST_PARTS];
    give_places(stage, cast, centrepiece(stage, present & cast), previous);
    stage->introduced = previous->introduced;
    for (int part = 0; part < PLOT_MOST_PARTS; part++)
        if (cast & 1U << part) {
            things[count] = thing_of(stage, part);
            order[count++] = part;
            spare -= walkers & 1U << part ? thing_of(stage, part)->frames : 1;
        }
    stage->is_deserted = !(scene->cast & 1U << LEAD_HERO);
    spare = stage_add_bystanders(stage, things, count, spare);
    for (const int *part = order; part < order + count; part++) {
        const StoryThing *thing = thing_of(stage, *part);
        TilePoint at = place_of(stage, *part);
        int extra = walkers & 1U << *part ? 0 : thing->frames - 1;
        GbsActor *actor = extra <= spare ? kit_actor(writer, stage->scene, thing, at)
                                         : gbs_add_actor(stage->scene, thing->name,
                                                         assets_avatar(writer->assets, thing), at.x, at.y);
        spare -= extra <= spare ? extra : 0;
        actor->move_speed = WALKING_SPEED;
        if (actor->movement != GBS_STATIC && scene->cast & 1U << LEAD_HERO &&
            at.y >= stage->marks.marks[0].y - 1)
            actor->direction = kit_towards(at, stage->marks.marks[0]);
        stage->actors[*part] = actor->id;
        if (!(present & 1U << *part))
            gbs_actor(actor->start_script, GBS_ACTOR_HIDE, actor->id);
    }
    /* The actors' scripts come before the scene's, whose camera takes a frame. */
    if (!(present & 1U << LEAD_HERO))
        gbs_actor(stage->scene->actor_count ? stage->scene->actors[0]->start_script : stage->scene->script,
                  GBS_ACTOR_HIDE, GBS_PLAYER);
    play_song(stage, stage->scene->script, present & 1U << LEAD_VILLAIN);
    gbs_wait(stage->scene->script, 0.3);
}

static void say(Stage *stage, GbsScript *script, int part, const char *situation, StoryFacts facts) {
    if (part != PART_NARRATOR) {
        facts.speaker = thing_of(stage, part);
        facts.continues = stage->introduced & 1U << part;
        stage->introduced |= 1U << part;
    }
    facts.region = kit_region(&stage->writer, stage->room);
    kit_say(&stage->writer, script, situation, facts);
}

static void testify(Stage *stage, GbsScript *script, int part) {
    static const char *const SITUATIONS[] = {"testimony_clears", "testimony_accuses", "testimony_either"};
    const StoryPremise *premise = stage->writer.cast->premise;
    const int *suspects = premise->plot->suspects;
    int speaker = 0;
    while (suspects[speaker] != part)
        speaker++;
    const Statement *statement = &premise->testimony.statements[speaker];
    say(stage, script, part, SITUATIONS[statement->kind],
        (StoryFacts){.person = thing_of(stage, suspects[statement->about[0]]),
                     .other = thing_of(stage, suspects[statement->about[1]])});
}

/* The suspects repeat their statements until the player names the culprit. A wrong name gets the reason. */
static void accuse(Stage *stage, GbsScript *script, int blunder) {
    const ScriptWriter *writer = &stage->writer;
    const StoryPremise *premise = writer->cast->premise;
    const Plot *plot = premise->plot;
    const char *choice = writer->variables->choice, *names[PLOT_MOST_SUSPECTS + 1];
    const char *named =
        gbs_keep(writer->project, "named %zu", json_object_size(story_lines(writer->cast->tale)));
    GbsScript *round = gbs_loop(script);
    for (int i = 0; i < plot->suspect_count; i++) {
        stage->introduced &= ~(1U << plot->suspects[i]);
        testify(stage, round, plot->suspects[i]);
        names[i] = story_phrase(writer->cast->tale, "suspect",
                                &(StoryFacts){writer->owner, .person = thing_of(stage, plot->suspects[i])},
                                STORY_CHOICE_LENGTH);
    }
    say(stage, round, PART_NARRATOR, "accuse_ask", (StoryFacts){0});
    gbs_put_flag(gbs_menu(round, choice, names, plot->suspect_count), "cancelOnB", true);
    GbsEvent *chosen = gbs_switch(round, choice);
    for (int i = 0; i < plot->suspect_count; i++) {
        GbsScript *answer = gbs_case(chosen, i + 1);
        int witness = mystery_objection(&premise->testimony, i);
        gbs_change(answer, GBS_SET_FALSE, choice);
        if (witness == NONE) {
            gbs_goto(answer, named);
            continue;
        }
        gbs_change(answer, GBS_SET_TRUE, writer->variables->flags[blunder]);
        gbs_emote(answer, stage->actors[plot->suspects[i]], EMOTE_ANGER);
        say(stage, answer, plot->suspects[i], witness == i ? "accuse_truthful" : "accuse_wrong",
            (StoryFacts){.person = thing_of(stage, plot->suspects[witness])});
    }
    gbs_define_label(script, named);
}

static void walk(const Stage *stage, GbsScript *script, int part, bool enters) {
    const char *actor = stage->actors[part];
    TilePoint mark = place_of(stage, part), wings = stage->marks.wings, hero = stage->marks.marks[0];
    if (enters) {
        gbs_actor_at(script, GBS_ACTOR_SET_POSITION, actor, wings.x, wings.y);
        gbs_actor(script, GBS_ACTOR_SHOW, actor);
    }
    kit_walk(&stage->writer, script, stage->room, actor, enters ? wings : mark, enters ? mark : wings, &hero);
    if (!enters)
        gbs_actor(script, GBS_ACTOR_HIDE, actor);
    else if (thing_of(stage, part)->proper)
        gbs_face(script, actor, kit_towards(mark, part == LEAD_HERO ? stage->marks.marks[1] : hero));
}

/* Names that one side shows are new to the other. */
static void write_fork(Stage *stage, GbsScript *script, const PlotStep *step) {
    const ScriptWriter *writer = &stage->writer;
    const char *tested =
        step->kind == PLOT_IF ? writer->variables->flags[step->value] : writer->variables->choice;
    if (step->kind == PLOT_ASK) {
        const char *answers[2];
        for (int side = 0; side < 2; side++)
            answers[side] =
                story_phrase(writer->cast->tale, "answer",
                             &(StoryFacts){writer->owner, .text = step->answers[side]}, STORY_CHOICE_LENGTH);
        /* A menu, so that B, which hurries text, does not choose. */
        gbs_menu(script, tested, answers, 2);
    }
    GbsEvent *test =
        step->kind == PLOT_ASK ? gbs_if_value(script, tested, "==", 1) : gbs_if_true(script, tested);
    unsigned before = stage->introduced, either_way = ~0U;
    for (int side = 0; side < 2; side++) {
        GbsScript *branch = side == 0 ? gbs_then(test) : gbs_else(test);
        if (step->kind == PLOT_ASK)
            gbs_change(branch, GBS_SET_FALSE, tested);
        stage->introduced = before;
        stage_write_steps(stage, branch, step->branches[side]);
        either_way &= stage->introduced;
    }
    stage->introduced = either_way;
}

void stage_write_step(Stage *stage, GbsScript *script, const PlotStep *step) {
    const Variables *variables = stage->writer.variables;
    int part = own_part(stage, step->part);
    if (step->kind == PLOT_APPEAR && stage->vacated != 0 && part != LEAD_HERO) {
        stage->places[part] = stage->vacated;
        gbs_actor_at(script, GBS_ACTOR_SET_POSITION, stage->actors[part], place_of(stage, part).x,
                     place_of(stage, part).y);
    }
    stage->vacated = step->kind == PLOT_VANISH ? stage->places[part] : 0;
    switch (step->kind) {
    case PLOT_LINE:
        say(stage, script, part, "line", (StoryFacts){.text = step->text});
        break;
    case PLOT_EMOTE:
        gbs_emote(script, stage->actors[part], step->value);
        break;
    case PLOT_ENTER:
        if (part == LEAD_VILLAIN)
            play_song(stage, script, true);
        walk(stage, script, part, true);
        break;
    case PLOT_LEAVE:
        walk(stage, script, part, false);
        if (part == LEAD_VILLAIN)
            play_song(stage, script, false);
        break;
    case PLOT_APPEAR:
    case PLOT_VANISH:
        gbs_actor(script, step->kind == PLOT_APPEAR ? GBS_ACTOR_SHOW : GBS_ACTOR_HIDE, stage->actors[part]);
        kit_sound(script, step->kind == PLOT_APPEAR ? SOUND_FIND : SOUND_OPEN);
        break;
    case PLOT_TESTIFY:
        testify(stage, script, part);
        break;
    case PLOT_ACCUSE:
        accuse(stage, script, step->value);
        break;
    case PLOT_SHAKE:
    case PLOT_BLIGHT:
        kit_sound(script, SOUND_OPEN);
        gbs_put_real(gbs_add(script, GBS_CAMERA_SHAKE), "time", 0.4);
        break;
    case PLOT_RESTORE:
    case PLOT_FANFARE:
        if (step->kind == PLOT_RESTORE && variables->restored)
            gbs_change(script, GBS_SET_TRUE, variables->restored);
        kit_sound(script, SOUND_FANFARE);
        break;
    case PLOT_SET:
        gbs_change(script, GBS_SET_TRUE, variables->flags[step->value]);
        break;
    case PLOT_IF:
    case PLOT_ASK:
        write_fork(stage, script, step);
        break;
    case PLOT_SCENE:
        break;
    }
}

void stage_write_steps(Stage *stage, GbsScript *script, PlotSteps steps) {
    for (int i = 0; i < steps.count; i++)
        stage_write_step(stage, script, &steps.items[i]);
}
