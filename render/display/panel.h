/* Scaling, rotation and pixel format conversion. A panel is a display's buffer that is not simply
 * the frame in XRGB: it is larger, turned on its side, or of another format. To be scaled, each row
 * of a band is stretched into one line in the cache, which is then copied to every row that shows
 * it. The buffer is never read. */
#pragma once

#include "render/display/display.h"

typedef enum PanelFormat { PANEL_XRGB8888, PANEL_RGB565, PANEL_INDEXED } PanelFormat;

/* Which edge of the buffer the user sees at the top. The order is that of KMS. */
typedef enum PanelTop { PANEL_TOP_UP, PANEL_BOTTOM_UP, PANEL_LEFT_UP, PANEL_RIGHT_UP } PanelTop;

typedef struct Panel {
    uint8_t *bytes;
    size_t pitch;   /* bytes from one row to the next */
    PixelSize size; /* as it lies in memory */
    PanelFormat format;
    PanelTop top;

    /* Set by panel_fit(), along the buffer's own axes. Pixel N of a line covers the bytes from
     * `across[N]` up to `across[N + 1]`, and line N covers rows in the same way. */
    PixelSize frame;
    uint16_t across[FRAME_SIZE_LIMIT + 1], down[FRAME_SIZE_LIMIT + 1];
} Panel;

/* The panel's size as the user sees it. */
PixelSize panel_upright_size(const Panel *panel);

/* The largest picture of the right shape that fits in `room`, or a slightly smaller one if that
 * makes all pixels the same size. With `vga`, pixels are 1.2 times as tall as wide. */
PixelSize panel_picture_size(PixelSize frame, bool vga, PixelSize room);

/* Centres frames of this size. The bars around them are never written.
 * No side of the panel may be above FRAME_SIZE_LIMIT. */
void panel_fit(Panel *panel, PixelSize frame, bool vga);

/* A canvas that draws into the panel, which it borrows. */
Canvas panel_canvas(Panel *panel);

/* A PresentFunction, whose context is a Panel. */
void panel_present(void *context, const Palette *palette, const Frame *frame, int32_t top,
                   int32_t bottom);
