#include "data/bake/mesh/parts.h"

#include <float.h>
#include <meshoptimizer.h>
#include <string.h>

#include "data/bake/clusters.h"

enum {
    USUAL_TRIANGLES = 1900, /* a smooth part of this many has nearly all the vertices allowed */
    TEXEL_SPAN = 8000,      /* under the limit for a triangle */
    DIVISION_LIMIT = 20,
    FEWEST_TRIANGLES = 8,
};

#define GRADE_SHARE 0.4 /* of the triangles of the grade before */

static Mesh gather(const Mesh *mesh, const Member *members, int count)
{
    Mesh piece = {.texture = mesh->texture, .is_two_sided = mesh->is_two_sided};
    for (int i = 0; i < 3 * count; i++)
        mesh_add_corner(&piece, *mesh_corner(mesh, members[i / 3].index, i % 3));
    mesh_weld(&piece);
    return piece;
}

static void cut(const Mesh *mesh, Member *members, int count, RoughPart **parts)
{
    if (count <= PART_TRIANGLE_LIMIT) {
        RoughPart part = {.mesh = gather(mesh, members, count), .grade_count = 1};
        part.grades[0] =
            (Grade){.triangle_count = count, .vertex_count = COUNT(part.mesh.vertices)};
        if (COUNT(part.mesh.vertices) <= PART_VERTEX_LIMIT) {
            arrput(*parts, part);
            return;
        }
        mesh_free(&part.mesh);
    }
    int shares = int_max((count + USUAL_TRIANGLES - 1) / USUAL_TRIANGLES, 2);
    int first = (int)((int64_t)count * (shares / 2) / shares);
    clusters_sort(members, count);
    cut(mesh, members, first, parts);
    cut(mesh, members + first, count - first, parts);
}

void parts_cut(const Mesh *mesh, RoughPart **parts)
{
    Member *members = NULL;
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        Member member = {.bounds = bounds_empty(), .index = i};
        for (int corner = 0; corner < 3; corner++)
            bounds_include(&member.bounds, mesh_point(mesh_corner(mesh, i, corner)->position));
        arrput(members, member);
    }
    if (members)
        cut(mesh, members, COUNT(members), parts);
    arrfree(members);
}

static double edge_length(const MeshVertex *a, const MeshVertex *b)
{
    return point_length(point_subtract(mesh_point(a->position), mesh_point(b->position)));
}

static double texel_span(const MeshVertex *a, const MeshVertex *b, const float texels[2])
{
    return fmaxf(fabsf(a->repeats[0] - b->repeats[0]) * texels[0],
                 fabsf(a->repeats[1] - b->repeats[1]) * texels[1]);
}

/* Returns false if there is no grade after the last that is worth having. */
static bool add_grade(RoughPart *part, const float texels[2], double edge_error, double *strayed)
{
    Mesh *mesh = &part->mesh;
    const Grade *last = &part->grades[part->grade_count - 1];
    uint32_t corners[3 * PART_TRIANGLE_LIMIT];
    size_t given = (size_t)3 * last->triangle_count, vertices = arrlenu(mesh->vertices);
    float error = 0;
    size_t count = meshopt_simplify(corners, mesh->corners + (size_t)3 * last->first_triangle,
                                    given, mesh->vertices->position, vertices, sizeof(MeshVertex),
                                    (size_t)(last->triangle_count * GRADE_SHARE) * 3, FLT_MAX,
                                    meshopt_SimplifyLockBorder, &error);
    if (count / 3 < FEWEST_TRIANGLES || 4 * count > 3 * given)
        return false;
    double lengths = 0;
    for (size_t i = 0; i < count; i++) {
        const MeshVertex *from = &mesh->vertices[corners[i]];
        const MeshVertex *to = &mesh->vertices[corners[i % 3 ? i - 1 : i + 2]];
        if (texel_span(from, to, texels) > TEXEL_SPAN)
            return false;
        lengths += edge_length(from, to);
    }
    *strayed = hypot(*strayed, error * meshopt_simplifyScale(mesh->vertices->position, vertices,
                                                             sizeof(MeshVertex)));
    double worst = fmax(fmax(*strayed, edge_error * lengths / (double)count), last->error);
    part->grades[part->grade_count++] = (Grade){.first_triangle = mesh_triangle_count(mesh),
                                                .triangle_count = (uint16_t)(count / 3),
                                                .error = (uint32_t)fmin(ceil(worst), UINT16_MAX)};
    memcpy(arraddnptr(mesh->corners, count), corners, count * sizeof *corners);
    return true;
}

