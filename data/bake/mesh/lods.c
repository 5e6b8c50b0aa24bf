#include "data/bake/mesh/lods.h"

#include <float.h>
#include <meshoptimizer.h>
#include <string.h>

#include "data/import/geometry/polygon.h"

enum { FEWEST_TRIANGLES = 8 };

#define LOD_SHARE 0.4 /* each LOD aims for this share of the triangles of the one before */

/* A part with its hard edges welded, since the simplifier cannot cross a seam. Vertices that differ
 * only in their normals are twins, and make one node. */
typedef struct WeldedPart {
    float nodes[PART_VERTEX_LIMIT][3];
    uint16_t first_twin[PART_VERTEX_LIMIT];    /* by node: 1 more than the index of a vertex */
    uint16_t next_twin[PART_VERTEX_LIMIT];     /* by vertex: 1 more than its next twin, or 0 */
    uint32_t corners[3 * PART_TRIANGLE_LIMIT]; /* the coarsest LOD so far, as indices of nodes */
    size_t node_count, corner_count;
    double error;
} WeldedPart;

static void weld_creases(WeldedPart *welded, const Mesh *mesh)
{
    const MeshVertex *first = mesh->vertices;
    const struct meshopt_Stream alike[] = {{first->position, sizeof first->position, sizeof *first},
                                           {first->uv, sizeof first->uv, sizeof *first},
                                           {first->colour, sizeof first->colour, sizeof *first}};
    uint32_t node_of[PART_VERTEX_LIMIT];
    size_t count = arrlenu(mesh->vertices);
    welded->corner_count = arrlenu(mesh->corners);
    welded->node_count = meshopt_generateVertexRemapMulti(node_of, mesh->corners,
                                                          welded->corner_count, count, alike, 3);
    for (size_t i = 0; i < count; i++) {
        memcpy(welded->nodes[node_of[i]], mesh->vertices[i].position, sizeof *welded->nodes);
        welded->next_twin[i] = welded->first_twin[node_of[i]];
        welded->first_twin[node_of[i]] = (uint16_t)(i + 1);
    }
    meshopt_remapIndexBuffer(welded->corners, mesh->corners, welded->corner_count, node_of);
}

/* Adds a triangle of nodes to the mesh. Each corner takes the twin whose normal is nearest to the
 * triangle's. */
static void add_triangle(Mesh *mesh, const WeldedPart *welded, const uint32_t nodes[3])
{
    Point points[3];
    for (int i = 0; i < 3; i++)
        points[i] = mesh_point(welded->nodes[nodes[i]]);
    Point normal = polygon_area_normal(&(Polygon){points, 3});
    for (int i = 0; i < 3; i++) {
        int best = welded->first_twin[nodes[i]];
        for (int twin = welded->next_twin[best - 1]; twin; twin = welded->next_twin[twin - 1])
            if (point_dot(normal, mesh_point(mesh->vertices[twin - 1].normal)) >
                point_dot(normal, mesh_point(mesh->vertices[best - 1].normal)))
                best = twin;
        arrput(mesh->corners, best - 1);
    }
}

/* Simplifies toward `triangles` triangles, keeping the border. Returns the error, in places. */
static double simplify(uint32_t *corners, size_t *count, double triangles, const float *positions,
                       size_t vertices, size_t stride)
{
    float error = 0;
    *count = meshopt_simplify(corners, corners, *count, positions, vertices, stride,
                              3 * (size_t)triangles, FLT_MAX, meshopt_SimplifyLockBorder, &error);
    return error * meshopt_simplifyScale(positions, vertices, stride);
}

typedef struct EdgeLengths {
    double mean_length, widest_span;
} EdgeLengths;

/* The mean edge length, in places, and the widest texel span of the triangles from `first` on. */
static EdgeLengths measure_edges(const Mesh *mesh, int first, const float texels[2])
{
    EdgeLengths edges = {0};
    int count = 3 * (mesh_triangle_count(mesh) - first);
    for (int i = 0; i < count; i++) {
        const MeshVertex *from = mesh_corner(mesh, first + i / 3, i % 3);
        const MeshVertex *to = mesh_corner(mesh, first + i / 3, (i + 1) % 3);
        double span = texel_span(from, to, texels);
        edges.widest_span = span > edges.widest_span ? span : edges.widest_span;
        edges.mean_length += edge_length(from, to) / count;
    }
    return edges;
}

