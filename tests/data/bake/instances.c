/* Meshes in a level: vertex light, light probes, instance clusters and LODs. */
#include "data/bake/mesh/masters.h"
#include "data/level/level_check.h"
#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/meter.h"
#include "tests/support/shapes.h"
#include "tests/support/suite.h"

static Scratch scratch;
static MapText map;
static Baked baked;
static Meter meter;
static const Level *const level = &baked.level;

/* A room with one lamp, at -200 0 0, that follows Lambert's law and does not fade. */
static void set_up(void)
{
    scratch = scratch_create();
    map = (MapText){0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(-256, -256, -256), point_make(256, 256, 256), "wall");
    map_text_entity(&map, "info_player_start", "origin=-200 100 0");
    map_text_entity(&map, "light", "origin=-200 0 0;light=200;delay=3;_anglescale=1");
}

static void bake(void)
{
    baked = baked_from_text(map.text);
    meter = meter_open(level);
}

static void tear_down(void)
{
    meter_close(&meter);
    baked_free(&baked);
    map_text_free(&map);
    scratch_remove(&scratch);
}

static Point vertex_in_world(int instance, const MeshPart *part, int vertex)
{
    Affine to_world = master_to_world(&baked.scene, &baked.scene.instances[instance]);
    Vector place = part_vertex(level->vertex_words, part, vertex);
    return affine_point(&to_world, point_make(place.x, place.y, place.z));
}

/* The light at the vertex of the first instance that is nearest to `point`. */
static double light_near(Point point)
{
    double least = INFINITY, light = 0;
    for (uint32_t i = 0; i < level->masters->part_count; i++)
        for (int vertex = 0; vertex < level->parts[i].lods[0].vertex_count; vertex++) {
            double gap =
                point_length(point_subtract(vertex_in_world(0, &level->parts[i], vertex), point));
            if (gap < least)
                light = meter_sample(&meter, level->instances->lit_surfaces - 1 + i, vertex).y;
            least = fmin(least, gap);
        }
    return light;
}

START_TEST(vertices_of_a_mirrored_egg_follow_lamberts_law)
{
    map_text_entity(&map, "misc_model", "model=%s;up=z;scale=-30 60 90", shapes_ball(&scratch, 32));
    bake();
    ck_assert_uint_gt(level->masters->part_count, 1);
    for (uint32_t i = 0; i < level->masters->part_count; i++)
        for (int vertex = 0; vertex < level->parts[i].lods[0].vertex_count; vertex++) {
            Point at = vertex_in_world(0, &level->parts[i], vertex);
            Point normal = point_unit(point_make(at.x / 900, at.y / 3600, at.z / 8100));
            double cosine =
                point_dot(normal, point_unit(point_subtract(point_make(-200, 0, 0), at)));
            double light = meter_sample(&meter, level->instances->lit_surfaces - 1 + i, vertex).y;
            if (cosine > 0.35 || cosine < -0.05)
                ck_assert_double_eq_tol(light, 200 * fmax(cosine, 0), 6);
        }
}
END_TEST

START_TEST(distance_light_reaches_the_far_side)
{
    map_text_entity(&map, "light", "origin=0 0 200;light=400");
    map_text_entity(&map, "misc_model", "model=%s;up=z;scale=50;shading=distance",
                    shapes_ball(&scratch, 12));
    bake();
    ck_assert_double_eq_tol(light_near(point_make(0, 0, 50)), 200 + 400 - 150, 3);
    ck_assert_double_eq_tol(light_near(point_make(0, 0, -50)), 200 + 400 - 250, 3);
}
END_TEST

START_TEST(only_what_stands_still_casts_a_shadow)
{
    static const char *const KEYS[] = {"spin=0", "spin=20", "_shadow=0"};
    map_text_entity(&map, "misc_model", "model=%s;scale=40;%s", shapes_cube(&scratch), KEYS[_i]);
    bake();
    ck_assert_double_eq_tol(meter_read(&meter, point_make(256, 8, 8), point_make(-1, 0, 0)).light.y,
                            _i ? 200 : 0, 2);
    ck_assert_double_gt(meter_read(&meter, point_make(256, 200, 8), point_make(-1, 0, 0)).light.y,
                        170);
}
END_TEST

static double probe_light(int side)
{
    Vector middle = level->instances->transform.translation;
    const CellObjects *cell_objects = &level->cell_objects[level_cell_at(level, middle)];
    ck_assert_uint_eq(cell_objects->probe_count, 1);
    return meter_sample(&meter, level->probes[cell_objects->first_probe].surface, side).y;
}

