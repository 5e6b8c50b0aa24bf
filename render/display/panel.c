#include "render/display/panel.h"

#include <string.h>

#include "data/base/assert.h"
#include "data/math/fixed.h"
#include "render/view/palette.h"

/* 16 bytes of pixels, all of one colour. */
typedef uint32_t ColourVector __attribute__((vector_size(16)));

enum { WHOLE_PERCENT_LEAST = 90, LINE_SIZE = 4 * FRAME_SIZE_LIMIT + 2 * sizeof(ColourVector) };

static const int32_t PIXEL_SIZES[] = {
    [PANEL_XRGB8888] = 4, [PANEL_RGB565] = 2, [PANEL_INDEXED] = 1};

/* The part of the frame that a band fills along one axis of the buffer. */
typedef struct AxisRange {
    int32_t first, count; /* of the frame's rows or columns, counted in the buffer's direction */
    ptrdiff_t step;       /* bytes in the frame from each to the next */
    ptrdiff_t start;      /* the offset of the first in the frame */
} AxisRange;

static bool is_on_its_side(const Panel *panel)
{
    return panel->top == PANEL_LEFT_UP || panel->top == PANEL_RIGHT_UP;
}

static PixelSize turn(const Panel *panel, PixelSize size)
{
    return is_on_its_side(panel) ? (PixelSize){size.height, size.width} : size;
}

PixelSize panel_upright_size(const Panel *panel)
{
    return turn(panel, panel->size);
}

PixelSize panel_picture_size(PixelSize frame, bool vga, PixelSize room)
{
    PixelSize shape = vga ? (PixelSize){5 * frame.width, 6 * frame.height} : frame;
    PixelSize filling = {int_clamp(room.height * shape.width / shape.height, 1, room.width),
                         int_clamp(room.width * shape.height / shape.width, 1, room.height)};
    int32_t times = int_min(room.width / shape.width, room.height / shape.height);
    PixelSize whole = {times * shape.width, times * shape.height};
    return 100 * whole.width >= WHOLE_PERCENT_LEAST * filling.width ? whole : filling;
}

/* Divides `length` pixels, centred in `room`, among `count` pixels of the frame. Stores their
 * `count` + 1 edges, times `unit`. */
static void spread(uint16_t *edges, int32_t count, int32_t length, int32_t room, int32_t unit)
{
    for (int32_t i = 0; i <= count; i++)
        edges[i] = (uint16_t)(((room - length) / 2 + (i * length + count / 2) / count) * unit);
}

void panel_fit(Panel *panel, PixelSize frame, bool vga)
{
    _Static_assert(4 * FRAME_SIZE_LIMIT <= UINT16_MAX, "`across` holds any offset in a row");
    ASSERT(int_max(panel->size.width, panel->size.height) <= FRAME_SIZE_LIMIT);
    PixelSize picture = turn(panel, panel_picture_size(frame, vga, panel_upright_size(panel)));
    panel->frame = turn(panel, frame);
    spread(panel->across, panel->frame.width, picture.width, panel->size.width,
           PIXEL_SIZES[panel->format]);
    spread(panel->down, panel->frame.height, picture.height, panel->size.height, 1);
}

static bool is_unscaled(const Panel *panel)
{
    const PixelSize frame = panel->frame;
    return panel->across[frame.width] - panel->across[0] ==
               PIXEL_SIZES[panel->format] * frame.width &&
           panel->down[frame.height] - panel->down[0] == frame.height;
}

/* The kernels write unscaled, upright XRGB themselves, which is faster. */
Canvas panel_canvas(Panel *panel)
{
    if (panel->format != PANEL_XRGB8888 || panel->top != PANEL_TOP_UP || panel->pitch % 4 ||
        !is_unscaled(panel))
        return (Canvas){.present = panel_present, .context = panel};
    void *corner = panel->bytes + panel->down[0] * panel->pitch + panel->across[0];
    return (Canvas){.pixels = corner, .pitch = panel->pitch / 4};
}

/* Converts the palette. Each colour fills 32 bits, with as many pixels of `format` as fit. */
static void repeat_colours(uint32_t colours[256], const Palette *palette, PanelFormat format)
{
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t xrgb = palette->xrgb[i];
        uint32_t rgb565 = (xrgb >> 8 & 0xF800) | (xrgb >> 5 & 0x07E0) | (xrgb >> 3 & 0x001F);
        colours[i] = format == PANEL_XRGB8888 ? xrgb
                     : format == PANEL_RGB565 ? rgb565 * 0x00010001
                                              : i * 0x01010101;
    }
}

