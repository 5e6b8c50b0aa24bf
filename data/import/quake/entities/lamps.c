#include "data/import/quake/entities/lamps.h"

#include <string.h>

#include "data/import/quake/entities/atmosphere.h"
#include "data/import/quake/entities/entity_links.h"
#include "data/import/quake/entities/movers.h"
#include "data/import/quake/entities/path_lamps.h"
#include "data/import/quake/entities/surface_lights.h"
#include "data/import/textures/flames.h"

enum {
    BRIGHTNESS_LIMIT = 1000000,
    INVERSE_REACH = 128, /* the distance at which a 1/d or 1/d^2 lamp has its nominal brightness */
    DELAY_MINIMUM = 4,
    SPARKING_STYLE = 10,
    LAST_FLICKER_STYLE = 11,
};

static const Point WHITE = {{1, 1, 1}}, UP = {{0, 0, 1}}, DOWN = {{0, 0, -1}};

/* Every surface bounces light as a middle grey does. More would wash out the shadows. */
static const double ALBEDO = 0.5;

/* The entity's spelling of `key`, whose leading underscore may be left out. */
static const char *key_spelling(const Entity *entity, const char *key)
{
    return key[0] == '_' ? entity_either(entity, key, key + 1) : key;
}

/* Chooses between a key's two names, and gives the entity's spelling of that. */
static const char *either(const Entity *entity, const char *key, const char *other)
{
    return entity_either(entity, key_spelling(entity, key), key_spelling(entity, other));
}

static double number(const Entity *entity, const char *key, double fallback)
{
    return entity_number(entity, key_spelling(entity, key), fallback);
}

static double bounded(const Entity *entity, const char *key, double fallback, double low,
                      double high)
{
    return entity_number_within(entity, key_spelling(entity, key), fallback, low, high);
}

static uint32_t integer(const Entity *entity, const char *key, uint32_t fallback, uint32_t most)
{
    return (uint32_t)entity_truncate(entity, key_spelling(entity, key),
                                     bounded(entity, key, fallback, 0, most));
}

static double brightness(const Entity *entity, const char *key, double fallback)
{
    return bounded(entity, key, fallback, -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT);
}

Point quake_colour(const Entity *entity, const char *key)
{
    key = key_spelling(entity, key);
    Point rgb = entity_point(entity, key, WHITE);
    double full = fmax(rgb.x, fmax(rgb.y, rgb.z)) > 1 ? 255 : 1;
    for (int i = 0; i < 3; i++)
        rgb.axis[i] = entity_clamp(entity, key, rgb.axis[i], 0, full) / full;
    return rgb;
}

/* A "mangle" is a yaw and a pitch in degrees. */
static Point mangle_direction(const Entity *entity, const char *key, Point fallback)
{
    Point angles = entity_point(entity, key, point_make(NAN, 0, 0));
    if (isnan(angles.x))
        return fallback;
    double yaw = angles.x * (M_PI / 180), pitch = angles.y * (M_PI / 180);
    return point_make(cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), sin(pitch));
}

static SceneMinimumLight minimum(const Entity *entity)
{
    SceneMinimumLight least = {
        brightness(entity, either(entity, "_minlight", "light"), 0),
        quake_colour(entity, either(entity, "_minlight_color", "_mincolor"))};
    return least.brightness > 0 ? least : (SceneMinimumLight){0};
}

static double incidence(const Entity *entity, double fallback)
{
    const char *key = either(entity, "_anglesense", "_anglescale");
    double share = number(entity, key, -1); /* to ericw-tools, -1 is the same as no key */
    if (share >= 0 && share <= 1)
        return share;
    if (share != -1)
        entity_warn(entity, key, "is not from 0 to 1, so it is ignored");
    return fallback;
}

/* Reads the ambient occlusion (dirt) keys. `key` turns it on with 1 and off with -1, and
 * otherwise the worldspawn's `_dirt` decides. */
static Dirt dirt(const Entity *world, const Entity *entity, const char *key)
{
    double choice = number(entity, key, 0);
    Dirt dirt = {
        bounded(entity, "_dirtscale", bounded(world, "_dirtscale", 1, 0, 100), 0, 100),
        bounded(entity, "_dirtgain", bounded(world, "_dirtgain", 1, 0.01, 100), 0.01, 100)};
    return (choice != 0 ? choice : number(world, "_dirt", 0)) > 0 ? dirt : (Dirt){0};
}

static uint32_t channels(const Entity *entity, const char *key)
{
    return integer(entity, key, 0, UINT32_MAX);
}

