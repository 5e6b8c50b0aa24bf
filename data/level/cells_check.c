/* Validates a level's polygons, BSP and detail trees, cells and inlets. */
#include "data/level/level_check.h"

static bool outline_is_sound(const Level *level, Outline outline)
{
    return outline.corner_count >= 3 && outline.corner_count <= CORNER_LIMIT &&
           check_range(outline.first_corner, outline.corner_count, level->corner_count);
}

static bool polygons_are_sound(const Level *level)
{
    for (uint32_t i = 0; i < level->vertex_count; i++)
        if (!check_position(level->vertices[i]))
            return false;
    for (uint32_t i = 0; i < level->corner_count; i++)
        if (level->corners[i] >= level->vertex_count)
            return false;
    for (uint32_t i = 0; i < level->facet_count; i++)
        if (!outline_is_sound(level, level->facets[i].outline) ||
            level->facets[i].surface >= level->surface_count)
            return false;
    return true;
}

/* If this holds for every child, the nodes form a tree, and recursion over it is bounded. */
static bool is_child_of(const TreeLinks *child, const TreeLinks *parent, uint32_t parent_index)
{
    return child->parent == (int32_t)parent_index && child->depth == parent->depth + 1 &&
           parent->child[0] != parent->child[1];
}

static bool node_is_sound(const Level *level, uint32_t index)
{
    const TreeLinks *links = &level->bsp_nodes[index].links;
    if (!check_plane(&level->bsp_nodes[index].plane) || links->depth > TREE_DEPTH_LIMIT ||
        (index == 0 ? links->parent != NO_NODE : (uint32_t)links->parent >= index))
        return false;
    for (int side = 0; side < 2; side++) {
        int32_t child = links->child[side];
        if (child >= 0 && ((uint32_t)child >= level->bsp_node_count ||
                           !is_child_of(&level->bsp_nodes[child].links, links, index)))
            return false;
        if (child < NO_NODE && (uint32_t)cell_child(child) >= level->cell_count)
            return false;
    }
    return true;
}

static bool detail_is_sound(const Level *level, uint32_t index)
{
    const DetailNode *detail = &level->detail_nodes[index];
    if (!check_plane(&detail->plane) || !check_box(&detail->bounds) ||
        detail->links.depth > TREE_DEPTH_LIMIT ||
        !check_range(detail->first_facet, detail->facet_count[0] + detail->facet_count[1],
                     level->facet_count))
        return false;
    for (int side = 0; side < 2; side++) {
        int32_t child = detail->links.child[side];
        if (child != NO_NODE &&
            ((uint32_t)child >= level->detail_node_count ||
             !is_child_of(&level->detail_nodes[child].links, &detail->links, index)))
            return false;
    }
    return true;
}

static bool root_is_sound(const Level *level, int32_t detail)
{
    return detail == NO_NODE || (uint32_t)detail < level->detail_node_count;
}

static bool cell_is_sound(const Level *level, const Cell *cell)
{
    return cell->parent < level->bsp_node_count && root_is_sound(level, cell->detail) &&
           check_range(cell->first_wall, cell->wall_count, level->wall_count) &&
           check_range(cell->first_inlet, cell->inlet_count, level->inlet_count);
}

static bool trees_are_sound(const Level *level)
{
    for (uint32_t i = 0; i < level->bsp_node_count; i++)
        if (!node_is_sound(level, i))
            return false;
    for (uint32_t i = 0; i < level->detail_node_count; i++)
        if (!detail_is_sound(level, i))
            return false;
    for (uint32_t i = 0; i < level->mover_count; i++)
        if (!root_is_sound(level, level->movers[i].detail))
            return false;
    return level->bsp_node_count > 0;
}

const char *cells_check(const Level *level)
{
    if (!polygons_are_sound(level))
        return "a polygon is out of range";
    if (!trees_are_sound(level))
        return "its tree of cells is malformed";
    for (uint32_t i = 0; i < level->cell_count; i++)
        if (!cell_is_sound(level, &level->cells[i]))
            return "a cell is out of range";
    for (uint32_t i = 0; i < level->wall_count; i++)
        if (level->walls[i].facet >= level->facet_count ||
            level->walls[i].bsp_node >= level->bsp_node_count)
            return "a wall is out of range";
    for (uint32_t i = 0; i < level->inlet_count; i++) {
        const Inlet *inlet = &level->inlets[i];
        if (!outline_is_sound(level, inlet->outline) || inlet->bsp_node >= level->bsp_node_count ||
            inlet->beyond >= level->cell_count)
            return "an inlet is out of range";
    }
    return NULL;
}
