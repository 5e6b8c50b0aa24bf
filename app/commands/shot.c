#include "app/commands/commands.h"
#include "app/commands/render_target.h"
#include "app/commands/series.h"
#include "app/platform/message.h"

enum { NAME_SIZE = 4096, USUAL_RATE = 30, DAY_HOURS = 24, USUAL_DAY_FRAMES = 240 };

/* A viewer that is run on from one frame of a series to the next. */
typedef struct Film {
    Session *session;
    int32_t rate;
    int32_t frames; /* 0 for until the replay or the lap ends */
    int32_t first_time;
    int64_t ticks;
    bool has_ended;
} Film;

static void run_tick(Film *film)
{
    Viewer *viewer = film->session->viewer;
    int32_t lap = viewer_tour_lap(viewer);
    if (!viewer_replay_tick(viewer)) {
        if (film->frames || lap != NO_LAP)
            viewer_tick(viewer, &(kl_input){0});
        film->has_ended = !film->frames && (lap == NO_LAP || viewer_tour_lap(viewer) != lap);
    }
    film->ticks++;
    if (viewer_is_over(viewer))
        viewer_stay(viewer, "");
}

/* A frame falls between ticks, as on a screen. */
static kl_view view_of_frame(Film *film, int32_t frame)
{
    int64_t time = (int64_t)frame * KL_TICKS_A_SECOND * FIXED16_ONE / film->rate;
    while (!film->has_ended && film->ticks * FIXED16_ONE < time)
        run_tick(film);
    if (film->session->options->shows_a_day)
        kl_sun_set(film->session->world,
                   film->first_time + fixed_divide(DAY_HOURS * frame, film->frames, 24));
    return session_view(film->session, wide_saturate(time - (film->ticks - 1) * FIXED16_ONE));
}

static const char *take(RenderTarget *target, Session *session, kl_view view, const char *path)
{
    viewer_draw_hud(session->viewer, render_target_renderer(target), NULL);
    render_target_draw(target, &view);
    return render_target_save(target, path);
}

/* Leaves in `name` the last that it tried. Returns NULL, or what is wrong. */
static const char *take_series(RenderTarget *target, Session *session, const char *pattern,
                               char *name)
{
    const Options *options = session->options;
    Film film = {session, options->rate ? options->rate : USUAL_RATE,
                 options->frames || !options->shows_a_day ? options->frames : USUAL_DAY_FRAMES,
                 .first_time = kl_sun_time(session->world)};
    if (options->replay)
        run_tick(&film); /* for the commands that it begins with, which may place the player */
    const char *fault = NULL;
    for (int32_t frame = 0; !fault && (!film.frames || frame < film.frames); frame++) {
        kl_view view = view_of_frame(&film, frame);
        if (film.has_ended && frame > 0)
            break;
        fault = series_name(name, NAME_SIZE, pattern, (uint32_t)frame)
                    ? take(target, session, view, name)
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
    const char *fault = is_series ? take_series(target, session, path, name)
                                  : take(target, session, session_view(session, FIXED16_ONE), path);
    render_target_close(target);
    if (fault)
        message_error("%s: cannot write it: %s", is_series ? name : path, fault);
    return fault ? STATUS_FAILED : STATUS_DONE;
}
