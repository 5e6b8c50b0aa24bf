/* Reads texture WADs: Quake's WAD2 files, and Half-Life's WAD3. */
#pragma once

#include "data/import/files/file_bytes.h"
#include "data/import/quake/textures/palette.h"
#include "data/import/quake/textures/wad_format.h"

enum { WAD_LUMP_LIMIT = 65536 };

/* The largest mip of a texture: indices into a palette, row by row. */
typedef struct MipTexture {
    const uint8_t *indices;
    int width, height;
    const Rgb *colours; /* its own palette, or NULL */
    int colour_count;
} MipTexture;

typedef struct WadEntry {
    char *key;      /* the texture's name, in lower case */
    uint32_t value; /* its offset in the file */
} WadEntry;

typedef struct Wad {
    char *path;
    FileBytes file;
    WadEntry *textures;          /* an stb_ds map */
    const QuakePalette *palette; /* NULL if it carries none */
    bool has_texture_palettes;   /* each texture has a palette of its own, as in WAD3 */
} Wad;

/* Returns NULL, or an error message. */
const char *wad_open(Wad *wad, const char *path);
void wad_close(Wad *wad);

/* Converts a stored name to a string in lower case. */
void wad_name(char name[WAD_NAME_SIZE + 1], const char stored[WAD_NAME_SIZE]);

/* Points `mip` at the texture that starts at `offset`. Returns NULL, or an error message. */
const char *wad_mip_texture(const Wad *wad, uint32_t offset, MipTexture *mip);
