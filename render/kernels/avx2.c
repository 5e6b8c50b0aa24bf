/* The kernel for AVX2. Its byte permute reaches only 16 bytes, so a window is picked row by row.
 * It has no gathers: they are slower than loads on many CPUs, and QEMU 7 gets some of them wrong.
 */
#include <immintrin.h>
#include <stdint.h>

enum { LANE_COUNT = 8, SHORTEST_WINDOW = 2 };
typedef uint32_t Lanes __attribute__((vector_size(32)));
typedef int32_t SignedLanes __attribute__((vector_size(32)));
typedef float FloatLanes __attribute__((vector_size(32)));

#include "render/kernels/loops.h"
#include "render/kernels/portable_steps.h"
#include "render/kernels/vector_steps.h"

KERNEL_STEP Lanes lanes_iota(void)
{
    return (Lanes){0, 1, 2, 3, 4, 5, 6, 7};
}

KERNEL_STEP Lanes lanes_min(Lanes a, Lanes b)
{
    return (Lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

KERNEL_STEP Lanes lanes_max(Lanes a, Lanes b)
{
    return (Lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b)
{
    return (uint32_t)_mm256_movemask_ps((__m256)(a == b));
}

KERNEL_STEP Lanes lanes_ones_from(Lanes bit)
{
    return (Lanes)_mm256_sllv_epi32(_mm256_set1_epi32(-1), (__m256i)bit);
}

KERNEL_STEP bool lanes_any(Lanes lanes)
{
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

KERNEL_STEP int32_t lanes_reduce_max(Lanes lanes)
{
    lanes = lanes_max(lanes, (Lanes)_mm256_permute4x64_epi64((__m256i)lanes, 0x4E));
    lanes = lanes_max(lanes, (Lanes)_mm256_shuffle_epi32((__m256i)lanes, 0x4E));
    return (int32_t)lanes_max(lanes, (Lanes)_mm256_shuffle_epi32((__m256i)lanes, 0xB1))[0];
}

KERNEL_STEP Lanes lanes_load_bytes(const uint8_t *from)
{
    return (Lanes)_mm256_cvtepu8_epi32(_mm_loadu_si64(from));
}

KERNEL_STEP void lanes_store_bytes(uint8_t *to, Lanes lanes)
{
    __m256i bytes = _mm256_shuffle_epi8((__m256i)lanes, _mm256_set1_epi32(0x0C080400));
    _mm_storeu_si64(
        to, _mm_unpacklo_epi32(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1)));
}

KERNEL_STEP void lanes_store_unless(uint32_t *to, Lanes lanes, Lanes outside)
{
    lanes_store(to,
                (Lanes)_mm256_blendv_ps((__m256)lanes, (__m256)lanes_load(to), (__m256)outside));
}

KERNEL_STEP Lanes lanes_permute(const uint32_t *table, Lanes index)
{
    return (Lanes)_mm256_permutevar8x32_epi32((__m256i)lanes_load(table), (__m256i)index);
}

KERNEL_STEP Lanes lanes_gather(const uint8_t *table, Lanes index)
{
    return (Lanes){table[index[0]], table[index[1]], table[index[2]], table[index[3]],
                   table[index[4]], table[index[5]], table[index[6]], table[index[7]]};
}

KERNEL_STEP void lanes_colours(const Palette *palette, const uint8_t *from, Lanes channels[3])
{
    __m256i all[8];
    for (int i = 0; i < 8; i++)
        all[i] = _mm256_set1_epi32((int)palette->xrgb[from[i]]);
    for (int i = 0; i < 8; i += 2)
        all[i] = _mm256_blend_epi32(all[i], all[i + 1], 0xAA);
    Lanes xrgb = (Lanes)_mm256_blend_epi32(_mm256_blend_epi32(all[0], all[2], 0xCC),
                                           _mm256_blend_epi32(all[4], all[6], 0xCC), 0xF0);
    for (int c = 0; c < 3; c++)
        channels[c] = xrgb >> 8 * c & 255;
}

KERNEL_STEP void list_blocks(BlockList *blocks, const Tile *tile, uint32_t x)
{
    /* Regroups four rows into two blocks: their left halves, and then their right halves. */
    const __m128i regroup = _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
    for (uint32_t row = 0; row < BAND_HEIGHT; row += BLOCK_HEIGHT) {
        __m128i pixels = _mm_shuffle_epi8(_mm_load_si128((const void *)&tile->rows[row]), regroup);
        portable_list_block(blocks, (uint64_t)pixels[0], x, row);
        portable_list_block(blocks, (uint64_t)pixels[1], x + BLOCK_WIDTH, row);
    }
}

/* u or v over half a block, which is two rows: the left eight pixels of each, and the right
 * eight. */
typedef struct HalfBlock {
    __m256i left, right;
} HalfBlock;

KERNEL_STEP HalfBlock half_of(const BlockCoordinates *coordinates, int32_t index, int half)
{
    const __m256i x = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7);
    const __m256i step_x = (__m256i)lanes_splat(coordinates->step_x[index]);
    const __m256i step_y = (__m256i)lanes_splat(coordinates->step_y[index]);
    __m256i left =
        _mm256_add_epi16(_mm256_add_epi16((__m256i)lanes_splat(coordinates->start[index]),
                                          _mm256_blend_epi32(step_y, _mm256_setzero_si256(), 0x0F)),
                         _mm256_mullo_epi16(step_x, x));
    if (half)
        left = _mm256_add_epi16(left, _mm256_add_epi16(step_y, step_y));
    return (HalfBlock){left, _mm256_add_epi16(left, _mm256_slli_epi16(step_x, 3))};
}

/* The whole part of u or v over half a block, clamped, as a byte for each pixel. */
KERNEL_STEP __m256i whole_texels(const BlockCoordinates *coordinates, int32_t index, int half)
{
    const HalfBlock at = half_of(coordinates, index, half);
    return _mm256_min_epu8((__m256i)lanes_splat(coordinates->last[index]),
                           _mm256_packus_epi16(_mm256_srai_epi16(at.left, BLOCK_FRACTION_BITS),
                                               _mm256_srai_epi16(at.right, BLOCK_FRACTION_BITS)));
}

KERNEL_STEP __m256i pick_from_row(const uint8_t *row, __m256i u)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)row)), u);
}

