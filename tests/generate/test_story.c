/* The story's words: every situation, for every premise and cast, read as a proof-reader would. */
#include "content/library/library.h"
#include "content/text/pages.h"
#include "content/text/story.h"
#include "support/test.h"

#include <string.h>

enum { PREMISES = 8, SEEDS = 4 * PREMISES, ROUNDS = 14 };

static Library *packs;
static GRegex *slip;

static int open_packs(void **state) {
    (void)state;
    packs = library_open(NULL, 0, false, NULL);
    slip =
        g_regex_new("[]#[{}|_\\\\]|\\(\\(|  | [,!?:]| \\.(?!\\.)|[,!?:][.,]|^ | $" /* symbols and spacing */
                    "|\\b[Aa] (?!one)[aeiou]|\\b[Aa]n [b-df-hj-np-tv-z]"           /* a or an */
                    "|\\b(?i:a|an|the|my|your|one) (?:a|an|the)\\b|\\b[Tt]he (?:Baron|King|Lady|Lord|Madam) "
                    "|\\b1 coins|\\b[2-9] coin\\b| [a-z]+(?:ch|sh|x|[^aeiou]y)s\\b" /* plurals */
                    "|ramparts (?:is|has|lies)\\b" /* a place may be plural */
                    "|^[a-z]|[a-z][.!?] [a-z]",    /* capitals */
                    G_REGEX_OPTIMIZE, 0, NULL);
    return !packs || !slip;
}

static int close_packs(void **state) {
    (void)state;
    library_free(packs);
    g_regex_unref(slip);
    return 0;
}

static Story *new_story(Pool *memory, const Library *library, uint64_t seed, const char *title) {
    cw_error error;
    Story *tale = story_sample(memory, library, seed, title, &error);
    assert_ok(tale, error);
    return tale;
}

static void check_box(const char *page, bool avatar) {
    g_auto(GStrv) lines = g_strsplit(page, "\n", -1);
    assert_in_range(g_strv_length(lines), 1, 3);
    for (char **line = lines; *line; line++)
        assert_in_range(g_utf8_strlen(*line, -1), 1, avatar ? 15 : 18);
    assert_in_range(g_utf8_strlen(page, -1) - g_strv_length(lines) + 1, 1, 52);
    for (const char *at = page; *at; at = g_utf8_next_char(at))
        assert_in_range(g_utf8_get_char(at), '\n', 0xFF);
}

/* What is said, on one line. */
static const char *say(Pool *memory, Story *tale, const char *situation, const StoryFacts *facts) {
    const char *const *pages = story_say(tale, situation, facts);
    cw_error error;
    assert_ok(story_check(tale, &error), error);
    for (const char *const *page = pages; *page; page++)
        check_box(*page, facts && facts->avatar);
    return g_strdelimit(pool_adopt(memory, g_strjoinv(" ", (char **)pages), g_free), "\n", ' ');
}

static Entry new_entry(void) {
    static int count;
    return (Entry){.id = pool_printf(test_memory(), "part-%d", count++)};
}

static const StoryThing *cast(Story *tale, const char *tag, const char *region) {
    Entry owner = new_entry();
    return story_cast(tale, &owner, &(CastRole){0}, tag, region);
}

static StoryKey cast_key(Story *tale, const char *region) {
    return story_cast_key(tale, &(Key){.entry = new_entry()}, region);
}

