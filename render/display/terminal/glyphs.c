#include "render/display/terminal/glyphs.h"

#include <string.h>

#include "data/math/fixed.h"
#include "render/display/terminal/digits.h"

#define UPPER_HALF_BLOCK "\xe2\x96\x80"

enum { BLACK = 0x000000, WHITE = 0xffffff, NO_COLOUR = 0x1000000 };

/* The pixels of a row or column of the canvas that lie under one pixel of the grid. */
typedef struct PixelRange {
    int32_t first, end;
} PixelRange;

/* `length` pixels are stretched over `fitted` places, in the middle of `room`. */
static PixelRange source_range(int32_t place, int32_t room, int32_t fitted, int32_t length)
{
    place -= (room - fitted) / 2;
    if (place < 0 || place >= fitted)
        return (PixelRange){0, 0};
    int32_t first = place * length / fitted;
    return (PixelRange){first, int_max((place + 1) * length / fitted, first + 1)};
}

static uint32_t average(const Canvas *canvas, PixelRange across, PixelRange down)
{
    uint64_t red = 0, green = 0, blue = 0, count = 0;
    for (int32_t y = down.first; y < down.end; y++) {
        for (int32_t x = across.first; x < across.end; x++) {
            uint32_t pixel = canvas->pixels[y * canvas->pitch + x];
            red += pixel >> 16 & 0xff;
            green += pixel >> 8 & 0xff;
            blue += pixel & 0xff;
            count++;
        }
    }
    return count ? (uint32_t)(red / count << 16 | green / count << 8 | blue / count) : BLACK;
}

void glyphs_paint(const Glyphs *glyphs, const Canvas *canvas, PixelSize size, PixelSize shape)
{
    PixelSize room = {glyphs->size.width, 2 * glyphs->size.height};
    PixelSize fitted = {int_clamp(room.height * shape.width / shape.height, 1, room.width),
                        int_clamp(room.width * shape.height / shape.width, 1, room.height)};
    Glyph *glyph = glyphs->rows;
    for (int32_t y = 0; y < room.height; y += 2) {
        PixelRange upper = source_range(y, room.height, fitted.height, size.height);
        PixelRange lower = source_range(y + 1, room.height, fitted.height, size.height);
        for (int32_t x = 0; x < room.width; x++) {
            PixelRange across = source_range(x, room.width, fitted.width, size.width);
            *glyph++ = (Glyph){average(canvas, across, upper), average(canvas, across, lower), 0};
        }
    }
}

static int32_t line_length(const char *text, int32_t width)
{
    int32_t length = (int32_t)strcspn(text, "\n");
    if (length <= width)
        return length;
    const char *space = memrchr(text, ' ', width + 1);
    return space ? (int32_t)(space - text) : width;
}

void glyphs_write(const Glyphs *glyphs, const char *text)
{
    int32_t width = glyphs->size.width;
    for (int32_t row = 0; *text && row < glyphs->size.height; row++) {
        int32_t length = line_length(text, width);
        for (int32_t x = 0; x < width; x++) {
            char character = x < length ? text[x] : ' ';
            bool printable = character >= ' ' && character <= '~';
            glyphs->rows[row * width + x] = (Glyph){WHITE, BLACK, printable ? character : '?'};
        }
        text += length + strspn(text + length, " ");
        text += *text == '\n';
    }
}

void glyphs_forget(const Glyphs *shown)
{
    for (int32_t i = 0; i < shown->size.width * shown->size.height; i++)
        shown->rows[i].upper = NO_COLOUR;
}

static char *put_parameter(char *text, uint32_t number)
{
    char *end = digits_put(text, number);
    *end = ';';
    return end + 1;
}

static char *put_colour(char *text, const char *layer, uint32_t colour)
{
    text = stpcpy(text, layer);
    for (int shift = 16; shift >= 0; shift -= 8)
        text = put_parameter(text, colour >> shift & 0xff);
    return text;
}

static char *put_move(char *text, int32_t x, int32_t y)
{
    text = put_parameter(put_parameter(stpcpy(text, "\33["), y + 1), x + 1);
    text[-1] = 'H';
    return text;
}

/* `pen` has the colours that the terminal would draw with. */
static char *put_glyph(char *text, Glyph *pen, Glyph glyph)
{
    bool blank = !glyph.character && glyph.upper == glyph.lower;
    bool new_upper = !blank && glyph.upper != pen->upper;
    bool new_lower = glyph.lower != pen->lower;
    if (new_upper || new_lower) {
        text = stpcpy(text, "\33[");
        if (new_upper)
            text = put_colour(text, "38;2;", pen->upper = glyph.upper);
        if (new_lower)
            text = put_colour(text, "48;2;", pen->lower = glyph.lower);
        text[-1] = 'm';
    }
    if (!blank && !glyph.character)
        return stpcpy(text, UPPER_HALF_BLOCK);
    *text = blank ? ' ' : glyph.character;
    return text + 1;
}

char *glyphs_encode(const Glyphs *shown, const Glyphs *wanted, char *text)
{
    Glyph pen = {NO_COLOUR, NO_COLOUR, 0};
    Glyph *old = shown->rows;
    const Glyph *glyph = wanted->rows;
    for (int32_t y = 0; y < shown->size.height; y++) {
        int32_t cursor = -1;
        for (int32_t x = 0; x < shown->size.width; x++, old++, glyph++) {
            if (old->upper == glyph->upper && old->lower == glyph->lower &&
                old->character == glyph->character)
                continue;
            if (x != cursor)
                text = put_move(text, x, y);
            text = put_glyph(text, &pen, *glyph);
            *old = *glyph;
            cursor = x + 1;
        }
    }
    return text;
}
