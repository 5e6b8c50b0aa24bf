#include "data/bake/light/trace/mesh_occluders.h"

#include "data/bake/mesh/masters.h"

enum {
    TRIANGLE_BUDGET = 9000000, /* the largest terrain; later instances cast no shadow */
    STENCIL_COST = 8,
};

/* The units by which a shadow's shape may stray. Light at vertices starts just off the finest
 * LOD, and would be shadowed by a coarser one. */
#define CLOSE_FIT 0.2
#define LOOSE_FIT 3.0

typedef struct Stencil {
    Point points[3];
    Polygon polygon;
    Linear mapping[2];
    int texture;
} Stencil;

static void add_stencil(Casters *casters, const Draft *draft, const MeshPart *part,
                        const Triangle *triangle, const Affine *to_world)
{
    Stencil stencil = {.texture = part->texture};
    for (int i = 0; i < 3; i++)
        stencil.points[i] = affine_point(to_world, part_place(draft, part, triangle->corner[i]));
    if (point_length(polygon_area_normal(&(Polygon){stencil.points, 3})) == 0)
        return;
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t *row = part_row(draft->vertex_words, part, VERTEX_U + axis);
        double texels[3];
        for (int i = 0; i < 3; i++)
            texels[i] = ldexp((int32_t)row[triangle->corner[i]], -MESH_TEXEL_BITS);
        stencil.mapping[axis] = polygon_fit_triangle(stencil.points, texels);
    }
    arrput(casters->stencils, stencil);
}

static void add_part(Casters *casters, const Draft *draft, const MeshPart *part, const Lod *lod,
                     const Affine *to_world, bool has_holes)
{
    uint32_t first = COUNT(casters->whole.points);
    for (int i = 0; i < lod->vertex_count && !has_holes; i++)
        arrput(casters->whole.points,
               float3_of(affine_point(to_world, part_place(draft, part, i))));
    for (int i = 0; i < lod->triangle_count; i++) {
        const Triangle *triangle = &draft->triangles[lod->first_triangle + i];
        if (has_holes)
            add_stencil(casters, draft, part, triangle, to_world);
        for (int corner = 0; corner < 3 && !has_holes; corner++)
            arrput(casters->whole.corners, first + triangle->corner[corner]);
    }
}

Casters *casters_create(const Draft *draft, const Scene *scene, const bool *has_holes, int id,
                        Target **targets, Report *report)
{
    Casters *casters = calloc(1, sizeof *casters);
    FOR_EACH (instance, scene->instances) {
        if (!scene_instance_casts_shadow(scene, instance))
            continue;
        if (COUNT(casters->whole.corners) / 3 + STENCIL_COST * COUNT(casters->stencils) >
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
            add_part(casters, draft, part, part_lod_within(part, fit / affine_max_scale(&to_world)),
                     &to_world, part->texture != NO_TEXTURE && has_holes[part->texture]);
        }
    }
    arrput(*targets, ((Target){.triangles = &casters->whole, .id = id}));
    FOR_EACH (stencil, casters->stencils) {
        stencil->polygon = (Polygon){stencil->points, 3};
        arrput(*targets, ((Target){.polygon = &stencil->polygon,
                                   .id = id,
                                   .cutout = &scene->textures[stencil->texture],
                                   .mapping = stencil->mapping}));
    }
    return casters;
}

void casters_free(Casters *casters)
{
    arrfree(casters->whole.points);
    arrfree(casters->whole.corners);
    arrfree(casters->stencils);
    free(casters);
}
