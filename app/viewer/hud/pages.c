#include "app/viewer/hud/pages.h"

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

/* A black box in the middle of the frame, and the pixel at which its rows of text begin. */
typedef struct PageBox {
    HudPainter painter;
    int32_t x, y;
} PageBox;

static void write_row(PageBox *box, int32_t row, int32_t column, uint32_t colour, const char *text)
{
    TextSpan span = text_span(text);
    span.length = (size_t)int_min((int32_t)span.length, COLUMNS - column);
    box->painter.colour = colour;
    paint_text(&box->painter, box->x + column * KL_FONT_WIDTH * box->painter.scale,
               box->y + row * KL_FONT_HEIGHT * box->painter.scale, span);
}

static PageBox open_box(HudPainter painter, int32_t rows, const char *title)
{
    enum { MARGIN = 6 };
    PageBox box = {painter,
                   int_max((painter.width - COLUMNS * KL_FONT_WIDTH * painter.scale) / 2, 0),
                   int_max((painter.height - (rows + 1) * KL_FONT_HEIGHT * painter.scale) / 2, 0)};
    painter.colour = KL_BLACK;
    paint_box(&painter, box.x - MARGIN * painter.scale, box.y - MARGIN * painter.scale,
              COLUMNS * KL_FONT_WIDTH + 2 * MARGIN, (rows + 1) * KL_FONT_HEIGHT + 2 * MARGIN);
    write_row(&box, 0, 0, KL_GREY, title);
    return box;
}

void pages_draw_help(HudPainter painter)
{
    const int32_t rows = sizeof HELP / sizeof *HELP;
    PageBox box = open_box(painter, rows, HELP_TITLE);
    for (int32_t row = 0; row < rows; row++) {
        write_row(&box, row + 1, 0, KL_AMBER, HELP[row][0]);
        write_row(&box, row + 1, KEY_COLUMNS, KL_WHITE, HELP[row][1]);
    }
}

void pages_write_help(Writer *writer)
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

void pages_draw_levels(HudPainter painter, const LevelList *level_list, int32_t count,
                       int32_t chosen)
{
    const int32_t rows = int_min(
        count, int_clamp(painter.height / painter.scale / KL_FONT_HEIGHT - 2, 1, LIST_ROWS));
    const int32_t first = first_listed(count, chosen, rows);
    PageBox box = open_box(painter, rows, levels_title(count));
    for (int32_t row = 0; row < rows; row++) {
        write_row(&box, row + 1, 0, KL_AMBER, first + row == chosen ? ">" : "");
        write_row(&box, row + 1, 2, first + row == chosen ? KL_AMBER : KL_WHITE,
                  level_list->name(level_list->context, first + row));
    }
}

void pages_write_levels(Writer *writer, const LevelList *level_list, int32_t count, int32_t chosen)
{
    const int32_t rows = int_min(count, LIST_ROWS), first = first_listed(count, chosen, rows);
    text_write_line(writer, levels_title(count));
    for (int32_t i = first; i < first + rows; i++) {
        text_write(writer, i == chosen ? "> " : "  ");
        text_write_line(writer, level_list->name(level_list->context, i));
    }
}
