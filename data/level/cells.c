/* Finds the BSP leaf that holds a point. */
#include "data/level/level.h"

int32_t level_cell_at(const Level *level, Vector point)
{
    int32_t child = 0;
    while (child >= 0) {
        const BspNode *node = &level->bsp_nodes[child];
        child = node->links.child[plane_height(&node->plane, point) < 0];
    }
    return cell_child(child); /* which leaves NO_NODE as it is */
}
