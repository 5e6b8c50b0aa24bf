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

uint32_t level_surface_texture(const Level *level, const Surface *surface, const Fixed16 *openness)
{
    if (!surface->body || !openness || openness[surface->body - 1] < FIXED16_ONE ||
        !level->movers[surface->body - 1].alternates)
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
