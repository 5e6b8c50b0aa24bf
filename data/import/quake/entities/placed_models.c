#include "data/import/quake/entities/placed_models.h"

#include <stdio.h>
#include <string.h>

#include "data/import/model/model.h"
#include "data/import/model/terrain.h"
#include "data/import/textures/image.h"
#include "data/import/textures/textures.h"

enum { UNPLACED = -3, BEING_PLACED = -2, LEFT_OUT = -1, TEXTURE_SIDE_MOST = 1024 };

/* A model, terrain or image that has been loaded, keyed by its file and the keys that shape it. */
typedef struct LoadedAsset {
    char *key;
    int index;      /* a master or a texture of the scene, or LEFT_OUT */
    Model model;    /* kept for its lamps */
    Affine upright; /* from the model to the master */
} LoadedAsset;

typedef struct ModelByName {
    char *key;
    int value; /* an entity's index */
} ModelByName;

typedef struct ModelPlacer {
    Scene *scene;
    const Entity *entities;
    const FileSearch *search;
    LoadedAsset *loaded;  /* an stb_ds map */
    ModelByName *by_name; /* an stb_ds map */
    int *instances;       /* by entity: its instance, or UNPLACED, BEING_PLACED or LEFT_OUT */
} ModelPlacer;

bool quake_is_model_entity(const Entity *entity)
{
    return entity_is(entity, "classname", "misc_model") ||
           entity_is(entity, "classname", "misc_terrain");
}

static bool refuse(const ModelPlacer *placer, const Entity *entity, const char *key,
                   const char *cause)
{
    return report_error(placer->search->report, "%s:%d: %s \"%s\": %s", placer->scene->path,
                        entity->line, key, entity_text(entity, key), cause);
}

static int nearest_power_of_two(int size)
{
    return int_clamp(1 << lrint(log2(size)), TEXTURE_GRAIN, TEXTURE_SIDE_MOST);
}

/* Loads the image that `key` names, or the default environment map if it names none. Returns the
 * texture's index. */
static int texture_of(ModelPlacer *placer, const Entity *entity, const char *key)
{
    const char *name = entity_text(entity, key);
    const LoadedAsset *loaded = shgetp_null(placer->loaded, name);
    if (loaded)
        return loaded->index;
    char path[PATH_MAX];
    SceneTexture image = {0}, texture;
    const char *error = !*name                                        ? NULL
                        : search_suffixes(placer->search, name, path) ? image_load(&image, path)
                                                                      : "it is missing";
    if (error) {
        report_warning(placer->search->report, placer->scene->path, entity->line,
                       "the texture %s: %s; a check stands in", name, error);
        texture = texture_placeholder(name);
    } else {
        texture = *name ? image_resample(&image, basename(name), nearest_power_of_two(image.width),
                                         nearest_power_of_two(image.height))
                        : texture_default_environment();
    }
    if (int_max(image.width, image.height) > M_SQRT2 * TEXTURE_SIDE_MOST)
        report_warning(placer->search->report, placer->scene->path, entity->line,
                       "the texture %s is reduced from %dx%d to %dx%d", name, image.width,
                       image.height, texture.width, texture.height);
    texture_free(&image);
    LoadedAsset entry = {.key = (char *)name, .index = COUNT(placer->scene->textures)};
    shputs(placer->loaded, entry);
    arrput(placer->scene->textures, texture);
    return entry.index;
}

static bool load_terrain(ModelPlacer *placer, const Entity *entity, const char *path,
                         LoadedAsset *loaded)
{
    TerrainShape shape = {entity_number_within(entity, "spacing", 0, 0, LEVEL_EXTENT),
                          entity_number_within(entity, "height", 0, 0, 2 * LEVEL_EXTENT),
                          *entity_text(entity, "texture") ? texture_of(placer, entity, "texture")
                                                          : NO_TEXTURE,
                          entity_number_within(entity, "repeats", 1, 0, TERRAIN_SIDE_LIMIT)};
    SceneMaster master;
    const char *error = terrain_load(&master, path, &shape, placer->search->report);
    if (error)
        return refuse(placer, entity, "model", error);
    loaded->index = COUNT(placer->scene->masters);
    arrput(placer->scene->masters, master);
    return true;
}

