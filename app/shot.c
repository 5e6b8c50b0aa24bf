#include "app/commands.h"
#include "app/message.h"
#include "app/offscreen.h"
#include "render/display/image_file.h"

Status shot_run(Session *session, const char *path)
{
    Offscreen offscreen;
    if (!offscreen_create(&offscreen, session))
        return STATUS_FAILED;
    View view = session_view(session);
    renderer_draw(offscreen.renderer, &view, game_lamps(session->game), &offscreen.canvas);
    const char *fault =
        image_file_write(path, &offscreen.canvas, offscreen.width, offscreen.height);
    if (fault)
        message_error("%s: cannot write it: %s", path, fault);
    offscreen_destroy(&offscreen);
    return fault ? STATUS_FAILED : STATUS_DONE;
}
