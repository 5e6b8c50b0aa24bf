#include "app/linux/loop.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/linux/clock.h"
#include "app/linux/pace.h"
#include "app/linux/picture.h"
#include "app/linux/stillness.h"
#include "app/memory.h"
#include "app/platform.h"
#include "app/play/console.h"

enum { SECOND = 1000000000, NOTICE_SECONDS = 3, GREETING_SECONDS = 8 };

/* A loop that has had no input and drawn nothing for a while looks up less often. */
enum { REST_AFTER = SECOND / 4, REST_WAKE = SECOND / 20 };

/* SIGCONT follows a SIGSTOP, during which a shell will have changed the terminal. */
static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP, SIGCONT};
enum { ENDING_COUNT = sizeof ENDINGS / sizeof *ENDINGS };

typedef struct Loop {
    LoopOptions given;
    Display *display;
    Input input;
    Pace pace;
    Stillness stillness;
    int64_t stirred_at;
    Arena arena;
    Renderer *renderer; /* NULL before the first frame */
    char notice[2 * DISPLAY_ERROR_SIZE];
    int64_t notice_ends;
    bool wants_picture;
    LoopEnd end;
} Loop;

static void show_notice(Loop *loop, int seconds)
{
    loop->notice_ends = clock_now() + (int64_t)seconds * SECOND;
    loop->display->is_stale = true;
    if (!loop->display->functions->caption)
        game_notice(loop->given.game, loop->notice);
}

/* The HUD lists the keys only in frames that have room for them. */
static void greet(Loop *loop)
{
    const char *greeting = loop->given.greeting;
    bool has_hud = game_view(loop->given.game, 0).overlay;
    if (!greeting && !(has_hud && loop->display->functions->caption))
        return;
    snprintf(loop->notice, sizeof loop->notice,
             "%s%sWASD move, arrows turn, Space jumps, V flies, Esc quits",
             greeting ? greeting : "", greeting ? ". " : "");
    show_notice(loop, GREETING_SECONDS);
}

static bool fit_renderer(Loop *loop)
{
    Extent size = loop->display->size;
    const Frame *frame = loop->renderer ? renderer_frame(loop->renderer) : NULL;
    if (frame && frame->width == size.width && frame->height == size.height)
        return true;
    RendererOptions options = loop->given.walk->renderer;
    options.width = size.width;
    options.height = size.height;
    Arena measure = {0};
    renderer_create(&measure, loop->given.level, &options);
    memory_destroy_arena(&loop->arena);
    if (!memory_create_arena(&loop->arena, measure.used)) {
        snprintf(loop->display->error, DISPLAY_ERROR_SIZE,
                 "not enough memory for frames of %dx%d; ask for a smaller --size", size.width,
                 size.height);
        return false;
    }
    loop->renderer = renderer_create(&loop->arena, loop->given.level, &options);
    loop->display->is_stale = true;
    return true;
}

static View current_view(const Loop *loop)
{
    View view = game_view(loop->given.game, ticker_blend(&loop->pace.ticker));
    view.fov = loop->given.walk->fov;
    return view;
}

/* The frame is drawn again, because a display's own buffer is never read. */
static void save_picture(Loop *loop)
{
    Extent size = loop->display->size;
    char name[PICTURE_NAME_SIZE];
    picture_find_name(name);
    Canvas canvas = {.pixels = calloc((size_t)size.width * size.height, sizeof(uint32_t)),
                     .pitch = size.width};
    const char *failure = "out of memory";
    if (canvas.pixels) {
        View view = current_view(loop);
        renderer_draw(loop->renderer, &view, game_lamps(loop->given.game), &canvas);
        failure = platform_write_picture(name, &canvas, size.width, size.height);
    }
    free(canvas.pixels);
    if (failure)
        snprintf(loop->notice, sizeof loop->notice, "Cannot save %s: %s", name, failure);
    else
        snprintf(loop->notice, sizeof loop->notice, "Saved %s", name);
    show_notice(loop, NOTICE_SECONDS);
    loop->wants_picture = false;
}

static void print_notice(void *context, const char *line)
{
    Loop *loop = context;
    snprintf(loop->notice, sizeof loop->notice, "%s", line);
    show_notice(loop, NOTICE_SECONDS);
}

static void run_ticks(Loop *loop)
{
    ConsoleOutput output = {.print = print_notice, .context = loop};
    for (int32_t i = 0; i < loop->input.command_count && !game_is_typing(loop->given.game); i++)
        if (!console_run(loop->given.game, loop->input.commands[i], &output))
            print_notice(loop, output.error);
    loop->input.command_count = 0;
    if (ticker_run(&loop->pace.ticker, loop->given.game, &loop->input) & action_bit(ACTION_PICTURE))
        loop->wants_picture = true;
}

