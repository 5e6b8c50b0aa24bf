#include "tests/support/map_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/base/array.h"

static const char ENTITY_END[] = "}\n";

static char *formatted(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    return text;
}

/* Puts `addition` in place of the last `dropped` bytes, and closes the entity. */
static void append(MapText *map, size_t dropped, const char *addition)
{
    arrsetlen(map->text, arrlenu(map->text) - dropped);
    char *end = arraddnptr(map->text, strlen(addition) + sizeof ENTITY_END);
    sprintf(end, "%s%s", addition, ENTITY_END);
}

void map_text_add(MapText *map, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *addition = formatted(format, arguments);
    va_end(arguments);
    append(map, sizeof ENTITY_END, addition);
    free(addition);
}

void map_text_entity(MapText *map, const char *class_name, const char *keys, ...)
{
    append(map, map->text ? 1 : 0, "{\n");
    map_text_add(map, "\"classname\" \"%s\"\n", class_name);
    if (!keys)
        return;
    va_list arguments;
    va_start(arguments, keys);
    char *pairs = formatted(keys, arguments);
    va_end(arguments);
    for (char *rest = pairs; rest && *rest;) {
        const char *key = strsep(&rest, "=");
        map_text_add(map, "\"%s\" \"%s\"\n", key, strsep(&rest, ";"));
    }
    free(pairs);
}

void map_text_box(MapText *map, Point low, Point high, const char *texture)
{
    map_text_add(map, "{\n");
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        int is_high = side % 2;
        for (int i = 0; i < 3; i++) {
            Point point = is_high ? high : low;
            if (i > 0)
                point.axis[(axis + (is_high ? 3 - i : i)) % 3] += 1;
            map_text_add(map, "( %.17g %.17g %.17g ) ", point.x, point.y, point.z);
        }
        map_text_add(map, "%s 0 0 0 1 1\n", texture);
    }
    map_text_add(map, "}\n");
}

void map_text_room(MapText *map, Point low, Point high, const char *texture)
{
    const Point thickness = {{16, 16, 16}};
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        Point from = point_subtract(low, thickness);
        Point to = point_add(high, thickness);
        if (side % 2)
            from.axis[axis] = high.axis[axis];
        else
            to.axis[axis] = low.axis[axis];
        map_text_box(map, from, to, texture);
    }
}

void map_text_free(MapText *map)
{
    arrfree(map->text);
}
