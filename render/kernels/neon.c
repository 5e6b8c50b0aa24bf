/* The kernel for 64-bit Arm: a row of a block is one vector, and a look-up reaches 64 texels. */
#include <arm_neon.h>
#include <stdint.h>

enum { LANE_COUNT = 4, SHORTEST_WINDOW = 2 };
typedef uint32_t Lanes __attribute__((vector_size(16)));
typedef int32_t SignedLanes __attribute__((vector_size(16)));
typedef float FloatLanes __attribute__((vector_size(16)));

#include "render/kernels/loops.h"
#include "render/kernels/portable_steps.h"
#include "render/kernels/vector_steps.h"

KERNEL_STEP Lanes lanes_iota(void)
{
    return (Lanes){0, 1, 2, 3};
}

KERNEL_STEP Lanes lanes_min(Lanes a, Lanes b)
{
    return (Lanes)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

KERNEL_STEP Lanes lanes_max(Lanes a, Lanes b)
{
    return (Lanes)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b)
{
    return vaddvq_u32((uint32x4_t)((Lanes)(a == b) & (Lanes){1, 2, 4, 8}));
}

/* A shift reads only the low byte of its count, and as a signed number. */
KERNEL_STEP Lanes lanes_ones_from(Lanes bit)
{
    return (Lanes)vshlq_u32(vdupq_n_u32(~0U), (int32x4_t)lanes_min(bit, lanes_splat(32)));
}

KERNEL_STEP bool lanes_any(Lanes lanes)
{
    return vmaxvq_u32((uint32x4_t)lanes);
}

KERNEL_STEP int32_t lanes_reduce_max(Lanes lanes)
{
    return vmaxvq_s32((int32x4_t)lanes);
}

KERNEL_STEP Lanes lanes_load_bytes(const uint8_t *from)
{
    uint32_t bytes;
    __builtin_memcpy(&bytes, from, sizeof bytes);
    return (Lanes)vmovl_u16(vget_low_u16(vmovl_u8((uint8x8_t)vdup_n_u32(bytes))));
}

KERNEL_STEP void lanes_store_bytes(uint8_t *to, Lanes lanes)
{
    uint32_t bytes = ((Lanes)vqtbl1q_u8((uint8x16_t)lanes, (uint8x16_t)lanes_splat(0x0C080400)))[0];
    __builtin_memcpy(to, &bytes, sizeof bytes);
}

KERNEL_STEP void lanes_store_unless(uint32_t *to, Lanes lanes, Lanes outside)
{
    lanes_store(to, lanes_if_less(outside, lanes_splat(0), lanes_load(to), lanes));
}

KERNEL_STEP Lanes lanes_permute(const uint32_t *table, Lanes index)
{
    return (Lanes)vqtbl1q_u8((uint8x16_t)lanes_load(table),
                             (uint8x16_t)(index * 0x04040404 + 0x03020100));
}

KERNEL_STEP Lanes lanes_gather(const uint8_t *table, Lanes index)
{
    return (Lanes){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

KERNEL_STEP void lanes_colours(const Palette *palette, const uint8_t *from, Lanes channels[3])
{
    const uint32_t *table = palette->xrgb;
    const Lanes xrgb = {table[from[0]], table[from[1]], table[from[2]], table[from[3]]};
    for (int c = 0; c < 3; c++)
        channels[c] = xrgb >> 8 * c & 255;
}

KERNEL_STEP void list_blocks(BlockList *blocks, const Tile *tile, uint32_t x)
{
    portable_list_tile(blocks, tile, x);
}

/* The whole part of u or v over a row of a block, clamped, as a byte for each pixel. */
KERNEL_STEP uint8x16_t whole_texels(const BlockCoordinates *coordinates, int32_t index, int row)
{
    const int16x8_t x = {0, 1, 2, 3, 4, 5, 6, 7};
    const int16x8_t step = (int16x8_t)lanes_splat(coordinates->step_x[index]);
    int16x8_t left = vmlaq_s16((int16x8_t)lanes_splat(coordinates->start[index]), step, x);
    left = vmlaq_n_s16(left, (int16x8_t)lanes_splat(coordinates->step_y[index]), (int16_t)row);
    const int16x8_t right = vaddq_s16(left, vshlq_n_s16(step, 3));
    /* A narrowing shift goes only as far as 8. */
    const uint8x16_t halves = vqshrun_high_n_s16(vqshrun_n_s16(left, 8), right, 8);
    return vminq_u8(vshrq_n_u8(halves, BLOCK_FRACTION_BITS - 8),
                    (uint8x16_t)lanes_splat(coordinates->last[index]));
}

/* 64 texels of a window: four rows of 16, or two of 32. */
KERNEL_STEP uint8x16x4_t window_part(const uint8_t *texels, int width, int part)
{
    uint8x16x4_t vectors;
    for (ptrdiff_t i = 0; i < 4; i++) {
        const ptrdiff_t first = 64 * (ptrdiff_t)part + 16 * i;
        vectors.val[i] = vld1q_u8(texels + first / width * TEXEL_PITCH + first % width);
    }
    return vectors;
}

KERNEL_STEP uint8x16_t fetch_each(const uint8_t *texels, uint8x16_t u, uint8x16_t v)
{
    uint16_t offsets[BLOCK_WIDTH];
    uint8_t colours[BLOCK_WIDTH];
    const uint8x16x2_t both = {{u, v}};
    vst2q_u8((uint8_t *)offsets, both);
    for (int x = 0; x < BLOCK_WIDTH; x++)
        colours[x] = texels[offsets[x]];
    return vld1q_u8(colours);
}

/* Picks a row of a block from its window, 64 texels at a time. Each look-up leaves alone the pixels
 * whose index is outside its part of the window. */
KERNEL_STEP uint8x16_t pick(const uint8_t *texels, uint8x16_t u, uint8x16_t v, TexelWindow window)
{
    const int width = window_width(window);
    if (window >= WINDOW_32_BY_16)
        return fetch_each(texels, u, v);
    const uint8x16_t index = vmlaq_u8(u, v, vdupq_n_u8((uint8_t)width));
    if (window == WINDOW_16_BY_2)
        return vqtbl2q_u8((uint8x16x2_t){{vld1q_u8(texels), vld1q_u8(texels + TEXEL_PITCH)}},
                          index);
    uint8x16_t colours = vqtbl4q_u8(window_part(texels, width, 0), index);
    for (int part = 1; part < width * window_height(window) / 64; part++)
        colours = vqtbx4q_u8(colours, window_part(texels, width, part),
                             vsubq_u8(index, vdupq_n_u8((uint8_t)(64 * part))));
    return colours;
}

/* Widens each bit to a byte of ones or zeros. */
KERNEL_STEP uint8x16_t byte_mask(uint16_t bits)
{
    return vtstq_u8(vcombine_u8(vdup_n_u8((uint8_t)bits), vdup_n_u8((uint8_t)(bits >> 8))),
                    (uint8x16_t)vdupq_n_u64(0x8040201008040201));
}

KERNEL_STEP void draw_block(const Band *band, const BlockList *blocks, int32_t index,
                            TexelWindow window)
{
    const uint8_t *texels = band->texels + blocks->source[index];
    const uint64_t mask = blocks->pixels[index];
    uint8x16_t rows[BLOCK_HEIGHT];
#pragma GCC unroll 4
    for (int row = 0; row < BLOCK_HEIGHT; row++)
        rows[row] = pick(texels, whole_texels(&blocks->u, index, row),
                         whole_texels(&blocks->v, index, row), window);
    uint8_t *pixels = band->pixels + blocks->target[index];
#pragma GCC unroll 4
    for (int row = 0; row < BLOCK_HEIGHT; row++, pixels += band->pitch)
        vst1q_u8(pixels, mask == UINT64_MAX
                             ? rows[row]
                             : vbslq_u8(byte_mask((uint16_t)(mask >> BLOCK_WIDTH * row)), rows[row],
                                        vld1q_u8(pixels)));
}

KERNEL_STEP void fade_block(uint8_t *pixels, int32_t pitch, uint64_t mask, const FadeTable *fade,
                            int32_t amount)
{
    portable_fade_block(pixels, pitch, mask, fade, amount);
}

const Kernel kernel_neon = {SHARED_LOOPS, .convert = portable_convert, .converts_pairs = true};
