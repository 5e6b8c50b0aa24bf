/* WAD2 files: Quake's collections of textures. */
#pragma once

#include "data/import/file_bytes.h"
#include "data/import/quake_palette.h"

/* The largest mip of a texture: indices into a palette, row by row. */
typedef struct Picture {
    const uint8_t *indices;
    int width, height;
} Picture;

typedef struct WadEntry {
    char *key;      /* its name, in lower case */
    uint32_t value; /* where it is in the file */
} WadEntry;

typedef struct Wad {
    char *path;
    FileBytes file;
    WadEntry *textures;          /* an stb_ds map */
    const QuakePalette *palette; /* NULL if it carries none */
} Wad;

/* Returns NULL, or what is wrong. */
const char *wad_open(Wad *wad, const char *path);
void wad_close(Wad *wad);

/* Points `picture` at the texture that starts at `offset`, in a WAD or a BSP file.
 * Returns NULL, or what is wrong. */
const char *wad_picture(const FileBytes *file, uint32_t offset, Picture *picture);
