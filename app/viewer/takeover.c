/* Carries a game over to a newer bake of its level. What the level's maker has changed starts
 * afresh, and the rest stays as it was. */
#include "app/viewer/state.h"

#define SAME(a, b) (__builtin_memcmp(&(a), &(b), sizeof(a)) == 0)

static bool are_wired_alike(const Level *a, const Level *b)
{
    if (a->mover_count != b->mover_count || a->trigger_count != b->trigger_count ||
        a->action_count != b->action_count)
        return false;
    for (uint32_t i = 0; i < a->mover_count; i++) {
        const Mover *one = &a->movers[i], *other = &b->movers[i];
        if (one->kind != other->kind || !SAME(one->travel, other->travel) ||
            one->start != other->start || one->transmission != other->transmission)
            return false;
    }
    for (uint32_t i = 0; i < a->action_count; i++)
        if (!SAME(a->actions[i], b->actions[i]))
            return false;
    return true;
}

static void take_light(Game *game, const Game *old)
{
    const LevelHeader *now = game->level->header, *before = old->level->header;
    dimmers_take_over(&game->dimmers, &old->dimmers);
    game->beams.has_hand_lamp = old->beams.has_hand_lamp;
    game->sun.pace = old->sun.pace;
    if (now->hour == before->hour) {
        game->sun.sweep = old->sun.sweep;
        game->sun.sweep_ticks = old->sun.sweep_ticks;
        sun_set(&game->sun, &game->dimmers, old->sun.hours);
    }
    if (now->fog == before->fog && now->horizon == before->horizon && now->rain == before->rain &&
        SAME(now->fog_colour, before->fog_colour))
        game->air = old->air;
}

static void take_look(Game *game, const Game *old)
{
    LevelList level_list = game->hud.level_list;
    game->hud = old->hud;
    game->hud.level_list = level_list;
    game->hud.title_ticks = 0;
    if (game->hud.page == PAGE_LEVELS)
        game->hud.page = PAGE_NONE;
    game->mode = old->mode;
    game->brightness = old->brightness;
    __builtin_memcpy(game->shown, old->shown, sizeof game->shown);
    game->frame_microseconds = old->frame_microseconds;
    game->paused = old->paused;
}

void game_take_over(Game *game, const Game *old)
{
    tour_keep_checkpoint(game);
    game->ticks = old->ticks;
    game->player = old->player;
    game->player.carrier = THE_WORLD;
    game->pose_before = old->pose_before;
    if (game->level->header->gravity == old->level->header->gravity)
        game->trace.gravity = old->trace.gravity;
    if (are_wired_alike(game->level, old->level)) {
        doors_take_over(&game->doors, &old->doors);
        triggers_take_over(&game->triggers, &old->triggers);
    }
    take_light(game, old);
    take_look(game, old);
    tour_take_over(game, old->tour);
}
