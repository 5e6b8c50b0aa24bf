/* Turns the flats and composed wall textures that a level names into the scene's textures. */
#pragma once

#include "data/import/doom/map.h"
#include "data/import/doom/wads.h"

typedef enum DoomTextureKind {
    DOOM_TEXTURE_FLAT,
    DOOM_TEXTURE_WALL,
    DOOM_TEXTURE_MASKED, /* a wall texture whose gaps stay clear */
    DOOM_TEXTURE_KIND_COUNT
} DoomTextureKind;

typedef struct DoomTexture {
    int texture; /* in the scene, where it may be repeated to fill a whole grain */
    int height;  /* of one repeat */
} DoomTexture;

/* An entry of an stb_ds map. */
typedef struct CachedTexture {
    DoomName key;
    DoomTexture value;
    char **errors;    /* warnings about it, as an stb_ds array */
    bool is_reported; /* those have been given for a linedef or sector */
} CachedTexture;

typedef struct DoomTextures {
    Scene *scene;
    DoomWads *wads;
    Report *report;
    const Rgb *palette;
    DoomLumpEntry *definitions; /* of wall textures, in the WAD's order */
    CachedTexture *made[DOOM_TEXTURE_KIND_COUNT];
    int64_t texels_left; /* texels that may still be made */
    int64_t draw_budget; /* texels that may still be drawn into them */
} DoomTextures;

DoomTextures doom_textures_create(Scene *scene, DoomWads *wads, Report *report);

/* Boom's deep water and translucent lines name tables of colours where their front textures would
 * be. This makes those sides bare. */
void doom_textures_drop_colormaps(DoomTextures *textures, DoomMap *map);

/* What is missing gets a stand-in. One that is animated brings all its frames. */
DoomTexture doom_textures_get(DoomTextures *textures, DoomTextureKind kind, DoomName name);

/* Whether the scene has room for one more texture of this size, which is then counted. */
bool doom_textures_reserve(DoomTextures *textures, int width, int height);

/* Makes a ring of the scene's textures from `first` on, or returns false if their sizes differ. */
bool doom_textures_animate(DoomTextures *textures, int first, double frame_seconds);

/* Frees it, and warns of each fault at the linedefs and sectors that show it. Returns false after
 * reporting too many textures. */
bool doom_textures_finish(DoomTextures *textures, const DoomMap *map, DoomWarnings *warnings);
