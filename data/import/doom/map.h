/* The linedefs, sidedefs, sectors and things of one Doom level, with every index checked. The
 * arrays are stb_ds arrays. */
#pragma once

#include "data/import/doom/doom_warnings.h"
#include "data/import/files/doom_directory.h"
#include "data/import/scene/scene.h"

enum { NO_SECTOR = -1 };

/* A sector's special is its type, with the flags of later ports in the bits above. */
enum { SECTOR_TYPE_COUNT = 32 };

/* Heights are clamped to this, so that a floor can sink by its whole travel within LEVEL_EXTENT. */
enum { DOOM_HEIGHT_EXTENT = 5000 };
_Static_assert(3 * DOOM_HEIGHT_EXTENT < LEVEL_EXTENT, "a mover stays in range");

/* The size of Doom's player, in map units. */
enum { DOOM_RADIUS = 16, DOOM_HEIGHT = 56, DOOM_EYE = 41, DOOM_STEP = 24 };

typedef enum DoomPlaneKind { DOOM_FLOOR, DOOM_CEILING, DOOM_PLANE_COUNT } DoomPlaneKind;

/* A sector's floor or ceiling. */
typedef struct DoomPlane {
    DoomName flat;
    int height;    /* when the level starts */
    int low, high; /* the range of its travel, which includes `height` */
    int mover;     /* index in the scene, or NO_MOVER */
} DoomPlane;

typedef struct DoomSector {
    DoomPlane planes[DOOM_PLANE_COUNT];
    int light, special, tag;
    int *lines; /* indices of the linedefs that it shares with another sector */
} DoomSector;

/* A sidedef's three textures: below the neighbour's floor, above its ceiling, and in between. */
enum { WALL_LOWER = DOOM_FLOOR, WALL_UPPER = DOOM_CEILING, WALL_MIDDLE, WALL_PART_COUNT };

typedef struct DoomSidedef {
    int sector; /* NO_SECTOR for the back of a one-sided linedef */
    int offset[2];
    DoomName textures[WALL_PART_COUNT];
} DoomSidedef;

enum { LINE_BLOCKS = 1, LINE_UPPER_UNPEGGED = 8, LINE_LOWER_UNPEGGED = 16 };

/* A linedef's front is on the right, going from its first end to its second. The ends differ, and
 * have z 0. */
typedef struct DoomLinedef {
    Point ends[2];
    Linear plane; /* collinear linedefs have exactly the same plane, or its negation */
    DoomSidedef sides[2];
    int flags, special, tag;
    int number; /* its index in the WAD, for warnings */
} DoomLinedef;

typedef struct DoomThing {
    int x, y, yaw, type, flags;
} DoomThing;

typedef struct DoomMap {
    DoomName name;
    DoomLinedef *lines;
    DoomSector *sectors;
    DoomThing *things;
} DoomMap;

/* Reads the level called `map->name`. Returns NULL, or an error message. Free the map in either
 * case. */
const char *doom_map_read(DoomMap *map, const FileBytes *wad, DoomWarnings *warnings);
void doom_map_free(DoomMap *map);

static inline bool doom_plane_is_sky(const DoomPlane *sector_plane)
{
    return doom_name_is(sector_plane->flat, "F_SKY1");
}

/* The height at which a moving floor or ceiling is baked: shut, where it leaves the least room. */
static inline int doom_plane_stored_height(const DoomPlane *sector_plane, DoomPlaneKind plane_kind)
{
    return plane_kind == DOOM_FLOOR ? sector_plane->high : sector_plane->low;
}

static inline int doom_thing_yaw(const DoomThing *thing)
{
    return (thing->yaw % 360 + 360) % 360;
}

/* The sector on the other side of `line`, which is one of the `lines` of `sector`. */
static inline const DoomSector *doom_map_neighbour(const DoomMap *map, const DoomSector *sector,
                                                   int line)
{
    const DoomSidedef *sides = map->lines[line].sides;
    return &map->sectors[sides[&map->sectors[sides[SIDE_FRONT].sector] == sector].sector];
}

/* The unit vector from a linedef's first end toward its second, given its plane. */
static inline Point doom_line_direction(const Linear *plane)
{
    return point_make(-plane->gradient.y, plane->gradient.x, 0);
}
