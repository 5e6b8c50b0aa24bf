#include "tests/support/two_rooms.h"

MapText two_rooms(const char *world_keys, const char *ceiling_texture)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "%s", world_keys);
    map_text_room(&map, point_make(-272, -128, 0), point_make(272, 128, 128), "wall");
    map_text_box(&map, point_make(-16, -128, 0), point_make(16, -48, 128), "wall");
    map_text_box(&map, point_make(-16, 48, 0), point_make(16, 128, 128), "wall");
    map_text_box(&map, point_make(-16, -48, 96), point_make(16, 48, 128), "wall");
    map_text_box(&map, point_make(16, -128, 120), point_make(272, 128, 128), ceiling_texture);
    map_text_entity(&map, "info_player_start", "origin=-200 0 32");
    return map;
}

void two_rooms_fill(MapText *map, const char *class_name, const char *keys, double west,
                    double east)
{
    map_text_entity(map, class_name, "%s", keys);
    map_text_box(map, point_make(west, -48, 0), point_make(east, 48, 96), "wall");
}
