/* The .kin container: a header, a directory of chunks, then the chunks in that order. The
 * directory and every chunk are padded with zeros to KIN_ALIGNMENT. See docs/kin-format.md. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "data/base/magic.h"

/* The tag of an optional chunk that tells the cache of bakes which files a level was made from. */
#define KIN_INPUTS_TAG "FROM"

enum {
    KIN_VERSION = 2, /* goes up with each release that adds a table or a field */
    KIN_TAG_SIZE = 4,
    KIN_ALIGNMENT = 64,
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "tables are used as they are stored");

/* An entry of the directory. */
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

/* The bytes in the header and the directory, and so the offset of the first chunk. */
static inline uint64_t kin_directory_size(uint32_t chunk_count)
{
    return kin_padded(sizeof(KinHeader) + (uint64_t)chunk_count * sizeof(KinChunk));
}

static inline uint64_t kin_chunk_size(const KinChunk *chunk)
{
    return kin_padded((uint64_t)chunk->item_size * chunk->count);
}

/* Both return NULL, or what is wrong. kin_check_directory() is quick, and shows that every chunk
 * lies inside the file. kin_check_chunks() follows it, and checksums every byte. */
const char *kin_check_directory(const void *file, size_t size);
const char *kin_check_chunks(const void *file);

/* A chunk's items. All zero if the file has no such chunk. */
typedef struct KinTable {
    const void *items;
    uint32_t item_size, count;
} KinTable;

/* Finds a chunk by its tag, in a file that has passed kin_check_directory(). */
KinTable kin_find(const void *file, const char *tag);
