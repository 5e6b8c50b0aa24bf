/* Converts the flats and composite wall textures that a Doom level names into scene textures. */
#pragma once

#include "data/import/doom/map.h"
#include "data/import/doom/wads.h"

typedef enum DoomTextureKind {
    DOOM_TEXTURE_FLAT,
    DOOM_TEXTURE_WALL,
    DOOM_TEXTURE_MASKED, /* a wall texture whose gaps stay transparent */
    DOOM_TEXTURE_KIND_COUNT
} DoomTextureKind;

typedef struct DoomTexture {
    /* Index in the scene; the image may be tiled to reach a multiple of TEXTURE_GRAIN. */
    int texture;
    int height; /* texels in one vertical repeat */
} DoomTexture;

/* A texture that has been converted, as an entry of an stb_ds map. */
typedef struct CachedTexture {
    DoomName key;
    DoomTexture value;
    char **errors;    /* what is wrong with the texture, as an stb_ds array of messages */
    bool is_reported; /* the errors have been reported at a linedef or sector */
} CachedTexture;

typedef struct DoomTextures {
    Scene *scene;
    DoomWads *wads;
    Report *report;
    const Rgb *palette;
    DoomLumpEntry *definitions; /* the wall textures of TEXTURE1 and TEXTURE2, in the WAD's order */
    CachedTexture *made[DOOM_TEXTURE_KIND_COUNT];
    int64_t texels_left; /* texels that new textures may still have, in all */
    int64_t draw_budget; /* texels of patches that may still be drawn */
} DoomTextures;

DoomTextures doom_textures_create(Scene *scene, DoomWads *wads, Report *report);

/* Boom's deep water and translucent linedefs name colormaps in place of their front textures. This
 * blanks those names, so that they are not reported as missing textures. */
void doom_textures_drop_colormaps(DoomTextures *textures, DoomMap *map);

/* Converts a texture on first use, with all its frames if it is animated. A missing texture gets
 * the placeholder. */
DoomTexture doom_textures_get(DoomTextures *textures, DoomTextureKind kind, DoomName name);

/* Charges one more texture of this size to the limits. Returns false if they are exceeded. */
bool doom_textures_reserve(DoomTextures *textures, int width, int height);

/* Links the scene's textures from `first` on into an animation loop. Returns false if their sizes
 * differ. */
bool doom_textures_animate(DoomTextures *textures, int first, double frame_seconds);

/* Warns of each texture's errors at the linedefs and sectors that show it, and frees `textures`.
 * Returns false after reporting that a limit was exceeded. */
bool doom_textures_finish(DoomTextures *textures, const DoomMap *map, DoomWarnings *warnings);
