/* The PC's screen, keyboard and timer, taken from DOS and given back together, even at exit() or a
 * crash. Nothing may be printed in between. */
#pragma once

#include "input/dos/dos.h"
#include "render/display/vga/vga.h"

typedef struct Machine {
    Vga vga;
    DosInput devices;
} Machine;

/* `vga` must have been chosen. Returns false if the card refuses its mode, and then DOS has
 * everything. */
bool machine_take(Machine *machine);

/* Does nothing if DOS has everything already. */
void machine_give_back(void);
