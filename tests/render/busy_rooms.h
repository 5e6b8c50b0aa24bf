/* A small level that has some of everything which changes its light. */
#pragma once

#include "tests/support/baked.h"
#include "tests/support/suite.h"
#include "tests/support/two_rooms.h"

enum { MOVER_COUNT = 3, LAMP_LIMIT = 32 };

/* Two rooms under a sky, with lamps in both, and two doors and a pane between them. */
static inline Baked busy_rooms(void)
{
    MapText map = two_rooms("_bounce=2;_sunlight=150;_sun_mangle=170 -40 0;_sunlight2=80", "sky1");
    map_text_entity(&map, "light", "origin=120 0 64;targetname=far");
    map_text_entity(&map, "light", "origin=200 80 30;_color=1 0.4 0.1;style=1");
    map_text_entity(&map, "light", "origin=-100 -80 90;_color=0.2 0.4 1");
    map_text_entity(&map, "light", "origin=-220 60 40;light=200");
    two_rooms_fill(&map, "func_door", "angle=90", -12, -4);
    two_rooms_fill(&map, "func_door", "angle=-1", 0, 8);
    two_rooms_fill(&map, "func_glass", "_color=0.9 1 0.6", 12, 14);
    Baked baked = baked_from_text(map.text);
    map_text_free(&map);
    ck_assert_uint_le(baked.level.lamp_count, LAMP_LIMIT);
    return baked;
}
