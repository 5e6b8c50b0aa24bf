#include "input/terminal_codes.h"

#include <stddef.h>

enum {
    ESC = 0x1b,
    ESCAPE_WAIT = 100,    /* longer than a link is likely to pause inside a sequence */
    SEQUENCE_WAIT = 1000, /* Alt+[ starts one that never ends */
};

/* The rows of a US keyboard. Each key's number is one more than that of the key to its left. */
static const struct {
    Key first;
    const char *plain, *shifted;
} ROWS[] = {
    {KEYCODE_1, "1234567890-=", "!@#$%^&*()_+"},
    {KEYCODE_Q, "qwertyuiop[]", "QWERTYUIOP{}"},
    {KEYCODE_A, "asdfghjkl;'`", "ASDFGHJKL:\"~"},
    {KEYCODE_BACKSLASH, "\\zxcvbnm,./", "|ZXCVBNM<>?"},
    {KEYCODE_SPACE, " ", " "},
};

static Keystroke character_key(uint8_t character)
{
    for (size_t row = 0; row < sizeof ROWS / sizeof *ROWS; row++)
        for (int i = 0; ROWS[row].plain[i]; i++)
            if (ROWS[row].plain[i] == character || ROWS[row].shifted[i] == character)
                return (Keystroke){.key = ROWS[row].first + i,
                                   .shifted = ROWS[row].plain[i] != character};
    return (Keystroke){0};
}

static Key sequence_key(uint32_t number, uint8_t final)
{
    static const Key ARROWS[] = {KEYCODE_UP, KEYCODE_DOWN, KEYCODE_RIGHT, KEYCODE_LEFT};
    if (final >= 'A' && final <= 'D')
        return ARROWS[final - 'A'];
    if (final != '~')
        return KEYCODE_NONE;
    return number == 5    ? KEYCODE_PAGE_UP
           : number == 6  ? KEYCODE_PAGE_DOWN
           : number == 24 ? KEYCODE_F12
                          : KEYCODE_NONE;
}

static Keystroke continue_sequence(TerminalDecoder *decoder, uint8_t byte)
{
    uint32_t *number = &decoder->numbers[decoder->past_first];
    if (byte >= '0' && byte <= '9') {
        *number = *number * 10 + (byte - '0');
    } else if (byte == ';') {
        decoder->past_first = true;
        decoder->numbers[1] = 0;
    } else if (byte == '[') {
        decoder->state = DECODER_FUNCTION;
    } else if (byte >= '@' || byte == '$') { /* rxvt ends shifted keys with a dollar */
        decoder->state = DECODER_GROUND;
        uint32_t modifiers = decoder->numbers[1]; /* 1 more than a set of bits, Shift the lowest */
        return (Keystroke){.key = sequence_key(decoder->numbers[0], byte),
                           .shifted = modifiers > 0 && modifiers % 2 == 0,
                           .is_status_report = byte == 'n'};
    }
    return (Keystroke){0};
}

Keystroke terminal_decoder_feed(TerminalDecoder *decoder, uint8_t byte, int64_t now)
{
    DecoderState state = decoder->state;
    decoder->fed_at = now;
    if (byte == ESC) {
        *decoder = (TerminalDecoder){.state = DECODER_ESCAPE, .fed_at = now};
        return (Keystroke){.key = state == DECODER_ESCAPE ? KEYCODE_ESCAPE : KEYCODE_NONE};
    }
    if (state == DECODER_GROUND)
        return character_key(byte);
    if (state == DECODER_SEQUENCE)
        return continue_sequence(decoder, byte);
    /* Any other byte after ESC is a key with Alt. */
    bool opens = state == DECODER_ESCAPE && (byte == '[' || byte == 'O');
    decoder->state = opens ? DECODER_SEQUENCE : DECODER_GROUND;
    return (Keystroke){0};
}

Keystroke terminal_decoder_wait(TerminalDecoder *decoder, int64_t now)
{
    bool lone_escape = decoder->state == DECODER_ESCAPE;
    if (now - decoder->fed_at < (lone_escape ? ESCAPE_WAIT : SEQUENCE_WAIT))
        return (Keystroke){0};
    decoder->state = DECODER_GROUND;
    return (Keystroke){.key = lone_escape ? KEYCODE_ESCAPE : KEYCODE_NONE};
}
