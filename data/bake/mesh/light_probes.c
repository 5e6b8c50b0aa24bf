#include "data/bake/mesh/light_probes.h"

#include "data/bake/common/position_key.h"
#include "data/bake/mesh/masters.h"

enum {
    COPIED_VERTEX_BUDGET = 300000, /* lit vertices of repeated masters; past it they use probes */
    PROBE_SPACING = 32,            /* units; widened until a cell has no more than PROBES_A_CELL */
    PROBES_A_CELL = 256,
    HEADROOM = 4,
};

_Static_assert(PART_VERTEX_LIMIT <= SAMPLE_SIDE_LIMIT * SAMPLE_SIDE_LIMIT,
               "one surface has a sample for each vertex of a part");

/* Adds a SURFACE_SAMPLES with room for `sample_points`, which it consumes. Returns its index. */
static uint32_t add_surface(Draft *draft, SamplePoint *sample_points, const SceneInstance *instance,
                            bool ignores_facing)
{
    int rows = int_max((COUNT(sample_points) + SAMPLE_SIDE_LIMIT - 1) / SAMPLE_SIDE_LIMIT, 2);
    int columns = int_max((COUNT(sample_points) + rows - 1) / rows, 2);
    Surface surface = {.normal.z = FIXED30_ONE,
                       .width = (uint16_t)((columns - 1) << LIGHT_SHIFT_LEAST),
                       .height = (uint16_t)((rows - 1) << LIGHT_SHIFT_LEAST),
                       .light_shift = LIGHT_SHIFT_LEAST,
                       .kind = SURFACE_SAMPLES};
    arrput(draft->surfaces, surface);
    arrput(draft->bake_surfaces, ((BakeSurface){.brush = -1,
                                                .sector_light = instance->sector_light,
                                                .sample_points = sample_points,
                                                .ignores_facing = ignores_facing}));
    return COUNT(draft->surfaces) - 1;
}

static void add_instance(Draft *draft, const Scene *scene, int index)
{
    const SceneInstance *given = &scene->instances[index];
    const Master *master = &draft->masters[given->master];
    Affine to_world = master_to_world(scene, given);
    draft->instances[index].lit_surfaces = COUNT(draft->surfaces) + 1;
    for (uint32_t i = 0; i < master->part_count; i++) {
        const MeshPart *part = &draft->parts[master->first_part + i];
        SamplePoint *sample_points = NULL;
        for (int vertex = 0; vertex < part->lods[0].vertex_count; vertex++) {
            SamplePoint sample_point;
            mesh_set_point(sample_point.position,
                           affine_point(&to_world, part_place(draft, part, vertex)));
            mesh_set_point(sample_point.normal,
                           affine_normal(&to_world, part_normal(draft, part, vertex)));
            arrput(sample_points, sample_point);
        }
        add_surface(draft, sample_points, given, given->shading_mode == SHADING_DISTANCE);
    }
}

bool vertex_light_suits(const Scene *scene, const SceneInstance *instance)
{
    return scene_instance_is_still(scene, instance) && shading_takes_light(instance->shading_mode);
}

/* All the instances of a master get vertex light or none does, so that they look alike. */
void vertex_light_add(Draft *draft, const Scene *scene)
{
    int64_t *copies = ZEROS_FOR(scene->masters, int64_t), left = COPIED_VERTEX_BUDGET;
    FOR_EACH (instance, scene->instances)
        copies[instance->master] += vertex_light_suits(scene, instance);
    for (int i = 0; i < COUNT(draft->masters); i++) {
        int64_t cost = 0;
        for (uint32_t j = 0; j < draft->masters[i].part_count && copies[i]; j++)
            cost += (copies[i] - 1) *
                    draft->parts[draft->masters[i].first_part + j].lods[0].vertex_count;
        if (cost > left)
            copies[i] = 0;
        else
            left -= cost;
    }
    FOR_EACH (instance, scene->instances)
        if (copies[instance->master] && vertex_light_suits(scene, instance))
            add_instance(draft, scene, (int)(instance - scene->instances));
    free(copies);
}

