#include "render/display/terminal/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "data/math/fixed.h"
#include "render/display/terminal/glyphs.h"

/* Synchronized output: a terminal that knows these two shows nothing of a frame until it is whole.
 */
#define BEGIN_FRAME "\33[?2026h"
#define END_FRAME "\33[?2026l"
#define ASK_STATUS "\33[5n"
#define WIPE "\33[2J" /* clears text and images */

enum { COLUMN_LIMIT = 2048, ROW_LIMIT = 1024, FRAMES_A_SECOND = 30 };

/* Nanoseconds to wait for an answer, before and after the terminal has shown that it gives them. */
static const int64_t FIRST_TIMEOUT = 500000000, TIMEOUT = 10000000000;

typedef struct Terminal {
    Display display;
    TerminalOptions given;
    bool resized, needs_wiping;
    PixelSize cell; /* in pixels, as last known */
    Strips *strips; /* for real pixels; half blocks use the next four */
    const char *caption;
    uint32_t *pixels;
    Glyphs wanted, shown;
    char *text, *unsent, *text_end;
    bool answers, awaiting;
    int64_t asked_at; /* 0 before the first question */
} Terminal;

static bool fail(const Terminal *terminal, const char *action)
{
    snprintf(terminal->display.error, DISPLAY_ERROR_SIZE, "cannot %s the terminal: %s", action,
             strerror(errno));
    return false;
}

static void free_buffers(const Terminal *terminal)
{
    strips_destroy(terminal->strips);
    free(terminal->pixels);
    free(terminal->wanted.rows);
    free(terminal->shown.rows);
    free(terminal->text);
}

/* This function and the next return the most bytes that a frame can take, or 0 if memory is short.
 */
static size_t fit_glyphs(Terminal *terminal, PixelSize window)
{
    PixelSize size = terminal->given.size.width ? terminal->given.size
                                                : (PixelSize){window.width, 2 * window.height};
    size_t count = (size_t)window.width * window.height;
    terminal->display.size = size;
    terminal->pixels = calloc((size_t)size.width * size.height, sizeof(uint32_t));
    terminal->wanted = (Glyphs){calloc(count, sizeof(Glyph)), window};
    terminal->shown = (Glyphs){calloc(count, sizeof(Glyph)), window};
    if (!terminal->pixels || !terminal->wanted.rows || !terminal->shown.rows)
        return 0;
    glyphs_forget(&terminal->shown);
    return count * GLYPH_TEXT_LIMIT;
}

/* Sixels in the last row would scroll the window. */
static size_t fit_strips(Terminal *terminal, PixelSize window)
{
    const TerminalOptions *given = &terminal->given;
    PixelSize cell = terminal->cell;
    int32_t rows = int_max(window.height - (given->encode == sixel_encode), 1);
    PixelSize pixels = {int_min(window.width * cell.width, given->width_limit),
                        int_min(rows * cell.height, FRAME_SIZE_LIMIT)};
    terminal->strips = strips_create(
        &(StripsOptions){given->encode, pixels, cell.height, given->size, given->vga});
    if (!terminal->strips)
        return 0;
    terminal->display.size = strips_frame_size(terminal->strips);
    return strips_text_limit(terminal->strips);
}

PixelSize terminal_cell_size(const TerminalOptions *options)
{
    struct winsize told;
    if (options->cell.width || ioctl(options->file, TIOCGWINSZ, &told) != 0 || !told.ws_col ||
        !told.ws_row || told.ws_xpixel < told.ws_col || told.ws_ypixel < told.ws_row)
        return options->cell;
    return (PixelSize){told.ws_xpixel / told.ws_col, told.ws_ypixel / told.ws_row};
}

static bool fit_window(Terminal *terminal)
{
    struct winsize told;
    if (ioctl(terminal->given.file, TIOCGWINSZ, &told) != 0 || !told.ws_col || !told.ws_row)
        told = (struct winsize){.ws_row = 24, .ws_col = 80}; /* as on a serial line */
    PixelSize window = {int_clamp(told.ws_col, FRAME_SIZE_LEAST, COLUMN_LIMIT),
                        int_min(told.ws_row, ROW_LIMIT)};
    PixelSize cell = terminal_cell_size(&terminal->given);
    if (cell.width)
        terminal->cell = cell;
    free_buffers(terminal);
    terminal->resized = false;
    terminal->needs_wiping = terminal->given.encode != NULL;
    terminal->display.is_stale = true;
    size_t limit =
        terminal->given.encode ? fit_strips(terminal, window) : fit_glyphs(terminal, window);
    terminal->text = limit ? malloc(limit + sizeof(BEGIN_FRAME WIPE END_FRAME ASK_STATUS)) : NULL;
    terminal->unsent = terminal->text_end = terminal->text;
    return terminal->text || fail(terminal, "draw for");
}

