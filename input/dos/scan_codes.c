#include "input/dos/scan_codes.h"

enum { EXTENDED = 0xE0, PAUSE_PREFIX = 0xE1, RELEASE = 0x80, CONTROL = 0x1D, LAST_PLAIN = 88 };

/* The grey keys, which are the arrows and the block above them, send E0 first. The keypad has the
 * same codes without it, and stands in for them as it does in most DOS games. */
static const uint8_t GREY_KEYS[RELEASE] = {
    [0x47] = KEYCODE_HOME,  [0x48] = KEYCODE_UP,        [0x49] = KEYCODE_PAGE_UP,
    [0x4B] = KEYCODE_LEFT,  [0x4D] = KEYCODE_RIGHT,     [0x4F] = KEYCODE_END,
    [0x50] = KEYCODE_DOWN,  [0x51] = KEYCODE_PAGE_DOWN, [0x52] = KEYCODE_INSERT,
    [0x53] = KEYCODE_DELETE};

static Key key_of(uint8_t prefix, uint8_t code)
{
    if (prefix == PAUSE_PREFIX)
        return KEYCODE_PAUSE;
    if (GREY_KEYS[code])
        return GREY_KEYS[code];
    /* With Num Lock on, a keyboard wraps each grey key in a Shift that nobody pressed. */
    bool is_false_shift = prefix && (code == KEYCODE_LEFT_SHIFT || code == KEYCODE_RIGHT_SHIFT);
    return is_false_shift || code > LAST_PLAIN ? KEYCODE_NONE : code;
}

static char character_of(const ScanCodes *codes, Key key)
{
    static const char US_LAYOUT[2][KEYCODE_SPACE + 2] = {
        "\0\0001234567890-=\b\0qwertyuiop[]\n\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 ",
        "\0\0!@#$%^&*()_+\b\0QWERTYUIOP{}\n\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 "};
    if (key > KEYCODE_SPACE)
        return key == KEYCODE_UP ? TYPED_UP : key == KEYCODE_DOWN ? TYPED_DOWN : '\0';
    bool shifted = codes->is_down[KEYCODE_LEFT_SHIFT] || codes->is_down[KEYCODE_RIGHT_SHIFT];
    return US_LAYOUT[shifted][key];
}

void scan_codes_set(ScanCodes *codes, Key key, bool is_down, Input *input)
{
    if (is_down == codes->is_down[key])
        return;
    if (is_down)
        input_add_key(input, key, character_of(codes, key));
    codes->is_down[key] = is_down;
    input->down = 0;
    for (uint32_t held = 0; held < KEYCODE_LIMIT; held++)
        if (codes->is_down[held])
            input->down |= bindings_find(input->bindings, held);
}

void scan_codes_take(ScanCodes *codes, uint8_t byte, Input *input)
{
    uint8_t code = byte & ~RELEASE;
    if (byte == EXTENDED || byte == PAUSE_PREFIX) {
        codes->prefix = byte;
        return;
    }
    if (codes->prefix == PAUSE_PREFIX && code == CONTROL) /* Pause is E1 1D 45 E1 9D C5 */
        return;
    Key key = key_of(codes->prefix, code);
    bool is_press = key != KEYCODE_NONE && !(byte & RELEASE);
    if (is_press && codes->is_down[key]) /* an auto-repeat */
        input_add_key(input, KEYCODE_NONE, character_of(codes, key));
    codes->prefix = 0;
    scan_codes_set(codes, key, is_press, input);
}