static bool load_model(ModelPlacer *placer, const Entity *entity, const char *path,
                       LoadedAsset *loaded)
{
    const char *up = entity_text(entity, "up");
    if (*up && (!strchr("xyz", *up) || up[1]))
        return refuse(placer, entity, "up", "it must be x, y or z");
    double crease = entity_number_within(entity, "crease", DEFAULT_CREASE, 0, 180);
    if (!model_load(&loaded->model, path, crease, placer->scene, placer->search))
        return false;
    loaded->upright = model_upright(*up ? *up - 'x' : loaded->model.up);
    loaded->index = COUNT(placer->scene->masters);
    arrput(placer->scene->masters, model_flatten(&loaded->model, &loaded->upright));
    return true;
}

static bool names_known_kind(const Entity *entity)
{
    const char *name = entity_text(entity, "model");
    return entity_is(entity, "classname", "misc_terrain") ? terrain_has_extension(name)
                                                          : model_has_extension(name);
}

/* Loads an entity's model, or returns NULL after an error. Entities that agree in the listed keys
 * share a master. */
static const LoadedAsset *master_of(ModelPlacer *placer, const Entity *entity)
{
    static const char *const MODEL_KEYS[] = {"classname", "model", "up", "crease", NULL};
    static const char *const TERRAIN_KEYS[] = {"classname", "model",   "spacing", "height",
                                               "texture",   "repeats", NULL};
    bool is_terrain = entity_is(entity, "classname", "misc_terrain");
    char key[2 * PATH_MAX] = "", path[PATH_MAX];
    for (const char *const *each = is_terrain ? TERRAIN_KEYS : MODEL_KEYS; *each; each++)
        snprintf(key + strlen(key), sizeof key - strlen(key), "%s\n", entity_text(entity, *each));
    if (shgeti(placer->loaded, key) < 0) {
        LoadedAsset loaded = {.key = key, .index = LEFT_OUT};
        const char *name = entity_text(entity, "model");
        if (names_known_kind(entity) && search_suffixes(placer->search, name, path) &&
            !(is_terrain ? load_terrain : load_model)(placer, entity, path, &loaded))
            return NULL;
        shputs(placer->loaded, loaded);
    }
    return shgetp(placer->loaded, key);
}

static Affine transform_of(const Entity *entity)
{
    double uniform = entity_number(entity, "scale", 1);
    Point angles =
        entity_point(entity, "angles", point_make(0, entity_number(entity, "angle", 0), 0));
    return entity_transform(
        entity, entity_point(entity, "scale", point_make(uniform, uniform, uniform)), angles);
}

static bool read_shading_mode(ModelPlacer *placer, const Entity *entity, SceneInstance *instance)
{
    static const char *const NAMES[SHADING_MODE_COUNT] = {
        [SHADING_GOURAUD] = "gouraud",  [SHADING_FLAT] = "flat", [SHADING_PHONG] = "phong",
        [SHADING_MIRROR] = "mirror",    [SHADING_WIRE] = "wire", [SHADING_DISTANCE] = "distance",
        [SHADING_UNSHADED] = "unshaded"};
    const char *name = entity_text(entity, "shading");
    while (*name && strcasecmp(name, NAMES[instance->shading_mode]) != 0)
        if (++instance->shading_mode == SHADING_MODE_COUNT)
            return refuse(placer, entity, "shading",
                          "it must be gouraud, flat, phong, mirror, wire, distance or unshaded");
    if (instance->shading_mode == SHADING_MIRROR)
        instance->environment = texture_of(placer, entity, "environment");
    return true;
}

static bool place(ModelPlacer *placer, int index, int depth);

static bool read_parent(ModelPlacer *placer, const Entity *entity, SceneInstance *instance,
                        int depth)
{
    const char *name = entity_text(entity, "parent");
    const Scene *scene = placer->scene;
    if (!*name)
        return true;
    FOR_EACH (mover, scene->movers)
        if (mover->name && strcmp(mover->name, name) == 0) {
            instance->mover = (int)(mover - scene->movers);
            return true;
        }
    int parent = shget(placer->by_name, name);
    if (parent < 0)
        return refuse(placer, entity, "parent", "no model or mover has that targetname");
    if (depth < PARENT_DEPTH_LIMIT && !place(placer, parent, depth + 1))
        return false;
    if (placer->instances[parent] == LEFT_OUT)
        return true;
    instance->parent = placer->instances[parent];
    int ancestors = 0;
    for (int above = instance->parent; above >= 0; above = scene->instances[above].parent)
        ancestors++;
    _Static_assert(PARENT_DEPTH_LIMIT == 16, "the message states the limit");
    if (instance->parent < 0 || ancestors > PARENT_DEPTH_LIMIT)
        return refuse(placer, entity, "parent",
                      "the parents form a ring, or are more than 16 deep");
    instance->mover = scene->instances[instance->parent].mover;
    return true;
}

