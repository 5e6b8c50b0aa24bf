/* Prints this machine's yardstick: the milliseconds that one plain 1920x1080
 * palette-to-XRGB loop takes, best of 200. A frame time divided by it can be compared
 * between runs on a noisy machine. It is built with -O2 -fno-tree-vectorize. */
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { PIXELS = 1920 * 1080, RUNS = 200 };

static uint8_t indexed[PIXELS];
static uint32_t palette[256], xrgb[PIXELS];

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

int main(void)
{
    for (uint32_t i = 0; i < 256; i++)
        palette[i] = i * 0x010307;
    for (uint32_t i = 0; i < PIXELS; i++)
        indexed[i] = (uint8_t)((i / 3 * 2654435761U) >> 24);

    double best = 1e9;
    for (int run = 0; run < RUNS; run++) {
        double start = now_ms();
#pragma GCC unroll 8
        for (int i = 0; i < PIXELS; i++)
            xrgb[i] = palette[indexed[i]];
        __asm__ volatile("" : : "r"(xrgb) : "memory");
        double spent = now_ms() - start;
        best = spent < best ? spent : best;
    }
    printf("%.4f\n", best);
    return 0;
}
