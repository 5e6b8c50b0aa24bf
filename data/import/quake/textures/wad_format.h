/* The layout of WAD2 and WAD3 files. Numbers are little-endian, and nothing need be aligned. */
#pragma once

#include <stdint.h>

enum { WAD_NAME_SIZE = 16, WAD_MIP_COUNT = 4 };
enum { WAD_PALETTE = '@', WAD_TEXTURE = 'D', WAD3_TEXTURE = 'C' }; /* types of lump */

typedef struct WadHeader {
    char magic[4];
    uint32_t lump_count, directory;
} WadHeader;

typedef struct WadLump {
    uint32_t offset, stored_size, size;
    uint8_t type, compression, padding[2];
    char name[WAD_NAME_SIZE];
} WadLump;

typedef struct WadTexture {
    char name[WAD_NAME_SIZE];
    uint32_t width, height;
    uint32_t mips[WAD_MIP_COUNT]; /* offsets from the start of this header */
} WadTexture;

/* In WAD3 the last mip is followed by this count, and then by that many colours. */
typedef uint16_t WadColourCount;
