/* Rays and boxes, against shapes whose answers can be worked out by hand. */
#include "tests/app/library/workshop_fixture.h"

static kl_hit ray(kl_world *world, kl_vector from, kl_vector to, uint32_t flags)
{
    kl_hit hit;
    assert_ok(kl_trace_ray(world, from, to, flags, &hit));
    return hit;
}

START_TEST(a_ray_meets_walls_and_movers)
{
    const kl_vector from = at(-128, 0, 64), to = at(KL_EXTENT, 0, 64);
    kl_hit hit = ray(shop.world, from, to, 0);
    ck_assert(hit.kind == KL_HIT_LEVEL && hit.normal.x == -KL_UNIT);
    ck_assert_int_eq(hit.mover, kl_mover_find(shop.world, KL_NONE, "gate"));
    assert_at(hit.point, -8, 0, 64, 0.01);
    hit = ray(shop.world, from, to, KL_RAY_SKIP_MOVERS);
    ck_assert(hit.mover == KL_NONE && hit.point.x > KL_FIXED(250));
    ck_assert_str_eq(ray(shop.world, at(128, 0, 64), at(128, 0, 500), 0).name, "ceiling");
    hit = ray(shop.world, from, at(-9, 0, 64), 0);
    ck_assert_int_eq(hit.kind, KL_HIT_NOTHING);
    assert_at(hit.point, -9, 0, 64, 0);
}
END_TEST

/* The ball's flat faces lie within 0.2 of its radius of 24. */
START_TEST(a_ray_meets_a_ball_where_a_sphere_would_be)
{
    const Point middle = point_make(128, 80, 64);
    uint64_t seed = 5;
    for (int i = 0; i < 2000; i++) {
        Point way, aside;
        for (int axis = 0; axis < 3; axis++) {
            way.axis[axis] = random_real(&seed, -1, 1);
            aside.axis[axis] = random_real(&seed, -1, 1);
        }
        way = point_scale(way, 1 / point_length(way));
        aside = point_cross(way, aside);
        const double miss = i % 4 ? random_real(&seed, 0, 23) : 24.1 * (i % 8 != 0);
        const Point nearest = point_add(middle, point_scale(aside, miss / point_length(aside)));
        const Point from = point_subtract(nearest, point_scale(way, 30));
        const kl_hit hit =
            ray(shop.world, at(from.x, from.y, from.z), at(nearest.x, nearest.y, nearest.z), 0);
        ck_assert_int_eq(hit.kind, miss > 24 ? KL_HIT_NOTHING : KL_HIT_MODEL);
        if (miss > 24)
            continue;
        const Point outward =
            point_subtract(point_make(kl_to_float(hit.point.x), kl_to_float(hit.point.y),
                                      kl_to_float(hit.point.z)),
                           middle);
        ck_assert_double_eq_tol(point_length(outward), 23.9, 0.12);
        ck_assert_double_gt(
            point_dot(outward, point_make(hit.normal.x, hit.normal.y, hit.normal.z)) / KL_UNIT,
            23.5);
        ck_assert_str_eq(hit.name, "ball");
    }
    ck_assert_int_eq(ray(shop.world, at(128, 80, 64), at(128, 80, 100), 0).kind, KL_HIT_NOTHING);
    ck_assert_int_eq(ray(shop.world, at(90, 80, 64), at(128, 80, 64), KL_RAY_SKIP_MODELS).kind,
                     KL_HIT_NOTHING);
}
END_TEST

