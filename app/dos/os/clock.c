#include "app/dos/os/clock.h"

#include <pc.h>
#include <sys/movedata.h>

enum { COUNTER = 0x40, CONTROL = 0x43, LATCH = 0, BIOS_TICKS = 0x46C, TICKS_A_DAY = 0x1800B0 };

/* The BIOS's square wave counts down twice a tick, so its count is no use as a time. Both modes
 * interrupt 18.2 times a second, and so DOS keeps the time of day. */
enum { RATE_GENERATOR = 0x34, SQUARE_WAVE = 0x36, COUNTS_A_TICK = 65536 };

/* The chip counts at 105 / 88 MHz, so 21 counts take 17600 nanoseconds. */
enum { NANOSECONDS = 17600, COUNTS = 21 };

static uint32_t last_reading; /* of the BIOS's ticks */
static uint64_t ticks, last_counts;

static void set_mode(uint8_t mode)
{
    outportb(CONTROL, mode);
    outportb(COUNTER, 0);
    outportb(COUNTER, 0);
}

static uint32_t read_ticks(void)
{
    uint32_t reading;
    dosmemget(BIOS_TICKS, sizeof reading, &reading);
    return reading;
}

/* Waits for the next tick of the BIOS, since the chip's new mode may take effect only then. */
void pit_clock_start(void)
{
    set_mode(RATE_GENERATOR);
    for (uint32_t first = read_ticks(); (last_reading = read_ticks()) == first;)
        continue;
    ticks = last_counts / COUNTS_A_TICK + 1;
}

void pit_clock_stop(void)
{
    set_mode(SQUARE_WAVE);
}

uint64_t pit_clock_now(void)
{
    uint32_t reading;
    uint16_t left; /* counts until the next tick */
    do {
        reading = read_ticks();
        outportb(CONTROL, LATCH);
        left = inportb(COUNTER);
        left |= inportb(COUNTER) << 8;
    } while (reading != read_ticks());
    ticks += (reading + TICKS_A_DAY - last_reading) % TICKS_A_DAY;
    last_reading = reading;

    uint64_t counts = ticks * COUNTS_A_TICK + (uint16_t)-left;
    if (counts + COUNTS_A_TICK / 2 < last_counts) /* the count has wrapped; its tick is pending */
        counts += COUNTS_A_TICK;
    if (counts > last_counts)
        last_counts = counts;
    return last_counts * NANOSECONDS / COUNTS;
}
