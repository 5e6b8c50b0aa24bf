#include "data/import/model/model_files.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

#include "data/import/base/array.h"

/* A file that Assimp has opened, as an entry of an stb_ds map. */
struct LoadedFile {
    char *key; /* its path */
    FileBytes mapped;
    char *rewritten;    /* an stb_ds array: its text, if that had to be changed */
    FileBytes contents; /* points into `mapped` or `rewritten` */
};

typedef struct OpenFile {
    struct aiFile handle; /* first, so that an aiFile pointer can be cast to an OpenFile */
    const uint8_t *bytes;
    size_t size, at;
} OpenFile;

bool model_files_find(const FileSearch *search, const char *name, char found[PATH_MAX])
{
    if (search_suffixes(search, name, found))
        return true;
    char decoded[PATH_MAX] = "";
    for (int i = 0; *name && i < PATH_MAX - 1; i++) {
        const unsigned char *at = (const unsigned char *)name;
        bool is_escape = at[0] == '%' && isxdigit(at[1]) && isxdigit(at[2]);
        decoded[i] = (char)(is_escape ? strtol((char[]){name[1], name[2], 0}, NULL, 16) : *name);
        name += is_escape ? 3 : 1;
    }
    return search_suffixes(search, decoded, found);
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

static void rewrite(struct LoadedFile *file, char *text)
{
    arrfree(file->rewritten);
    file->rewritten = text;
    file->contents = (FileBytes){(const uint8_t *)text, arrlenu(text)};
}

static void drop_byte_order_mark(struct LoadedFile *file)
{
    const char *text = (const char *)file->contents.bytes;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) {
        file->contents.bytes += 3;
        file->contents.size -= 3;
    } else if (strncmp(text, "\xFE\xFF", 2) == 0 || strncmp(text, "\xFF\xFE", 2) == 0) {
        size_t left = file->contents.size, room = 2 * left;
        char *from = (char *)text, *converted = NULL, *to = arraddnptr(converted, room);
        iconv_t converter = iconv_open("UTF-8", "UTF-16");
        iconv(converter, &from, &left, &to, &room);
        iconv_close(converter);
        arrsetlen(converted, (size_t)(to - converted));
        rewrite(file, converted);
    }
}

/* Rewrites a text file that Assimp would misread. The model itself is opened first, and any other
 * file that an OBJ opens is an MTL file. */
static void normalise(ModelFiles *files, struct LoadedFile *file)
{
    bool is_wavefront = file_has_extension(files->path, ".obj");
    if (is_wavefront || file_has_extension(file->key, ".gltf"))
        drop_byte_order_mark(file);
    if (is_wavefront)
        rewrite(file, (shlen(files->loaded) ? wavefront_normalise_mtl : wavefront_normalise_obj)(
                          &files->wavefront, file->key, (const char *)file->contents.bytes,
                          file->contents.size));
}

FileBytes model_files_read(ModelFiles *files, const char *name)
{
    char found[PATH_MAX];
    if (!model_files_find(files->search, name, found))
        return (FileBytes){0};
    if (shgeti(files->loaded, found) < 0) {
        struct LoadedFile file = {.key = found};
        if (file_open(&file.mapped, found))
            return (FileBytes){0};
        file.contents = file.mapped;
        normalise(files, &file);
        shputs(files->loaded, file);
    }
    return shgets(files->loaded, found).contents;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    FileBytes file = model_files_read((ModelFiles *)io->UserData, name);
    if (mode[0] != 'r' || !file.bytes)
        return NULL;
    OpenFile *open = malloc(sizeof *open);
    *open = (OpenFile){.handle = {.ReadProc = read_items,
                                  .TellProc = tell,
                                  .FileSizeProc = size_of,
                                  .SeekProc = seek},
                       .bytes = file.bytes,
                       .size = file.size};
    return &open->handle;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle)
{
    (void)io;
    free(handle);
}

ModelFiles model_files_create(const char *path, const FileSearch *search)
{
    ModelFiles files = {path, search, .wavefront.search = search};
    sh_new_strdup(files.loaded);
    return files;
}

struct aiFileIO model_files_io(ModelFiles *files)
{
    return (struct aiFileIO){open_file, close_file, (aiUserData)files};
}

void model_files_close(ModelFiles *files)
{
    wavefront_close(&files->wavefront, files->path);
    for (int i = 0; i < shlen(files->loaded); i++) {
        file_close(&files->loaded[i].mapped);
        arrfree(files->loaded[i].rewritten);
    }
    shfree(files->loaded);
}
