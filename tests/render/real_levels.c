/* Frames of other people's levels, against TyrQuake's frames and the ray caster. */
#include <limits.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/baked.h"
#include "tests/support/ray_caster.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

enum { WIDTH = 640, HEIGHT = 360, SHRINK = 4, SMALL = WIDTH * HEIGHT / SHRINK / SHRINK };
#define FOV 100.4

static const struct {
    const char *folder, *name;
    bool has_reference;
} LEVELS[] = {{"dm", "lqdm11", true},
              {"dm", "lqdm2", true},
              {"e0", "lq_e0m1", true},
              {"e1", "lq_e1m1", true},
              {"e3", "lq_e3m4", false}};

typedef struct Thumbnail {
    double brightness[SMALL];
} Thumbnail;

static void thumbnail_add(Thumbnail *thumbnail, int x, int y, Rgb colour)
{
    thumbnail->brightness[y / SHRINK * (WIDTH / SHRINK) + x / SHRINK] +=
        0.299 * colour.red + 0.587 * colour.green + 0.114 * colour.blue;
}

static double correlation(const Thumbnail *a, const Thumbnail *b)
{
    double sum[5] = {0};
    for (int i = 0; i < SMALL; i++) {
        double x = a->brightness[i];
        double y = b->brightness[i];
        const double terms[5] = {x, y, x * x, y * y, x * y};
        for (int term = 0; term < 5; term++)
            sum[term] += terms[term];
    }
    return (SMALL * sum[4] - sum[0] * sum[1]) /
           sqrt((SMALL * sum[2] - sum[0] * sum[0]) * (SMALL * sum[3] - sum[1] * sum[1]));
}

static int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Pose *poses_in(const char *folder, const char *name)
{
    char path[128];
    snprintf(path, sizeof path, "%s/%s.txt", folder, name);
    return fixture_read_poses(test_data(path));
}

/* Draws a pose of the reference frames, and gives our thumbnail and then theirs. */
static void draw_with_reference(RenderFixture *fixture, const char *name, const Pose *poses,
                                int pose, ViewMode mode, Thumbnail pair[2])
{
    fixture_draw(fixture, &(View){poses[pose], FIXED16(FOV), .mode = mode});
    char path[128];
    snprintf(path, sizeof path, "reference/%s-%d-%s.png", name, pose,
             mode == VIEW_LIT ? "lit" : "unlit");
    int size[2];
    Rgb *picture = (Rgb *)stbi_load(test_data(path), &size[0], &size[1], NULL, 3);
    ck_assert(picture && size[0] == WIDTH && size[1] == HEIGHT);
    pair[0] = pair[1] = (Thumbnail){0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        thumbnail_add(&pair[0], i % WIDTH, i / WIDTH,
                      fixture_colour(fixture, i % WIDTH, i / WIDTH));
        thumbnail_add(&pair[1], i % WIDTH, i / WIDTH, picture[i]);
    }
    stbi_image_free(picture);
}

/* A lit frame over an unlit one leaves the light alone, without the textures. */
static void divide(Thumbnail *lit, const Thumbnail *unlit)
{
    const double black = 4 * SHRINK * SHRINK;
    for (int i = 0; i < SMALL; i++)
        lit->brightness[i] = (lit->brightness[i] + black) / (unlit->brightness[i] + black);
}

/* Consumes `scores`, an stb_ds array. */
static double median_of(double *scores, const char *name, const char *look)
{
    ck_assert_ptr_nonnull(scores);
    qsort(scores, COUNT(scores), sizeof *scores, compare_reals);
    double median = (scores[(COUNT(scores) - 1) / 2] + scores[COUNT(scores) / 2]) / 2;
    printf("%s %s: correlation with TyrQuake: median %.3f, least %.3f\n", name, look, median,
           scores[0]);
    arrfree(scores);
    return median;
}

static void compare_with_reference(RenderFixture *fixture, const char *name)
{
    Pose *poses = poses_in("reference", name);
    double *unlit_scores = NULL, *lit_scores = NULL, *light_scores = NULL;
    for (int pose = 0; pose < COUNT(poses); pose++) {
        Thumbnail unlit[2], lit[2];
        draw_with_reference(fixture, name, poses, pose, VIEW_UNLIT, unlit);
        draw_with_reference(fixture, name, poses, pose, VIEW_LIT, lit);
        arrput(unlit_scores, correlation(&unlit[0], &unlit[1]));
        arrput(lit_scores, correlation(&lit[0], &lit[1]));
        for (int i = 0; i < 2; i++)
            divide(&lit[i], &unlit[i]);
        arrput(light_scores, correlation(&lit[0], &lit[1]));
    }
    double unlit = median_of(unlit_scores, name, "unlit"), lit = median_of(lit_scores, name, "lit");
    double light = median_of(light_scores, name, "light alone");
    ck_assert(unlit >= 0.9 && lit >= 0.8 && light >= 0.7);
    arrfree(poses);
}

