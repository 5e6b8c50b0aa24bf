/* Times scaling, turning and packing a frame, into 1920x1080 pixels of ordinary memory, on one
 * thread. */
#include "render/display/panel.h"

#include <stdio.h>

#include "data/math/hash.h"
#include "render/kernels/jobs/tiles.h"
#include "render/view/palette.h"
#include "tests/bench/stopwatch.h"

enum { WIDTH = 1920, HEIGHT = 1080, BUFFER_SIZE = 4 * WIDTH * (HEIGHT + 16), ROUNDS = 200 };

static const struct {
    const char *name;
    PixelSize frame;
    bool vga;
    PanelFormat format;
    PanelTop top;
} CASES[] = {
    {"1280x720", {1280, 720}, false, PANEL_XRGB8888, PANEL_TOP_UP},
    {"960x540", {960, 540}, false, PANEL_XRGB8888, PANEL_TOP_UP},
    {"--vga", {320, 200}, true, PANEL_XRGB8888, PANEL_TOP_UP},
    {"1920x1080 in RGB565", {1920, 1080}, false, PANEL_RGB565, PANEL_TOP_UP},
    {"960x540 in RGB565", {960, 540}, false, PANEL_RGB565, PANEL_TOP_UP},
    {"1920x1080 upside down", {1920, 1080}, false, PANEL_XRGB8888, PANEL_BOTTOM_UP},
    {"1920x1080 on its side", {1920, 1080}, false, PANEL_XRGB8888, PANEL_RIGHT_UP},
    {"960x540 on its side", {960, 540}, false, PANEL_XRGB8888, PANEL_RIGHT_UP},
};

static double time_frame(Panel *panel, const Frame *frame)
{
    static const Palette PALETTE;
    Canvas canvas = panel_canvas(panel);
    double start = cpu_milliseconds();
    for (int32_t top = 0; top < frame->height; top += BAND_HEIGHT)
        canvas.present(panel, &PALETTE, frame, top, int_min(top + BAND_HEIGHT, frame->height));
    return cpu_milliseconds() - start;
}

int main(void)
{
    static _Alignas(64) uint8_t pixels[WIDTH * HEIGHT + 64], buffers[2][BUFFER_SIZE];
    static Panel panel;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = (uint8_t)hash_word(0, i);
    printf("| Frame, on a screen of 1920x1080 | ms |\n|---|---|\n");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        PixelSize frame = CASES[i].frame;
        panel.format = CASES[i].format;
        panel.top = CASES[i].top;
        panel.size =
            panel.top < PANEL_LEFT_UP ? (PixelSize){WIDTH, HEIGHT} : (PixelSize){HEIGHT, WIDTH};
        panel.pitch = (panel.size.width * (panel.format == PANEL_RGB565 ? 2 : 4) + 63) & -64;
        panel_fit(&panel, frame, CASES[i].vga);
        double best = 1e9;
        for (int round = 0; round < ROUNDS; round++) {
            panel.bytes = buffers[round % 2];
            double time =
                time_frame(&panel, &(Frame){pixels, frame.width, frame.height, frame.width});
            best = time < best ? time : best;
        }
        printf("| %s | %.2f |\n", CASES[i].name, best);
    }
    return 0;
}
