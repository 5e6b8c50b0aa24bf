#include "data/bake/kin_writer.h"

#include <stdlib.h>
#include <string.h>

#include "data/level/level_file.h"
#include "data/math/hash.h"

typedef struct ChunkSource {
    KinChunk chunk;
    const void *items;
} ChunkSource;

static void lay_out(uint8_t *bytes, const ChunkSource *tables, uint32_t count)
{
    KinHeader *header = (KinHeader *)bytes;
    *header = (KinHeader){.magic = KIN_MAGIC, .version = KIN_VERSION, .chunk_count = count};
    uint8_t *items = bytes + kin_directory_size(count);
    for (uint32_t i = 0; i < count; i++) {
        KinChunk *chunk = &header->chunks[i];
        *chunk = tables[i].chunk;
        if (chunk->count)
            memcpy(items, tables[i].items, (size_t)chunk->item_size * chunk->count);
        chunk->checksum = hash_bytes(0, items, kin_chunk_size(chunk));
        items += kin_chunk_size(chunk);
    }
    header->checksum = hash_bytes(0, header->chunks, kin_directory_size(count) - sizeof *header);
}

KinFile kin_write(const Level *level, const void *inputs, uint32_t inputs_size)
{
#define LIST_TABLE(tag, Item, name, length) {{tag, sizeof(Item), level->length, 0}, level->name},
    const ChunkSource tables[] = {
        LEVEL_TABLES(LIST_TABLE){{KIN_INPUTS_TAG, 1, inputs_size, 0}, inputs}
    };
    uint32_t count = sizeof tables / sizeof *tables - !inputs;

    KinFile file = {.size = kin_directory_size(count)};
    for (uint32_t i = 0; i < count; i++)
        file.size += kin_chunk_size(&tables[i].chunk);
    file.bytes = calloc(file.size, 1);
    if (file.bytes)
        lay_out(file.bytes, tables, count);
    return file;
}
