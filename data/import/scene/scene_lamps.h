/* The lamps and lighting settings of a scene. Brightness is on the scale of LIGHT_PLAIN, and
 * colours run from 0 to 1. Where a field is zero, the effect it describes is off. */
#pragma once

#include "data/import/geometry/real.h"
#include "data/level/surfaces.h"

enum {
    SCENE_LAMP_LIMIT = 30000, /* copies included */
    BOUNCE_LIMIT = 4,
};

/* The share of a lamp's brightness that is left at distance d, with r for its `reach`. */
typedef enum Falloff {
    FALLOFF_NONE,          /* 1 */
    FALLOFF_LINEAR,        /* 1 - d / r */
    FALLOFF_INVERSE,       /* r / d */
    FALLOFF_SQUARE,        /* (r / d)^2 */
    FALLOFF_GENTLE_SQUARE, /* (r / (d + r))^2 */
} Falloff;

/* Ambient occlusion, as ericw-tools' "dirt": a lamp loses scale * enclosure^gain of its light,
 * where enclosure runs from 0 in the open to 1. */
typedef struct Dirt {
    double scale, gain;
} Dirt;

static inline float dirt_share_left(Dirt dirt, float enclosure)
{
    float loss =
        (float)dirt.scale * (dirt.gain == 1 ? enclosure : powf(enclosure, (float)dirt.gain));
    return loss < 1 ? 1 - loss : 0;
}

/* A light source. A LAMP_AMBIENT lamp adds no light, but sets the minimum for all that it can
 * see. */
typedef struct SceneLamp {
    char *name; /* or NULL */
    LampKind kind;
    Point position;
    Point colour;
    double brightness; /* negative to take light away */
    Falloff falloff;
    double reach;
    Point aim; /* the unit direction in which a spotlight, a sun or the middle of a sky shines */
    double cone, bright_cone; /* a spotlight's outer and inner cone, as full angles in degrees */
    double incidence;         /* the share of the light that follows Lambert's law */
    double spread;            /* the source's radius, for soft shadows; degrees for a sun */
    double bounce;            /* the share of its light that surfaces reflect */
    Dirt dirt;
    uint32_t channels; /* see scene_channels */
    uint8_t style;
    uint8_t flare; /* percent */
    bool starts_off;
    bool is_sector_light; /* lights only the sides and instances whose SectorLight lists it */
    bool is_copy;         /* one more source of the lamp before it; they bake into one Lamp */
    int line;             /* its entity's line in the source, or 0 */
} SceneLamp;

/* A dynamic lamp that goes round a path, with a linear falloff. */
typedef struct ScenePathLamp {
    SceneLamp lamp;
    Point *path;  /* an stb_ds array of at least one point */
    double speed; /* units a second; above 0 */
    bool is_cheap;
} ScenePathLamp;

typedef struct SceneAtmosphere {
    double fog; /* a density, as in Quake, up to FOG_LIMIT */
    Point fog_colour;
    double horizon; /* units */
    double rain;    /* percent */
} SceneAtmosphere;

typedef struct SceneMinimumLight {
    double brightness;
    Point colour;
} SceneMinimumLight;

/* How one brush takes and blocks light. It has no padding, so two can be compared as bytes. */
typedef struct SceneShading {
    SceneMinimumLight minimum;
    double dimming;      /* its KIN strengths are scaled by 1 - dimming, which may be negative */
    double smooth_angle; /* degrees; sides that meet at less get smooth (Phong) normals */
    double spacing;      /* units between its light samples, or 0 for the default */
    uint32_t channels;   /* see scene_channels */
    bool casts_no_shadow, takes_no_dirt, gives_no_bounce;
    bool ignores_lamps; /* the brush gets only minimum light */
} SceneShading;
_Static_assert(sizeof(SceneShading) == 7 * sizeof(double) + 8, "shading has no padding");

/* The lighting settings of the whole scene. */
typedef struct SceneLighting {
    SceneMinimumLight minimum;
    Dirt minimum_dirt, bounce_dirt;
    double dirt_depth; /* units; an occluder that is farther away gives no dirt */
    double dirt_angle; /* degrees from the normal within which occluders give dirt */
    bool is_coarse;    /* light samples are twice as far apart */
    int bounces;       /* up to BOUNCE_LIMIT */
} SceneLighting;

enum {
    STORED_SPACING = 16, /* texels from one stored sample to the next */
    STORED_PLAIN = 128,  /* the sample that stands for LIGHT_PLAIN */
    STORED_LAYER_LIMIT = 4,
    STORED_TINTS = 4, /* white, red, green and blue */
};

/* A lightmap that came with the source. Its layers, one for each light style, follow one another,
 * each row by row. */
typedef struct StoredLightmap {
    int corner[2], size[2]; /* in samples, along u and v of its side's texture */
    bool is_halved; /* its texture has been halved, so samples are half as many texels apart */
    uint32_t first_sample;
    int layer_count;
    /* By layer, a white lamp; in a coloured level, red, green and blue lamps follow it. */
    int lamps[STORED_LAYER_LIMIT];
} StoredLightmap;

/* Light channels are a bit mask: a lamp lights only the brushes that share a bit with it. A mask of
 * 0 stands for the first channel. */
static inline uint32_t scene_channels(uint32_t channels)
{
    return channels ? channels : 1;
}
