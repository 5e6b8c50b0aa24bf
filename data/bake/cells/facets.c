#include "data/bake/cells/facets.h"

#include "data/bake/cells/bsp.h"
#include "data/bake/common/position_key.h"

void facets_unshare_vertices(FacetWriter *writer)
{
    hmfree(writer->shared);
}

static uint32_t vertex_index(FacetWriter *writer, Point point)
{
    Vector vertex = point_fixed(point, 16);
    for (int i = 0; i < 3; i++)
        vertex.axis[i] = int_clamp(vertex.axis[i], -FIXED16(LEVEL_EXTENT), FIXED16(LEVEL_EXTENT));
    ptrdiff_t known = hmgeti(writer->shared, position_key(vertex));
    if (known >= 0)
        return writer->shared[known].value;
    uint32_t index = COUNT(writer->draft->vertices);
    arrput(writer->draft->vertices, vertex);
    hmput(writer->shared, position_key(vertex), index);
    return index;
}

int facets_outline_count(const Polygon *polygon)
{
    return (polygon->count - 3) / (CORNER_LIMIT - 2) + 1;
}

/* The outlines of one polygon fan out from its first corner. */
Outline facets_write_outline(FacetWriter *writer, const Polygon *polygon, int which)
{
    int first = 1 + which * (CORNER_LIMIT - 2);
    Outline outline = {COUNT(writer->draft->corners),
                       int_min(CORNER_LIMIT, polygon->count - first + 1)};
    for (int i = 0; i < (int)outline.corner_count; i++) {
        uint32_t vertex = vertex_index(writer, polygon->points[i ? first + i - 1 : 0]);
        arrput(writer->draft->corners, vertex);
    }
    return outline;
}

void facets_write(FacetWriter *writer, const Face *face)
{
    for (int i = 0; i < facets_outline_count(&face->polygon); i++) {
        Facet facet = {facets_write_outline(writer, &face->polygon, i), face->surface};
        arrput(writer->draft->facets, facet);
    }
}

/* The end of the run of faces from `first` whose facets one DetailNode can count. */
static int end_of_run(const Face *faces, int first)
{
    int end = first;
    for (int facets = 0; end < COUNT(faces); end++) {
        facets += facets_outline_count(&faces[end].polygon);
        if (facets > UINT16_MAX)
            break;
    }
    return end;
}

/* Writes a subtree as detail nodes, from face `first` of its root on, and adds its box to `above`.
 * Faces that do not fit in one DetailNode go into another in the same plane, as its back child. */
static int32_t write_detail(FacetWriter *writer, const BspTree *node, int first, TreeLinks links,
                            Bounds *above)
{
    if (!node->child[0])
        return NO_NODE;
    Draft *draft = writer->draft;
    int32_t index = COUNT(draft->detail_nodes);
    DetailNode detail = {linear_fixed_plane(&node->plane), links,
                         .first_facet = COUNT(draft->facets)};
    arrput(draft->detail_nodes, detail);
    writer->too_deep |= links.depth > TREE_DEPTH_LIMIT;

    Bounds bounds = bounds_empty();
    int end = end_of_run(node->faces, first);
    for (int side = 0; side < 2; side++) {
        int before = COUNT(draft->facets);
        for (int i = first; i < end; i++) {
            if (face_looks_to(&node->faces[i], &node->plane) == side) {
                facets_write(writer, &node->faces[i]);
                polygon_include(&node->faces[i].polygon, &bounds);
            }
        }
        detail.facet_count[side] = (uint16_t)(COUNT(draft->facets) - before);
    }
    TreeLinks below = {.parent = index, .depth = links.depth + 1};
    detail.links.child[SIDE_FRONT] =
        first == 0 ? write_detail(writer, node->child[SIDE_FRONT], 0, below, &bounds) : NO_NODE;
    detail.links.child[SIDE_BACK] =
        end < COUNT(node->faces) ? write_detail(writer, node, end, below, &bounds)
                                 : write_detail(writer, node->child[SIDE_BACK], 0, below, &bounds);
    detail.subtree_facet_count = COUNT(draft->facets) - detail.first_facet;
    detail.bounds = bounds_fixed(&bounds);
    draft->detail_nodes[index] = detail;
    bounds_join(above, &bounds);
    return index;
}

int32_t facets_write_details(FacetWriter *writer, Face *faces)
{
    BspTree *root = bsp_tree_build(faces, BSP_FOR_DETAIL);
    Bounds bounds = bounds_empty();
    int32_t index = write_detail(writer, root, 0, (TreeLinks){.parent = NO_NODE}, &bounds);
    bsp_tree_free(root);
    return index;
}
