/* A small level with one of everything, opened through kinlamp.h as a program would.
 *
 *     two rooms joined by the door "gate" at X = 0; the start is at -200 0, facing +X
 *     west: the lamp "west", a message and a command at -200 100, a teleporter at -200 -100,
 *           a small pane "pane" high up at -90 -124
 *     east: a ball "ball" at 128 80 64, a solid cube at 128 -80 32, a lift "lift", an exit */
#pragma once

#include "tests/support/baked.h"
#include "tests/support/library.h"
#include "tests/support/shapes.h"
#include "tests/support/suite.h"
#include "tests/support/two_rooms.h"

typedef struct Workshop {
    Baked baked;
    kl_level *level;
    kl_world *world;
} Workshop;

/* `lamp_keys` and `door_keys` are added to the west lamp's and the gate's. */
static inline Workshop workshop_open(const char *lamp_keys, const char *door_keys)
{
    Scratch scratch = scratch_create();
    MapText map = two_rooms("light=0", "ceiling");
    two_rooms_fill(&map, "func_door", door_keys, -8, 8);
    map_text_entity(&map, "light", "origin=-128 0 100;targetname=west;%s", lamp_keys);
    map_text_entity(&map, "light", "origin=128 0 100;targetname=east;style=1;_flare=50");
    map_text_entity(&map, "trigger_multiple", "message=Hello;wait=1;target=script");
    map_text_box(&map, point_make(-220, 90, 0), point_make(-180, 110, 64), "trigger");
    map_text_entity(&map, "trigger_relay", "targetname=script");
    map_text_add(&map, "\"command\" \"view wire; lamp west 25; lamp 7; lamp west 50\"\n");
    map_text_entity(&map, "trigger_teleport", "target=far");
    map_text_box(&map, point_make(-220, -110, 0), point_make(-180, -90, 64), "trigger");
    map_text_entity(&map, "info_teleport_destination", "targetname=far;origin=60 0 8;angle=90");
    map_text_entity(&map, "func_glass", "targetname=pane");
    map_text_box(&map, point_make(-100, -126, 100), point_make(-80, -122, 120), "wall");
    map_text_entity(&map, "trigger_changelevel", "map=next");
    map_text_box(&map, point_make(250, 100, 0), point_make(270, 120, 64), "trigger");
    map_text_entity(&map, "func_door", "targetname=lift;angle=-1;lip=-32");
    map_text_box(&map, point_make(190, -40, 0), point_make(270, 40, 8), "wall");
    map_text_entity(&map, "misc_model", "model=%s;origin=128 80 64;scale=24;targetname=ball",
                    shapes_ball(&scratch, 24));
    map_text_entity(&map, "misc_model", "model=%s;origin=128 -80 32;scale=-16 16 16;solid=1",
                    shapes_cube(&scratch));
    Workshop shop = {.baked = baked_from_text(map.text)};
    map_text_free(&map);
    scratch_remove(&scratch);
    kl_error error;
    shop.level =
        kl_level_open(shop.baked.file.bytes, shop.baked.file.size, &heap_allocator, &error);
    ck_assert_msg(shop.level, "%s", error.message);
    shop.world = kl_world_create(shop.level, NULL, &error);
    ck_assert_msg(shop.world, "%s", error.message);
    return shop;
}

#define GATE_KEYS "angle=-1;targetname=gate"

static inline void workshop_close(Workshop *shop)
{
    kl_world_destroy(shop->world);
    kl_level_destroy(shop->level);
    baked_free(&shop->baked);
}

static inline kl_vector at(double x, double y, double z)
{
    return (kl_vector){KL_FIXED(x), KL_FIXED(y), KL_FIXED(z)};
}

#define assert_ok(call) ck_assert_int_eq(call, KL_OK)

static inline double distance_from(kl_vector vector, double x, double y, double z)
{
    return hypot(hypot(kl_to_float(vector.x) - x, kl_to_float(vector.y) - y),
                 kl_to_float(vector.z) - z);
}

#define assert_at(vector, X, Y, Z, tolerance)                                         \
    ck_assert_msg(distance_from(vector, X, Y, Z) <= (tolerance), "at %.3f %.3f %.3f", \
                  kl_to_float((vector).x), kl_to_float((vector).y), kl_to_float((vector).z))
