/* What a level looks like: textures, surfaces and their lightmaps, lamps, KIN lists and the
 * palette.
 *
 * No finished lightmap is stored. Each surface has a KIN list, with the light that each lamp gives
 * its samples, and the renderer adds those up at the lamps' present brightness. */
#pragma once

#include "data/math/vector.h"

enum {
    MIP_COUNT = 4,
    TEXTURE_GRAIN = 1 << (MIP_COUNT - 1), /* sizes are multiples of this, so each mip is exact */
    TEXTURE_SIZE_LIMIT = 4096,            /* texels a side */
    SURFACE_SIZE_LIMIT = 256,             /* texels a side */
    DENSITY_LIMIT = 64,                   /* texels for each unit */
    LIGHT_SHIFT_LEAST = 3,                /* of Surface.light_shift */
    LIGHT_SHIFT_MOST = 6,                 /* of Surface.light_shift */
    SAMPLE_SIDE_LIMIT = (SURFACE_SIZE_LIMIT >> LIGHT_SHIFT_LEAST) + 1, /* lightmap samples a side */
};

/* How a texture is animated. */
typedef enum TextureMotion {
    MOTION_NONE,
    MOTION_FRAMES,  /* a flip book: `next` follows it, and so on for `frame_count` frames */
    MOTION_RIPPLES, /* a liquid's warp */
    MOTION_SCROLLS, /* a sky; `next`, unless it is this one, is a front layer with holes */
    MOTION_COUNT
} TextureMotion;

enum { PROCEDURAL_SIZE_LIMIT = 512 }; /* texels a side, if a texture ripples or scrolls */

/* A mipmapped texture of palette indices. Its MIP_COUNT mip levels follow one another in `texels`,
 * largest first, each row by row. */
typedef struct Texture {
    uint32_t first_texel;
    uint32_t name;          /* in `names` */
    uint16_t width, height; /* texels, at mip level 0 */
    uint16_t next;          /* another texture of the same size, or this one: see TextureMotion */
    uint16_t frame_length;  /* milliseconds */
    uint16_t frame_count;
    uint16_t motion;    /* a TextureMotion */
    uint32_t alternate; /* 0, or 1 more than the index of what a pressed button shows instead */
} Texture;

/* How many of a texture's texels come before mip level `mip`. */
static inline uint32_t texture_mip_offset(const Texture *texture, int mip)
{
    uint32_t area = (uint32_t)texture->width * texture->height;
    return (4 * area - (4 * area >> 2 * mip)) / 3;
}

typedef enum SurfaceKind {
    SURFACE_LIT,      /* has a lightmap */
    SURFACE_UNSHADED, /* fullbright, as liquids are */
    SURFACE_SKY,      /* an opening to the sky; only its normal means anything */
    SURFACE_DOME,     /* part of the sky dome */
    SURFACE_SAMPLES,  /* no facet shows it: it only has a KIN list, for vertices or a probe */
    SURFACE_KIND_COUNT
} SurfaceKind;

/* A flat rectangle of texels with a lightmap of its own. Facets show parts of it. The lightmap has
 * a sample (a luxel) every 1 << light_shift texels, edges included. */
typedef struct Surface {
    Vector anchor;             /* a point in its plane */
    Fixed16 anchor_texel[2];   /* the U and V of `anchor` in the rectangle, in texels */
    Vector normal;             /* Fixed30 */
    Vector axis[2];            /* Fixed24 texture axes: texels of U and V for each unit moved */
    Fixed16 density;           /* texels for each unit: the length of the longer axis */
    uint32_t first_kin;        /* its KIN list, in `kins` */
    uint32_t kin_count;        /* 0 unless lit */
    uint32_t mover_id;         /* 0 for the world, or 1 more than the index of its mover */
    uint16_t texture;          /* repeats over the rectangle */
    uint16_t texel_x, texel_y; /* the texel at U = V = 0; multiples of TEXTURE_GRAIN */
    uint16_t width, height;    /* texels; multiples of 1 << light_shift */
    uint8_t light_shift;
    uint8_t kind;          /* a SurfaceKind */
    uint16_t transparency; /* how much of what is behind it shows through, of 256 */
    uint16_t has_holes;    /* nonzero if it is alpha-tested: CLEAR_TEXEL is a hole */
} Surface;