SceneShading quake_shading(const Entity *entity, bool is_mover)
{
    bool is_world = strcmp(entity_text(entity, "classname"), "worldspawn") == 0;
    double shadow = number(entity, "_shadow", 0);
    uint32_t lit_by = channels(entity, "_object_channel_mask");
    double smooth_angle = bounded(entity, "_phong_angle", 0, 0, 180);
    bool is_smooth = number(entity, "_phong", 0) > 0;
    return (SceneShading){
        .minimum = is_world ? (SceneMinimumLight){0} : minimum(entity),
        .dimming = 1 - bounded(entity, "_strength", 1, 0, 100),
        .smooth_angle = smooth_angle == 0 && is_smooth ? 89 : smooth_angle,
        .spacing = bounded(entity, "_light_spacing", 0, 0, 4096),
        .channels = lit_by,
        .casts_no_shadow = (is_mover ? shadow <= 0 : shadow < 0) || !(scene_channels(lit_by) & 1),
        .takes_no_dirt = !is_world && number(entity, "_dirt", 0) < 0,
        .gives_no_bounce = number(entity, "_bounce", 0) < 0,
        .ignores_lamps = number(entity, "_lightignore", 0) > 0,
    };
}

/* A lamp with the defaults that the worldspawn's keys set. */
static SceneLamp plain_lamp(const Entity *world, LampKind kind)
{
    return (SceneLamp){.kind = kind,
                       .incidence = incidence(world, 0.5),
                       .bounce = ALBEDO * bounded(world, "_bouncescale", 1, 0, 100)};
}

static void add_world_lamp(Scene *scene, const Entity *world, LampKind kind, Point aim,
                           const char *key, const char *colour_key)
{
    SceneLamp lamp = plain_lamp(world, kind);
    lamp.line = world->line;
    lamp.aim = aim;
    lamp.brightness = brightness(world, key, 0);
    lamp.colour = quake_colour(world, colour_key);
    lamp.dirt = dirt(world, world, kind == LAMP_SUN ? "_sunlight_dirt" : "_sunlight2_dirt");
    lamp.spread = kind == LAMP_SUN ? bounded(world, "_sunlight_penumbra", 0, 0, 90) : 0;
    if (lamp.brightness != 0)
        arrput(scene->lamps, lamp);
}

static void add_world_lamps(Scene *scene, const Entity *world)
{
    Point sun_aim = mangle_direction(world, either(world, "_sunlight_mangle", "_sun_mangle"), DOWN);
    add_world_lamp(scene, world, LAMP_SUN, sun_aim, "_sunlight",
                   either(world, "_sun_color", "_sunlight_color"));
    add_world_lamp(scene, world, LAMP_SKY, DOWN, "_sunlight2",
                   either(world, "_sunlight_color2", "_sunlight2_color"));
    add_world_lamp(scene, world, LAMP_SKY, UP, "_sunlight3",
                   either(world, "_sunlight_color3", "_sunlight3_color"));
}

/* The vector from `entity` to its target, or zero if it has none. */
static Point offset_to_target(const Entity *entity)
{
    const Entity *target = entity_target(entity);
    Point origin = entity_point(entity, "origin", (Point){0});
    return point_subtract(target ? entity_point(target, "origin", origin) : origin, origin);
}

static void set_falloff(SceneLamp *lamp, const Entity *world, const Entity *entity, double delay)
{
    static const Falloff BY_DELAY[] = {FALLOFF_LINEAR, FALLOFF_INVERSE, FALLOFF_SQUARE,
                                       FALLOFF_NONE,   FALLOFF_NONE,    FALLOFF_GENTLE_SQUARE};
    double wait = number(entity, "wait", 1);
    if (wait < 0)
        entity_warn(entity, "wait", "is negative, so it is ignored");
    double attenuation = fmin(fmax((wait > 0 ? wait : 1) * number(world, "_dist", 1), 1e-6), 1e6);
    bool is_known = delay >= 0 && delay <= 5;
    lamp->falloff = is_known ? BY_DELAY[(int)delay] : FALLOFF_LINEAR;
    if (!is_known || delay != floor(delay))
        entity_warn(entity, "delay", "is not a whole number from 0 to 5, so %d is used",
                    is_known ? (int)delay : 0);
    if (delay == DELAY_MINIMUM)
        lamp->kind = LAMP_AMBIENT;

    double end = bounded(entity, "_falloff", 0, 0, 1e9);
    if (lamp->falloff != FALLOFF_LINEAR)
        lamp->reach = INVERSE_REACH / attenuation;
    else
        lamp->reach = end > 0 ? end : fabs(lamp->brightness) / attenuation;
}

