/* Brings the textures that a Quake level uses into the scene: from the level's own file,
 * from its WADs, or from images. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/quake/textures/palette.h"
#include "data/import/quake/textures/wad.h"
#include "data/import/report/name_list.h"
#include "data/import/search/search.h"
#include "data/import/textures/texture_budget.h"

enum {
    QUAKE_WAD_LIMIT = 256,
    QUAKE_TEXTURE_LIMIT = 4096,
};

typedef struct LoadedTexture {
    char *key;         /* its name */
    int index;         /* in the scene, and in this map */
    int width, height; /* in its file; a side's mapping counts these texels until the finish */
} LoadedTexture;

typedef struct QuakeTextures {
    Scene *scene;
    const FileSearch *search;
    QuakePalette palette;
    bool palette_overrides; /* it is the level's own, and goes before any in a WAD */
    const Entity *world;
    Wad *embedded;         /* a compiled level's own, or NULL */
    Wad *wads;             /* in the order they are searched */
    bool has_searched;     /* for the WADs and folders that only a missing texture calls for */
    char **folders;        /* of images */
    LoadedTexture *loaded; /* an stb_ds map */
    TextureBudget budget;
    const char *sky; /* the first that was applied, borrowed from the caller; or NULL */
    NameList missing;
    int sky_line, first_missing_line;
} QuakeTextures;

/* Opens the WADs that `world` names, unless it has `embedded` textures. Close it even after an
 * error. */
bool quake_textures_open(QuakeTextures *textures, Scene *scene, const Entity *world,
                         const FileSearch *search, Wad *embedded);
void quake_textures_close(QuakeTextures *textures);

/* Gives `side`, which is on that line of the source, the texture of that name in lower case, or a
 * stand-in. */
bool quake_textures_apply(QuakeTextures *textures, SceneSide *side, const char *name, int line);

/* The first sky texture becomes the level's sky. */
void quake_textures_apply_sky(QuakeTextures *textures, const char *name, int line);

/* Fits the mappings of the scene's sides to the sizes that the textures ended with, makes the sky,
 * and warns of what was missing or reduced. */
bool quake_textures_finish(QuakeTextures *textures);