static bool add_instance(ModelPlacer *placer, const Entity *entity, LoadedAsset loaded, int depth)
{
    Scene *scene = placer->scene;
    SceneInstance instance = {
        .master = loaded.index,
        .transform = transform_of(entity),
        .parent = NO_PARENT,
        .mover = NO_MOVER,
        .spin = entity_number_within(entity, "spin", 0, -3600, 3600),
        .faces_eye = entity_number(entity, "faces_eye", 0) > 0,
        .is_solid = entity_number(entity, "solid", scene->masters[loaded.index].is_grid) > 0,
        .casts_no_shadow = entity_number(entity, "_shadow", 1) <= 0};
    if (!isnormal(affine_determinant(&instance.transform)))
        return refuse(placer, entity, "scale", "it must not be 0");
    if (!read_shading_mode(placer, entity, &instance) ||
        !read_parent(placer, entity, &instance, depth))
        return false;
    const char *name = entity_text(entity, "targetname");
    instance.name = *name ? strdup(name) : NULL;
    arrput(scene->instances, instance);
    Affine to_world = affine_then(loaded.upright, instance.transform);
    model_add_lamps(&loaded.model, &to_world, scene, placer->search->report);

    Bounds swept = scene_instance_swept_bounds(scene, &arrlast(scene->instances));
    _Static_assert(LEVEL_EXTENT == 16000, "the message states the limit");
    return scene_bounds_fit(&swept) ||
           refuse(placer, entity, "model",
                  "it reaches past the limit of 16000 units from the origin");
}

/* Adds the instance for entity `index`, after that of its parent. */
static bool place(ModelPlacer *placer, int index, int depth)
{
    const Entity *entity = &placer->entities[index];
    if (placer->instances[index] != UNPLACED)
        return true;
    placer->instances[index] = BEING_PLACED;
    const LoadedAsset *loaded = master_of(placer, entity);
    if (loaded && loaded->index == LEFT_OUT) {
        placer->instances[index] = LEFT_OUT;
        entity_mark_all_read(entity);
        const char *name = entity_text(entity, "model");
        if (*name)
            report_warning(placer->search->report, placer->scene->path, entity->line,
                           "the model \"%s\" %s, and is left out", name,
                           names_known_kind(entity) ? "is missing"
                                                    : "is of a kind that is not read");
        else
            report_warning(placer->search->report, placer->scene->path, entity->line,
                           "a %s has no \"model\" key, so it is left out",
                           entity_text(entity, "classname"));
        return true;
    }
    if (!loaded || !add_instance(placer, entity, *loaded, depth))
        return false;
    placer->instances[index] = COUNT(placer->scene->instances) - 1;
    return true;
}

bool quake_models_import(Scene *scene, const Entity *entities, const FileSearch *search)
{
    ModelPlacer placer = {.scene = scene, .entities = entities, .search = search};
    sh_new_strdup(placer.loaded);
    shdefault(placer.by_name, -1);
    for (int i = 0; i < COUNT(entities); i++) {
        arrput(placer.instances, quake_is_model_entity(&entities[i]) ? UNPLACED : LEFT_OUT);
        if (quake_is_model_entity(&entities[i]))
            shput(placer.by_name, (char *)entity_text(&entities[i], "targetname"), i);
    }
    bool placed = true;
    for (int i = 0; i < COUNT(entities) && placed; i++)
        placed = place(&placer, i, 0);
    for (int i = 0; i < shlen(placer.loaded); i++)
        model_free(&placer.loaded[i].model);
    shfree(placer.loaded);
    shfree(placer.by_name);
    arrfree(placer.instances);
    return placed;
}
