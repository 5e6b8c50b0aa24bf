#include "app/commands/level_runner.h"

static Status begin_session(LevelRunner *runner, const kl_level *level)
{
    return session_begin(runner->session, &runner->options, level, &runner->levels->level_list);
}

static void end_session(LevelRunner *runner, Session *session, Status status)
{
    if (!session_end(session, status != STATUS_DONE))
        runner->has_lost_recording = true;
}

static void use_up_options(LevelRunner *runner)
{
    Options *options = &runner->options;
    options->scripts = runner->session->scripts_left;
    options->has_pose = false;
    options->record = options->replay = NULL;
}

Status level_runner_move_on(LevelRunner *runner)
{
    const Levels *levels = runner->levels;
    end_session(runner, runner->session, STATUS_DONE);
    use_up_options(runner);
    levels->move_on(levels->level_list.context);
    return begin_session(runner, levels->current);
}

Status level_runner_renew(LevelRunner *runner, const kl_level *next)
{
    Session *older = runner->session;
    use_up_options(runner);
    runner->session = &runner->sessions[older == runner->sessions];
    Status status = begin_session(runner, next);
    if (status == STATUS_DONE)
        viewer_take_over(runner->session->viewer, older->viewer);
    end_session(runner, older, STATUS_DONE);
    runner->levels->move_on(runner->levels->level_list.context);
    return status;
}

Status level_runner_begin(LevelRunner *runner, const Options *options, const Levels *levels)
{
    *runner = (LevelRunner){*options, levels, .session = runner->sessions};
    Status status = begin_session(runner, levels->current);
    for (int32_t index;
         status == STATUS_DONE && (index = viewer_next_level(runner->session->viewer)) != NO_LEVEL;)
        status = levels->open_next(levels->level_list.context, index) ? level_runner_move_on(runner)
                                                                      : STATUS_FAILED;
    return status;
}

Status level_runner_end(LevelRunner *runner, Status status)
{
    end_session(runner, runner->session, status);
    return runner->has_lost_recording ? STATUS_FAILED : status;
}

Status level_runner_run(const Options *options, const Levels *levels, LevelTask *task,
                        const void *context)
{
    LevelRunner runner;
    Status status = level_runner_begin(&runner, options, levels);
    while (status == STATUS_DONE) {
        status = task(runner.session, context);
        int32_t index = viewer_next_level(runner.session->viewer);
        if (status != STATUS_DONE || index == NO_LEVEL)
            break;
        if (levels->open_next(levels->level_list.context, index))
            status = level_runner_move_on(&runner);
        else
            viewer_stay(runner.session->viewer, "that level would not open");
    }
    return level_runner_end(&runner, status);
}
