#include "app/viewer/hud/pages.h"

#include "data/level/surfaces.h"

enum { COLUMNS = 44, KEY_COLUMNS = 15, LIST_ROWS = 14 };

static const char HELP_TITLE[] = "The usual keys";
static const char HELP[][2][COLUMNS - KEY_COLUMNS] = {
    {"W A S D", "move"},
    {"Arrows, mouse", "walk, turn and look"},
    {"PgUp PgDn", "look up and down"},
    {"Space, Shift", "jump, run"},
    {"V, C", "fly, sink"},
    {"E", "use a door or a button"},
    {"F, L", "hand lamp, nearest lamp"},
    {"[ ]", "move the sun"},
    {"- =", "brightness"},
    {"Left of 1", "console; try `help`"},
    {"F2, F3, F4", "levels, frame time, readout"},
    {"F12, P", "save a picture, pause"},
    {"Esc", "close this, or leave"},
};

/* A black sheet in the middle of the frame, and where its rows of text begin. */
typedef struct Sheet {
    Pen pen;
    int32_t x, y;
} Sheet;

static void write_row(Sheet *sheet, int32_t row, int32_t column, uint8_t ink, const char *text)
{
    Span span = text_span(text);
    span.length = (size_t)int_min((int32_t)span.length, COLUMNS - column);
    sheet->pen.ink = ink;
    font_draw(&sheet->pen, sheet->x + column * FONT_WIDTH * sheet->pen.scale,
              sheet->y + row * FONT_HEIGHT * sheet->pen.scale, span);
}

static Sheet open_sheet(Pen pen, int32_t rows, const char *title)
{
    enum { MARGIN = 6 };
    Sheet sheet = {pen, int_max((pen.frame->width - COLUMNS * FONT_WIDTH * pen.scale) / 2, 0),
                   int_max((pen.frame->height - (rows + 1) * FONT_HEIGHT * pen.scale) / 2, 0)};
    pen.ink = INK_BLACK;
    font_fill(&pen, sheet.x - MARGIN * pen.scale, sheet.y - MARGIN * pen.scale,
              COLUMNS * FONT_WIDTH + 2 * MARGIN, (rows + 1) * FONT_HEIGHT + 2 * MARGIN);
    write_row(&sheet, 0, 0, INK_GREY, title);
    return sheet;
}

void pages_draw_help(Pen pen)
{
    const int32_t rows = sizeof HELP / sizeof *HELP;
    Sheet sheet = open_sheet(pen, rows, HELP_TITLE);
    for (int32_t row = 0; row < rows; row++) {
        write_row(&sheet, row + 1, 0, INK_AMBER, HELP[row][0]);
        write_row(&sheet, row + 1, KEY_COLUMNS, INK_WHITE, HELP[row][1]);
    }
}

void pages_spell_help(Writer *writer)
{
    text_write_line(writer, HELP_TITLE);
    for (size_t row = 0; row < sizeof HELP / sizeof *HELP; row++) {
        text_write(writer, HELP[row][0]);
        for (size_t column = text_span(HELP[row][0]).length; column < KEY_COLUMNS; column++)
            text_write(writer, " ");
        text_write_line(writer, HELP[row][1]);
    }
}

static const char *levels_title(int32_t count)
{
    return count ? "Levels: Up, Down and Enter" : "There are no other levels here";
}

static int32_t first_listed(int32_t count, int32_t chosen, int32_t rows)
{
    return int_clamp(chosen - rows / 2, 0, count - rows);
}

void pages_draw_levels(Pen pen, const LevelList *level_list, int32_t count, int32_t chosen)
{
    const int32_t rows =
        int_min(count, int_clamp(pen.frame->height / pen.scale / FONT_HEIGHT - 2, 1, LIST_ROWS));
    const int32_t first = first_listed(count, chosen, rows);
    Sheet sheet = open_sheet(pen, rows, levels_title(count));
    for (int32_t row = 0; row < rows; row++) {
        write_row(&sheet, row + 1, 0, INK_AMBER, first + row == chosen ? ">" : "");
        write_row(&sheet, row + 1, 2, first + row == chosen ? INK_AMBER : INK_WHITE,
                  level_list->name(level_list->context, first + row));
    }
}

void pages_spell_levels(Writer *writer, const LevelList *level_list, int32_t count, int32_t chosen)
{
    const int32_t rows = int_min(count, LIST_ROWS), first = first_listed(count, chosen, rows);
    text_write_line(writer, levels_title(count));
    for (int32_t i = first; i < first + rows; i++) {
        text_write(writer, i == chosen ? "> " : "  ");
        text_write_line(writer, level_list->name(level_list->context, i));
    }
}
