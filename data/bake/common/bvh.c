#include "data/bake/common/bvh.h"

#include "data/import/base/array.h"

enum { NO_BOX = -1 };

/* Nodes are stored depth first, so a node's first child follows it. */
struct BvhNode {
    Bounds bounds;
    int box;  /* a leaf's index in `boxes`, or NO_BOX */
    int next; /* the first node that is not below this one */
};

static Bounds add_nodes(Bvh *tree, BvhItem *items, int count)
{
    int index = (int)arraddnindex(tree->nodes, 1);
    BvhNode node = {.bounds = items->bounds, .box = items->index};
    if (count > 1) {
        median_split(items, count, count / 2);
        node = (BvhNode){.bounds = add_nodes(tree, items, count / 2), .box = NO_BOX};
        Bounds second = add_nodes(tree, items + count / 2, count - count / 2);
        bounds_join(&node.bounds, &second);
    }
    node.next = COUNT(tree->nodes);
    tree->nodes[index] = node;
    return node.bounds;
}

Bvh bvh_create(Bounds *boxes)
{
    Bvh tree = {.boxes = boxes};
    BvhItem *items = NULL;
    FOR_EACH (box, boxes)
        if (box->low.x <= box->high.x)
            arrput(items, ((BvhItem){*box, (int)(box - boxes)}));
    if (items)
        add_nodes(&tree, items, COUNT(items));
    arrfree(items);
    return tree;
}

void bvh_free(Bvh *tree)
{
    arrfree(tree->boxes);
    arrfree(tree->nodes);
}

static int compare_indices(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int *bvh_find(const Bvh *tree, const Bounds *box, double margin)
{
    int *found = NULL;
    for (int i = 0, count = COUNT(tree->nodes); i < count;) {
        const BvhNode *node = &tree->nodes[i];
        bool is_near = bounds_near(&node->bounds, box, margin);
        if (is_near && node->box != NO_BOX)
            arrput(found, node->box);
        i = is_near ? i + 1 : node->next;
    }
    if (found)
        qsort(found, COUNT(found), sizeof *found, compare_indices);
    return found;
}
