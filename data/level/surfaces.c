#include "data/level/level.h"

bool level_has_veils(const Level *level)
{
    for (const Surface *surface = level->surfaces; surface < level->surfaces + level->surface_count;
         surface++)
        if (surface->clarity || surface->has_holes ||
            (surface->body && level->movers[surface->body - 1].kind == MOVER_GLASS))
            return true;
    return false;
}

const Texture *level_texture_at(const Level *level, uint32_t texture, uint32_t milliseconds)
{
    const Texture *frame = &level->textures[texture];
    if (frame->motion == MOTION_FRAMES)
        for (uint32_t i = milliseconds / frame->frame_length % frame->frame_count; i > 0; i--)
            frame = &level->textures[frame->next];
    return frame;
}
