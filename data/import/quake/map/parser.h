/* The text of a Quake .map file, standard or Valve 220, as entities and their raw brushes. */
#pragma once

#include "data/import/base/array.h"
#include "data/import/files/file_bytes.h"
#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

enum {
    MAP_ENTITY_LIMIT = 65536,
    MAP_KEY_LIMIT = 1024, /* of one entity */
    MAP_BRUSH_LIMIT = 65536,
    MAP_SIDE_LIMIT = 128,      /* of one brush */
    MAP_TOTAL_LIMIT = 1000000, /* of all sides, and of all keys */
    MAP_NAME_SIZE = 64,
};

typedef struct MapSide {
    Point points[3];             /* in its plane, clockwise seen from outside */
    char texture[MAP_NAME_SIZE]; /* in lower case */
    bool has_axes;               /* Valve 220 gives `axes`; the standard form gives `rotation` */
    Point axes[2];
    double shift[2], rotation, scale[2];
    bool has_flags, has_quark_alignment; /* from other games and editors; neither is supported */
    int line;

    /* A compiled brush has these in place of `points`. */
    Linear plane;
    Polygon polygon;
    int stored_lightmap; /* as in a SceneSide */
} MapSide;

typedef struct MapBrush {
    MapSide *sides;
    int line;
    bool is_compiled; /* it is rebuilt from a compiled level, which tells its `role` */
    BrushRole role;
} MapBrush;

typedef struct MapEntity {
    Entity keys;
    MapBrush *brushes;
} MapEntity;

/* Appends to the array `*entities`, which must be freed even after an error. */
bool map_parse(MapEntity **entities, const FileBytes *text, const char *path, Report *report);

void map_entities_free(MapEntity *entities);