START_TEST(a_mirrored_solid_model_stops_rays_and_boxes)
{
    const kl_vector from = at(128, -80, 100), to = at(128, -80, -2000);
    assert_at(ray(shop.world, from, to, 0).point, 128, -80, 48, 0.01);
    kl_hit hit;
    assert_ok(kl_trace_box(shop.world, &(kl_shape){.half_size = at(4, 4, 4)}, from, to, &hit));
    ck_assert(hit.kind == KL_HIT_LEVEL && hit.normal.z == KL_UNIT);
    assert_at(hit.point, 128, -80, 52, 0.01);
    assert_ok(kl_trace_box(shop.world, &(kl_shape){0}, from, to, &hit));
    assert_at(hit.point, 128, -80, 48, 0.1);
    assert_ok(kl_trace_box(shop.world, &(kl_shape){0}, at(0, 0, 10), to, &hit));
    ck_assert_int_eq(hit.kind, KL_HIT_INSIDE);
}
END_TEST

/* A bar 80 long and 8 thick turns a quarter in a second, and its lift rises by 40. */
START_TEST(a_ray_meets_a_model_where_it_has_turned_and_been_carried)
{
    Scratch scratch = scratch_create();
    MapText map = two_rooms("light=0", "ceiling");
    map_text_entity(&map, "func_door", "targetname=lift;angle=-1;lip=-32");
    map_text_box(&map, point_make(190, -40, 0), point_make(270, 40, 8), "wall");
    const char *bar = "v -40 -4 -4\nv -40 4 -4\nv -40 0 4\nv 40 -4 -4\nv 40 4 -4\nv 40 0 4\n"
                      "f 1 3 2\nf 4 5 6\nf 1 2 5 4\nf 2 3 6 5\nf 3 1 4 6\n";
    map_text_entity(&map, "misc_model", "model=%s;up=z;origin=128 0 20;spin=90;parent=lift",
                    scratch_write(&scratch, "bar.obj", bar, strlen(bar)));
    Baked baked = baked_from_text(map.text);
    Viewing viewing;
    viewing_open(&viewing, &baked.level);
    kl_world *world = viewing.world;
    assert_at(ray(world, at(40, 0, 20), at(128, 0, 20), 0).point, 88, 0, 20, 0.02);
    assert_ok(kl_mover_set(world, 0, KL_ONE, 0));
    for (int i = 0; i < KL_TICKS_A_SECOND; i++)
        kl_world_step(world);
    const kl_hit hit = ray(world, at(128, -100, 60), at(128, 0, 60), 0);
    assert_at(hit.point, 128, -40, 60, 0.02);
    ck_assert_int_eq(hit.mover, 0);
    ck_assert_int_eq(ray(world, at(128, -100, 60), at(128, 0, 60), KL_RAY_SKIP_MOVERS).kind,
                     KL_HIT_NOTHING);
    viewing_close(&viewing);
    baked_free(&baked);
    map_text_free(&map);
    scratch_remove(&scratch);
}
END_TEST

START_TEST(a_walk_is_traced_through_a_door_and_up_a_step_to_the_wall)
{
    const kl_shape player = kl_level_describe(shop.level).player;
    kl_hit hit;
    assert_ok(kl_trace_ground(shop.world, &player, at(-128, 0, 100), KL_FIXED(100), &hit));
    assert_at(hit.point, -128, 0, 46, 0.01);
    kl_vector path[41] = {hit.point};
    int32_t count = 40;
    assert_ok(kl_trace_walk(shop.world, &player, at(16, 0, 0), KL_FIXED(64), path, &count));
    ck_assert_int_eq(count, 24);
    assert_at(path[count], 256, 0, 54, 0.01);
    ck_assert_int_ne(kl_cell_at(shop.world, path[0]), kl_cell_at(shop.world, path[count]));
    ck_assert_int_eq(kl_cell_at(shop.world, at(0, 100, 64)), KL_NONE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_shop, close_shop);
    tcase_add_test(tests, a_ray_meets_walls_and_movers);
    tcase_add_test(tests, a_ray_meets_a_ball_where_a_sphere_would_be);
    tcase_add_test(tests, a_mirrored_solid_model_stops_rays_and_boxes);
    tcase_add_test(tests, a_ray_meets_a_model_where_it_has_turned_and_been_carried);
    tcase_add_test(tests, a_walk_is_traced_through_a_door_and_up_a_step_to_the_wall);
}
