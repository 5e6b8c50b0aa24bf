#include "render/light/sky.h"

void sky_shades(const Sky *sky, Vector position, int32_t shades[3])
{
    int32_t glow = 0; /* of 4096 */
    int32_t longest = longest_axis(position);
    if (longest > 0 && longest < 1 << 15) {
        int32_t cosine =
            (int32_t)(vector_dot(position, sky->sun) >> 19) / approximate_length(position);
        glow = int_clamp(2048 + cosine, 0, 4096);
        for (int i = 0; i < 3; i++)
            glow = glow * glow >> 12;
    }
    for (int c = 0; c < 3; c++)
        shades[c] = SHADE_PLAIN + sky->all[c] + (sky->at_sun[c] * glow >> 12);
}
