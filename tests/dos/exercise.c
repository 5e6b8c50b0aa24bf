/* EXERCISE.EXE: does under DOS what KINLAMP.EXE cannot be asked to, and prints what happened. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/dos/os/clock.h"
#include "app/dos/platform/memory.h"
#include "app/dos/seat/machine.h"
#include "app/dos/viewer/crash.h"
#include "app/library/kinlamp.h"

static Machine machine;

static void take_machine(void)
{
    if (vga_choose(&machine.vga, VGA_WIDTH, VGA_HEIGHT) || !machine_take(&machine))
        exit(2);
}

/* Of any length, and often all ones or nearly. */
static uint64_t random_number(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    uint64_t bits = *seed >> 40 & 3 ? *seed : ~(*seed >> 45 & 3);
    return (bits | (uint64_t)1 << 63) >> (*seed >> 52 & 63);
}

static void divide(void)
{
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        uint64_t a = random_number(&seed), b = random_number(&seed);
        int64_t c = (int64_t)(i & 1 ? -a : a) / 2, d = (int64_t)(i & 2 ? -b : b);
        printf("%llu %llu %llu %llu %lld %lld %lld %lld\n", a, b, a / b, a % b, c, d, c / d, c % d);
    }
}

/* Reads the clock for 36 frames of the VGA, which has a crystal of its own. */
static void keep_time(void)
{
    take_machine();
    vga_wait_for_retrace();
    uint64_t start = pit_clock_now();
    for (int i = 0; i < 36; i++)
        vga_wait_for_retrace();
    uint64_t end = pit_clock_now(), longest = 0;
    for (uint64_t before = end, now; before < end + (end - start); before = now) {
        now = pit_clock_now();
        longest = now - before > longest ? now - before : longest;
    }
    machine_give_back();
    printf("%" PRIu64 " %" PRIu64 "\n", end - start, longest);
}

static Arena create_filled(size_t size)
{
    Arena arena;
    if (!memory_create_arena(&arena, size))
        exit(2);
    memset(arena.memory, 1, size);
    return arena;
}

static void check_and_destroy(Arena *arena)
{
    for (size_t i = 0; i < arena->size; i++)
        if (arena->memory[i] != 1)
            exit(3);
    memory_destroy_arena(arena);
}

/* Uses memory as a walk from level to level does, and prints the size of each cache in KB. */
static void change_levels(void)
{
    enum { LEVEL_SIZE = 1000000 };
    Arena level = create_filled(LEVEL_SIZE);
    for (int i = 0; i < 4; i++) {
        Arena cache = create_filled(allocator_available(SIZE_MAX));
        printf("%zu\n", cache.size / 1024);
        check_and_destroy(&cache);
        Arena next = create_filled(LEVEL_SIZE + i);
        check_and_destroy(&level);
        level = next;
    }
}

/* Ends the program in the way that `how` names, with no call to kl_screen_close(). */
static int end_with_screen_open(const char *how)
{
    if (!kl_screen_open(NULL, NULL))
        return 2;
    if (strcmp(how, "exit") == 0)
        exit(7);
    if (strcmp(how, "abort") == 0)
        abort();
    if (strcmp(how, "bad-selector") == 0)
        __asm__ volatile("mov %0, %%fs" : : "r"(0xFFF7));
    if (strcmp(how, "divide-by-zero") == 0)
        __asm__ volatile("divl %0" : : "c"(0) : "eax", "edx");
    return 8;
}

int main(int argc, char **argv)
{
    if (strcmp(argv[1], "divide") == 0) {
        divide();
    } else if (strcmp(argv[1], "time") == 0) {
        keep_time();
    } else if (strcmp(argv[1], "change-levels") == 0) {
        change_levels();
    } else if (strcmp(argv[1], "with-screen") == 0) {
        if (argc > 3)
            crash_report_begin();
        return end_with_screen_open(argv[2]);
    } else {
        for (int i = 1; i < argc; i++)
            printf("[%s]\n", argv[i]);
    }
    return 0;
}
