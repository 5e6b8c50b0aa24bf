/* kl_screen's back end on Linux: the event loop. It takes a seat, sleeps until a frame is due,
 * skips frames that would not change, and gives the seat back before a signal takes its course. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/library/screen/screen.h"
#include "app/linux/os/clock.h"
#include "app/linux/seat/idle_detector.h"
#include "app/linux/seat/pace.h"
#include "app/linux/seat/seat_choice.h"
#include "app/linux/seat/window_module.h"

/* After IDLE_AFTER with no input and nothing drawn, the loop wakes only every IDLE_SLEEP. */
enum { IDLE_AFTER = SECOND / 4, IDLE_SLEEP = SECOND / 20 };

/* The signals that the seat is given back for. SIGCONT follows a SIGSTOP, during which a shell will
 * have changed the terminal. */
static const int PASSED_ON[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP, SIGCONT};
enum { PASSED_ON_COUNT = sizeof PASSED_ON / sizeof *PASSED_ON };

/* What the last wait returned for. */
typedef enum WakeReason { WAKE_FOR_TICKS, WAKE_WHILE_BUSY, WAKE_FOR_FRAME } WakeReason;

/* Starts afresh each time a seat is taken. Times are as in display.h. */
typedef struct EventLoop {
    Seat *seat; /* NULL while it is given back */
    Pace pace;
    IdleDetector idle_detector;
    WakeReason woke;
    int64_t frame_start; /* when the input for the latest frame was read */
    int64_t active_at;   /* the time of the last input or drawn frame */
    int signal;          /* one of PASSED_ON that has come, or 0 */
    bool is_prefaulted;  /* the renderer's memory; that waits until a frame has been shown */
} EventLoop;

static EventLoop loop;
static Signals signals;
static pid_t opening_thread;
static char seat_error[DISPLAY_ERROR_SIZE], fallback[FALLBACK_SIZE], caption[KL_CAPTION_SIZE];

kl_status backend_check(const kl_screen_def *def, kl_error *error)
{
    const char *fault = def->kind == KL_SCREEN_VGA      ? "only DOS can draw on the VGA"
                        : def->kind == KL_SCREEN_WINDOW ? window_module_check()
                                                        : NULL;
    return fault ? error_set(error, KL_ERROR_SYSTEM, fault) : KL_OK;
}

static bool fail(kl_screen *screen)
{
    char message[FALLBACK_SIZE + DISPLAY_ERROR_SIZE];
    snprintf(message, sizeof message, "there is no screen or terminal to draw on: %s", fallback);
    error_set(&screen->error, *seat_error ? KL_ERROR_SYSTEM : KL_ERROR_NO_SCREEN,
              *seat_error ? seat_error : message);
    return false;
}

static void note_size(kl_screen *screen)
{
    screen->info.width = loop.seat->display->size.width;
    screen->info.height = loop.seat->display->size.height;
}

static void show_caption(Display *display)
{
    display->functions->caption(display, *caption ? caption : NULL);
    display->is_stale = true;
}

static bool take_seat(kl_screen *screen)
{
    if (!signals_open(&signals)) {
        snprintf(seat_error, sizeof seat_error, "cannot wait for signals: %s", strerror(errno));
        return fail(screen);
    }
    Seat *seat = seat_choose(&screen->def, &signals, seat_error, fallback);
    if (!seat) {
        signals_close(&signals);
        return fail(screen);
    }
    for (int i = 0; i < PASSED_ON_COUNT; i++)
        if (PASSED_ON[i] != SIGHUP || !signals_is_ignored(SIGHUP)) /* as under nohup */
            signals_catch(&signals, PASSED_ON[i]);
    loop = (EventLoop){.seat = seat};
    screen->ticker = ticker_begin(clock_now());
    screen->input = (Input){&screen->bindings, .is_typing = screen->input.is_typing};
    screen->info = (kl_screen_info){seat->kind, .fallback = *fallback ? fallback : NULL,
                                    .has_caption = seat->display->functions->caption != NULL};
    note_size(screen);
    if (screen->info.has_caption)
        show_caption(seat->display);
    return true;
}

void backend_close(void)
{
    Seat *seat = loop.seat;
    if (!seat)
        return;
    loop.seat = NULL;
    seat->functions->close(seat);
    signals_close(&signals);
}

/* The guardian would restore the console without this, but in a race with the shell's prompt. That
 * has to do if another thread exits, and a forked child must leave the seat alone. */
static void close_at_exit(void)
{
    if (gettid() == opening_thread)
        backend_close();
}

bool backend_open(kl_screen *screen)
{
    if (!opening_thread)
        atexit(close_at_exit);
    opening_thread = gettid();
    *fallback = *caption = '\0';
    return take_seat(screen);
}

/* Returns early for input, a signal, the seat manager, or a busy display that may be ready. */
static void sleep_for(int64_t time, bool is_busy)
{
    const Seat *seat = loop.seat;
    struct pollfd events[] = {{.fd = seat->input_file, .events = POLLIN},
                              {.fd = seat->manager_file, .events = POLLIN},
                              {.fd = signals.file, .events = POLLIN},
                              seat->display->wake};
    struct timespec timeout = {time / SECOND, time % SECOND};
    ppoll(events, is_busy ? 4 : 3, &timeout, NULL);
    if (events[0].revents)
        loop.active_at = clock_now();
    if (events[0].revents & POLLHUP)
        loop.signal = SIGHUP;
}

static bool is_passed_on(int number)
{
    for (int i = 0; i < PASSED_ON_COUNT; i++)
        if (number == PASSED_ON[i])
            return true;
    return false;
}

