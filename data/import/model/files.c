#include "data/import/model/files.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

#include "data/import/file_bytes.h"

typedef struct OpenFile {
    struct aiFile handle; /* first, so that either points to the other */
    FileBytes file;
    char *converted;      /* its text as UTF-8, if it was UTF-16 */
    const uint8_t *bytes; /* past any byte order mark */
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

static void drop_byte_order_mark(OpenFile *open)
{
    const char *text = (const char *)open->bytes;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) {
        open->bytes += 3;
        open->size -= 3;
    } else if (strncmp(text, "\xFE\xFF", 2) == 0 || strncmp(text, "\xFF\xFE", 2) == 0) {
        size_t left = open->size, room = 2 * left;
        char *from = (char *)text, *to = open->converted = malloc(room);
        iconv_t converter = iconv_open("UTF-8", "UTF-16");
        iconv(converter, &from, &left, &to, &room);
        iconv_close(converter);
        open->bytes = (const uint8_t *)open->converted;
        open->size = to - open->converted;
    }
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    char found[PATH_MAX];
    FileBytes file;
    if (mode[0] != 'r' || !model_files_find((const Search *)io->UserData, name, found) ||
        file_open(&file, found))
        return NULL;
    OpenFile *open = malloc(sizeof *open);
    *open = (OpenFile){.handle = {.ReadProc = read_items,
                                  .TellProc = tell,
                                  .FileSizeProc = size_of,
                                  .SeekProc = seek},
                       .file = file,
                       .bytes = file.bytes,
                       .size = file.size};
    if (file_has_extension(found, ".obj") || file_has_extension(found, ".mtl") ||
        file_has_extension(found, ".gltf"))
        drop_byte_order_mark(open);
    return &open->handle;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle)
{
    (void)io;
    file_close(&((OpenFile *)handle)->file);
    free(((OpenFile *)handle)->converted);
    free(handle);
}

struct aiFileIO model_files_io(const Search *search)
{
    return (struct aiFileIO){open_file, close_file, (aiUserData)search};
}
