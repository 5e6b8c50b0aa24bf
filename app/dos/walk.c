#include "app/dos/walk.h"

#include <stdio.h>

#include "app/commands/ticker.h"
#include "app/dos/files.h"
#include "app/dos/render_target.h"
#include "app/platform/platform.h"

enum { NOTICE_SIZE = 128, PICTURE_LIMIT = 9999 };

/* Takes the first name that is free. */
static void save_picture(Easel *easel, Game *game)
{
    char name[sizeof "KINL0001.PCX"], notice[NOTICE_SIZE];
    const char *fault = "every name is taken";
    for (unsigned number = 1; number <= PICTURE_LIMIT; number++) {
        snprintf(name, sizeof name, "KINL%04u.PCX", number);
        if (!files_exist(name)) {
            fault = easel_save(easel, name);
            break;
        }
    }
    snprintf(notice, sizeof notice, fault ? "Cannot save %s: %s" : "Saved %s", name, fault);
    game_notice(game, notice);
}

Status walk_run(Session *session)
{
    Game *game = session->game;
    if (game_is_over(game))
        return STATUS_DONE;
    Easel *easel = easel_open(session);
    if (!easel)
        return STATUS_FAILED;
    easel->waits_for_retrace = !session->options->skips_retrace;
    if (easel->is_swapping)
        game_notice(game, "Too little memory: swapping to disk");

    Input input = {.bindings = &default_bindings};
    Ticker ticker = ticker_begin((int64_t)platform_nanoseconds());
    while (!game_is_over(game)) {
        dos_input_read(&easel->machine.devices, &input);
        ticker_aim(&ticker, (int64_t)platform_nanoseconds());
        ActionSet pressed = ticker_run(&ticker, game, &input);
        recording_keep_up(&session->recording);
        View view = session_view(session, ticker_blend(&ticker));
        uint64_t start = platform_nanoseconds();
        easel_draw(easel, &view, game_lamps(game));
        game_note_frame_time(game, (uint32_t)(platform_nanoseconds() - start) / 1000);
        if (pressed & action_bit(ACTION_PICTURE))
            save_picture(easel, game);
    }
    easel_close(easel);
    return STATUS_DONE;
}
