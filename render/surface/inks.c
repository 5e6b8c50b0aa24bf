#include "render/surface/inks.h"

#include "data/math/hash.h"
#include "render/view/palette.h"

/* Lambert's law, of 256, for a light from above and to one side, with some ambient light. */
static uint32_t daylight(Vector normal)
{
    const Vector toward_light = {{FIXED16(2.0 / 7), FIXED16(3.0 / 7), FIXED16(6.0 / 7)}};
    return (uint32_t)int_clamp(176 + (int32_t)(vector_dot(normal, toward_light) * 80 >> (30 + 16)),
                               0, 256);
}

static uint8_t lambert_ink(const Colours *colours, Rgb colour, Vector normal)
{
    uint32_t light = daylight(normal);
    return nearest_in_cube(colours, colour.red * light >> 8, colour.green * light >> 8,
                           colour.blue * light >> 8);
}

static Rgb mean_colour(const Level *level, const Texture *texture)
{
    uint32_t first = texture_mip_offset(texture, MIP_COUNT - 1);
    uint32_t count = texture_mip_offset(texture, MIP_COUNT) - first;
    uint32_t sum[3] = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        Rgb colour = level->colours->texel[level->texels[texture->first_texel + first + i]];
        sum[0] += colour.red;
        sum[1] += colour.green;
        sum[2] += colour.blue;
    }
    for (int c = 0; c < 3; c++) /* textures are painted dark, to be lit to twice that */
        sum[c] = (uint32_t)int_min((int32_t)(2 * sum[c] / (count + !count)), 255);
    return (Rgb){(uint8_t)sum[0], (uint8_t)sum[1], (uint8_t)sum[2]};
}

/* Maps -1 to 1 onto a byte. */
static uint32_t normal_channel(Fixed30 component)
{
    return (uint32_t)int_clamp(128 + (component >> (30 - 7)), 0, 255);
}

uint8_t ink_for_view(const Level *level, ViewMode mode, uint32_t surface, int32_t cell)
{
    Vector normal = level->surfaces[surface].normal;
    if (mode == VIEW_FLAT)
        return lambert_ink(level->colours,
                           mean_colour(level, &level->textures[level->surfaces[surface].texture]),
                           normal);
    if (mode == VIEW_WIRE || cell == NO_NODE)
        return INK_BLACK;
    if (mode == VIEW_NORMALS)
        return nearest_in_cube(level->colours, normal_channel(normal.x), normal_channel(normal.y),
                               normal_channel(normal.z));
    uint32_t hash = hash_bytes(0, &cell, sizeof cell) | 0x404040;
    return lambert_ink(level->colours,
                       (Rgb){(uint8_t)hash, (uint8_t)(hash >> 8), (uint8_t)(hash >> 16)}, normal);
}
