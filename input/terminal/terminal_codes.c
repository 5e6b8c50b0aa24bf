#include "input/terminal/terminal_codes.h"

#include <stddef.h>

#include "input/actions.h"

enum {
    ESC = 0x1b,
    ESCAPE_WAIT = 100,    /* ms; longer than a link is likely to pause inside a sequence */
    SEQUENCE_WAIT = 1000, /* ms; Alt+[ starts a sequence that never ends */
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

/* Keys that are not characters, by the number that kitty gives them. */
static const struct {
    uint32_t code;
    Key key;
} NAMED[] = {
    {'\b', KEYCODE_BACKSPACE},     {'\t', KEYCODE_TAB},       {'\n', KEYCODE_ENTER},
    {'\r', KEYCODE_ENTER},         {ESC, KEYCODE_ESCAPE},     {0x7F, KEYCODE_BACKSPACE},
    {57362, KEYCODE_PAUSE},        {57414, KEYCODE_ENTER},    {57441, KEYCODE_LEFT_SHIFT},
    {57442, KEYCODE_LEFT_CONTROL}, {57443, KEYCODE_LEFT_ALT}, {57447, KEYCODE_RIGHT_SHIFT},
};

static Keystroke character_key(uint32_t code)
{
    for (size_t i = 0; i < sizeof NAMED / sizeof *NAMED; i++)
        if (NAMED[i].code == code)
            return (Keystroke){.key = NAMED[i].key};
    for (size_t row = 0; row < sizeof ROWS / sizeof *ROWS; row++)
        for (int i = 0; ROWS[row].plain[i]; i++)
            if ((uint8_t)ROWS[row].plain[i] == code || (uint8_t)ROWS[row].shifted[i] == code)
                return (Keystroke){.key = ROWS[row].first + i,
                                   .shifted = (uint8_t)ROWS[row].plain[i] != code};
    return (Keystroke){0};
}

static Keystroke with_text(Keystroke stroke, uint32_t text)
{
    uint32_t typed = stroke.key == KEYCODE_ENTER       ? TYPED_ENTER
                     : stroke.key == KEYCODE_BACKSPACE ? TYPED_BACKSPACE
                     : stroke.key == KEYCODE_UP        ? TYPED_UP
                     : stroke.key == KEYCODE_DOWN      ? TYPED_DOWN
                     : text >= ' ' && text <= '~'      ? text
                                                       : 0;
    stroke.typed = (char)(stroke.kind == STROKE_RELEASE ? 0 : typed);
    return stroke;
}

/* The key of the sequence ESC [ NUMBER ~. */
static Key numbered_key(uint32_t number)
{
    static const Key EDITING[] = {KEYCODE_NONE,      KEYCODE_HOME, KEYCODE_INSERT,
                                  KEYCODE_DELETE,    KEYCODE_END,  KEYCODE_PAGE_UP,
                                  KEYCODE_PAGE_DOWN, KEYCODE_HOME, KEYCODE_END};
    return number <= 8                    ? EDITING[number]
           : number >= 11 && number <= 15 ? KEYCODE_F1 + number - 11
           : number >= 17 && number <= 21 ? KEYCODE_F6 + number - 17
           : number == 23 || number == 24 ? KEYCODE_F11 + number - 23
                                          : KEYCODE_NONE;
}

/* The key of a sequence that ends in `final`. In kitty's protocol, the third part is the key at the
 * same place on a US keyboard. */
static Key sequence_key(const uint32_t parts[SEQUENCE_PART_LIMIT], uint8_t final)
{
    static const Key LETTERED[] = {KEYCODE_UP,   KEYCODE_DOWN, KEYCODE_RIGHT, KEYCODE_LEFT,
                                   KEYCODE_NONE, KEYCODE_END,  KEYCODE_NONE,  KEYCODE_HOME};
    return final >= 'A' && final <= 'H'   ? LETTERED[final - 'A']
           : final >= 'P' && final <= 'S' ? (Key)(KEYCODE_F1 + final - 'P')
           : final == '~'                 ? numbered_key(parts[0])
           : final == 'u'                 ? character_key(parts[2] ? parts[2] : parts[0]).key
                                          : KEYCODE_NONE;
}

/* Reads the parameters KEY ; MODIFIERS : KIND ; TEXT, of which the middle two count from 1. */
static Keystroke read_key(const ControlSequence *sequence, uint8_t final)
{
    const uint32_t *state = sequence->numbers[1];
    uint32_t modifiers = state[0] ? state[0] - 1 : 0;
    Keystroke stroke = {.key = sequence_key(sequence->numbers[0], final),
                        .kind = state[1] == 3   ? STROKE_RELEASE
                                : state[1] == 2 ? STROKE_REPEAT
                                                : STROKE_PRESS,
                        .shifted = modifiers & 1,
                        .is_status_report = final == 'n',
                        .is_focus_lost = final == 'O'};
    /* Ctrl+C and Ctrl+Z go by label. */
    if (modifiers & 4 && stroke.kind == STROKE_PRESS && final == 'u' &&
        (sequence->numbers[0][0] == 'c' || sequence->numbers[0][0] == 'z'))
        stroke.control = (char)sequence->numbers[0][0];
    return with_text(stroke, sequence->numbers[2][0]);
}

static void read_answer(TerminalTraits *traits, const ControlSequence *sequence, uint8_t final)
{
    enum { KITTY_RELEASES = 2 | 8, SIXEL_ATTRIBUTE = 4, SIXEL_COLOURS = 1, SIXEL_SIZE = 2 };
    const uint32_t(*numbers)[SEQUENCE_PART_LIMIT] = sequence->numbers;
    if (final == 'u') {
        traits->has_kitty_keys = true;
        traits->has_releases = (numbers[0][0] & KITTY_RELEASES) == KITTY_RELEASES;
    } else if (final == 'c') {
        traits->attribute_reports++;
        for (int i = 1; i < SEQUENCE_FIELD_LIMIT; i++)
            traits->has_sixel |= numbers[i][0] == SIXEL_ATTRIBUTE;
    } else if (final == 'S' && numbers[0][0] == SIXEL_COLOURS) {
        traits->sixel_colours = numbers[2][0];
    } else if (final == 'S' && numbers[0][0] == SIXEL_SIZE) {
        traits->sixel_width = numbers[2][0];
    } else if (final == 't' && numbers[0][0] == 6) {
        traits->cell_height = numbers[1][0];
        traits->cell_width = numbers[2][0];
    }
}

static Keystroke continue_sequence(TerminalDecoder *decoder, uint8_t byte)
{
    ControlSequence *sequence = &decoder->sequence;
    uint32_t *number = &sequence->numbers[sequence->field][sequence->part];
    if (byte >= '0' && byte <= '9') {
        *number = *number * 10 + (byte - '0');
    } else if (byte == ';') {
        sequence->field += sequence->field < SEQUENCE_FIELD_LIMIT - 1;
        sequence->part = 0;
    } else if (byte == ':') {
        sequence->part += sequence->part < SEQUENCE_PART_LIMIT - 1;
    } else if (byte == '?') {
        sequence->is_answer = true;
    } else if (byte == '[') {
        decoder->state = DECODER_FUNCTION;
    } else if (byte >= '@' || byte == '$') { /* rxvt ends shifted keys with a dollar */
        decoder->state = DECODER_GROUND;
        if (!sequence->is_answer && byte != 't')
            return read_key(sequence, byte);
        read_answer(&decoder->traits, sequence, byte);
    }
    return (Keystroke){0};
}

Keystroke terminal_decoder_feed(TerminalDecoder *decoder, uint8_t byte, int64_t now)
{
    DecoderState state = decoder->state;
    bool is_later = now > decoder->fed_at;
    decoder->fed_at = now;
    if (byte == ESC) {
        if (state == DECODER_STRING &&
            (decoder->sequence.tail & 0xFFFFFF) == (';' << 16 | 'O' << 8 | 'K'))
            decoder->traits.has_kitty_graphics = true;
        decoder->state = DECODER_ESCAPE;
        decoder->sequence = (ControlSequence){0};
        return (Keystroke){.key = state == DECODER_ESCAPE ? KEYCODE_ESCAPE : KEYCODE_NONE};
    }
    if (state == DECODER_GROUND)
        return with_text(character_key(byte), byte);
    if (state == DECODER_SEQUENCE)
        return continue_sequence(decoder, byte);
    if (state == DECODER_STRING) {
        decoder->sequence.tail = decoder->sequence.tail << 8 | byte;
        return (Keystroke){0};
    }
    decoder->state = DECODER_GROUND;
    if (state == DECODER_FUNCTION)
        return (Keystroke){.key =
                               byte >= 'A' && byte <= 'E' ? KEYCODE_F1 + byte - 'A' : KEYCODE_NONE};
    if (byte == '[' || byte == 'O' || byte == '_') {
        decoder->state = byte == '_' ? DECODER_STRING : DECODER_SEQUENCE;
        return (Keystroke){0};
    }
    if (byte == '\\') /* it ends a string */
        return (Keystroke){0};
    Keystroke stroke = with_text(character_key(byte), byte);
    stroke.follows_escape = true;
    stroke.may_have_alt = !is_later;
    return stroke;
}

Keystroke terminal_decoder_wait(TerminalDecoder *decoder, int64_t now)
{
    bool lone_escape = decoder->state == DECODER_ESCAPE;
    if (now - decoder->fed_at < (lone_escape ? ESCAPE_WAIT : SEQUENCE_WAIT))
        return (Keystroke){0};
    decoder->state = DECODER_GROUND;
    return (Keystroke){.key = lone_escape ? KEYCODE_ESCAPE : KEYCODE_NONE};
}