/* Where an instance's light probe goes: at its middle, or just above it if the middle is in solid
 * or in the instance's own shadow. */
static Point probe_position(const Draft *draft, const Scene *scene, const SceneInstance *instance,
                            Point travel)
{
    Level level = draft_level(draft);
    Bounds bounds = bounds_move(scene_instance_bounds(scene, instance), travel);
    Point middle = bounds_middle(&bounds);
    Point above = point_make(middle.x, middle.y, fmin(bounds.high.z + HEADROOM, LEVEL_EXTENT));
    bool is_shadowed = scene_instance_casts_shadow(scene, instance);
    Point first = is_shadowed ? above : middle, second = is_shadowed ? middle : above;
    return level_cell_at(&level, point_fixed(first, 16)) != NO_NODE ? first : second;
}

static LightProbe make_probe(Draft *draft, const SceneInstance *instance, Point position)
{
    SamplePoint *sample_points = NULL;
    for (int i = 0; i < PROBE_SAMPLES; i++) {
        SamplePoint sample_point = {0};
        mesh_set_point(sample_point.position, position);
        sample_point.normal[i / 2] = i % 2 ? -1 : 1;
        arrput(sample_points, sample_point);
    }
    return (LightProbe){point_fixed(position, 16),
                        add_surface(draft, sample_points, instance, false)};
}

/* A light probe that an instance needs. */
typedef struct ProbeRequest {
    Vector position;
    const SceneInstance *instance;
} ProbeRequest;

/* An entry of an stb_ds map, from a cube of the grid to its request. */
typedef struct ProbeRequestEntry {
    Vector key;
    ProbeRequest value;
} ProbeRequestEntry;

/* Gives one request for each cube of a grid that an instance is in, anywhere on its mover's path.
 * Instances with vertex light are passed over, but for the first, so that every cell gets a
 * probe. */
static ProbeRequestEntry *find_requests(const Draft *draft, const Scene *scene,
                                        const BvhItem *instances, double spacing)
{
    ProbeRequestEntry *sites = NULL;
    FOR_EACH (item, instances) {
        const SceneInstance *instance = &scene->instances[item->index];
        if (draft->instances[item->index].lit_surfaces && item != instances)
            continue;
        SceneMover mover =
            instance->mover == NO_MOVER ? (SceneMover){0} : scene->movers[instance->mover];
        int steps = (int)ceil(scene_mover_distance(&mover, COUNT(mover.path_points)) / spacing);
        for (int step = 0; step <= steps; step++) {
            Point at = probe_position(draft, scene, instance,
                                      scene_mover_offset(&mover, step ? (double)step / steps : 0));
            Vector cube = position_key(point_fixed(point_scale(at, 1 / spacing), 0));
            if (hmgeti(sites, cube) < 0)
                hmput(sites, cube, ((ProbeRequest){point_fixed(at, 16), instance}));
        }
    }
    return sites;
}

void light_probes_add(Draft *draft, const Scene *scene, const BvhItem *instances, ProbeSite **sites)
{
    ProbeRequestEntry *wanted = NULL;
    for (int spacing = PROBE_SPACING; !wanted || hmlen(wanted) > PROBES_A_CELL;
         spacing += spacing / 2) {
        hmfree(wanted);
        wanted = find_requests(draft, scene, instances, spacing);
    }
    for (int i = 0; i < hmlen(wanted); i++) {
        Vector at = wanted[i].value.position, key = position_key(at);
        if (hmgeti(*sites, key) < 0) {
            LightProbe probe =
                make_probe(draft, wanted[i].value.instance,
                           point_scale(point_make(at.x, at.y, at.z), 1.0 / FIXED16_ONE));
            hmput(*sites, key, probe);
        }
        arrput(draft->probes, hmget(*sites, key));
    }
    hmfree(wanted);
}
