/* A VGA card under DOS: mode 13h, and the 256-colour modes of VESA for larger frames. */
#pragma once

#include <stdbool.h>

#include "render/view/frame.h"
#include "render/view/palette.h"

enum { VGA_WIDTH = 320, VGA_HEIGHT = 200 }; /* of mode 13h, whose pixels are tall */

typedef struct Vga {
    uint16_t mode, mode_before;
    uint32_t pitch, origin; /* bytes in video memory; a frame smaller than the screen is centred */
    uint32_t window;        /* the linear address at which a bank of video memory shows */
    uint32_t bank_size, bank; /* a bank's bytes, and the number of the one that shows */
    uint32_t granules_a_bank; /* VESA counts a window's position in units of its granularity */
    uint8_t window_number;
    uint32_t loaded[256]; /* the DAC's colours, as in a Palette */
} Vga;

/* Chooses the smallest mode that holds the frame, and leaves the screen as it is.
 * Returns NULL, or what is wrong. */
const char *vga_choose(Vga *vga, int32_t width, int32_t height);

/* Sets the chosen mode. Returns false if the card refuses it. */
bool vga_enter(Vga *vga);
void vga_leave(const Vga *vga);

/* Returns at the start of the next vertical retrace. */
void vga_wait_for_retrace(void);
void vga_show(Vga *vga, const Frame *frame, const uint32_t palette[256]);

/* Reads the frame's pixels back from video memory, and the palette from the DAC. */
void vga_read(Vga *vga, const Frame *frame, Palette *palette);