static StoryFacts every_fact(Story *tale, int round) {
    const char *region = packs->regions[round % packs->region_count]->name;
    StoryKey key = cast_key(tale, region);
    const StoryRiddle *riddle = story_cast_riddle(tale, &(Challenge){.entry = new_entry()});
    return (StoryFacts){.speaker = round % 5 ? cast(tale, "person", region) : NULL,
                        .avatar = round % 2,
                        .key = key.item,
                        .gate = key.gate,
                        .person = cast(tale, "person", region),
                        .item = cast(tale, "trinket", NULL),
                        .wanted = cast(tale, "trinket", NULL),
                        .foe = round % 6 ? cast(tale, "foe", region) : story_premise_of(tale)->villain,
                        .tool = key.item,
                        .animal = cast(tale, "animal", region),
                        .riddle = riddle,
                        .answer = riddle->answers[0],
                        .region = region,
                        .place = round % 2 ? "old well" : "ramparts",
                        .outside = round % 3 ? NULL : "orchard",
                        .landmark = round % 5 ? "duck pond" : NULL,
                        .way = round % 2 ? "west" : NULL,
                        .direction = round % 4 ? "north-east" : NULL,
                        .price = round % 3 + 1,
                        .count = 5,
                        .seconds = 20,
                        .rule = "red bounces."};
}

static StoryFacts only_listed(const StoryFacts *all, const char *list) {
    bool where = strstr(list, "where") != NULL;
#define IF_LISTED(word, field) .field = strstr(list, word) ? all->field : NULL
    return (StoryFacts){.speaker = all->speaker,
                        .avatar = all->avatar,
                        IF_LISTED("key", key),
                        IF_LISTED("gate", gate),
                        IF_LISTED("person", person),
                        IF_LISTED("item", item),
                        IF_LISTED("wanted", wanted),
                        IF_LISTED("foe", foe),
                        IF_LISTED("tool", tool),
                        IF_LISTED("animal_kind", animal),
                        IF_LISTED("topic", riddle),
                        IF_LISTED("answer", answer),
                        IF_LISTED(where ? "where" : "direction", direction),
                        IF_LISTED(where ? "where" : "region", region),
                        IF_LISTED("where", place),
                        IF_LISTED("where", outside),
                        IF_LISTED("where", landmark),
                        .indoors = all->outside != NULL,
                        .local = all->price == 2,
                        .novice = all->avatar,
                        .way = all->way,
                        .price = all->price,
                        .count = all->count,
                        .seconds = all->seconds,
                        IF_LISTED("rule", rule)};
#undef IF_LISTED
}

static int proofread_row(Pool *memory, Story *tale, const char *row, const StoryFacts *all) {
    g_auto(GStrv) cells = g_strsplit(row, "|", -1);
    g_auto(GStrv) names = g_strsplit(cells[1], "`", -1);
    int count = 0;
    for (char **name = names + 1; name[0]; name += 2, count++) {
        StoryFacts facts = only_listed(all, cells[2]);
        if (strcmp(*name, "signpost") == 0)
            facts.direction = "north";
        const char *text = say(memory, tale, *name, &facts);
        if (g_regex_match(slip, text, 0, NULL))
            fail_msg("%s: %s", *name, text);
    }
    return count;
}

/* The list is the manual's, so this also shows that each situation needs no more facts than it says. */
static void every_situation_reads_well(void **state) {
    (void)state;
    const char *manual = test_read_text(test_source_path("docs/story.md"));
    g_auto(GStrv) rows = g_strsplit(strstr(manual, "| Situations |"), "\n", -1);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Pool) memory = pool_new();
        Story *tale = new_story(memory, packs, seed, NULL);
        for (int round = 0; round < ROUNDS; round++) {
            StoryFacts all = every_fact(tale, round + (int)seed / PREMISES);
            int situations = 0;
            for (char **row = rows + 2; **row; row++)
                situations += proofread_row(memory, tale, *row, &all);
            assert_true(situations >= 90);
        }
    }
}

static void the_proofreader_finds_slips(void **state) {
    (void)state;
    const char *const wrong[] = {"Take a apple.",  "An kettle!",          "Hi, #hero#.", "Go. now",
                                 "It is 1 coins.", "Two fishs.",          "Oh , no.",    "See the the.",
                                 "((missing))",    "The King Gnaw waits."};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_true(g_regex_match(slip, wrong[i], 0, NULL));
}

