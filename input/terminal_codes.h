/* Turns the bytes that a terminal sends back into keys. Times are in milliseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "input/keys.h"

typedef struct Keystroke {
    Key key; /* KEYCODE_NONE if no key is complete, or it is not one that we know */
    bool shifted;
    bool is_status_report; /* not a key: the terminal's answer to ESC [ 5 n */
} Keystroke;

typedef enum DecoderState {
    DECODER_GROUND,
    DECODER_ESCAPE,   /* after ESC */
    DECODER_SEQUENCE, /* after ESC [ or ESC O */
    DECODER_FUNCTION, /* after ESC [ [, which starts F1 to F5 on the Linux console */
} DecoderState;

/* Starts as all zeros. */
typedef struct TerminalDecoder {
    DecoderState state;
    uint32_t numbers[2]; /* the sequence's first, and its last other one */
    bool past_first;
    int64_t fed_at;
} TerminalDecoder;

Keystroke terminal_decoder_feed(TerminalDecoder *decoder, uint8_t byte, int64_t now);

/* Call this when there is nothing more to read. An ESC that nothing has followed for a while is
 * the Esc key. */
Keystroke terminal_decoder_wait(TerminalDecoder *decoder, int64_t now);
