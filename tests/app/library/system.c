/* The library's calls that use the system: its allocator, kl_level_load() and the thread pool. */
#include <string.h>

#include "app/library/kinlamp.h"
#include "tests/support/baked.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

enum { WIDTH = 320, HEIGHT = 200 };

typedef struct Indexed {
    uint8_t pixels[WIDTH * HEIGHT];
} Indexed;

/* Prefaulting comes between two frames, so that the second would show any harm to the cache. */
static Indexed draw_start(const kl_level *level, kl_jobs jobs, bool prefaults)
{
    Indexed frame;
    kl_world *world = kl_world_create(level, NULL, NULL);
    kl_renderer *renderer =
        kl_renderer_create(world, &(kl_renderer_def){WIDTH, HEIGHT, .jobs = jobs}, NULL);
    const kl_view view = kl_world_view(world, kl_level_describe(level).start, KL_ONE);
    ck_assert_int_eq(kl_draw(renderer, &view, NULL), KL_OK);
    if (prefaults)
        kl_renderer_prefault(renderer, true);
    ck_assert_int_eq(kl_draw(renderer, &view, &(kl_target){frame.pixels, 0, KL_INDEXED}), KL_OK);
    kl_renderer_destroy(renderer);
    kl_world_destroy(world);
    return frame;
}

START_TEST(a_loaded_level_outlives_its_file_and_draws_alike_on_a_pool)
{
    Baked baked = baked_from_file("support/room.map");
    Scratch scratch = scratch_create();
    kl_error error = {KL_ERROR_DATA, "stale"};
    kl_level *loaded = kl_level_load(
        scratch_write(&scratch, "a level", baked.file.bytes, baked.file.size), &error);
    ck_assert_int_eq(error.status, KL_OK);
    scratch_write(&scratch, "a level", "x", 1);
    kl_level *opened =
        kl_level_open(baked.file.bytes, baked.file.size, kl_system_allocator(), NULL);

    kl_jobs jobs;
    ck_assert_int_eq(kl_threads_start(&jobs, 3), 3);
    const Indexed ours = draw_start(loaded, jobs, true);
    const Indexed expected = draw_start(opened, (kl_jobs){0}, false);
    ck_assert(memcmp(&ours, &expected, sizeof ours) == 0);
    ck_assert(memcmp(ours.pixels, ours.pixels + 1, sizeof ours - 1) != 0);

    kl_threads_stop(&jobs);
    kl_level_destroy(opened);
    kl_level_destroy(loaded);
    scratch_remove(&scratch);
    baked_free(&baked);
}
END_TEST

START_TEST(each_failure_to_load_has_its_status)
{
    kl_error error;
    ck_assert(!kl_level_load(NULL, &error) && error.status == KL_ERROR_ARGUMENT);
    ck_assert(!kl_level_load("no such file.kin", &error) && error.status == KL_ERROR_SYSTEM);
    ck_assert(!kl_level_load("support/room.map", &error) && error.status == KL_ERROR_DATA);
    ck_assert(!kl_level_load("support/room.map", NULL) && !kl_level_load(NULL, NULL));
}
END_TEST

START_TEST(memory_is_zeroed_and_aligned_or_else_refused)
{
    const kl_allocator *allocator = kl_system_allocator();
    uint64_t seed = 1;
    for (int i = 0; i < 50; i++) {
        const size_t size = random_between(&seed, 1, 1 << random_between(&seed, 0, 24));
        uint8_t *memory = allocator->allocate(allocator->context, size);
        ck_assert(memory && (uintptr_t)memory % 64 == 0 && !memory[0] && !memory[size - 1]);
        memory[0] = memory[size - 1] = 1;
        allocator->release(allocator->context, memory, size);
    }
    ck_assert_ptr_null(allocator->allocate(allocator->context, SIZE_MAX));
    ck_assert_ptr_null(allocator->allocate(allocator->context, SIZE_MAX / 2 - 1));
}
END_TEST

START_TEST(wrong_arguments_start_no_threads)
{
    kl_jobs jobs;
    ck_assert_int_eq(kl_threads_start(NULL, 2), 1);
    ck_assert_int_eq(kl_threads_start(&jobs, -5), 1);
    ck_assert(!jobs.run);
    ck_assert_int_eq(kl_threads_start(&jobs, 2), 2);
    kl_threads_stop(&jobs);
    ck_assert(!jobs.run && !jobs.pool);
    kl_threads_stop(&jobs);
    kl_threads_stop(NULL);
    kl_renderer_prefault(NULL, true);
    kl_renderer_prefault(NULL, false);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_loaded_level_outlives_its_file_and_draws_alike_on_a_pool);
    tcase_add_test(tests, each_failure_to_load_has_its_status);
    tcase_add_test(tests, memory_is_zeroed_and_aligned_or_else_refused);
    tcase_add_test(tests, wrong_arguments_start_no_threads);
}
