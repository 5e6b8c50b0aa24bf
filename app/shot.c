#include "app/commands.h"
#include "app/easel.h"
#include "app/message.h"

Status shot_run(Session *session, const char *path)
{
    Easel *easel = easel_open(session);
    if (!easel)
        return STATUS_FAILED;
    View view = session_view(session);
    easel_draw(easel, &view, game_lamps(session->game));
    const char *fault = easel_save(easel, path);
    easel_close(easel);
    if (fault)
        message_error("%s: cannot write it: %s", path, fault);
    return fault ? STATUS_FAILED : STATUS_DONE;
}
