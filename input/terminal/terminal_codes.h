/* Decodes the escape sequences that a terminal sends into keys, and into answers about what it can
 * do. It reads both the old sequences and kitty's keyboard protocol. Times are in milliseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "input/keys.h"

/* Only kitty's protocol reports repeats and releases. */
typedef enum StrokeKind { STROKE_PRESS, STROKE_REPEAT, STROKE_RELEASE } StrokeKind;

typedef struct Keystroke {
    Key key;    /* KEYCODE_NONE if no key is complete, or it is not one that we know */
    char typed; /* a character as in TickInput, or 0 */
    StrokeKind kind;
    bool shifted;
    bool follows_escape;   /* an ESC byte came just before it */
    bool may_have_alt;     /* the ESC came in the same read, as for a key with Alt */
    char control;          /* c or z with Ctrl, which under kitty's protocol send no signal; or 0 */
    bool is_status_report; /* not a key: the terminal's answer to ESC [ 5 n */
    bool is_focus_lost;    /* not a key: releases will now go to another window */
} Keystroke;

/* What the terminal has said of itself. A number is 0 if it has not said. */
typedef struct TerminalTraits {
    uint32_t attribute_reports; /* answers to ESC [ c, which every terminal gives */
    bool has_kitty_keys, has_releases, has_kitty_graphics, has_sixel;
    uint32_t cell_width, cell_height; /* in pixels */
    uint32_t sixel_colours, sixel_width;
} TerminalTraits;

typedef enum DecoderState {
    DECODER_GROUND,
    DECODER_ESCAPE,   /* after ESC */
    DECODER_SEQUENCE, /* after ESC [ or ESC O */
    DECODER_FUNCTION, /* after ESC [ [, which starts F1 to F5 on the Linux console */
    DECODER_STRING,   /* after ESC _, until the next ESC */
} DecoderState;

enum { SEQUENCE_FIELD_LIMIT = 16, SEQUENCE_PART_LIMIT = 4 };

/* The parameters of a control sequence. Semicolons divide its fields, and colons their parts. The
 * last field and the last part take any overflow. */
typedef struct ControlSequence {
    uint32_t numbers[SEQUENCE_FIELD_LIMIT][SEQUENCE_PART_LIMIT];
    int field, part;
    bool is_answer; /* it starts with a question mark */
    uint32_t tail;  /* a string's last four bytes */
} ControlSequence;

/* Starts as all zeros. */
typedef struct TerminalDecoder {
    DecoderState state;
    ControlSequence sequence;
    int64_t fed_at;
    TerminalTraits traits;
} TerminalDecoder;

Keystroke terminal_decoder_feed(TerminalDecoder *decoder, uint8_t byte, int64_t now);

/* Call this when there is nothing more to read. An ESC that nothing has followed for a while is
 * the Esc key. */
Keystroke terminal_decoder_wait(TerminalDecoder *decoder, int64_t now);
