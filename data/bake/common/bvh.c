#include "data/bake/common/bvh.h"

#include "data/import/base/array.h"

enum { NO_BOX = -1 };

/* Nodes are stored depth first, so a node's first child follows it. */
struct BoxNode {
    Bounds bounds;
    int box;  /* of a leaf, or NO_BOX */
    int next; /* the first node that is not below this one */
};

static Bounds add_nodes(BoxTree *tree, Member *members, int count)
{
    int index = (int)arraddnindex(tree->nodes, 1);
    BoxNode node = {.bounds = members->bounds, .box = members->index};
    if (count > 1) {
        clusters_divide(members, count, count / 2);
        node = (BoxNode){.bounds = add_nodes(tree, members, count / 2), .box = NO_BOX};
        Bounds second = add_nodes(tree, members + count / 2, count - count / 2);
        bounds_join(&node.bounds, &second);
    }
    node.next = COUNT(tree->nodes);
    tree->nodes[index] = node;
    return node.bounds;
}

BoxTree box_tree_create(Bounds *boxes)
{
    BoxTree tree = {.boxes = boxes};
    Member *members = NULL;
    FOR_EACH (box, boxes)
        if (box->low.x <= box->high.x)
            arrput(members, ((Member){*box, (int)(box - boxes)}));
    if (members)
        add_nodes(&tree, members, COUNT(members));
    arrfree(members);
    return tree;
}

void box_tree_free(BoxTree *tree)
{
    arrfree(tree->boxes);
    arrfree(tree->nodes);
}

static int compare_indices(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int *box_tree_find(const BoxTree *tree, const Bounds *box, double margin)
{
    int *found = NULL;
    for (int i = 0, count = COUNT(tree->nodes); i < count;) {
        const BoxNode *node = &tree->nodes[i];
        bool is_near = bounds_near(&node->bounds, box, margin);
        if (is_near && node->box != NO_BOX)
            arrput(found, node->box);
        i = is_near ? i + 1 : node->next;
    }
    if (found)
        qsort(found, COUNT(found), sizeof *found, compare_indices);
    return found;
}