/* Gives the seat its own signals, up to the first of PASSED_ON. Returns false if it fails. */
static bool take_signals(void)
{
    Seat *seat = loop.seat;
    for (int number; !loop.signal && (number = signals_next(&signals));) {
        if (is_passed_on(number))
            loop.signal = number;
        else if (!seat->functions->handle_signal(seat, number))
            return false;
    }
    return true;
}

/* Ends or stops the program, with the seat given back. Returns true if it has the seat again. */
static bool pass_signal_on(kl_screen *screen)
{
    /* A signal that was typed is meant for the whole process group, as the terminal would send it.
     */
    const int typed = loop.seat->typed_signal, number = typed ? typed : loop.signal;
    backend_close();
    /* Otherwise the next guardian's fork would make every page of the renderer copy-on-write. */
    kl_renderer_destroy(screen->renderer);
    if (screen->def.before_signal)
        screen->def.before_signal(screen->def.context);
    kill(typed ? 0 : getpid(), number);
    return (number == SIGTSTP || number == SIGCONT) && !screen->has_ended && take_seat(screen);
}

static bool wake_for_ticks(kl_screen *screen, WakeReason reason)
{
    ticker_aim(&screen->ticker, clock_now());
    loop.woke = reason;
    return true;
}

static bool wake_for_frame(kl_screen *screen, int64_t now)
{
    ticker_aim(&screen->ticker, pace_begin_frame(&loop.pace, loop.seat->display, now));
    loop.woke = WAKE_FOR_FRAME;
    loop.frame_start = now;
    screen->info.wants_frame = true;
    note_size(screen);
    return true;
}

/* The ticks of the sleep are dealt out before the input is read, or a key that has ended the sleep
 * would count as down for all of it. */
static bool sleep_while_idle(kl_screen *screen)
{
    if (loop.seat->functions->wait_for_input)
        loop.seat->functions->wait_for_input(loop.seat, IDLE_SLEEP);
    else
        sleep_for(IDLE_SLEEP, false);
    return wake_for_ticks(screen, WAKE_FOR_TICKS);
}

static bool wait_for_frame(kl_screen *screen)
{
    for (;;) {
        if (!take_signals())
            return fail(screen);
        if ((loop.signal || loop.seat->typed_signal) && !pass_signal_on(screen))
            return false;
        Seat *seat = loop.seat;
        const int64_t now = clock_now();
        if (!seat->functions->read(seat, &screen->input, now))
            return fail(screen);
        if (seat->is_closed_by_user)
            return false;
        if (seat->typed_signal)
            continue;
        const DisplayState state = seat->display->functions->update(seat->display, now);
        if (state == DISPLAY_FAILED)
            return fail(screen);
        if (state == DISPLAY_BUSY) /* however slow the display is, time goes on and Esc works */
            return wake_for_ticks(screen, WAKE_WHILE_BUSY);
        const int64_t start = pace_frame_start(&loop.pace, seat->display);
        if (now >= start)
            return wake_for_frame(screen, now);
        sleep_for(start - now, false);
    }
}

bool backend_wait(kl_screen *screen)
{
    screen->info.wants_frame = false;
    if (!loop.seat) /* the caller is before_signal() or an exit handler */
        return false;
    if (loop.woke == WAKE_FOR_FRAME && loop.frame_start - loop.active_at > IDLE_AFTER)
        return sleep_while_idle(screen);
    if (loop.woke == WAKE_WHILE_BUSY)
        sleep_for(IDLE_SLEEP, true);
    return wait_for_frame(screen);
}

kl_renderer *backend_create_renderer(kl_screen *screen, kl_world *world, kl_renderer_def def)
{
    loop.idle_detector = (IdleDetector){0};
    loop.is_prefaulted = false;
    if (loop.seat)
        loop.seat->display->is_stale = true;
    return kl_renderer_create(world, &def, &screen->error);
}

static uint32_t light_version(const kl_renderer *renderer)
{
    return renderer_light_version(renderer->renderer, renderer->world->lightmaps);
}

static bool draw_and_show(kl_renderer *renderer, const kl_view *view, FrameKey key)
{
    Display *display = loop.seat->display;
    const Canvas canvas = display->functions->canvas(display);
    renderer_draw_to(renderer, view, &canvas);
    key.light = light_version(renderer);
    idle_detector_note(&loop.idle_detector, key, renderer_frame(renderer->renderer));
    loop.active_at = loop.frame_start;
    display->is_stale = false;
    return display->functions->show(display, loop.frame_start);
}

bool backend_draw(kl_screen *screen, const kl_view *view)
{
    kl_renderer *renderer = screen->renderer;
    screen->info.wants_frame = false;
    if (!loop.seat)
        return false;
    const uint32_t view_hash = renderer_hash_view(renderer, view); /* updates the lightmaps too */
    const FrameKey key = {view_hash, light_version(renderer), view->milliseconds};
    if (!loop.seat->display->is_stale && idle_detector_holds(&loop.idle_detector, key))
        return true;
    if (!draw_and_show(renderer, view, key))
        return fail(screen);
    const int64_t cost = clock_now() - loop.frame_start;
    pace_end_frame(&loop.pace, cost);
    screen->info.frame_time = (uint32_t)int_max(wide_saturate(cost / 1000), 1);
    if (!loop.is_prefaulted)
        kl_renderer_prefault(renderer, false);
    loop.is_prefaulted = true;
    return true;
}

kl_frame backend_capture(kl_screen *screen)
{
    return kl_renderer_frame(screen->renderer);
}

void backend_set_caption(const char *text)
{
    if (strcmp(caption, text) == 0)
        return;
    snprintf(caption, sizeof caption, "%s", text);
    if (loop.seat)
        show_caption(loop.seat->display);
}
