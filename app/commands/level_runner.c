#include "app/commands/level_runner.h"

static Status begin_session(Journey *journey, const Level *level)
{
    return session_begin(journey->session, &journey->options, level, &journey->levels->atlas);
}

static void end_session(Journey *journey, Session *session, Status status)
{
    if (!session_end(session, status != STATUS_DONE))
        journey->has_lost_recording = true;
}

static void use_up_options(Journey *journey)
{
    Options *options = &journey->options;
    options->scripts = journey->session->scripts_left;
    options->has_pose = false;
    options->record = options->replay = NULL;
}

Status journey_move_on(Journey *journey)
{
    const Levels *levels = journey->levels;
    end_session(journey, journey->session, STATUS_DONE);
    use_up_options(journey);
    levels->move_on(levels->atlas.context);
    return begin_session(journey, levels->current);
}

Status journey_renew(Journey *journey, const Level *next)
{
    Session *older = journey->session;
    use_up_options(journey);
    journey->session = &journey->sessions[older == journey->sessions];
    Status status = begin_session(journey, next);
    if (status == STATUS_DONE)
        game_take_over(journey->session->game, older->game);
    end_session(journey, older, STATUS_DONE);
    journey->levels->move_on(journey->levels->atlas.context);
    return status;
}

Status journey_begin(Journey *journey, const Options *options, const Levels *levels)
{
    *journey = (Journey){*options, levels, .session = journey->sessions};
    Status status = begin_session(journey, levels->current);
    for (int32_t index;
         status == STATUS_DONE && (index = game_next_level(journey->session->game)) != NO_LEVEL;)
        status = levels->open_next(levels->atlas.context, index) ? journey_move_on(journey)
                                                                 : STATUS_FAILED;
    return status;
}

Status journey_end(Journey *journey, Status status)
{
    end_session(journey, journey->session, status);
    return journey->has_lost_recording ? STATUS_FAILED : status;
}

Status journey_run(const Options *options, const Levels *levels, Errand *errand,
                   const void *context)
{
    Journey journey;
    Status status = journey_begin(&journey, options, levels);
    while (status == STATUS_DONE) {
        status = errand(journey.session, context);
        int32_t index = game_next_level(journey.session->game);
        if (status != STATUS_DONE || index == NO_LEVEL)
            break;
        if (levels->open_next(levels->atlas.context, index))
            status = journey_move_on(&journey);
        else
            game_stay(journey.session->game, "that level would not open");
    }
    return journey_end(&journey, status);
}