static bool send_some(Terminal *terminal)
{
    while (terminal->unsent < terminal->text_end) {
        ssize_t sent =
            write(terminal->given.file, terminal->unsent, terminal->text_end - terminal->unsent);
        if (sent < 0)
            return errno == EAGAIN || fail(terminal, "write to");
        terminal->unsent += sent;
    }
    return true;
}

static void ask(Terminal *terminal, int64_t now)
{
    terminal->text_end = stpcpy(terminal->text_end, ASK_STATUS);
    terminal->awaiting = true;
    terminal->asked_at = now;
}

static bool is_settled(const Terminal *terminal, int64_t now)
{
    int64_t timeout = terminal->answers ? TIMEOUT : FIRST_TIMEOUT;
    return terminal->unsent == terminal->text_end &&
           (!terminal->awaiting || now - terminal->asked_at > timeout);
}

static DisplayState update(Display *display, int64_t now)
{
    Terminal *terminal = (Terminal *)display;
    if (!terminal->asked_at)
        ask(terminal, now);
    if (!send_some(terminal))
        return DISPLAY_FAILED;
    display->wake.events = terminal->unsent < terminal->text_end ? POLLOUT : 0;
    if (!is_settled(terminal, now))
        return DISPLAY_BUSY;
    if (!terminal->resized)
        return DISPLAY_READY;
    if (!fit_window(terminal))
        return DISPLAY_FAILED;
    if (!terminal->strips || !terminal->given.cell.width)
        return DISPLAY_READY;
    /* The resize may have come from a change of font, so the size of a cell is asked again. */
    terminal->text_end = stpcpy(terminal->text_end, TERMINAL_ASK_CELL);
    ask(terminal, now);
    return send_some(terminal) ? DISPLAY_BUSY : DISPLAY_FAILED;
}

static Canvas canvas(Display *display)
{
    Terminal *terminal = (Terminal *)display;
    return terminal->strips ? strips_canvas(terminal->strips)
                            : (Canvas){.pixels = terminal->pixels, .pitch = display->size.width};
}

static char *encode_glyphs(Terminal *terminal, char *text)
{
    Canvas drawn = canvas(&terminal->display);
    PixelSize size = terminal->display.size;
    PixelSize shape = terminal->given.vga ? (PixelSize){5 * size.width, 6 * size.height} : size;
    glyphs_paint(&terminal->wanted, &drawn, size, shape);
    if (terminal->caption)
        glyphs_write(&terminal->wanted, terminal->caption);
    return glyphs_encode(&terminal->shown, &terminal->wanted, text);
}

static bool show(Display *display, int64_t now)
{
    Terminal *terminal = (Terminal *)display;
    char *changes = stpcpy(terminal->text, terminal->needs_wiping ? BEGIN_FRAME WIPE : BEGIN_FRAME);
    char *end = terminal->strips ? strips_encode(terminal->strips, changes)
                                 : encode_glyphs(terminal, changes);
    terminal->needs_wiping = false;
    if (!end)
        return fail(terminal, "draw for");
    if (end == changes)
        return true;
    terminal->unsent = terminal->text;
    terminal->text_end = stpcpy(end, END_FRAME);
    if (terminal->answers)
        ask(terminal, now);
    return send_some(terminal);
}

static void caption(Display *display, const char *text)
{
    ((Terminal *)display)->caption = text;
}

static void close_display(Display *display)
{
    free_buffers((Terminal *)display);
    free(display);
}

static const DisplayFunctions OF_GLYPHS = {
    .update = update, .canvas = canvas, .show = show, .caption = caption, .close = close_display};
static const DisplayFunctions OF_PIXELS = {
    .update = update, .canvas = canvas, .show = show, .close = close_display};

Display *terminal_open(const TerminalOptions *options)
{
    Terminal *opened = malloc(sizeof *opened);
    if (!opened) {
        snprintf(options->error, DISPLAY_ERROR_SIZE, "out of memory");
        return NULL;
    }
    Display display = {.functions = options->encode ? &OF_PIXELS : &OF_GLYPHS,
                       .period = 1000000000 / FRAMES_A_SECOND,
                       .wake = {.fd = options->file},
                       .error = options->error};
    *opened = (Terminal){.display = display, .given = *options};
    if (fit_window(opened))
        return &opened->display;
    close_display(&opened->display);
    return NULL;
}

void terminal_note_resize(Display *display)
{
    ((Terminal *)display)->resized = true;
}

void terminal_note_cell(Display *display, PixelSize cell)
{
    Terminal *terminal = (Terminal *)display;
    PixelSize *known = &terminal->given.cell;
    if (terminal->strips && (cell.width != known->width || cell.height != known->height)) {
        *known = cell;
        terminal->resized = true;
    }
}

void terminal_note_answer(Display *display)
{
    Terminal *terminal = (Terminal *)display;
    terminal->answers = true;
    terminal->awaiting = false;
}
