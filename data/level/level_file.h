/* The .kin container: a header, a directory of chunks, then the chunks in that order. The
 * directory and every chunk are padded with zeros to KIN_ALIGNMENT. See docs/kin-format.md. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "data/base/magic.h"

/* An optional chunk, by which the player's cache knows what a level was baked from. */
#define KIN_INPUTS_TAG "FROM"

enum {
    KIN_VERSION = 2, /* goes up with each release that adds a table or a field */
    KIN_TAG_SIZE = 4,
    KIN_ALIGNMENT = 64,
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "tables are used as they are stored");

typedef struct KinChunk {
    char tag[KIN_TAG_SIZE];
    uint32_t item_size, count;
    uint32_t checksum; /* of its items and padding */
} KinChunk;

typedef struct KinHeader {
    char magic[KIN_TAG_SIZE];
    uint32_t version;
    uint32_t chunk_count;
    uint32_t checksum; /* of the directory and its padding */
    KinChunk chunks[];
} KinHeader;

static inline uint64_t kin_padded(uint64_t size)
{
    return size + -size % KIN_ALIGNMENT;
}

/* With the header, and so where the first chunk starts. */
static inline uint64_t kin_directory_size(uint32_t chunk_count)
{
    return kin_padded(sizeof(KinHeader) + (uint64_t)chunk_count * sizeof(KinChunk));
}

static inline uint64_t kin_chunk_size(const KinChunk *chunk)
{
    return kin_padded((uint64_t)chunk->item_size * chunk->count);
}

/* Each returns NULL, or what is wrong. The first is quick, and shows that every chunk lies inside
 * the file. The second follows it, and reads every byte. */
const char *kin_check_directory(const void *file, size_t size);
const char *kin_check_chunks(const void *file);

/* A chunk's items. All zero if the file has no such chunk. */
typedef struct KinTable {
    const void *items;
    uint32_t item_size, count;
} KinTable;

/* `file` has passed kin_check_directory(). */
KinTable kin_find(const void *file, const char *tag);
