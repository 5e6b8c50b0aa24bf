#include "app/dos/viewer/walk.h"

#include <stdio.h>

#include "app/commands/ticker.h"
#include "app/dos/files.h"
#include "app/dos/viewer/render_target.h"
#include "app/platform/platform.h"

enum { NOTICE_SIZE = 128, PICTURE_LIMIT = 9999 };

/* Takes the first name that is free. */
static void save_picture(RenderTarget *target, Viewer *viewer)
{
    char name[sizeof "KINL0001.PCX"], notice[NOTICE_SIZE];
    const char *fault = "every name is taken";
    for (unsigned number = 1; number <= PICTURE_LIMIT; number++) {
        snprintf(name, sizeof name, "KINL%04u.PCX", number);
        if (!files_exist(name)) {
            fault = render_target_save(target, name);
            break;
        }
    }
    snprintf(notice, sizeof notice, fault ? "Cannot save %s: %s" : "Saved %s", name, fault);
    viewer_notice(viewer, notice);
}

Status walk_run(Session *session)
{
    Viewer *viewer = session->viewer;
    if (viewer_is_over(viewer))
        return STATUS_DONE;
    RenderTarget *target = render_target_open(session);
    if (!target)
        return STATUS_FAILED;
    target->waits_for_retrace = !session->options->skips_retrace;
    if (target->is_swapping)
        viewer_notice(viewer, "Too little memory: swapping to disk");

    Input input = {.bindings = &default_bindings};
    Ticker ticker = ticker_begin((int64_t)platform_nanoseconds());
    while (!viewer_is_over(viewer)) {
        dos_input_read(&target->machine.devices, &input);
        ticker_aim(&ticker, (int64_t)platform_nanoseconds());
        ActionSet pressed = ticker_run(&ticker, viewer, &input);
        recording_keep_up(&session->recording);
        kl_view view = session_view(session, ticker_blend(&ticker));
        uint64_t start = platform_nanoseconds();
        viewer_draw_hud(viewer, target->renderer, NULL);
        render_target_draw(target, &view);
        viewer_note_frame_time(viewer, (uint32_t)(platform_nanoseconds() - start) / 1000);
        if (pressed & action_bit(ACTION_PICTURE))
            save_picture(target, viewer);
    }
    render_target_close(target);
    return STATUS_DONE;
}
