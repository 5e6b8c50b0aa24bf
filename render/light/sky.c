#include "render/light/sky.h"

void sky_shades(const Sky *sky, Vector position, int32_t shades[3])
{
    int32_t glow = 0; /* ((1 + the cosine to the sun) / 2) ^ 8, of DIRECTION_ONE */
    int32_t longest = longest_axis(position);
    if (longest > 0 && longest < 1 << 15) {
        int32_t half_cosine =
            (int32_t)(vector_dot(position, sky->sun) >> (30 - DIRECTION_BITS + 1)) /
            approximate_length(position);
        glow = int_clamp(DIRECTION_ONE / 2 + half_cosine, 0, DIRECTION_ONE);
        for (int i = 0; i < 3; i++)
            glow = glow * glow >> DIRECTION_BITS;
    }
    for (int c = 0; c < 3; c++)
        shades[c] = SHADE_PLAIN + sky->all[c] + (sky->at_sun[c] * glow >> DIRECTION_BITS);
}