static void premises_take_turns_and_name_their_cast(void **state) {
    (void)state;
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const StoryPremise *last = NULL;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Story *tale = new_story(memory, packs, seed, NULL);
        const StoryPremise *premise = story_premise_of(tale);
        assert_true(!last || (last->hero->sprite != premise->hero->sprite &&
                              last->mentor->sprite != premise->mentor->sprite));
        last = premise;
        assert_int_equal(g_hash_table_add(seen, (char *)premise->id), seed < PREMISES);
        const char *opening = say(memory, tale, "opening", NULL);
        assert_contains(opening, premise->hero->name);
        assert_contains(opening, premise->villain->name);
        assert_contains(opening, premise->macguffin->name);
        assert_contains(say(memory, tale, "mentor_quest", NULL), premise->macguffin->name);
        assert_contains(say(memory, tale, "ending", NULL), premise->villain->name);
        assert_contains(say(memory, tale, "credits", NULL), pool_printf(memory, "seed %d.", (int)seed));
        for (int i = 0; i < ROUNDS; i++) {
            StoryKey key = cast_key(tale, NULL);
            const char *locked =
                say(memory, tale, "gate_locked", &(StoryFacts){.gate = key.gate, .key = key.item});
            assert_contains(locked, premise->villain->name);
            assert_contains(locked, key.item->name);
        }
    }
}

static void names_are_distinct_and_lasting(void **state) {
    (void)state;
    g_autoptr(Pool) memory = pool_new();
    Story *tale = new_story(memory, packs, 1, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < 150; i++)
        assert_true(g_hash_table_add(names, (char *)cast(tale, "person", "town")->name));
    for (int i = 0; i < packs->region_count; i++) {
        const char *name = story_region_name(tale, packs->regions[i]->name);
        assert_true(g_hash_table_add(names, (char *)name));
        assert_string_equal(story_region_name(tale, packs->regions[i]->name), name);
    }
}

static void every_region_has_its_own_words_and_cast(void **state) {
    (void)state;
    static const char *const RULES[][2] = {{"names", "region_name"},
                                           {"hints", "motto"},
                                           {"hints", "lore"},
                                           {"places", "chat"},
                                           {"places", "joke_sign"}};
    static const char *const TAGS[] = {"person", "animal", "foe", "gate"};
    for (int i = 0; i < packs->region_count; i++) {
        const char *region = packs->regions[i]->name;
        for (size_t k = 0; k < G_N_ELEMENTS(RULES); k++)
            assert_non_null(json_object_get(library_grammar(packs, RULES[k][0]),
                                            pool_printf(test_memory(), "%s/%s", RULES[k][1], region)));
        for (size_t k = 0; k < G_N_ELEMENTS(TAGS); k++) {
            g_autoptr(GPtrArray) sprites = library_sprites_tagged(packs, TAGS[k]);
            int natives = 0;
            for (guint n = 0; n < sprites->len; n++) {
                const char *regions = art_value(sprites->pdata[n], "regions");
                natives += regions && strstr(regions, region);
            }
            assert_true(natives >= 3);
        }
    }
}

