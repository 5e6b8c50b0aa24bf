#include "data/level/level_file.h"

#include "data/level/level_check.h"
#include "data/math/hash.h"

static const char CUT_OFF[] = "the file is cut off; copy or bake it again";
static const char GARBLED[] = "the file is garbled; copy or bake it again";
static const char OUTDATED[] = "baked by another version of kinlamp; bake it again";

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
    if (header->version < KIN_VERSION)
        return OUTDATED;
    uint64_t end = kin_directory_size(header->chunk_count);
    if (end > size)
        return CUT_OFF;
    if (header->checksum != hash_bytes(0, header->chunks, (size_t)end - sizeof *header))
        return GARBLED;
    return NULL;
}

static const char *check_chunks(const KinHeader *header, size_t size)
{
    size_t offset = (size_t)kin_directory_size(header->chunk_count);
    for (uint32_t i = 0; i < header->chunk_count; i++) {
        const KinChunk *chunk = &header->chunks[i];
        uint64_t length = kin_chunk_size(chunk);
        if (length > size - offset)
            return CUT_OFF;
        if (chunk->checksum != hash_bytes(0, (const char *)header + offset, (size_t)length))
            return GARBLED;
        offset += (size_t)length;
    }
    return offset == size ? NULL : GARBLED;
}

const void *kin_find(const void *file, const char *tag, size_t item_size, uint32_t *count)
{
    const KinHeader *header = file;
    const char *items = (const char *)file + kin_directory_size(header->chunk_count);
    for (uint32_t i = 0; i < header->chunk_count; i++) {
        const KinChunk *chunk = &header->chunks[i];
        if (starts_as(chunk->tag, tag, KIN_TAG_SIZE) && chunk->item_size == item_size) {
            *count = chunk->count;
            return items;
        }
        items += kin_chunk_size(chunk);
    }
    return NULL;
}

const char *level_open(Level *level, const void *file, size_t size)
{
    const char *fault = check_header(file, size);
    fault = fault ? fault : check_chunks(file, size);
    if (fault)
        return fault;

    bool complete = true;
#define FIND_TABLE(tag, Item, name, length)                          \
    level->name = kin_find(file, tag, sizeof(Item), &level->length); \
    complete &= level->name != NULL;
    LEVEL_TABLES(FIND_TABLE)
    return complete ? level_check(level) : OUTDATED;
}
