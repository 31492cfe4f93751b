/* People who give hints, signs and animals; and the table that sends each kind of actor to its writer. Every
 * hint takes its facts from the blueprint. */
#include "generate/scripts/kit.h"

#include "blueprint/states.h"

/* Says one thing until `flag` is set, and another from then on. */
static void say_until(const Performer *part, const char *flag, const char *before, const char *after,
                      StoryFacts facts) {
    facts.speaker = part->cast->who;
    GbsEvent *moved_on = gbs_if_true(part->actor->script, flag);
    kit_say(part->writer, gbs_else(moved_on), before, facts);
    facts.region = kit_region(part->writer, part->planned->room);
    kit_say(part->writer, gbs_then(moved_on), after, facts);
}

static StoryFacts facts_of_here(const Performer *part) {
    return kit_whereabouts(part->writer, part->planned->room, part->planned->room);
}

static void write_key_hint(const Performer *part) {
    int key = part->planned->about;
    StoryFacts facts =
        kit_whereabouts(part->writer, part->planned->room, key_home(part->writer->blueprint, key));
    facts.key = part->writer->cast->keys[key].item;
    say_until(part, part->writer->variables->found[key], "hint_key", "hint_done", facts);
}

static void write_gate_hint(const Performer *part) {
    int link = part->planned->about;
    bool is_main = part->writer->progression->links[link].on_route;
    say_until(part, part->writer->variables->opened[link], is_main ? "hint_gate" : "hint_nook",
              is_main ? "chat_later" : "chat", kit_gate_facts(part->writer, part->planned->room, link));
}

static void write_neighbour(const Performer *part) {
    enum { HALFWAY = 50 };
    const Progression *progression = part->writer->progression;
    int key = progression_zone(progression, part->planned->room)->key;
    StoryFacts facts = facts_of_here(part);
    facts.speaker = part->cast->who;
    if (part->writer->cast->staging->blighted[part->planned->room])
        say_until(part, part->writer->variables->restored, "chat_blighted", "chat_restored", facts);
    else if (key == NONE)
        kit_say(part->writer, part->actor->script,
                progression->rooms[part->planned->room].percent < HALFWAY ? "chat" : "chat_later", facts);
    else
        say_until(part, part->writer->variables->found[key], "chat", "chat_later", facts);
    if (part->actor->movement != GBS_STATIC)
        part->actor->movement = GBS_RANDOM_FACE;
}

/* Two foes of one kind share a name, so a hint about one of them says where it is. */
static void write_weakness_hint(const Performer *part) {
    const ScriptWriter *writer = part->writer;
    int battle = part->planned->about;
    const Challenge *challenge = &writer->blueprint->challenges[battle];
    StoryFacts facts = {.foe = writer->cast->challenges[battle].host,
                        .tool = writer->cast->keys[challenge->weakness].item};
    bool has_twin = false;
    for (int other = 0; other < writer->blueprint->challenge_count; other++)
        has_twin |= writer->blueprint->challenges[other].needs->weakness &&
                    g_str_equal(writer->cast->challenges[other].host->name, facts.foe->name) &&
                    writer->blueprint->challenges[other].weakness != challenge->weakness;
    say_until(part, writer->variables->solved[battle], "hint_weakness", "chat_later", facts);
    if (!has_twin)
        return;
    StoryFacts where = kit_whereabouts(writer, part->planned->room, challenge->room);
    where.speaker = part->cast->who, where.foe = facts.foe, where.may_vanish = true;
    kit_say(writer, gbs_else(part->actor->script->last), "hint_which_foe", where);
}

static void write_secret_hint(const Performer *part) {
    int secret = part->planned->about;
    say_until(
        part, part->writer->variables->done[secret], "hint_secret", "chat",
        kit_whereabouts(part->writer, part->planned->room, part->writer->blueprint->actors[secret].room));
}

static void write_signpost(const Performer *part) {
    const Link *link = &part->writer->blueprint->links[part->planned->about];
    StoryFacts facts =
        kit_whereabouts(part->writer, part->planned->room, link_other_room(link, part->planned->room));
    bool warns = room_is_in_dungeon(part->writer->blueprint, link_other_room(link, part->planned->room));
    kit_say(part->writer, part->actor->script,
            warns                   ? "signpost_dungeon"
            : link->way == WAY_EDGE ? "signpost"
                                    : "signpost_down",
            facts);
}

