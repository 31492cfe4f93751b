/* A statue asks a question whose answer is carved in another room. */
#include "generate/challenges/kinds.h"

static void add_tablet(const ScriptWriter *writer, int challenge, int answer) {
    const StoryRiddle *riddle = writer->cast->challenges[challenge].riddle;
    GbsActor *tablet = prize_add_at_spot(writer, challenge_at(writer, challenge)->clue_room, SPOT_KEY,
                                         story_prop(writer->cast->tale, "tablet"));
    tablet->name = "Riddle's answer";
    gbs_change(tablet->script, GBS_SET_TRUE, writer->variables->clue[challenge]);
    kit_say(writer, tablet->script, "riddle_clue",
            (StoryFacts){.riddle = riddle, .answer = riddle->answers[answer]});
}

static void ask_riddle(const ScriptWriter *writer, int challenge, GbsScript *script, const GbsActor *item,
                       int answer) {
    const ChallengeCast *cast = &writer->cast->challenges[challenge];
    StoryFacts facts = {.speaker = story_prop(writer->cast->tale, "statue"), .riddle = cast->riddle};
    kit_say(writer, script, "riddle_ask", facts);
    gbs_menu(script, writer->variables->choice, cast->riddle->answers, STORY_ANSWERS);
    GbsEvent *right = gbs_if_value(script, writer->variables->choice, "==", answer + 1);
    gbs_change(gbs_then(right), GBS_SET_TRUE, writer->variables->solved[challenge]);
    kit_say(writer, gbs_then(right), "riddle_right", facts);
    kit_look_at(gbs_then(right), item);
    gbs_actor(gbs_then(right), GBS_ACTOR_SHOW, item->id);
    kit_sound(gbs_then(right), SOUND_FIND);
    kit_say(writer, gbs_then(right), "riddle_prize",
            (StoryFacts){.key = challenge_key_item(writer, challenge)});
    kit_look_back(gbs_then(right), item->scene);
    prize_give_key(writer, gbs_then(right), challenge, "key_riddle", item);
    kit_sound(gbs_else(right), SOUND_WRONG);
    kit_say(writer, gbs_else(right), "riddle_wrong", facts);
    gbs_change(script, GBS_SET_FALSE, writer->variables->choice);
}

/* The statue asks only those who have read the answer, so guessing does not get round the walk. */
const char *riddle_write(const ScriptWriter *writer, int challenge) {
    const ChallengeCast *cast = &writer->cast->challenges[challenge];
    int answer = cast->riddle->right;
    add_tablet(writer, challenge, answer);
    GbsActor *statue = prize_add_at_spot(writer, challenge_at(writer, challenge)->room, SPOT_HOST,
                                         story_prop(writer->cast->tale, "statue"));
    GbsActor *item =
        prize_display(writer, challenge, statue->scene,
                      kit_take_spot(writer, challenge_at(writer, challenge)->room, SPOT_KEY)->at);
    StoryFacts facts = kit_whereabouts(writer, challenge_at(writer, challenge)->room,
                                       challenge_at(writer, challenge)->clue_room);
    facts.speaker = story_prop(writer->cast->tale, "statue"), facts.riddle = cast->riddle;
    GbsEvent *solved = gbs_if_true(statue->script, writer->variables->solved[challenge]);
    kit_say(writer, gbs_then(solved), "riddle_after", (StoryFacts){0});
    GbsEvent *read = gbs_if_true(gbs_else(solved), writer->variables->clue[challenge]);
    kit_say(writer, gbs_else(read), "riddle_unseen", facts);
    ask_riddle(writer, challenge, gbs_then(read), item, answer);
    return pool_printf(writer->memory, "Answer the statue with \"%s\".", cast->riddle->answers[answer]);
}
