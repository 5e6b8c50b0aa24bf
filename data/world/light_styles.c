#include "data/world/light_styles.h"

#include "data/level/surfaces.h"
#include "data/math/hash.h"

typedef enum Waveform { STEADY, WAVERS, PULSES, BLINKS, SPUTTERS } Waveform;

/* A style changes once a beat. `swing` is its amplitude, in percent of the lamp's brightness. */
static const struct {
    uint8_t waveform;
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
    if (style >= sizeof STYLES / sizeof *STYLES || STYLES[style].waveform == STEADY)
        return FIXED16_ONE;
    const uint32_t beat = milliseconds / 10 / STYLES[style].beat;
    const uint32_t noise = hash_word(hash_word(style, beat), 0);
    Fixed16 wave = 0; /* from -1 to 1 */
    const int32_t period = STYLES[style].period;
    if (STYLES[style].waveform == PULSES)
        wave = fixed_sine(FIXED16(360) / period * (int32_t)(beat % period)) >> (30 - 16);
    else if (STYLES[style].waveform == BLINKS)
        wave = beat % period ? -FIXED16_ONE : 0;
    else if (beat > 0 && STYLES[style].waveform == WAVERS)
        wave = (Fixed16)((noise >> 16) + (noise & 0xFFFF)) - FIXED16_ONE; /* triangular noise */
    else if (beat > 0)
        wave = noise > UINT32_MAX / 4 ? 0 : -FIXED16_ONE; /* dark for one beat in four */
    return FIXED16_ONE + wave * STYLES[style].swing / 100;
}
