#include "data/import/scene/mesh.h"

#include <meshoptimizer.h>

#include "data/base/assert.h"
#include "data/import/geometry/polygon.h"

enum { VALENCE_LIMIT = 256 }; /* the most faces that count toward one normal */

void mesh_triangle(const Mesh *mesh, int triangle, Point points[3])
{
    for (int i = 0; i < 3; i++)
        points[i] = mesh_point(mesh_corner(mesh, triangle, i)->position);
}

Point mesh_area_normal(const Mesh *mesh, int triangle)
{
    Point points[3];
    mesh_triangle(mesh, triangle, points);
    return polygon_area_normal(&(Polygon){points, 3});
}

void mesh_add_corner(Mesh *mesh, MeshVertex vertex)
{
    arrput(mesh->corners, COUNT(mesh->vertices));
    arrput(mesh->vertices, vertex);
}

void mesh_weld(Mesh *mesh)
{
    if (!mesh->corners)
        return;
    size_t count = arrlenu(mesh->vertices), corners = arrlenu(mesh->corners);
    uint32_t *remap = calloc(count, sizeof *remap);
    size_t distinct = meshopt_generateVertexRemap(remap, mesh->corners, corners, mesh->vertices,
                                                  count, sizeof(MeshVertex));
    MeshVertex *welded = NULL;
    arrsetlen(welded, distinct);
    meshopt_remapVertexBuffer(welded, mesh->vertices, count, sizeof(MeshVertex), remap);
    meshopt_remapIndexBuffer(mesh->corners, mesh->corners, corners, remap);
    arrfree(mesh->vertices);
    mesh->vertices = welded;
    free(remap);
}

uint32_t *mesh_position_ids(const Mesh *mesh)
{
    size_t count = arrlenu(mesh->vertices);
    struct meshopt_Stream positions = {mesh->vertices, sizeof(float[3]), sizeof(MeshVertex)};
    uint32_t *remap = calloc(count + 1, sizeof *remap);
    meshopt_generateVertexRemapMulti(remap, mesh->corners, arrlenu(mesh->corners), count,
                                     &positions, 1);
    return remap;
}

/* A corner of a triangle, in a linked list of the corners at one position. */
typedef struct Wedge {
    Point normal;
    double angle;
    int next; /* 1 more than the next wedge's index, or 0 */
} Wedge;

static Wedge wedge_of(const Mesh *mesh, int triangle, int corner)
{
    Point points[3];
    mesh_triangle(mesh, triangle, points);
    Point out = point_subtract(points[(corner + 1) % 3], points[corner]);
    Point back = point_subtract(points[(corner + 2) % 3], points[corner]);
    return (Wedge){.normal = point_unit(mesh_area_normal(mesh, triangle)),
                   .angle = atan2(point_length(point_cross(out, back)), point_dot(out, back))};
}

static Point smooth_normal(const Wedge *wedges, int first, Point own, double least_cosine)
{
    Point sum = {0};
    for (int i = first, seen = 0; i && seen < VALENCE_LIMIT; i = wedges[i - 1].next, seen++)
        if (point_dot(wedges[i - 1].normal, own) >= least_cosine)
            sum = point_along(sum, wedges[i - 1].normal, wedges[i - 1].angle);
    return point_length(sum) > 0 ? point_unit(sum) : own;
}

void mesh_find_normals(Mesh *mesh, double crease)
{
    if (!mesh->vertices || !mesh->corners)
        return;
    uint32_t *positions = mesh_position_ids(mesh);
    int *firsts = calloc(arrlenu(mesh->vertices) + 1, sizeof *firsts);
    Wedge *wedges = calloc(arrlenu(mesh->corners) + 1, sizeof *wedges);
    for (int i = 0; i < COUNT(mesh->corners); i++) {
        int *first = &firsts[positions[mesh->corners[i]]];
        wedges[i] = wedge_of(mesh, i / 3, i % 3);
        wedges[i].next = *first;
        *first = i + 1;
    }
    Mesh smooth = {.texture = mesh->texture, .is_two_sided = mesh->is_two_sided};
    double least_cosine = cos(crease * (M_PI / 180)) - 1e-9;
    for (int i = 0; i < COUNT(mesh->corners); i++) {
        MeshVertex vertex = mesh->vertices[mesh->corners[i]];
        if (point_length(mesh_point(vertex.normal)) == 0)
            mesh_set_point(vertex.normal, smooth_normal(wedges, firsts[positions[mesh->corners[i]]],
                                                        wedges[i].normal, least_cosine));
        mesh_add_corner(&smooth, vertex);
    }
    free(wedges);
    free(firsts);
    free(positions);
    mesh_weld(&smooth);
    mesh_free(mesh);
    *mesh = smooth;
}

Mesh mesh_transformed(const Mesh *mesh, const Affine *affine)
{
    Mesh moved = {.texture = mesh->texture, .is_two_sided = mesh->is_two_sided};
    FOR_EACH (given, mesh->vertices) {
        MeshVertex vertex = *given;
        mesh_set_point(vertex.position, affine_point(affine, mesh_point(given->position)));
        mesh_set_point(vertex.normal, affine_normal(affine, mesh_point(given->normal)));
        arrput(moved.vertices, vertex);
    }
    bool mirrors = affine_determinant(affine) < 0;
    for (int i = 0; i < COUNT(mesh->corners); i++)
        arrput(moved.corners, mesh->corners[mirrors ? i + 2 - 2 * (i % 3) : i]);
    return moved;
}

bool mesh_is_closed(const Mesh *mesh)
{
    Point sum = {0};
    double area = 0;
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        sum = point_add(sum, mesh_area_normal(mesh, i));
        area += point_length(mesh_area_normal(mesh, i));
    }
    return point_length(sum) < 1e-4 * area;
}

void mesh_free(Mesh *mesh)
{
    arrfree(mesh->vertices);
    arrfree(mesh->corners);
}

void master_add(SceneMaster *master, Mesh mesh)
{
    ASSERT(COUNT(mesh.corners) % 3 == 0);
    if (!mesh.corners) {
        mesh_free(&mesh);
        return;
    }
    if (!master->meshes)
        master->bounds = bounds_empty();
    FOR_EACH (vertex, mesh.vertices)
        bounds_include(&master->bounds, mesh_point(vertex->position));
    arrput(master->meshes, mesh);
}

int master_triangle_count(const SceneMaster *master)
{
    int count = 0;
    FOR_EACH (mesh, master->meshes)
        count += mesh_triangle_count(mesh);
    return count;
}

double master_area(const SceneMaster *master)
{
    double area = 0;
    FOR_EACH (mesh, master->meshes)
        for (int i = 0; i < mesh_triangle_count(mesh); i++)
            area += point_length(mesh_area_normal(mesh, i));
    return area;
}

void master_free(SceneMaster *master)
{
    FOR_EACH (mesh, master->meshes)
        mesh_free(mesh);
    arrfree(master->meshes);
}
