/* Rewrites a Wavefront OBJ and its MTL files in the one form that Assimp reads correctly. Assimp
 * silently skips indented lines and vertices that it cannot parse, so the warnings are given
 * here. */
#pragma once

#include <stddef.h>

#include "data/import/search/search.h"

/* A material that is used or defined, as an entry of an stb_ds map. */
typedef struct MaterialName {
    char *key;
    int first_use, use_count; /* the line of its first `usemtl`, and how many there are */
    bool is_defined;
} MaterialName;

/* What an OBJ and its MTL files share. The caller sets `search`, and zeroes the rest. */
typedef struct Wavefront {
    const FileSearch *search;
    MaterialName *materials;
    bool lacks_library;
} Wavefront;

/* These take the text of the file at `path`, and return the rewritten text as an stb_ds array. */
char *wavefront_normalise_obj(Wavefront *wavefront, const char *path, const char *text,
                              size_t size);
char *wavefront_normalise_mtl(Wavefront *wavefront, const char *path, const char *text,
                              size_t size);

/* Warns of the materials that the OBJ at `path` uses and no MTL file defines, and frees
 * `wavefront`. */
void wavefront_close(Wavefront *wavefront, const char *path);