/* Every pixel is written as whole vectors, and the next one overwrites what was too much. So any
 * scale, whole or not, costs one store for each of the frame's pixels and no branch. */
static inline void stretch(uint8_t *restrict line, const uint16_t *edges, const uint8_t *pixel,
                           AxisRange along, const uint32_t *colours, size_t runs)
{
#pragma GCC unroll 4
    for (int32_t i = 0; i < along.count; i++, pixel += along.step) {
        ColourVector run = (ColourVector){0} + colours[*pixel];
        for (size_t k = 0; k < runs; k++)
            memcpy(line + edges[i] + k * sizeof run, &run, sizeof run);
    }
}

/* Pixel for pixel, a line needs no stretching, and goes straight to the buffer. */
static inline void copy_line(uint8_t *to, const uint8_t *pixel, ptrdiff_t step, int32_t count,
                             const uint32_t *colours, size_t size)
{
#pragma GCC unroll 8
    for (int32_t i = 0; i < count; i++, pixel += step, to += size)
        memcpy(to, &colours[*pixel], size);
}

/* In a panel on its side, a band's part of each row is short and far from the last, which the CPU's
 * own prefetcher does not foresee. */
static inline void prefetch_row(const Panel *panel, size_t y, AxisRange along)
{
    enum { AHEAD = 16 };
    if (y + AHEAD >= (size_t)panel->size.height)
        return;
    const uint8_t *row = panel->bytes + (y + AHEAD) * panel->pitch;
    __builtin_prefetch(row + panel->across[along.first], 1);
    __builtin_prefetch(row + panel->across[along.first + along.count] - 1, 1);
}

static void copy_lines(const Panel *panel, const uint8_t *pixels, AxisRange along, AxisRange lines,
                       const uint32_t *colours)
{
    const bool is_wide = panel->format == PANEL_XRGB8888;
    for (size_t y = panel->down[lines.first], end = y + lines.count; y < end;
         y++, pixels += lines.step) {
        uint8_t *to = panel->bytes + y * panel->pitch + panel->across[along.first];
        prefetch_row(panel, y, along);
        if (along.step == 1 && !is_wide) /* constants make the loops tighter */
            copy_line(to, pixels, 1, along.count, colours, 2);
        else if (along.step == -1 && is_wide)
            copy_line(to, pixels, -1, along.count, colours, 4);
        else if (is_wide)
            copy_line(to, pixels, along.step, along.count, colours, 4);
        else
            copy_line(to, pixels, along.step, along.count, colours, 2);
    }
}

static AxisRange axis_range(int32_t first, int32_t end, int32_t length, ptrdiff_t step,
                            bool backward)
{
    return backward ? (AxisRange){length - end, end - first, -step, (end - 1) * step}
                    : (AxisRange){first, end - first, step, first * step};
}

void panel_present(void *context, const Palette *palette, const Frame *frame, int32_t top,
                   int32_t bottom)
{
    const Panel *panel = context;
    bool upside_down = panel->top == PANEL_BOTTOM_UP;
    AxisRange columns =
        axis_range(0, frame->width, frame->width, 1, upside_down || panel->top == PANEL_LEFT_UP);
    AxisRange rows = axis_range(top, bottom, frame->height, frame->pitch,
                                upside_down || panel->top == PANEL_RIGHT_UP);
    AxisRange along = is_on_its_side(panel) ? rows : columns;
    AxisRange lines = is_on_its_side(panel) ? columns : rows;

    uint32_t colours[256];
    repeat_colours(colours, palette, panel->format);
    const uint8_t *pixels = frame->pixels + along.start + lines.start;
    if (is_unscaled(panel) && panel->format != PANEL_INDEXED) {
        copy_lines(panel, pixels, along, lines, colours);
        return;
    }
    const uint16_t *edges = panel->across + along.first;
    size_t length = panel->across[panel->frame.width] - panel->across[0];
    size_t runs = (length - 1) / panel->frame.width / sizeof(ColourVector) + 1;
    _Alignas(64) uint8_t line[LINE_SIZE];
    for (int32_t i = lines.first; i < lines.first + lines.count; i++, pixels += lines.step) {
        if (runs == 1) /* a constant takes the inner loop away */
            stretch(line, edges, pixels, along, colours, 1);
        else
            stretch(line, edges, pixels, along, colours, runs);
        for (size_t y = panel->down[i]; y < panel->down[i + 1]; y++) {
            prefetch_row(panel, y, along);
            memcpy(panel->bytes + y * panel->pitch + edges[0], line + edges[0],
                   edges[along.count] - edges[0]);
        }
    }
}
