#include "app/dos/viewer/walk.h"

#include "app/commands/walk_step.h"
#include "app/dos/viewer/render_target.h"

Status dos_walk_run(Session *session)
{
    Viewer *viewer = session->viewer;
    if (viewer_is_over(viewer))
        return STATUS_DONE;
    RenderTarget *target = render_target_open(session);
    if (!target)
        return STATUS_FAILED;
    kl_screen *screen = ((ScreenTarget *)target)->screen;
    if (kl_screen_describe(screen).is_swapping)
        viewer_notice(viewer, "Too little memory: swapping to disk");
    Walker walker = {.notices = {screen, .viewer = viewer}};
    while (!viewer_is_over(viewer) && kl_screen_wait(screen))
        walk_step(&walker, session);
    render_target_close(target);
    return STATUS_DONE;
}
