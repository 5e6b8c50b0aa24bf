/* The kernel for AVX-512 with VBMI: a tile's bits, or a block's pixels, are one vector. */
#include <immintrin.h>
#include <stdint.h>

enum { LANE_COUNT = 16, SHORTEST_WINDOW = 4 };
typedef uint32_t Lanes __attribute__((vector_size(64)));
typedef int32_t SignedLanes __attribute__((vector_size(64)));
typedef float FloatLanes __attribute__((vector_size(64)));

#include "render/kernels/loops.h"
#include "render/kernels/vector_steps.h"

static const Lanes IOTA = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

KERNEL_STEP Lanes lanes_iota(void)
{
    return IOTA;
}

KERNEL_STEP Lanes lanes_min(Lanes a, Lanes b)
{
    return (Lanes)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

KERNEL_STEP Lanes lanes_max(Lanes a, Lanes b)
{
    return (Lanes)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b)
{
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

KERNEL_STEP Lanes lanes_ones_from(Lanes bit)
{
    return (Lanes)_mm512_sllv_epi32(_mm512_set1_epi32(-1), (__m512i)bit);
}

KERNEL_STEP bool lanes_any(Lanes lanes)
{
    return _mm512_test_epi32_mask((__m512i)lanes, (__m512i)lanes);
}

KERNEL_STEP int32_t lanes_reduce_max(Lanes lanes)
{
    return _mm512_reduce_max_epi32((__m512i)lanes);
}

/* Looks up each byte in a 256-byte table that is held in four vectors. */
KERNEL_STEP __m512i look_up(__m512i index, const __m512i table[4])
{
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(index),
                                  _mm512_permutex2var_epi8(table[0], index, table[1]),
                                  _mm512_permutex2var_epi8(table[2], index, table[3]));
}

KERNEL_STEP Lanes lanes_load_bytes(const uint8_t *from)
{
    return (Lanes)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from));
}

KERNEL_STEP void lanes_store_bytes(uint8_t *to, Lanes lanes)
{
    _mm_storeu_si128((void *)to, _mm512_cvtepi32_epi8((__m512i)lanes));
}

KERNEL_STEP void lanes_store_unless(uint32_t *to, Lanes lanes, Lanes outside)
{
    _mm512_mask_storeu_epi32(to, _mm512_cmpge_epi32_mask((__m512i)outside, _mm512_setzero_si512()),
                             (__m512i)lanes);
}

KERNEL_STEP Lanes lanes_permute(const uint32_t *table, Lanes index)
{
    return (Lanes)_mm512_permutexvar_epi32((__m512i)index, _mm512_loadu_si512(table));
}

KERNEL_STEP Lanes lanes_gather(const uint8_t *table, Lanes index)
{
    return (Lanes)_mm512_i32gather_epi32((__m512i)index, table, 1);
}

KERNEL_STEP void lanes_colours(const Palette *palette, const uint8_t *from, Lanes channels[3])
{
    for (int c = 0; c < 3; c++)
        channels[c] =
            (Lanes)look_up((__m512i)lanes_load_bytes(from), (const __m512i *)palette->planes[c]) &
            255;
}

KERNEL_STEP void list_blocks(BlockList *blocks, const Tile *tile, uint32_t x)
{
    /* Regroups each four rows into two blocks: their left halves, and then their right halves. */
    const __m512i regroup =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
    const Lanes positions =
        (IOTA & 1) * BLOCK_WIDTH + (IOTA >> 1) * (BLOCK_HEIGHT << BLOCK_ROW_SHIFT);
    __m512i pixels = _mm512_shuffle_epi8(_mm512_load_si512(tile), regroup);
    __mmask8 used = _mm512_test_epi64_mask(pixels, pixels);
    _mm512_storeu_si512(&blocks->pixels[blocks->count], _mm512_maskz_compress_epi64(used, pixels));
    _mm256_storeu_si256(
        (__m256i *)&blocks->position[blocks->count],
        _mm256_maskz_compress_epi32(used, _mm512_castsi512_si256((__m512i)(positions + x))));
    blocks->count += __builtin_popcount(used);
}

