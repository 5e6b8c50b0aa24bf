/* How much stack the renderer's jobs use. They run on a painted stack, and the paint that is gone
 * afterwards is counted. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

enum { PAINT = 0xA5 };

static _Alignas(4096) uint8_t stack[8 * JOB_STACK_SIZE];

typedef struct Batch {
    JobFunction *function;
    void *context;
    int32_t count;
    size_t most_used; /* by any batch so far */
} Batch;

/* The sanitizer is off, since the measuring reads stack that is no longer in use. */
__attribute__((no_sanitize("address"))) static void *run_and_measure(void *shared)
{
    Batch *batch = shared;
    for (int32_t job = 0; job < batch->count; job++)
        batch->function(batch->context, job);
    const uint8_t *lowest = stack;
    while (*lowest == PAINT)
        lowest++;
    size_t used = (size_t)((uint8_t *)__builtin_frame_address(0) - lowest);
    batch->most_used = used > batch->most_used ? used : batch->most_used;
    return NULL;
}

static void run_on_painted_stack(void *shared, JobFunction *function, void *context, int32_t count)
{
    Batch *batch = shared;
    *batch = (Batch){function, context, count, batch->most_used};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, sizeof stack);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, &attributes, run_and_measure, batch), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

/* The deepest calls draw a translucent surface as spans: in a small frame, or where its blocks are
 * steep. */
START_TEST(a_job_keeps_to_its_stated_stack)
{
    static const int sizes[][2] = {{1920, 1080}, {FRAME_SIZE_LIMIT, 256}, {FRAME_SIZE_LIMIT, 512}};
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "light=30");
    map_text_room(&map, point_make(-512, -512, -64), point_make(512, 512, 64), "wall");
    map_text_entity(&map, "func_glass", NULL);
    map_text_box(&map, point_make(-512, -512, -4), point_make(512, 512, -2), "wall");
    map_text_entity(&map, "info_player_start", "origin=0 0 30");
    Baked room = baked_from_text(map.text);
    map_text_free(&map);

    memset(stack, PAINT, sizeof stack);
    Batch batch = {0};
    for (int kernel = 0; kernel < fixture_kernel_count(); kernel++) {
        RenderFixture fixture =
            fixture_open(&room.level, (RendererOptions){sizes[_i][0],
                                                        sizes[_i][1],
                                                        .kernel = fixture_kernel(kernel),
                                                        {run_on_painted_stack, &batch}});
        fixture.mover_positions[0] = FIXED16_ONE / 2;
        const Fixed16 half = FIXED16_ONE / 2;
        fixture_draw(&fixture,
                     &(View){.mover_positions = fixture.mover_positions,
                             .dynamic_lamps = &(DynamicLamp){.reach = FIXED16(500), .light = {99}},
                             .dynamic_lamp_count = 1,
                             .air = {FIXED16(0.1), .mist = half, .rain = half, .edge_fade = half}});
        fixture_close(&fixture);
    }
    printf("%dx%d: %zu KB of stack\n", sizes[_i][0], sizes[_i][1], batch.most_used >> 10);
    ck_assert_uint_gt(batch.most_used, sizes[_i][0]); /* so the paint does measure something */
    ck_assert_uint_le(batch.most_used, JOB_STACK_SIZE);
    baked_free(&room);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_job_keeps_to_its_stated_stack, 0, 3);
}
