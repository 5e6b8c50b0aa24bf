/* The swept AABB and the baker's bevels, against separating axes; and the validation of the tables
 * of solids. */
#include "data/level/level_check.h"
#include "tests/support/playground.h"
#include "tests/support/suite.h"

static Point random_point(uint64_t *seed, double reach)
{
    Point point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = random_real(seed, -reach, reach);
    return point;
}

static void add_tetrahedron(MapText *map, uint64_t *seed, Point middle)
{
    Point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = point_add(middle, random_point(seed, 80));
    map_text_add(map, "{\n");
    for (int i = 0; i < 4; i++) {
        Point a = corners[i], b = corners[(i + 1) % 4], c = corners[(i + 2) % 4];
        Point normal = point_cross(point_subtract(b, a), point_subtract(c, a));
        bool inward = point_dot(normal, point_subtract(corners[(i + 3) % 4], a)) > 0;
        playground_side(map, a, inward ? b : c, inward ? c : b);
    }
    map_text_add(map, "}\n");
}

/* Tetrahedra in the world, and two doors made of them. */
static Playground *enter_tetrahedra(uint64_t *seed, Point middle)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    for (int i = 0; i < 24; i++) {
        if (i >= 20 && i % 2 == 0)
            map_text_entity(&map, "func_door", "angle=%d", 100 * i);
        add_tetrahedron(&map, seed, point_add(middle, random_point(seed, 150)));
    }
    return playground_from_map(&map);
}

static double depth_at(Playground *playground, Point eye)
{
    double depth = 0;
    FOR_EACH (brush, playground->scene.brushes)
        depth = fmax(depth, playground_depth(playground, brush, playground_body(eye)));
    return depth;
}

START_TEST(a_sweep_stops_at_the_first_brush_and_only_there)
{
    uint64_t seed = _i;
    Point middle = _i ? point_make(15000, -15000, 15000) : point_make(0, 0, 0);
    Playground *playground = enter_tetrahedra(&seed, middle);
    playground_do(playground, "door all 30");
    int hits = 0;
    for (int i = 0; i < 3000; i++) {
        Vector from = point_fixed(point_add(middle, random_point(&seed, 200)), 16);
        Vector move = point_fixed(random_point(&seed, 100), 16);
        const TraceContext trace = world_trace_context(viewer_world(playground->viewer),
                                                       &playground->level.header->body_shape);
        SweepHit hit = sweep(&trace, from, move);
        Point start = point_of_vector(from), end = point_of_vector(hit.end);
        if (hit.inside) {
            ck_assert_double_gt(depth_at(playground, start), 0.03);
            continue;
        }
        for (int step = 0; step <= 20; step++)
            if (depth_at(playground, point_along(start, point_subtract(end, start), step / 20.0)) >
                0.033)
                ck_abort_msg("sweep %d passes through a brush", i);
        if (hit.fraction < FIXED30_ONE) {
            Point beyond = point_along(end, point_of_vector(hit.normal), -0.02 / (1 << 14));
            ck_assert_msg(depth_at(playground, beyond) > 0, "sweep %d stops at nothing", i);
            hits++;
        }
    }
    ck_assert_int_gt(hits, 300);
    playground_free(playground);
}
END_TEST

#define assert_refused_with(field, value)                        \
    do {                                                         \
        __typeof__(field) kept = (field);                        \
        (field) = (value);                                       \
        ck_assert_ptr_nonnull(solids_check(&playground->level)); \
        (field) = kept;                                          \
    } while (0)

START_TEST(damaged_tables_are_refused)
{
    uint64_t seed = 5;
    Playground *playground = enter_tetrahedra(&seed, point_make(0, 0, 0));
    Draft *draft = &playground->draft;
    assert_refused_with(draft->solid_bvh_nodes[1].next, 1);
    assert_refused_with(draft->solid_bvh_nodes[0].next, COUNT(draft->solid_bvh_nodes) + 1);
    assert_refused_with(draft->solid_bvh_nodes[0].solid_count, 1);
    assert_refused_with(draft->solids[23].plane_count, UINT32_MAX);
    assert_refused_with(draft->solids[1].first_plane, 0);
    assert_refused_with(draft->solids[0].bounds.low.x, INT32_MIN);
    assert_refused_with(draft->solid_planes[0].normal.z, INT32_MAX);
    assert_refused_with(draft->movers[1].solid_count, 3);
    assert_refused_with(draft->movers[0].travel.y, INT32_MIN);
    assert_refused_with(draft->movers[0].start, -1);
    assert_refused_with(draft->movers[0].path_point_count, 1);
    assert_refused_with(draft->movers[0].kind, MOVER_KIND_COUNT);
    assert_refused_with(draft->movers[0].name, COUNT(draft->names));
    playground_free(playground);
}
END_TEST

/* Sets a word of a table to a value that is likely to cause trouble. Keeps it if the check does. */
static bool damage(Playground *playground, uint64_t *seed, void *table, size_t size)
{
    static const int32_t values[] = {0,
                                     1,
                                     -1,
                                     INT32_MAX,
                                     INT32_MIN,
                                     FIXED16(LEVEL_EXTENT),
                                     FIXED16(-LEVEL_EXTENT),
                                     FIXED16(-2 * LEVEL_EXTENT),
                                     FIXED16(15000)};
    int32_t *word = (int32_t *)table + random_between(seed, 0, size / sizeof *word - 1),
            kept = *word;
    *word = values[random_next(seed) % (sizeof values / sizeof *values)];
    if (cells_check(&playground->level) || solids_check(&playground->level))
        *word = kept;
    return *word != kept;
}

/* The sanitizers catch any overflow or stray access on the way. */
START_TEST(any_tables_that_pass_can_be_walked)
{
    uint64_t seed = 100 + _i;
    Playground *playground = enter_tetrahedra(&seed, point_make(0, 0, 0));
    Draft *draft = &playground->draft;
    int kept = 0;
    for (int round = 0; round < 40; round++) {
        kept += damage(playground, &seed, draft->movers, 2 * sizeof(Mover));
        kept += damage(playground, &seed, draft->solids, 24 * sizeof(Solid));
        kept += damage(playground, &seed, draft->solid_bvh_nodes,
                       COUNT(draft->solid_bvh_nodes) * sizeof(SolidBvhNode));
        kept += damage(playground, &seed, draft->solid_planes,
                       COUNT(draft->solid_planes) * sizeof(Plane));
        playground_restart(playground);
        Point place = random_point(&seed, round % 4 ? 150 : LEVEL_EXTENT);
        viewer_place(playground->viewer,
                     pose_to_kl((Pose){point_fixed(place, 16), (Fixed16)random_next(&seed), 0}));
        playground_do(playground, "hold forward+use+jump 1; hold fly+back+run 0.5");
        ck_assert(check_position(viewing_view(&playground->viewing, FIXED16(0.5)).pose.position));
    }
    ck_assert_int_gt(kept, 10);
    playground_free(playground);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_sweep_stops_at_the_first_brush_and_only_there, 0, 2);
    tcase_add_test(tests, damaged_tables_are_refused);
    tcase_add_loop_test(tests, any_tables_that_pass_can_be_walked, 0, 20);
}
