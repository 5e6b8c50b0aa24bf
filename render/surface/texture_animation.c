#include "render/surface/texture_animation.h"

enum {
    SCROLL_TIME = 125,  /* milliseconds a texel; a sky's front layer goes twice as fast */
    RIPPLE_TIME = 5000, /* milliseconds a wave */
    RIPPLE_TEXELS = 5,
};

typedef struct GeneratedTexture {
    uint8_t *texels;
    uint32_t steps[MIP_COUNT]; /* by mip level: 1 more than the time step that it shows, or 0 */
} GeneratedTexture;

static bool is_generated(const Texture *texture)
{
    return texture->motion == MOTION_RIPPLES || texture->motion == MOTION_SCROLLS;
}

void animator_init(TextureAnimator *animator, Arena *arena, const Level *level,
                   uint32_t ripple_period)
{
    *animator = (TextureAnimator){level, ARENA_TAKE(arena, GeneratedTexture, level->texture_count),
                                  .ripple_period = ripple_period};
    for (uint32_t i = 0; i < level->texture_count; i++) {
        if (!is_generated(&level->textures[i]))
            continue;
        uint8_t *texels = arena_take(arena, texture_mip_offset(&level->textures[i], MIP_COUNT), 1);
        if (texels)
            animator->generated[i].texels = texels;
    }
}

static const uint8_t *stored_texels(const Level *level, const Texture *texture, int mip)
{
    return &level->texels[texture->first_texel + texture_mip_offset(texture, mip)];
}

/* The offsets along each of `count` rows or columns, in whole waves so that the texture still
 * tiles. */
static void make_waves(uint16_t *offsets, int32_t count, int32_t wrap, int mip,
                       uint32_t milliseconds)
{
    const int32_t waves = int_max((count << mip) / 64, 1);
    for (int32_t i = 0; i < count; i++) {
        int32_t phase =
            (i * waves * 256 / count + (int32_t)(milliseconds % RIPPLE_TIME * 256 / RIPPLE_TIME)) &
            255;
        int32_t rise = int_abs(phase - 128);
        int32_t height = rise * rise * (384 - 2 * rise) >> 13; /* smoothstep, from 0 to 256 */
        offsets[i] = (uint16_t)((2 * RIPPLE_TEXELS * height + 128) / (256 << mip) % wrap);
    }
}

static void ripple(uint8_t *to, const Level *level, const Texture *texture, int mip,
                   uint32_t milliseconds)
{
    const uint8_t *from = stored_texels(level, texture, mip);
    const int32_t width = texture->width >> mip;
    const int32_t height = texture->height >> mip;
    uint16_t u_offsets[PROCEDURAL_SIZE_LIMIT];
    uint16_t v_offsets[PROCEDURAL_SIZE_LIMIT];
    make_waves(u_offsets, height, width, mip, milliseconds);
    make_waves(v_offsets, width, height, mip, milliseconds);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0, u = u_offsets[y]; x < width; x++, u = u + 1 == width ? 0 : u + 1) {
            int32_t v = y + v_offsets[x];
            *to++ = from[(v < height ? v : v - height) * width + u];
        }
    }
}

/* Lays a texture over `to`, moved `texels` up and to the left. */
static void lay_scrolled(uint8_t *to, const Level *level, const Texture *texture, int mip,
                         uint32_t texels, bool is_front)
{
    const uint32_t width = texture->width >> mip;
    const uint32_t height = texture->height >> mip;
    const uint32_t left = (texels >> mip) % width;
    for (uint32_t y = 0; y < height; y++, to += width) {
        const uint8_t *row =
            stored_texels(level, texture, mip) + (y + (texels >> mip)) % height * width;
        if (!is_front) {
            __builtin_memcpy(to, row + left, width - left);
            __builtin_memcpy(to + width - left, row, left);
        }
        for (uint32_t x = 0, u = left; is_front && x < width; x++, u = u + 1 == width ? 0 : u + 1)
            to[x] = row[u] == CLEAR_TEXEL ? to[x] : row[u];
    }
}

uint32_t animator_prepare(TextureAnimator *animator, uint32_t index, int mip)
{
    const Level *level = animator->level;
    const Texture *texture = &level->textures[index];
    if (!is_generated(texture))
        return (uint32_t)(level_texture_at(level, index, animator->milliseconds) - level->textures);
    GeneratedTexture *generated = &animator->generated[index];
    const uint32_t step =
        animator->milliseconds /
        (texture->motion == MOTION_SCROLLS ? SCROLL_TIME : animator->ripple_period);
    if (generated->steps[mip] == step + 1)
        return step;
    generated->steps[mip] = step + 1;
    uint8_t *texels = generated->texels + texture_mip_offset(texture, mip);
    if (texture->motion == MOTION_RIPPLES) {
        ripple(texels, level, texture, mip, step * animator->ripple_period);
        return step;
    }
    lay_scrolled(texels, level, texture, mip, step, false);
    if (texture->next != index)
        lay_scrolled(texels, level, &level->textures[texture->next], mip, 2 * step, true);
    return step;
}

const uint8_t *animator_texels(const TextureAnimator *animator, uint32_t index, int mip)
{
    const Texture *texture = &animator->level->textures[index];
    if (is_generated(texture))
        return animator->generated[index].texels + texture_mip_offset(texture, mip);
    return stored_texels(animator->level,
                         level_texture_at(animator->level, index, animator->milliseconds), mip);
}

Fixed16 sky_scroll_fraction(const Level *level, uint32_t texture, uint32_t milliseconds)
{
    return level->textures[texture].motion == MOTION_SCROLLS
               ? FIXED16(milliseconds % SCROLL_TIME) / SCROLL_TIME
               : 0;
}
