/* The PC's screen, keyboard and timer, taken from DOS and given back together, even at a crash.
 * Nothing may be printed in between. */
#pragma once

#include "input/dos/dos.h"
#include "render/display/vga/vga.h"

typedef struct Machine {
    Vga vga;
    DosInput devices;
} Machine;

/* `vga` must have been chosen. On failure it prints the error, and DOS has everything. */
bool machine_take(Machine *machine);
void machine_give_back(void);
