/* Rewrites an OBJ and its MTL files in the one form that Assimp reads right. Assimp skips indented
 * lines and vertices that it cannot parse without a word, so the warnings are given here. */
#pragma once

#include <stddef.h>

#include "data/import/search/search.h"

/* An entry of an stb_ds map. */
typedef struct MaterialName {
    char *key;
    int first_use, use_count; /* of `usemtl`: its first line, and how many there are */
    bool is_defined;
} MaterialName;

/* All zero, but for `search`. */
typedef struct Wavefront {
    const FileSearch *search;
    MaterialName *materials;
    bool lacks_library;
} Wavefront;

/* These take the text of the file at `path`, and return the tidy text as an stb_ds array. */
char *wavefront_normalise_obj(Wavefront *wavefront, const char *path, const char *text,
                              size_t size);
char *wavefront_normalise_mtl(Wavefront *wavefront, const char *path, const char *text,
                              size_t size);

/* Warns of the materials that the OBJ at `path` uses and no MTL file defines, and frees it. */
void wavefront_close(Wavefront *wavefront, const char *path);
