/* Parses a Quake .map file, standard or Valve 220, into entities and their raw brushes. */
#pragma once

#include "data/import/base/array.h"
#include "data/import/files/file_bytes.h"
#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

enum {
    MAP_ENTITY_LIMIT = 65536,
    MAP_KEY_LIMIT = 1024, /* keys of one entity */
    MAP_BRUSH_LIMIT = 65536,
    MAP_SIDE_LIMIT = 128,      /* sides of one brush */
    MAP_TOTAL_LIMIT = 1000000, /* sides in a file, and keys in a file */
    MAP_NAME_SIZE = 64,
};

typedef struct MapSide {
    Point points[3];             /* in its plane, clockwise seen from outside */
    char texture[MAP_NAME_SIZE]; /* in lower case */
    bool has_axes;               /* Valve 220 gives `axes`; the standard form gives `rotation` */
    Point axes[2];
    double shift[2], rotation, scale[2];
    /* Quake 2's surface flags, and QuArK's //TX; neither is supported. */
    bool has_flags, has_quark_alignment;
    int line;

    /* A decompiled side has `plane` and `polygon` in place of `points`. */
    Linear plane;
    Polygon polygon;
    int stored_lightmap; /* as in a SceneSide */
} MapSide;

typedef struct MapBrush {
    MapSide *sides;
    int line;
    bool is_compiled; /* decompiled from a .bsp file; only then is `role` set */
    BrushRole role;
} MapBrush;

typedef struct MapEntity {
    Entity keys;
    MapBrush *brushes;
} MapEntity;

/* Appends to the array `*entities`, which must be freed even after an error. */
bool map_parse(MapEntity **entities, const FileBytes *text, const char *path, Report *report);

void map_entities_free(MapEntity *entities);
