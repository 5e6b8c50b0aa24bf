#include "app/linux/viewer/walk.h"

#include <stdio.h>

#include "app/commands/commands.h"
#include "app/commands/picture.h"
#include "app/commands/walk_step.h"
#include "app/linux/viewer/level_switcher.h"
#include "app/platform/memory.h"
#include "app/platform/message.h"

#define FALLBACK_FORMAT "drawing in the terminal: %s"

typedef struct LinuxWalk {
    LevelRunner *runner;
    Catalogue *catalogue;
    kl_screen *screen;
    Walker walker;
    LevelSwitcher switcher;
    bool is_on_screen; /* false while the console is given back, such as after Ctrl+Z */
    bool has_greeted;  /* has said why --display auto is in the terminal */
    char held_errors[BUFSIZ];
} LinuxWalk;

/* Without a caption, the greeting takes the place of the HUD's list of keys. */
static void greet(LinuxWalk *walk)
{
    const char *keys = ". WASD move, arrows turn, Space jumps, F1 helps, Esc quits";
    const kl_screen_info info = kl_screen_describe(walk->screen);
    if (info.fallback && !walk->has_greeted)
        notices_show(&walk->walker.notices, NOTICE_LONG, FALLBACK_FORMAT "%s", info.fallback,
                     info.has_caption ? "" : keys);
}

/* What is printed from now on waits in a buffer, since it would spoil the picture and be lost. */
static void enter_screen(LinuxWalk *walk)
{
    setvbuf(stderr, walk->held_errors, _IOFBF, sizeof walk->held_errors);
    walk->walker = (Walker){.notices = {walk->screen, .viewer = walk->runner->session->viewer}};
    greet(walk);
    walk->switcher = level_switcher_begin(walk->runner, walk->catalogue, &walk->walker.notices);
    walk->is_on_screen = true;
}

/* Prints what has waited for the console to be back. `fallback` may be NULL. */
static void print_held(LinuxWalk *walk, const char *fallback)
{
    fflush(stderr);
    setvbuf(stderr, NULL, _IONBF, 0);
    /* A greeting is soon gone, and a command in it cannot be typed while it is shown. */
    if (fallback && !walk->has_greeted)
        message_note(FALLBACK_FORMAT, fallback);
    walk->has_greeted |= fallback != NULL;
    warning_list_print(catalogue_current(walk->catalogue));
}

/* Nothing is baked or watched while the walk is stopped. */
static void leave_for_signal(void *context)
{
    LinuxWalk *walk = context;
    print_held(walk, kl_screen_describe(walk->screen).fallback);
    recording_save(&walk->runner->session->recording);
    if (walk->is_on_screen) {
        level_switcher_end(&walk->switcher);
        notices_end(&walk->walker.notices);
    }
    walk->is_on_screen = false;
}

static kl_screen *open_screen(LinuxWalk *walk, const Settings *settings, kl_error *error)
{
    const Options *options = &walk->runner->options;
    kl_screen_def def = settings->screen;
    def.kind = options->screen;
    def.renderer = walk->runner->session->drawing;
    def.threads = options->threads;
    def.bindings = settings->bindings;
    def.card = options->card;
    def.connector = options->connector;
    def.mode_width = options->mode_width;
    def.mode_height = options->mode_height;
    def.mode_rate = options->mode_rate;
    def.before_signal = leave_for_signal;
    def.context = walk;
    return kl_screen_open(&def, error);
}

/* Returns false if a level could not be entered, which has been printed. */
static bool run_loop(LinuxWalk *walk)
{
    enter_screen(walk);
    while (!viewer_is_over(walk->runner->session->viewer) && kl_screen_wait(walk->screen)) {
        if (!walk->is_on_screen)
            enter_screen(walk);
        walk_step(&walk->walker, walk->runner->session);
        if (!level_switcher_step(&walk->switcher))
            return false;
    }
    return true;
}

/* Returns false if the screen had failed, and prints why. */
static bool close_screen(LinuxWalk *walk)
{
    const kl_error error = kl_screen_error(walk->screen);
    const kl_screen_info info = kl_screen_describe(walk->screen);
    char fallback[NOTICE_SIZE];
    snprintf(fallback, sizeof fallback, "%s", info.fallback ? info.fallback : "");
    if (walk->is_on_screen)
        level_switcher_end(&walk->switcher);
    kl_screen_close(walk->screen);
    if (walk->is_on_screen)
        print_held(walk, *fallback ? fallback : NULL);

    const Session *session = walk->runner->session;
    kl_renderer_def def = session->drawing;
    def.width = info.width;
    def.height = info.height;
    if (error.status == KL_ERROR_MEMORY)
        memory_report_lack(kl_renderer_size(session->level, &def));
    else if (error.status != KL_OK)
        message_error("%s", error.message);
    return error.status == KL_OK;
}

static Status save_picture_instead(Session *session)
{
    char path[PICTURE_NAME_SIZE];
    picture_find_name(path);
    viewer_show_hud(session->viewer, false);
    if (!session->options->scripts.count) /* nothing has been walked */
        recording_abandon(&session->recording);
    session->threads = kl_threads_start(&session->drawing.jobs, session->options->threads);
    Status status = shot_run(session, path);
    if (status == STATUS_DONE)
        message_note("there is no screen or terminal to walk on, so the view is in ./%s", path);
    return status;
}

static Status walk_on_screen(LevelRunner *runner, Catalogue *catalogue, const Settings *settings)
{
    fflush(stdout); /* what --do printed belongs before the first frame */
    LinuxWalk walk = {.runner = runner, .catalogue = catalogue};
    kl_error error;
    walk.screen = open_screen(&walk, settings, &error);
    if (walk.screen) {
        const bool has_levels = run_loop(&walk);
        return close_screen(&walk) && has_levels ? STATUS_DONE : STATUS_FAILED;
    }
    warning_list_print(catalogue_current(catalogue));
    if (error.status == KL_ERROR_NO_SCREEN)
        return save_picture_instead(runner->session);
    message_error("%s", error.message);
    return STATUS_FAILED;
}

Status walk_run(const Options *options, Catalogue *catalogue, const Settings *settings)
{
    LevelRunner runner;
    Status status = level_runner_begin(&runner, options, &catalogue->levels);
    if (status == STATUS_DONE && !viewer_is_over(runner.session->viewer))
        status = walk_on_screen(&runner, catalogue, settings);
    return level_runner_end(&runner, status);
}
