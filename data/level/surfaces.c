/* Which texture a surface shows, and whether a level has translucency. */
#include "data/level/level.h"

bool level_has_translucency(const Level *level)
{
    for (const Surface *surface = level->surfaces; surface < level->surfaces + level->surface_count;
         surface++)
        if (surface->transparency || surface->has_holes ||
            (surface->mover_id && level->movers[surface->mover_id - 1].kind == MOVER_GLASS))
            return true;
    return false;
}

uint32_t level_surface_texture(const Level *level, const Surface *surface,
                               const Fixed16 *mover_positions)
{
    if (!surface->mover_id || !mover_positions ||
        mover_positions[surface->mover_id - 1] < FIXED16_ONE ||
        !level->movers[surface->mover_id - 1].alternates)
        return surface->texture;
    uint32_t alternate = level->textures[surface->texture].alternate;
    return alternate ? alternate - 1 : surface->texture;
}

const Texture *level_texture_at(const Level *level, uint32_t texture, uint32_t milliseconds)
{
    const Texture *frame = &level->textures[texture];
    if (frame->motion == MOTION_FRAMES)
        for (uint32_t i = milliseconds / frame->frame_length % frame->frame_count; i > 0; i--)
            frame = &level->textures[frame->next];
    return frame;
}
