#include "data/import/model/standalone.h"

#include <limits.h>
#include <string.h>

#include "data/import/model/coarse_split.h"
#include "data/import/model/guesses.h"
#include "data/import/model/slabs.h"
#include "data/import/model/terrain.h"
#include "data/import/scene/player_start.h"
#include "data/import/textures/textures.h"

enum {
    OBJECT_SIZE = 80,
    GROUND_MARGIN = 320,
    WIDEST = 2 * (LEVEL_EXTENT - 2 * GROUND_MARGIN),
    SLAB_TRIANGLE_LIMIT = 100000, /* the rest of a model is drawn as instances */
    SLAB_AREA_LIMIT = 400000000,  /* square units; lightmaps for more would be slow to bake */
    FEW_TRIANGLES = 5000,
    INSTANCE_LIMIT = 65536,
};

static void add_sky(Scene *scene, bool has_own_light)
{
    scene->title = strdup(basename(scene->path));
    scene->is_open_air = true;
    scene->sky_texture = COUNT(scene->textures);
    arrput(scene->textures, texture_default_sky());
    scene->lighting = (SceneLighting){.minimum = {has_own_light ? 30 : 45, {{0.9, 0.94, 1}}},
                                      .dirt_depth = 64,
                                      .dirt_angle = 88,
                                      .bounces = 1};
    if (has_own_light)
        return;
    SceneLamp sun = {.kind = LAMP_SUN,
                     .colour = {{1, 0.95, 0.84}},
                     .brightness = 290,
                     .aim = point_unit(point_make(-0.42, 0.55, -0.72)),
                     .incidence = 1,
                     .bounce = 0.7};
    SceneLamp sky = {.kind = LAMP_SKY,
                     .colour = {{0.76, 0.86, 1}},
                     .brightness = 130,
                     .aim = {{0, 0, -1}},
                     .incidence = 0.7,
                     .bounce = 0.7};
    arrput(scene->lamps, sun);
    arrput(scene->lamps, sky);
}

/* Adds a checked ground plane around `bounds`, at `height`. */
static void add_ground(SlabBuilder *slabs, const Bounds *bounds, double height)
{
    static const int CORNERS[] = {0, 1, 3, 0, 3, 2};
    Mesh ground = {.texture = COUNT(slabs->scene->textures)};
    arrput(slabs->scene->textures, texture_placeholder("ground"));
    for (int i = 0; i < 6; i++) {
        MeshVertex vertex = {.position[2] = (float)height, .colour = {255, 247, 231}};
        for (int axis = 0; axis < 2; axis++) {
            vertex.position[axis] =
                (float)round(CORNERS[i] >> axis & 1 ? bounds->high.axis[axis] + GROUND_MARGIN
                                                    : bounds->low.axis[axis] - GROUND_MARGIN);
            vertex.uv[axis] = vertex.position[axis] / 32;
        }
        mesh_add_corner(&ground, vertex);
    }
    slabs_add(slabs, &ground);
    mesh_free(&ground);
}

static void add_instance(Scene *scene, Affine transform)
{
    SceneInstance instance = {.master = COUNT(scene->masters) - 1,
                              .transform = transform,
                              .parent = NO_PARENT,
                              .mover = NO_MOVER,
                              .is_solid = true};
    arrput(scene->instances, instance);
}

/* Adds one master at each of the transforms in `uses`, as slabs and instances, and takes over its
 * meshes. `budget` is the number of triangles that may still become slabs. */
static void add_master(SlabBuilder *slabs, SceneMaster *master, const Affine *uses, int64_t *budget)
{
    SceneMaster coarse = {0}, dense = {0};
    if (*budget > 0)
        master_split_coarse(master, affine_max_scale(&uses[0]), &coarse, &dense);
    int64_t cost = (int64_t)master_triangle_count(&coarse) * COUNT(uses);
    if (cost == 0 || cost > *budget) {
        master_free(&coarse);
        master_free(&dense);
        dense = *master;
        *master = (SceneMaster){0};
    } else {
        *budget -= cost;
    }
    if (dense.meshes)
        arrput(slabs->scene->masters, dense);
    FOR_EACH (transform, uses) {
        if (dense.meshes)
            add_instance(slabs->scene, *transform);
        FOR_EACH (mesh, coarse.meshes) {
            Mesh placed = mesh_transformed(mesh, transform);
            slabs_add(slabs, &placed);
            mesh_free(&placed);
        }
    }
    master_free(&coarse);
}

