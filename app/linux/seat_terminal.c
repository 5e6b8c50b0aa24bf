#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "app/linux/clock.h"
#include "app/linux/guardian.h"
#include "app/linux/seat.h"
#include "input/terminal_keys.h"
#include "render/display/terminal.h"

enum { MILLISECOND = 1000000, SEND_WAIT_MS = 2000 };

static const int64_t SETTLE_WAIT = 5000000000; /* a link that takes longer is as good as dead */

typedef struct TerminalSeat {
    Seat seat;
    struct termios before, raw;
    int output_flags; /* as we found them */
    TerminalDecoder decoder;
    TerminalKeys keys;
} TerminalSeat;

bool seat_has_terminal(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

static void send_control(const char *text)
{
    struct pollfd writable = {.fd = STDOUT_FILENO, .events = POLLOUT};
    while (*text && poll(&writable, 1, SEND_WAIT_MS) > 0) {
        ssize_t sent = write(STDOUT_FILENO, text, strlen(text));
        if (sent < 0)
            return;
        text += sent;
    }
}

static void restore(void *context)
{
    const TerminalSeat *terminal = context;
    /* After SIGKILL a shell may have been quicker, and have set the modes that it edits in. */
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) == 0 && modes.c_lflag == terminal->raw.c_lflag) {
        tcflush(STDIN_FILENO, TCIFLUSH);
        tcsetattr(STDIN_FILENO, TCSANOW, &terminal->before);
    }
    send_control(TERMINAL_LEAVE);
    fcntl(STDOUT_FILENO, F_SETFL, terminal->output_flags);
}

static bool read_input(Seat *seat, Input *input, int64_t now)
{
    TerminalSeat *terminal = (TerminalSeat *)seat;
    int64_t now_ms = now / MILLISECOND;
    uint8_t bytes[1024];
    struct pollfd readable = {.fd = STDIN_FILENO, .events = POLLIN};
    ssize_t count = poll(&readable, 1, 0) > 0 ? read(STDIN_FILENO, bytes, sizeof bytes) : 0;
    for (ssize_t i = 0; i < count; i++) {
        Keystroke stroke = terminal_decoder_feed(&terminal->decoder, bytes[i], now_ms);
        if (stroke.is_status_report)
            terminal_note_answer(seat->display);
        terminal_keys_strike(&terminal->keys, stroke, now_ms, input);
    }
    terminal_keys_strike(&terminal->keys, terminal_decoder_wait(&terminal->decoder, now_ms), now_ms,
                         input);
    input->down = terminal_keys_down(&terminal->keys, now_ms);
    return true;
}

static bool handle_signal(Seat *seat, int number)
{
    if (number == SIGWINCH)
        terminal_note_resize(seat->display);
    return true;
}

/* Ctrl+Z also stops a script that started us, and then the shell takes the terminal at once. */
static bool has_lost_terminal(void)
{
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/* Waits for the answer to the last frame, which the shell would take for typing. */
static void settle(Seat *seat)
{
    Display *display = seat->display;
    Input ignored = {.bindings = &default_bindings};
    int64_t now = clock_now();
    int64_t deadline = now + SETTLE_WAIT;
    while (display->functions->update(display, now) == DISPLAY_BUSY && now < deadline) {
        struct pollfd events[] = {{.fd = STDIN_FILENO, .events = POLLIN}, display->wake};
        if ((poll(events, 2, 50) > 0 && events[0].revents & POLLHUP) || has_lost_terminal())
            return;
        now = clock_now();
        read_input(seat, &ignored, now);
    }
}

static void close_seat(Seat *seat)
{
    settle(seat);
    guardian_finish();
    seat->display->functions->close(seat->display);
    free(seat);
}

/* Ctrl+C and Ctrl+Z still send their signals, but do not throw away half a frame. */
static bool take(TerminalSeat *terminal)
{
    terminal->output_flags = fcntl(STDOUT_FILENO, F_GETFL);
    if (tcgetattr(STDIN_FILENO, &terminal->before) != 0)
        return false;
    terminal->raw = terminal->before;
    terminal->raw.c_iflag &= ~IXON;
    terminal->raw.c_lflag = (terminal->raw.c_lflag & ~(ICANON | ECHO | IEXTEN)) | ISIG | NOFLSH;
    /* With 0, a shell that read before the guardian had restored would see its input end. */
    terminal->raw.c_cc[VMIN] = 1;
    terminal->raw.c_cc[VTIME] = 0;
    if (!guardian_start(restore, terminal))
        return false;
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal->raw);
    fcntl(STDOUT_FILENO, F_SETFL, terminal->output_flags | O_NONBLOCK);
    send_control(TERMINAL_ENTER);
    return true;
}

Seat *seat_open_terminal(const SeatOptions *options)
{
    static const SeatFunctions FUNCTIONS = {read_input, handle_signal, close_seat};
    tcdrain(STDIN_FILENO); /* stops a job that is in the background */
    signals_catch(options->signals, SIGWINCH);
    signals_catch(options->signals, SIGTTIN); /* which would stop us before we could restore */
    Display *display = terminal_open(STDOUT_FILENO, options->size, options->vga, options->error);
    if (!display)
        return NULL;
    TerminalSeat *terminal = calloc(1, sizeof *terminal);
    if (terminal && take(terminal)) {
        terminal->seat = (Seat){&FUNCTIONS, display, STDIN_FILENO, -1};
        return &terminal->seat;
    }
    snprintf(options->error, DISPLAY_ERROR_SIZE, "cannot take the terminal: %s", strerror(errno));
    display->functions->close(display);
    free(terminal);
    return NULL;
}
