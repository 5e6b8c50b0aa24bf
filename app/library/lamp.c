/* kl_lamp_ and kl_sun_: the light of a world. */
#include "app/library/handles.h"
#include "data/base/text.h"
#include "data/world/lamps.h"
#include "data/world/sun.h"

_Static_assert(KL_LAMP_POINT - LAMP_POINT == 0 && KL_LAMP_SUN - LAMP_SUN == 0 &&
                   KL_LAMP_SKY - LAMP_SKY == 0 && KL_LAMP_AMBIENT - LAMP_AMBIENT == 0 &&
                   KL_LAMP_BOUNCE - LAMP_BOUNCE == 0,
               "a kind of lamp keeps its number");

static bool has_lamp(const kl_world *world, uint32_t lamp)
{
    return world && lamp < world->world->block.state->counts.lamps;
}

static kl_status refuse_lamp(kl_world *world)
{
    return world_refuse(world, "the level has no lamp of that number");
}

int32_t kl_lamp_find(const kl_world *world, int32_t previous, const char *name)
{
    for (uint32_t i = (uint32_t)previous + 1; name && has_lamp(world, i); i++)
        if (text_equals(text_span(name), lamps_name(world->world->level, i)))
            return (int32_t)i;
    return KL_NONE;
}

kl_status kl_lamp_get(kl_world *world, int32_t lamp, kl_lamp_state *state)
{
    if (!has_lamp(world, lamp))
        return refuse_lamp(world);
    if (!state)
        return world_refuse(world, "there is nowhere to put the lamp's state");
    const Level *level = world->world->level;
    const LampState *now = &world->world->block.lamps[lamp];
    *state = (kl_lamp_state){lamps_name(level, lamp), KL_LAMP_PATH, .brightness = now->brightness};
    for (int c = 0; c < 3; c++) {
        int32_t channel = int_min(now->colour.channel[c], COLOUR_ONE);
        state->colour = state->colour << 8 | (channel * UINT8_MAX + COLOUR_ONE / 2) / COLOUR_ONE;
    }
    if ((uint32_t)lamp < level->lamp_count) {
        state->kind = level->lamps[lamp].kind;
        state->position = vector_to_kl(level->lamps[lamp].position);
    } else {
        state->position = vector_to_kl(path_lamp_position(
            level, &level->path_lamps[lamp - level->lamp_count], world_milliseconds(world->world)));
    }
    return KL_OK;
}

kl_status kl_lamp_set(kl_world *world, int32_t lamp, kl_fixed brightness)
{
    if (!has_lamp(world, lamp))
        return refuse_lamp(world);
    if (brightness < 0 || brightness > FIXED16(DIMMER_LIMIT))
        return world_refuse(world, "a lamp's brightness must be from 0 to 8");
    lamps_set_brightness(world->world, lamp, brightness);
    return KL_OK;
}

kl_status kl_lamp_set_colour(kl_world *world, int32_t lamp, uint32_t colour)
{
    if (!has_lamp(world, lamp))
        return refuse_lamp(world);
    const Rgb rgb = rgb_from_kl(colour);
    LampColour scaled = {{rgb.red, rgb.green, rgb.blue}};
    for (int c = 0; c < 3; c++)
        scaled.channel[c] = (scaled.channel[c] * COLOUR_ONE + UINT8_MAX / 2) / UINT8_MAX;
    lamps_set_colour(world->world, lamp, scaled);
    return KL_OK;
}

int32_t kl_sun_time(const kl_world *world)
{
    return world ? world->world->block.state->sun.hours : 0;
}

kl_status kl_sun_set(kl_world *world, int32_t time)
{
    if (!world)
        return KL_ERROR_ARGUMENT;
    sun_set(world->world, time);
    return KL_OK;
}
