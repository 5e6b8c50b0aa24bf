/* Meshes, from tables made by hand: a ball in a bare room, lit by one probe. */
#include <stdlib.h>
#include <string.h>

#include "data/base/stamp.h"
#include "tests/render/fresh_frames.h"
#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/ray_caster.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

enum {
    RINGS = 24,
    SEGMENTS = 40,
    VERTICES = (RINGS + 1) * (SEGMENTS + 1),
    ROW = (VERTICES + 15) & -16
};
enum {
    TRIANGLES = 2 * RINGS * SEGMENTS,
    WIDTH = 480,
    HEIGHT = 270,
    GREY = 120,
    RADIUS = 64,
    CHECK = 32
};
static const uint8_t PROBE_LIGHT[PROBE_SAMPLES] = {20, 120, 60, 40, 250, 10};

static Baked room;
static Level level;
static uint32_t words[VERTEX_ROWS][ROW];
static Triangle triangles[TRIANGLES];
static MeshPart part;
static Instance instance;

static uint32_t pack_normal(Point normal)
{
    Vector bytes = point_fixed(point_scale(normal, 127), 0);
    return (bytes.x & 255U) | (bytes.y & 255U) << 8 | (bytes.z & 255U) << 16;
}

/* `jitter` moves the rings about, which makes slivers. */
static void make_ball(double jitter)
{
    Point points[VERTICES];
    uint64_t seed = 9;
    for (int i = 0; i < VERTICES; i++) {
        int ring = i / (SEGMENTS + 1);
        int segment = i % (SEGMENTS + 1);
        double down =
            M_PI * (ring + (ring % RINGS ? random_real(&seed, -jitter, jitter) : 0)) / RINGS;
        double round = 2 * M_PI * segment / SEGMENTS;
        double wide = ring % RINGS ? sin(down) : 0;
        points[i] = segment == SEGMENTS
                        ? points[i - SEGMENTS]
                        : point_make(wide * cos(round), wide * sin(round), cos(down));
        Vector place =
            point_fixed(point_scale(point_add(points[i], point_make(1, 1, 1)), 32767), 0);
        words[VERTEX_XY][i] = (uint32_t)place.x | (uint32_t)place.y << 16;
        words[VERTEX_Z][i] = place.z;
        words[VERTEX_NORMAL][i] = pack_normal(points[i]);
        words[VERTEX_COLOUR][i] = GREY * 0x010101;
        words[VERTEX_U][i] = (uint32_t)lrint(points[i].y * RADIUS * 256);
        words[VERTEX_V][i] = (uint32_t)lrint(points[i].z * RADIUS * 256);
    }
    for (int i = 0; i < TRIANGLES; i++) {
        int a = i / 2 / SEGMENTS * (SEGMENTS + 1) + i / 2 % SEGMENTS;
        int b = a + SEGMENTS + 1;
        triangles[i] =
            i % 2 ? (Triangle){.corner = {a, b, b + 1}} : (Triangle){.corner = {a, b + 1, a + 1}};
        uint32_t normal = pack_normal(point_unit(point_add(points[a], points[b + 1])));
        memcpy(triangles[i].normal, &normal, 3);
    }
    part = (MeshPart){.high = {65535, 65535, 65535},
                      .texture = NO_TEXTURE,
                      .lod_count = 1,
                      .lods = {{0, TRIANGLES, VERTICES, 0}}};
}

#define APPEND(table, count, ...)                                          \
    do {                                                                   \
        __typeof__(*level.table) added[] = {__VA_ARGS__};                  \
        uint8_t *all = malloc(level.count * sizeof *added + sizeof added); \
        memcpy(all, level.table, level.count * sizeof *added);             \
        memcpy(all + level.count * sizeof *added, added, sizeof added);    \
        level.count += sizeof added / sizeof *added;                       \
        level.table = (void *)all;                                         \
    } while (0)

/* A wall stands at y = 200, with a checked texture that the ball can wear too. */
static Scene room_scene(void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(-512, -512, -512), point_make(512, 512, 512), "wall");
    map_text_entity(&map, "func_detail", NULL);
    map_text_box(&map, point_make(-256, 200, -256), point_make(256, 216, 256), "wall");
    map_text_entity(&map, "info_player_start", "origin=-256 0 0");
    map_text_entity(&map, "light", "origin=0 0 400;light=1");
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    FOR_EACH (texture, scene.textures) {
        for (int i = 0; i < texture->width * texture->height; i++) {
            uint8_t grey = (i % texture->width / CHECK + i / texture->width / CHECK) % 2 ? 250 : 40;
            texture->texels[i] = (SceneTexel){{grey, grey, grey}, TEXEL_PLAIN};
        }
    }
    return scene;
}

