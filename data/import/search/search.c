#include "data/import/search/search.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "data/import/base/array.h"
#include "data/import/files/any_case.h"
#include "data/import/files/file_bytes.h"

enum { SUFFIX_LIMIT = 8 }; /* the most components of a path that are tried, from its end */

FileSearch search_create(const char *source, const ImportOptions *options, Report *report)
{
    FileSearch search = {.report = report};
    char path[PATH_MAX] = "/";
    if (realpath(source, path))
        report_input(report, path);
    const char *name = basename(path), *dot = strrchr(name, '.');
    search.stem = strndup(name, dot ? (size_t)(dot - name) : strlen(name));
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        arrput(search.source_folders, strdup(path));
    }
    for (int i = 0; i < options->wad_path_count; i++) {
        if (realpath(options->wad_paths[i], path))
            arrput(search.wad_paths, strdup(path));
        else
            report_warning(report, options->wad_paths[i], 0, "this --wad-path is not searched: %s",
                           strerror(errno));
    }
    return search;
}

FileSearch search_create_nested(const FileSearch *outer, const char *path)
{
    FileSearch search = search_create(path, &(ImportOptions){0}, outer->report);
    FOR_EACH (folder, outer->wad_paths)
        arrput(search.wad_paths, strdup(*folder));
    return search;
}

void search_free(FileSearch *search)
{
    FOR_EACH (folder, search->wad_paths)
        free(*folder);
    FOR_EACH (folder, search->source_folders)
        free(*folder);
    arrfree(search->wad_paths);
    arrfree(search->source_folders);
    free(search->stem);
}

bool search_folder(const FileSearch *search, const char *folder, const char *name,
                   char found[PATH_MAX])
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX)
        return false;
    report_input(search->report, path);
    struct stat status;
    return any_case_find(path, found) && stat(found, &status) == 0 && S_ISREG(status.st_mode);
}

static bool search_each_folder(const FileSearch *search, char **folders, const char *name,
                               char *found)
{
    FOR_EACH (folder, folders)
        if (search_folder(search, *folder, name, found))
            return true;
    return false;
}

bool search_folders(const FileSearch *search, const char *name, char found[PATH_MAX])
{
    return search_each_folder(search, search->wad_paths, name, found) ||
           search_each_folder(search, search->source_folders, name, found);
}

/* Tries the suffixes of `path`, longest first. A suffix starts with the name of a folder or file,
 * not with dots or a drive letter. */
static bool search_suffixes_in(const FileSearch *search, char **folders, const char *path,
                               char *found)
{
    const char *suffixes[SUFFIX_LIMIT];
    int count = 0;
    for (int start = (int)strlen(path) - 1; start >= 0 && count < SUFFIX_LIMIT; start--) {
        const char *suffix = path + start;
        size_t length = start == 0 || suffix[-1] == '/' ? strcspn(suffix, "/:") : 0;
        if (length > 0 && length > strspn(suffix, ".") && suffix[length] != ':')
            suffixes[count++] = suffix;
    }
    while (count > 0)
        if (search_each_folder(search, folders, suffixes[--count], found))
            return true;
    return false;
}

bool search_suffixes(const FileSearch *search, const char *name, char found[PATH_MAX])
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s", name) >= PATH_MAX)
        return false;
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    bool absolute = path[0] == '/';
    return search_suffixes_in(search, search->wad_paths, path, found) ||
           search_folder(search, absolute ? "" : search->source_folders[0], path + absolute,
                         found) ||
           search_suffixes_in(search, search->source_folders, path, found);
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

char **search_list(const FileSearch *search, const char *extension)
{
    char **paths = NULL;
    for (int i = 0; i < COUNT(search->wad_paths); i++) {
        const char *folder = search->wad_paths[i];
        report_input(search->report, folder);
        struct dirent **entries = NULL;
        int count = scandir(folder, &entries, NULL, compare_names);
        for (int j = 0; j < count; j++) {
            char found[PATH_MAX];
            const char *name = entries[j]->d_name;
            if (file_has_extension(name, extension) && search_folder(search, folder, name, found))
                arrput(paths, strdup(found));
            free(entries[j]);
        }
        free(entries);
    }
    return paths;
}
