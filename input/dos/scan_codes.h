/* Decodes the scan codes (set 1) of a PC's keyboard controller into keys. */
#pragma once

#include "input/input.h"

/* Starts as all zero. */
typedef struct ScanCodes {
    bool is_down[KEYCODE_LIMIT];
    uint8_t prefix; /* the byte E0 or E1 if the last byte was that, or else 0 */
} ScanCodes;

/* Presses or releases a key that has no scan code, such as a mouse button. */
void scan_codes_set(ScanCodes *codes, Key key, bool is_down, Input *input);

/* Takes the next byte. Keys type what a US keyboard has on them. */
void scan_codes_take(ScanCodes *codes, uint8_t byte, Input *input);
