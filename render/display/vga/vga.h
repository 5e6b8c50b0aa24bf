/* A VGA card under DOS: mode 13h, and the 256-colour modes of VESA for larger frames. */
#pragma once

#include <stdbool.h>

#include "render/view/frame.h"
#include "render/view/palette.h"

enum { VGA_WIDTH = 320, VGA_HEIGHT = 200 }; /* of mode 13h, whose pixels are tall */

typedef struct Vga {
    uint16_t mode, mode_before;
    uint32_t pitch, origin;   /* in video memory; a frame smaller than the screen is centred */
    uint32_t window;          /* the linear address at which a bank of video memory shows */
    uint32_t bank_size, bank; /* in bytes; and which one shows */
    uint32_t granules_a_bank; /* the card places its window in grains */
    uint8_t window_number;
    uint32_t loaded[256]; /* the DAC's colours, as in a Palette */
} Vga;

/* Chooses the smallest mode that holds the frame, and leaves the screen as it is.
 * Returns NULL, or what is wrong. */
const char *vga_choose(Vga *vga, int32_t width, int32_t height);

bool vga_enter(Vga *vga);
void vga_leave(const Vga *vga);

/* Returns as the beam leaves the last line. */
void vga_wait_for_retrace(void);
void vga_show(Vga *vga, const Frame *frame, const uint32_t palette[256]);

/* Fills both from video memory and the DAC. */
void vga_read(Vga *vga, const Frame *frame, Palette *palette);
