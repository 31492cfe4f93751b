#include "blueprint/fields.h"

#include "blueprint/actors.h"

enum {
    LONGEST_ID = 160, /* a link's is made of two rooms' */
    LONGEST_NAME = BLUEPRINT_LONGEST_NAME,
    LONGEST_TITLE = 100,
    LONGEST_NOTES = 2000,
    MOST_ROLLS = 1000000,
};

const char *const ASPECT_NAMES[] = {"story", "map", "music", NULL};
const char *const LEAD_NAMES[] = {"hero", "mentor", "villain", "treasure", NULL};
static const char *const ROOM_KINDS[] = {"plain", "landmark", "village", "house",
                                         "shop",  "inn",      "cellar",  NULL};
static const char *const WAYS[] = {"edge", "door", "stairs", NULL};
static const char *const STATES[] = {"off", "on", NULL};
static const char *const QUEST_KINDS[] = {"fetch", "trade", NULL};

/* PART is the type whose table is being written. */
#define AT(member) offsetof(PART, member)
#define TEXT(name, member, longest, help)                                                                    \
    { name, FIELD_TEXT, AT(member), help, .most = (longest) }
#define FLAG(name, member, help)                                                                             \
    { name, FIELD_FLAG, AT(member), help, .most = 0 }
#define WORD(name, member, first, stride, help)                                                              \
    { name, FIELD_WORD, AT(member), help, .words = (first), .word_stride = (stride) }
#define REFERENCE(name, member, to, help)                                                                    \
    { name, FIELD_REFERENCE, AT(member), help, .list = (to) }
#define PASSAGE(name, member, of, help)                                                                      \
    { name, FIELD_PASSAGE, AT(member), help, .list = LIST_ROOMS, .owner = AT(of) }
#define GROUP(name, offset, table, help)                                                                     \
    { name, FIELD_GROUP, offset, help, .fields = (table) }
#define LIST(name, which, help)                                                                              \
    { name, FIELD_LIST, 0, help, .list = (which) }
#define ROLL(name, member, help)                                                                             \
    { name, FIELD_COUNT, AT(member), help, .most = MOST_ROLLS }
#define ID TEXT("id", entry.id, LONGEST_ID, "Names it for the rest of the file, and seeds its random stream")
#define NAME(member, help) TEXT("name", member, LONGEST_NAME, help)
#define SPRITE(member) TEXT("sprite", member, LONGEST_ID, "The name of a sprite in the packs")
#define COMMON                                                                                               \
    ROLL("roll", entry.roll, "How often it has been rerolled"),                                              \
        TEXT("notes", entry.notes, LONGEST_NOTES, "Yours; kept as they are")

#define PART CastRole
static const Field ROLE[] = {NAME(name, "What the game calls it"), SPRITE(sprite), {0}};
#undef PART

#define PART Lead
static const Field LEAD[] = {
    NAME(role.name, "What the game calls them"),
    SPRITE(role.sprite),
    TEXT("picture", picture, LONGEST_NOTES, "A PNG or JPEG file, which is made into its art"),
    {"art", FIELD_LINES, AT(art),
     "Text art in place of a sprite: its frames, its face and its battle picture", .most = LONGEST_NOTES},
    COMMON,
    {0},
};
static const Field PLOT_ROLE[] = {
    ID, NAME(role.name, "What the game calls them"), SPRITE(role.sprite), COMMON, {0}};
#undef PART

#define PART BlueprintRegion
static const Field REGION[] = {
    ID,
    TEXT("look", look, LONGEST_ID, "The region of the packs that it looks like"),
    NAME(name, "What the game calls it"),
    REFERENCE("song", song, LIST_SONGS, "The song that plays there"),
    COMMON,
    {0},
};
#undef PART

#define PART Dungeon
static const Field DUNGEON[] = {
    ID,
    NAME(name, "What the game calls it"),
    GROUP("switch", AT(lever), ROLE, "Its switches, whose sprite also decides how its barriers look"),
    REFERENCE("entrance", entrance, LIST_ROOMS, "The room where a boss's prize is on show"),
    REFERENCE("song", song, LIST_SONGS, "The song that plays there"),
    COMMON,
    {0},
};
#undef PART

