#include "data/import/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/import/any_case.h"

enum { TAIL_LIMIT = 8 }; /* parts of a path, counted from its end */

static const char *map_file(FileBytes *file, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? strerror(EISDIR) : "not a regular file";
    if (status.st_size == 0)
        return "the file is empty";
    _Static_assert(FILE_MEGABYTE_LIMIT == 256, "the message states the limit");
    if (status.st_size > (off_t)FILE_MEGABYTE_LIMIT << 20)
        return "the file is larger than the limit of 256 MB";

    /* The file lies over zeros that are one byte longer. */
    size_t size = status.st_size;
    void *bytes = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED)
        return strerror(errno);
    *file = (FileBytes){bytes, size};
    if (mmap(bytes, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) != MAP_FAILED)
        return NULL;
    const char *cause = strerror(errno);
    file_close(file);
    return cause;
}

const char *file_open(FileBytes *file, const char *path)
{
    *file = (FileBytes){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a FIFO must not block */
    if (descriptor < 0)
        return strerror(errno);
    const char *cause = map_file(file, descriptor);
    close(descriptor);
    return cause;
}

void file_close(FileBytes *file)
{
    if (file->bytes)
        munmap((void *)file->bytes, file->size + 1);
    *file = (FileBytes){0};
}

bool file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

Search search_create(const char *source, const ImportOptions *options, Report *report)
{
    Search search = {.report = report};
    char path[PATH_MAX] = "/";
    if (realpath(source, path))
        report_input(report, path);
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        arrput(search.folders, strdup(path));
    }
    for (int i = 0; i < options->wad_path_count; i++) {
        char *folder = realpath(options->wad_paths[i], NULL);
        if (!folder) {
            report_warning(report, "--wad-path %s: %s", options->wad_paths[i], strerror(errno));
            continue;
        }
        search.extra_count++;
        arrins(search.folders, search.extra_count, folder);
    }
    return search;
}

void search_free(Search *search)
{
    FOR_EACH (folder, search->folders)
        free(*folder);
    arrfree(search->folders);
}

static bool look_in(const Search *search, const char *folder, const char *name, char *found)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX)
        return false;
    report_input(search->report, path);
    struct stat status;
    return any_case_find(path, found) && stat(found, &status) == 0 && S_ISREG(status.st_mode);
}

bool search_folders(const Search *search, const char *name, char found[PATH_MAX])
{
    FOR_EACH (folder, search->folders)
        if (look_in(search, *folder, name, found))
            return true;
    return false;
}

bool search_tails(const Search *search, const char *name, char found[PATH_MAX])
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s", name) >= PATH_MAX)
        return false;
    int parts = 1;
    for (char *letter = path; *letter; letter++) {
        *letter = *letter == '\\' ? '/' : *letter;
        parts += *letter == '/';
    }
    bool absolute = path[0] == '/';
    if (look_in(search, absolute ? "" : search->folders[0], path + absolute, found))
        return true;

    for (const char *tail = path; parts > 0; parts--) {
        size_t length = strcspn(tail, "/:");
        bool names_a_place = length > strspn(tail, ".") && tail[length] != ':';
        if (parts <= TAIL_LIMIT && names_a_place && search_folders(search, tail, found))
            return true;
        tail = strchrnul(tail, '/') + 1;
    }
    return false;
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

char **search_list(const Search *search, const char *extension)
{
    char **paths = NULL;
    for (int i = 1; i <= search->extra_count; i++) {
        const char *folder = search->folders[i];
        report_input(search->report, folder);
        struct dirent **entries = NULL;
        int count = scandir(folder, &entries, NULL, compare_names);
        for (int j = 0; j < count; j++) {
            char found[PATH_MAX];
            const char *name = entries[j]->d_name;
            if (file_has_extension(name, extension) && look_in(search, folder, name, found))
                arrput(paths, strdup(found));
            free(entries[j]);
        }
        free(entries);
    }
    return paths;
}
