#include "data/import/quake/textures/wad.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/base/array.h"

void wad_name(char name[WAD_NAME_SIZE + 1], const char stored[WAD_NAME_SIZE])
{
    for (int i = 0; i < WAD_NAME_SIZE; i++)
        name[i] = (char)tolower((unsigned char)stored[i]);
    name[WAD_NAME_SIZE] = '\0';
}

static const char *read_directory(Wad *wad)
{
    WadHeader header = {0};
    file_read(&wad->file, 0, &header, sizeof header);
    wad->has_texture_palettes = memcmp(header.magic, "WAD3", 4) == 0;
    if (!wad->has_texture_palettes && memcmp(header.magic, "WAD2", 4) != 0)
        return "not a WAD2 or WAD3 file";
    _Static_assert(WAD_LUMP_LIMIT == 65536, "the message states the limit");
    if (header.lump_count > WAD_LUMP_LIMIT)
        return "past the limit of 65536 textures in a WAD";
    sh_new_arena(wad->textures);
    for (uint64_t i = 0; i < header.lump_count; i++) {
        WadLump lump;
        if (!file_read(&wad->file, header.directory + i * sizeof lump, &lump, sizeof lump))
            return "the file is cut off";
        char name[WAD_NAME_SIZE + 1];
        wad_name(name, lump.name);
        if (lump.type == (wad->has_texture_palettes ? WAD3_TEXTURE : WAD_TEXTURE) &&
            !lump.compression)
            shput(wad->textures, name, lump.offset);
        if (lump.type == WAD_PALETTE && lump.stored_size == sizeof *wad->palette &&
            file_holds(&wad->file, lump.offset, lump.stored_size))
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

static const char *find_colours(const FileBytes *file, uint64_t last_mip, MipTexture *mip)
{
    enum { SHRINK = 1 << (WAD_MIP_COUNT - 1) };
    uint64_t start = last_mip + (uint64_t)(mip->width / SHRINK) * (mip->height / SHRINK);
    WadColourCount count;
    if (!file_read(file, start, &count, sizeof count) ||
        !file_holds(file, start + sizeof count, count * sizeof(Rgb)))
        return "has no palette in the file";
    mip->colours = (const Rgb *)(file->bytes + start + sizeof count);
    mip->colour_count = count;
    return NULL;
}

const char *wad_mip_texture(const Wad *wad, uint32_t offset, MipTexture *mip)
{
    const FileBytes *file = &wad->file;
    WadTexture header;
    if (!file_read(file, offset, &header, sizeof header))
        return "lies outside the file";
    _Static_assert(TEXTURE_SIZE_LIMIT == 4096, "the message states the limit");
    if (header.width - 1 >= TEXTURE_SIZE_LIMIT || header.height - 1 >= TEXTURE_SIZE_LIMIT)
        return "is not 1 to 4096 texels a side";
    uint64_t start = (uint64_t)offset + header.mips[0];
    if (header.mips[0] < sizeof header ||
        !file_holds(file, start, (uint64_t)header.width * header.height))
        return "has no texels in the file";
    *mip = (MipTexture){file->bytes + start, (int)header.width, (int)header.height, NULL, 0};
    uint64_t last_mip = (uint64_t)offset + header.mips[WAD_MIP_COUNT - 1];
    return wad->has_texture_palettes ? find_colours(file, last_mip, mip) : NULL;
}
