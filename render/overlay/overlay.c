#include "render/overlay/overlay.h"

#include "data/math/hash.h"
#include "render/overlay/font.h"
#include "render/view/palette.h"

enum { OPAQUE_ALPHA = 128 };

Overlay overlay_create(Arena *arena, const Colours *colours, size_t size)
{
    return (Overlay){colours, arena_take(arena, size, 1), size, 0};
}

/* The bytes that an item takes in the list, with its text and the padding up to the next item. */
static size_t item_size(size_t length)
{
    return sizeof(OverlayItem) + length + -length % _Alignof(OverlayItem);
}

static const OverlayItem *item_at(const Overlay *overlay, size_t offset)
{
    return (const OverlayItem *)(overlay->list + offset);
}

bool overlay_add(Overlay *overlay, OverlayItem item, const char *text)
{
    const TextSpan span = text_span(text);
    if (span.length > overlay->size || item_size(span.length) > overlay->size - overlay->used)
        return false;
    item.length = (uint32_t)span.length;
    for (TextSpan rest = span; rest.length; item.height += FONT_HEIGHT)
        text_take_until(&rest, "\n");
    OverlayItem *stored = (OverlayItem *)(overlay->list + overlay->used);
    *stored = item;
    __builtin_memcpy(stored + 1, text, span.length);
    overlay->used += item_size(span.length);
    return true;
}

/* The colour cube is too coarse to give the inks exactly, so they are looked for first. */
static uint8_t nearest_pixel(const Colours *colours, uint32_t colour)
{
    const uint8_t red = (uint8_t)(colour >> 16), green = (uint8_t)(colour >> 8),
                  blue = (uint8_t)colour;
    for (int ink = 0; ink < INK_COUNT; ink++) {
        const Rgb *shown = &colours->screen[ink];
        if (shown->red == red && shown->green == green && shown->blue == blue)
            return (uint8_t)ink;
    }
    return nearest_in_cube(colours, red, green, blue);
}

static void draw_picture(const Overlay *overlay, const OverlayItem *item, const Pen *pen)
{
    const Frame *frame = pen->frame;
    const int32_t scale = item->scale, left = int_max(item->x, 0);
    const int32_t right = int_min(item->x + item->width * scale, frame->width);
    const int32_t bottom = int_min(item->y + item->height * scale, pen->bottom);
    for (int32_t y = int_max(item->y, pen->top); y < bottom; y++) {
        const uint32_t *row = item->pixels + (size_t)((y - item->y) / scale) * item->width;
        uint8_t *pixels = frame->pixels + (size_t)y * frame->pitch;
        for (int32_t x = left, column = (left - item->x) / scale; x < right; column++) {
            const int32_t end = int_min(item->x + (column + 1) * scale, right);
            if (row[column] >> 24 >= OPAQUE_ALPHA)
                for (uint8_t pixel = nearest_pixel(overlay->colours, row[column]); x < end; x++)
                    pixels[x] = pixel;
            x = end;
        }
    }
}

static void draw_text(const OverlayItem *item, const Pen *pen)
{
    TextSpan rest = {(const char *)(item + 1), item->length};
    for (int32_t y = item->y; rest.length && y < pen->bottom; y += FONT_HEIGHT * pen->scale)
        font_draw(pen, item->x, y, text_take_until(&rest, "\n"));
}

void overlay_draw(const void *context, const Frame *frame, int32_t top, int32_t bottom)
{
    const Overlay *overlay = context;
    for (size_t at = 0; at < overlay->used; at += item_size(item_at(overlay, at)->length)) {
        const OverlayItem *item = item_at(overlay, at);
        if (item->y >= bottom || item->y + item->height * item->scale <= top)
            continue;
        const Pen pen = {frame, top, bottom, item->scale,
                         nearest_pixel(overlay->colours, item->colour)};
        if (item->kind == OVERLAY_TEXT)
            draw_text(item, &pen);
        else if (item->kind == OVERLAY_BOX)
            font_fill(&pen, item->x, item->y, item->width, item->height);
        else
            draw_picture(overlay, item, &pen);
    }
}

uint32_t overlay_hash(const Overlay *overlay)
{
    uint32_t hash = 0;
    for (size_t at = 0; at < overlay->used; at += item_size(item_at(overlay, at)->length)) {
        const OverlayItem *item = item_at(overlay, at);
        hash = hash_bytes(hash, item, offsetof(OverlayItem, pixels));
        hash = item->kind == OVERLAY_PICTURE
                   ? hash_bytes(hash, item->pixels, sizeof(uint32_t) * item->width * item->height)
                   : hash_bytes(hash, item + 1, item->length);
    }
    return hash;
}
