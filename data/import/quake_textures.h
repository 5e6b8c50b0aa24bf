/* Brings the textures that a Quake level uses into the scene: from the level's own file,
 * from its WADs, or from images. */
#pragma once

#include "data/import/entity.h"
#include "data/import/quake_palette.h"
#include "data/import/search.h"
#include "data/import/wad.h"

enum {
    WAD_LIMIT = 256,
    TEXTURE_LIMIT = 4096,
    TEXEL_MILLION_LIMIT = 64, /* of all textures together */
};

typedef struct LoadedTexture {
    char *key;         /* its name */
    int index;         /* in the scene */
    double stretch[2]; /* the scene's texels for each of the file's */
} LoadedTexture;

typedef struct QuakeTextures {
    Scene *scene;
    const Search *search;
    QuakePalette palette;
    bool palette_overrides; /* it is the level's own, and goes before any in a WAD */
    const Entity *world;
    Wad *embedded;         /* a compiled level's own, or NULL */
    Wad *wads;             /* in the order they are searched */
    bool has_searched;     /* for the WADs and folders that only a missing texture calls for */
    char **folders;        /* of images */
    LoadedTexture *loaded; /* an stb_ds map */
    long texel_count;
    const char **missing; /* borrowed from the caller */
} QuakeTextures;

/* Opens the WADs that `world` names, unless it has `embedded` textures. Close it even after an
 * error. */
bool quake_textures_open(QuakeTextures *textures, Scene *scene, const Entity *world,
                         const Search *search, Wad *embedded);
void quake_textures_close(QuakeTextures *textures);

/* Gives `side`, which has its mapping, the texture of that name in lower case, or a stand-in. */
bool quake_textures_apply(QuakeTextures *textures, SceneSide *side, const char *name);

/* Makes the scene's sky from the texture `sky`, which may be NULL, and warns of what was missing.
 */
void quake_textures_finish(QuakeTextures *textures, const char *sky);