static inline bool surface_takes_light(const Surface *surface)
{
    return surface->kind == SURFACE_LIT || surface->kind == SURFACE_SAMPLES;
}

static inline int32_t surface_sample_columns(const Surface *surface)
{
    return (surface->width >> surface->light_shift) + 1;
}

static inline int32_t surface_sample_rows(const Surface *surface)
{
    return (surface->height >> surface->light_shift) + 1;
}

/* Light that varies gently is stored on a coarse grid, whose nodes are every fourth sample of a row
 * or column, and the last. Samples between nodes are interpolated, in quarters. */
enum { NODE_STEP = 4, NODE_SIDE_LIMIT = (SAMPLE_SIDE_LIMIT - 1) / NODE_STEP + 1 };

/* How many nodes a row or column of `samples` has. */
static inline int32_t node_count(int32_t samples)
{
    return (samples + NODE_STEP - 2) / NODE_STEP + 1;
}

/* Which sample a node stands at. */
static inline int32_t node_sample(int32_t node, int32_t samples)
{
    return int_min(node * NODE_STEP, samples - 1);
}

/* How many quarters `sample` takes from the node after sample / NODE_STEP. */
static inline int32_t node_blend(int32_t sample, int32_t samples)
{
    static const uint8_t by_gap[NODE_STEP + 1][NODE_STEP] = {
        {0}, {0, 4}, {0, 2, 4}, {0, 1, 3, 4}, {0, 1, 2, 3}};
    int32_t past = sample % NODE_STEP;
    return by_gap[int_min(samples - 1 - (sample - past), NODE_STEP)][past];
}

/* Light is on the scale of a Quake map's `light` keys: a total of LIGHT_PLAIN shows a texture as
 * it was painted, or brighter if the level's textures are dark. A sample's total, in each channel,
 * is the sum over the surface's KIN list of
 *     strength * kin.gain * lamp.colour / (KIN_GAIN_ONE * COLOUR_ONE),
 * times what its gates pass. */
enum { LIGHT_PLAIN = 256, KIN_GAIN_ONE = 256, COLOUR_BITS = 8, COLOUR_ONE = 1 << COLOUR_BITS };

typedef enum LampKind {
    LAMP_POINT,   /* spotlights and glowing surfaces too */
    LAMP_SUN,     /* shines from one direction */
    LAMP_SKY,     /* shines from the whole sky */
    LAMP_AMBIENT, /* minimum light */
    LAMP_BOUNCE,  /* the indirect light (radiosity) of some other lamps, which it follows */
    LAMP_KIND_COUNT
} LampKind;

enum { SHARE_ONE = 1 << 15 }; /* the scale of Lamp.share */

/* Some light styles, which are ways to flicker. Those from 64 up are not among Quake's. */
enum {
    STYLE_FLAME = 1,
    STYLE_SPUTTER = 10,
    STYLE_FAST_FLASH = 64,
    STYLE_SLOW_FLASH,
    STYLE_FAST_PULSE
};

/* A light whose reach is baked, and whose brightness and colour can change at run time. */
typedef struct Lamp {
    Vector position;   /* for a sun, the Fixed30 direction toward it */
    uint32_t name;     /* in `names` */
    int16_t colour[3]; /* up to COLOUR_ONE; negative for a lamp that takes light away */
    uint8_t kind;      /* a LampKind */
    uint8_t style;     /* how it flickers, as Quake numbers the styles */
    uint8_t starts_off;
    uint8_t hour;         /* for an hourly sun, the hour at which the sun stands there; else 0 */
    uint16_t flare;       /* the strength of its lens flare, in percent */
    uint16_t bounce_lamp; /* the LAMP_BOUNCE that holds its indirect light, if `share` is not 0 */
    uint16_t share;       /* `bounce_lamp` shines with the sum of colour * share / SHARE_ONE */
} Lamp;