static void write_sign(const Performer *part) {
    int kind = part->planned->kind;
    const char *situation = kind == ACTOR_JOKE      ? "joke_sign"
                            : kind == ACTOR_PLAQUE  ? "landmark"
                            : kind == ACTOR_WARNING ? "lair_sign"
                                                    : "region_sign";
    kit_say(part->writer, part->actor->script, situation, facts_of_here(part));
}

static void write_critter(const Performer *part) {
    kit_say(part->writer, part->actor->script, "animal", (StoryFacts){.animal = part->cast->who});
}

enum { DRAWN_ANIMAL_MARGIN = 3 };

/* A game that was saved where the animal starts continues with both on one tile, which can be left only
 * downwards. So it starts a row above its spot, or else stays where it is. A drawing promises a way round the
 * spot itself and no more, so there it needs open floor on every side. */
static void write_animal(const Performer *part) {
    GbsActor *animal = part->actor;
    int margin = part->writer->scenes[part->planned->room].drawn ? DRAWN_ANIMAL_MARGIN : 0;
    bool has_room = true;
    for (int y = animal->y - 1 - margin; y < animal->y + margin; y++)
        for (int x = animal->x - margin; x <= animal->x + 1 + margin; x++)
            has_room &= !gbs_is_wall(animal->scene, x, y);
    animal->y -= has_room;
    animal->movement = has_room ? GBS_RANDOM_WALK : GBS_RANDOM_FACE;
    write_critter(part);
}

static void (*const WRITERS[ACTOR_KINDS])(const Performer *part) = {
    [ACTOR_NEIGHBOUR] = write_neighbour,
    [ACTOR_MENTOR] = script_mentor,
    [ACTOR_THIEF] = script_thief,
    [ACTOR_VILLAIN_VISIT] = script_villain_visit,
    [ACTOR_SHOPKEEPER] = script_shopkeeper,
    [ACTOR_INNKEEPER] = script_innkeeper,
    [ACTOR_FETCHER] = script_fetcher,
    [ACTOR_LOST_ITEM] = script_lost_item,
    [ACTOR_TRADER] = script_trader,
    [ACTOR_HEART] = script_treasure,
    [ACTOR_COINS] = script_treasure,
    [ACTOR_SECRET] = script_treasure,
    [ACTOR_KEY_HINT] = write_key_hint,
    [ACTOR_GATE_HINT] = write_gate_hint,
    [ACTOR_WEAKNESS_HINT] = write_weakness_hint,
    [ACTOR_SECRET_HINT] = write_secret_hint,
    [ACTOR_REGION_SIGN] = write_sign,
    [ACTOR_SIGNPOST] = write_signpost,
    [ACTOR_PLAQUE] = write_sign,
    [ACTOR_WARNING] = write_sign,
    [ACTOR_JOKE] = write_sign,
    [ACTOR_ANIMAL] = write_animal,
    [ACTOR_CRITTER] = write_critter,
    [ACTOR_TASK] = script_task,
    [ACTOR_TUNNEL] = script_tunnel,
};

void script_actors(const ScriptWriter *game) {
    const Blueprint *blueprint = game->blueprint;
    Performer *parts = pool_array(game->memory, Performer, (size_t)blueprint->actor_count);
    for (int i = 0; i < blueprint->actor_count; i++) {
        const Actor *actor = &blueprint->actors[i];
        ScriptWriter writer = script_writer_for(game, &actor->entry);
        const SceneSpot *spot = kit_take_spot(game, actor->room, scenes_spot_for((ActorKind)actor->kind));
        parts[i] = (Performer){
            pool_copy(game->memory, &writer, sizeof writer),
            i,
            actor,
            &game->cast->actors[i],
            game->variables->done[i],
            spot,
            kit_actor(game, game->scenes[actor->room].scene, game->cast->actors[i].who, spot->at)};
        game->actors[i] = parts[i].actor;
        WRITERS[actor->kind](&parts[i]);
    }
    int thief = actors_next(blueprint, ACTOR_THIEF, NONE, NONE);
    script_opening(&parts[actors_next(blueprint, ACTOR_MENTOR, NONE, NONE)],
                   thief == NONE ? NULL : &parts[thief]);
}
