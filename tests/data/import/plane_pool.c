#include "data/import/geometry/plane_pool.h"
#include "tests/support/suite.h"

static Point random_point(uint64_t *seed, double reach)
{
    Point point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = random_real(seed, -reach, reach);
    return point;
}

static Linear pooled(PlanePool *pool, Point a, Point b, Point c)
{
    Linear plane;
    ck_assert(plane_pool_get(pool, (Point[]){a, b, c}, &plane));
    return plane;
}

static bool equal(Linear a, Linear b)
{
    return point_length(point_subtract(a.gradient, b.gradient)) == 0 && a.offset == b.offset;
}

START_TEST(rounded_points_give_the_same_plane)
{
    uint64_t seed = 1;
    PlanePool pool = {0};
    for (int round = 0; round < 2000; round++) {
        Point a = random_point(&seed, 15000);
        Point across = point_scale(point_unit(random_point(&seed, 1)), 64);
        Point up = point_cross(across, point_unit(random_point(&seed, 1)));
        Point b = point_add(a, across);
        Point c = point_along(a, point_unit(up), 64);
        Point rough = point_add(a, random_point(&seed, 1e-4));
        Linear first = pooled(&pool, a, b, c);
        ck_assert(equal(pooled(&pool, b, c, rough), first));
        ck_assert(equal(pooled(&pool, c, b, rough), linear_negate(first)));

        Point step = point_scale(first.gradient, 0.02);
        Linear next = pooled(&pool, point_add(a, step), point_add(b, step), point_add(c, step));
        ck_assert(!equal(next, first));
    }
    plane_pool_free(&pool);
}
END_TEST

START_TEST(a_nearly_level_plane_is_level)
{
    PlanePool pool = {0};
    Linear plane = pooled(&pool, point_make(0, 0, 127.9999), point_make(0, 99, 128.0001),
                          point_make(99, 0, 128));
    ck_assert(equal(plane, (Linear){point_make(0, 0, 1), -128}));
    const Point line[] = {{{0, 0, 0}}, {{1, 2, 3}}, {{2, 4, 6}}};
    ck_assert(!plane_pool_get(&pool, line, &plane));
    plane_pool_free(&pool);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, rounded_points_give_the_same_plane);
    tcase_add_test(tests, a_nearly_level_plane_is_level);
}
