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
    char *key;         /* the texture's name */
    int index;         /* its index in the scene, which is also its index in this map */
    int width, height; /* its size in its file, which mappings use until quake_textures_finish() */
} LoadedTexture;

typedef struct QuakeTextures {
    Scene *scene;
    const FileSearch *search;
    QuakePalette palette;
    bool palette_overrides; /* `palette` is from a palette.lmp, which overrides any in a WAD */
    const Entity *world;
    Wad *embedded;     /* a compiled level's own textures, or NULL */
    Wad *wads;         /* in the order they are searched */
    bool has_searched; /* the search has been widened, which happens at the first missing texture */
    char **folders;    /* where image files are looked for */
    LoadedTexture *loaded; /* an stb_ds map */
    TextureBudget budget;
    const char *sky; /* the name of the first sky texture, borrowed from the caller; or NULL */
    NameList missing;
    int sky_line, first_missing_line;
} QuakeTextures;

/* Opens the WADs that `world` names, unless there are `embedded` textures. Close `textures` even
 * after an error. */
bool quake_textures_open(QuakeTextures *textures, Scene *scene, const Entity *world,
                         const FileSearch *search, Wad *embedded);
void quake_textures_close(QuakeTextures *textures);

/* Gives `side` the texture called `name`, which is in lower case, or a placeholder. `line` is the
 * side's line in the source. */
bool quake_textures_apply(QuakeTextures *textures, SceneSide *side, const char *name, int line);

/* The first sky texture becomes the level's sky. */
void quake_textures_apply_sky(QuakeTextures *textures, const char *name, int line);

/* Fits the mappings of the scene's sides to the sizes that the textures ended with, makes the sky,
 * and warns of what was missing or reduced. */
bool quake_textures_finish(QuakeTextures *textures);
