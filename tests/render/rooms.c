/* Whole frames of seeded random rooms, against the ray caster and against each other. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/render/fresh_frames.h"
#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/ray_caster.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

enum { ROOMS = 4, HALF_ROOM = 128, FOV = 90 };

/* A box turned any way, with its corners off the grid. */
static void add_boulder(MapText *map, uint64_t *seed)
{
    Point centre;
    Point axes[3];
    for (int i = 0; i < 3; i++) {
        centre.axis[i] = random_real(seed, -HALF_ROOM, HALF_ROOM);
        axes[0].axis[i] = random_real(seed, -1, 1);
        axes[1].axis[i] = random_real(seed, -1, 1);
    }
    axes[2] = point_cross(axes[0], axes[1]);
    axes[1] = point_cross(axes[2], axes[0]);
    map_text_add(map, "{\n");
    for (int side = 0; side < 6; side++) {
        double sign = side % 2 ? 1 : -1;
        Point a = point_along(centre, point_unit(axes[side / 2]), sign * random_real(seed, 4, 32));
        Point b = point_along(a, point_unit(axes[(side / 2 + 2) % 3]), 64 * sign);
        Point c = point_along(a, point_unit(axes[(side / 2 + 1) % 3]), 64);
        map_text_add(map, "( %f %f %f ) ( %f %f %f ) ( %f %f %f ) noise 3 5 %d 1.5 2\n", a.x, a.y,
                     a.z, b.x, b.y, b.z, c.x, c.y, c.z, random_between(seed, 0, 359));
    }
    map_text_add(map, "}\n");
}

/* Adds a box on a coarse grid, so that boxes touch, overlap and share planes. */
static void add_box(MapText *map, uint64_t *seed)
{
    Point low;
    Point high;
    for (int i = 0; i < 3; i++) {
        low.axis[i] = 32 * random_between(seed, -4, 3);
        high.axis[i] = low.axis[i] + 32 * random_between(seed, 1, 2);
    }
    map_text_box(map, low, high, "noise");
}

/* A room whose texels are black or white at random, in squares of `grain`, so that one out of place
 * shows. */
static Baked random_room_with_grain(uint64_t seed, int grain)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "light=30");
    map_text_room(&map, point_make(-HALF_ROOM, -HALF_ROOM, -HALF_ROOM),
                  point_make(HALF_ROOM, HALF_ROOM, HALF_ROOM + 96), "noise");
    for (int i = 0; i < 48; i++) {
        if (i == 20 || i == 40)
            map_text_entity(&map, i == 20 ? "func_detail" : "func_wall", NULL);
        if (i == 46)
            map_text_entity(&map, "func_door", "angle=30");
        (i % 2 && i < 40 ? add_box : add_boulder)(&map, &seed);
    }
    map_text_entity(&map, "info_player_start", "origin=0 0 190");
    map_text_entity(&map, "light", "origin=0 0 200;_color=1 0.7 0.4");
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    FOR_EACH (texture, scene.textures) {
        for (int i = 0; i < texture->width * texture->height; i++) {
            const int first = i - i % grain - i / texture->width % grain * texture->width;
            uint8_t grey = random_next(&seed) % 2 * 255;
            texture->texels[i] =
                first < i ? texture->texels[first] : (SceneTexel){{grey, grey, grey}, TEXEL_PLAIN};
        }
    }
    return baked_from_scene(scene);
}

static Baked random_room(uint64_t seed)
{
    return random_room_with_grain(seed, 1);
}

static bool is_in_brush(const Scene *scene, Point point, double margin)
{
    FOR_EACH (brush, scene->brushes) {
        bool inside = true;
        FOR_EACH (side, brush->sides)
            inside &= linear_at(&side->plane, point) < margin;
        if (inside && brush->mover == NO_MOVER)
            return true;
    }
    return false;
}

