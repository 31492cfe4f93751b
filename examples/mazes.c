/* A generator of its own: three random mazes, each with a key and locked stairs. It makes the project, proves
 * that it can be won, and writes it to a folder and a ROM.
 *
 *     cc mazes.c $(pkg-config --cflags --libs cartwright) -o mazes && ./mazes maze 7 */
#include <cartwright/build.h>
#include <cartwright/builder.h>
#include <cartwright/check.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A cell of a maze is 2 by 2 tiles, and so is the wall or gap between two cells. */
enum { WIDTH = 160, HEIGHT = 144, COLUMNS = 5, ROWS = 4, PITCH = 4, LEFT = 1, TOP = 2, FLOORS = 3 };

static const char *const NAMES[FLOORS + 1] = {"Dungeon", "Cellar", "Crypt", "Daylight"};
static uint8_t pixels[HEIGHT][WIDTH];

/* `art` is 8 by 8, and is drawn at twice that size. */
static void add_sprite(cw_builder *game, const char *name, const char *art) {
    uint8_t shades[16 * 16];
    for (int i = 0; i < 16 * 16; i++) {
        char dot = art[i / 32 * 8 + i % 16 / 2];
        shades[i] = dot == '#' ? CW_SHADE_BLACK : dot == 'o' ? CW_SHADE_LIGHT : CW_SHADE_CLEAR;
    }
    cw_builder_add_picture(game, CW_ASSET_SPRITE, name, 16, 16, shades);
}

/* Digs by depth-first search. `open` says which blocks of 2 by 2 tiles are floor. */
static void dig(bool open[2 * ROWS][2 * COLUMNS], int x, int y) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    open[2 * y][2 * x] = true;
    for (int turn = 0, first = rand() % 4; turn < 4; turn++) {
        int to_x = x + steps[(first + turn) % 4][0], to_y = y + steps[(first + turn) % 4][1];
        if (to_x >= 0 && to_y >= 0 && to_x < COLUMNS && to_y < ROWS && !open[2 * to_y][2 * to_x]) {
            open[y + to_y][x + to_x] = true;
            dig(open, to_x, to_y);
        }
    }
}

static void add_maze(cw_builder *game, int floor) {
    const int far_x = LEFT + PITCH * (COLUMNS - 1), far_y = TOP + PITCH * (ROWS - 1);
    bool open[2 * ROWS][2 * COLUMNS] = {{false}};
    dig(open, 0, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        bool is_floor = x / 8 >= LEFT && y / 8 >= TOP && open[(y / 8 - TOP) / 2][(x / 8 - LEFT) / 2];
        bool is_stair = x / 8 >= far_x && y / 8 >= far_y && y % 4 == 0;
        bool is_mortar = y % 4 == 0 || (x + y / 4 * 4) % 8 == 0;
        pixels[y][x] = is_floor    ? (is_stair ? CW_SHADE_DARK : CW_SHADE_WHITE)
                       : is_mortar ? CW_SHADE_BLACK
                                   : CW_SHADE_DARK;
    }
    cw_builder_add_picture(game, CW_ASSET_BACKGROUND, NAMES[floor], WIDTH, HEIGHT, pixels[0]);
    cw_scene *maze = cw_builder_add_scene(game, NAMES[floor], NAMES[floor]);
    cw_scene_set_walls(maze, 0, 0, WIDTH / 8, HEIGHT / 8, true);
    for (int y = 0; y < 2 * ROWS; y++)
        for (int x = 0; x < 2 * COLUMNS; x++)
            if (open[y][x])
                cw_scene_set_walls(maze, LEFT + 2 * x, TOP + 2 * y, 2, 2, false);
    if (floor == 0)
        cw_scene_set_start(maze, LEFT, TOP + 1, "down");
    cw_script_add(cw_scene_script(maze), "SET_FALSE", CW_ARGS(CW_TEXT("variable", "has_key")));

    cw_script *key = cw_actor_script(cw_scene_add_actor(maze, "Key", "key", LEFT, far_y + 1, NULL));
    cw_script_add(key, "ACTOR_HIDE", CW_ARGS(CW_TEXT("actorId", "$self$")));
    cw_script_add(key, "SET_TRUE", CW_ARGS(CW_TEXT("variable", "has_key")));
    cw_script_add(key, "TEXT", CW_ARGS(CW_TEXT("text", "You found a key!")));

    cw_script *stairs = cw_scene_add_trigger(maze, "Stairs", far_x + 1, far_y + 1, 1, 1);
    cw_event *test = cw_script_add(stairs, "IF_TRUE", CW_ARGS(CW_TEXT("variable", "has_key")));
    cw_script_add(
        cw_event_branch(test, "true"), "SWITCH_SCENE",
        CW_ARGS(CW_TEXT("sceneId", NAMES[floor + 1]), CW_NUMBER("x", LEFT), CW_NUMBER("y", TOP + 1)));
    cw_script_add(cw_event_branch(test, "false"), "TEXT",
                  CW_ARGS(CW_TEXT("text", "The stairs are\nlocked.")));
}

static cw_project *make_project(cw_error *error) {
    cw_builder *game = cw_builder_new("Three Mazes", "Cartwright");
    cw_builder_add_variable(game, "has_key");
    add_sprite(game, "hero", "  ####   #oooo#  ##oo##  #oooo#   ####   #oooo#   #oo#   ##  ## ");
    add_sprite(game, "key", "                 ##     #oo######oo# # # ##                     ");
    cw_builder_set_player(game, "hero");
    for (int floor = 0; floor < FLOORS; floor++)
        add_maze(game, floor);
    memset(pixels, CW_SHADE_WHITE, sizeof pixels);
    cw_builder_add_picture(game, CW_ASSET_BACKGROUND, "sky", WIDTH, HEIGHT, pixels[0]);
    cw_scene *ending = cw_builder_add_scene(game, NAMES[FLOORS], "sky");
    cw_script_add(cw_scene_script(ending), "TEXT", CW_ARGS(CW_TEXT("text", "Daylight at last.")));
    cw_scene_set_ending(ending);
    return cw_builder_finish(game, error);
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : "maze";
    char rom_path[FILENAME_MAX];
    snprintf(rom_path, sizeof rom_path, "%s.gb", folder);
    srand(argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 1);

    cw_error error = {"the game is not sure to be winnable"};
    cw_project *project = make_project(&error);
    cw_check_report *report = project ? cw_check(project, NULL, &error) : NULL;
    cw_rom *rom = report && cw_check_verdict(report) == CW_VERDICT_PROVED ? cw_build(project, &error) : NULL;
    bool done =
        rom && cw_project_save(project, folder, false, &error) && cw_rom_write(rom, rom_path, false, &error);
    if (done)
        printf("%s and %s: proved winnable\n", folder, rom_path);
    else
        fprintf(stderr, "%s\n", error.message);
    cw_rom_free(rom);
    cw_check_free(report);
    cw_project_free(project);
    return !done;
}
