#include "app/viewer/hud/hud.h"

enum {
    TITLE_TICKS = 6 * KL_TICKS_A_SECOND,
    NOTICE_TICKS = 3 * KL_TICKS_A_SECOND,
    LETTER_TICKS = 7, /* the time to read one letter */
    LINE_LIMIT = 32,
    SMALL_CROSSHAIR_HEIGHT = 120, /* a frame with fewer rows has the smallest crosshair */
};

static const char KEYS[] = "Arrows move  Space jump  E use  F1 help  Esc quit";
static const char TOUR_KEYS[] = "This is a tour  Press a key to walk  Esc quit";

typedef struct Paragraph {
    TextSpan lines[LINE_LIMIT];
    int32_t count;
} Paragraph;

static void keep_text(char *kept, const char *text)
{
    Writer writer = text_writer(kept, HUD_TEXT_SIZE);
    text_write(&writer, text);
}

Hud hud_create(const char *title)
{
    Hud hud = {.title_ticks = TITLE_TICKS, .keys_ticks = TITLE_TICKS};
    keep_text(hud.title, title);
    return hud;
}

void hud_notice(Hud *hud, const char *text, int32_t ticks)
{
    keep_text(hud->notice, text);
    int32_t reading = LETTER_TICKS * (int32_t)text_span(hud->notice).length;
    hud->notice_ticks = int_max(ticks, int_max(reading, NOTICE_TICKS));
}

void hud_show_keys(Hud *hud)
{
    hud->notice_ticks = 0;
    hud->keys_ticks = TITLE_TICKS;
}

void hud_tick(Hud *hud)
{
    hud->title_ticks = int_max(hud->title_ticks - 1, 0);
    hud->keys_ticks = int_max(hud->keys_ticks - 1, 0);
    hud->notice_ticks = int_max(hud->notice_ticks - 1, 0);
}

/* Where to break a line that is too long: at two spaces, or else at one, or else anywhere. */
static size_t break_at(TextSpan line, size_t columns)
{
    for (size_t spaces = 2; spaces > 0; spaces--)
        for (size_t i = columns; i > 0; i--)
            if (line.start[i] == ' ' && line.start[i + 1 - spaces] == ' ')
                return i;
    return columns;
}

static Paragraph wrap(const HudPainter *painter, const char *text)
{
    size_t columns = int_max(painter->width / (KL_FONT_WIDTH * painter->scale), 1);
    Paragraph paragraph = {0};
    TextSpan rest = text_span(text), line = {0};
    while ((line.length || rest.length) && paragraph.count < LINE_LIMIT) {
        line = text_trim(line.length ? line : text_take_until(&rest, "\n"));
        size_t length = line.length > columns ? break_at(line, columns) : line.length;
        paragraph.lines[paragraph.count++] = text_trim((TextSpan){line.start, length});
        line = (TextSpan){line.start + length, line.length - length};
    }
    return paragraph;
}

/* Centres each line, with a shadow, and puts the paragraph `percent` of the way down. */
static void draw_lines(HudPainter painter, Paragraph paragraph, uint32_t colour, int32_t percent)
{
    int32_t line_height = KL_FONT_HEIGHT * painter.scale, height = paragraph.count * line_height;
    int32_t y = (painter.height - height) * percent / 100;
    for (int32_t i = 0; i < paragraph.count; i++, y += line_height) {
        TextSpan line = paragraph.lines[i];
        int32_t x = (painter.width - (int32_t)line.length * KL_FONT_WIDTH * painter.scale) / 2;
        painter.colour = KL_BLACK;
        paint_text(&painter, x + painter.scale, y + painter.scale, line);
        painter.colour = colour;
        paint_text(&painter, x, y, line);
    }
}

/* Text that would hide a third of a small frame is left out. */
static void draw_paragraph(HudPainter painter, const char *text, uint32_t colour, int32_t percent)
{
    Paragraph paragraph = wrap(&painter, text);
    if (3 * paragraph.count * KL_FONT_HEIGHT * painter.scale <= painter.height)
        draw_lines(painter, paragraph, colour, percent);
}

/* The banner is on black, in the console's smaller letters, and is cut to half the frame. */
static void draw_banner(HudPainter painter, const char *text)
{
    painter.scale = (painter.scale + 1) / 2;
    Paragraph paragraph = wrap(&painter, text);
    paragraph.count =
        int_min(paragraph.count, int_max(painter.height / 2 / (KL_FONT_HEIGHT * painter.scale), 1));
    painter.colour = KL_BLACK;
    paint_box(&painter, 0, 0, painter.width / painter.scale + 1,
              paragraph.count * KL_FONT_HEIGHT + painter.height / 50 / painter.scale);
    draw_lines(painter, paragraph, KL_AMBER, 1);
}