#define PART Room
static const Field ROOM[] = {
    ID,
    NAME(name, "What hints call it, without an article"),
    REFERENCE("region", region, LIST_REGIONS, "Its region"),
    REFERENCE("dungeon", dungeon, LIST_DUNGEONS, "The dungeon that it is part of"),
    FLAG("switch", has_switch, "Whether it has a switch, which turns its dungeon's state on and off"),
    WORD("kind", kind, ROOM_KINDS, sizeof(char *), "What sort of place it is"),
    REFERENCE("part_of", part_of, LIST_ROOMS,
              "For a passage: the room whose links or keys it has taken over"),
    REFERENCE("outside", outside, LIST_ROOMS, "For an interior: the room from which it is entered"),
    {"at", FIELD_PAIR, AT(x), "Its column and row on the map; rows count southwards", -BLUEPRINT_FURTHEST,
     .most = BLUEPRINT_FURTHEST},
    {"size", FIELD_PAIR, AT(width), "Its width and height in cells; a screen is 10 by 9", 9, .most = 16},
    TEXT("template", template, LONGEST_ID, "The template or imported scene that its picture is made from"),
    {"part", FIELD_COUNT, AT(part), "Which walkable part of an imported scene is used", .most = 1000},
    FLAG("mirrored", mirrored, "Whether an imported scene is mirrored"),
    FLAG("locked", locked, "Whether rerolls must leave it as it is"),
    COMMON,
    {0},
};
#undef PART

#define PART Link
static const Field LINK[] = {
    ID,
    REFERENCE("from", ends[0], LIST_ROOMS, "One room"),
    REFERENCE("to", ends[1], LIST_ROOMS, "The other room"),
    {"needs", FIELD_KEY_KIND, AT(needs), "The key, or kind of key, that opens its gate", .list = LIST_KEYS},
    WORD("while", open_while, STATES, sizeof(char *), "The state of its dungeon in which it is open"),
    FLAG("one_way", one_way, "Whether there is no way back"),
    FLAG("shortcut", shortcut, "Whether it is barred until it is opened from the first room"),
    WORD("way", way, WAYS, sizeof(char *), "How it is passed; an edge joins neighbours on the map"),
    {"offset", FIELD_NUMBER, AT(offset), "Where an edge opens, in cells from the left or top", 2, .most = 12},
    PASSAGE("from_passage", rooms[0], ends[0], "The passage of the first room in which it begins"),
    PASSAGE("to_passage", rooms[1], ends[1], "The passage of the other room in which it ends"),
    FLAG("portal", portal, "Whether imported scenes use doors or stairs for it, whatever its way"),
    TEXT("tag", tag, LONGEST_ID, "The tag of the exits that imported scenes use for it"),
    COMMON,
    {0},
};
#undef PART

#define PART Key
static const Field KEY[] = {
    ID,
    REFERENCE("in", in, LIST_ROOMS, "The room where it is found"),
    TEXT("kind", kind, LONGEST_ID, "Keys of one kind open the same gates"),
    FLAG("used_up", used_up, "Whether it opens only one gate"),
    NAME(item.name, "What the game calls it"),
    SPRITE(item.sprite),
    GROUP("gate", AT(gate), ROLE, "The obstacle that it opens, if that is not the sprite's usual one"),
    PASSAGE("passage", room, in, "The passage of its room in which it lies"),
    COMMON,
    {0},
};
#undef PART

#define PART Challenge
static const Field CHALLENGE[] = {
    ID,
    TEXT("kind", kind, LONGEST_ID, "What the player must do; for a puzzle, the name of a mechanic"),
    REFERENCE("key", key, LIST_KEYS, "The key that it holds"),
    REFERENCE("link", link, LIST_LINKS, "The link that it bars"),
    REFERENCE("in", in, LIST_ROOMS, "The room from which that link is opened"),
    REFERENCE("clue_in", clue_room, LIST_ROOMS, "The room with a riddle's answer or an errand's item"),
    GROUP("host", AT(host), ROLE, "The foe, or the person who has the key"),
    GROUP("item", AT(item), ROLE, "What an errand asks for"),
    {"weakness", FIELD_KEY_KIND, AT(weakness), "The key that a foe cannot stand", .list = LIST_KEYS},
    {"rounds", FIELD_NUMBER, AT(rounds), "2 for a pair of foes, or how many phases the villain has", 1,
     .most = 3},
    TEXT("riddle", riddle, LONGEST_ID,
         "The name of a riddle in the grammars, or with answers what it asks for"),
    {"answers", FIELD_LINES, AT(answers), "Four for a riddle of your own, the right one first",
     .most = LONGEST_NAME},
    {"rules", FIELD_LINES, AT(rules), "The arena rules of a trial", .most = LONGEST_NOTES},
    TEXT("with", with, LONGEST_ID, "A second mechanic for a puzzle"),
    {"level", FIELD_NUMBER, AT(level), "How hard a puzzle's board is made", 1, .most = 10},
    {"board", FIELD_LINES, AT(board), "A puzzle's rows, and what their letters stand for",
     .most = LONGEST_NOTES},
    COMMON,
    {0},
};
#undef PART

