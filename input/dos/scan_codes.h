/* The bytes that a PC's keyboard controller gives, as keys. */
#pragma once

#include "input/input.h"

/* Starts as all zero. */
typedef struct ScanCodes {
    bool is_down[KEYCODE_LIMIT];
    uint8_t prefix; /* E0 or E1, if one came before */
} ScanCodes;

/* For what has no scan code, such as a mouse button. */
void scan_codes_set(ScanCodes *codes, Key key, bool is_down, Input *input);

/* Takes the next byte. Keys type what a US keyboard has on them. */
void scan_codes_take(ScanCodes *codes, uint8_t byte, Input *input);
