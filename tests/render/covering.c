/* Scan conversion and covering, against the plain definition of a convex polygon. */
#include <math.h>
#include <string.h>

#include "render/kernels/kernel.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"

enum { WIDTH = 2101, HEIGHT = 37, ONE = 1 << SUBPIXEL_BITS }; /* over 64 tiles wide */

static _Alignas(ARENA_ALIGNMENT) uint8_t memory[1 << 20];
static Cover cover;
static Patches patches;

static void open_screen(void)
{
    memset(memory, 0, sizeof memory);
    Arena arena = {memory, sizeof memory, 0};
    cover_init(&cover, &arena, WIDTH, HEIGHT);
    patches_init(&patches, &arena, &cover, true);
    ck_assert(!arena_overflowed(&arena));
    cover_open_all(&cover);
}

/* Corners on a tilted ellipse, which is often a sliver. */
static Shape random_shape(uint64_t *seed)
{
    Shape shape = {.count = random_between(seed, 3, 9), .margin = 12};
    double centre[2] = {random_real(seed, 1900, WIDTH), random_real(seed, 0, HEIGHT)};
    double radius[2] = {exp(random_real(seed, 0, 6)), exp(random_real(seed, -4, 4))};
    double tilt = pow(random_real(seed, -1.2, 1.2), 3);
    for (int i = 0; i < shape.count; i++) {
        double angle = -2 * M_PI * (i + random_real(seed, 0, 0.9)) / shape.count;
        double x = radius[0] * cos(angle);
        double y = radius[1] * sin(angle);
        shape.dots[i] = (Dot){(int32_t)lrint(ONE * (centre[0] + x * cos(tilt) - y * sin(tilt))),
                              (int32_t)lrint(ONE * (centre[1] + x * sin(tilt) + y * cos(tilt)))};
    }
    return shape;
}

/* How far a pixel is from the shape, in subpixels; 0 inside. */
static double distance_to(const Shape *shape, int x, int y)
{
    double least = INFINITY;
    bool inside = false;
    for (int i = 0; i < shape->count; i++) {
        Dot a = shape->dots[i];
        Dot b = shape->dots[(i + 1) % shape->count];
        double edge[2] = {b.x - a.x, b.y - a.y};
        double to[2] = {x * ONE - a.x, y * ONE - a.y};
        double along =
            (to[0] * edge[0] + to[1] * edge[1]) / (edge[0] * edge[0] + edge[1] * edge[1] + 1e-9);
        along = fmin(fmax(along, 0), 1);
        least = fmin(least, hypot(to[0] - along * edge[0], to[1] - along * edge[1]));
        inside ^= (a.y > y * ONE) != (b.y > y * ONE) && to[0] < to[1] * edge[0] / edge[1];
    }
    return inside ? 0 : least;
}

static bool bit_of(const Tile *tile, int x, int y)
{
    return tile->rows[y % BAND_HEIGHT] >> x % TILE_WIDTH & 1;
}

static bool is_open(int x, int y)
{
    return bit_of(&cover.tiles[y / BAND_HEIGHT * cover.columns + x / TILE_WIDTH], x, y);
}

/* Returns how many pixels the shape took. */
static uint32_t add(const Kernel *kernel, Shape *shape)
{
    patches_clear(&patches, &cover);
    if (!shape_measure(shape, cover.screen))
        return 0;
    Chain chains[2];
    scan_shape(shape, chains);
    kernel->cover(&cover, &patches, chains, shape->rect, 0);
    uint32_t taken = 0;
    for (int i = 0; i < patches.tile_count; i++)
        for (int row = 0; row < BAND_HEIGHT; row++)
            taken += __builtin_popcount(patches.tiles[i].rows[row]);
    return taken;
}

START_TEST(a_shape_takes_its_pixels_and_its_margin_only)
{
    uint64_t seed = 2;
    open_screen();
    for (int round = 0; round < 600; round++) {
        cover_open_all(&cover);
        Shape shape = random_shape(&seed);
        uint32_t taken = add(studio_kernel(_i), &shape);
        for (int y = shape.rect.top; y < shape.rect.bottom; y++) {
            for (int x = shape.rect.left; x < shape.rect.right; x++) {
                double distance = distance_to(&shape, x, y);
                if (is_open(x, y) ? distance < shape.margin - 2 : distance > 1.5 * shape.margin + 2)
                    ck_abort_msg("round %d: pixel %d %d is %.1f away", round, x, y, distance);
                taken -= !is_open(x, y);
            }
        }
        ck_assert_uint_eq(taken, 0);
    }
}
END_TEST

START_TEST(no_pixel_is_taken_twice_and_open_ones_are_found)
{
    const Kernel *kernel = studio_kernel(_i);
    uint64_t seed = 3;
    open_screen();
    uint32_t open = WIDTH * HEIGHT;
    for (int round = 0; round < 300; round++) {
        Shape shape = random_shape(&seed);
        open -= add(kernel, &shape);
        ck_assert_uint_eq(cover_count_open(&cover), open);

        int left = random_between(&seed, 1400, WIDTH - 1);
        int top = random_between(&seed, 0, HEIGHT - 1);
        Rect rect = {left, top, random_between(&seed, left + 1, WIDTH),
                     random_between(&seed, top + 1, HEIGHT)};
        Rect trimmed = cover_trim(&cover, rect);
        bool any = false;
        for (int y = rect.top; y < rect.bottom; y++) {
            for (int x = rect.left; x < rect.right; x++) {
                any |= is_open(x, y);
                if (is_open(x, y) && !rect_contains(trimmed, (Rect){x, y, x + 1, y + 1}))
                    ck_abort_msg("round %d: open pixel %d %d was trimmed", round, x, y);
            }
        }
        ck_assert_int_eq(kernel->any_open(&cover, rect), any);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_shape_takes_its_pixels_and_its_margin_only, 0,
                        studio_kernel_count());
    tcase_add_loop_test(tests, no_pixel_is_taken_twice_and_open_ones_are_found, 0,
                        studio_kernel_count());
}
