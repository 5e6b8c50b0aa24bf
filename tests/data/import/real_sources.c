/* Every real Quake level opens whole, and a compiled one is the same level as its source. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/world/collision/sweep.h"
#include "tests/support/baked.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

enum { WIDTH = 96, HEIGHT = 96 };

static glob_t sources;

/* Counts undrawn pixels in six views, as the faces of a cube, turned so that no edge runs along the
 * pixels. */
static int count_unpainted(RenderFixture *fixture, Vector position)
{
    static const int WAYS[][2] = {{7, 0}, {97, 0}, {187, 0}, {277, 0}, {7, 90}, {7, -90}};
    int unpainted = 0;
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++) {
        View view = {
            {position, FIXED16(WAYS[i][0]), FIXED16(WAYS[i][1])}, FIXED16(100), .mode = VIEW_FLAT};
        unpainted += (int)fixture_draw(fixture, &view);
    }
    return unpainted;
}

/* Bakes with every lamp dark, since light has no part in these tests and takes the longest. */
static Baked baked_unlit(const char *path)
{
    Scene scene = scene_from_file(path);
    FOR_EACH (lamp, scene.lamps)
        *lamp =
            (SceneLamp){.name = lamp->name, .falloff = FALLOFF_LINEAR, .is_copy = lamp->is_copy};
    scene.lighting = (SceneLighting){0};
    return baked_from_scene(scene);
}

/* Lamps are often sunk in a wall, or stand exactly on it. */
static bool is_in_the_open(const Scene *scene, Point point)
{
    FOR_EACH (brush, scene->brushes)
        if (brush->role <= ROLE_DETAIL && brush->mover == NO_MOVER &&
            scene_brush_contains(brush, point))
            return false;
    return true;
}

START_TEST(no_entity_sees_an_unpainted_pixel)
{
    const char *path = sources.gl_pathv[_i];
    Baked baked = baked_unlit(path);
    ck_assert_msg(baked.level.header->sealed == !strstr(path, "lqdm3"), "%s", path);
    RenderFixture fixture =
        fixture_open(&baked.level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    int seen = 0;
    arrput(baked.scene.flood_origins, baked.scene.start);
    FOR_EACH (place, baked.scene.flood_origins) {
        place->z += !is_in_the_open(&baked.scene, *place); /* items lie exactly on the floor */
        if (!baked.level.header->sealed || !is_in_the_open(&baked.scene, *place))
            continue;
        int unpainted = count_unpainted(&fixture, point_fixed(*place, 16));
        ck_assert_msg(!unpainted, "%s: %d pixels from %g %g %g", path, unpainted, place->x,
                      place->y, place->z);
        seen++;
    }
    printf("%s: %d of %d places\n", basename(path), seen, COUNT(baked.scene.flood_origins));
    ck_assert(!baked.level.header->sealed || 2 * seen >= COUNT(baked.scene.flood_origins));
    fixture_close(&fixture);
    baked_free(&baked);
}
END_TEST

static const struct {
    const char *compiled, *source, *views;
} PAIRS[] = {
    {"maps/lqdm11.bsp", "maps/src/dm/lqdm11.map", "views/lqdm11.txt"},
    {"pak0.pak", "maps/src/e0/lq_e0m1.map", "views/lq_e0m1.txt"},
    {"maps/lq_e3m4_bsp2.bsp", "maps/src/e3/lq_e3m4.map", "views/lq_e3m4.txt"},
};

static Baked baked_librequake(const char *name)
{
    char path[128];
    snprintf(path, sizeof path, "levels/librequake/lq1/%s", name);
    return baked_from_file(test_data(path));
}

/* The share of pixels that differ clearly. */
static double unlikeness(RenderFixture fixtures[2], const Pose *views, ViewMode mode)
{
    long unlike = 0;
    FOR_EACH (pose, views) {
        for (int i = 0; i < 2; i++)
            fixture_draw(&fixtures[i],
                         &(View){*pose, 0, mode, .mover_positions = fixtures[i].mover_positions});
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            Rgb a = fixture_colour(&fixtures[0], i % WIDTH, i / WIDTH);
            Rgb b = fixture_colour(&fixtures[1], i % WIDTH, i / WIDTH);
            unlike += abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue) > 60;
        }
    }
    return (double)unlike / (WIDTH * HEIGHT) / COUNT(views);
}

