#include "data/bake/light/trace/mesh_occluders.h"

#include "data/bake/mesh/masters.h"

enum {
    TRIANGLE_BUDGET = 9000000, /* enough for the largest terrain; later instances cast no shadow */
    CUTOUT_COST = 8,
};

/* How many units the LOD that casts a shadow may stray from the model. An instance with vertex
 * light needs CLOSE_FIT: its rays start just off the finest LOD, and a coarser one would shadow
 * them. */
#define CLOSE_FIT 0.2
#define LOOSE_FIT 3.0

typedef struct CutoutTriangle {
    Point points[3];
    Polygon polygon;
    Linear mapping[2];
    int texture;
} CutoutTriangle;

static void add_cutout(MeshOccluders *meshes, const Draft *draft, const MeshPart *part,
                       const Triangle *triangle, const Affine *to_world)
{
    CutoutTriangle cutout = {.texture = part->texture};
    for (int i = 0; i < 3; i++)
        cutout.points[i] = affine_point(to_world, part_place(draft, part, triangle->corner[i]));
    if (point_length(polygon_area_normal(&(Polygon){cutout.points, 3})) == 0)
        return;
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t *row = part_row(draft->vertex_words, part, VERTEX_U + axis);
        double texels[3];
        for (int i = 0; i < 3; i++)
            texels[i] = ldexp((int32_t)row[triangle->corner[i]], -MESH_TEXEL_BITS);
        cutout.mapping[axis] = polygon_fit_triangle(cutout.points, texels);
    }
    arrput(meshes->cutouts, cutout);
}

static void add_part(MeshOccluders *meshes, const Draft *draft, const MeshPart *part,
                     const Lod *lod, const Affine *to_world, bool has_holes)
{
    uint32_t first = COUNT(meshes->whole.points);
    for (int i = 0; i < lod->vertex_count && !has_holes; i++)
        arrput(meshes->whole.points, float3_of(affine_point(to_world, part_place(draft, part, i))));
    for (int i = 0; i < lod->triangle_count; i++) {
        const Triangle *triangle = &draft->triangles[lod->first_triangle + i];
        if (has_holes)
            add_cutout(meshes, draft, part, triangle, to_world);
        for (int corner = 0; corner < 3 && !has_holes; corner++)
            arrput(meshes->whole.corners, first + triangle->corner[corner]);
    }
}

MeshOccluders *mesh_occluders_create(const Draft *draft, const Scene *scene, const bool *has_holes,
                                     int id, TraceTarget **targets, Report *report)
{
    MeshOccluders *meshes = calloc(1, sizeof *meshes);
    FOR_EACH (instance, scene->instances) {
        if (!scene_instance_casts_shadow(scene, instance))
            continue;
        if (COUNT(meshes->whole.corners) / 3 + CUTOUT_COST * COUNT(meshes->cutouts) >
            TRIANGLE_BUDGET) {
            report_warning(report, scene->path, 0,
                           "a model casts no shadow, since those before it have used up the limit "
                           "of %d triangles",
                           TRIANGLE_BUDGET);
            continue;
        }
        Affine to_world = master_to_world(scene, instance);
        double fit =
            draft->instances[instance - scene->instances].lit_surfaces ? CLOSE_FIT : LOOSE_FIT;
        const Master *master = &draft->masters[instance->master];
        for (uint32_t i = 0; i < master->part_count; i++) {
            const MeshPart *part = &draft->parts[master->first_part + i];
            add_part(meshes, draft, part, part_lod_within(part, fit / affine_max_scale(&to_world)),
                     &to_world, part->texture != NO_TEXTURE && has_holes[part->texture]);
        }
    }
    arrput(*targets, ((TraceTarget){.triangles = &meshes->whole, .id = id}));
    FOR_EACH (cutout, meshes->cutouts) {
        cutout->polygon = (Polygon){cutout->points, 3};
        arrput(*targets, ((TraceTarget){.polygon = &cutout->polygon,
                                        .id = id,
                                        .cutout = &scene->textures[cutout->texture],
                                        .mapping = cutout->mapping}));
    }
    return meshes;
}

void mesh_occluders_free(MeshOccluders *meshes)
{
    arrfree(meshes->whole.points);
    arrfree(meshes->whole.corners);
    arrfree(meshes->cutouts);
    free(meshes);
}
