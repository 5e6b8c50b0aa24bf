#include "data/import/files/doom_directory.h"

#include <ctype.h>
#include <string.h>

typedef struct DoomWadHeader {
    char magic[4];
    uint32_t lump_count, directory;
} DoomWadHeader;

typedef struct DoomDirectoryEntry {
    uint32_t offset, size;
    char name[DOOM_NAME_SIZE];
} DoomDirectoryEntry;

DoomName doom_name(const char *letters)
{
    DoomName name = {0};
    for (int i = 0; i < DOOM_NAME_SIZE && letters[i]; i++)
        name.text[i] = (char)toupper((unsigned char)letters[i]);
    return name;
}

bool doom_name_is(DoomName name, const char *text)
{
    return strcmp(name.text, text) == 0;
}

static DoomWadHeader header_of(const FileBytes *file)
{
    DoomWadHeader header = {0};
    file_read(file, 0, &header, sizeof header);
    return header;
}

static DoomDirectoryEntry entry_at(const FileBytes *file, int index)
{
    DoomWadHeader header = header_of(file);
    DoomDirectoryEntry entry = {0};
    if ((uint32_t)index < header.lump_count)
        file_read(file, header.directory + (uint64_t)index * sizeof entry, &entry, sizeof entry);
    return entry;
}

const char *doom_directory_check(const FileBytes *file)
{
    DoomWadHeader header = header_of(file);
    if (memcmp(header.magic, "WAD", 3) == 0)
        return "this WAD holds only textures; name the .map file that uses it";
    if (!doom_directory_is_iwad(file) && memcmp(header.magic, "PWAD", 4) != 0)
        return "not a Doom WAD";
    _Static_assert(DOOM_LUMP_LIMIT == 65536, "the message states the limit");
    if (header.lump_count > DOOM_LUMP_LIMIT)
        return "it has more than 65536 lumps";
    if (!file_holds(file, header.directory,
                    (uint64_t)header.lump_count * sizeof(DoomDirectoryEntry)))
        return "its directory is past its end; the file may have been cut short";
    for (int i = 0; i < (int)header.lump_count; i++) {
        DoomDirectoryEntry entry = entry_at(file, i);
        if (entry.size && !file_holds(file, entry.offset, entry.size))
            return "a lump is past its end; the file is damaged";
    }
    return NULL;
}

bool doom_directory_is_iwad(const FileBytes *file)
{
    DoomWadHeader header = header_of(file);
    return memcmp(header.magic, "IWAD", 4) == 0;
}

int doom_directory_count(const FileBytes *file)
{
    return (int)header_of(file).lump_count;
}

DoomLump doom_directory_lump(const FileBytes *file, int index)
{
    DoomDirectoryEntry entry = entry_at(file, index);
    return (DoomLump){doom_name(entry.name),
                      {file->bytes + (entry.size ? entry.offset : 0), entry.size}};
}

bool doom_directory_begins_level(const FileBytes *file, int index)
{
    DoomName next = doom_directory_lump(file, index + 1).name;
    return doom_name_is(next, "THINGS") || doom_name_is(next, "TEXTMAP");
}