/* The share of throws of the player's box that end in different places. */
static double share_stopped_apart(const Baked pair[2], const Pose *views)
{
    enum { THROWS = 40, REACH = 300, ARENA_SIZE = 1 << 22 };
    Arena arena = {memset(aligned_alloc(ARENA_ALIGNMENT, ARENA_SIZE), 0, ARENA_SIZE), ARENA_SIZE,
                   0};
    Level worlds[2] = {pair[0].level, pair[1].level};
    TraceContext courses[2];
    for (int i = 0; i < 2; i++) {
        worlds[i].mover_count = 0;
        courses[i] =
            (TraceContext){.level = &worlds[i],
                           .broadphase = broadphase_create(&arena, &worlds[i]),
                           .ignored = NO_MOVER,
                           .shape = {{{FIXED16(16), FIXED16(16), FIXED16(28)}}, FIXED16(18), 0}};
    }
    uint64_t seed = 7;
    int thrown = 0, apart = 0;
    for (int i = 0; i < THROWS * COUNT(views); i++) {
        Vector from = views[i / THROWS].position, move;
        for (int axis = 0; axis < 3; axis++)
            move.axis[axis] = FIXED16(random_between(&seed, -REACH, REACH));
        SweepHit hits[2] = {sweep(&courses[0], from, move), sweep(&courses[1], from, move)};
        thrown += !hits[1].inside;
        apart += !hits[1].inside && abs(hits[0].fraction - hits[1].fraction) > FIXED30_ONE / 100;
    }
    free(arena.memory);
    return (double)apart / thrown;
}

START_TEST(a_compiled_level_looks_and_feels_like_its_source)
{
    Baked pair[2] = {baked_librequake(PAIRS[_i].compiled), baked_librequake(PAIRS[_i].source)};
    Pose *views = fixture_read_poses(test_data(PAIRS[_i].views));
    RenderFixture fixtures[2];
    for (int i = 0; i < 2; i++)
        fixtures[i] =
            fixture_open(&pair[i].level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    double unlit = unlikeness(fixtures, views, VIEW_UNLIT),
           lit = unlikeness(fixtures, views, VIEW_LIT);
    double apart = share_stopped_apart(pair, views);
    printf("%s: %.2f%% of pixels differ unlit, %.2f%% lit, and %.2f%% of throws\n",
           PAIRS[_i].compiled, 100 * unlit, 100 * lit, 100 * apart);
    ck_assert_uint_eq(pair[0].level.mover_count, pair[1].level.mover_count);
    ck_assert_uint_eq(pair[0].level.trigger_count, pair[1].level.trigger_count);
    ck_assert_double_le(unlit, 0.01);
    ck_assert_double_le(lit, 0.02);
    ck_assert_double_le(apart, 0.01);
    for (int i = 0; i < 2; i++) {
        fixture_close(&fixtures[i]);
        baked_free(&pair[i]);
    }
    arrfree(views);
}
END_TEST

void add_tests(TCase *tests)
{
    glob(test_data("levels/{*,*/*,*/*/*,*/*/*/*/*}/*.{map,bsp,pak}"), GLOB_BRACE, NULL, &sources);
    if (!sources.gl_pathc)
        abort();
    tcase_add_loop_test(tests, no_entity_sees_an_unpainted_pixel, 0, (int)sources.gl_pathc);
    tcase_add_loop_test(tests, a_compiled_level_looks_and_feels_like_its_source, 0,
                        sizeof PAIRS / sizeof *PAIRS);
}
