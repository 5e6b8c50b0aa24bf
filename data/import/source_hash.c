#include "data/import/source_hash.h"

#include <ctype.h>
#include <string.h>

#include "data/import/files/archive.h"
#include "data/import/files/file_bytes.h"
#include "data/import/report/report.h"
#include "data/math/hash.h"

static uint32_t hash_contents(const FileBytes *file)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    const char *text = (const char *)file->bytes;
    if (strlen(text) < file->size)
        return hash_bytes(0, file->bytes, file->size);
    uint32_t hash = 0;
    for (text += strncmp(text, MARK, strlen(MARK)) == 0 ? strlen(MARK) : 0; *text; text++)
        if ((uint8_t)*text > ' ')
            hash = hash_word(hash, (uint8_t)*text);
    return hash;
}

uint32_t source_hash(const char *path, const ImportOptions *options)
{
    FileBytes file;
    if (file_open(&file, path))
        return 0;
    uint32_t hash = hash_contents(&file);
    char level[ARCHIVE_NAME_SIZE], cause[REPORT_LINE_SIZE];
    if (archive_choose(&file, options->map, level, cause, sizeof cause))
        for (const char *letter = level; *letter; letter++)
            hash = hash_word(hash, (uint32_t)toupper((uint8_t)*letter));
    file_close(&file);
    hash =
        hash_word(hash_bytes(hash, &options->scale, sizeof options->scale), (uint8_t)options->up);
    return hash ? hash : 1;
}
