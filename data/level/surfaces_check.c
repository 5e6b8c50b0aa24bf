/* Validates a level's textures, lamps, gates, surfaces and KIN lists. */
#include "data/level/daylight.h"
#include "data/level/level_check.h"

static bool size_is_sound(uint32_t size, uint32_t grain, uint32_t limit)
{
    return size > 0 && size % grain == 0 && size <= limit;
}

static bool has_same_size(const Level *level, const Texture *texture, uint32_t other)
{
    return other < level->texture_count && level->textures[other].width == texture->width &&
           level->textures[other].height == texture->height;
}

static bool motion_is_sound(const Level *level, const Texture *texture)
{
    if (!has_same_size(level, texture, texture->next))
        return false;
    if (texture->motion == MOTION_FRAMES)
        return texture->frame_length > 0 && texture->frame_count > 0 && texture->frame_count <= 255;
    return texture->motion == MOTION_NONE ||
           (texture->motion < MOTION_COUNT && texture->width <= PROCEDURAL_SIZE_LIMIT &&
            texture->height <= PROCEDURAL_SIZE_LIMIT);
}

static bool texture_is_sound(const Level *level, const Texture *texture)
{
    return motion_is_sound(level, texture) && texture->name < level->names_size &&
           (!texture->alternate || has_same_size(level, texture, texture->alternate - 1)) &&
           size_is_sound(texture->width, TEXTURE_GRAIN, TEXTURE_SIZE_LIMIT) &&
           size_is_sound(texture->height, TEXTURE_GRAIN, TEXTURE_SIZE_LIMIT) &&
           check_range(texture->first_texel, texture_mip_offset(texture, MIP_COUNT),
                       level->texel_count);
}

static bool kin_is_sound(const Level *level, const Surface *surface, const Kin *kin)
{
    int32_t columns = surface_sample_columns(surface), rows = surface_sample_rows(surface);
    return kin->lamp < level->lamp_count && kin->gate <= level->gate_count &&
           kin->column + kin->columns <= (kin->is_coarse ? node_count(columns) : columns) &&
           kin->row + kin->rows <= (kin->is_coarse ? node_count(rows) : rows) &&
           check_range(kin->first_strength, (uint64_t)kin->columns * kin->rows,
                       level->strength_count);
}

static bool rectangle_is_sound(const Level *level, const Surface *surface)
{
    if (surface->texture >= level->texture_count || surface->light_shift < LIGHT_SHIFT_LEAST ||
        surface->light_shift > LIGHT_SHIFT_MOST)
        return false;
    for (int i = 0; i < 2; i++)
        if (vector_length(surface->axis[i]) > DENSITY_LIMIT * FIXED24_ONE ||
            wide_abs(surface->anchor_texel[i]) > FIXED16(2 * SURFACE_SIZE_LIMIT))
            return false;
    const Texture *texture = &level->textures[surface->texture];
    return check_position(surface->anchor) && surface->density >= 0 &&
           surface->texel_x < texture->width && surface->texel_y < texture->height &&
           size_is_sound(surface->width, 1U << surface->light_shift, SURFACE_SIZE_LIMIT) &&
           size_is_sound(surface->height, 1U << surface->light_shift, SURFACE_SIZE_LIMIT);
}

/* KIN lists follow one another, so no entry is in two. */
static bool surface_is_sound(const Level *level, const Surface *surface, uint32_t *next_kin)
{
    if (surface->kind >= SURFACE_KIND_COUNT || surface->transparency > 256 ||
        !check_unit(surface->normal) || surface->mover_id > level->mover_count)
        return false;
    if (surface->kind != SURFACE_SKY && !rectangle_is_sound(level, surface))
        return false;
    if (surface->kin_count == 0)
        return true;
    if (!surface_takes_light(surface) || surface->first_kin < *next_kin ||
        !check_range(surface->first_kin, surface->kin_count, level->kin_count))
        return false;
    *next_kin = surface->first_kin + surface->kin_count;
    for (uint32_t i = surface->first_kin; i < *next_kin; i++)
        if (!kin_is_sound(level, surface, &level->kins[i]))
            return false;
    return true;
}

static bool lamp_is_sound(const Level *level, const Lamp *lamp)
{
    for (int i = 0; i < 3; i++)
        if (int_abs(lamp->colour[i]) > COLOUR_ONE)
            return false;
    if (lamp->share && (lamp->kind == LAMP_BOUNCE || lamp->bounce_lamp >= level->lamp_count ||
                        level->lamps[lamp->bounce_lamp].kind != LAMP_BOUNCE))
        return false;
    if (lamp->hour && (lamp->kind != LAMP_SUN || lamp->share || lamp->hour <= DAWN_HOUR ||
                       lamp->hour >= DUSK_HOUR || !check_unit(lamp->position)))
        return false;
    return lamp->kind < LAMP_KIND_COUNT && lamp->flare <= 100 &&
           (lamp->kind != LAMP_POINT || check_position(lamp->position)) &&
           lamp->name < level->names_size;
}

static bool gate_is_sound(const Level *level, uint32_t index)
{
    const Gate *gate = &level->gates[index];
    for (int stop = 0; stop < GATE_STOPS; stop++)
        if (gate->passed[stop] > GATE_OPEN)
            return false;
    return gate->mover < level->mover_count && gate->next <= index;
}

const char *surfaces_check(const Level *level)
{
    if (level->colours_count != 1)
        return "it has no palette";
    if (level->header->hour >= DAY_HOURS)
        return "its time of day is out of range";
    for (uint32_t i = 0; i < level->texture_count; i++)
        if (!texture_is_sound(level, &level->textures[i]))
            return "a texture is out of range";
    for (uint32_t i = 0; i < level->lamp_count; i++)
        if (!lamp_is_sound(level, &level->lamps[i]))
            return "a lamp is out of range";
    for (uint32_t i = 0; i < level->gate_count; i++)
        if (!gate_is_sound(level, i))
            return "a gate is out of range";
    uint32_t next_kin = 0;
    for (uint32_t i = 0; i < level->surface_count; i++)
        if (!surface_is_sound(level, &level->surfaces[i], &next_kin))
            return "a surface is out of range";
    return NULL;
}
