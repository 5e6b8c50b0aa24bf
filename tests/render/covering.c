/* Scan conversion and covering, against the plain definition of a convex polygon. */
#include <math.h>
#include <string.h>

#include "render/cover/coverage.h"
#include "render/cover/scan_convert.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

/* The screen is over 64 tiles wide, and its last band is not whole. */
enum { WIDTH = 2101, HEIGHT = 37, ONE = 1 << SUBPIXEL_BITS };

static _Alignas(ARENA_ALIGNMENT) uint8_t memory[1 << 20];
static CoverageBuffer cover;
static PatchList patches;

static bool given[HEIGHT][WIDTH]; /* some patch has the pixel */

static void open_all(void)
{
    cover_open_all(&cover);
    memset(given, 0, sizeof given);
}

/* Tests the tile mask with the named kernel, or the span buffer if no kernel is named. */
static void open_screen(void)
{
    const Kernel *kernel = fixture_named_kernel();
    memset(memory, 0, sizeof memory);
    Arena arena = {memory, sizeof memory, 0};
    cover_init(&cover, &arena, kernel ? &cover_by_tiles : &cover_by_spans, kernel, WIDTH, HEIGHT);
    patches_init(&patches, &arena, &cover, 1024);
    ck_assert(!arena_overflowed(&arena));
    open_all();
}

/* Corners on a tilted ellipse, which is often a sliver. */
static ScreenPolygon random_polygon(uint64_t *seed)
{
    ScreenPolygon polygon = {.count = random_between(seed, 3, 9), .margin = 12};
    double centre[2] = {random_real(seed, 1900, WIDTH), random_real(seed, 0, HEIGHT)};
    double radius[2] = {exp(random_real(seed, 0, 6)), exp(random_real(seed, -4, 4))};
    double tilt = pow(random_real(seed, -1.2, 1.2), 3);
    for (int i = 0; i < polygon.count; i++) {
        double angle = -2 * M_PI * (i + random_real(seed, 0, 0.9)) / polygon.count;
        double x = radius[0] * cos(angle);
        double y = radius[1] * sin(angle);
        polygon.vertices[i] =
            (ScreenVertex){(int32_t)lrint(ONE * (centre[0] + x * cos(tilt) - y * sin(tilt))),
                           (int32_t)lrint(ONE * (centre[1] + x * sin(tilt) + y * cos(tilt)))};
    }
    return polygon;
}

/* How far a pixel is from the polygon, in subpixels; 0 inside. */
static double distance_to(const ScreenPolygon *polygon, int x, int y)
{
    double least = INFINITY;
    bool inside = false;
    for (int i = 0; i < polygon->count; i++) {
        ScreenVertex a = polygon->vertices[i];
        ScreenVertex b = polygon->vertices[(i + 1) % polygon->count];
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

static bool is_open(int x, int y)
{
    return !given[y][x];
}

static uint32_t give(const Tile *tile, int left, int top)
{
    uint32_t count = 0;
    for (int row = 0; row < BAND_HEIGHT; row++) {
        for (uint32_t bits = tile->rows[row]; bits; bits &= bits - 1, count++) {
            if (given[top + row][left + __builtin_ctz(bits)])
                ck_abort_msg("a pixel of row %d was taken twice", top + row);
            given[top + row][left + __builtin_ctz(bits)] = true;
        }
    }
    return count;
}

/* Returns how many pixels the polygon took. */
static uint32_t add(ScreenPolygon *polygon)
{
    patches_clear(&patches, &cover);
    if (!polygon_measure(polygon, cover.screen))
        return 0;
    EdgeChain chains[2];
    scan_polygon(polygon, chains);
    cover.method->take(&cover, &patches, chains, polygon->rect, 0);
    uint32_t taken = 0;
    for (int band = 0; band < cover.bands; band++) {
        if (patches.first[band] == NO_PATCH)
            continue;
        const ScreenPatch *patch = &patches.patches[patches.first[band]];
        for (int i = 0; i < patch->tile_count; i++) {
            const Tile tile = cover.method->patch_tile(&patches, patch, i);
            const int left = patch_column(&patches, patch, i) * TILE_WIDTH;
            taken += give(&tile, left, band * BAND_HEIGHT);
            for (int row = 0, x = i % TILE_WIDTH; row < BAND_HEIGHT; row++)
                if (cover.method->patch_has_pixel(&patches, patch, left + x, row) !=
                    (tile.rows[row] >> x & 1))
                    ck_abort_msg("the patch and its tile differ at %d %d", left + x, row);
        }
    }
    return taken;
}

START_TEST(a_polygon_takes_its_pixels_and_its_margin_only)
{
    uint64_t seed = 2;
    open_screen();
    for (int round = 0; round < 600; round++) {
        open_all();
        ScreenPolygon polygon = random_polygon(&seed);
        uint32_t taken = add(&polygon);
        for (int y = polygon.rect.top; y < polygon.rect.bottom; y++) {
            for (int x = polygon.rect.left; x < polygon.rect.right; x++) {
                double distance = distance_to(&polygon, x, y);
                if (is_open(x, y) ? distance < polygon.margin - 2
                                  : distance > 1.5 * polygon.margin + 2)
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
    open_screen();
    uint64_t seed = 3;
    uint32_t open = WIDTH * (uint32_t)HEIGHT;
    for (int round = 0; round < 300; round++) {
        ScreenPolygon polygon = random_polygon(&seed);
        open -= add(&polygon);
        ck_assert_uint_eq(cover.method->count_open(&cover), open);

        int left = random_between(&seed, 1400, WIDTH - 1);
        int top = random_between(&seed, 0, HEIGHT - 1);
        Rect rect = {left, top, random_between(&seed, left + 1, WIDTH),
                     random_between(&seed, top + 1, HEIGHT)};
        Rect trimmed = cover.method->trim(&cover, rect);
        bool any = false;
        for (int y = rect.top; y < rect.bottom; y++) {
            for (int x = rect.left; x < rect.right; x++) {
                any |= is_open(x, y);
                if (is_open(x, y) && !rect_contains(trimmed, (Rect){x, y, x + 1, y + 1}))
                    ck_abort_msg("round %d: open pixel %d %d was trimmed", round, x, y);
            }
        }
        ck_assert_int_eq(cover_any_open(&cover, rect), any);
    }
}
END_TEST

START_TEST(pixels_that_are_given_back_leave_no_trace)
{
    open_screen();
    uint64_t seed = 4;
    uint32_t open = WIDTH * (uint32_t)HEIGHT;
    for (int round = 0; round < 300; round++) {
        const int32_t open_count = cover.open_count;
        ScreenPolygon polygon = random_polygon(&seed);
        memset(given, 0, sizeof given);
        uint32_t taken = add(&polygon);
        if (round % 4 == 0) {
            open -= taken;
        } else if (taken) {
            cover_open_patches(&cover, &patches, polygon.rect, 0, false);
            ck_assert_int_eq(patches.count + patches.item_count, 0);
            ck_assert_int_eq(cover.open_count, open_count);
        }
        ck_assert_uint_eq(cover.method->count_open(&cover), open);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    fixture_named_kernel();
    tcase_add_test(tests, a_polygon_takes_its_pixels_and_its_margin_only);
    tcase_add_test(tests, no_pixel_is_taken_twice_and_open_ones_are_found);
    tcase_add_test(tests, pixels_that_are_given_back_leave_no_trace);
}
