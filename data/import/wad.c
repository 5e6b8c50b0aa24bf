#include "data/import/wad.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/array.h"
#include "data/import/wad_format.h"

static bool holds(const FileBytes *file, uint64_t offset, uint64_t size)
{
    return offset + size <= file->size;
}

static bool read_at(const FileBytes *file, uint64_t offset, void *item, size_t size)
{
    return holds(file, offset, size) && memcpy(item, file->bytes + offset, size);
}

static const char *read_directory(Wad *wad)
{
    WadHeader header;
    if (!read_at(&wad->file, 0, &header, sizeof header) || memcmp(header.magic, "WAD2", 4) != 0)
        return "not a WAD2 file";
    sh_new_arena(wad->textures);
    for (uint64_t i = 0; i < header.lump_count; i++) {
        WadLump lump;
        if (!read_at(&wad->file, header.directory + i * sizeof lump, &lump, sizeof lump))
            return "the file is cut off";
        char name[WAD_NAME_SIZE + 1] = "";
        for (int j = 0; j < WAD_NAME_SIZE; j++)
            name[j] = (char)tolower((unsigned char)lump.name[j]);
        if (lump.type == WAD_TEXTURE && !lump.compression)
            shput(wad->textures, name, lump.offset);
        if (lump.type == WAD_PALETTE && lump.stored_size == sizeof *wad->palette &&
            holds(&wad->file, lump.offset, lump.stored_size))
            wad->palette = (const QuakePalette *)(wad->file.bytes + lump.offset);
    }
    return NULL;
}

const char *wad_open(Wad *wad, const char *path)
{
    *wad = (Wad){.path = strdup(path)};
    const char *cause = file_open(&wad->file, path);
    cause = cause ? cause : read_directory(wad);
    if (cause)
        wad_close(wad);
    return cause;
}

void wad_close(Wad *wad)
{
    free(wad->path);
    shfree(wad->textures);
    file_close(&wad->file);
}

const char *wad_picture(const FileBytes *file, uint32_t offset, Picture *picture)
{
    WadTexture header;
    if (!read_at(file, offset, &header, sizeof header))
        return "lies outside the file";
    _Static_assert(TEXTURE_SIZE_LIMIT == 4096, "the message states the limit");
    if (header.width - 1 >= TEXTURE_SIZE_LIMIT || header.height - 1 >= TEXTURE_SIZE_LIMIT)
        return "is not 1 to 4096 texels a side";
    uint64_t start = (uint64_t)offset + header.mips[0];
    if (header.mips[0] < sizeof header ||
        !holds(file, start, (uint64_t)header.width * header.height))
        return "has no texels in the file";
    *picture = (Picture){file->bytes + start, (int)header.width, (int)header.height};
    return NULL;
}
