/* The keyboard by INT 9 and the mouse by INT 33h, under DOS. */
#pragma once

#include <dpmi.h>

#include "input/dos/scan_codes.h"

typedef struct DosInput {
    __dpmi_paddr handler_before;
    ScanCodes codes;
    uint8_t next; /* in the handler's ring */
    bool has_mouse;
} DosInput;

/* While it is open, no key reaches the BIOS. Only one may be. */
void dos_input_open(DosInput *devices);
void dos_input_close(DosInput *devices);

void dos_input_read(DosInput *devices, Input *input);
