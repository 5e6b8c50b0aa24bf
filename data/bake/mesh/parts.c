#include "data/bake/mesh/parts.h"

#include <string.h>

#include "data/bake/common/median_split.h"
#include "data/level/surfaces.h"

enum { DIVISION_LIMIT = 20 };

static Mesh gather(const Mesh *mesh, const BvhItem *items, int count)
{
    Mesh piece = {.texture = mesh->texture, .is_two_sided = mesh->is_two_sided};
    for (int i = 0; i < 3 * count; i++)
        mesh_add_corner(&piece, *mesh_corner(mesh, items[i / 3].index, i % 3));
    mesh_weld(&piece);
    return piece;
}

/* Whether a part's texel coordinates fit in a vertex. They are stored relative to the texture
 * repeat that its first vertex is in. */
static bool texels_fit(const Mesh *part, const float texels[2])
{
    Bounds spanned = bounds_empty();
    FOR_EACH (vertex, part->vertices)
        bounds_include(&spanned,
                       point_make(vertex->uv[0] * texels[0], vertex->uv[1] * texels[1], 0));
    Point size = bounds_size(&spanned);
    return fmax(size.x, size.y) <= MESH_TEXEL_LIMIT - TEXTURE_SIZE_LIMIT;
}

static void cut(const Mesh *mesh, const float texels[2], BvhItem *items, int count,
                DraftPart **parts)
{
    if (count <= PART_TRIANGLE_LIMIT) {
        DraftPart part = {.mesh = gather(mesh, items, count), .lod_count = 1};
        part.lods[0] = (Lod){.triangle_count = count, .vertex_count = COUNT(part.mesh.vertices)};
        if (COUNT(part.mesh.vertices) <= PART_VERTEX_LIMIT &&
            (count == 1 || texels_fit(&part.mesh, texels))) {
            arrput(*parts, part);
            return;
        }
        mesh_free(&part.mesh);
    }
    int shares = int_max((count + USUAL_TRIANGLES - 1) / USUAL_TRIANGLES, 2);
    int first = (int)((int64_t)count * (shares / 2) / shares);
    median_split(items, count, first);
    cut(mesh, texels, items, first, parts);
    cut(mesh, texels, items + first, count - first, parts);
}

void parts_cut(const Mesh *mesh, const float texels[2], DraftPart **parts)
{
    BvhItem *items = NULL;
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        BvhItem item = {.bounds = bounds_empty(), .index = i};
        for (int corner = 0; corner < 3; corner++)
            bounds_include(&item.bounds, mesh_point(mesh_corner(mesh, i, corner)->position));
        arrput(items, item);
    }
    if (items)
        cut(mesh, texels, items, COUNT(items), parts);
    arrfree(items);
}

static MeshVertex halfway(const MeshVertex *a, const MeshVertex *b)
{
    MeshVertex middle = {0};
    for (int i = 0; i < 3; i++) {
        middle.position[i] = (a->position[i] + b->position[i]) / 2;
        middle.colour[i] = (uint8_t)((a->colour[i] + b->colour[i]) / 2);
    }
    for (int i = 0; i < 2; i++)
        middle.uv[i] = (a->uv[i] + b->uv[i]) / 2;
    mesh_set_point(middle.normal,
                   point_unit(point_add(mesh_point(a->normal), mesh_point(b->normal))));
    return middle;
}

/* Halves a triangle's worst edge until none is too long. Whether an edge is halved depends on that
 * edge alone, so neighbours agree and leave no crack. */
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

bool parts_loses_texture(const Mesh *mesh, int triangle, const float texels[2])
{
    const MeshVertex *first = mesh_corner(mesh, triangle, 0);
    return !(texel_span(first, mesh_corner(mesh, triangle, 1), texels) <= DIVIDED_SPAN &&
             texel_span(first, mesh_corner(mesh, triangle, 2), texels) <= DIVIDED_SPAN);
}

Mesh parts_divide(const Mesh *mesh, double longest, const float texels[2])
{
    Mesh fine = {.texture = mesh->texture, .is_two_sided = mesh->is_two_sided};
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        MeshVertex corners[3];
        bool is_plain = parts_loses_texture(mesh, i, texels);
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = *mesh_corner(mesh, i, corner);
            if (is_plain && corner > 0)
                memcpy(corners[corner].uv, corners[0].uv, sizeof corners->uv);
        }
        divide(&fine, corners, longest, texels, 0);
    }
    return fine;
}