/* What a lamp gives out now, in red, green and blue. COLOUR_ONE is its full strength. */
typedef struct LampColour {
    int32_t channel[3];
} LampColour;

enum { LAMP_COLOUR_LIMIT = 16 * COLOUR_ONE };

static inline bool lamp_starts_on(const Lamp *lamp, uint32_t start_hour)
{
    return !lamp->starts_off && (!lamp->hour || lamp->hour == start_hour);
}

enum { GATE_STOPS = 5, GATE_OPEN = 4 };

/* A mover that stands in the way of some baked light. A pane passes what mover_passes() says. For
 * any other mover the part that passes is interpolated between evenly spaced positions, from shut
 * to open. */
typedef struct Gate {
    uint16_t mover;
    uint16_t next; /* the next gate on this light's path, as in Kin.gate; it is an earlier one */
    uint8_t passed[GATE_STOPS]; /* the part that passes at each position, of GATE_OPEN */
    uint8_t spare[3];
} Gate;

/* An entry of a KIN list: how strongly one lamp reaches a rectangle of one surface's lightmap
 * samples. */
typedef struct Kin {
    uint32_t first_strength; /* in `strengths`: columns * rows of them, row by row */
    uint16_t lamp;
    uint16_t gain;                      /* a factor on the strengths, of KIN_GAIN_ONE */
    uint8_t column, row, columns, rows; /* the rectangle */
    uint16_t is_coarse; /* the rectangle counts nodes of the coarse grid, not samples */
    uint16_t gate;      /* 0, or 1 more than the index of the first gate on this light's path */
} Kin;

typedef struct Rgb {
    uint8_t red, green, blue;
} Rgb;

/* A shade is a light total after exposure (tone mapping): a texel's colour is multiplied by
 * shade / SHADE_PLAIN. Totals past the end of `exposure` saturate. */
enum {
    SHADE_PLAIN = 128,
    SHADE_ROW_SHIFT = 2,
    SHADE_ROWS = 256 >> SHADE_ROW_SHIFT,
    EXPOSURE_SIZE = 1024,
    CUBE_BITS = 6, /* of each channel, in Colours.cube */
};

/* Screen colours that every palette starts with. */
enum { INK_BLACK, INK_WHITE, INK_GREY, INK_AMBER, INK_COUNT };

/* Texel values that every level has. CLEAR_TEXEL marks the holes of a fence or a sprite. */
enum { WHITE_TEXEL = 0, CLEAR_TEXEL = 255 };

/* The pixel that CLEAR_TEXEL gives under any light. Nothing else in `shade` or `cube` gives it. */
enum { CLEAR_PIXEL = 255 };

/* The palettes, and the tables that turn a texel and its light into an 8-bit pixel. */
typedef struct Colours {
    Rgb screen[256];                  /* the palette of frames */
    Rgb texel[256];                   /* the palette of textures */
    uint32_t first_glowing;           /* texels from this one up are fullbright */
    uint8_t exposure[EXPOSURE_SIZE];  /* light total to shade */
    uint8_t shade[SHADE_ROWS][256];   /* a colour map: [shade >> SHADE_ROW_SHIFT][texel] */
    uint8_t cube[1 << 3 * CUBE_BITS]; /* an inverse palette: see colour_cube_index() */
    uint8_t spare[4];                 /* a vector kernel reads four bytes to get one */
} Colours;

/* The index in Colours.cube of the pixel for a colour. Its channels run from 0 to 255. */
static inline uint32_t colour_cube_index(uint32_t red, uint32_t green, uint32_t blue)
{
    enum { DROPPED = 8 - CUBE_BITS };
    return (red >> DROPPED << CUBE_BITS | green >> DROPPED) << CUBE_BITS | blue >> DROPPED;
}

/* The shade of a light total. */
static inline uint32_t colours_shade(const Colours *colours, int32_t total)
{
    return colours->exposure[int_clamp(total, 0, EXPOSURE_SIZE - 1)];
}
