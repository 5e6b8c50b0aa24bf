#include "app/commands/walk_step.h"

#include "app/commands/picture.h"
#include "app/viewer/console.h"

static void show_line(void *notices, const char *line)
{
    notices_show(notices, NOTICE_USUAL, "%s", line);
}

/* The text that the settings bind to a key is console commands. */
static void run_key_commands(Notices *notices)
{
    ConsoleOutput output = {.print = show_line, .context = notices};
    const char *commands = kl_screen_key_text(notices->screen);
    if (commands && !viewer_is_typing(notices->viewer) &&
        !console_run(notices->viewer, commands, &output))
        show_line(notices, output.error);
}

static void run_ticks(Walker *walker)
{
    Notices *notices = &walker->notices;
    for (kl_input input;;) {
        kl_screen_set_typing(notices->screen, viewer_is_typing(notices->viewer));
        run_key_commands(notices);
        if (!kl_screen_next_tick(notices->screen, &input))
            return;
        viewer_tick(notices->viewer, &input);
        walker->pictures_wanted += (input.pressed & KL_ACTION_PICTURE) != 0;
    }
}

static void save_picture(Notices *notices)
{
    char name[PICTURE_NAME_SIZE];
    const char *fault = picture_find_name(name);
    if (!fault)
        fault = picture_write(name, kl_screen_capture(notices->screen));
    if (fault)
        notices_show(notices, NOTICE_USUAL, "Cannot save %s: %s", name, fault);
    else
        notices_show(notices, NOTICE_USUAL, "Saved %s", name);
}

void walk_step(Walker *walker, Session *session)
{
    Notices *notices = &walker->notices;
    kl_screen *screen = notices->screen;
    run_ticks(walker);
    kl_renderer *renderer =
        kl_screen_describe(screen).wants_frame ? kl_screen_renderer(screen, session->world) : NULL;
    if (!renderer)
        return;
    recording_keep_up(&session->recording);
    notices_update(notices);
    const kl_view view = session_view(session, kl_screen_blend(screen));
    notices_draw_hud(notices, renderer);
    if (kl_screen_draw(screen, session->world, &view) != KL_OK)
        return;
    const uint32_t frame_time = kl_screen_describe(screen).frame_time;
    if (frame_time)
        viewer_note_frame_time(session->viewer, frame_time);
    if (walker->pictures_wanted) {
        save_picture(notices);
        walker->pictures_wanted--;
    }
}
