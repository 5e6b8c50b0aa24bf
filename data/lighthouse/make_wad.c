/* Writes the textures of the bundled levels, with their palette, as a WAD2 on standard output. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/base/array.h"
#include "data/import/quake/textures/wad_format.h"
#include "data/lighthouse/textures.h"

typedef struct WadWriter {
    uint8_t *bytes; /* all that follows the header */
    WadLump *lumps;
} WadWriter;

static void append(WadWriter *wad, const void *bytes, size_t size)
{
    memcpy(arraddnptr(wad->bytes, size), bytes, size);
}

static uint32_t next_offset(const WadWriter *wad)
{
    return sizeof(WadHeader) + COUNT(wad->bytes);
}

/* Adds a directory entry. The caller goes on to append the lump's `size` bytes. */
static void start_lump(WadWriter *wad, const char *name, uint8_t type, uint32_t size)
{
    WadLump lump = {.offset = next_offset(wad), .stored_size = size, .size = size, .type = type};
    snprintf(lump.name, sizeof lump.name, "%s", name);
    arrput(wad->lumps, lump);
}

/* The smaller mips are for editors alone, since the baker makes its own. */
static void add_texture(WadWriter *wad, const ProceduralTexture *texture)
{
    WadTexture header = {.width = texture->width, .height = texture->height};
    snprintf(header.name, sizeof header.name, "%s", texture->name);
    uint32_t size = sizeof header;
    for (int mip = 0; mip < WAD_MIP_COUNT; mip++) {
        header.mips[mip] = size;
        size += (header.width >> mip) * (header.height >> mip);
    }
    start_lump(wad, texture->name, WAD_TEXTURE, size);
    append(wad, &header, sizeof header);
    const int first = COUNT(wad->bytes), area = texture->width * texture->height;
    for (int i = 0; i < area; i++)
        arrput(wad->bytes, texture->index_at((TexelPosition){i % texture->width, i / texture->width,
                                                             texture->width, texture->height}));
    for (int step = 2; step < 1 << WAD_MIP_COUNT; step *= 2)
        for (int y = step / 2; y < texture->height; y += step)
            for (int x = step / 2; x < texture->width; x += step) {
                uint8_t index = wad->bytes[first + y * texture->width + x];
                arrput(wad->bytes, index);
            }
}

static void add_textures(WadWriter *wad, const ProceduralTexture *textures)
{
    for (const ProceduralTexture *texture = textures; texture->name; texture++)
        add_texture(wad, texture);
}

int main(void)
{
    WadWriter wad = {0};
    QuakePalette palette = lighthouse_palette();
    start_lump(&wad, "palette", WAD_PALETTE, sizeof palette);
    append(&wad, &palette, sizeof palette);
    add_textures(&wad, STONE_TEXTURES);
    add_textures(&wad, JOINERY_TEXTURES);
    add_textures(&wad, NATURE_TEXTURES);
    WadHeader header = {"WAD2", COUNT(wad.lumps), next_offset(&wad)};
    append(&wad, wad.lumps, header.lump_count * sizeof *wad.lumps);

    bool written = fwrite(&header, sizeof header, 1, stdout) == 1 &&
                   fwrite(wad.bytes, COUNT(wad.bytes), 1, stdout) == 1 && fflush(stdout) == 0;
    arrfree(wad.bytes);
    arrfree(wad.lumps);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
