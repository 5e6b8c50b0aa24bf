/* A clock for `bench` over 200 views, put in by the linker's --wrap. View N (from 1) takes 3N, N
 * and 2N milliseconds in the three passes, and a whole second goes by between frames. */
#include <stdint.h>

enum { VIEWS = 200 };

uint64_t fake_nanoseconds(void) __asm__("__wrap_platform_nanoseconds");

uint64_t fake_nanoseconds(void)
{
    static const uint64_t factors[] = {3, 1, 2};
    static uint64_t calls, milliseconds;
    uint64_t frame = calls / 2;
    milliseconds += calls++ % 2 ? (frame % VIEWS + 1) * factors[frame / VIEWS % 3] : 1000;
    return milliseconds * 1000000;
}