/* Each grade uses only vertices of the one before, so those of the coarsest come first. */
static void order_vertices(RoughPart *part)
{
    Mesh *mesh = &part->mesh;
    uint32_t numbers[PART_VERTEX_LIMIT] = {0}; /* counting from 1 */
    MeshVertex *ordered = NULL;
    for (Grade *grade = part->grades + part->grade_count; grade-- > part->grades;) {
        uint32_t *corner = mesh->corners + (size_t)3 * grade->first_triangle;
        for (int i = 0; i < 3 * grade->triangle_count; i++, corner++) {
            if (!numbers[*corner]) {
                arrput(ordered, mesh->vertices[*corner]);
                numbers[*corner] = COUNT(ordered);
            }
            *corner = numbers[*corner] - 1;
        }
        grade->vertex_count = (uint16_t)COUNT(ordered);
    }
    arrfree(mesh->vertices);
    mesh->vertices = ordered;
}

void parts_grade(RoughPart *part, const float texels[2], double edge_error)
{
    double strayed = part->grades[0].error;
    while (part->grade_count < GRADE_LIMIT && add_grade(part, texels, edge_error, &strayed))
        continue;
    order_vertices(part);
}

uint32_t parts_simplify(Mesh *mesh)
{
    if (mesh_triangle_count(mesh) <= USUAL_TRIANGLES)
        return 0;
    /* A crease is a seam, which could not be simplified away. */
    FOR_EACH (vertex, mesh->vertices)
        mesh_set_point(vertex->normal, point_make(0, 0, 0));
    mesh_find_normals(mesh, 180);
    const float *positions = mesh->vertices->position;
    size_t vertices = arrlenu(mesh->vertices);
    float error = 0;
    size_t count = meshopt_simplify(mesh->corners, mesh->corners, arrlenu(mesh->corners), positions,
                                    vertices, sizeof(MeshVertex), (size_t)3 * USUAL_TRIANGLES,
                                    FLT_MAX, meshopt_SimplifyLockBorder, &error);
    arrsetlen(mesh->corners, count);
    return (uint32_t)fminf(
        ceilf(error * meshopt_simplifyScale(positions, vertices, sizeof(MeshVertex))), UINT16_MAX);
}

static MeshVertex halfway(const MeshVertex *a, const MeshVertex *b)
{
    MeshVertex middle = {0};
    for (int i = 0; i < 3; i++) {
        middle.position[i] = (a->position[i] + b->position[i]) / 2;
        middle.colour[i] = (uint8_t)((a->colour[i] + b->colour[i]) / 2);
    }
    for (int i = 0; i < 2; i++)
        middle.repeats[i] = (a->repeats[i] + b->repeats[i]) / 2;
    mesh_set_point(middle.normal,
                   point_unit(point_add(mesh_point(a->normal), mesh_point(b->normal))));
    return middle;
}

/* Whether an edge is halved depends on that edge alone, so neighbours agree and leave no crack. */
static void divide(Mesh *fine, const MeshVertex corners[3], double longest, const float texels[2],
                   int depth)
{
    int worst = -1;
    double most = 1;
    for (int i = 0; i < 3 && depth < DIVISION_LIMIT; i++) {
        const MeshVertex *from = &corners[i], *to = &corners[(i + 1) % 3];
        double excess =
            fmax(edge_length(from, to) / longest, texel_span(from, to, texels) / TEXEL_SPAN);
        if (excess > most) {
            most = excess;
            worst = i;
        }
    }
    if (worst < 0) {
        for (int i = 0; i < 3; i++)
            mesh_add_corner(fine, corners[i]);
        return;
    }
    MeshVertex from = corners[worst], to = corners[(worst + 1) % 3],
               apex = corners[(worst + 2) % 3];
    MeshVertex middle = halfway(&from, &to);
    divide(fine, (MeshVertex[]){from, middle, apex}, longest, texels, depth + 1);
    divide(fine, (MeshVertex[]){middle, to, apex}, longest, texels, depth + 1);
}

Mesh parts_divide(const Mesh *mesh, double longest, const float texels[2])
{
    enum { SPANS_MOST = 8 }; /* a texture that repeats more than this can only be a blur */
    Mesh fine = {.texture = mesh->texture, .is_two_sided = mesh->is_two_sided};
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        MeshVertex corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = *mesh_corner(mesh, i, corner);
            if (!(texel_span(&corners[0], &corners[corner], texels) <= SPANS_MOST * TEXEL_SPAN))
                memcpy(corners[corner].repeats, corners[0].repeats, sizeof corners->repeats);
        }
        divide(&fine, corners, longest, texels, 0);
    }
    return fine;
}