static void draw_cross(const HudPainter *painter, int32_t x, int32_t y, int32_t arm)
{
    paint_box(painter, x - arm * painter->scale, y, 2 * arm + 1, 1);
    paint_box(painter, x, y - arm * painter->scale, 1, 2 * arm + 1);
}

/* The crosshair's dots are half the size of the text's. */
static void draw_crosshair(HudPainter painter)
{
    int32_t arm = painter.scale > 1 ? 3 : painter.height >= SMALL_CROSSHAIR_HEIGHT ? 2 : 1;
    painter.scale = (painter.scale + 1) / 2;
    int32_t x = (painter.width - painter.scale) / 2, y = (painter.height - painter.scale) / 2;
    painter.colour = KL_BLACK;
    draw_cross(&painter, x + painter.scale, y + painter.scale, arm);
    painter.colour = KL_WHITE;
    draw_cross(&painter, x, y, arm);
}

/* The readout is at the left, on black, in the console's smaller letters. */
static void draw_readout(HudPainter painter, const char *text)
{
    enum { MARGIN = 2 };
    painter.scale = (painter.scale + 1) / 2;
    int32_t columns = 0, y = painter.height / 5;
    for (TextSpan rest = text_span(text); rest.length;)
        columns = int_max(columns, (int32_t)text_take_until(&rest, "\n").length);
    for (TextSpan rest = text_span(text); rest.length; y += KL_FONT_HEIGHT * painter.scale) {
        TextSpan line = text_take_until(&rest, "\n");
        painter.colour = KL_BLACK;
        paint_box(&painter, 0, y, columns * KL_FONT_WIDTH + 2 * MARGIN, KL_FONT_HEIGHT);
        painter.colour = line.start == text ? KL_AMBER : KL_WHITE;
        paint_text(&painter, MARGIN * painter.scale, y + painter.scale, line);
    }
}

void hud_draw_crosshair(const Hud *hud, kl_renderer *renderer)
{
    if (hud->page == PAGE_NONE &&
        (*hud->readout || (hud->is_shown && !hud->paused && !hud->is_touring)))
        draw_crosshair(painter_for(renderer));
}

/* The text at the bottom: a notice, or else the main keys for a while. */
static const char *footer_of(const Hud *hud)
{
    return hud->notice_ticks ? hud->notice : hud->keys_ticks && !hud->is_touring ? KEYS : "";
}

void hud_draw(const Hud *hud, kl_renderer *renderer)
{
    const HudPainter painter = painter_for(renderer);
    if (*hud->banner)
        draw_banner(painter, hud->banner);
    if (hud->page == PAGE_CONSOLE)
        prompt_draw(&hud->prompt, painter);
    else if (hud->page == PAGE_HELP)
        pages_draw_help(painter);
    else if (hud->page == PAGE_LEVELS)
        pages_draw_levels(painter, &hud->level_list, hud->level_count, hud->chosen);
    if (hud->page != PAGE_NONE)
        return;
    draw_readout(painter, hud->readout);
    hud_draw_crosshair(hud, renderer);
    if (!hud->is_shown)
        return;
    if (!*hud->banner)
        draw_paragraph(painter, hud->stats, KL_WHITE, 1);
    if (hud->paused)
        draw_paragraph(painter, "paused", KL_WHITE, *hud->readout ? 80 : 50);
    if (hud->title_ticks)
        draw_paragraph(painter, hud->title, KL_AMBER, 12);
    draw_paragraph(painter, footer_of(hud), KL_WHITE, 96);
    if (hud->is_touring && hud->keys_ticks)
        draw_paragraph(painter, TOUR_KEYS, KL_WHITE, 22);
}

void hud_write_text(const Hud *hud, Writer *writer)
{
    text_write_line(writer, hud->banner);
    if (hud->page == PAGE_CONSOLE)
        prompt_write_text(&hud->prompt, writer);
    else if (hud->page == PAGE_HELP)
        pages_write_help(writer);
    else if (hud->page == PAGE_LEVELS)
        pages_write_levels(writer, &hud->level_list, hud->level_count, hud->chosen);
    else
        text_write(writer, hud->readout);
    if (hud->page != PAGE_NONE || !hud->is_shown)
        return;
    text_write_line(writer, hud->stats);
    text_write_line(writer, hud->paused ? "paused" : "");
    text_write_line(writer, hud->title_ticks ? hud->title : "");
    text_write_line(writer, hud->is_touring && hud->keys_ticks ? TOUR_KEYS : "");
    text_write_line(writer, footer_of(hud));
}