static void the_cast_is_whole(void **state) {
    (void)state;
    static const struct {
        const char *tag;
        guint least;
        int frames;
    } KINDS[] = {{"person", 24, 6}, {"hero", 6, 6}, {"animal", 6, 6}, {"foe", 8, 2}, {"villain", 6, 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        g_autoptr(GPtrArray) sprites = library_sprites_tagged(packs, KINDS[i].tag);
        assert_true(sprites->len >= KINDS[i].least);
        for (guint n = 0; n < sprites->len; n++) {
            const Picture *sheet = &((const ArtEntry *)sprites->pdata[n])->picture;
            assert_int_equal(sheet->width, 16 * KINDS[i].frames);
            Picture first = picture_crop(test_memory(), sheet, (Rectangle){0, 0, 16, 16});
            Picture second = picture_crop(test_memory(), sheet, (Rectangle){16, 0, 16, 16});
            assert_memory_not_equal(first.pixels, second.pixels, 256);
        }
    }
    /* The Game Boy's sprites have three shades. */
    for (const Sprite *sprite = packs->sprites; sprite < packs->sprites + packs->sprite_count; sprite++) {
        const Picture *sheet = &sprite->art->picture;
        if (!art_value(sprite->art, "portrait") && !art_value(sprite->art, "terrain"))
            assert_null(memchr(sheet->pixels, SHADE_DARK, (size_t)sheet->width * (size_t)sheet->height));
    }
}

static void boxes_break_where_a_reader_would(void **state) {
    (void)state;
    const char *const *pages = pages_make(
        test_memory(), "The gate is shut. You will need a key of iron to open it.|Go!", false, NULL);
    assert_string_equal(pages[0], "The gate is shut.");
    assert_string_equal(pages[1], "You will need a\nkey of iron to\nopen it.");
    assert_string_equal(pages[2], "Go!");
    assert_null(pages[3]);
    pages =
        pages_make(test_memory(),
                   "Eek! Yes, I can open any lock. I learned so that I could get out of places.", true, NULL);
    assert_string_equal(pages[0], "Eek! Yes, I can\nopen any lock.");
    assert_string_equal(pages_make(test_memory(), "Supercalifragilistic", true, NULL)[0],
                        "Supercalifragil\nistic");
    assert_string_equal(pages_make(test_memory(), " | ", false, NULL)[0], "...");
    assert_string_equal(pages_printable(test_memory(), " Zoe\u0308\t\u201C\u0141o\u201D \u732B\xFF "),
                        "Zoë \"Ło\"");
    char sentences[] = "élan. ÿes! \"no.\" so... on|and";
    pages_capitalise(sentences);
    assert_string_equal(sentences, "Élan. Ÿes! \"no.\" So... on|and");
}

static void users_words_stay_words(void **state) {
    (void)state;
    g_autoptr(Pool) memory = pool_new();
    Story *tale = new_story(memory, packs, 1, "#key# [a:b] \\ $5$|");
    assert_contains(say(memory, tale, "credits", NULL), "#key# [a:b] \\ $5 $¦");
    assert_contains(say(memory, tale, "whereabouts", &(StoryFacts){.place = "$L1$|#x#", .region = "town"}),
                    "$L1 $¦#x#");
}

static const char *write_pack(const char *grammar, const char *sprites) {
    const char *folder = test_folder();
    test_write(folder, "pack.json", "{\"format\": 1, \"name\": \"Mine\"}");
    test_write(folder, "grammars/mine.json", grammar);
    if (sprites)
        test_write(folder, "sprites/mine.art", sprites);
    return folder;
}

static Library *open_pack(const char *grammar, const char *sprites) {
    const char *folder = write_pack(grammar, sprites);
    cw_error error;
    Library *library = library_open(&folder, 1, false, &error);
    assert_ok(library, error);
    return pool_adopt(test_memory(), library, (GDestroyNotify)library_free);
}

static int times_said(const Library *library, const char *situation, const char *region, const char *words) {
    g_autoptr(Pool) memory = pool_new();
    Story *tale = new_story(memory, library, 1, NULL);
    StoryFacts facts = {.region = region, .animal = cast(tale, "animal", region)};
    int times = 0;
    for (int i = 0; i < 100; i++)
        times += strstr(say(memory, tale, situation, &facts), words) != NULL;
    return times;
}

static void a_pack_adds_scoped_words(void **state) {
    (void)state;
    const Library *library = open_pack(
        "{\"chat/town\": [\"[pet:owl]#mine#\", \"The #key#!\"], \"mine\": \"#pet.a# lives here.\"}", NULL);
    assert_in_range(times_said(library, "chat", "town", "An owl lives here."), 4, 6);
    assert_int_equal(times_said(library, "chat", "caves", "An owl lives here."), 0);
}

static void a_packs_words_come_first(void **state) {
    (void)state;
    const Library *library = open_pack("{\"hero_name\": \"Aylin\", \"saved\": \"Kept.\"}", NULL);
    for (uint64_t seed = 0; seed < PREMISES; seed++) {
        Story *tale = new_story(test_memory(), library, seed, NULL);
        assert_string_equal(story_premise_of(tale)->hero->name, "Aylin");
        assert_string_equal(say(test_memory(), tale, "saved", NULL), "Kept.");
    }
}

static void an_ordinary_grammar_is_small_talk_and_keeps_its_rules(void **state) {
    (void)state;
    const Library *library = open_pack("{\"origin\": \"my #animal# is \\\\#1 at the #place#, #hero#.\","
                                       " \"animal\": \"yak\", \"place\": \"zoo\"}",
                                       NULL);
    assert_true(times_said(library, "chat", "town", "My yak is #1 at the zoo, ") >= 15);
    assert_int_equal(times_said(library, "animal", "town", "Yak"), 0);
}

static const char *sprite(const char *heading) {
    g_autoptr(GString) text = g_string_new(heading);
    for (int row = 0; row < 16; row++)
        g_string_append(text, "\n_#::..::..::..#_");
    return pool_strdup(test_memory(), text->str);
}

static void a_villain_alone_makes_a_premise(void **state) {
    (void)state;
    const char *folder = write_pack("{}", sprite("picture Grumbo 16x16 villain premise=tea steals=teapot"));
    const char *game = test_join(test_folder(), "game");
    TestResult made = test_run("generate", "--size", "small", "--seed", "8", "--pack", folder, "-o", game);
    assert_int_equal(made.status, 0);
    assert_contains(test_read_text(test_join(game, "game.json")), "\"premise\": \"tea\"");
}

static void slips_in_a_pack_are_named_for_every_seed(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"{\"chat/ruins\": \"Hi, #heor#.\"}", NULL, "grammars/mine.json: \"chat/ruins\""},
        {"{\"ending/song\": \"#hero.shout#\"}", NULL, "shout"},
        {"{\"origin\": \"#nothing#\"}", NULL, "grammars/mine.json"},
        {"{\"chat/poet\": \"#loop#\", \"loop\": \"a #loop#\"}", NULL, "grammars/mine.json"},
        {"{}", sprite("picture door 16x16 gate opener=nothing"), "sprite \"door\": a gate needs opener="},
        {"{}", sprite("picture imp 16x16 foe colours=red"), "colours= takes four"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error;
        assert_null(story_sample(test_memory(), open_pack(cases[i][0], cases[i][1]), i, NULL, &error));
        assert_contains(error.message, cases[i][2]);
    }
    TestResult checked = test_run("pack", "check", write_pack(cases[0][0], NULL));
    assert_int_equal(checked.status, 1);
    assert_contains(checked.out, "heor");
}