/* Half of the views are on the grid and square to it, so that planes pass through the eye. */
static View random_view(const Baked *room, const RenderFixture *fixture, uint64_t *seed,
                        double margin)
{
    bool square = random_next(seed) % 2;
    Point eye;
    do {
        for (int i = 0; i < 3; i++)
            eye.axis[i] = square ? 32 * random_between(seed, -3, 3)
                                 : random_real(seed, -HALF_ROOM, HALF_ROOM);
    } while (is_in_brush(&room->scene, eye, margin));
    int32_t grain = square ? FIXED16(45) : 1;
    for (uint32_t i = 0; i < room->level.mover_count; i++)
        fixture->mover_positions[i] = random_between(seed, 0, FIXED16_ONE);
    return (View){.pose = {point_fixed(eye, 16),
                           random_between(seed, 0, FIXED16(360)) / grain * grain,
                           random_between(seed, FIXED16(-90), FIXED16(90)) / grain * grain},
                  .fov = FIXED16(FOV),
                  .mover_positions = fixture->mover_positions};
}

/* Whether the ray caster finds white, or else black, within `reach` pixels of a place. */
static bool finds_near(const Baked *room, const RenderFixture *fixture, const Eye *eye,
                       const double at[2], double reach, bool white)
{
    for (int i = 0; i < 49; i++) {
        Point ray = eye_ray(eye, at[0] + ((i + 3) % 7 - 3) * reach / 3,
                            at[1] + ((i / 7 + 3) % 7 - 3) * reach / 3);
        ReferenceHit hit =
            reference_ray_cast(&room->scene, fixture->mover_positions, eye->position, ray);
        if (hit.side &&
            (hit_texel(&room->scene, fixture->mover_positions, &hit).colour.green > 127) == white)
            return true;
    }
    return false;
}

