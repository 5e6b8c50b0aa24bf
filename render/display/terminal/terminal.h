/* A terminal as a screen: of real pixels if it has them, and else of 24-bit half blocks.
 *
 * Each frame ends with a question, and the next waits for the answer. Without that, ssh would
 * queue megabytes of frames before a slow link pushed back. */
#pragma once

#include "render/display/terminal/strips.h"

/* The seat sends these. The first turns on the alternate screen and turns off the cursor and line
 * wrap. The second undoes that, and wipes the picture for terminals with one screen only. */
#define TERMINAL_ENTER "\33[?1049h\33[?25l\33[?7l"
#define TERMINAL_LEAVE "\33[?2026l\33[0m\33[H\33[J\33[?7h\33[?25h\33[?1049l"

/* Asks for the size of a character cell in pixels. */
#define TERMINAL_ASK_CELL "\33[16t"

typedef struct TerminalOptions {
    int file;       /* the terminal's file, which does not block */
    PixelSize size; /* 0 by 0 follows the window, and any other is scaled to fit it */
    bool vga;
    StripEncoder *encode; /* NULL for half blocks */
    PixelSize cell;       /* the answer to TERMINAL_ASK_CELL, or 0 by 0 */
    int32_t width_limit;  /* the most pixels across an image */
    char *error;          /* DISPLAY_ERROR_SIZE bytes */
} TerminalOptions;

/* The size of a character cell in pixels, or 0 by 0 if unknown. The terminal's own answer comes
 * before the kernel's window size, which some ssh clients fill with a constant. */
PixelSize terminal_cell_size(const TerminalOptions *options);

Display *terminal_open(const TerminalOptions *options);

void terminal_note_resize(Display *display);

/* Gives the display the latest answer to TERMINAL_ASK_CELL, which it asks again after each resize.
 */
void terminal_note_cell(Display *display, PixelSize cell);

/* Tells the display that the answer to its status request has come, among the keys. */
void terminal_note_answer(Display *display);
