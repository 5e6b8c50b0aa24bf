#include "render/display/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "data/math/fixed.h"
#include "render/display/glyphs.h"

/* A terminal that knows these shows nothing of a frame until it is whole. */
#define BEGIN_FRAME "\33[?2026h"
#define END_FRAME "\33[?2026l"
#define ASK_STATUS "\33[5n"

enum { COLUMN_LIMIT = 2048, ROW_LIMIT = 1024, FRAMES_A_SECOND = 30 };

/* How long an answer may take, before and after the terminal has shown that it gives them. */
static const int64_t FIRST_PATIENCE = 500000000, PATIENCE = 10000000000;

typedef struct Terminal {
    Display display;
    int file;
    Extent fixed_size;
    bool vga, resized;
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

/* A serial line does not know its size. */
static Extent window_size(int file)
{
    struct winsize window;
    if (ioctl(file, TIOCGWINSZ, &window) != 0 || !window.ws_col || !window.ws_row)
        return (Extent){80, 24};
    return (Extent){int_clamp(window.ws_col, FRAME_SIZE_LEAST, COLUMN_LIMIT),
                    int_min(window.ws_row, ROW_LIMIT)};
}

static void free_buffers(const Terminal *terminal)
{
    free(terminal->pixels);
    free(terminal->wanted.rows);
    free(terminal->shown.rows);
    free(terminal->text);
}

static bool fit_window(Terminal *terminal)
{
    Extent window = window_size(terminal->file);
    Extent size = terminal->fixed_size.width ? terminal->fixed_size
                                             : (Extent){window.width, 2 * window.height};
    size_t count = (size_t)window.width * window.height;
    free_buffers(terminal);
    terminal->resized = false;
    terminal->display.is_stale = true;
    terminal->display.size = size;
    terminal->pixels = calloc((size_t)size.width * size.height, sizeof(uint32_t));
    terminal->wanted = (Glyphs){calloc(count, sizeof(Glyph)), window};
    terminal->shown = (Glyphs){calloc(count, sizeof(Glyph)), window};
    terminal->text = malloc(count * GLYPH_TEXT_LIMIT + sizeof(BEGIN_FRAME END_FRAME ASK_STATUS));
    terminal->unsent = terminal->text_end = terminal->text;
    if (!terminal->pixels || !terminal->wanted.rows || !terminal->shown.rows || !terminal->text)
        return fail(terminal, "draw for");
    glyphs_forget(&terminal->shown);
    return true;
}

static bool send_some(Terminal *terminal)
{
    while (terminal->unsent < terminal->text_end) {
        ssize_t sent =
            write(terminal->file, terminal->unsent, terminal->text_end - terminal->unsent);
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
    int64_t patience = terminal->answers ? PATIENCE : FIRST_PATIENCE;
    return terminal->unsent == terminal->text_end &&
           (!terminal->awaiting || now - terminal->asked_at > patience);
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
    return !terminal->resized || fit_window(terminal) ? DISPLAY_READY : DISPLAY_FAILED;
}

static Canvas canvas(Display *display)
{
    return (Canvas){.pixels = ((Terminal *)display)->pixels, .pitch = display->size.width};
}

static bool show(Display *display, int64_t now)
{
    Terminal *terminal = (Terminal *)display;
    Canvas drawn = canvas(display);
    Extent size = display->size;
    Extent shape = terminal->vga ? (Extent){5 * size.width, 6 * size.height} : size;
    glyphs_paint(&terminal->wanted, &drawn, size, shape);
    if (terminal->caption)
        glyphs_write(&terminal->wanted, terminal->caption);

    char *changes = stpcpy(terminal->text, BEGIN_FRAME);
    char *end = glyphs_encode(&terminal->shown, &terminal->wanted, changes);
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

static const DisplayFunctions FUNCTIONS = {
    .update = update, .canvas = canvas, .show = show, .caption = caption, .close = close_display};

Display *terminal_open(int terminal, Extent size, bool vga, char error[DISPLAY_ERROR_SIZE])
{
    Terminal *opened = malloc(sizeof *opened);
    if (!opened) {
        snprintf(error, DISPLAY_ERROR_SIZE, "out of memory");
        return NULL;
    }
    Display display = {.functions = &FUNCTIONS,
                       .period = 1000000000 / FRAMES_A_SECOND,
                       .wake = {.fd = terminal},
                       .error = error};
    *opened = (Terminal){.display = display, .file = terminal, .fixed_size = size, .vga = vga};
    if (fit_window(opened))
        return &opened->display;
    close_display(&opened->display);
    return NULL;
}

void terminal_note_resize(Display *display)
{
    ((Terminal *)display)->resized = true;
}

void terminal_note_answer(Display *display)
{
    Terminal *terminal = (Terminal *)display;
    terminal->answers = true;
    terminal->awaiting = false;
}
