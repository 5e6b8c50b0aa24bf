/* A terminal's screen as a grid of coloured characters, and the text that puts it there. */
#pragma once

#include "render/display/display.h"

/* A character cell: two pixels, one above the other; or an ASCII character in the colour `upper`,
 * on `lower`. */
typedef struct Glyph {
    uint32_t upper, lower; /* 0x00RRGGBB */
    char character;        /* 0 for pixels */
} Glyph;

typedef struct Glyphs {
    Glyph *rows;
    PixelSize size; /* in characters */
} Glyphs;

enum { GLYPH_TEXT_LIMIT = 64 }; /* bytes that one glyph can take */

/* Fits a picture into the grid, with black bars. `shape` has its proportions as it should look. */
void glyphs_paint(const Glyphs *glyphs, const Canvas *canvas, PixelSize size, PixelSize shape);

/* Writes over the top rows, breaking lines at newlines and, if they are long, at spaces. */
void glyphs_write(const Glyphs *glyphs, const char *text);

/* Makes `shown` stand for a screen of which nothing is known. */
void glyphs_forget(const Glyphs *shown);

/* Writes the text that turns `shown` into `wanted`, updates `shown`, and returns the text's end. */
char *glyphs_encode(const Glyphs *shown, const Glyphs *wanted, char *text);
