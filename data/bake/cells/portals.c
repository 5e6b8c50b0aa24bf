#include "data/bake/cells/portals.h"

/* Openings end at a cube that holds every level and every eye. */
#define VOID_EDGE (LEVEL_EXTENT - POLYGON_EPSILON)

/* A point that is this near to a face is on it. */
#define TOUCHING 0.1

static void cast_vote(void *context, Part *leaf, const Polygon *piece)
{
    leaf->airiness += *(const double *)context * point_length(polygon_area_normal(piece));
}

/* Each face votes, by area, that the leaves before it are air and those behind it rock, so that a
 * sliver left by rounding cannot decide. Frees the faces, and lists the leaves. */
static void find_air(Part *part, Part ***leaves)
{
    if (!part->child[0]) {
        part->open = part->airiness >= 0;
        part->index = COUNT(*leaves);
        arrput(*leaves, part);
        return;
    }
    FOR_EACH (face, part->faces) {
        for (int side = 0; side < 2 && face->brush >= 0; side++) {
            double vote = face_looks_to(face, &part->plane) == side ? 1 : -1;
            partition_spread(part->child[side], &face->polygon,
                             point_scale(face->plane.gradient, vote), cast_vote, &vote);
        }
    }
    faces_free(part->faces);
    part->faces = NULL;
    find_air(part->child[SIDE_FRONT], leaves);
    find_air(part->child[SIDE_BACK], leaves);
}

typedef struct Search {
    Space *space;
    Linear *walls; /* the region being searched is behind them all */
    Opening opening;
} Search;

static void found_back_leaf(void *context, Part *leaf, const Polygon *piece)
{
    Search *search = context;
    if (!leaf->open)
        return;
    search->opening.leaf[SIDE_BACK] = leaf;
    search->opening.polygon = polygon_copy(piece->points, piece->count);
    arrput(search->space->openings, search->opening);
}

static void found_front_leaf(void *context, Part *leaf, const Polygon *piece)
{
    Search *search = context;
    Part *split = search->opening.split;
    search->opening.leaf[SIDE_FRONT] = leaf;
    if (leaf->open)
        partition_spread(split->child[SIDE_BACK], piece, point_scale(split->plane.gradient, -1),
                         found_back_leaf, search);
}

static void find_openings(Search *search, Part *part)
{
    if (!part->child[0])
        return;
    Polygon section = polygon_of_plane(&part->plane);
    for (int i = COUNT(search->walls) - 1; i >= 0; i--)
        polygon_clip(&section, &search->walls[i]);
    search->opening.split = part;
    if (section.count)
        partition_spread(part->child[SIDE_FRONT], &section, part->plane.gradient, found_front_leaf,
                         search);
    polygon_free(&section);

    for (int side = 0; side < 2; side++) {
        arrput(search->walls, side == SIDE_FRONT ? linear_negate(part->plane) : part->plane);
        find_openings(search, part->child[side]);
        (void)arrpop(search->walls);
    }
}

/* Leaves that openings join are one room. Each leaf names another, and so on to the room's own. */
static int room_of(int *rooms, int leaf)
{
    while (rooms[leaf] != leaf)
        leaf = rooms[leaf] = rooms[rooms[leaf]];
    return leaf;
}

bool opening_reaches_void(const Opening *opening)
{
    const Polygon *polygon = &opening->polygon;
    for (int i = 0; i < polygon->count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(polygon->points[i].axis[axis]) > VOID_EDGE - 1)
                return true;
    return false;
}

/* The room after the last leaf's is the void. */
static int *find_rooms(const Space *space, int leaf_count)
{
    int *rooms = NULL;
    for (int i = 0; i <= leaf_count; i++)
        arrput(rooms, i);
    FOR_EACH (opening, space->openings) {
        int front = room_of(rooms, opening->leaf[SIDE_FRONT]->index);
        rooms[room_of(rooms, opening->leaf[SIDE_BACK]->index)] = front;
        if (opening_reaches_void(opening))
            rooms[room_of(rooms, leaf_count)] = front;
    }
    return rooms;
}

