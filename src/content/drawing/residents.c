/* Puts a drawing's own actors, triggers and scripts into a scene of a game. */
#include "content/drawing/invoke.h"
#include "content/drawing/scripts.h"
#include "gbs/build/build.h"
#include "gbs/model/event.h"

#include <string.h>

typedef struct {
    const Invocation *made;
    const Drawing *drawing;
    GbsScene *scene;
    GHashTable *assets;
    GHashTable *variables; /* ids by name */
    GbsActor *actors[DRAWING_MOST_ITEMS];
    const char *stop_label; /* where a Stop goes in the script being copied, or NULL */
    bool stopped;
} Population;

static const GbsAsset *sprite_named(const Population *population, const char *name) {
    const ArtEntry *art = g_hash_table_lookup(population->drawing->sprites, name);
    GbsAsset *sprite = g_hash_table_lookup(population->assets, art);
    if (sprite)
        return sprite;
    sprite = gbs_add_sprite(population->scene->project, art->name, &art->picture);
    g_hash_table_insert(population->assets, (void *)art, sprite);
    GbsPalette palette = {0};
    g_auto(GStrv) colours = g_strsplit(art_value(art, "colours") ? art_value(art, "colours") : "", ",", 4);
    for (int shade = 0; colours[shade]; shade++)
        palette.colors[shade] =
            (uint32_t)g_ascii_strtoull(colours[shade] + (colours[shade][0] == '#'), NULL, 16);
    if (colours[0])
        gbs_set_sprite_palette(population->scene->project, sprite, &palette);
    return sprite;
}

static const char *variable_named(Population *population, const char *name) {
    const char *id = g_hash_table_lookup(population->variables, name);
    if (!id) {
        GbsProject *project = population->scene->project;
        id = gbs_add_variable(project, gbs_keep(project, "%s (%s)", name, population->scene->name));
        g_hash_table_insert(population->variables, g_strdup(name), (void *)id);
    }
    return id;
}

/* The length of the name if `text` starts with $NAME$, else 0. */
static size_t printed_name(const char *text) {
    size_t length = text[0] == '$' ? strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") : 0;
    return length > 0 && text[length + 1] == '$' ? length : 0;
}

static void rename_in_text(Population *population, json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        rename_in_text(population, json_array_get(value, i));
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *c = json_string_value(value); c && *c; c++) {
        g_autofree char *name = g_strndup(c + 1, printed_name(c));
        g_string_append_c(text, *c);
        if (name[0]) {
            g_string_append_printf(text, "%s$", variable_named(population, name));
            c += strlen(name) + 1;
        }
    }
    if (json_is_string(value))
        json_string_set(value, text->str);
}

static void rename_arguments(Population *population, GbsEvent *copy) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(copy->args, key, value) {
        const GbsArgInfo *info = gbs_arg_info(copy->command, key);
        const char *name = gbs_string(copy, key);
        GbsArgKind kind = info ? info->kind : GBS_ARG_WORD;
        int resident = kind == GBS_ARG_ACTOR ? drawing_find_resident(population->drawing, name) : -1;
        if (kind == GBS_ARG_TEXT)
            rename_in_text(population, value);
        else if (gbs_arg_is_variable(kind))
            gbs_put_string(copy, key, variable_named(population, name));
        else if (resident >= 0)
            gbs_put_string(copy, key, population->actors[resident]->id);
        else if (kind == GBS_ARG_AVATAR && name[0])
            gbs_put_string(copy, key, sprite_named(population, name)->id);
        else if (kind == GBS_ARG_LABEL)
            gbs_put_string(copy, key, gbs_keep(copy->project, "own %s", name));
    }
}

static void copy_events(Population *population, GbsScript *to, const GbsScript *from) {
    for (const GbsEvent *event = from->first; event; event = event->next) {
        int resident = drawing_find_resident(population->drawing, gbs_string(event, "actorId"));
        if (event->disabled || event->command == GBS_END)
            continue;
        if (resident >= 0 && !population->actors[resident]) {
            /* The lists may hold labels that the rest of the script needs. */
            GbsEvent *never = event->children ? gbs_if_true(to, variable_named(population, "never")) : NULL;
            for (const GbsBranch *branch = event->children; branch; branch = branch->next)
                copy_events(population, gbs_child(never, branch->name), &branch->script);
        } else if (event->command == GBS_STOP && population->stop_label) {
            gbs_goto(to, population->stop_label);
            population->stopped = true;
        } else {
            GbsEvent *copy = gbs_add(to, event->command);
            json_object_update_new(copy->args, json_deep_copy(event->args));
            rename_arguments(population, copy);
            for (const GbsBranch *branch = event->children; branch; branch = branch->next)
                copy_events(population, gbs_child(copy, branch->name), &branch->script);
        }
    }
}

/* A Stop in an actor's start script would end the game's own start scripts too. */
static void copy_start_script(Population *population, GbsScript *to, const GbsScript *from) {
    population->stop_label = "end";
    population->stopped = false;
    copy_events(population, to, from);
    if (population->stopped)
        gbs_define_label(to, population->stop_label);
    population->stop_label = NULL;
}