static void build(double jitter)
{
    static const Master master = {.part_count = 1};
    static const InstanceCluster cluster = {.member_count = 1};
    static const uint32_t member = 0;
    static LightProbe probe;
    static const CellObjects cell_objects = {0, 1, 0, 1};
    room = baked_from_scene(room_scene());
    level = room.level;
    ck_assert_uint_eq(level.cell_count, 1);
    make_ball(jitter);
    probe.surface = level.surface_count;
    APPEND(surfaces, surface_count,
           {.first_kin = level.kin_count,
            .kin_count = 1,
            .width = 40,
            .height = 8,
            .light_shift = 3,
            .kind = SURFACE_SAMPLES});
    APPEND(kins, kin_count,
           {.first_strength = level.strength_count,
            .gain = KIN_GAIN_ONE,
            .columns = PROBE_SAMPLES,
            .rows = 1});
    APPEND(strengths, strength_count, PROBE_LIGHT[0], PROBE_LIGHT[1], PROBE_LIGHT[2],
           PROBE_LIGHT[3], PROBE_LIGHT[4], PROBE_LIGHT[5]);
    const Vector reach = {{FIXED16(500), FIXED16(500), FIXED16(500)}};
    instance = (Instance){matrix_scale(FIXED24_ONE, FIXED24_ONE, FIXED24_ONE),
                          {{FIXED16(-RADIUS), FIXED16(-RADIUS), FIXED16(-RADIUS)}},
                          FIXED16(2 * RADIUS),
                          .bounds = {vector_negate(reach), reach},
                          .parent = NO_PARENT};

    level.vertex_words = words[0];
    level.triangles = triangles;
    level.parts = &part;
    level.masters = &master;
    level.instances = &instance;
    level.clusters = &cluster;
    level.cluster_members = &member;
    level.probes = &probe;
    level.cell_objects = &cell_objects;
    level.instance_count = level.cell_objects_count = 1;
}

static void free_room(void)
{
    free((void *)level.surfaces);
    free((void *)level.kins);
    free((void *)level.strengths);
    baked_free(&room);
}

static Pose pose_at(double x, double y, double z, int yaw)
{
    return (Pose){point_fixed(point_make(x, y, z), 16), FIXED16(yaw), 0};
}

/* The normal where a pixel's ray meets the ball, stretched by `scale`. Zero near its rim or off it.
 */
static Point meet_ball(const Eye *eye, int x, int y, Point scale, Point *place)
{
    Point from = eye->position;
    Point ray = eye_ray(eye, x + 0.5, y + 0.5);
    for (int i = 0; i < 3; i++) {
        from.axis[i] /= scale.axis[i] * RADIUS;
        ray.axis[i] /= scale.axis[i];
    }
    ray = point_unit(ray);
    Point nearest = point_along(from, ray, -point_dot(from, ray));
    if (point_length(nearest) > 0.9)
        return point_make(0, 0, 0);
    *place = point_along(nearest, ray, -sqrt(1 - point_dot(nearest, nearest)));
    return point_unit(point_make(place->x / scale.x, place->y / scale.y, place->z / scale.z));
}

START_TEST(shading_agrees_with_a_ray_cast_at_any_scale)
{
    static const Point scales[] = {{{1, 1, 1}}, {{1, 2, 0.5}}, {{1, -1.5, 1}}};
    static const ShadingMode shading_modes[] = {SHADING_GOURAUD, SHADING_FLAT, SHADING_PHONG};
    const Point scale = scales[_i % 3];
    build(0);
    Vector fixed = point_fixed(scale, 24);
    instance.transform = matrix_scale(fixed.x, fixed.y, fixed.z);
    instance.shading_mode = shading_modes[_i / 3];
    RenderFixture fixture =
        fixture_open(&level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    View view = {pose_at(-200, 10, 5, 0), .fov = FIXED16(90)};
    fixture_draw(&fixture, &view);
    Eye eye = eye_from_pose(view.pose, 90, WIDTH, HEIGHT);
    double error = 0;
    int count = 0;
    int brightest = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        Point place;
        Point normal = meet_ball(&eye, i % WIDTH, i / WIDTH, scale, &place);
        double shade = 0;
        for (int axis = 0; axis < 3; axis++)
            shade += pow(normal.axis[axis], 2) *
                     level.colours->exposure[PROBE_LIGHT[2 * axis + (normal.axis[axis] < 0)]];
        int excess = fixture_colour(&fixture, i % WIDTH, i / WIDTH).green -
                     (int)(GREY * shade / SHADE_PLAIN);
        bool is_highlight = instance.shading_mode == SHADING_PHONG && excess > 0;
        error += shade > 0 && !is_highlight ? abs(excess) : 0;
        brightest = shade > 0 ? int_max(brightest, excess) : brightest;
        count += shade > 0;
    }
    ck_assert_int_gt(count, 5000);
    ck_assert_double_le(error / count, 5);
    ck_assert_int_eq(brightest > 70, instance.shading_mode == SHADING_PHONG);
    fixture_close(&fixture);
    free_room();
}
END_TEST

