#include "app/linux/viewer/loop.h"

#include "app/library/handles.h"
#include "app/linux/os/clock.h"
#include "app/linux/seat/idle_detector.h"
#include "app/linux/seat/pace.h"
#include "app/linux/viewer/level_switcher.h"
#include "app/linux/viewer/picture.h"
#include "app/platform/memory.h"
#include "app/viewer/console.h"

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
    IdleDetector idle_detector;
    int64_t stirred_at;
    bool is_touched;       /* all of its memory, which waits until a frame has been shown */
    kl_renderer *renderer; /* NULL before the first frame of a level */
    Notices notices;
    LevelSwitcher switcher;
    int32_t pictures_wanted;
    LoopEnd end;
} Loop;

static Viewer *viewer_of(const Loop *loop)
{
    return loop->given.runner->session->viewer;
}

/* Without a caption, the greeting takes the place of the HUD's list of keys. */
static void greet(Loop *loop)
{
    const char *keys = ". WASD move, arrows turn, Space jumps, F1 helps, Esc quits";
    if (loop->given.greeting)
        notices_show(&loop->notices, NOTICE_LONG, "%s%s", loop->given.greeting,
                     loop->display->functions->caption ? "" : keys);
}

static bool fit_renderer(Loop *loop)
{
    PixelSize size = loop->display->size;
    const kl_frame frame = kl_renderer_frame(loop->renderer);
    if (frame.width == size.width && frame.height == size.height)
        return true;
    const Session *session = loop->given.runner->session;
    kl_renderer_def def = session->drawing;
    def.width = size.width;
    def.height = size.height;
    kl_renderer_destroy(loop->renderer);
    loop->renderer = kl_renderer_create(session->world, &def, NULL);
    if (!loop->renderer)
        memory_report_lack(kl_renderer_size(session->level, &def));
    loop->is_touched = false;
    loop->display->is_stale = true;
    return loop->renderer != NULL;
}

static void save_picture(Loop *loop)
{
    char name[PICTURE_NAME_SIZE];
    picture_find_name(name);
    const char *failure = picture_write(name, loop->renderer);
    if (failure)
        notices_show(&loop->notices, NOTICE_USUAL, "Cannot save %s: %s", name, failure);
    else
        notices_show(&loop->notices, NOTICE_USUAL, "Saved %s", name);
    loop->pictures_wanted--;
}

static void print_notice(void *context, const char *line)
{
    notices_show(context, NOTICE_USUAL, "%s", line);
}

static void run_key_commands(Loop *loop)
{
    ConsoleOutput output = {.print = print_notice, .context = &loop->notices};
    const char *commands = input_take_commands(&loop->input);
    if (commands && !viewer_is_typing(viewer_of(loop)) &&
        !console_run(viewer_of(loop), commands, &output))
        print_notice(&loop->notices, output.error);
}

static void run_ticks(Loop *loop)
{
    for (ActionSet pressed = 0;;) {
        loop->input.is_page_open = viewer_is_typing(viewer_of(loop));
        run_key_commands(loop);
        if (!ticker_step(&loop->pace.ticker, viewer_of(loop), &loop->input, &pressed))
            return;
        loop->pictures_wanted += (pressed & action_bit(ACTION_PICTURE)) != 0;
    }
}

static void catch_up(Loop *loop)
{
    ticker_aim(&loop->pace.ticker, clock_now());
    run_ticks(loop);
}

static FrameKey current_frame_key(const Loop *loop, const kl_view *view)
{
    kl_renderer *renderer = loop->renderer;
    uint32_t hash = renderer_hash_view(renderer, view);
    return (FrameKey){hash, renderer_light_version(renderer->renderer, renderer->world->lightmaps),
                      view->milliseconds};
}

static bool draw(Loop *loop, const kl_view *view, FrameKey key, int64_t now)
{
    Display *display = loop->display;
    kl_renderer *renderer = loop->renderer;
    Canvas canvas = display->functions->canvas(display);
    renderer_draw_to(renderer, view, &canvas);
    key.light = renderer_light_version(renderer->renderer, renderer->world->lightmaps);
    idle_detector_note(&loop->idle_detector, key, renderer_frame(renderer->renderer));
    loop->stirred_at = now;
    display->is_stale = false;
    if (!display->functions->show(display, now))
        return false;
    pace_end_frame(&loop->pace, clock_now() - now);
    if (!loop->is_touched)
        kl_renderer_prefault(renderer, false);
    loop->is_touched = true;
    return true;
}

static bool run_frame(Loop *loop, int64_t now)
{
    Display *display = loop->display;
    if (!fit_renderer(loop))
        return false;
    pace_begin_frame(&loop->pace, display, now);
    run_ticks(loop);
    recording_keep_up(&loop->given.runner->session->recording);
    notices_update(&loop->notices, now);
    kl_view view = session_view(loop->given.runner->session, ticker_blend(&loop->pace.ticker));
    notices_draw_hud(&loop->notices, loop->renderer);
    FrameKey key = current_frame_key(loop, &view);
    bool is_needed = display->is_stale || !idle_detector_holds(&loop->idle_detector, key);
    if (is_needed && !draw(loop, &view, key, now))
        return false;
    overlay_clear(&loop->renderer->overlay);
    if (is_needed)
        viewer_note_frame_time(viewer_of(loop), (uint32_t)((clock_now() - now) / 1000));
    if (loop->pictures_wanted)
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
    if (seat->typed_signal) {
        loop->end.signal = seat->typed_signal;
        loop->end.is_for_job = true;
        return true;
    }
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
    if (seat->typed_signal)
        return true;
    DisplayState state = loop->display->functions->update(loop->display, now);
    if (state == DISPLAY_FAILED)
        return false;
    if (state == DISPLAY_BUSY) {
        catch_up(loop); /* however slow the display is, the viewer keeps time and Esc works */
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
        if (seat->functions->rest)
            seat->functions->rest(seat, REST_WAKE);
        else
            sleep_for(loop, REST_WAKE, false);
        catch_up(loop); /* first, or a key that has woken us would count as down all that time */
    }
    return true;
}

static bool follow_switcher(Loop *loop)
{
    SwitcherStep step = level_switcher_step(&loop->switcher);
    if (step != SWITCHER_SAME) {
        kl_renderer_destroy(loop->renderer);
        loop->renderer = NULL;
        loop->idle_detector = (IdleDetector){0};
    }
    return step != SWITCHER_FAILED;
}

LoopEnd loop_run(const LoopOptions *options)
{
    Loop loop = {
        .given = *options,
        .display = options->seat->display,
        .input = {.bindings = &options->settings->bindings},
        .pace = pace_begin(clock_now()),
        .notices = {.display = options->seat->display, .viewer = options->runner->session->viewer}};
    for (int i = 0; i < ENDING_COUNT; i++)
        if (ENDINGS[i] != SIGHUP || !signals_is_ignored(SIGHUP)) /* as under nohup */
            signals_catch(options->signals, ENDINGS[i]);
    greet(&loop);
    loop.switcher = level_switcher_begin(options->runner, options->catalogue, &loop.notices);
    while (!loop.end.failed && !loop.end.signal && !options->seat->is_dismissed &&
           !viewer_is_over(viewer_of(&loop)))
        loop.end.failed = !step(&loop) || !handle_signals(&loop) || !follow_switcher(&loop);
    level_switcher_end(&loop.switcher);
    if (!loop.end.failed)
        notices_end(&loop.notices);
    kl_renderer_destroy(loop.renderer);
    return loop.end;
}