/* Adds the leaves that hold `point` or touch it. */
static void find_leaves_at(const Part *part, Point point, const Part ***found)
{
    if (!part->child[0]) {
        arrput(*found, part);
        return;
    }
    double height = linear_at(&part->plane, point);
    if (height >= -TOUCHING)
        find_leaves_at(part->child[SIDE_FRONT], point, found);
    if (height <= TOUCHING)
        find_leaves_at(part->child[SIDE_BACK], point, found);
}

/* Marks the rooms that a landmark is in or touches. One that touches both rock and the outside may
 * be on the outer face of a wall, so it is a leak for certain only if the player's eye is there. */
static void visit_landmark(Space *space, Point landmark, bool is_eye, int *rooms, bool *reached)
{
    const Part **leaves = NULL, *outside = NULL;
    find_leaves_at(space->root, landmark, &leaves);
    bool touches_rock = false, touches_room = false;
    FOR_EACH (leaf, leaves) {
        int room = room_of(rooms, (*leaf)->index);
        if (!(*leaf)->open)
            touches_rock = true;
        else if (room == room_of(rooms, space->leaf_count))
            outside = *leaf;
        else
            reached[room] = space->sealed = touches_room = true;
    }
    arrfree(leaves);
    if (outside && !touches_room && !space->leaks) {
        space->leaks = is_eye || !touches_rock;
        space->leak = landmark;
        space->leak_leaf = outside;
    }
}

static void close_unreached(Space *space, Part **leaves, const Scene *scene)
{
    int *rooms = find_rooms(space, COUNT(leaves));
    bool *reached = ZEROS_FOR(rooms, bool);
    space->leaks = !space->root->child[0];
    space->leak = scene->start;
    space->leak_leaf = space->leaks ? space->root : NULL;
    visit_landmark(space, scene->start, true, rooms, reached);
    FOR_EACH (landmark, scene->flood_origins)
        visit_landmark(space, *landmark, false, rooms, reached);
    FOR_EACH (trigger, scene->triggers)
        FOR_EACH (action, trigger->actions)
            if (action->kind == TRIGGER_TELEPORT)
                visit_landmark(space, action->vector, true, rooms, reached);
    /* With no sealed room, a landmark on a wall must be on the inner face of one that leaks. */
    space->leaks |= space->leak_leaf && !space->sealed;
    space->sealed &= !space->leaks;
    for (int i = 0; space->sealed && i < COUNT(leaves); i++)
        leaves[i]->open = reached[room_of(rooms, i)];
    free(reached);
    arrfree(rooms);
}

Space space_build(Face *faces, const Scene *scene, Purpose purpose)
{
    Space space = {.root = partition_build(faces, purpose)};
    Part **leaves = NULL;
    find_air(space.root, &leaves);
    space.leaf_count = COUNT(leaves);

    Search search = {.space = &space};
    Bounds cube = bounds_grow((Bounds){0}, VOID_EDGE);
    for (int i = 0; i < BOUNDS_SIDES; i++)
        arrput(search.walls, bounds_side(&cube, i));
    find_openings(&search, space.root);
    arrfree(search.walls);

    close_unreached(&space, leaves, scene);
    arrfree(leaves);
    return space;
}

void space_free(Space *space)
{
    partition_free(space->root);
    FOR_EACH (opening, space->openings)
        polygon_free(&opening->polygon);
    arrfree(space->openings);
}

bool space_is_open_at(const Space *space, Point point)
{
    const Part **leaves = NULL;
    find_leaves_at(space->root, point, &leaves);
    bool is_open = false;
    FOR_EACH (leaf, leaves)
        is_open |= (*leaf)->open;
    arrfree(leaves);
    return is_open;
}

static void note_open(void *context, Part *leaf, const Polygon *piece)
{
    (void)piece;
    *(bool *)context |= leaf->open;
}

bool space_shows(const Space *space, const Face *face)
{
    bool shown = false;
    partition_spread(space->root, &face->polygon, face->plane.gradient, note_open, &shown);
    return shown;
}