static void add_nodes(SlabBuilder *slabs, Model *model, const Affine *to_world, int64_t budget)
{
    Affine **uses = ZEROS_FOR(model->masters, Affine *);
    FOR_EACH (node, model->nodes)
        arrput(uses[node->master], affine_then(node->transform, *to_world));
    for (int i = 0; i < COUNT(model->masters); i++) {
        add_master(slabs, &model->masters[i], uses[i], &budget);
        arrfree(uses[i]);
    }
    free(uses);
}

/* The shift that stands an object on the origin. An environment keeps its own coordinates if they
 * fit. */
static Point offset_to_origin(const Bounds *bounds, bool is_environment)
{
    Bounds grown = bounds_grow(*bounds, 2 * GROUND_MARGIN);
    Point middle = bounds_middle(bounds);
    if (!is_environment && bounds_size(bounds).z < LEVEL_EXTENT / 2.0)
        middle.z = bounds->low.z;
    return is_environment && scene_bounds_fit(&grown) ? (Point){0} : point_scale(middle, -1);
}

/* Puts the start on the ground, off the front left corner of `bounds`, with all of it in view. */
static void start_outside(Scene *scene, const Bounds *bounds)
{
    Point size = bounds_size(bounds), middle = bounds_middle(bounds);
    double gap = fmin(fmax(0.75 * size.z, 0.8 * OBJECT_SIZE), GROUND_MARGIN - 32);
    scene->start = point_make(bounds->low.x - gap / 2, bounds->low.y - gap,
                              bounds->low.z + DEFAULT_EYE_HEIGHT);
    scene->start_yaw = atan2(middle.y - scene->start.y, middle.x - scene->start.x) * (180 / M_PI);
}

/* Chooses the model's up axis, scale and position. Returns false if it cannot be made to fit. */
static bool choose_transform(const Scene *scene, const Model *model, const ImportOptions *options,
                             Affine *to_world, bool *is_environment, Report *report)
{
    *to_world = model_upright(2);
    SceneMaster whole = model_flatten(model, to_world);
    *to_world = model_upright(options->up ? options->up - 'x' : guess_up(model, &whole));
    master_free(&whole);
    whole = model_flatten(model, to_world);
    Point size = bounds_size(&whole.bounds);
    double longest = fmax(size.x, fmax(size.y, size.z));
    double scale = guess_environment_scale(model, &whole, options->scale);
    *is_environment = scale > 0;
    if (*is_environment && options->scale <= 0 && scale * longest > WIDEST)
        report_warning(report, scene->path, 0,
                       "it is shrunk to %.3g%% of its size, to be within %d units across",
                       100 * WIDEST / (scale * longest), WIDEST);
    scale = options->scale > 0 ? options->scale
            : *is_environment  ? fmin(scale, WIDEST / longest)
                               : OBJECT_SIZE / longest;
    Affine scaling = affine_uniform_scale(scale);
    Bounds bounds = affine_bounds(&scaling, &whole.bounds);
    Point shift = offset_to_origin(&bounds, *is_environment);
    *to_world = affine_then(affine_then(*to_world, scaling), affine_translation(shift));
    master_free(&whole);
    bool fits = longest > 0 && scale * longest <= WIDEST + 1;
    if (fits && *is_environment && point_length(shift) > 0)
        report_warning(report, scene->path, 0,
                       "it lies too far from the origin, so everything in it is moved by "
                       "%.0f %.0f %.0f",
                       shift.x + 0.0, shift.y + 0.0, shift.z + 0.0);
    return fits;
}

/* Three decimals are enough, and never print with an exponent. Adding zero turns -0 into 0. */
static double to_thousandths(double number)
{
    return round(number * 1000) / 1000 + 0.0;
}

/* The entities that a .map file would need to give the scene's start. */
static void add_entities(Scene *scene)
{
    SceneEntity start = scene_entity_create("info_player_start");
    scene_entity_add(&start, "origin", "%.10g %.10g %.10g", to_thousandths(scene->start.x),
                     to_thousandths(scene->start.y),
                     to_thousandths(scene->start.z - EYE_ABOVE_ORIGIN));
    scene_entity_add(&start, "angle", "%.10g", to_thousandths(scene->start_yaw));
    arrput(scene->entities, scene_entity_create("worldspawn"));
    arrput(scene->entities, start);
}

