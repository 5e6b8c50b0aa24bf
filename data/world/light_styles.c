#include "data/world/light_styles.h"

#include "data/level/surfaces.h"
#include "data/math/hash.h"

typedef enum Habit { STEADY, WAVERS, PULSES, BLINKS, SPUTTERS } Habit;

/* Each changes once a beat. `swing` is how far it goes from its own brightness, in percent. */
static const struct {
    uint8_t habit;
    uint8_t beat; /* hundredths of a second */
    uint8_t swing;
    uint8_t period; /* beats */
} STYLES[] = {
    [1] = {WAVERS, 10, 22, 0},
    [2] = {PULSES, 5, 100, 100},
    [3] = {WAVERS, 10, 55, 0},
    [4] = {BLINKS, 10, 100, 2},
    [5] = {PULSES, 5, 55, 68},
    [6] = {WAVERS, 10, 30, 0},
    [7] = {WAVERS, 12, 65, 0},
    [8] = {WAVERS, 14, 75, 0},
    [9] = {BLINKS, 80, 100, 2},
    [10] = {SPUTTERS, 10, 100, 0},
    [11] = {PULSES, 5, 45, 70},

    [STYLE_FAST_FLASH] = {BLINKS, 14, 100, 4},
    [STYLE_SLOW_FLASH] = {BLINKS, 14, 100, 8},
    [STYLE_FAST_PULSE] = {PULSES, 5, 100, 20},
};

Fixed16 style_level(uint32_t style, uint32_t milliseconds)
{
    if (style >= sizeof STYLES / sizeof *STYLES || STYLES[style].habit == STEADY)
        return FIXED16_ONE;
    const uint32_t beat = milliseconds / 10 / STYLES[style].beat;
    const uint32_t luck = hash_word(hash_word(style, beat), 0);
    Fixed16 wave = 0; /* from -1 to 1 */
    if (STYLES[style].habit == PULSES)
        wave = fixed_sine(FIXED16(360) / STYLES[style].period *
                          (int32_t)(beat % STYLES[style].period)) >>
               14;
    else if (STYLES[style].habit == BLINKS)
        wave = beat % STYLES[style].period ? -FIXED16_ONE : 0;
    else if (beat > 0 && STYLES[style].habit == WAVERS)
        wave = (Fixed16)((luck >> 16) + (luck & 0xFFFF)) - FIXED16_ONE;
    else if (beat > 0)
        wave = luck >> 30 ? 0 : -FIXED16_ONE;
    return FIXED16_ONE + wave * STYLES[style].swing / 100;
}
