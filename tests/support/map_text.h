/* Writes .map text for tests:
 *
 *     MapText map = {0};
 *     map_text_entity(&map, "worldspawn", "light=20");
 *     map_text_room(&map, point_make(0, 0, 0), point_make(256, 256, 128), "wall");
 *     map_text_entity(&map, "light", "origin=128 128 64;light=%d", 300);
 *     Baked baked = baked_from_text(map.text);
 *     map_text_free(&map);
 */
#pragma once

#include "data/import/geometry/real.h"

typedef struct MapText {
    char *text; /* a whole file after every call */
} MapText;

/* Starts an entity. `keys` is a printf format that gives "key=value;key=value", or NULL. */
void map_text_entity(MapText *map, const char *class_name, const char *keys, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds text to the last entity, such as a brush of any shape. */
void map_text_add(MapText *map, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds a brush that fills the box. */
void map_text_box(MapText *map, Point low, Point high, const char *texture);

/* Adds six brushes, 16 units thick, that enclose the box. */
void map_text_room(MapText *map, Point low, Point high, const char *texture);

void map_text_free(MapText *map);
