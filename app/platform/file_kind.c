#include "app/platform/file_kind.h"

#include <stdbool.h>
#include <stdint.h>

#include "data/base/magic.h"

const char FILE_IS_INPUT[] = "this command reads that file; choose another name";

static bool starts_with(const void *head, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(head, magic, strlen(magic)) == 0;
}

/* A PCX file starts with ZSoft's mark, a version up to 5, and 1 for run-length encoding. */
static bool is_pcx(const uint8_t *head, size_t size)
{
    return size >= 3 && head[0] == 10 && head[1] <= 5 && head[2] == 1;
}

FileKind file_kind(const void *head, size_t size)
{
    static const struct {
        const char *magic;
        FileKind kind;
    } MAGICS[] = {
        {"\x89PNG\r\n", FILE_PNG},
        {"P6\n", FILE_PPM},
        {"P6 ", FILE_PPM},
        {KIN_MAGIC, FILE_LEVEL},
        {REPLAY_MAGIC " ", FILE_REPLAY},
        {"\xEF\xBB\xBF" REPLAY_MAGIC " ", FILE_REPLAY},
        {POINT_FILE_MAGIC, FILE_POINTS},
    };
    for (size_t i = 0; i < sizeof MAGICS / sizeof *MAGICS; i++)
        if (starts_with(head, size, MAGICS[i].magic))
            return MAGICS[i].kind;
    return is_pcx(head, size) ? FILE_PCX : FILE_OTHER;
}

const char *file_kind_refusal(FileKind kind, const void *head, size_t size)
{
#define REFUSAL(noun) "a file of that name is there, and is not " noun "; choose another name"
    static const char *const REFUSALS[] = {
        [FILE_PNG] = REFUSAL("a PNG picture"),   [FILE_PPM] = REFUSAL("a PPM picture"),
        [FILE_PCX] = REFUSAL("a PCX picture"),   [FILE_LEVEL] = REFUSAL("a baked level"),
        [FILE_REPLAY] = REFUSAL("a replay"),     [FILE_POINTS] = REFUSAL("kinlamp's point file"),
        [FILE_OTHER] = REFUSAL("kinlamp's own"),
    };
    return size == 0 || (kind != FILE_OTHER && file_kind(head, size) == kind) ? NULL
                                                                              : REFUSALS[kind];
}
