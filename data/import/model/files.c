#include "data/import/model/files.h"

#include <ctype.h>
#include <string.h>

#include "data/import/file_bytes.h"

typedef struct OpenFile {
    struct aiFile handle; /* first, so that either points to the other */
    FileBytes file;
    const uint8_t *bytes; /* past any UTF-8 mark */
    size_t size, at;
} OpenFile;

bool model_files_find(const Search *search, const char *name, char found[PATH_MAX])
{
    if (search_tails(search, name, found))
        return true;
    char decoded[PATH_MAX] = "";
    for (int i = 0; *name && i < PATH_MAX - 1; i++) {
        const unsigned char *at = (const unsigned char *)name;
        bool is_escape = at[0] == '%' && isxdigit(at[1]) && isxdigit(at[2]);
        decoded[i] = (char)(is_escape ? strtol((char[]){name[1], name[2], 0}, NULL, 16) : *name);
        name += is_escape ? 3 : 1;
    }
    return search_tails(search, decoded, found);
}

static size_t read_items(struct aiFile *handle, char *items, size_t size, size_t count)
{
    OpenFile *open = (OpenFile *)handle;
    size_t left = size ? (open->size - open->at) / size : 0;
    count = count < left ? count : left;
    if (count)
        memcpy(items, open->bytes + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t tell(struct aiFile *handle)
{
    return ((OpenFile *)handle)->at;
}

static size_t size_of(struct aiFile *handle)
{
    return ((OpenFile *)handle)->size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    OpenFile *open = (OpenFile *)handle;
    offset += origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? open->at : open->size;
    if (offset > open->size)
        return aiReturn_FAILURE;
    open->at = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    char found[PATH_MAX];
    FileBytes file;
    if (mode[0] != 'r' || !model_files_find((const Search *)io->UserData, name, found) ||
        file_open(&file, found))
        return NULL;
    bool is_marked = !file_has_extension(found, ".bin") &&
                     strncmp((const char *)file.bytes, MARK, strlen(MARK)) == 0;
    size_t skipped = is_marked ? strlen(MARK) : 0;
    OpenFile *open = malloc(sizeof *open);
    *open = (OpenFile){.handle = {.ReadProc = read_items,
                                  .TellProc = tell,
                                  .FileSizeProc = size_of,
                                  .SeekProc = seek},
                       .file = file,
                       .bytes = file.bytes + skipped,
                       .size = file.size - skipped};
    return &open->handle;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle)
{
    (void)io;
    file_close(&((OpenFile *)handle)->file);
    free(handle);
}

struct aiFileIO model_files_io(const Search *search)
{
    return (struct aiFileIO){open_file, close_file, (aiUserData)search};
}