/* The whole part of u or v over a block, clamped, as a byte for each pixel. */
KERNEL_STEP __m512i whole_texels(const BlockCoordinates *coordinates, int32_t index)
{
    /* `left` has the left eight pixels of each row, and packing puts the right eight after them. */
    const __m512i x = (__m512i)((IOTA & 3) * 0x20002 + 0x10000);
    const __m512i y = (__m512i)((IOTA >> 2) * 0x10001);
    const __m512i step_x = (__m512i)lanes_splat(coordinates->step_x[index]);
    const __m512i left = _mm512_add_epi16(
        (__m512i)lanes_splat(coordinates->start[index]),
        _mm512_add_epi16(_mm512_mullo_epi16(step_x, x),
                         _mm512_mullo_epi16((__m512i)lanes_splat(coordinates->step_y[index]), y)));
    const __m512i right = _mm512_add_epi16(left, _mm512_slli_epi16(step_x, 3));
    return _mm512_min_epu8((__m512i)lanes_splat(coordinates->last[index]),
                           _mm512_packus_epi16(_mm512_srai_epi16(left, BLOCK_FRACTION_BITS),
                                               _mm512_srai_epi16(right, BLOCK_FRACTION_BITS)));
}

KERNEL_STEP __m512i load_block(const uint8_t *row, ptrdiff_t pitch)
{
    __m512i rows = _mm512_castsi128_si512(_mm_loadu_si128((const void *)row));
    rows = _mm512_inserti32x4(rows, _mm_loadu_si128((const void *)(row + pitch)), 1);
    rows = _mm512_inserti32x4(rows, _mm_loadu_si128((const void *)(row + 2 * pitch)), 2);
    return _mm512_inserti32x4(rows, _mm_loadu_si128((const void *)(row + 3 * pitch)), 3);
}

KERNEL_STEP void store_block(uint8_t *row, ptrdiff_t pitch, const uint64_t *mask, __m512i colours)
{
    uint16_t masks[BLOCK_HEIGHT];
    __builtin_memcpy(masks, mask, sizeof masks);
    _mm_mask_storeu_epi8(row, masks[0], _mm512_castsi512_si128(colours));
    _mm_mask_storeu_epi8(row + pitch, masks[1], _mm512_extracti32x4_epi32(colours, 1));
    _mm_mask_storeu_epi8(row + 2 * pitch, masks[2], _mm512_extracti32x4_epi32(colours, 2));
    _mm_mask_storeu_epi8(row + 3 * pitch, masks[3], _mm512_extracti32x4_epi32(colours, 3));
}

/* 64 texels of a window: four rows of 16, or two of 32. */
KERNEL_STEP __m512i window_part(const uint8_t *texels, int width, int part)
{
    const uint8_t *row = texels + (ptrdiff_t)part * (64 / width) * TEXEL_PITCH;
    if (width == 16)
        return load_block(row, TEXEL_PITCH);
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)row)),
                              _mm256_loadu_si256((const void *)(row + TEXEL_PITCH)), 1);
}

/* Picks from a window of up to 256 texels. */
KERNEL_STEP __m512i pick(const uint8_t *texels, __m512i u, __m512i v, int width, int height)
{
    __m512i index = u | _mm512_slli_epi16(v, __builtin_ctz(width));
    __m512i parts[4];
    for (int i = 0; i < width * height / 64; i++)
        parts[i] = window_part(texels, width, i);
    if (width * height == 64)
        return _mm512_permutexvar_epi8(index, parts[0]);
    if (width * height == 128)
        return _mm512_permutex2var_epi8(parts[0], index, parts[1]);
    return look_up(index, parts);
}

/* Loads texels by gathers. Side by side, a pixel's bytes of u and v are its texel's offset. */
KERNEL_STEP __m512i gather(const uint8_t *texels, __m512i pairs)
{
    const __m512i zero = _mm512_setzero_si512();
    const __m512i low_byte = _mm512_set1_epi32(0xFF);
    return _mm512_packus_epi32(
        _mm512_i32gather_epi32(_mm512_unpacklo_epi16(pairs, zero), texels, 1) & low_byte,
        _mm512_i32gather_epi32(_mm512_unpackhi_epi16(pairs, zero), texels, 1) & low_byte);
}

KERNEL_STEP __m512i block_texels(const uint8_t *texels, __m512i u, __m512i v, TexelWindow window)
{
    if (window == WINDOW_NONE)
        return _mm512_packus_epi16(gather(texels, _mm512_unpacklo_epi8(u, v)),
                                   gather(texels, _mm512_unpackhi_epi8(u, v)));
    if (window != WINDOW_32_BY_16)
        return pick(texels, u, v, window_width(window), window_height(window));
    const __m512i in_half = v & _mm512_set1_epi8(7);
    return _mm512_mask_blend_epi8(_mm512_test_epi8_mask(v, _mm512_set1_epi8(8)),
                                  pick(texels, u, in_half, 32, 8),
                                  pick(texels + (ptrdiff_t)8 * TEXEL_PITCH, u, in_half, 32, 8));
}