static void set_cone(SceneLamp *lamp, const Entity *entity)
{
    double cone = bounded(entity, "angle", 0, 0, 360), bright = number(entity, "_softangle", 0);
    lamp->cone = cone > 0 ? cone : 40;
    lamp->bright_cone = bright > 0 && bright < lamp->cone ? bright : lamp->cone;
}

static void set_shape(SceneLamp *lamp, const Entity *world, const Entity *entity)
{
    Point direction = offset_to_target(entity);
    bool has_target = point_length(direction) > 0 && isfinite(point_length(direction));
    lamp->aim = has_target ? point_unit(direction) : mangle_direction(entity, "mangle", (Point){0});
    bool is_aimed = point_length(lamp->aim) > 0;

    if (number(entity, "_sun", 0) > 0) {
        lamp->kind = LAMP_SUN;
        lamp->aim = is_aimed ? lamp->aim : DOWN;
        lamp->spread = bounded(entity, "_deviance", 0, 0, 90);
    } else if (number(entity, "_sunlight2", 0) > 0 || number(entity, "_sunlight3", 0) > 0) {
        lamp->kind = LAMP_SKY;
        lamp->aim = number(entity, "_sunlight2", 0) > 0 ? DOWN : UP;
    } else {
        set_falloff(lamp, world, entity, number(entity, "delay", 0));
        if (is_aimed || number(entity, "_surface_spotlight", 0) > 0)
            set_cone(lamp, entity);
    }
}

/* A lamp's light style. A compiler gives each targetname of lamps its own style, by which the game
 * switches them, so such a style needs no warning. */
static uint8_t style_of(const Entity *entity)
{
    bool sparks = entity_is(entity, "classname", "light_fluorospark");
    uint8_t style = (uint8_t)integer(entity, "style", sparks ? SPARKING_STYLE : 0, UINT8_MAX);
    bool is_switch = style >= FIRST_SWITCHED_STYLE && *entity_text(entity, "targetname");
    if (style > LAST_FLICKER_STYLE && !is_switch)
        entity_warn(entity, "style",
                    "is not one of Quake's styles from 0 to %d, so its flicker is unknown",
                    LAST_FLICKER_STYLE);
    return style;
}

/* Reads the keys that baked lamps and path lamps have in common. */
static SceneLamp read_lamp(const Entity *world, const Entity *entity)
{
    double light = brightness(entity, "_light", 0);
    SceneLamp lamp = plain_lamp(world, LAMP_POINT);
    lamp.line = entity->line;
    lamp.position = entity_point(entity, "origin", (Point){0});
    lamp.brightness = light != 0 ? light : 300;
    lamp.colour = quake_colour(entity, "_color");
    lamp.style = style_of(entity);
    lamp.flare = (uint8_t)integer(entity, "_flare", 0, 100);
    lamp.starts_off =
        entity_has_flag(entity, LAMP_STARTS_OFF) && *entity_text(entity, "targetname");
    return lamp;
}

static SceneLamp read_baked_lamp(const Entity *world, const Entity *entity)
{
    SceneLamp lamp = read_lamp(world, entity);
    lamp.incidence = incidence(entity, lamp.incidence);
    lamp.spread = bounded(entity, "_deviance", 0, 0, 1024);
    lamp.dirt = dirt(world, entity, "_dirt");
    lamp.channels = channels(entity, "_light_channel_mask");
    lamp.bounce *= bounded(entity, "_bouncescale", 1, 0, 100);
    if ((*entity_text(entity, "targetname") || lamp.style) &&
        number(world, "_bouncestyled", 1) <= 0)
        lamp.bounce = 0;
    set_shape(&lamp, world, entity);

    /* ericw-tools splits a soft lamp into `_samples` lamps, and with linear falloff each has the
     * full brightness. */
    if (lamp.spread > 0 && number(entity, "delay", 0) == 0)
        lamp.brightness *= bounded(entity, "_samples", 16, 1, 256);
    return lamp;
}

static SceneLamp read_path_lamp(const Entity *world, const Entity *entity)
{
    SceneLamp lamp = read_lamp(world, entity);
    set_falloff(&lamp, world, entity, 0);
    if (number(entity, "delay", 0) != 0)
        entity_warn(entity, "delay", "is ignored");
    return lamp;
}

static bool is_within_level(Point point)
{
    return fmax(fabs(point.x), fmax(fabs(point.y), fabs(point.z))) <= LEVEL_EXTENT;
}

static void add_flame(Scene *scene, const Entity *entity, Point origin)
{
    const char *class_name = entity_text(entity, "classname");
    if (strncmp(class_name, "light_torch_", strlen("light_torch_")) == 0)
        flames_add(scene, FLAME_TORCH, origin);
    else if (strncmp(class_name, "light_flame_", strlen("light_flame_")) == 0)
        flames_add(scene, strstr(class_name, "large") ? FLAME_LARGE : FLAME_SMALL, origin);
}

