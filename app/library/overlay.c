/* kl_overlay_: checks what is to be drawn on top of the next frame, and queues it. */
#include "app/library/handles.h"
#include "render/overlay/font.h"

_Static_assert(KL_FONT_WIDTH - FONT_WIDTH == 0 && KL_FONT_HEIGHT - FONT_HEIGHT == 0,
               "the header has the font's size");

static kl_status add(kl_renderer *renderer, OverlayItem item, const char *text)
{
    if (wide_abs(item.x) > OVERLAY_REACH || wide_abs(item.y) > OVERLAY_REACH)
        return world_refuse(renderer->world, "an overlay lies too far outside the frame");
    if (item.scale < 1 || item.scale > OVERLAY_SCALE_LIMIT)
        return world_refuse(renderer->world, "an overlay's scale must be from 1 to 64");
    return overlay_add(&renderer->overlay, item, text)
               ? KL_OK
               : error_set(&renderer->world->error, KL_ERROR_MEMORY,
                           "the overlay is full; give the renderer a larger overlay_size");
}

kl_status kl_overlay_text(kl_renderer *renderer, int32_t x, int32_t y, int32_t scale,
                          uint32_t colour, const char *text)
{
    if (!renderer || !text)
        return world_refuse(renderer ? renderer->world : NULL, "there is no text to draw");
    return add(renderer, (OverlayItem){OVERLAY_TEXT, x, y, scale, .colour = colour}, text);
}

kl_status kl_overlay_box(kl_renderer *renderer, int32_t x, int32_t y, int32_t width, int32_t height,
                         uint32_t colour)
{
    if (!renderer || (uint32_t)width > OVERLAY_REACH || (uint32_t)height > OVERLAY_REACH)
        return world_refuse(renderer ? renderer->world : NULL,
                            "a box must be from 0 to a million pixels a side");
    return add(renderer, (OverlayItem){OVERLAY_BOX, x, y, 1, width, height, .colour = colour}, "");
}

kl_status kl_overlay_picture(kl_renderer *renderer, int32_t x, int32_t y, int32_t scale,
                             const kl_picture *picture)
{
    if (!renderer || !picture || !picture->pixels || (uint32_t)picture->width > KL_SIZE_MOST ||
        (uint32_t)picture->height > KL_SIZE_MOST)
        return world_refuse(renderer ? renderer->world : NULL,
                            "a picture needs pixels, and at most 8192 a side");
    return add(renderer,
               (OverlayItem){OVERLAY_PICTURE, x, y, scale, picture->width, picture->height,
                             .pixels = picture->pixels},
               "");
}
