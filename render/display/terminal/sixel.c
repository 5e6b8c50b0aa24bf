/* DEC's sixel graphics. A character is a column of six pixels, on or off, and a band of six rows is
 * painted over once for each colour in it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/math/fixed.h"
#include "render/display/terminal/digits.h"
#include "render/display/terminal/strips.h"

enum { SIXEL_ROWS = 6, NO_RUN = -1 };

/* Neighbouring columns in which one colour has the same pixels. */
typedef struct SixelRun {
    int32_t start, end;
    int32_t bits;
    int32_t next; /* the next run of the same colour, or NO_RUN */
} SixelRun;

typedef struct SixelBand {
    SixelRun *runs;
    int32_t count;
    int32_t first[256], last[256];
} SixelBand;

static void add_column(SixelBand *band, uint8_t colour, int32_t x, int32_t bits)
{
    SixelRun *last = band->first[colour] == NO_RUN ? NULL : &band->runs[band->last[colour]];
    if (last && last->end == x && last->bits == bits) {
        last->end++;
        return;
    }
    *(last ? &last->next : &band->first[colour]) = band->last[colour] = band->count;
    band->runs[band->count++] = (SixelRun){x, x + 1, bits, NO_RUN};
}

static void find_runs(SixelBand *band, const Frame *frame, int32_t top)
{
    int32_t rows = int_min(SIXEL_ROWS, frame->height - top);
    ptrdiff_t pitch = frame->pitch;
    band->count = 0;
    memset(band->first, NO_RUN, sizeof band->first);
    for (int32_t x = 0; x < frame->width; x++) {
        const uint8_t *column = frame->pixels + top * pitch + x;
        for (uint32_t left = (1U << rows) - 1; left;) {
            uint8_t colour = column[__builtin_ctz(left) * pitch];
            int32_t bits = 0;
            for (int32_t y = 0; y < rows; y++)
                bits |= (column[y * pitch] == colour) << y;
            add_column(band, colour, x, bits);
            left &= ~(uint32_t)bits;
        }
    }
}

static char *put_repeated(char *text, int32_t bits, int32_t count)
{
    if (count > 3) {
        *text = '!';
        text = digits_put(text + 1, count);
        count = 1;
    }
    memset(text, '?' + bits, 3);
    return text + count;
}

/* Defines a colour, whose channels sixel gives as percentages. */
static char *put_definition(char *text, uint32_t xrgb)
{
    text = stpcpy(text, ";2");
    for (int shift = 16; shift >= 0; shift -= 8)
        text = digits_put(stpcpy(text, ";"), ((xrgb >> shift & 0xFF) * 100 + 127) / 255);
    return text;
}

/* Writes a band once for each colour. A dollar sign goes back to its left edge. */
static char *put_band(char *text, const SixelBand *band)
{
    for (int colour = 0; colour < 256; colour++) {
        if (band->first[colour] == NO_RUN)
            continue;
        text = digits_put(stpcpy(text, "#"), colour);
        int32_t x = 0;
        for (int32_t i = band->first[colour]; i != NO_RUN; i = band->runs[i].next) {
            const SixelRun *run = &band->runs[i];
            text = put_repeated(put_repeated(text, 0, run->start - x), run->bits,
                                run->end - run->start);
            x = run->end;
        }
        *text++ = '$';
    }
    return text;
}

char *sixel_encode(const ImageStrip *strip, char *text)
{
    const Frame *frame = &strip->pixels;
    SixelBand band = {.runs = calloc(frame->width, SIXEL_ROWS * sizeof(SixelRun))};
    if (!band.runs)
        return NULL;
    /* Pixels are square, and none is cleared first. */
    text += sprintf(text, "\33P0;1q\"1;1;%d;%d", frame->width, frame->height);
    for (int colour = 0; colour < 256; colour++)
        text = put_definition(digits_put(stpcpy(text, "#"), colour), strip->colours[colour]);
    for (int32_t top = 0; top < frame->height; top += SIXEL_ROWS) {
        find_runs(&band, frame, top);
        text = put_band(stpcpy(text, top ? "-" : ""), &band);
    }
    free(band.runs);
    return stpcpy(text, "\33\\");
}
