#include "app/dos/seat/machine.h"

#include <signal.h>
#include <stdlib.h>

#include "app/dos/os/clock.h"

static const int CRASHES[] = {SIGFPE, SIGILL, SIGSEGV, SIGABRT};
enum { CRASH_COUNT = sizeof CRASHES / sizeof *CRASHES };

/* Static, because a signal handler has no other way to find them. */
static Machine *taken;
static void (*handlers_before[CRASH_COUNT])(int);

/* The program's own handler, or else the C library's, then reports the crash in text mode. */
static void give_back_and_crash(int number)
{
    machine_give_back();
    raise(number);
}

bool machine_take(Machine *machine)
{
    static bool is_registered;
    if (!is_registered)
        is_registered = atexit(machine_give_back) == 0;
    for (int i = 0; i < CRASH_COUNT; i++)
        handlers_before[i] = signal(CRASHES[i], give_back_and_crash);
    taken = machine;
    dos_input_open(&machine->devices);
    pit_clock_start();
    if (vga_enter(&machine->vga))
        return true;
    machine_give_back();
    return false;
}

void machine_give_back(void)
{
    Machine *machine = taken;
    if (!machine)
        return;
    taken = NULL;
    for (int i = 0; i < CRASH_COUNT; i++)
        signal(CRASHES[i], handlers_before[i]);
    vga_leave(&machine->vga);
    pit_clock_stop();
    dos_input_close(&machine->devices);
}