/* What a texture's colour looks like with no light on it: the nearest texel's plain shade. */
static Rgb shown_as(const Colours *colours, SceneTexel texel)
{
    int nearest = 0;
    int least = INT_MAX;
    bool glows = texel.kind == TEXEL_GLOWING;
    for (int i = glows ? (int)colours->first_glowing : 0;
         i < (glows ? 256 : (int)colours->first_glowing); i++) {
        Rgb other = colours->texel[i];
        int gap = abs(other.red - texel.colour.red) + abs(other.green - texel.colour.green) +
                  abs(other.blue - texel.colour.blue);
        nearest = gap < least ? i : nearest;
        least = int_min(gap, least);
    }
    return colours->screen[colours->shade[SHADE_PLAIN >> SHADE_ROW_SHIFT][nearest]];
}

/* Scattered pixels, at a size where nearby surfaces show their finest texels. */
static void compare_with_ray_caster(const Baked *baked, const char *name, const Pose *views)
{
    enum { PROBES = 150, NEAR = 200 };
    RenderFixture fixture =
        fixture_open(&baked->level, (RendererOptions){.width = 1920, .height = 1080});
    uint64_t seed = 5;
    int probes = 0;
    int matches = 0;
    for (int i = 0; i < COUNT(views); i += 7) {
        fixture_draw(&fixture, &(View){views[i], FIXED16(FOV), VIEW_UNLIT,
                                       .mover_positions = fixture.mover_positions});
        Eye eye = eye_from_pose(views[i], FOV, 1920, 1080);
        for (int probe = 0; probe < PROBES; probe++) {
            int x = random_between(&seed, 0, 1919);
            int y = random_between(&seed, 0, 1079);
            ReferenceHit hit = reference_ray_cast(&baked->scene, fixture.mover_positions,
                                                  eye.position, eye_ray(&eye, x + 0.5, y + 0.5));
            if (!hit.side || hit.side->kind != SIDE_KIND_LIT || hit.brush->role == ROLE_FENCE ||
                hit.distance > NEAR)
                continue;
            Rgb expected = shown_as(baked->level.colours,
                                    hit_texel(&baked->scene, fixture.mover_positions, &hit));
            Rgb shown = fixture_colour(&fixture, x, y);
            probes++;
            matches += memcmp(&shown, &expected, sizeof shown) == 0;
        }
    }
    printf("%s: %d of %d pixels have the ray caster's colour\n", name, matches, probes);
    ck_assert_int_gt(probes, 1000);
    ck_assert_int_ge(matches, probes * 0.95);
    fixture_close(&fixture);
}

/* Every view goes through every kernel, and those of a large frame through the best. */
static void compare_kernels(const Level *level, const Pose *views)
{
    RenderFixture fixtures[4];
    int count = fixture_kernel_count();
    for (int i = 0; i < count; i++)
        fixtures[i] = fixture_open(level, (RendererOptions){683, 384, .kernel = fixture_kernel(i)});
    fixtures[count] = fixture_open(level, (RendererOptions){.width = 1920, .height = 1080});
    FOR_EACH (pose, views) {
        View view = {*pose, FIXED16(FOV), .mover_positions = fixtures[0].mover_positions};
        for (int i = 0; i <= count; i++)
            ck_assert_msg(fixture_draw(&fixtures[i], &view) == 0, "view %td is unpainted",
                          pose - views);
        for (int i = 1; i < count; i++)
            ck_assert_msg(fixture_hash(&fixtures[i]) == fixture_hash(&fixtures[0]),
                          "view %td, kernel %d", pose - views, i);
    }
    for (int i = 0; i <= count; i++)
        fixture_close(&fixtures[i]);
}

/* One test a level, since baking takes longest. */
START_TEST(a_real_level_is_drawn_right)
{
    char path[128];
    const char *name = LEVELS[_i].name;
    snprintf(path, sizeof path, "levels/librequake/lq1/maps/src/%s/%s.map", LEVELS[_i].folder,
             name);
    Baked baked = baked_from_file(test_data(path));
    ck_assert(baked.level.header->sealed);
    if (LEVELS[_i].has_reference) {
        RenderFixture fixture =
            fixture_open(&baked.level, (RendererOptions){.width = WIDTH, .height = HEIGHT});
        compare_with_reference(&fixture, name);
        fixture_close(&fixture);
    }
    Pose *views = poses_in("views", name);
    compare_with_ray_caster(&baked, name, views);
    compare_kernels(&baked.level, views);
    arrfree(views);
    baked_free(&baked);
}
END_TEST

void add_tests(TCase *tests)
{
    test_data("");
    tcase_add_loop_test(tests, a_real_level_is_drawn_right, 0, sizeof LEVELS / sizeof *LEVELS);
}