START_TEST(a_texture_is_where_the_ray_meets_it)
{
    build(0);
    part.texture = level.surfaces[0].texture;
    for (int i = 0; i < VERTICES; i++)
        words[VERTEX_COLOUR][i] = 0xFFFFFF;
    RenderFixture fixture =
        fixture_open(&level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    View view = {pose_at(-110, 10, 5, 0), FIXED16(90), .mode = VIEW_UNLIT};
    fixture_draw(&fixture, &view);
    Eye eye = eye_from_pose(view.pose, 90, WIDTH, HEIGHT);
    int wrong = 0;
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        Point place;
        if (point_length(meet_ball(&eye, i % WIDTH, i / WIDTH, point_make(1, 1, 1), &place)) == 0)
            continue;
        bool light = (int)(floor(place.y * RADIUS / CHECK) + floor(place.z * RADIUS / CHECK)) & 1;
        wrong += light != (fixture_colour(&fixture, i % WIDTH, i / WIDTH).green > 128);
        count++;
    }
    ck_assert(count > 20000 && wrong < count / 100);
    fixture_close(&fixture);
    free_room();
}
END_TEST

static int count_ball(RenderFixture *fixture, const View *view, uint8_t *counts)
{
    fixture_draw(fixture, view);
    int count = 0;
    for (int i = 0; i < fixture->frame->width * fixture->frame->height; i++) {
        bool is_ball =
            abs(fixture_colour(fixture, i % fixture->frame->width, i / fixture->frame->width)
                    .green -
                GREY) < 30;
        count += is_ball;
        if (counts)
            counts[i] += is_ball;
    }
    return count;
}

/* From inside, the ball fills the view. Each triangle is drawn alone, and some pass the near plane.
 */
START_TEST(triangles_paint_each_pixel_exactly_once)
{
    enum { COLUMNS = 72, ROWS = 40 };
    build(0.499);
    part.is_two_sided = true;
    instance.transform = matrix_scale(FIXED24_ONE * 7, FIXED24_ONE * 7, FIXED24_ONE / 4);
    RenderFixture fixture =
        fixture_open(&level, (RendererOptions){COLUMNS, ROWS, .kernel = fixture_named_kernel()});

    level.cells = &(Cell){level.cells->parent,     NO_NODE, level.cells->first_wall,
                          level.cells->wall_count, 0,       0}; /* without the wall */
    uint64_t seed = _i;
    View view = {pose_at(random_real(&seed, -60, 60), random_real(&seed, -60, 60), _i % 2 ? 10 : 0,
                         random_between(&seed, 0, 359)),
                 FIXED16(90), .mode = VIEW_UNLIT};
    uint8_t counts[COLUMNS * ROWS] = {0};
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        part.lods[0] = (Lod){i, 1, VERTICES, 0};
        count_ball(&fixture, &view, counts);
    }
    for (int i = 0; i < COLUMNS * ROWS; i++)
        ck_assert_msg(counts[i] == 1, "pixel %d %d is painted %d times", i % COLUMNS, i / COLUMNS,
                      counts[i]);
    fixture_close(&fixture);
    free_room();
}
END_TEST

/* A ball sunk to half its radius in the wall shows a cap whose rim is sqrt(3) / 2 of that radius.
 */
