#include "app/journey.h"

/* Returns whether the next level has been opened. If it will not open, the player stays here. */
static bool stay(Session *session, const Levels *levels, Errand *errand, const void *context,
                 Status *status)
{
    for (bool has_played = false; *status == STATUS_DONE; has_played = true) {
        int32_t index = game_next_level(session->game);
        if (index != NO_LEVEL && levels->open_next(levels->atlas.context, index))
            return true;
        if (index == NO_LEVEL && has_played)
            break;
        if (index != NO_LEVEL && !has_played) {
            *status = STATUS_FAILED;
            break;
        }
        if (index != NO_LEVEL)
            game_stay(session->game, "that level would not open");
        *status = errand(session, context);
    }
    return false;
}

Status journey_run(const Options *options, const Levels *levels, Errand *errand,
                   const void *context)
{
    Options here = *options;
    Status status = STATUS_DONE;
    for (bool goes_on = true; goes_on;) {
        Session session;
        status = session_begin(&session, &here, levels->current, &levels->atlas);
        goes_on = stay(&session, levels, errand, context, &status);
        if (!session_end(&session))
            status = STATUS_FAILED;
        here.scripts = session.scripts_left;
        here.has_pose = false;
        here.record = here.replay = NULL;
        if (goes_on)
            levels->move_on(levels->atlas.context);
    }
    return status;
}
