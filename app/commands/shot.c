/* `kinlamp shot`: draws one frame to a picture file, or a numbered series of them. */
#include "app/commands/commands.h"
#include "app/commands/render_target.h"
#include "app/commands/series.h"
#include "app/platform/message.h"

enum { NAME_SIZE = 4096, USUAL_RATE = 30, DAY_HOURS = 24, USUAL_DAY_FRAMES = 240 };

/* A series in progress: the walk runs on from one frame to the next. */
typedef struct Series {
    Session *session;
    int32_t rate;       /* frames a second */
    int32_t frames;     /* 0 to go on until the replay or the lap ends */
    int32_t first_time; /* the time of day at frame 0, as kl_sun_time() gives it */
    int64_t ticks;      /* run so far */
    bool has_ended;
} Series;

static void run_tick(Series *series)
{
    Viewer *viewer = series->session->viewer;
    int32_t lap = viewer_tour_lap(viewer);
    if (!viewer_replay_tick(viewer)) {
        if (series->frames || lap != NO_LAP)
            viewer_tick(viewer, &(kl_input){0});
        series->has_ended = !series->frames && (lap == NO_LAP || viewer_tour_lap(viewer) != lap);
    }
    series->ticks++;
    if (viewer_is_over(viewer))
        viewer_stay(viewer, "");
}

/* A frame falls between ticks, as on a screen. */
static kl_view view_of_frame(Series *series, int32_t frame)
{
    int64_t time = (int64_t)frame * KL_TICKS_A_SECOND * FIXED16_ONE / series->rate;
    while (!series->has_ended && series->ticks * FIXED16_ONE < time)
        run_tick(series);
    if (series->session->options->shows_a_day)
        kl_sun_set(series->session->world,
                   series->first_time + fixed_divide(DAY_HOURS * frame, series->frames, 24));
    return session_view(series->session, wide_saturate(time - (series->ticks - 1) * FIXED16_ONE));
}

static const char *shoot(RenderTarget *target, Session *session, kl_view view, const char *path)
{
    viewer_draw_hud(session->viewer, target->renderer, NULL);
    render_target_draw(target, &view);
    return render_target_save(target, path);
}

/* Leaves in `name` the last file that it tried to write. Returns NULL, or what is wrong. */
static const char *shoot_series(RenderTarget *target, Session *session, const char *pattern,
                                char *name)
{
    const Options *options = session->options;
    Series series = {session, options->rate ? options->rate : USUAL_RATE,
                     options->frames || !options->shows_a_day ? options->frames : USUAL_DAY_FRAMES,
                     .first_time = kl_sun_time(session->world)};
    if (options->replay)
        run_tick(&series); /* for the commands that it begins with, which may place the player */
    const char *fault = NULL;
    for (int32_t frame = 0; !fault && (!series.frames || frame < series.frames); frame++) {
        kl_view view = view_of_frame(&series, frame);
        if (series.has_ended && frame > 0)
            break;
        fault = series_name(name, NAME_SIZE, pattern, (uint32_t)frame)
                    ? shoot(target, session, view, name)
                    : "the name is too long";
    }
    return fault;
}

Status shot_run(Session *session, const char *path)
{
    RenderTarget *target = render_target_open(session);
    if (!target)
        return STATUS_FAILED;
    char name[NAME_SIZE];
    bool is_series = session->options->is_series;
    const char *fault = is_series
                            ? shoot_series(target, session, path, name)
                            : shoot(target, session, session_view(session, FIXED16_ONE), path);
    render_target_close(target);
    if (fault)
        message_error("%s: cannot write it: %s", is_series ? name : path, fault);
    return fault ? STATUS_FAILED : STATUS_DONE;
}
