#include "app/viewer/checkpoint.h"

#include "app/viewer/state.h"

/* Each game keeps its own arrays. */
static void copy(Game *to, const Game *from)
{
    Doors doors = to->doors;
    Triggers triggers = to->triggers;
    Dimmers dimmers = to->dimmers;
    doors_take_over(&doors, &from->doors);
    triggers_take_over(&triggers, &from->triggers);
    dimmers_copy(&dimmers, &from->dimmers);
    *to = *from;
    to->doors = doors;
    to->triggers = triggers;
    to->dimmers = dimmers;
}

void checkpoint_save(Game *game)
{
    copy(game->checkpoint, game);
}

void checkpoint_restore(Game *game)
{
    Game *saved = game->checkpoint;
    saved->player = game->player;
    saved->pose_before = game->pose_before;
    saved->ticks = game->ticks;
    saved->hud.prompt = game->hud.prompt;
    __builtin_memcpy(saved->hud.banner, game->hud.banner, BANNER_SIZE);
    saved->replay = game->replay;
    copy(game, saved);
}
