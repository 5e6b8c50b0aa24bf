/* kl_view: gathers the lights, flares and air that an eye sees, and hands them to the renderer. */
#include "app/library/handles.h"
#include "data/world/collision/liquids.h"
#include "data/world/lamps.h"
#include "data/world/movers.h"
#include "data/world/sun.h"

enum { SUN_FLARE_PERCENT = 60 };

_Static_assert(KL_LIGHT_LIMIT - DYNAMIC_LAMP_LIMIT == 0 && KL_FLARE_LIMIT - FLARE_LIMIT == 0 &&
                   KL_BRIGHTNESS_LIMIT - BRIGHTNESS_LIMIT == 0 && KL_FOV_LEAST - FOV_LEAST == 0 &&
                   KL_FOV_MOST - FOV_MOST == 0,
               "the header has the renderer's limits");
_Static_assert(KL_VIEW_LIT - VIEW_LIT == 0 && KL_VIEW_UNLIT - VIEW_UNLIT == 0 &&
                   KL_VIEW_LIGHT - VIEW_LIGHT == 0 && KL_VIEW_FLAT - VIEW_FLAT == 0 &&
                   KL_VIEW_WIRE - VIEW_WIRE == 0 && KL_VIEW_CELLS - VIEW_CELLS == 0 &&
                   KL_VIEW_NORMALS - VIEW_NORMALS == 0,
               "a mode keeps its number");

/* The Manhattan distance from the eye, in whole units. */
static int32_t distance_to(const kl_view *view, kl_vector point)
{
    const Vector eye = vector_from_kl(view->eye.position), other = vector_from_kl(point);
    int32_t sum = 0;
    for (int i = 0; i < 3; i++)
        sum += int_abs((int32_t)(((int64_t)other.axis[i] - eye.axis[i]) >> 16));
    return sum;
}

void kl_view_add_light(kl_view *view, kl_light light)
{
    if (!view)
        return;
    view->light_count = int_clamp(view->light_count, 0, KL_LIGHT_LIMIT);
    if (view->light_count < KL_LIGHT_LIMIT) {
        view->lights[view->light_count++] = light;
        return;
    }
    kl_light *farthest = view->lights;
    for (kl_light *other = farthest + 1; other < view->lights + KL_LIGHT_LIMIT; other++)
        if (distance_to(view, other->position) > distance_to(view, farthest->position))
            farthest = other;
    if (distance_to(view, light.position) < distance_to(view, farthest->position))
        *farthest = light;
}

/* If the view has no room, the weakest flare is left out. */
static void add_flare(kl_view *view, kl_flare flare)
{
    if (flare.strength <= 0)
        return;
    if (view->flare_count < KL_FLARE_LIMIT) {
        view->flares[view->flare_count++] = flare;
        return;
    }
    kl_flare *weakest = view->flares;
    for (kl_flare *other = weakest + 1; other < view->flares + KL_FLARE_LIMIT; other++)
        weakest = other->strength < weakest->strength ? other : weakest;
    if (weakest->strength < flare.strength)
        *weakest = flare;
}

static void add_lamp_flare(kl_view *view, Vector position, LampColour colour, int32_t percent)
{
    enum { FULL_TO_ONE = COLOUR_ONE * FLARE_REACH / FIXED16_ONE };
    int32_t brightest = int_max(colour.channel[0], int_max(colour.channel[1], colour.channel[2]));
    int32_t nearness = int_max(FLARE_REACH - distance_to(view, vector_to_kl(position)), 0);
    Fixed16 strength = int_min(brightest, COLOUR_ONE) * nearness / FULL_TO_ONE;
    add_flare(view, (kl_flare){vector_to_kl(position),
                               (kl_fixed)((int64_t)strength * percent / 100), false});
}

static void add_path_lamp(kl_view *view, const Level *level, const PathLamp *lamp,
                          LampColour colour)
{
    if (!(colour.channel[0] | colour.channel[1] | colour.channel[2]))
        return;
    const Vector position = path_lamp_position(level, lamp, view->milliseconds);
    kl_light light = {vector_to_kl(position), .reach = lamp->reach, .is_cheap = lamp->is_cheap};
    for (int c = 0; c < 3; c++)
        light.colour[c] = (int16_t)int_clamp(colour.channel[c] * lamp->brightness / COLOUR_ONE,
                                             -INT16_MAX, INT16_MAX);
    kl_view_add_light(view, light);
    add_lamp_flare(view, position, colour, lamp->flare);
}

static void add_lights(kl_view *view, const World *world)
{
    const Level *level = world->level;
    const LampState *states = world->block.lamps;
    const Vector sun = sun_direction(world);
    const Fixed16 sunlight = world->daylight.of[DAY_SUN][0] * (FIXED16_ONE / COLOUR_ONE);
    if (sun.x || sun.y || sun.z)
        add_flare(view, (kl_flare){vector_to_kl(sun), sunlight * SUN_FLARE_PERCENT / 100, true});
    for (uint32_t i = 0; i < level->path_lamp_count; i++)
        add_path_lamp(view, level, &level->path_lamps[i], states[level->lamp_count + i].output);
    for (uint32_t i = 0; i < level->lamp_count; i++)
        if (level->lamps[i].flare && level->lamps[i].kind == LAMP_POINT)
            add_lamp_flare(view, level->lamps[i].position, states[i].output, level->lamps[i].flare);
}

