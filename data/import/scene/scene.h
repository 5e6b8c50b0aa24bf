/* What every importer yields and the baker takes. Its arrays are stb_ds arrays, and it owns all
 * that it points to. Every coordinate is within LEVEL_EXTENT, wherever a mover has travelled. */
#pragma once

#include "data/import/base/array.h"
#include "data/import/geometry/polygon.h"
#include "data/import/report/report.h"
#include "data/import/scene/mesh.h"
#include "data/import/scene/scene_lamps.h"
#include "data/import/scene/scene_triggers.h"
#include "data/level/level.h"

typedef enum TexelKind { TEXEL_PLAIN, TEXEL_GLOWING, TEXEL_CLEAR } TexelKind;

typedef struct SceneTexel {
    Rgb colour;   /* sRGB */
    uint8_t kind; /* a TexelKind */
} SceneTexel;

typedef struct SceneTexture {
    char *name;
    int width, height;  /* multiples of TEXTURE_GRAIN, up to TEXTURE_SIZE_LIMIT */
    SceneTexel *texels; /* row by row */
    TextureMotion motion;
    int next; /* the next frame, of a ring; or a sky's front layer, or itself. It has the same size
               */
    double frame_seconds;
    int alternate;       /* as in a Texture; it has the same size */
    double transparency; /* how much a liquid of it can be seen through, from 0 to 1 */
} SceneTexture;

typedef enum SideKind {
    SIDE_KIND_LIT,
    SIDE_KIND_UNSHADED,
    SIDE_KIND_SKY,
    SIDE_KIND_HIDDEN
} SideKind;

typedef struct SceneSide {
    Linear plane;      /* faces outward */
    Polygon polygon;   /* never empty */
    Linear mapping[2]; /* position to texels across and down; independent within the plane */
    int texture;       /* valid if it is lit or unshaded */
    SideKind kind;
    int stored_lightmap; /* 1 more than its index in the scene's `stored_lightmaps`, or 0 */
    SectorLight sector_light;
} SceneSide;

typedef enum BrushRole {
    ROLE_STRUCTURE, /* solid; divides the world into cells, and seals it */
    ROLE_DETAIL,    /* solid; hangs inside cells */
    ROLE_FENCE,     /* solid, but can be seen through, so it hides nothing behind it */
    ROLE_SLAB,      /* solid; a thin slab behind a face of a model, which hides no other */
    ROLE_DECOR,     /* seen but not felt */
    ROLE_LIQUID,    /* seen from both sides, and not solid */
    ROLE_CLIP,      /* felt but not seen */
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

/* A brush entity, with at least one brush. See Mover. Only the actions of triggers move it. */
typedef struct SceneMover {
    char *name; /* or NULL */
    MoverKind kind;
    Point travel;
    ScenePathPoint *path_points; /* mover position goes by the length of the way through them */
    double start;
    bool alternates;
    double transmission; /* of glass, from 0 to 1 */
    Point tint;          /* of glass, from 0 to 1 */
} SceneMover;

/* See Stop. */
typedef struct SceneStop {
    Point eye;
    double yaw, pitch, speed, wait;
    char *caption, *command;
    bool looks_ahead, is_cut_to;
} SceneStop;

/* The player's size. If it is all 0, it is DEFAULT_BODY_SHAPE. */
typedef struct SceneBodyShape {
    double width, height, eye, step; /* the eye is measured from the feet */
} SceneBodyShape;

#define DEFAULT_BODY_SHAPE ((SceneBodyShape){32, 56, 46, 18})

typedef struct Scene {
    char *path;  /* of the source, for messages */
    char *title; /* or NULL */
    SceneTexture *textures;
    SceneBrush *brushes;
    SceneMover *movers;
    SceneSide *dividers; /* unseen; cells are cut along them, which keeps apart movers that nest */
    SceneMaster *masters;
    SceneInstance *instances;
    SceneTrigger *triggers;
    SceneStop *stops;
    SceneLamp *lamps;
    SceneLighting lighting;
    StoredLightmap *stored_lightmaps; /* if there are any, no light is traced */
    Rgb *stored_samples;
    ScenePathLamp *path_lamps;
    SceneAtmosphere atmosphere;
    int sky_texture;     /* for the sky dome; always valid */
    int panorama_width;  /* if not 0, that is a panorama with so many texels round its horizon */
    bool sky_is_skyline; /* the panorama has its horizon near the bottom, not in the middle */
    bool is_tall;        /* as in a LevelHeader */
    Point start;         /* of the eye */
    double start_yaw;
    SceneBodyShape body;
    double gravity; /* as in a LevelHeader, or 0 for the usual */
    Point
        *flood_origins; /* where things stand; if one has a way out to the void, the level leaks */
    bool is_open_air;   /* it is meant to leak */
} Scene;

void scene_free(Scene *scene);
void scene_brush_free(SceneBrush *brush);

/* Whether `point` is in the brush or on it. */
bool scene_brush_contains(const SceneBrush *brush, Point point);

/* The length of a mover's way as far as a bend. The one after its last is the end. */
double scene_mover_distance(const SceneMover *mover, int path_point);

/* Where it is at a mover position from 0 to 1, as mover_offset() gives it. */
Point scene_mover_offset(const SceneMover *mover, double mover_position);

/* The box around all the places where it can stand, if it fills `bounds` where it is stored. */
Bounds scene_mover_swept_bounds(const SceneMover *mover, Bounds bounds);

/* Makes the tour a circle round `bounds`, from the side of the start. */
void scene_add_orbit(Scene *scene, const Bounds *bounds);

/* Whether all of `bounds` is within LEVEL_EXTENT. */
bool scene_bounds_fit(const Bounds *bounds);

/* Whether it or a parent spins, or faces the eye. */
bool scene_instance_turns(const Scene *scene, const SceneInstance *instance);
bool scene_instance_is_still(const Scene *scene, const SceneInstance *instance);
bool scene_instance_casts_shadow(const Scene *scene, const SceneInstance *instance);

/* What holds it however it turns: while its mover is at the start, and wherever that goes. */
Bounds scene_instance_bounds(const Scene *scene, const SceneInstance *instance);
Bounds scene_instance_swept_bounds(const Scene *scene, const SceneInstance *instance);