/* Picks texels from a window by a tree of blends. Each bit of v chooses between two candidates. */
KERNEL_STEP __m256i pick_from_rows(const uint8_t *top, ptrdiff_t pitch, int height, __m256i u,
                                   __m256i v)
{
    __m256i rows[16];
#pragma GCC unroll 16
    for (ptrdiff_t i = 0; i < height; i++) {
        rows[i] = pick_from_row(top + i * pitch, u);
#pragma GCC unroll 4
        for (int bit = 0, ones = __builtin_ctzl(~(size_t)i); bit < ones; bit++)
            rows[i] =
                _mm256_blendv_epi8(rows[i - (1 << bit)], rows[i], _mm256_slli_epi16(v, 7 - bit));
    }
    return rows[height - 1];
}

/* Picks from a window of two rows. A sign is enough to choose between them, and packing keeps
 * signs. */
KERNEL_STEP __m256i pick_from_two(const uint8_t *texels, __m256i u, const BlockCoordinates *v,
                                  int32_t index, int half)
{
    const HalfBlock at = half_of(v, index, half);
    const __m256i one = _mm256_set1_epi16(1 << BLOCK_FRACTION_BITS);
    return _mm256_blendv_epi8(
        pick_from_row(texels + (v->last[index] & TEXEL_PITCH), u), pick_from_row(texels, u),
        _mm256_packs_epi16(_mm256_subs_epi16(at.left, one), _mm256_subs_epi16(at.right, one)));
}

/* Loads texels one by one. Side by side, a pixel's bytes of u and v are its texel's offset. */
KERNEL_STEP __m256i fetch_each(const uint8_t *texels, __m256i u, __m256i v)
{
    union {
        __m256i vectors[2];
        uint16_t each[2][2][8]; /* by half of a row, and by row */
    } offsets = {{_mm256_unpacklo_epi8(u, v), _mm256_unpackhi_epi8(u, v)}};
    union {
        __m256i vector;
        uint8_t each[2][2][8]; /* by row, and by half of a row */
    } colours;
#pragma GCC unroll 1
    for (int part = 0; part < 4; part++)
        for (int i = 0; i < 8; i++)
            colours.each[part % 2][part / 2][i] = texels[offsets.each[part / 2][part % 2][i]];
    return colours.vector;
}

/* Widens each bit to a byte of ones or zeros. */
KERNEL_STEP __m256i byte_mask(uint32_t bits)
{
    const __m256i own_byte =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((int64_t)0x8040201008040201);
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), own_byte) & own_bit,
                             own_bit);
}

KERNEL_STEP __m256i half_texels(const uint8_t *texels, const BlockList *blocks, int32_t index,
                                int half, TexelWindow window)
{
    const __m256i u = whole_texels(&blocks->u, index, half);
    if (window == WINDOW_16_BY_2)
        return pick_from_two(texels, u, &blocks->v, index, half);
    const __m256i v = whole_texels(&blocks->v, index, half);
    if (window == WINDOW_NONE)
        return fetch_each(texels, u, v);
    const __m256i left = pick_from_rows(texels, TEXEL_PITCH, window_height(window), u, v);
    if (window_width(window) == 16)
        return left;
    return _mm256_blendv_epi8(left,
                              pick_from_rows(texels + 16, TEXEL_PITCH, window_height(window), u, v),
                              _mm256_slli_epi16(u, 3));
}