static uint32_t whole_places(double error)
{
    return (uint32_t)fmin(ceil(error), UINT16_MAX);
}

/* Adds the next coarser LOD. Returns false if it would not be worth having. */
static bool add_lod(DraftPart *part, WeldedPart *welded, const float texels[2], double edge_error)
{
    Mesh *mesh = &part->mesh;
    const Lod *last = &part->lods[part->lod_count - 1];
    double error =
        simplify(welded->corners, &welded->corner_count, last->triangle_count * LOD_SHARE,
                 *welded->nodes, welded->node_count, sizeof *welded->nodes);
    int first = mesh_triangle_count(mesh), count = (int)welded->corner_count / 3;
    if (count < FEWEST_TRIANGLES || 4 * count > 3 * last->triangle_count)
        return false;
    for (size_t i = 0; i < welded->corner_count; i += 3)
        add_triangle(mesh, welded, &welded->corners[i]);
    EdgeLengths edges = measure_edges(mesh, first, texels);
    if (edges.widest_span > TEXEL_SPAN) {
        arrsetlen(mesh->corners, (size_t)3 * first);
        return false;
    }
    welded->error = hypot(welded->error, error);
    error = fmax(fmax(welded->error, edge_error * edges.mean_length), last->error);
    part->lods[part->lod_count++] = (Lod){
        .first_triangle = first, .triangle_count = (uint16_t)count, .error = whole_places(error)};
    return true;
}

/* An LOD's vertices come before those that only finer LODs use. Among themselves they follow a
 * curve through space, so that the rays of one packet start close together. */
static void order_vertices(DraftPart *part)
{
    Mesh *mesh = &part->mesh;
    int count = COUNT(mesh->vertices);
    uint32_t numbers[PART_VERTEX_LIMIT], along_curve[PART_VERTEX_LIMIT];
    meshopt_spatialSortRemap(numbers, mesh->vertices->position, count, sizeof(MeshVertex));
    for (int i = 0; i < count; i++)
        along_curve[numbers[i]] = i;
    uint8_t coarsest[PART_VERTEX_LIMIT] = {0};
    for (int lod = 1; lod < part->lod_count; lod++)
        for (int i = 0; i < 3 * part->lods[lod].triangle_count; i++)
            coarsest[mesh->corners[3 * part->lods[lod].first_triangle + i]] = (uint8_t)lod;

    uint16_t numbered = 0;
    for (int lod = part->lod_count - 1; lod >= 0; lod--) {
        for (int i = 0; i < count; i++)
            if (coarsest[along_curve[i]] == lod)
                numbers[along_curve[i]] = numbered++;
        part->lods[lod].vertex_count = numbered;
    }
    meshopt_remapVertexBuffer(mesh->vertices, mesh->vertices, count, sizeof(MeshVertex), numbers);
    meshopt_remapIndexBuffer(mesh->corners, mesh->corners, arrlenu(mesh->corners), numbers);
}

void lods_add(DraftPart *part, const float texels[2], double edge_error)
{
    WeldedPart welded = {.error = part->lods[0].error};
    weld_creases(&welded, &part->mesh);
    while (part->lod_count < LOD_LIMIT && add_lod(part, &welded, texels, edge_error))
        continue;
    order_vertices(part);
}

uint32_t lods_simplify_whole(Mesh *mesh, double edge_error)
{
    if (mesh_triangle_count(mesh) <= USUAL_TRIANGLES)
        return 0;
    /* Smooth every hard edge, or the mesh would have too many vertices for one part. */
    FOR_EACH (vertex, mesh->vertices)
        mesh_set_point(vertex->normal, point_make(0, 0, 0));
    mesh_find_normals(mesh, 180);
    size_t count = arrlenu(mesh->corners);
    double error = simplify(mesh->corners, &count, USUAL_TRIANGLES, mesh->vertices->position,
                            arrlenu(mesh->vertices), sizeof(MeshVertex));
    arrsetlen(mesh->corners, count);
    return whole_places(
        fmax(error, edge_error * measure_edges(mesh, 0, (float[2]){0}).mean_length));
}
