#include "data/import/files/pak.h"

#include <ctype.h>
#include <string.h>

typedef struct PakHeader {
    char magic[4];
    uint32_t directory, directory_size;
} PakHeader;

typedef struct PakEntry {
    char name[PAK_NAME_SIZE];
    uint32_t offset, size;
} PakEntry;

static bool read_entry(const FileBytes *pak, int index, PakEntry *entry)
{
    PakHeader header;
    return file_read(pak, 0, &header, sizeof header) &&
           (size_t)index < header.directory_size / sizeof *entry &&
           file_read(pak, header.directory + (uint64_t)index * sizeof *entry, entry, sizeof *entry);
}

const char *pak_check(const FileBytes *pak)
{
    static const char CUT_OFF[] = "the archive is cut off; copy it again";
    PakHeader header;
    if (!file_read(pak, 0, &header, sizeof header) || memcmp(header.magic, "PACK", 4) != 0)
        return "not a Quake PAK file";
    _Static_assert(PAK_MEMBER_LIMIT == 65536, "the message states the limit");
    if (header.directory_size / sizeof(PakEntry) > PAK_MEMBER_LIMIT)
        return "past the limit of 65536 files in an archive";
    if (!file_holds(pak, header.directory, header.directory_size))
        return CUT_OFF;
    PakEntry entry;
    for (int i = 0; read_entry(pak, i, &entry); i++)
        if (!file_holds(pak, entry.offset, entry.size))
            return CUT_OFF;
    return NULL;
}

bool pak_member(const FileBytes *pak, int index, PakMember *member)
{
    PakEntry entry;
    if (!read_entry(pak, index, &entry))
        return false;
    *member = (PakMember){.file = {pak->bytes + entry.offset, entry.size}};
    for (int i = 0; i < PAK_NAME_SIZE; i++)
        member->name[i] = entry.name[i] == '\\' ? '/' : (char)tolower((uint8_t)entry.name[i]);
    return true;
}

FileBytes pak_find(const FileBytes *pak, const char *name)
{
    PakMember member;
    for (int i = 0; pak_member(pak, i, &member); i++)
        if (strcasecmp(member.name, name) == 0)
            return member.file;
    return (FileBytes){0};
}