START_TEST(a_statue_follows_its_lamp_and_a_door)
{
    map_text_entity(&map, "misc_model", "model=%s;up=z;scale=30;spin=%d", shapes_ball(&scratch, 12),
                    _i * 10);
    map_text_entity(&map, "func_door", "angle=-1");
    map_text_box(&map, point_make(-104, -64, -64), point_make(-96, 64, 64), "wall");
    bake();
    ck_assert_int_eq(!level->instances->lit_surfaces, _i);
    for (int open = 0; open < 3; open++) {
        lightmaps_follow_movers(meter.lightmaps,
                                &(View){.mover_positions = &(Fixed16){open ? FIXED16_ONE : 0}});
        if (open == 2)
            lightmaps_set_lamp(meter.lightmaps, 0, (LampColour){0});
        ck_assert_double_eq_tol(_i ? probe_light(1) : light_near(point_make(-30, 0, 0)),
                                open == 1 ? 200 : 0, 4);
        ck_assert_double_eq(_i ? probe_light(0) : light_near(point_make(30, 0, 0)), 0);
    }
}
END_TEST

START_TEST(a_thousand_copies_share_a_mesh_and_are_in_their_cells)
{
    map_text_entity(&map, "func_group", NULL);
    map_text_box(&map, point_make(-8, -8, -256), point_make(8, 8, 256), "wall");
    const char *ball = shapes_ball(&scratch, 16);
    uint64_t state = 6;
    for (int i = 0; i < 1000; i++)
        map_text_entity(&map, "misc_model", "model=%s;scale=4;origin=%d %d %d", ball,
                        random_between(&state, 16, 240) * (i % 2 ? 1 : -1),
                        random_between(&state, -240, 240), random_between(&state, -240, 240));
    bake();
    ck_assert(level->master_count == 1 && level->part_count == 1 && level->cell_count > 1);
    for (uint32_t i = 0; i < 1000; i++) {
        const CellObjects *cell_objects =
            &level->cell_objects[level_cell_at(level, level->instances[i].transform.translation)];
        int found = 0;
        for (uint32_t j = 0; j < cell_objects->cluster_count; j++) {
            const InstanceCluster *cluster = &level->clusters[cell_objects->first_cluster + j];
            for (uint32_t k = 0; k < cluster->member_count; k++)
                found += level->cluster_members[cluster->first_member + k] == i;
            ck_assert_uint_le(cluster->member_count, 16);
        }
        ck_assert_int_eq(found, 1);
    }
    ck_assert_uint_lt(level->cluster_member_count, 1300);
}
END_TEST

/* In a closed surface each edge is run once each way, so any function of it that changes sign with
 * its direction sums to 0. */
static uint64_t sum_edges(const MeshPart *part, const Lod *lod)
{
    uint64_t sum = 0;
    for (int i = 0; i < 3 * lod->triangle_count; i++) {
        uint64_t ends[2];
        for (int end = 0; end < 2; end++) {
            Vector place =
                part_vertex(level->vertex_words, part,
                            level->triangles[lod->first_triangle + i / 3].corner[(i + end) % 3]);
            ends[end] = (uint64_t)place.x << 32 | (uint64_t)place.y << 16 | place.z;
        }
        sum += ends[0] * ends[1] * (ends[0] - ends[1]);
    }
    return sum;
}

START_TEST(any_mixture_of_lods_is_watertight)
{
    map_text_entity(&map, "misc_model", "model=%s;scale=50;spin=1", shapes_ball(&scratch, 64));
    bake();
    const Master *master = level->masters;
    ck_assert(master->part_count > 4 && master->distant_count == 1 && level->parts->lod_count > 2);
    uint64_t state = 6;
    for (int trial = 0; trial < 20; trial++) {
        uint64_t sum = 0;
        for (const MeshPart *part = level->parts; part < level->parts + master->part_count;
             part++) {
            ck_assert(sum_edges(part, part->lods) != 0);
            sum += sum_edges(part, &part->lods[random_between(&state, 0, part->lod_count - 1)]);
        }
        ck_assert_uint_eq(sum, 0);
    }
    const MeshPart *distant = &level->parts[master->part_count];
    ck_assert_uint_lt(distant->lods[distant->lod_count - 1].triangle_count, 60);
    ck_assert_uint_eq(sum_edges(distant, &distant->lods[distant->lod_count - 1]), 0);
}
END_TEST

