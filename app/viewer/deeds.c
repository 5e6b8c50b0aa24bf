#include "app/viewer/deeds.h"

#include "app/viewer/console/console.h"
#include "app/viewer/state.h"
#include "data/level/capacities.h"

_Static_assert(HUD_TEXT_SIZE >= MESSAGE_LENGTH_LIMIT + 1, "the baker warns of any that is cut");

static void change_lamps(Game *game, const TriggerAction *action)
{
    Dimmers *dimmers = &game->dimmers;
    Span name = text_span(game->level->names + action->subject);
    for (uint32_t i = 0; i < dimmers->count; i++) {
        if (!text_equals(name, dimmers_name(game->level, i)))
            continue;
        Fixed16 opposite = dimmers_level(dimmers, i) > 0 ? 0 : FIXED16_ONE;
        dimmers_set_level(dimmers, i, action->kind == TRIGGER_DIM ? action->goal : opposite);
    }
}

static void leave(Game *game, Span name)
{
    if (game_go_to_level(game, name))
        return;
    char text[HUD_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, "This is the exit");
    if (name.length) {
        text_write(&writer, ", but the next level is not at hand: ");
        text_write_span(&writer, name);
    }
    game_notice(game, text);
}

void actions_do(void *context, const TriggerAction *action)
{
    Game *game = context;
    bool is_on_player = action->kind == TRIGGER_SAY || action->kind == TRIGGER_EXIT ||
                        action->kind == TRIGGER_TELEPORT || action->kind == TRIGGER_PUSH ||
                        action->kind == TRIGGER_CLIMB;
    if (is_on_player && game->tour->state == TOUR_LEADING)
        return;
    switch (action->kind) {
    case TRIGGER_DIM:
    case TRIGGER_SWITCH:
        change_lamps(game, action);
        break;
    case TRIGGER_SAY:
        game_notice(game, game->level->names + action->subject);
        break;
    case TRIGGER_COMMAND:
        console_run_for_level(game, game->level->names + action->subject);
        break;
    case TRIGGER_EXIT:
        leave(game, text_span(game->level->names + action->subject));
        break;
    case TRIGGER_TELEPORT:
        game_place(game, (Pose){action->vector, action->yaw, 0});
        break;
    case TRIGGER_PUSH:
        player_fling(&game->player, action->vector);
        break;
    case TRIGGER_CLIMB:
        game->player.on_ladder = true;
        break;
    default:
        doors_obey(&game->doors, action);
    }
}