static void add_model(Scene *scene, Model *model, const Affine *to_world, bool is_environment,
                      Report *report)
{
    SceneMaster whole = model_flatten(model, to_world);
    /* A small model is often an open surface, or has mixed winding, in a format that cannot say
     * so. */
    if (!is_environment && !model->has_two_sided_flag &&
        master_triangle_count(&whole) < FEW_TRIANGLES)
        FOR_EACH (master, model->masters)
            FOR_EACH (mesh, master->meshes)
                mesh->is_two_sided |= !mesh_is_closed(mesh);
    model_add_lamps(model, to_world, scene, report);
    add_sky(scene, model->lamps);
    bool starts_inside = is_environment && guess_start(scene, &whole, !model->lamps);
    if (!starts_inside)
        start_outside(scene, &whole.bounds);
    add_entities(scene);
    if (!is_environment)
        scene_add_orbit(scene, &whole.bounds);
    SlabBuilder slabs = {.scene = scene};
    add_nodes(&slabs, model, to_world,
              is_environment && master_area(&whole) < SLAB_AREA_LIMIT ? SLAB_TRIANGLE_LIMIT : 0);
    Point size = bounds_size(&whole.bounds);
    if (!starts_inside || size.x * size.y < SLAB_AREA_LIMIT / 8.0)
        add_ground(&slabs, &whole.bounds, whole.bounds.low.z - (is_environment ? 1 : 0));
    slabs_close(&slabs, report);
    master_free(&whole);
}

static bool refuse_size(const Scene *scene, Report *report)
{
    return report_error(
        report,
        "%s: at this scale it is not within the limit of %d units across; give another --scale",
        scene->path, WIDEST);
}

bool standalone_model_import(Scene *scene, const ImportOptions *options, Report *report)
{
    Model model;
    FileSearch search = search_create(scene->path, options, report);
    bool is_loaded = model_load(&model, scene->path, DEFAULT_CREASE, scene, &search);
    search_free(&search);
    if (!is_loaded)
        return false;
    Affine to_world;
    bool is_environment = false;
    bool fits =
        COUNT(model.nodes) > INSTANCE_LIMIT
            ? report_error(report, "%s: it is past the limit of %d nodes", scene->path,
                           INSTANCE_LIMIT)
            : choose_transform(scene, &model, options, &to_world, &is_environment, report) ||
                  refuse_size(scene, report);
    if (fits)
        add_model(scene, &model, &to_world, is_environment, report);
    model_free(&model);
    return fits;
}

/* Puts the start on high, gentle ground on the south side, looking toward the middle. */
static void start_on_terrain(Scene *scene, const SceneMaster *terrain)
{
    double most = -INFINITY;
    Point wanted = point_make(0, terrain->bounds.low.y / 2, 0);
    FOR_EACH (tile, terrain->meshes)
        FOR_EACH (vertex, tile->vertices) {
            Point at = mesh_point(vertex->position);
            double score = at.z - hypot(at.x - wanted.x, at.y - wanted.y) / 3 -
                           (vertex->normal[2] < 0.95 ? LEVEL_EXTENT : 0);
            if (score > most) {
                most = score;
                scene->start = point_add(at, point_make(0, 0, DEFAULT_EYE_HEIGHT + 16));
            }
        }
    scene->start_yaw = fmod(atan2(-scene->start.y, -scene->start.x) * (180 / M_PI) + 360, 360);
}

bool standalone_terrain_import(Scene *scene, const ImportOptions *options, Report *report)
{
    if (options->up)
        return report_error(report, "%s: a height map has only one way up; leave out --up",
                            scene->path);
    char real[PATH_MAX];
    if (realpath(scene->path, real))
        report_input(report, real);
    SceneMaster terrain;
    const char *error =
        terrain_load(&terrain, scene->path,
                     &(TerrainShape){.spacing = options->scale, .texture = NO_TEXTURE}, report);
    if (error)
        return report_error(report, "%s: %s", scene->path, error);
    arrput(scene->masters, terrain);
    add_instance(scene, affine_uniform_scale(1));
    add_sky(scene, false);
    start_on_terrain(scene, &terrain);
    add_entities(scene);
    Point size = bounds_size(&terrain.bounds);
    return fmax(size.x, size.y) <= WIDEST || refuse_size(scene, report);
}
