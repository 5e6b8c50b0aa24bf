#include "app/viewer/hud/painter.h"

enum { LEAST_DOTS_WIDE = 320, LEAST_DOTS_HIGH = 240, LINE_SIZE = KL_SIZE_MOST / KL_FONT_WIDTH + 2 };

HudPainter painter_for(kl_renderer *renderer)
{
    const kl_frame frame = kl_renderer_frame(renderer);
    return (HudPainter){
        renderer, frame.width, frame.height,
        .scale =
            int_max(int_min(frame.width / LEAST_DOTS_WIDE, frame.height / LEAST_DOTS_HIGH), 1)};
}

void paint_box(const HudPainter *painter, int32_t x, int32_t y, int32_t width, int32_t height)
{
    kl_overlay_box(painter->renderer, x, y, width * painter->scale, height * painter->scale,
                   painter->colour);
}

void paint_text(const HudPainter *painter, int32_t x, int32_t y, TextSpan text)
{
    char line[LINE_SIZE];
    Writer writer = text_writer(line, sizeof line);
    text_write_span(&writer, text);
    if (*line)
        kl_overlay_text(painter->renderer, x, y, painter->scale, painter->colour, line);
}
