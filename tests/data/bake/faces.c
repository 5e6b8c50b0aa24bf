/* CSG, face merging and detail nodes, on planes that hold very many faces. */
#include "data/bake/cells/facets.h"
#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/suite.h"

enum { ROWS = 24, PITCH = 32, SPAN = ROWS * PITCH };

static MapText begin_floor(void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_box(&map, point_make(0, 0, -16), point_make(SPAN, SPAN, 0), "wall");
    return map;
}

static Point corner_of_square(int index)
{
    int column = index % ROWS, row = index / ROWS;
    return point_make(column * PITCH, row * PITCH, 0);
}

static bool is_floor(const Face *face)
{
    return face->plane.gradient.z == 1 && face->plane.offset == 0;
}

static double floor_area(const Face *faces)
{
    double area = 0;
    FOR_EACH (face, faces)
        for (int i = 0; i < face->polygon.count && is_floor(face); i++) {
            Point from = face->polygon.points[i];
            Point to = face->polygon.points[(i + 1) % face->polygon.count];
            area += (from.x * to.y - from.y * to.x) / 2;
        }
    return fabs(area);
}

START_TEST(a_floor_loses_exactly_what_its_pillars_cover)
{
    uint64_t state = _i + 1;
    MapText map = begin_floor();
    Bounds pillars[ROWS * ROWS];
    double covered = 0;
    for (int i = 0; i < ROWS * ROWS; i++) {
        Point low = corner_of_square(i), high = point_add(low, point_make(PITCH, PITCH, 64));
        for (int axis = 0; axis < 2; axis++) {
            low.axis[axis] += random_between(&state, 0, 12);
            high.axis[axis] -= random_between(&state, 0, 12);
        }
        map_text_box(&map, low, high, "wall");
        pillars[i] = (Bounds){low, high};
        covered += (high.x - low.x) * (high.y - low.y);
    }
    Scene scene = scene_from_text(map.text);
    Face *faces = faces_csg(&scene);
    ck_assert_double_eq_tol(floor_area(faces), SPAN * SPAN - covered, 1e-3);
    FOR_EACH (face, faces) {
        if (!is_floor(face))
            continue;
        Point middle = polygon_centre(&face->polygon);
        const Bounds *pillar = &pillars[(int)(middle.y / PITCH) * ROWS + (int)(middle.x / PITCH)];
        ck_assert(!bounds_near(pillar, &(Bounds){middle, middle}, 0.01));
    }
    faces_free(faces);
    scene_free(&scene);
    map_text_free(&map);
}
END_TEST

START_TEST(a_floor_is_buried_only_if_no_tile_is_missing)
{
    MapText map = begin_floor();
    map_text_entity(&map, "func_detail", NULL);
    for (int i = 0; i < ROWS * ROWS; i++)
        if (!_i || i != 100 * _i)
            map_text_box(&map, corner_of_square(i),
                         point_add(corner_of_square(i), point_make(PITCH, PITCH, 8)), "wall");
    Scene scene = scene_from_text(map.text);
    Face *faces = faces_csg(&scene);
    ck_assert_double_eq_tol(floor_area(faces), SPAN * SPAN, 1e-3);
    FOR_EACH (face, faces)
        ck_assert(face->buried == (is_floor(face) && !_i));
    faces_free(faces);
    scene_free(&scene);
    map_text_free(&map);
}
END_TEST

START_TEST(tiles_that_look_alike_merge_into_one_floor)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    for (int i = 0; i < ROWS * ROWS; i++)
        map_text_box(&map, point_add(corner_of_square(i), point_make(0, 0, -16)),
                     point_add(corner_of_square(i), point_make(PITCH, PITCH, 0)), "wall");
    Scene scene = scene_from_text(map.text);
    Face *faces = faces_merge(faces_csg(&scene), &scene);
    ck_assert_int_eq(COUNT(faces), 6);
    ck_assert_double_eq_tol(floor_area(faces), SPAN * SPAN, 1e-3);
    faces_free(faces);
    scene_free(&scene);
    map_text_free(&map);
}
END_TEST

/* A DetailNode counts its facets in 16 bits. */
START_TEST(a_plane_of_detail_keeps_more_than_65535_facets)
{
    enum { FACES = 70000 };
    Face *faces = NULL;
    for (int i = 0; i < FACES; i++) {
        int x = i % 256 * 2, y = i / 256 * 2;
        Point corners[] = {{{x, y, 0}}, {{x, y + 1, 0}}, {{x + 1, y, 0}}};
        faces_add(&faces, &(Face){.plane.gradient.z = 1}, polygon_copy(corners, 3));
    }
    Draft draft = draft_create();
    FacetWriter writer = {.draft = &draft};
    uint32_t reached = 0;
    for (int32_t node = facets_write_details(&writer, faces); node != NO_NODE;
         node = draft.detail_nodes[node].links.child[SIDE_BACK]) {
        ck_assert_uint_eq(draft.detail_nodes[node].first_facet, reached);
        reached += draft.detail_nodes[node].facet_count[SIDE_FRONT];
    }
    ck_assert_uint_eq(reached, FACES);
    facets_unshare_vertices(&writer);
    draft_free(&draft);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_floor_loses_exactly_what_its_pillars_cover, 0, 3);
    tcase_add_loop_test(tests, a_floor_is_buried_only_if_no_tile_is_missing, 0, 3);
    tcase_add_test(tests, tiles_that_look_alike_merge_into_one_floor);
    tcase_add_test(tests, a_plane_of_detail_keeps_more_than_65535_facets);
}