KERNEL_STEP void draw_block(const Band *band, const BlockList *blocks, int32_t index,
                            TexelWindow window)
{
    store_block(band->pixels + blocks->target[index], band->pitch, &blocks->pixels[index],
                block_texels(band->texels + blocks->source[index], whole_texels(&blocks->u, index),
                             whole_texels(&blocks->v, index), window));
}

KERNEL_STEP void fade_block(uint8_t *pixels, int32_t pitch, uint64_t mask, const FadeTable *fade,
                            int32_t amount)
{
    /* The pixels that fade_row() takes from the next row, for each remainder of the amount. */
    static const uint64_t rounded_up[4] = {0, 0x5555000055550000, 0x5555AAAA5555AAAA,
                                           0xFFFFAAAAFFFFAAAA};
    const __m512i *rows = (const __m512i *)fade->rows[amount >> FADE_DITHER_BITS];
    __m512i block = load_block(pixels, pitch);
    store_block(pixels, pitch, &mask,
                _mm512_mask_blend_epi8(rounded_up[amount & 3], look_up(block, rows),
                                       look_up(block, rows + 4)));
}

/* Turns 64 pixels into four vectors of XRGB. */
KERNEL_STEP void convert_64(__m512i planes[3][4], const uint8_t *pixels, __m512i xrgb[4])
{
    /* Unpacking works within each 16 bytes, so the groups of four pixels are transposed first. */
    const Lanes transpose = (IOTA & 3) * 4 + (IOTA >> 2);
    const __m512i zero = _mm512_setzero_si512();
    __m512i index = _mm512_permutexvar_epi32((__m512i)transpose, _mm512_loadu_si512(pixels));
    __m512i blue = look_up(index, planes[0]);
    __m512i green = look_up(index, planes[1]);
    __m512i red = look_up(index, planes[2]);
    __m512i low[2] = {_mm512_unpacklo_epi8(blue, green), _mm512_unpackhi_epi8(blue, green)};
    __m512i high[2] = {_mm512_unpacklo_epi8(red, zero), _mm512_unpackhi_epi8(red, zero)};
    for (ptrdiff_t i = 0; i < 2; i++) {
        xrgb[2 * i] = _mm512_unpacklo_epi16(low[i], high[i]);
        xrgb[2 * i + 1] = _mm512_unpackhi_epi16(low[i], high[i]);
    }
}

/* Converts and stores fewer than 64 pixels. */
KERNEL_STEP void convert_few(__m512i planes[3][4], const uint8_t *pixels, uint32_t *to,
                             int32_t count)
{
    __m512i xrgb[4];
    convert_64(planes, pixels, xrgb);
    uint64_t wanted = ((uint64_t)1 << count) - 1;
    for (ptrdiff_t i = 0; wanted; i++, wanted >>= 16)
        _mm512_mask_storeu_epi32(to + 16 * i, (__mmask16)wanted, xrgb[i]);
}

static void convert(const Palette *palette, const Frame *pixels, const Canvas *canvas)
{
    __m512i planes[3][4];
    __builtin_memcpy(planes, palette->planes, sizeof planes);
    for (int32_t y = 0; y < pixels->height; y++) {
        const uint8_t *from = pixels->pixels + (ptrdiff_t)y * pixels->pitch;
        uint32_t *to = canvas->pixels + y * canvas->pitch;
        int32_t x = int_min((int32_t)(-(uintptr_t)to % 64 / 4), pixels->width);
        if (x)
            convert_few(planes, from, to, x);
        for (; x + 64 <= pixels->width; x += 64) {
            __m512i xrgb[4];
            convert_64(planes, from + x, xrgb);
            for (int i = 0; i < 4; i++)
                _mm512_stream_si512((__m512i *)(to + x) + i, xrgb[i]);
        }
        if (x < pixels->width)
            convert_few(planes, from + x, to + x, pixels->width - x);
    }
    _mm_sfence();
}

const Kernel kernel_avx512 = {SHARED_LOOPS, .convert = convert};
