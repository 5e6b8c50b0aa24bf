/* The seat inside a terminal: raw mode, and the questions that find out what it can do. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "app/linux/os/clock.h"
#include "app/linux/seat/guardian.h"
#include "app/linux/seat/seat.h"
#include "input/terminal/terminal_keys.h"
#include "render/display/terminal/terminal.h"

/* kitty's keyboard protocol with all its flags, and reports of focus. */
#define KEYS_ENTER "\33[>31u\33[?1004h"
#define KEYS_LEAVE "\33[?1004l\33[<u"

#define ASK_KEYS_AND_CELL "\33[?u" TERMINAL_ASK_CELL
#define ASK_KITTY_GRAPHICS "\33_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\33\\"
#define ASK_SIXEL_LIMITS "\33[?1;1;0S\33[?2;4;0S"
#define ASK_DEVICE_ATTRIBUTES "\33[c"

enum { SEND_WAIT_MS = 2000, ANSWER_WAIT = 700 * MILLISECOND, CELL_LIMIT = 256 };

static const int64_t SLOW_LINK_WAIT = 5000000000; /* a link that takes longer is as good as dead */

typedef struct TerminalSeat {
    Seat seat;
    struct termios before, raw;
    int output_flags; /* the file status flags of standard output, as they were found */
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
    send_control(KEYS_LEAVE TERMINAL_LEAVE);
    fcntl(STDOUT_FILENO, F_SETFL, terminal->output_flags);
}

/* The signal that the terminal's driver would send for a byte, or 0. */
static int signal_of(const TerminalSeat *terminal, uint8_t byte)
{
    const cc_t *keys = terminal->before.c_cc;
    return byte == _POSIX_VDISABLE ? 0
           : byte == keys[VINTR]   ? SIGINT
           : byte == keys[VSUSP]   ? SIGTSTP
                                   : 0;
}

static void take_byte(TerminalSeat *terminal, uint8_t byte, int64_t now_ms, Input *input)
{
    Seat *seat = &terminal->seat;
    if (signal_of(terminal, byte)) {
        seat->typed_signal = signal_of(terminal, byte);
        return;
    }
    Keystroke stroke = terminal_decoder_feed(&terminal->decoder, byte, now_ms);
    if (stroke.is_status_report && seat->display)
        terminal_note_answer(seat->display);
    terminal->keys.has_releases = terminal->decoder.traits.has_releases;
    if (stroke.control)
        seat->typed_signal = stroke.control == 'c' ? SIGINT : SIGTSTP;
    else
        terminal_keys_take(&terminal->keys, stroke, now_ms, input);
}

/* The size of a character cell as the terminal last reported it, or 0 by 0. */
static PixelSize reported_cell(const TerminalTraits *traits)
{
    return traits->cell_width - 1 < CELL_LIMIT && traits->cell_height - 1 < CELL_LIMIT
               ? (PixelSize){(int32_t)traits->cell_width, (int32_t)traits->cell_height}
               : (PixelSize){0, 0};
}