#define PART SideQuest
static const Field SIDE_QUEST[] = {
    ID,
    WORD("kind", kind, QUEST_KINDS, sizeof(char *), "A lost item to return, or a chain of trades"),
    COMMON,
    {0},
};
#undef PART

#define PART Beat
static const Field BEAT[] = {
    ID,
    REFERENCE("in", room, LIST_ROOMS,
              "The room on the way into which it is played, or by which a task is due"),
    REFERENCE("after", key, LIST_KEYS, "That room's key, if it is played on the way out with it"),
    COMMON,
    {0},
};
#undef PART

#define PART Actor
static const Field ACTOR[] = {
    ID,
    WORD("kind", kind, &ACTOR_TRAITS[0].name, sizeof *ACTOR_TRAITS, "What it does"),
    REFERENCE("in", room, LIST_ROOMS, "The room where it stands"),
    {"about", FIELD_SUBJECT, AT(about), .help = "Its side quest or beat, or what its hint is about"},
    NAME(role.name, "What the game calls it"),
    SPRITE(role.sprite),
    GROUP("gives", AT(gift), ROLE, "What a trader gives"),
    {"wares", FIELD_LINES, AT(wares),
     "What a shopkeeper sells: shield, blade, helmet, toolbelt, spyglass or hamper", .most = LONGEST_ID},
    COMMON,
    {0},
};
#undef PART

#define PART Song
static const Field SONG[] = {
    ID,
    TEXT("mood", mood, LONGEST_ID, "title, battle, boss, villain, lair, ending, or the mood of a region"),
    TEXT("file", file, LONGEST_NOTES, "A song of the packs, by its path in music/ without the ending"),
    COMMON,
    {0},
};
#undef PART

#define PART Blueprint
static const Field ROLLS[] = {
    ROLL("story", rolls[ASPECT_STORY], "Of the plot, the cast and the words"),
    ROLL("map", rolls[ASPECT_MAP], "Of the rooms and what is in them"),
    ROLL("music", rolls[ASPECT_MUSIC], "Of all the songs"),
    {0},
};

static const Field PLOT[] = {
    TEXT("structure", structure, LONGEST_ID, "A plot of the packs, such as mystery"),
    TEXT("premise", premise, LONGEST_ID, "What is stolen, and what comes of it"),
    TEXT("motive", motive, LONGEST_ID, "Why the villain did it"),
    TEXT("culprit", culprit, LONGEST_ID, "In a mystery, the role that is guilty"),
    TEXT("opening", opening, BLUEPRINT_LONGEST_OPENING, "Your own first words; | starts a new box"),
    TEXT("shape", shape, LONGEST_ID, "Of a quest that Cartwright invents"),
    {0},
};

static const Field CAST[] = {
    GROUP("hero", AT(leads[LEAD_HERO]), LEAD, "The player"),
    GROUP("mentor", AT(leads[LEAD_MENTOR]), LEAD, "Who sends the hero out"),
    GROUP("villain", AT(leads[LEAD_VILLAIN]), LEAD, "Who waits in the goal"),
    GROUP("treasure", AT(leads[LEAD_TREASURE]), LEAD, "What the villain stole"),
    {0},
};