START_TEST(texels_are_where_the_ray_caster_finds_them)
{
    enum { WIDTH = 1366, HEIGHT = 768, VIEWS = 40, PROBES = 500 };
    uint64_t seed = _i;
    Baked room = random_room(_i);
    RenderFixture fixture =
        fixture_open(&room.level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    int wrong = 0;
    for (int i = 0; i < VIEWS; i++) {
        View view = random_view(&room, &fixture, &seed, 8);
        view.mode = VIEW_UNLIT;
        fixture_draw(&fixture, &view);
        Eye eye = eye_from_pose(view.pose, FOV, WIDTH, HEIGHT);
        for (int probe = 0; probe < PROBES; probe++) {
            const int x = random_between(&seed, 0, WIDTH - 1);
            const int y = random_between(&seed, 0, HEIGHT - 1);
            wrong += !finds_near(&room, &fixture, &eye, (double[]){x + 0.5, y + 0.5}, 0.75,
                                 fixture_colour(&fixture, x, y).green > 127);
        }
    }
    ck_assert_int_le(wrong, VIEWS * PROBES / 1000);
    fixture_close(&fixture);
    baked_free(&room);
}
END_TEST

/* Small frames have their own covering, mip choice, lighting and texturing. Squares of
 * TEXTURE_GRAIN are the same in every mip, so they are checked at any distance. Single texels are
 * checked where each is wider than a pixel, and must then come from the finest mip. */
START_TEST(a_small_frames_texels_are_where_the_ray_caster_finds_them)
{
    enum { VIEWS = 40, PROBES = 1000, DARKEST_WHITE = 32 };
    static const RendererOptions sizes[] = {
        {320, 200, .vga = true}, {160, 200, .vga = false}, {455, 256, .vga = false}};
    const RendererOptions size = sizes[_i / 2];
    const int grain = _i % 2 ? TEXTURE_GRAIN : 1;
    const double farthest = grain == 1 ? size.width / 3.0 : INFINITY;
    uint64_t seed = _i;
    Baked room = random_room_with_grain(_i, grain);
    RenderFixture fixture = fixture_open(&room.level, size);
    int probes = 0, stray = 0, far_astray = 0;
    for (int i = 0; i < VIEWS; i++) {
        View view = random_view(&room, &fixture, &seed, 8);
        view.mode = i % 2 ? VIEW_LIT : VIEW_UNLIT;
        fixture_draw(&fixture, &view);
        Eye eye = eye_from_pose(view.pose, FOV, size.width, size.height);
        for (int probe = 0; probe < PROBES; probe++) {
            const int x = random_between(&seed, 0, size.width - 1);
            const int y = random_between(&seed, 0, size.height - 1);
            const double middle = size.height / 2.0;
            const double at[2] = {x + 0.5, middle + (y + 0.5 - middle) * (size.vga ? 1.2 : 1)};
            Point ray = eye_ray(&eye, at[0], at[1]);
            if (reference_ray_cast(&room.scene, fixture.mover_positions, eye.position, ray)
                    .distance > farthest)
                continue;
            const bool white = fixture_colour(&fixture, x, y).red > DARKEST_WHITE;
            probes++;
            stray += !finds_near(&room, &fixture, &eye, at, 0.75, white);
            far_astray += !finds_near(&room, &fixture, &eye, at, 2, white);
        }
    }
    printf("%dx%d, grain %d: of %d pixels, %d are over 0.75 astray and %d over 2\n", size.width,
           size.height, grain, probes, stray, far_astray);
    ck_assert_int_gt(probes, VIEWS * PROBES / 10);
    ck_assert_int_le(stray, probes / 250);
    ck_assert_int_le(far_astray, probes / 1000);
    fixture_close(&fixture);
    baked_free(&room);
}
END_TEST

/* So near the eye, an error in the last place of a corner's position is several pixels. */
START_TEST(a_wall_that_touches_the_eye_shows_no_crack_in_the_widest_frame)
{
    uint64_t seed = 1;
    Baked room = random_room(0);
    RenderFixture fixture =
        fixture_open(&room.level, (RendererOptions){.width = FRAME_SIZE_LIMIT, .height = 2});
    for (int i = 0; i < 2000; i++) {
        Point eye = {{HALF_ROOM - random_real(&seed, 0.5, 20), random_real(&seed, -100, 100), 200}};
        View view = {{point_fixed(eye, 16), random_between(&seed, FIXED16(-90), FIXED16(90)), 0},
                     .fov = FIXED16(100),
                     .mode = VIEW_NORMALS};
        ck_assert_msg(fixture_draw(&fixture, &view) == 0, "view %d", i);
    }
    fixture_close(&fixture);
    baked_free(&room);
}
END_TEST

START_TEST(no_pose_shows_a_crack)
{
    uint64_t seed = _i;
    Baked room = random_room(_i);
    ck_assert(room.level.header->sealed);
    RenderFixture fixture =
        fixture_open(&room.level, (RendererOptions){.width = 997, .height = 601});
    for (int i = 0; i < 500; i++) {
        View view = random_view(&room, &fixture, &seed, 0.05);
        view.fov = random_between(&seed, FIXED16(FOV_LEAST), FIXED16(FOV_MOST));
        view.mode = VIEW_NORMALS;
        ck_assert_msg(fixture_draw(&fixture, &view) == 0, "view %d", i);
    }
    fixture_close(&fixture);
    baked_free(&room);
}
END_TEST

static void run_backward(void *pool, JobFunction *function, void *context, int32_t count)
{
    (void)pool;
    while (count--)
        function(context, count);
}

START_TEST(a_frame_depends_on_nothing_but_its_view)
{
    static const int sizes[][2] = {{2, 2},      {320, 200},   {333, 259},
                                   {1366, 768}, {3840, 2160}, {8192, 300}};
    uint64_t seed = _i;
    Baked room = random_room(_i % ROOMS);
    RendererOptions options = {sizes[_i][0], sizes[_i][1], .cache_limit = _i % 2 ? 140000 : 0,
                               .kernel = &kernel_scalar};
    RenderFixture used = fixture_open(&room.level, options);
    options.jobs.run = run_backward;
    options.cache_limit = 0;
    for (int i = 0; i < (options.width < 2000 ? 28 : 4); i++) {
        options.kernel = fixture_named_kernel();
        View view = random_view(&room, &used, &seed, i % 4 ? 1 : -1000);
        view.mode = i % 2 ? (ViewMode)(i / 2 % VIEW_MODE_COUNT) : VIEW_LIT;
        assert_same_when_fresh(&used, options, &view, i);
    }
    fixture_close(&used);
    baked_free(&room);
}
END_TEST

/* A row of the frame has 80 gaps, which is more than a small frame has spans for. */
START_TEST(a_wall_shows_whole_through_a_fine_grating)
{
    enum { WIDTH = 320, HEIGHT = 200, BARS = 80 };
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "light=30");
    map_text_room(&map, point_make(-16, -512, -512), point_make(256, 512, 512), "white");
    map_text_entity(&map, "func_wall", NULL);
    for (int i = 0; i < BARS; i++)
        map_text_box(&map, point_make(160, 4 * i - 160, -256), point_make(160.25, 4 * i - 158, 256),
                     "black");
    map_text_entity(&map, "info_player_start", "origin=32 0 0");
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    FOR_EACH (texture, scene.textures) {
        const uint8_t grey =
            texture == &scene.textures[scene.brushes[0].sides[0].texture] ? 255 : 0;
        for (int i = 0; i < texture->width * texture->height; i++)
            texture->texels[i] = (SceneTexel){{grey, grey, grey}, TEXEL_PLAIN};
    }
    Baked room = baked_from_scene(scene);
    RenderFixture fixture =
        fixture_open(&room.level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
    View view = {
        .fov = FIXED16(FOV), .mode = VIEW_UNLIT, .mover_positions = fixture.mover_positions};
    ck_assert_uint_eq(fixture_draw(&fixture, &view), 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if ((fixture_colour(&fixture, i % WIDTH, i / WIDTH).green > 127) != (i % 4 < 2))
            ck_abort_msg("pixel %d %d", i % WIDTH, i / WIDTH);
    fixture_close(&fixture);
    baked_free(&room);
}
END_TEST

START_TEST(an_empty_arena_measures_what_a_renderer_takes)
{
    uint64_t seed = 7;
    Baked room = random_room(0);
    for (int i = 0; i < 12; i++) {
        const RendererOptions options = {random_between(&seed, 2, 2000),
                                         random_between(&seed, 2, i % 2 ? 20 : 500),
                                         .kernel = fixture_named_kernel()};
        Arena measure = {0};
        renderer_create(&measure, &room.level, &options);
        Arena arena = {
            aligned_alloc(ARENA_ALIGNMENT, measure.used + -measure.used % ARENA_ALIGNMENT),
            measure.used, 0};
        ck_assert_ptr_nonnull(renderer_create(&arena, &room.level, &options));
        ck_assert_uint_eq(arena.used, measure.used);
        free(arena.memory);
    }
    baked_free(&room);
}
END_TEST

START_TEST(a_hole_is_counted_as_unpainted)
{
    Baked room = random_room(0);
    RenderFixture fixture = fixture_open(&room.level, (RendererOptions){.width = 64, .height = 48});
    View outside = {.pose = {{{FIXED16(1000), 0, 0}}, 0, 0}};
    ck_assert_uint_eq(fixture_draw(&fixture, &outside), 64 * 48);
    fixture_close(&fixture);
    baked_free(&room);
}
END_TEST

void add_tests(TCase *tests)
{
    if (fixture_named_kernel()) {
        tcase_add_loop_test(tests, a_frame_depends_on_nothing_but_its_view, 0, 6);
        tcase_add_test(tests, an_empty_arena_measures_what_a_renderer_takes);
        return;
    }
    tcase_add_loop_test(tests, texels_are_where_the_ray_caster_finds_them, 0, ROOMS);
    tcase_add_loop_test(tests, a_small_frames_texels_are_where_the_ray_caster_finds_them, 0, 6);
    tcase_add_test(tests, a_wall_that_touches_the_eye_shows_no_crack_in_the_widest_frame);
    tcase_add_loop_test(tests, no_pose_shows_a_crack, 0, ROOMS);
    tcase_add_test(tests, a_wall_shows_whole_through_a_fine_grating);
    tcase_add_test(tests, a_hole_is_counted_as_unpainted);
}
