#include "render/visibility/detail_bsp.h"

/* The fewest facets for which a subtree's box is tested. The test costs about as much as a facet,
 * and half the facets face away. */
enum { WORTH_TESTING = 5 };

static bool is_hidden(const Drawing *drawing, const DetailNode *detail, Rect bound)
{
    Rect rect = rect_intersection(bound, clip_box(&drawing->camera, &detail->bounds));
    return rect_is_empty(rect) || !cover_any_open(&drawing->cover, rect);
}

void details_draw(Drawing *drawing, FragmentStack *fragments, int32_t root, FragmentList list,
                  Rect bound)
{
    const Level *level = drawing->level;
    for (int32_t index = root; index != NO_NODE;) {
        const DetailNode *detail = &level->detail_nodes[index];
        if (detail->subtree_facet_count >= WORTH_TESTING && is_hidden(drawing, detail, bound))
            break;
        int near = plane_height(&detail->plane, drawing->camera.eye) < 0;
        if (detail->links.child[near] != NO_NODE || list.count)
            details_draw(drawing, fragments, detail->links.child[near],
                         fragments_on_side(fragments, list, &detail->plane, near, true), bound);
        const Facet *facets = &level->facets[detail_first_facet(detail, near)];
        for (uint32_t i = 0; i < detail->facet_count[near]; i++)
            drawing_add_facet(drawing, &facets[i], &drawing->camera);
        list = fragments_on_side(fragments, list, &detail->plane, !near, false);
        index = detail->links.child[!near];
    }
    if (list.count)
        fragments_draw(drawing, fragments, list, bound);
}
