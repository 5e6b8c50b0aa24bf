/* One level of a Doom WAD, with every index checked. Its arrays are stb_ds arrays. */
#pragma once

#include "data/import/doom/doom_warnings.h"
#include "data/import/files/doom_directory.h"
#include "data/import/scene/scene.h"

enum { NO_SECTOR = -1 };

/* A sector's special is its type, with the flags of later ports in the bits above. */
enum { SECTOR_TYPE_COUNT = 32 };

/* Heights are clamped to this, so that a floor can sink by its whole travel within LEVEL_EXTENT. */
enum { DOOM_HEIGHT_EXTENT = 5000 };

/* What a walker is, in Doom's units. */
enum { DOOM_RADIUS = 16, DOOM_HEIGHT = 56, DOOM_EYE = 41, DOOM_STEP = 24 };

typedef enum DoomPlaneKind { DOOM_FLOOR, DOOM_CEILING, DOOM_PLANE_COUNT } DoomPlaneKind;

/* A floor or a ceiling. */
typedef struct DoomPlane {
    DoomName flat;
    int height;    /* at the start */
    int low, high; /* the range of its travel, which holds `height` */
    int mover;     /* in the scene, or NO_MOVER */
} DoomPlane;

typedef struct DoomSector {
    DoomPlane planes[DOOM_PLANE_COUNT];
    int light, special, tag;
    int *lines; /* those with another sector on their far side */
} DoomSector;

/* A side's textures are below the far floor, above the far ceiling, and between those. */
enum { WALL_LOWER = DOOM_FLOOR, WALL_UPPER = DOOM_CEILING, WALL_MIDDLE, WALL_PART_COUNT };

typedef struct DoomSidedef {
    int sector; /* NO_SECTOR for the back of a wall */
    int offset[2];
    DoomName textures[WALL_PART_COUNT];
} DoomSidedef;

enum { LINE_BLOCKS = 1, LINE_UPPER_UNPEGGED = 8, LINE_LOWER_UNPEGGED = 16 };

/* Its front is on the right, going from its first end to its second. Those differ, and have z 0. */
typedef struct DoomLinedef {
    Point ends[2];
    Linear plane; /* bit for bit that of any other in line with it, or its negation */
    DoomSidedef sides[2];
    int flags, special, tag;
    int number; /* in the WAD */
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

/* Reads the level called `map->name`. Returns NULL, or what is wrong. Free it in either case. */
const char *doom_map_read(DoomMap *map, const FileBytes *wad, DoomWarnings *warnings);
void doom_map_free(DoomMap *map);

static inline bool doom_plane_is_sky(const DoomPlane *sector_plane)
{
    return doom_name_is(sector_plane->flat, "F_SKY1");
}

/* A mover is stored shut: where it leaves the least room. */
static inline int doom_plane_stored_height(const DoomPlane *sector_plane, DoomPlaneKind plane_kind)
{
    return plane_kind == DOOM_FLOOR ? sector_plane->high : sector_plane->low;
}

static inline int doom_thing_yaw(const DoomThing *thing)
{
    return (thing->yaw % 360 + 360) % 360;
}

/* The sector across one of the `lines` of `sector`. */
static inline const DoomSector *doom_map_neighbour(const DoomMap *map, const DoomSector *sector,
                                                   int line)
{
    const DoomSidedef *sides = map->lines[line].sides;
    return &map->sectors[sides[&map->sectors[sides[SIDE_FRONT].sector] == sector].sector];
}

/* From a line's first end toward its second, with length 1. */
static inline Point doom_line_direction(const Linear *plane)
{
    return point_make(-plane->gradient.y, plane->gradient.x, 0);
}
