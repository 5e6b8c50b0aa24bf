#include "data/bake/cells/cell_tables.h"

/* A cell's tables while they are collected. */
typedef struct Room {
    Part *leaf;
    Wall *walls;
    Inlet *inlets;
} Room;

typedef struct Tables {
    FacetWriter *writer;
    Room *rooms;      /* by cell */
    const Face *face; /* the one being spread */
    Wall wall;        /* its first facet, once it has been written */
    bool written;
} Tables;

/* Marks the parts with any open leaf below them as open. The rest are one piece of rock. */
static bool mark_open(Part *part)
{
    if (part->child[0]) {
        bool front = mark_open(part->child[SIDE_FRONT]);
        part->open = mark_open(part->child[SIDE_BACK]) || front;
    }
    return part->open;
}

/* Returns the part as a child of its parent. */
static int32_t write_part(Tables *tables, Part *part, Links links)
{
    Draft *draft = tables->writer->draft;
    if (!part->open)
        return NO_NODE;
    if (!part->child[0]) {
        part->index = COUNT(draft->cells);
        arrput(draft->cells, (Cell){.parent = links.parent});
        arrput(tables->rooms, (Room){.leaf = part});
        return cell_child(part->index);
    }
    part->index = COUNT(draft->bsp_nodes);
    arrput(draft->bsp_nodes, ((BspNode){linear_fixed_plane(&part->plane), links}));
    tables->writer->too_deep |= links.depth > TREE_DEPTH_LIMIT;
    for (int side = 0; side < 2; side++) {
        Links below = {.parent = part->index, .depth = links.depth + 1};
        int32_t child = write_part(tables, part->child[side], below);
        draft->bsp_nodes[part->index].links.child[side] = child;
    }
    return part->index;
}

/* The root is always a split. A space without one gets its floor at the edge of the void. */
static void write_tree(Tables *tables, Part *root)
{
    Draft *draft = tables->writer->draft;
    if (mark_open(root) && root->child[0]) {
        write_part(tables, root, (Links){.parent = NO_NODE});
        return;
    }
    Plane floor = {{{0, 0, FIXED30_ONE}}, -FIXED16(LEVEL_EXTENT)};
    arrput(draft->bsp_nodes, ((BspNode){floor, {{NO_NODE, NO_NODE}, .parent = NO_NODE}}));
    int32_t child = write_part(tables, root, (Links){.parent = 0, .depth = 1});
    draft->bsp_nodes[0].links.child[SIDE_FRONT] = child;
}

static void add_wall(void *context, Part *leaf, const Polygon *piece)
{
    (void)piece;
    Tables *tables = context;
    if (!leaf->open)
        return;
    if (!tables->written) {
        tables->wall.facet = COUNT(tables->writer->draft->facets);
        facets_write(tables->writer, tables->face);
        tables->written = true;
    }
    for (int i = 0; i < facets_outline_count(&tables->face->polygon); i++)
        arrput(tables->rooms[leaf->index].walls,
               ((Wall){tables->wall.facet + i, tables->wall.bsp_node}));
}

static void find_walls(Tables *tables, Part *part)
{
    if (!part->open || !part->child[0])
        return;
    FOR_EACH (face, part->faces) {
        tables->face = face;
        tables->wall.bsp_node = part->index;
        tables->written = false;
        partition_spread(part->child[face_looks_to(face, &part->plane)], &face->polygon,
                         face->plane.gradient, add_wall, tables);
    }
    find_walls(tables, part->child[SIDE_FRONT]);
    find_walls(tables, part->child[SIDE_BACK]);
}

static void add_inlets(Tables *tables, const Opening *opening)
{
    if (!opening->leaf[SIDE_FRONT]->open || !opening->leaf[SIDE_BACK]->open)
        return;
    for (int i = 0; i < facets_outline_count(&opening->polygon); i++) {
        Outline outline = facets_write_outline(tables->writer, &opening->polygon, i);
        for (int side = 0; side < 2; side++) {
            Inlet inlet = {outline, opening->split->index, opening->leaf[!side]->index};
            arrput(tables->rooms[opening->leaf[side]->index].inlets, inlet);
        }
    }
}

static void write_room(FacetWriter *writer, Room *room)
{
    Draft *draft = writer->draft;
    Cell *cell = &draft->cells[room->leaf->index];
    cell->detail = facets_write_details(writer, room->leaf->faces);
    room->leaf->faces = NULL;
    cell->first_wall = COUNT(draft->walls);
    cell->wall_count = COUNT(room->walls);
    FOR_EACH (wall, room->walls)
        arrput(draft->walls, *wall);
    cell->first_inlet = COUNT(draft->inlets);
    cell->inlet_count = COUNT(room->inlets);
    FOR_EACH (inlet, room->inlets)
        arrput(draft->inlets, *inlet);
    arrfree(room->walls);
    arrfree(room->inlets);
}

void cell_tables_write(FacetWriter *writer, Space *space, Face *faces)
{
    FOR_EACH (face, faces)
        partition_insert(space->root, *face);
    arrfree(faces);

    Tables tables = {.writer = writer};
    write_tree(&tables, space->root);
    find_walls(&tables, space->root);
    FOR_EACH (opening, space->openings)
        add_inlets(&tables, opening);
    FOR_EACH (room, tables.rooms)
        write_room(writer, room);
    arrfree(tables.rooms);
}
