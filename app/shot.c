#include "app/commands.h"
#include "app/message.h"
#include "app/offscreen.h"
#include "app/platform.h"

Status shot_run(Session *session, const char *path)
{
    Offscreen offscreen;
    if (!offscreen_create(&offscreen, session))
        return STATUS_FAILED;
    View view = session_view(session);
    renderer_draw(offscreen.renderer, &view, game_lamps(session->game), &offscreen.canvas);
    const char *fault =
        platform_write_picture(path, &offscreen.canvas, offscreen.width, offscreen.height);
    if (fault)
        message_error("%s: cannot write it: %s", path, fault);
    offscreen_destroy(&offscreen);
    return fault ? STATUS_FAILED : STATUS_DONE;
}
