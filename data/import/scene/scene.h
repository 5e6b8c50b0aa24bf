/* The Scene: what every importer yields and the baker takes. Its arrays are stb_ds arrays, and it
 * owns all that it points to. Every coordinate is within LEVEL_EXTENT, wherever a mover has
 * travelled. */
#pragma once

#include "data/import/base/array.h"
#include "data/import/geometry/polygon.h"
#include "data/import/report/report.h"
#include "data/import/scene/mesh.h"
#include "data/import/scene/scene_entities.h"
#include "data/import/scene/scene_lamps.h"
#include "data/import/scene/scene_triggers.h"
#include "data/level/level.h"

typedef enum TexelKind { TEXEL_PLAIN, TEXEL_GLOWING, TEXEL_CLEAR } TexelKind;

typedef struct SceneTexel {
    Rgb colour;   /* sRGB */
    uint8_t kind; /* a TexelKind; TEXEL_GLOWING is fullbright, and TEXEL_CLEAR a hole */
} SceneTexel;

typedef struct SceneTexture {
    char *name;
    int width, height;  /* multiples of TEXTURE_GRAIN, up to TEXTURE_SIZE_LIMIT */
    SceneTexel *texels; /* row by row */
    TextureMotion motion;
    /* The next frame of an animation, or a sky's front layer or itself; of the same size. */
    int next;
    double frame_seconds;
    /* 0, or 1 more than the index of what a pressed button shows; of the same size. */
    int alternate;
    double transparency; /* for a liquid: from 0 for opaque to 1 */
} SceneTexture;

/* How a side is drawn: with a lightmap, at full brightness, as the sky, or not at all. */
typedef enum SideKind {
    SIDE_KIND_LIT,
    SIDE_KIND_UNSHADED,
    SIDE_KIND_SKY,
    SIDE_KIND_HIDDEN
} SideKind;

typedef struct SceneSide {
    Linear plane;      /* faces outward */
    Polygon polygon;   /* never empty */
    Linear mapping[2]; /* from position to u and v in texels; not parallel within the plane */
    int texture;       /* valid only for SIDE_KIND_LIT and SIDE_KIND_UNSHADED */
    SideKind kind;
    int stored_lightmap; /* 1 more than its index in the scene's `stored_lightmaps`, or 0 */
    SectorLight sector_light;
} SceneSide;

/* What a brush is for. The roles up to ROLE_SLAB are solid and drawn. */
typedef enum BrushRole {
    ROLE_STRUCTURE, /* solid; divides the world into cells, and seals it */
    ROLE_DETAIL,    /* solid; lies inside cells, and does not divide them */
    ROLE_FENCE,     /* solid, but can be seen through, so it hides nothing behind it */
    ROLE_SLAB,      /* solid; a thin slab behind a face of a model, which hides no other */
    ROLE_DECOR,     /* drawn, but not solid */
    ROLE_LIQUID,    /* seen from both sides, and not solid */
    ROLE_CLIP,      /* solid, but not drawn */
} BrushRole;

/* A closed convex volume, of which several sides may share a plane; or, as ROLE_DECOR, a lone side.
 * Where the sides of two coincide, the later brush is seen. */
typedef struct SceneBrush {
    SceneSide *sides;
    Bounds bounds;
    BrushRole role; /* never ROLE_STRUCTURE in a mover */
    int mover;      /* or NO_MOVER */
    SceneShading shading;
} SceneBrush;

typedef struct ScenePathPoint {
    Point offset;
    double pause;
} ScenePathPoint;

/* A brush entity, with at least one brush. It bakes into a Mover, which describes the other fields.
 * Only the actions of triggers move it. */
typedef struct SceneMover {
    char *name; /* or NULL */
    MoverKind kind;
    Point travel;
    /* The corners of its path; mover position is the share of the path's length. */
    ScenePathPoint *path_points;
    double start;
    bool alternates;
    double transmission; /* of glass, from 0 to 1 */
    Point tint;          /* of glass, from 0 to 1 */
} SceneMover;

/* A stop of the tour. It bakes into a Stop, which describes the fields. */
typedef struct SceneStop {
    Point eye;
    double yaw, pitch, speed, wait;
    char *caption, *command;
    bool looks_ahead, is_cut_to;
} SceneStop;

/* The player's size, in units. All zeros stand for DEFAULT_BODY_SHAPE. */
typedef struct SceneBodyShape {
    double width, height, eye, step; /* the eye is measured from the feet */
} SceneBodyShape;

#define DEFAULT_BODY_SHAPE ((SceneBodyShape){32, 56, 46, 18})

typedef struct Scene {
    char *path;  /* the source's, for messages */
    char *title; /* or NULL */
    SceneTexture *textures;
    SceneBrush *brushes;
    SceneMover *movers;
    /* Undrawn sides that split cells, to separate movers whose boxes overlap. */
    SceneSide *dividers;
    SceneMaster *masters;
    SceneInstance *instances;
    SceneTrigger *triggers;
    SceneStop *stops;
    SceneEntity *entities; /* the worldspawn comes first */
    SceneLamp *lamps;
    SceneLighting lighting;
    StoredLightmap *stored_lightmaps; /* if there are any, no light is traced */
    Rgb *stored_samples;
    ScenePathLamp *path_lamps;
    SceneAtmosphere atmosphere;
    int sky_texture; /* for the sky dome; always valid */
    /* If not 0, the sky is a panorama with this many texels round its horizon. */
    int panorama_width;
    bool sky_is_skyline; /* the panorama has its horizon near the bottom, not in the middle */
    bool is_tall;        /* drawn 1.2 times as tall, as Doom's picture is */
    Point start;         /* the eye's position */
    double start_yaw;
    SceneBodyShape body;
    double gravity;       /* units a second squared, or 0 for the default */
    Point *flood_origins; /* points in open space; if one connects to the void, the level leaks */
    bool is_open_air;     /* the level is not meant to be sealed, so a leak gives no warning */
} Scene;

void scene_free(Scene *scene);
void scene_brush_free(SceneBrush *brush);

/* Whether `point` is in the brush or on it. */
bool scene_brush_contains(const SceneBrush *brush, Point point);

/* The length of a mover's path up to a path point. The point after the last is the path's end. */
double scene_mover_distance(const SceneMover *mover, int path_point);

/* A mover's offset at a mover position from 0 to 1, as mover_offset() gives it for a baked one. */
Point scene_mover_offset(const SceneMover *mover, double mover_position);

/* The box that a mover sweeps over its whole path, if it fills `bounds` at position 0. */
Bounds scene_mover_swept_bounds(const SceneMover *mover, Bounds bounds);

/* Makes the tour a circle round `bounds`, which begins on the side of the start. */
void scene_add_orbit(Scene *scene, const Bounds *bounds);

/* Whether all of `bounds` is within LEVEL_EXTENT. */
bool scene_bounds_fit(const Bounds *bounds);

/* Whether an instance or one of its parents spins, or faces the eye. */
bool scene_instance_turns(const Scene *scene, const SceneInstance *instance);
bool scene_instance_is_still(const Scene *scene, const SceneInstance *instance);
bool scene_instance_casts_shadow(const Scene *scene, const SceneInstance *instance);

/* Boxes that hold an instance however it turns: with its mover at position 0, and over its mover's
 * whole path. */
Bounds scene_instance_bounds(const Scene *scene, const SceneInstance *instance);
Bounds scene_instance_swept_bounds(const Scene *scene, const SceneInstance *instance);
