#include "app/viewer/hud/painter.h"

enum { DOTS_ACROSS = 320, DOTS_DOWN = 240, LINE_SIZE = KL_SIZE_MOST / KL_FONT_WIDTH + 2 };

HudPainter painter_for(kl_renderer *renderer)
{
    const kl_frame frame = kl_renderer_frame(renderer);
    return (HudPainter){
        renderer, frame.width, frame.height,
        .scale = int_max(int_min(frame.width / DOTS_ACROSS, frame.height / DOTS_DOWN), 1)};
}

void paint_box(const HudPainter *painter, int32_t x, int32_t y, int32_t dots_across,
               int32_t dots_down)
{
    kl_overlay_box(painter->renderer, x, y, dots_across * painter->scale,
                   dots_down * painter->scale, painter->colour);
}

void paint_text(const HudPainter *painter, int32_t x, int32_t y, TextSpan text)
{
    char line[LINE_SIZE];
    Writer writer = text_writer(line, sizeof line);
    text_write_span(&writer, text);
    if (*line)
        kl_overlay_text(painter->renderer, x, y, painter->scale, painter->colour, line);
}