/* Sprites are found by name, so the second of two would be drawn as the first. */
static void no_two_sprites_share_a_name(void **state) {
    (void)state;
    for (const Sprite *sprite = packs->sprites; sprite < packs->sprites + packs->sprite_count; sprite++)
        if (library_sprite(packs, sprite->art->name) != sprite->art)
            fail_msg("two sprites are named %s", sprite->art->name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_situation_reads_well),
        cmocka_unit_test(the_proofreader_finds_slips),
        cmocka_unit_test(premises_take_turns_and_name_their_cast),
        cmocka_unit_test(names_are_distinct_and_lasting),
        cmocka_unit_test(every_region_has_its_own_words_and_cast),
        cmocka_unit_test(the_cast_is_whole),
        cmocka_unit_test(no_two_sprites_share_a_name),
        cmocka_unit_test(boxes_break_where_a_reader_would),
        cmocka_unit_test(users_words_stay_words),
        cmocka_unit_test(a_pack_adds_scoped_words),
        cmocka_unit_test(a_packs_words_come_first),
        cmocka_unit_test(an_ordinary_grammar_is_small_talk_and_keeps_its_rules),
        cmocka_unit_test(a_villain_alone_makes_a_premise),
        cmocka_unit_test(slips_in_a_pack_are_named_for_every_seed),
    };
    return cmocka_run_group_tests(tests, open_packs, close_packs);
}
