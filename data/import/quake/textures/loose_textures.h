/* Textures that are image files, in the folders where TrenchBroom and the compilers keep them. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/search/search.h"

/* The texture folders that exist, in search order. The caller frees the stb_ds array and its
 * strings. */
char **loose_textures_folders(const FileSearch *search, const Entity *world);

bool loose_textures_find(const FileSearch *search, char **folders, const char *name,
                         char found[PATH_MAX]);