static bool read_input(Seat *seat, Input *input, int64_t now)
{
    TerminalSeat *terminal = (TerminalSeat *)seat;
    int64_t now_ms = now / MILLISECOND;
    uint8_t bytes[1024];
    struct pollfd readable = {.fd = STDIN_FILENO, .events = POLLIN};
    ssize_t count = poll(&readable, 1, 0) > 0 ? read(STDIN_FILENO, bytes, sizeof bytes) : 0;
    for (ssize_t i = 0; i < count; i++)
        take_byte(terminal, bytes[i], now_ms, input);
    if (seat->display)
        terminal_note_cell(seat->display, reported_cell(&terminal->decoder.traits));
    terminal_keys_take(&terminal->keys, terminal_decoder_wait(&terminal->decoder, now_ms), now_ms,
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

/* If a script that started us is stopped or killed, the shell takes the terminal at once. */
static bool has_lost_terminal(void)
{
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/* Waits for the answer to the last frame, which the shell would take for typing. */
static void drain_last_answer(Seat *seat)
{
    Display *display = seat->display;
    Input ignored = {.bindings = &default_bindings};
    int64_t now = clock_now();
    int64_t deadline = now + SLOW_LINK_WAIT;
    while (display->functions->update(display, now) == DISPLAY_BUSY && now < deadline) {
        struct pollfd events[] = {{.fd = STDIN_FILENO, .events = POLLIN}, display->wake};
        if ((poll(events, 2, 50) > 0 && events[0].revents & POLLHUP) || has_lost_terminal())
            return;
        now = clock_now();
        read_input(seat, &ignored, now);
    }
}

/* Sends the questions, and reads the answers. Every terminal reports its device attributes, so that
 * is asked last, and marks the end of the other answers. */
static void ask(TerminalSeat *terminal, const char *questions, int64_t timeout)
{
    Input ignored = {.bindings = &default_bindings};
    struct pollfd readable = {.fd = STDIN_FILENO, .events = POLLIN};
    uint32_t before = terminal->decoder.traits.attribute_reports;
    send_control(questions);
    send_control(ASK_DEVICE_ATTRIBUTES);
    for (int64_t deadline = clock_now() + timeout;
         terminal->decoder.traits.attribute_reports == before && clock_now() < deadline;) {
        if ((poll(&readable, 1, 50) > 0 && readable.revents & POLLHUP) || has_lost_terminal())
            return;
        read_input(&terminal->seat, &ignored, clock_now());
    }
}

static void close_seat(Seat *seat)
{
    TerminalSeat *terminal = (TerminalSeat *)seat;
    if (seat->display)
        drain_last_answer(seat);
    if (terminal->decoder.traits.has_kitty_keys) /* or the release of Esc could reach the shell */
        ask(terminal, KEYS_LEAVE, SLOW_LINK_WAIT);
    guardian_finish();
    if (seat->display)
        seat->display->functions->close(seat->display);
    free(seat);
}

/* tmux claims sixel whether or not the terminal around it has it. */
static bool is_multiplexed(void)
{
    const char *kind = getenv("TERM");
    return kind && (strncmp(kind, "tmux", 4) == 0 || strncmp(kind, "screen", 6) == 0);
}

/* Only a terminal that has kitty's keys is asked about its graphics, since others take that
 * question for text or for a title. */
static void choose_pixels(TerminalSeat *terminal, TerminalOptions *options)
{
    const TerminalTraits *traits = &terminal->decoder.traits;
    options->cell = reported_cell(traits);
    options->width_limit = FRAME_SIZE_LIMIT;
    if (!terminal_cell_size(options).width || is_multiplexed())
        return;
    if (traits->has_kitty_keys)
        ask(terminal, ASK_KITTY_GRAPHICS, SLOW_LINK_WAIT);
    if (traits->has_kitty_graphics) {
        options->encode = kitty_encode;
    } else if (traits->has_sixel) {
        ask(terminal, ASK_SIXEL_LIMITS, SLOW_LINK_WAIT);
        if (!traits->sixel_colours || traits->sixel_colours >= 256)
            options->encode = sixel_encode;
        if (traits->sixel_width && traits->sixel_width < FRAME_SIZE_LIMIT)
            options->width_limit = (int32_t)traits->sixel_width;
    }
}

/* Ctrl+C and Ctrl+Z are read as keys. Sent by the driver, their signals would also reach a script
 * that started us, and the shell would be back before the terminal had been restored. */
static bool take(TerminalSeat *terminal)
{
    terminal->output_flags = fcntl(STDOUT_FILENO, F_GETFL);
    if (tcgetattr(STDIN_FILENO, &terminal->before) != 0)
        return false;
    terminal->raw = terminal->before;
    terminal->raw.c_iflag &= ~IXON;
    terminal->raw.c_lflag = (terminal->raw.c_lflag & ~(ICANON | ECHO | IEXTEN)) | ISIG | NOFLSH;
    terminal->raw.c_cc[VINTR] = terminal->raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    /* With a VMIN of 0, a shell that read before the guardian had restored the terminal would see
     * its input end. */
    terminal->raw.c_cc[VMIN] = 1;
    terminal->raw.c_cc[VTIME] = 0;
    if (!guardian_start(restore, terminal))
        return false;
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal->raw);
    fcntl(STDOUT_FILENO, F_SETFL, terminal->output_flags | O_NONBLOCK);
    send_control(TERMINAL_ENTER KEYS_ENTER);
    return true;
}

Seat *seat_open_terminal(const SeatOptions *options)
{
    static const SeatFunctions FUNCTIONS = {
        .read = read_input, .handle_signal = handle_signal, .close = close_seat};
    tcdrain(STDIN_FILENO); /* stops a job that is in the background */
    signals_catch(options->signals, SIGWINCH);
    signals_catch(options->signals, SIGTTIN); /* which would stop us before we could restore */
    TerminalSeat *terminal = calloc(1, sizeof *terminal);
    if (!terminal || !take(terminal)) {
        snprintf(options->error, DISPLAY_ERROR_SIZE, "cannot take the terminal: %s",
                 strerror(errno));
        free(terminal);
        return NULL;
    }
    terminal->seat = (Seat){&FUNCTIONS, .kind = KL_SCREEN_TERMINAL, .input_file = STDIN_FILENO,
                            .manager_file = -1};
    ask(terminal, ASK_KEYS_AND_CELL, ANSWER_WAIT);
    TerminalOptions screen = {.file = STDOUT_FILENO,
                              .size = options->size,
                              .vga = options->def->renderer.vga,
                              .error = options->error};
    if (!options->def->uses_characters)
        choose_pixels(terminal, &screen);
    terminal->seat.display = terminal_open(&screen);
    if (terminal->seat.display)
        return &terminal->seat;
    close_seat(&terminal->seat);
    return NULL;
}