START_TEST(a_wall_hides_what_is_behind_it)
{
    build(0);
    RenderFixture fixture =
        fixture_open(&level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    View view = {pose_at(0, -100, 0, 90), FIXED16(90), .mode = VIEW_UNLIT};
    instance.transform.translation.y = FIXED16(200 + RADIUS / 2);
    ck_assert_double_eq_tol(count_ball(&fixture, &view, NULL),
                            M_PI * 0.75 * pow(RADIUS * 240.0 / 300, 2), 200);
    instance.transform.translation.y = FIXED16(400);
    ck_assert_int_eq(count_ball(&fixture, &view, NULL), 0);
    instance.transform.translation.y = FIXED16(100);
    ck_assert_int_gt(count_ball(&fixture, &view, NULL), 15000);
    view.hides_objects = true;
    ck_assert_int_eq(count_ball(&fixture, &view, NULL), 0);
    fixture_close(&fixture);
    free_room();
}
END_TEST

/* The instance has more parts than the queue holds. All but the last draw nothing. */
START_TEST(a_mesh_is_drawn_however_many_parts_come_before_it)
{
    enum { PARTS = 140000 };
    build(0);
    RenderFixture alone = fixture_open(&level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    const View view = {pose_at(-200, 0, 0, 0), FIXED16(90), .mode = VIEW_UNLIT};
    ck_assert_int_gt(count_ball(&alone, &view, NULL), 15000);

    MeshPart *parts = malloc(PARTS * sizeof *parts);
    for (int i = 0; i < PARTS; i++) {
        parts[i] = part;
        if (i < PARTS - 1)
            parts[i].lods[0] = (Lod){0, 1, 2 * SEGMENTS, 0};
    }
    level.parts = parts;
    level.masters = &(Master){.part_count = PARTS};
    RenderFixture crowded =
        fixture_open(&level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    fixture_draw(&crowded, &view);
    ck_assert_uint_eq(fixture_hash(&crowded), fixture_hash(&alone));
    fixture_close(&crowded);
    fixture_close(&alone);
    free(parts);
    free_room();
}
END_TEST

START_TEST(an_instance_last_seen_a_whole_round_of_stamps_ago_is_drawn)
{
    build(0);
    RenderFixture fixture = fixture_open(&level, (RendererOptions){.width = 8, .height = 8});
    View view = {pose_at(-200, 0, 0, 0), FIXED16(90), .mode = VIEW_UNLIT};
    fixture_draw(&fixture, &view);
    const uint32_t with_ball = fixture_hash(&fixture);
    view.hides_objects = true;
    for (int i = 1; i < STAMP_LIMIT; i++)
        fixture_draw(&fixture, &view);
    ck_assert_uint_ne(fixture_hash(&fixture), with_ball);
    view.hides_objects = false;
    fixture_draw(&fixture, &view);
    ck_assert_uint_eq(fixture_hash(&fixture), with_ball);
    fixture_close(&fixture);
    free_room();
}
END_TEST

START_TEST(meshes_are_the_same_with_any_kernel)
{
    build(0.3);
    RendererOptions options = {_i ? 803 : 320, _i ? 451 : 200, .kernel = &kernel_scalar};
    RenderFixture used = fixture_open(&level, options);
    uint64_t seed = _i;
    for (int i = 0; i < 70; i++) {
        options.kernel = fixture_named_kernel();
        instance.shading_mode = i % SHADING_MODE_COUNT;
        instance.spin = FIXED16(50);
        instance.environment = level.surfaces[0].texture;
        part.texture = i % 3 ? instance.environment : NO_TEXTURE;
        part.is_two_sided = i % 4 == 0;
        DynamicLamp lamp = {
            {{FIXED16(-100), 0, FIXED16(50)}}, .reach = FIXED16(400), .light = {300, 100, 0}};
        View view = {pose_at(-random_real(&seed, 0, i % 2 ? 80 : 400), random_real(&seed, -60, 60),
                             20, random_between(&seed, -40, 40)),
                     .mode = i < 50 ? VIEW_LIT : (ViewMode)(i / 3 % VIEW_MODE_COUNT),
                     .milliseconds = random_next(&seed),
                     .dynamic_lamps = &lamp,
                     .dynamic_lamp_count = i % 2,
                     .air = {i % 5 ? 0 : FIXED16(0.2), .colour = {90, 90, 120}}};
        assert_same_when_fresh(&used, options, &view, i);
    }
    fixture_close(&used);
    free_room();
}
END_TEST

void add_tests(TCase *tests)
{
    if (fixture_named_kernel()) {
        tcase_add_loop_test(tests, triangles_paint_each_pixel_exactly_once, 0, 2);
        tcase_add_loop_test(tests, meshes_are_the_same_with_any_kernel, 0, 2);
        return;
    }
    tcase_add_loop_test(tests, shading_agrees_with_a_ray_cast_at_any_scale, 0, 9);
    tcase_add_test(tests, a_texture_is_where_the_ray_meets_it);
    tcase_add_test(tests, a_wall_hides_what_is_behind_it);
    tcase_add_test(tests, a_mesh_is_drawn_however_many_parts_come_before_it);
    tcase_add_test(tests, an_instance_last_seen_a_whole_round_of_stamps_ago_is_drawn);
}