KERNEL_STEP __m256i load_rows(const uint8_t *row, ptrdiff_t pitch)
{
    return _mm256_loadu2_m128i((const void *)(row + pitch), (const void *)row);
}

KERNEL_STEP void store_block(uint8_t *row, ptrdiff_t pitch, uint64_t mask, __m256i halves[2])
{
    if (__builtin_expect(mask != UINT64_MAX, 0))
        for (int i = 0; i < 2; i++)
            halves[i] = _mm256_blendv_epi8(load_rows(row + 2 * pitch * i, pitch), halves[i],
                                           byte_mask((uint32_t)(mask >> 32 * i)));
    for (int i = 0; i < 2; i++, row += 2 * pitch)
        _mm256_storeu2_m128i((void *)(row + pitch), (void *)row, halves[i]);
}

KERNEL_STEP void draw_block(const Band *band, const BlockList *blocks, int32_t index,
                            TexelWindow window)
{
    const uint8_t *texels = band->texels + blocks->source[index];
    __m256i halves[2] = {half_texels(texels, blocks, index, 0, window),
                         half_texels(texels, blocks, index, 1, window)};
    store_block(band->pixels + blocks->target[index], band->pitch, blocks->pixels[index], halves);
}

/* Looks up the bytes of each half of the vector in a 256-byte table of its own. */
KERNEL_STEP __m256i look_up(__m256i index, const uint8_t *first, const uint8_t *second)
{
    const __m256i low = index & _mm256_set1_epi8(15);
    __m256i parts[16];
#pragma GCC unroll 16
    for (ptrdiff_t i = 0; i < 16; i++) {
        parts[i] = _mm256_shuffle_epi8(load_rows(first + 16 * i, second - first), low);
#pragma GCC unroll 4
        for (int bit = 0, ones = __builtin_ctzl(~(size_t)i); bit < ones; bit++)
            parts[i] = _mm256_blendv_epi8(parts[i - (1 << bit)], parts[i],
                                          _mm256_slli_epi16(index, 3 - bit));
    }
    return parts[15];
}

/* The dither gives one row of the fade table to each of the four kinds of pixel: those in even or
 * odd columns, of even or odd rows. */
KERNEL_STEP void fade_block(uint8_t *pixels, int32_t pitch, uint64_t mask, const FadeTable *fade,
                            int32_t amount)
{
    const __m256i low_byte = _mm256_set1_epi16(0xFF);
    const __m256i upper = load_rows(pixels, pitch);
    const __m256i lower = load_rows(pixels + (ptrdiff_t)2 * pitch, pitch);
    const __m256i even = look_up(_mm256_packus_epi16(upper & low_byte, lower & low_byte),
                                 fade_row(fade, amount, 0, 0), fade_row(fade, amount, 0, 1));
    const __m256i odd =
        look_up(_mm256_packus_epi16(_mm256_srli_epi16(upper, 8), _mm256_srli_epi16(lower, 8)),
                fade_row(fade, amount, 1, 0), fade_row(fade, amount, 1, 1));
    store_block(pixels, pitch, mask,
                (__m256i[]){_mm256_unpacklo_epi8(even, odd), _mm256_unpackhi_epi8(even, odd)});
}

KERNEL_STEP __m256i convert_8(const uint64_t *pairs, const uint8_t *pixels)
{
    __m256i all[4];
    for (ptrdiff_t i = 0; i < 4; i++)
        all[i] = _mm256_set1_epi64x((int64_t)convert_pair(pairs, pixels + 2 * i));
    return _mm256_blend_epi32(_mm256_blend_epi32(all[0], all[1], 0xCC),
                              _mm256_blend_epi32(all[2], all[3], 0xCC), 0xF0);
}

static void convert(const Palette *palette, const Frame *pixels, const Canvas *canvas)
{
    const int32_t width = pixels->width;
    const uint64_t *const pairs = palette->pairs;
    for (int32_t y = 0; y < pixels->height; y++) {
        const uint8_t *from = pixels->pixels + (ptrdiff_t)y * pixels->pitch;
        uint32_t *to = canvas->pixels + y * canvas->pitch;
        int32_t x = int_min((int32_t)(-(uintptr_t)to % 32 / 4), width);
        portable_convert_row(palette, from, to, x);
#pragma GCC unroll 2
        for (const int32_t end = pairs ? width - 7 : 0; x < end; x += 8)
            _mm256_stream_si256((__m256i *)(to + x), convert_8(pairs, from + x));
        portable_convert_row(palette, from + x, to + x, width - x);
    }
    _mm_sfence();
}

const Kernel kernel_avx2 = {SHARED_LOOPS, .convert = convert, .converts_pairs = true};
