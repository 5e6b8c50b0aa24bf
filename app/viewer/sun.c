#include "app/viewer/sun.h"

enum { HALF_DAY = DUSK_HOUR - DAWN_HOUR, FLARE_PERCENT = 60 };
#define DAY (DAY_HOURS * FIXED24_ONE)

void sun_set(Sun *sun, Dimmers *dimmers, Fixed24 hours)
{
    const Level *level = dimmers->level;
    sun->hours = (hours % DAY + DAY) % DAY;
    sun->light = daylight_at(sun->hours >> 8, (int32_t)level->header->hour);
    for (uint32_t i = 0; i < level->lamp_count; i++) {
        const Lamp *lamp = &level->lamps[i];
        if (lamp->kind != LAMP_SUN && lamp->kind != LAMP_SKY)
            continue;
        LampColour shine;
        for (int c = 0; c < 3; c++)
            shine.channel[c] = daylight_left(&sun->light, lamp, c);
        dimmers_set_daylight(dimmers, i, shine);
    }
}

void sun_tick(Sun *sun, Dimmers *dimmers)
{
    Fixed24 change = sun->pace;
    if (sun->sweep_ticks) {
        change = sun->sweep / sun->sweep_ticks--;
        sun->sweep -= change;
    }
    if (change)
        sun_set(sun, dimmers, sun->hours + change);
}

static Vector toward_sun_of(const Level *level, int32_t hour)
{
    for (uint32_t i = 0; i < level->lamp_count; i++)
        if (level->lamps[i].hour == hour)
            return level->lamps[i].position;
    return (Vector){0};
}

/* At eight the sun is 30 degrees along its arc, and at four as far from its end. */
Sun sun_create(Dimmers *dimmers)
{
    const Level *level = dimmers->level;
    const Fixed30 half_secant = fixed_divide(FIXED30_ONE / 2, fixed_cosine(FIXED16(30)), 30);
    Sun sun = {.noon = toward_sun_of(level, NOON_HOUR)};
    sun.rise = vector_subtract(vector_scale(toward_sun_of(level, DAWN_HOUR + 2), half_secant, 30),
                               vector_scale(toward_sun_of(level, DUSK_HOUR - 2), half_secant, 30));
    sun_set(&sun, dimmers, (Fixed24)level->header->hour * FIXED24_ONE);
    return sun;
}

static uint8_t tinted(uint8_t channel, int32_t factor)
{
    return (uint8_t)(channel * factor / COLOUR_ONE);
}

Flare sun_light_view(const Sun *sun, View *view)
{
    const int16_t *dome = sun->light.of[DAY_DOME];
    Rgb *fog = &view->air.colour;
    *fog =
        (Rgb){tinted(fog->red, dome[0]), tinted(fog->green, dome[1]), tinted(fog->blue, dome[2])};
    for (int c = 0; c < 3; c++)
        view->sky.all[c] = (int16_t)(dome[c] * SHADE_PLAIN / COLOUR_ONE - SHADE_PLAIN);
    if (!sun->noon.z)
        return (Flare){0};

    Fixed16 angle = ((sun->hours >> 8) - FIXED16(DAWN_HOUR)) * (180 / HALF_DAY);
    Vector toward = vector_add(vector_scale(sun->rise, fixed_cosine(angle), 30),
                               vector_scale(sun->noon, fixed_sine(angle), 30));
    const int16_t *glow = sun->light.of[DAY_GLOW];
    if (glow[0] | glow[1] | glow[2])
        view->sky.sun = toward;
    for (int c = 0; c < 3; c++)
        view->sky.at_sun[c] = (int16_t)(glow[c] * SHADE_PLAIN / COLOUR_ONE);
    return (Flare){
        toward, sun->light.of[DAY_SUN][0] * (FIXED16_ONE / COLOUR_ONE) * FLARE_PERCENT / 100, true};
}
