/* Textures that are image files, in the folders where TrenchBroom and the compilers keep them. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/search/search.h"

/* Those that exist, in order, as an array of strings to be freed. */
char **loose_textures_folders(const FileSearch *search, const Entity *world);

bool loose_textures_find(const FileSearch *search, char **folders, const char *name,
                         char found[PATH_MAX]);
