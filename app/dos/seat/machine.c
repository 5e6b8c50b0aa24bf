#include "app/dos/seat/machine.h"

#include <signal.h>
#include <stdlib.h>

#include "app/commands/options.h"
#include "app/dos/os/clock.h"
#include "app/platform/message.h"

static Machine *taken; /* for the handler of a crash */

static void on_crash(int number)
{
    machine_give_back();
    message_error("stopped by %s, which is a bug", number == SIGFPE   ? "a failed division"
                                                   : number == SIGILL ? "an unknown instruction"
                                                                      : "a stray address");
    exit(STATUS_FAILED);
}

bool machine_take(Machine *machine)
{
    signal(SIGFPE, on_crash);
    signal(SIGILL, on_crash);
    signal(SIGSEGV, on_crash);
    taken = machine;
    dos_input_open(&machine->devices);
    clock_start();
    if (vga_enter(&machine->vga))
        return true;
    machine_give_back();
    message_error("the card refused video mode %xh; it takes a VGA", (unsigned)machine->vga.mode);
    return false;
}

void machine_give_back(void)
{
    Machine *machine = taken;
    if (!machine)
        return;
    taken = NULL;
    vga_leave(&machine->vga);
    clock_stop();
    dos_input_close(&machine->devices);
}
