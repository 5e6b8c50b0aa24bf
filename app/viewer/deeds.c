#include "app/viewer/deeds.h"

#include "app/viewer/console/console.h"
#include "app/viewer/state.h"
#include "data/level/capacities.h"

_Static_assert(HUD_TEXT_SIZE >= MESSAGE_LENGTH_LIMIT + 1, "the baker warns of any that is cut");

static void change_lamps(Game *game, const Deed *deed)
{
    Dimmers *dimmers = &game->dimmers;
    Span name = text_span(game->level->names + deed->subject);
    for (uint32_t i = 0; i < dimmers->count; i++) {
        if (!text_equals(name, dimmers_name(game->level, i)))
            continue;
        Fixed16 opposite = dimmers_level(dimmers, i) > 0 ? 0 : FIXED16_ONE;
        dimmers_set_level(dimmers, i, deed->kind == DEED_DIM ? deed->goal : opposite);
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

void deeds_do(void *context, const Deed *deed)
{
    Game *game = context;
    bool is_on_player = deed->kind == DEED_SAY || deed->kind == DEED_EXIT ||
                        deed->kind == DEED_TELEPORT || deed->kind == DEED_PUSH ||
                        deed->kind == DEED_CLIMB;
    if (is_on_player && game->tour->state == TOUR_LEADING)
        return;
    switch (deed->kind) {
    case DEED_DIM:
    case DEED_SWITCH:
        change_lamps(game, deed);
        break;
    case DEED_SAY:
        game_notice(game, game->level->names + deed->subject);
        break;
    case DEED_COMMAND:
        console_run_for_level(game, game->level->names + deed->subject);
        break;
    case DEED_EXIT:
        leave(game, text_span(game->level->names + deed->subject));
        break;
    case DEED_TELEPORT:
        game_place(game, (Pose){deed->vector, deed->yaw, 0});
        break;
    case DEED_PUSH:
        player_fling(&game->player, deed->vector);
        break;
    case DEED_CLIMB:
        game->player.on_ladder = true;
        break;
    default:
        doors_obey(&game->doors, deed);
    }
}
