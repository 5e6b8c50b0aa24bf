#include "render/overlay/font.h"

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 9, GLYPH_PITCH = 7, STRIP_GLYPHS = 12, MISSING = 127 };

/* The characters from 32 to 127. Capitals are seven dots high, and tails hang two lower. */
static const char STRIPS[][GLYPH_HEIGHT][STRIP_GLYPHS * GLYPH_PITCH] = {
    {
        "         #     # #            #    ##  #   ##      #       #    #                 ",
        "         #     # #    # #    ####  ##  #  #  #     #      #      #     # #     #  ",
        "         #           #####  #         #    ##            #        #     #      #  ",
        "         #            # #    ###     #     ## #          #        #   #####  #####",
        "         #            # #       #   #     #  #           #        #     #      #  ",
        "                     #####  ####   #  ##  #  #           #        #    # #     #  ",
        "         #            # #     #    #  ##   ## #           #      #                ",
        "                                                           #    #                 ",
        "                                                                                  ",
    },
    {
        "                         #   ###     #     ###   ####     ##   #####   ###   #####",
        "                        #   #   #  ###    #   #      #   # #   #      #          #",
        "                        #   #   #    #        #      #  #  #   #      #         # ",
        "        ####           #    # # #    #      ##    ###   #  #   ####   ####      # ",
        "                      #     #   #    #     #         #  #####      #  #   #    #  ",
        "  #                   #     #   #    #    #          #     #       #  #   #    #  ",
        "  #             #    #       ###   #####  #####  ####      #   ####    ###     #  ",
        " #                                                                                ",
        "                                                                                  ",
    },
    {
        " ###    ###                                       ###    ###     #    ###      ###",
        "#   #  #   #                   ##         ##     #   #  #   #   # #   #  #    #   ",
        "#   #  #   #    #      #     ##    #####    ##       #  #  ##  #   #  #  #   #    ",
        " ###    ####                #                 #    ##   # # #  #   #  ####   #    ",
        "#   #      #                 ##    #####    ##     #    # # #  #####  #   #  #    ",
        "#   #      #           #       ##         ##            #  ##  #   #  #   #   #   ",
        " ###    ###     #      #                           #    #      #   #  ####     ###",
        "                      #                                  ###                      ",
        "                                                                                  ",
    },
    {
        "###    #####  #####    ###  #   #   ###     ###  #   #  #      #   #  #   #   ### ",
        "#  #   #      #       #     #   #    #        #  #   #  #      ## ##  ##  #  #   #",
        "#   #  #      #      #      #   #    #        #  #  #   #      #####  ##  #  #   #",
        "#   #  ###    ####   #  ##  #####    #        #  ###    #      # # #  # # #  #   #",
        "#   #  #      #      #   #  #   #    #        #  #  #   #      #   #  #  ##  #   #",
        "#   #  #      #      #   #  #   #    #    #   #  #   #  #      #   #  #  ##  #   #",
        "####   #####  #       ####  #   #   ###    ###   #   #  #####  #   #  #   #   ### ",
        "                                                                                  ",
        "                                                                                  ",
    },
    {
        "####    ###   ####    ###   #####  #   #  #   #  #   #  #   #  #   #  #####   ### ",
        "#   #  #   #  #   #  #   #    #    #   #  #   #  #   #  #   #  #   #      #   #   ",
        "#   #  #   #  #   #  #        #    #   #  #   #  #   #   # #   #   #     #    #   ",
        "#   #  #   #  ####    ###     #    #   #  #   #  # # #    #     ###     #     #   ",
        "####   #   #  #  #       #    #    #   #   # #   # # #   # #     #     #      #   ",
        "#      #   #  #   #  #   #    #    #   #   # #   #####  #   #    #    #       #   ",
        "#       ###   #   #   ###     #     ###     #     # #   #   #    #    #####   #   ",
        "          ##                                                                  ### ",
        "                                                                                  ",
    },
    {
        "#       ###     #            #            #                 #           ###       ",
        " #        #    # #            #           #                 #          #          ",
        " #        #   #   #                 ####  ####    ####   ####   ###   ####    ####",
        "  #       #                        #   #  #   #  #      #   #  #   #   #     #   #",
        "   #      #                        #   #  #   #  #      #   #  #####   #     #   #",
        "   #      #                        #  ##  #   #  #      #   #  #       #     #   #",
        "    #     #                         ## #  ####    ####   ####   ####   #      ####",
        "        ###          #####                                                       #",
        "                                                                              ### ",
    },
    {
        "#        #       #   #       ##                                                   ",
        "#                    #        #                                                   ",
        "####    ##      ##   #   #    #    ####   ####    ###   ####    ####  # ###   ####",
        "#   #    #       #   #  #     #    # # #  #   #  #   #  #   #  #   #  ##     #    ",
        "#   #    #       #   ###      #    # # #  #   #  #   #  #   #  #   #  #       ### ",
        "#   #    #       #   #  #     #    # # #  #   #  #   #  #   #  #   #  #          #",
        "#   #   ###      #   #   #     ##  # # #  #   #   ###   ####    ####  #      #### ",
        "                 #                                      #          #              ",
        "              ###                                       #          #              ",
    },
    {
        " #                                                  ##    #    ##                 ",
        " #                                                 #      #      #           #####",
        "####   #   #  #   #  #   #  #   #  #   #  #####    #      #      #     #     #   #",
        " #     #   #  #   #  # # #   # #   #   #     #   ##       #       ##  # # #  #   #",
        " #     #   #   # #   # # #    #    #   #    #      #      #      #       #   #   #",
        " #     #   #   # #   # # #   # #   #   #   #       #      #      #           #   #",
        "  ###   ####    #     # #   #   #   ####  #####    #      #      #           #####",
        "                                       #            ##    #    ##                 ",
        "                                    ###                                           ",
    },
};

void font_fill(const Pen *pen, int32_t x, int32_t y, int32_t dots_across, int32_t dots_down)
{
    const Frame *frame = pen->frame;
    int32_t left = int_max(x, 0), right = int_min(x + dots_across * pen->scale, frame->width);
    int32_t bottom = int_min(y + dots_down * pen->scale, int_min(pen->bottom, frame->height));
    for (int32_t row = int_max(y, pen->top); row < bottom && left < right; row++)
        __builtin_memset(&frame->pixels[row * frame->pitch + left], pen->ink, right - left);
}

static const char *glyph_row(char character, int32_t row)
{
    int32_t index = (character >= ' ' && character <= '~' ? character : MISSING) - ' ';
    return &STRIPS[index / STRIP_GLYPHS][row][index % STRIP_GLYPHS * GLYPH_PITCH];
}

void font_draw(const Pen *pen, int32_t x, int32_t y, TextSpan text)
{
    for (int32_t row = 0; row < GLYPH_HEIGHT; row++, y += pen->scale) {
        if (y >= pen->bottom || y + pen->scale <= pen->top)
            continue;
        for (int32_t i = 0; i < (int32_t)text.length; i++) {
            const char *dots = glyph_row(text.start[i], row);
            for (int32_t column = 0; column < GLYPH_WIDTH; column++)
                if (dots[column] == '#')
                    font_fill(pen, x + (i * FONT_WIDTH + column) * pen->scale, y, 1, 1);
        }
    }
}
