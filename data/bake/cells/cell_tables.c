#include "data/bake/cells/cell_tables.h"

/* One cell's walls and inlets, as stb_ds arrays, until they are copied into the draft. */
typedef struct CellLists {
    BspTree *leaf;
    Wall *walls;
    Inlet *inlets;
} CellLists;

typedef struct CellTables {
    FacetWriter *writer;
    CellLists *cells; /* an stb_ds array, by cell index */
    const Face *face; /* the face that is being filtered down the tree */
    Wall wall;        /* the first facet of `face`, once `written` is set */
    bool written;
} CellTables;

/* Marks as open each node with an open leaf below it. Any other subtree is written as one solid
 * leaf. */
static bool mark_open(BspTree *node)
{
    if (node->child[0]) {
        bool front = mark_open(node->child[SIDE_FRONT]);
        node->open = mark_open(node->child[SIDE_BACK]) || front;
    }
    return node->open;
}

/* Writes a subtree. Returns what its parent stores as the child: a BSP node, a cell, or NO_NODE. */
static int32_t write_node(CellTables *tables, BspTree *node, TreeLinks links)
{
    Draft *draft = tables->writer->draft;
    if (!node->open)
        return NO_NODE;
    if (!node->child[0]) {
        node->index = COUNT(draft->cells);
        arrput(draft->cells, (Cell){.parent = links.parent});
        arrput(tables->cells, (CellLists){.leaf = node});
        return cell_child(node->index);
    }
    node->index = COUNT(draft->bsp_nodes);
    arrput(draft->bsp_nodes, ((BspNode){linear_fixed_plane(&node->plane), links}));
    tables->writer->too_deep |= links.depth > TREE_DEPTH_LIMIT;
    for (int side = 0; side < 2; side++) {
        TreeLinks below = {.parent = node->index, .depth = links.depth + 1};
        int32_t child = write_node(tables, node->child[side], below);
        draft->bsp_nodes[node->index].links.child[side] = child;
    }
    return node->index;
}

/* The level's root must be a BSP node. A tree that is a single leaf gets one, with a floor plane at
 * the bottom of the void. */
static void write_tree(CellTables *tables, BspTree *root)
{
    Draft *draft = tables->writer->draft;
    if (mark_open(root) && root->child[0]) {
        write_node(tables, root, (TreeLinks){.parent = NO_NODE});
        return;
    }
    Plane floor = {{{0, 0, FIXED30_ONE}}, -FIXED16(LEVEL_EXTENT)};
    arrput(draft->bsp_nodes, ((BspNode){floor, {{NO_NODE, NO_NODE}, .parent = NO_NODE}}));
    int32_t child = write_node(tables, root, (TreeLinks){.parent = 0, .depth = 1});
    draft->bsp_nodes[0].links.child[SIDE_FRONT] = child;
}

static void add_wall(void *context, BspTree *leaf, const Polygon *piece)
{
    (void)piece;
    CellTables *tables = context;
    if (!leaf->open)
        return;
    if (!tables->written) {
        tables->wall.facet = COUNT(tables->writer->draft->facets);
        facets_write(tables->writer, tables->face);
        tables->written = true;
    }
    for (int i = 0; i < facets_outline_count(&tables->face->polygon); i++)
        arrput(tables->cells[leaf->index].walls,
               ((Wall){tables->wall.facet + i, tables->wall.bsp_node}));
}

/* Lists each face that lies in a node's plane as a wall of every cell that it bounds. */
static void find_walls(CellTables *tables, BspTree *node)
{
    if (!node->open || !node->child[0])
        return;
    FOR_EACH (face, node->faces) {
        tables->face = face;
        tables->wall.bsp_node = node->index;
        tables->written = false;
        bsp_tree_filter(node->child[face_looks_to(face, &node->plane)], &face->polygon,
                        face->plane.gradient, add_wall, tables);
    }
    find_walls(tables, node->child[SIDE_FRONT]);
    find_walls(tables, node->child[SIDE_BACK]);
}

static void add_inlets(CellTables *tables, const Portal *portal)
{
    if (!portal->leaf[SIDE_FRONT]->open || !portal->leaf[SIDE_BACK]->open)
        return;
    for (int i = 0; i < facets_outline_count(&portal->polygon); i++) {
        Outline outline = facets_write_outline(tables->writer, &portal->polygon, i);
        for (int side = 0; side < 2; side++) {
            Inlet inlet = {outline, portal->split->index, portal->leaf[!side]->index};
            arrput(tables->cells[portal->leaf[side]->index].inlets, inlet);
        }
    }
}

static void write_cell(FacetWriter *writer, CellLists *lists)
{
    Draft *draft = writer->draft;
    Cell *cell = &draft->cells[lists->leaf->index];
    cell->detail = facets_write_details(writer, lists->leaf->faces);
    lists->leaf->faces = NULL;
    cell->first_wall = COUNT(draft->walls);
    cell->wall_count = COUNT(lists->walls);
    FOR_EACH (wall, lists->walls)
        arrput(draft->walls, *wall);
    cell->first_inlet = COUNT(draft->inlets);
    cell->inlet_count = COUNT(lists->inlets);
    FOR_EACH (inlet, lists->inlets)
        arrput(draft->inlets, *inlet);
    arrfree(lists->walls);
    arrfree(lists->inlets);
}

void cell_tables_write(FacetWriter *writer, PortalGraph *graph, Face *faces)
{
    FOR_EACH (face, faces)
        bsp_tree_insert(graph->root, *face);
    arrfree(faces);

    CellTables tables = {.writer = writer};
    write_tree(&tables, graph->root);
    find_walls(&tables, graph->root);
    FOR_EACH (portal, graph->portals)
        add_inlets(&tables, portal);
    FOR_EACH (lists, tables.cells)
        write_cell(writer, lists);
    arrfree(tables.cells);
}
