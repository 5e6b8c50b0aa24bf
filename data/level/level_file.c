#include "data/level/level_file.h"

#include <stdbool.h>

#include "data/math/hash.h"

static const char CUT_OFF[] = "the file is cut off; copy or bake it again";
static const char GARBLED[] = "the file is garbled; copy or bake it again";

static bool starts_as(const char *bytes, const char *tag, size_t size)
{
    for (size_t i = 0; i < size && i < KIN_TAG_SIZE; i++)
        if (bytes[i] != tag[i])
            return false;
    return true;
}

static const char *check_header(const KinHeader *header, size_t size)
{
    if (size == 0)
        return "the file is empty";
    if (!starts_as((const char *)header, KIN_MAGIC, size))
        return "not a .kin file";
    if (size < sizeof *header)
        return CUT_OFF;
    if (header->version > KIN_VERSION)
        return "baked by a newer version of kinlamp; update kinlamp, or bake it again";
    if (header->version == 0)
        return GARBLED;
    uint64_t end = kin_directory_size(header->chunk_count);
    if (end > size)
        return CUT_OFF;
    if (header->checksum != hash_bytes(0, header->chunks, (size_t)end - sizeof *header))
        return GARBLED;
    return NULL;
}

const char *kin_check_directory(const void *file, size_t size)
{
    const KinHeader *header = file;
    const char *fault = check_header(header, size);
    if (fault)
        return fault;
    size_t offset = (size_t)kin_directory_size(header->chunk_count);
    for (uint32_t i = 0; i < header->chunk_count; i++) {
        uint64_t length = kin_chunk_size(&header->chunks[i]);
        if (length > size - offset)
            return CUT_OFF;
        offset += (size_t)length;
    }
    return offset == size ? NULL : GARBLED;
}

const char *kin_check_chunks(const void *file)
{
    const KinHeader *header = file;
    const char *items = (const char *)file + kin_directory_size(header->chunk_count);
    for (uint32_t i = 0; i < header->chunk_count; i++) {
        const KinChunk *chunk = &header->chunks[i];
        if (chunk->checksum != hash_bytes(0, items, (size_t)kin_chunk_size(chunk)))
            return GARBLED;
        items += kin_chunk_size(chunk);
    }
    return NULL;
}

KinTable kin_find(const void *file, const char *tag)
{
    const KinHeader *header = file;
    const char *items = (const char *)file + kin_directory_size(header->chunk_count);
    for (uint32_t i = 0; i < header->chunk_count; i++) {
        const KinChunk *chunk = &header->chunks[i];
        if (starts_as(chunk->tag, tag, KIN_TAG_SIZE))
            return (KinTable){items, chunk->item_size, chunk->count};
        items += kin_chunk_size(chunk);
    }
    return (KinTable){0};
}
