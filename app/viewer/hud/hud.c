#include "app/viewer/hud/hud.h"

#include "data/level/surfaces.h"
#include "data/world/ticks.h"
#include "render/overlay/font.h"

enum {
    TITLE_TICKS = 6 * TICKS_A_SECOND,
    NOTICE_TICKS = 3 * TICKS_A_SECOND,
    LETTER_TICKS = 7, /* to read one */
    LINE_LIMIT = 32,
    DOTS_ACROSS = 320, /* a frame has at least this many, unless it has fewer pixels */
    DOTS_DOWN = 240,
};

static const char KEYS[] = "Arrows move  Space jump  E use  F1 help  Esc quit";
static const char TOUR_KEYS[] = "This is a tour  Press a key to walk  Esc quit";

typedef struct Paragraph {
    Span lines[LINE_LIMIT];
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
static size_t break_at(Span line, size_t columns)
{
    for (size_t spaces = 2; spaces > 0; spaces--)
        for (size_t i = columns; i > 0; i--)
            if (line.start[i] == ' ' && line.start[i + 1 - spaces] == ' ')
                return i;
    return columns;
}

static Paragraph wrap(const Pen *pen, const char *text)
{
    size_t columns = int_max(pen->frame->width / (FONT_WIDTH * pen->scale), 1);
    Paragraph paragraph = {0};
    Span rest = text_span(text), line = {0};
    while ((line.length || rest.length) && paragraph.count < LINE_LIMIT) {
        line = text_trim(line.length ? line : text_take_until(&rest, "\n"));
        size_t length = line.length > columns ? break_at(line, columns) : line.length;
        paragraph.lines[paragraph.count++] = text_trim((Span){line.start, length});
        line = (Span){line.start + length, line.length - length};
    }
    return paragraph;
}

/* Centres it, and puts it `percent` of the way down. */
static void draw_lines(Pen pen, Paragraph paragraph, uint8_t ink, int32_t percent)
{
    int32_t line_height = FONT_HEIGHT * pen.scale, height = paragraph.count * line_height;
    int32_t y = (pen.frame->height - height) * percent / 100;
    for (int32_t i = 0; i < paragraph.count; i++, y += line_height) {
        Span line = paragraph.lines[i];
        int32_t x = (pen.frame->width - (int32_t)line.length * FONT_WIDTH * pen.scale) / 2;
        pen.ink = INK_BLACK;
        font_draw(&pen, x + pen.scale, y + pen.scale, line);
        pen.ink = ink;
        font_draw(&pen, x, y, line);
    }
}

/* Text that would hide a third of a small frame is left out. */
static void draw_paragraph(Pen pen, const char *text, uint8_t ink, int32_t percent)
{
    Paragraph paragraph = wrap(&pen, text);
    if (3 * paragraph.count * FONT_HEIGHT * pen.scale <= pen.frame->height)
        draw_lines(pen, paragraph, ink, percent);
}

/* On black, and in the console's smaller letters. It is cut to half the frame. */
static void draw_banner(Pen pen, const char *text)
{
    pen.scale = (pen.scale + 1) / 2;
    Paragraph paragraph = wrap(&pen, text);
    paragraph.count =
        int_min(paragraph.count, int_max(pen.frame->height / 2 / (FONT_HEIGHT * pen.scale), 1));
    pen.ink = INK_BLACK;
    font_fill(&pen, 0, 0, pen.frame->width / pen.scale + 1,
              paragraph.count * FONT_HEIGHT + pen.frame->height / 50 / pen.scale);
    draw_lines(pen, paragraph, INK_AMBER, 1);
}

static void draw_cross(const Pen *pen, int32_t x, int32_t y, int32_t arm)
{
    font_fill(pen, x - arm * pen->scale, y, 2 * arm + 1, 1);
    font_fill(pen, x, y - arm * pen->scale, 1, 2 * arm + 1);
}

/* Its dots are half the size of the text's. */
static void draw_crosshair(Pen pen)
{
    int32_t arm = pen.scale > 1 ? 3 : pen.frame->height >= DOTS_DOWN / 2 ? 2 : 1;
    pen.scale = (pen.scale + 1) / 2;
    int32_t x = (pen.frame->width - pen.scale) / 2, y = (pen.frame->height - pen.scale) / 2;
    pen.ink = INK_BLACK;
    draw_cross(&pen, x + pen.scale, y + pen.scale, arm);
    pen.ink = INK_WHITE;
    draw_cross(&pen, x, y, arm);
}

/* At the left, on black, and in the console's smaller letters. */
static void draw_readout(Pen pen, const char *text)
{
    enum { MARGIN = 2 };
    pen.scale = (pen.scale + 1) / 2;
    int32_t columns = 0, y = pen.frame->height / 5;
    for (Span rest = text_span(text); rest.length;)
        columns = int_max(columns, (int32_t)text_take_until(&rest, "\n").length);
    for (Span rest = text_span(text); rest.length; y += FONT_HEIGHT * pen.scale) {
        Span line = text_take_until(&rest, "\n");
        pen.ink = INK_BLACK;
        font_fill(&pen, 0, y, columns * FONT_WIDTH + 2 * MARGIN, FONT_HEIGHT);
        pen.ink = line.start == text ? INK_AMBER : INK_WHITE;
        font_draw(&pen, MARGIN * pen.scale, y + pen.scale, line);
    }
}

bool hud_is_blank(const Hud *hud)
{
    return !hud->is_shown && hud->page == PAGE_NONE && !*hud->banner && !*hud->readout;
}

static Pen pen_for(const Frame *frame, int32_t top, int32_t bottom)
{
    int32_t scale = int_max(int_min(frame->width / DOTS_ACROSS, frame->height / DOTS_DOWN), 1);
    return (Pen){.frame = frame, .top = top, .bottom = bottom, .scale = scale};
}

void hud_draw_crosshair(const void *context, const Frame *frame, int32_t top, int32_t bottom)
{
    const Hud *hud = context;
    if (hud->page == PAGE_NONE &&
        (*hud->readout || (hud->is_shown && !hud->paused && !hud->is_touring)))
        draw_crosshair(pen_for(frame, top, bottom));
}

/* A notice, or else the keys for a while. */
static const char *footer_of(const Hud *hud)
{
    return hud->notice_ticks ? hud->notice : hud->keys_ticks && !hud->is_touring ? KEYS : "";
}

void hud_draw(const void *context, const Frame *frame, int32_t top, int32_t bottom)
{
    const Hud *hud = context;
    Pen pen = pen_for(frame, top, bottom);
    if (*hud->banner)
        draw_banner(pen, hud->banner);
    if (hud->page == PAGE_CONSOLE)
        prompt_draw(&hud->prompt, pen);
    else if (hud->page == PAGE_HELP)
        pages_draw_help(pen);
    else if (hud->page == PAGE_LEVELS)
        pages_draw_levels(pen, &hud->level_list, hud->level_count, hud->chosen);
    if (hud->page != PAGE_NONE)
        return;
    draw_readout(pen, hud->readout);
    hud_draw_crosshair(hud, frame, top, bottom);
    if (!hud->is_shown)
        return;
    if (!*hud->banner)
        draw_paragraph(pen, hud->stats, INK_WHITE, 1);
    if (hud->paused)
        draw_paragraph(pen, "paused", INK_WHITE, *hud->readout ? 80 : 50);
    if (hud->title_ticks)
        draw_paragraph(pen, hud->title, INK_AMBER, 12);
    draw_paragraph(pen, footer_of(hud), INK_WHITE, 96);
    if (hud->is_touring && hud->keys_ticks)
        draw_paragraph(pen, TOUR_KEYS, INK_WHITE, 22);
}

void hud_spell(const Hud *hud, Writer *writer)
{
    text_write_line(writer, hud->banner);
    if (hud->page == PAGE_CONSOLE)
        prompt_spell(&hud->prompt, writer);
    else if (hud->page == PAGE_HELP)
        pages_spell_help(writer);
    else if (hud->page == PAGE_LEVELS)
        pages_spell_levels(writer, &hud->level_list, hud->level_count, hud->chosen);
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
