/* Targets, the overlay and threads, through kinlamp.h. */
#include <pthread.h>

#include "data/math/hash.h"
#include "tests/app/library/workshop_fixture.h"

enum { BLANK = 0xEE };

static kl_view view_at_start(kl_world *world)
{
    return kl_world_view(world, kl_level_describe(shop.level).start, KL_ONE);
}

START_TEST(a_target_of_any_pitch_gets_the_frame_and_nothing_else)
{
    const kl_cpu cpu = _i;
    const kl_view view = view_at_start(shop.world);
    uint64_t seed = _i;
    for (int round = 0; round < 12; round++) {
        const int width = random_between(&seed, 2, 300), height = random_between(&seed, 2, 300);
        const size_t depth = round % 2 ? 1 : 4, lead = depth * random_between(&seed, 0, 17);
        const size_t pitch = depth * (width + random_between(&seed, 0, 9)),
                     size = lead + pitch * height;
        uint8_t *bytes = memset(malloc(size), BLANK, size),
                *expected = memset(malloc(size), BLANK, size);
        kl_renderer *renderer =
            kl_renderer_create(shop.world, &(kl_renderer_def){width, height, .cpu = cpu}, NULL);
        assert_ok(kl_draw(renderer, &view,
                          &(kl_target){bytes + lead, pitch, depth == 1 ? KL_INDEXED : KL_XRGB}));
        const kl_frame frame = kl_renderer_frame(renderer);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                const uint8_t index = frame.pixels[y * frame.pitch + x];
                const uint32_t pixel = depth == 1 ? index : frame.palette[index];
                memcpy(expected + lead + y * pitch + x * depth, &pixel, depth);
            }
        ck_assert(memcmp(bytes, expected, size) == 0);
        kl_renderer_destroy(renderer);
        free(bytes);
        free(expected);
    }
}
END_TEST

START_TEST(the_overlay_is_drawn_in_order_and_for_one_frame)
{
    enum { WIDTH = 64, HEIGHT = 48 };
    static uint32_t plain[HEIGHT][WIDTH], pixels[HEIGHT][WIDTH];
    static const uint32_t PICTURE[] = {0xFFFFFFFF, 0x00FFFFFF, 0x7FFFFFFF, 0x80000000 | KL_AMBER};
    kl_renderer *renderer =
        kl_renderer_create(shop.world, &(kl_renderer_def){.width = WIDTH, .height = HEIGHT}, NULL);
    const kl_view view = view_at_start(shop.world);
    assert_ok(kl_draw(renderer, &view, &(kl_target){.pixels = plain}));
    assert_ok(kl_overlay_box(renderer, -5, 10, 25, 30, KL_GREY));
    assert_ok(kl_overlay_picture(renderer, -1, 13, 3, &(kl_picture){PICTURE, 2, 2}));
    assert_ok(kl_overlay_text(renderer, 30, 2, 2, KL_WHITE, "\n -"));
    assert_ok(kl_draw(renderer, &view, &(kl_target){.pixels = pixels}));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const bool is_dash = x >= 30 + 2 * (KL_FONT_WIDTH + 1) &&
                                 x < 30 + 2 * (KL_FONT_WIDTH + 5) &&
                                 y / 2 == 1 + KL_FONT_HEIGHT + 3;
            ck_assert_uint_eq(pixels[y][x], is_dash || (x < 2 && y >= 13 && y < 16) ? KL_WHITE
                                            : x >= 2 && x < 5 && y >= 16 && y < 19  ? KL_AMBER
                                            : x < 20 && y >= 10 && y < 40           ? KL_GREY
                                                                                    : plain[y][x]);
        }
    assert_ok(kl_draw(renderer, &view, &(kl_target){.pixels = pixels}));
    ck_assert_mem_eq(pixels, plain, sizeof plain);
    kl_renderer_destroy(renderer);
}
END_TEST

static double mean_red(kl_renderer *renderer, kl_view view)
{
    assert_ok(kl_draw(renderer, &view, NULL));
    const kl_frame frame = kl_renderer_frame(renderer);
    double sum = 0;
    for (int y = 0; y < frame.height; y++)
        for (int x = 0; x < frame.width; x++)
            sum += frame.palette[frame.pixels[y * frame.pitch + x]] >> 16;
    return sum / frame.width / frame.height;
}

START_TEST(lamps_and_lights_show_in_the_next_frame)
{
    kl_renderer *renderer = kl_renderer_create(shop.world, NULL, NULL);
    const int32_t west = kl_lamp_find(shop.world, KL_NONE, "west");
    kl_view view = view_at_start(shop.world);
    const double lit = mean_red(renderer, view);
    assert_ok(kl_lamp_set(shop.world, west, 0));
    ck_assert_double_lt(mean_red(renderer, view), lit / 4);
    kl_view_add_light(&view,
                      (kl_light){view.eye.position, .reach = KL_FIXED(900), .colour = {400}});
    ck_assert_double_gt(mean_red(renderer, view), lit / 2);
    assert_ok(kl_lamp_set(shop.world, west, KL_ONE));
    ck_assert_double_eq(mean_red(renderer, view_at_start(shop.world)), lit);
    kl_renderer_destroy(renderer);
}
END_TEST

/* `argument` holds a seed, and is given a hash of every frame. */
static void *play(void *argument)
{
    uint64_t *state = argument;
    uint32_t hash = 0;
    kl_world *world = kl_world_create(shop.level, NULL, NULL);
    kl_renderer *renderer =
        kl_renderer_create(world, &(kl_renderer_def){.width = 160, .height = 260}, NULL);
    kl_body body = kl_body_create(world, NULL);
    kl_mover_open(world, 0);
    for (int frame = 0; frame < 60; frame++) {
        const kl_move move = {KL_MOVE_FORWARD, .turn = random_between(state, -KL_ONE, KL_ONE)};
        for (int tick = 0; tick < 10; tick++) {
            kl_body_move(world, body, &move);
            kl_world_step(world);
        }
        kl_lamp_set(world, 0, random_between(state, 0, KL_ONE));
        const kl_view view = kl_world_view(world, kl_body_eye(world, body, KL_ONE), KL_ONE);
        kl_draw(renderer, &view, NULL);
        const kl_frame drawn = kl_renderer_frame(renderer);
        for (int y = 0; y < drawn.height; y++)
            hash = hash_bytes(hash, drawn.pixels + y * drawn.pitch, drawn.width);
    }
    kl_renderer_destroy(renderer);
    kl_world_destroy(world);
    *state = hash;
    return NULL;
}

START_TEST(two_worlds_run_in_two_threads_as_each_does_alone)
{
    uint64_t alone[2] = {1, 2}, together[2] = {1, 2};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        play(&alone[i]);
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, play, &together[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    ck_assert_uint_ne(alone[0], alone[1]);
    ck_assert_mem_eq(together, alone, sizeof alone);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_shop, close_shop);
    tcase_add_test(tests, the_overlay_is_drawn_in_order_and_for_one_frame);
    tcase_add_test(tests, lamps_and_lights_show_in_the_next_frame);
    tcase_add_test(tests, two_worlds_run_in_two_threads_as_each_does_alone);
    for (kl_cpu cpu = KL_CPU_SCALAR; cpu <= KL_CPU_NEON; cpu++)
        if (kl_cpu_supports(cpu))
            tcase_add_loop_test(tests, a_target_of_any_pitch_gets_the_frame_and_nothing_else, cpu,
                                cpu + 1);
}
