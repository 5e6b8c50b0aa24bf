#include "app/play/checkpoint.h"

#include "app/play/state.h"

void checkpoint_save(Game *game)
{
    __builtin_memcpy(game->checkpoint.copy, game, game->checkpoint.size);
}

void checkpoint_restore(Game *game)
{
    Game *saved = game->checkpoint.copy;
    saved->player = game->player;
    saved->pose_before = game->pose_before;
    saved->ticks = game->ticks;
    saved->hud.prompt = game->hud.prompt;
    __builtin_memcpy(saved->hud.banner, game->hud.banner, BANNER_SIZE);
    saved->replay = game->replay;
    __builtin_memcpy(game, saved, saved->checkpoint.size);
    dimmers_refresh(&game->dimmers);
}
