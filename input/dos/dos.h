/* The keyboard by INT 9 and the mouse by INT 33h, under DOS. */
#pragma once

#include <dpmi.h>

#include "input/dos/scan_codes.h"

typedef struct DosInput {
    __dpmi_paddr handler_before;
    ScanCodes codes;
    uint8_t next; /* the next byte to read in the interrupt handler's ring buffer */
    bool has_mouse;
} DosInput;

/* Hooks the keyboard interrupt, so that no key reaches the BIOS until dos_input_close(). Only one
 * DosInput may be open. */
void dos_input_open(DosInput *devices);
void dos_input_close(DosInput *devices);

void dos_input_read(DosInput *devices, Input *input);