const Field BLUEPRINT_FIELDS[] = {
    TEXT("version", version, LONGEST_NAME, "The version of Cartwright that wrote the file"),
    FLAG("complete", complete, "Whether its lists are whole, so that nothing optional is added to them"),
    {"seed", FIELD_SEED, AT(seed), .help = "Decides whatever is left out"},
    GROUP("rolls", 0, ROLLS, "How often each has been rerolled as a whole"),
    TEXT("title", title, LONGEST_TITLE, "It may use #hero#, #mentor#, #villain# and #treasure#"),
    TEXT("notes", notes, LONGEST_NOTES, "Yours; kept as they are"),
    {"settings", FIELD_OBJECT, AT(settings), .help = "As in a settings file; they steer what is left out"},
    GROUP("plot", 0, PLOT, "The story, and the shape of the quest"),
    GROUP("cast", 0, CAST, "The leading parts"),
    REFERENCE("start", start, LIST_ROOMS, "The room where the game begins"),
    REFERENCE("goal", goal, LIST_ROOMS, "The room of the last battle"),
    LIST("regions", LIST_REGIONS, "Parts of the world, each with a look, a name and a song"),
    LIST("dungeons", LIST_DUNGEONS, "Groups of rooms that share a state, which switches turn on and off"),
    LIST("rooms", LIST_ROOMS, "The scenes that are walked in"),
    LIST("links", LIST_LINKS, "The ways between rooms"),
    LIST("keys", LIST_KEYS, "What opens the gates"),
    LIST("challenges", LIST_CHALLENGES, "What holds each key, and what bars the way"),
    LIST("side_quests", LIST_SIDE_QUESTS, "Each ends in a heart; actors play their parts"),
    LIST("roles", LIST_ROLES, "The plot's own characters and things"),
    LIST("beats", LIST_BEATS, "Where each of the plot's beats is played"),
    LIST("actors", LIST_ACTORS, "People, signs, chests and animals"),
    LIST("music", LIST_SONGS, "The songs"),
    FLAG("silent_imports", silent_imports, "Whether imported scenes do without their own scripts"),
    {"lines", FIELD_OBJECT, AT(lines), .help = "Your own words, by the ids in dialogue.json"},
    {0},
};

enum { MOST_PARTS = 5000, MOST_REGIONS = 50, MOST_SONGS = 60, MOST_SIDE_QUESTS = 6, MOST_DUNGEONS = 20 };

const ListInfo BLUEPRINT_LISTS[LIST_COUNT] = {
    {"region", REGION, sizeof(BlueprintRegion), AT(regions), AT(region_count), MOST_REGIONS},
    {"room", ROOM, sizeof(Room), AT(rooms), AT(room_count), BLUEPRINT_MOST_ROOMS + BLUEPRINT_MOST_PASSAGES},
    {"link", LINK, sizeof(Link), AT(links), AT(link_count), BLUEPRINT_MOST_LINKS + BLUEPRINT_MOST_PASSAGES},
    {"key", KEY, sizeof(Key), AT(keys), AT(key_count), BLUEPRINT_MOST_KEYS},
    {"challenge", CHALLENGE, sizeof(Challenge), AT(challenges), AT(challenge_count), BLUEPRINT_MOST_ROOMS},
    {"side quest", SIDE_QUEST, sizeof(SideQuest), AT(side_quests), AT(side_quest_count), MOST_SIDE_QUESTS},
    {"role", PLOT_ROLE, sizeof(Lead), AT(roles), AT(role_count), MOST_PARTS},
    {"beat", BEAT, sizeof(Beat), AT(beats), AT(beat_count), MOST_PARTS},
    {"actor", ACTOR, sizeof(Actor), AT(actors), AT(actor_count), MOST_PARTS},
    {"song", SONG, sizeof(Song), AT(songs), AT(song_count), MOST_SONGS},
    {"dungeon", DUNGEON, sizeof(Dungeon), AT(dungeons), AT(dungeon_count), MOST_DUNGEONS},
};
#undef PART

void fields_clear(const Field *fields, void *part) {
    for (const Field *field = fields; field->name; field++) {
        int *number = field_in(part, field);
        switch (field->type) {
        case FIELD_PAIR:
            number[0] = number[1] = field->least < 0 ? UNPLACED : NONE;
            break;
        case FIELD_NUMBER:
        case FIELD_WORD:
        case FIELD_REFERENCE:
        case FIELD_PASSAGE:
        case FIELD_KEY_KIND:
        case FIELD_SUBJECT:
            *number = NONE;
            break;
        default:
            break;
        }
    }
}
