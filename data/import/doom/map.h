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

typedef enum DoomTier { TIER_FLOOR, TIER_CEILING, TIER_COUNT } DoomTier;

/* A floor or a ceiling. */
typedef struct DoomDeck {
    DoomName flat;
    int height;    /* at the start */
    int low, high; /* the range of its travel, which holds `height` */
    int mover;     /* in the scene, or NO_MOVER */
} DoomDeck;

typedef struct DoomSector {
    DoomDeck decks[TIER_COUNT];
    int light, special, tag;
    int *lines; /* those with another sector on their far side */
} DoomSector;

/* A side's textures are below the far floor, above the far ceiling, and between those. */
enum { PART_LOWER = TIER_FLOOR, PART_UPPER = TIER_CEILING, PART_MIDDLE, PART_COUNT };

typedef struct DoomSide {
    int sector; /* NO_SECTOR for the back of a wall */
    int offset[2];
    DoomName textures[PART_COUNT];
} DoomSide;

enum { LINE_BLOCKS = 1, LINE_UPPER_UNPEGGED = 8, LINE_LOWER_UNPEGGED = 16 };

/* Its front is on the right, going from its first end to its second. Those differ, and have z 0. */
typedef struct DoomLine {
    Point ends[2];
    Linear plane; /* bit for bit that of any other in line with it, or its negation */
    DoomSide sides[2];
    int flags, special, tag;
    int number; /* in the WAD */
} DoomLine;

typedef struct DoomThing {
    int x, y, yaw, type, flags;
} DoomThing;

typedef struct DoomMap {
    DoomName name;
    DoomLine *lines;
    DoomSector *sectors;
    DoomThing *things;
} DoomMap;

/* Reads the level called `map->name`. Returns NULL, or what is wrong. Free it in either case. */
const char *doom_map_read(DoomMap *map, const FileBytes *wad, DoomTally *tally);
void doom_map_free(DoomMap *map);

static inline bool doom_deck_is_sky(const DoomDeck *deck)
{
    return doom_name_is(deck->flat, "F_SKY1");
}

/* A mover is stored shut: where it leaves the least room. */
static inline int doom_deck_stored_height(const DoomDeck *deck, DoomTier tier)
{
    return tier == TIER_FLOOR ? deck->high : deck->low;
}

static inline int doom_thing_yaw(const DoomThing *thing)
{
    return (thing->yaw % 360 + 360) % 360;
}

/* The sector across one of the `lines` of `sector`. */
static inline const DoomSector *doom_map_beyond(const DoomMap *map, const DoomSector *sector,
                                                int line)
{
    const DoomSide *sides = map->lines[line].sides;
    return &map->sectors[sides[&map->sectors[sides[SIDE_FRONT].sector] == sector].sector];
}

/* From a line's first end toward its second, with length 1. */
static inline Point doom_way_along(const Linear *plane)
{
    return point_make(-plane->gradient.y, plane->gradient.x, 0);
}