static void add_lamp(Scene *scene, const Entity *world, const Entity *entity, Report *report)
{
    SceneLamp lamp = read_baked_lamp(world, entity);
    add_flame(scene, entity, lamp.position);
    SurfaceLightKeys surface_light = {entity_text(entity, key_spelling(entity, "_surface")),
                                      bounded(entity, "_surface_offset", 2, -256, 256),
                                      number(entity, "_surface_spotlight", 0) > 0};
    int first = COUNT(scene->lamps);
    if (*surface_light.texture)
        surface_lights_add(scene, &surface_light, lamp);
    else if (is_within_level(lamp.position))
        arrput(scene->lamps, lamp);
    else
        report_warning(report, scene->path, entity->line,
                       "this lamp is more than %d units out, so it is left out", LEVEL_EXTENT);

    if (*surface_light.texture && first == COUNT(scene->lamps))
        entity_warn(entity, key_spelling(entity, "_surface"),
                    "names %.64s, which no visible side has, so it gives no light",
                    surface_light.texture);
    const char *name = entity_text(entity, "targetname");
    if (*name && first < COUNT(scene->lamps))
        scene->lamps[first].name = strdup(name);
}

/* The world's `_range` scales every brightness, and leaves each lamp's reach as it is. */
static void apply_range(Scene *scene, const Entity *world, Report *report)
{
    double scale = 2 * bounded(world, "_range", 0.5, 0, 100);
    FOR_EACH (lamp, scene->lamps)
        lamp->brightness *= scale;
    FOR_EACH (path_lamp, scene->path_lamps) {
        path_lamp->lamp.brightness *= scale;
        if (fabs(path_lamp->lamp.brightness) > EXPOSURE_SIZE)
            report_warning(report, scene->path, path_lamp->lamp.line,
                           "a light_moving's brightness is cut to the limit of %d", EXPOSURE_SIZE);
    }
    FOR_EACH (brush, scene->brushes)
        brush->shading.minimum.brightness *= scale;
    scene->lighting.minimum.brightness *= scale;
}

static bool is_baked_lamp(const Entity *entity)
{
    return entity_class_starts_with(entity, "light") &&
           !entity_is(entity, "classname", "light_moving") &&
           number(entity, "_nostaticlight", 0) <= 0;
}

static bool add_path_lamps(Scene *scene, const Entity *entities, Report *report)
{
    int corner_count = 0;
    FOR_EACH (entity, entities) {
        if (entity_is(entity, "classname", "light_moving"))
            corner_count +=
                quake_add_path_lamp(scene, read_path_lamp(entities, entity), entity, report);
        if (corner_count > PATH_CORNER_LIMIT)
            return report_error(report,
                                "%s:%d: past the limit of %d corners in the paths of all lamps",
                                scene->path, entity->line, PATH_CORNER_LIMIT);
    }
    return true;
}

bool quake_lamps_import(Scene *scene, const Entity *entities, Report *report)
{
    const Entity *world = &entities[0];
    scene->lighting = (SceneLighting){
        .minimum = minimum(world),
        .minimum_dirt = dirt(world, world, "_minlight_dirt"),
        .bounce_dirt = dirt(world, world, "_dirt"),
        .dirt_depth = bounded(world, "_dirtdepth", 128, 1, LEVEL_EXTENT),
        .dirt_angle = bounded(world, "_dirtangle", 88, 1, 90),
        .bounces = (int)integer(world, "_bounce", 0, BOUNCE_LIMIT),
    };
    int count = 0;
    FOR_EACH (entity, entities) {
        count += is_baked_lamp(entity);
        if (entity_class_starts_with(entity, "light") && number(entity, "_nostaticlight", 0) > 0)
            entity_mark_all_read(entity);
    }
    FOR_EACH (entity, entities)
        if (count <= SCENE_LAMP_LIMIT && is_baked_lamp(entity))
            add_lamp(scene, world, entity, report);
    if (!add_path_lamps(scene, entities, report))
        return false;
    scene->atmosphere = quake_atmosphere(world);
    add_world_lamps(scene, world);
    apply_range(scene, world, report);

    if (int_max(count, COUNT(scene->lamps)) > SCENE_LAMP_LIMIT)
        return report_error(report,
                            "%s: has more than %d lamps, counting those on _surface "
                            "textures; remove some",
                            scene->path, SCENE_LAMP_LIMIT);
    return true;
}