/* Fog takes the colour of the hour. */
static kl_air air_at(const World *world, Vector eye)
{
    const TraceContext trace = world_trace_context(world, &(BodyShape){0});
    const Air air = liquid_air(&trace, eye, world->block.state->air);
    const int16_t *tint = world->daylight.of[DAY_DOME];
    const Rgb colour = {(uint8_t)(air.colour.red * tint[0] / COLOUR_ONE),
                        (uint8_t)(air.colour.green * tint[1] / COLOUR_ONE),
                        (uint8_t)(air.colour.blue * tint[2] / COLOUR_ONE)};
    return (kl_air){air.fog, air.horizon, rgb_to_kl(colour), air.mist, air.rain, air.edge_fade};
}

kl_view kl_world_view(kl_world *world, kl_pose eye, kl_fixed blend)
{
    kl_view view = {eye, .blend = int_clamp(blend, 0, FIXED16_ONE)};
    if (!world)
        return view;
    const World *simulation = world->world;
    if (simulation->block.state->ticks)
        view.milliseconds = world_milliseconds(simulation) - TICK_MILLISECONDS +
                            (uint32_t)fixed_multiply(view.blend, TICK_MILLISECONDS, 16);
    view.air = air_at(simulation, view_confine_position(vector_from_kl(eye.position)));
    add_lights(&view, simulation);
    return view;
}

static Sky sky_of(const World *world)
{
    const int16_t *dome = world->daylight.of[DAY_DOME], *glow = world->daylight.of[DAY_GLOW];
    const Vector sun = glow[0] | glow[1] | glow[2] ? sun_direction(world) : (Vector){0};
    Sky sky = {.sun = sun};
    for (int c = 0; c < 3; c++) {
        sky.all[c] = (int16_t)(dome[c] * SHADE_PLAIN / COLOUR_ONE - SHADE_PLAIN);
        sky.at_sun[c] = (int16_t)(sun.x || sun.y || sun.z ? glow[c] * SHADE_PLAIN / COLOUR_ONE : 0);
    }
    return sky;
}

static void follow_world(kl_world *world, Fixed16 blend)
{
    const World *simulation = world->world;
    const Level *level = simulation->level;
    for (uint32_t i = 0; i < level->mover_count; i++) {
        world->mover_positions[i] = movers_position(simulation, i, blend);
        world->removed[i] = simulation->block.movers[i].is_removed;
    }
    if (world->lamp_changes != simulation->lamp_changes)
        for (uint32_t i = 0; i < level->lamp_count; i++)
            lightmaps_set_lamp(world->lightmaps, i, simulation->block.lamps[i].output);
    world->lamp_changes = simulation->lamp_changes;
}

static void resolve_lights(ResolvedView *resolved, const kl_view *view)
{
    resolved->view.dynamic_lamps = resolved->lamps;
    resolved->view.dynamic_lamp_count = int_clamp(view->light_count, 0, KL_LIGHT_LIMIT);
    for (int32_t i = 0; i < resolved->view.dynamic_lamp_count; i++) {
        const kl_light *light = &view->lights[i];
        resolved->lamps[i] = (DynamicLamp){vector_from_kl(light->position),
                                           vector_from_kl(light->direction),
                                           light->reach,
                                           {light->colour[0], light->colour[1], light->colour[2]},
                                           light->is_cheap};
    }
    resolved->view.flares = resolved->flares;
    resolved->view.flare_count = int_clamp(view->flare_count, 0, KL_FLARE_LIMIT);
    for (int32_t i = 0; i < resolved->view.flare_count; i++) {
        const kl_flare *flare = &view->flares[i];
        resolved->flares[i] =
            (Flare){vector_from_kl(flare->position), flare->strength, flare->is_in_sky};
    }
}

void view_resolve(ResolvedView *resolved, kl_world *world, const kl_view *view)
{
    const kl_air *air = &view->air;
    follow_world(world, int_clamp(view->blend, 0, FIXED16_ONE));
    resolved->view =
        (View){.pose = pose_from_kl(view->eye),
               .fov = view->fov,
               .mode = (ViewMode)view->mode,
               .brightness = view->brightness,
               .mover_positions = view->hidden & KL_HIDE_MOVERS ? NULL : world->mover_positions,
               .removed = world->removed,
               .milliseconds = view->milliseconds,
               .hides_objects = view->hidden & KL_HIDE_MODELS,
               .sky = sky_of(world->world),
               .air = {air->fog, air->horizon, rgb_from_kl(air->colour), air->mist, air->rain,
                       air->edge_fade}};
    resolve_lights(resolved, view);
}
