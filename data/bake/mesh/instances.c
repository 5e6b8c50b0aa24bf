/* The mesh stage: packs each master, and gives each instance its matrix. */
#include "data/bake/common/stages.h"
#include "data/bake/mesh/light_probes.h"
#include "data/bake/mesh/masters.h"

enum {
    /* Units; longer edges are divided, so that vertex light can show a lamp's falloff. */
    LIT_EDGE = 24,
    /* About the most that such division adds, over all instances of a master. */
    ADDED_VERTICES = 60000,
};

/* How the instances of one master are lit. */
typedef struct MasterUse {
    int copies;     /* instances that could have vertex light */
    double stretch; /* the largest scale among those instances */
    bool has_others;
} MasterUse;

static void add_masters(Draft *draft, const Scene *scene, Report *report)
{
    MasterUse *uses = ZEROS_FOR(scene->masters, MasterUse);
    FOR_EACH (instance, scene->instances) {
        MasterUse *use = &uses[instance->master];
        if (vertex_light_suits(scene, instance)) {
            use->copies++;
            use->stretch = fmax(use->stretch, affine_max_scale(&instance->transform));
        } else {
            use->has_others = true;
        }
    }
    for (int i = 0; i < COUNT(scene->masters); i++) {
        const SceneMaster *master = &scene->masters[i];
        double longest = INFINITY;
        if (uses[i].copies && !master->is_grid)
            longest = fmax(LIT_EDGE / uses[i].stretch,
                           3 * sqrt(master_area(master) * uses[i].copies / ADDED_VERTICES));
        report_progress(report, "meshes", (double)i / COUNT(scene->masters));
        masters_add(
            draft, scene, master,
            (MasterPlan){longest, uses[i].copies > 0, uses[i].has_others || uses[i].copies > 1},
            report);
    }
    free(uses);
}

/* From a master's coordinates to an instance's own space, which is scaled to about the world's
 * units. An instance that does not turn has its origin at its middle, wherever the file put it. */
static Affine own_space(const Scene *scene, const SceneInstance *instance)
{
    Point middle = bounds_middle(&scene->masters[instance->master].bounds);
    bool turns = instance->spin != 0 || instance->faces_eye;
    Point origin = turns ? point_make(0, 0, middle.z) : middle;
    return affine_then(affine_translation(point_scale(origin, -1)),
                       affine_uniform_scale(affine_max_scale(&instance->transform)));
}

static Affine own_to_world(const Scene *scene, const SceneInstance *instance)
{
    Affine own = own_space(scene, instance);
    return affine_then(affine_inverse(&own), instance->transform);
}

/* Returns false if the instance's matrix, size or position is too large for fixed point. */
static bool add_instance(Draft *draft, const Scene *scene, const SceneInstance *given)
{
    Affine placing = own_to_world(scene, given);
    if (given->parent != NO_PARENT) {
        Affine parent = own_to_world(scene, &scene->instances[given->parent]);
        placing = affine_then(placing, affine_inverse(&parent));
    }
    Affine cube = affine_then(master_cube(&scene->masters[given->master]), own_space(scene, given));
    Point corner = affine_point(&cube, (Point){0}), offset = affine_point(&placing, (Point){0});
    double size = affine_max_scale(&cube) * PLACES;
    if (affine_max_scale(&placing) > TRANSFORM_ENTRY_LIMIT || size > 2 * LEVEL_EXTENT ||
        !scene_bounds_fit(&(Bounds){corner, corner}) ||
        !scene_bounds_fit(&(Bounds){offset, offset}))
        return false;
    Bounds bounds = scene_instance_bounds(scene, given);
    Instance instance = {.transform = affine_fixed(&placing),
                         .corner = point_fixed(corner, 16),
                         .size = int_max((Fixed16)lrint(size * FIXED16_ONE), 1),
                         .spin = (Fixed16)lrint(given->spin * FIXED16_ONE),
                         .bounds = bounds_fixed(&bounds),
                         .parent = given->parent,
                         .mover_id = given->mover + 1,
                         .master = given->master,
                         .name = draft_add_name(draft, given->name),
                         .environment = given->shading_mode == SHADING_MIRROR ? given->environment
                                                                              : NO_TEXTURE,
                         .shading_mode = given->shading_mode,
                         .faces_eye = given->faces_eye};
    arrput(draft->instances, instance);
    return true;
}

bool bake_meshes(Draft *draft, const Scene *scene, Report *report)
{
    add_masters(draft, scene, report);
    FOR_EACH (instance, scene->instances)
        if (!add_instance(draft, scene, instance)) {
            Point at = affine_point(&instance->transform, (Point){0});
            return report_error(report,
                                "%s: the model at %.0f %.0f %.0f is too large, too unevenly scaled "
                                "or too far from its parent",
                                scene->path, at.x, at.y, at.z);
        }
    return true;
}