static int frames_with(const Population *population, const ArtEntry *art) {
    const GbsScene *scene = population->scene;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_hash_table_add(counted, g_hash_table_lookup(population->assets, art));
    int frames = art->picture.width / GBS_FRAME_SIDE;
    for (int i = 0; i < scene->actor_count; i++) {
        GbsAsset *sprite = gbs_find_asset(scene->project, GBS_SPRITE, scene->actors[i]->sprite_id);
        frames += g_hash_table_add(counted, sprite) ? gbs_frame_count(sprite) : 0;
    }
    return frames;
}

static GbsActor *add_actor(Population *population, const Resident *resident, bool ghost) {
    GbsScene *scene = population->scene;
    bool mirrored = population->made->pose.mirrored;
    if (scene->actor_count >= GBS_MAX_ACTORS ||
        frames_with(population, g_hash_table_lookup(population->drawing->sprites, resident->sprite)) >
            GBS_MAX_FRAMES)
        return NULL;
    GbsActor *actor =
        gbs_add_actor(scene, resident->name, sprite_named(population, resident->sprite),
                      mirrored ? scene->width - 2 - resident->at.x : resident->at.x, resident->at.y);
    actor->direction = mirrored ? gbs_mirrored(resident->direction) : resident->direction;
    actor->movement =
        resident->movement == GBS_RANDOM_WALK && resident->named ? GBS_FACE_INTERACTION : resident->movement;
    actor->move_speed = resident->move_speed;
    actor->anim_speed = resident->anim_speed;
    actor->frame = resident->frame;
    actor->animate = resident->animate;
    if (ghost)
        gbs_actor(actor->start_script, GBS_ACTOR_COLLISIONS_DISABLE, actor->id);
    return actor;
}

static void add_scripts(Population *population) {
    const Drawing *drawing = population->drawing;
    GbsScene *scene = population->scene;
    for (int i = 0; i < drawing->resident_count; i++)
        if (population->actors[i]) {
            copy_events(population, population->actors[i]->script, drawing->residents[i].script);
            copy_start_script(population, population->actors[i]->start_script,
                              drawing->residents[i].start_script);
        }
    for (int i = 0; i < drawing->trigger_count && scene->trigger_count < GBS_MAX_TRIGGERS; i++) {
        Rectangle area = drawing->triggers[i].area;
        area.x = population->made->pose.mirrored ? scene->width - area.x - area.width : area.x;
        GbsTrigger *trigger =
            gbs_add_trigger(scene, drawing->triggers[i].name, area.x, area.y, area.width, area.height);
        copy_events(population, trigger->script, drawing->triggers[i].script);
    }
    copy_events(population, scene->script, drawing->script);
}

static bool count_variables(const GbsPlace *place, void *names) {
    for (const GbsArgInfo *arg = gbs_command_info(place->event->command)->args; arg->key; arg++)
        if (gbs_arg_is_variable(arg->kind))
            g_hash_table_add(names, (void *)gbs_string(place->event, arg->key));
    return true;
}

static bool has_variables_to_spare(const Drawing *drawing, const GbsProject *project) {
    enum { SPARE = 32 }; /* for those that text alone names */
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    drawing_walk(scratch, drawing, count_variables, names);
    return project->variable_count + (int)g_hash_table_size(names) + SPARE <= GBS_GLOBAL_COUNT;
}

/* A wanderer with little room could block a path for long, so it only looks about. */
static void calm_wanderers(GbsScene *scene) {
    enum { ACROSS = 2, DOWN = 2 };
    for (int i = 0; i < scene->actor_count; i++) {
        GbsActor *actor = scene->actors[i];
        Rectangle around = rectangle_grown(body_tiles((TilePoint){actor->x, actor->y}), ACROSS, DOWN);
        for (int cell = 0; actor->movement == GBS_RANDOM_WALK && cell < around.width * around.height; cell++)
            if (gbs_is_wall(scene, around.x + cell % around.width, around.y + cell / around.width))
                actor->movement = GBS_RANDOM_FACE;
    }
}

bool residents_add(const Invocation *made, GbsScene *scene, bool scripts, GHashTable *assets) {
    const Drawing *drawing = made->pose.drawing;
    g_autoptr(GHashTable) variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Population population = {made, drawing, scene, assets, .variables = variables};
    scripts = scripts && has_variables_to_spare(drawing, scene->project);
    bool wanted = false, settled = false;
    for (int i = 0; i < MIN(drawing->resident_count, GBS_MAX_ACTORS); i++) {
        const Resident *resident = &drawing->residents[i];
        bool plain = !resident->named && gbs_script_is_empty(resident->script) &&
                     gbs_script_is_empty(resident->start_script);
        if (made->present >> i & 1 && (scripts || plain))
            population.actors[i] = add_actor(&population, resident, made->ghosts >> i & 1);
        wanted |= !plain;
        settled |= !plain && population.actors[i];
    }
    if (scripts)
        add_scripts(&population);
    calm_wanderers(scene);
    return scripts && (settled || !wanted);
}