static void catch_up(Loop *loop)
{
    ticker_aim(&loop->pace.ticker, clock_now());
    run_ticks(loop);
}

static Sighting current_sighting(const Loop *loop, const View *view)
{
    Game *game = loop->given.game;
    return (Sighting){game_fingerprint(game, view),
                      renderer_light_version(loop->renderer, game_lamps(game)), view->milliseconds};
}

static bool draw(Loop *loop, const View *view, int64_t now)
{
    Display *display = loop->display;
    Canvas canvas = display->functions->canvas(display);
    renderer_draw(loop->renderer, view, game_lamps(loop->given.game), &canvas);
    stillness_note(&loop->stillness, current_sighting(loop, view), renderer_frame(loop->renderer));
    loop->stirred_at = now;
    display->is_stale = false;
    if (display->functions->caption)
        display->functions->caption(display, loop->notice_ends ? loop->notice : NULL);
    if (!display->functions->show(display, now))
        return false;
    pace_end_frame(&loop->pace, clock_now() - now);
    return true;
}

static bool run_frame(Loop *loop, int64_t now)
{
    Display *display = loop->display;
    if (!fit_renderer(loop))
        return false;
    pace_begin_frame(&loop->pace, display, now);
    run_ticks(loop);
    if (loop->notice_ends && now >= loop->notice_ends) {
        loop->notice_ends = 0;
        display->is_stale = true;
    }
    View view = current_view(loop);
    bool is_needed =
        display->is_stale || !stillness_holds(&loop->stillness, current_sighting(loop, &view));
    if (is_needed && !draw(loop, &view, now))
        return false;
    if (is_needed)
        game_note_frame_time(loop->given.game, (uint32_t)((clock_now() - now) / 1000));
    if (loop->wants_picture)
        save_picture(loop);
    return true;
}

/* Returns early for input, a signal, or a busy display that has news. */
static void sleep_for(Loop *loop, int64_t time, bool busy)
{
    const Seat *seat = loop->given.seat;
    struct pollfd events[] = {{.fd = seat->input_file, .events = POLLIN},
                              {.fd = seat->news_file, .events = POLLIN},
                              {.fd = loop->given.signals->file, .events = POLLIN},
                              loop->display->wake};
    struct timespec timeout = {time / SECOND, time % SECOND};
    ppoll(events, busy ? 4 : 3, &timeout, NULL);
    if (events[0].revents)
        loop->stirred_at = clock_now();
    if (events[0].revents & POLLHUP)
        loop->end.signal = SIGHUP;
}

static bool handle_signals(Loop *loop)
{
    Seat *seat = loop->given.seat;
    for (int number; (number = signals_next(loop->given.signals));) {
        for (int i = 0; i < ENDING_COUNT; i++) {
            if (number == ENDINGS[i]) {
                loop->end.signal = number;
                return true;
            }
        }
        if (!seat->functions->handle_signal(seat, number))
            return false;
    }
    return true;
}

/* Draws a frame if one is due, and otherwise sleeps. Returns false if the seat has failed. */
static bool step(Loop *loop)
{
    Seat *seat = loop->given.seat;
    int64_t now = clock_now();
    if (!seat->functions->read(seat, &loop->input, now))
        return false;
    DisplayState state = loop->display->functions->update(loop->display, now);
    if (state == DISPLAY_FAILED)
        return false;
    if (state == DISPLAY_BUSY) {
        catch_up(loop); /* however slow the display is, the game keeps time and Esc works */
        sleep_for(loop, REST_WAKE, true);
        return true;
    }
    int64_t start = pace_frame_start(&loop->pace, loop->display);
    if (now < start) {
        sleep_for(loop, start - now, false);
        return true;
    }
    if (!run_frame(loop, now))
        return false;
    if (now - loop->stirred_at > REST_AFTER) {
        sleep_for(loop, REST_WAKE, false);
        catch_up(loop); /* first, or a key that has woken us would count as down all that time */
    }
    return true;
}

LoopEnd loop_run(const LoopOptions *options)
{
    Loop loop = {.given = *options,
                 .display = options->seat->display,
                 .input = {.bindings = &options->walk->settings->bindings},
                 .pace = pace_begin(clock_now())};
    for (int i = 0; i < ENDING_COUNT; i++)
        signals_catch(options->signals, ENDINGS[i]);
    greet(&loop);
    while (!loop.end.failed && !loop.end.signal && !game_is_over(options->game))
        loop.end.failed = !step(&loop) || !handle_signals(&loop);
    if (loop.display->functions->caption)
        loop.display->functions->caption(loop.display, NULL);
    memory_destroy_arena(&loop.arena);
    return loop.end;
}