/* With no crease angle every vertex faces as one triangle does, and so leans from the radius. */
START_TEST(a_faceted_model_has_coarser_lods_that_are_still_faceted)
{
    map_text_entity(&map, "misc_model", "model=%s;up=z;scale=50;crease=0;spin=%d",
                    shapes_ball(&scratch, 10), _i);
    bake();
    const MeshPart *part = level->parts;
    const Lod *coarsest = &part->lods[part->lod_count - 1];
    ck_assert(level->part_count == 1 && part->lods->vertex_count > 4 * 180);
    ck_assert_uint_lt(coarsest->triangle_count, part->lods->triangle_count / 8);
    ck_assert_uint_lt(coarsest->vertex_count, part->lods->vertex_count / 4);
    ck_assert_uint_eq(sum_edges(part, coarsest), 0);
    const Triangle *triangles = &level->triangles[coarsest->first_triangle];
    for (int i = 0; i < 3 * coarsest->triangle_count; i++) {
        const int8_t *facing = triangles[i / 3].normal;
        Point face = point_unit(point_make(facing[0], facing[1], facing[2]));
        int vertex = triangles[i / 3].corner[i % 3];
        uint32_t word = part_row(level->vertex_words, part, VERTEX_NORMAL)[vertex];
        Point normal = point_make((int8_t)word, (int8_t)(word >> 8), (int8_t)(word >> 16));
        ck_assert_double_gt(point_dot(face, point_unit(normal)),
                            point_dot(face, point_unit(vertex_in_world(0, part, vertex))));
    }
}
END_TEST

/* NOLINTBEGIN(bugprone-macro-parentheses): `Item` is a type. */
#define ASSERT_REFUSED(Item, table, field, value)             \
    do {                                                      \
        Item *item = (Item *)(level->table), before = *item;  \
        item->field = value;                                  \
        ck_assert_msg(level_check(level), #table " " #field); \
        *item = before;                                       \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

START_TEST(the_loader_refuses_what_is_out_of_range)
{
    map_text_entity(&map, "misc_model", "model=%s;scale=9;solid=1;shading=mirror",
                    shapes_ball(&scratch, 12));
    bake();
    ck_assert_ptr_null(level_check(level));
    ASSERT_REFUSED(Triangle, triangles, corner[1], level->parts->lods[0].vertex_count);
    ASSERT_REFUSED(MeshPart, parts, lods[1].vertex_count, 3);
    ASSERT_REFUSED(MeshPart, parts, lods[0].triangle_count, PART_TRIANGLE_LIMIT + 1);
    ASSERT_REFUSED(MeshPart, parts, lod_count, 0);
    ASSERT_REFUSED(MeshPart, parts, first_word, 16);
    ASSERT_REFUSED(MeshPart, parts, texture, level->texture_count);
    ASSERT_REFUSED(MeshPart, parts, high[2], 100);
    ASSERT_REFUSED(Master, masters, part_count, 2);
    ASSERT_REFUSED(Master, masters, distant_count, 1);
    ASSERT_REFUSED(Instance, instances, parent, 0);
    ASSERT_REFUSED(Instance, instances, master, 1);
    ASSERT_REFUSED(Instance, instances, mover_id, 1);
    ASSERT_REFUSED(Instance, instances, lit_surfaces, 1);
    ASSERT_REFUSED(Instance, instances, lit_surfaces, level->probes->surface + 1);
    ASSERT_REFUSED(Instance, instances, environment, NO_TEXTURE);
    ASSERT_REFUSED(Texture, textures + level->instances->environment, width, 24);
    ASSERT_REFUSED(InstanceCluster, clusters, member_count, 2);
    ASSERT_REFUSED(LightProbe, probes, surface, 0);
    ASSERT_REFUSED(CellObjects, cell_objects, probe_count, 0);
    ASSERT_REFUSED(MeshBvhNode, mesh_bvh_nodes, next, 0);
    ASSERT_REFUSED(MeshBvhNode, mesh_bvh_nodes, part, 1);
    ASSERT_REFUSED(CollisionMesh, collision_meshes, root, level->mesh_bvh_node_count);
    ASSERT_REFUSED(Solid, solids, collision_mesh, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, vertices_of_a_mirrored_egg_follow_lamberts_law);
    tcase_add_test(tests, distance_light_reaches_the_far_side);
    tcase_add_loop_test(tests, only_what_stands_still_casts_a_shadow, 0, 3);
    tcase_add_loop_test(tests, a_statue_follows_its_lamp_and_a_door, 0, 2);
    tcase_add_test(tests, a_thousand_copies_share_a_mesh_and_are_in_their_cells);
    tcase_add_test(tests, any_mixture_of_lods_is_watertight);
    tcase_add_loop_test(tests, a_faceted_model_has_coarser_lods_that_are_still_faceted, 0, 2);
    tcase_add_test(tests, the_loader_refuses_what_is_out_of_range);
}
