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

enum { TAIL_LIMIT = 8 }; /* parts of a path, counted from its end */

Search search_create(const char *source, const ImportOptions *options, Report *report)
{
    Search search = {.report = report};
    char path[PATH_MAX] = "/";
    if (realpath(source, path))
        report_input(report, path);
    const char *name = basename(path), *dot = strrchr(name, '.');
    search.stem = strndup(name, dot ? (size_t)(dot - name) : strlen(name));
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        arrput(search.near, strdup(path));
    }
    for (int i = 0; i < options->wad_path_count; i++) {
        if (realpath(options->wad_paths[i], path))
            arrput(search.given, strdup(path));
        else
            report_warning(report, options->wad_paths[i], 0, "this --wad-path is not searched: %s",
                           strerror(errno));
    }
    return search;
}

Search search_for_part(const Search *whole, const char *part)
{
    Search search = search_create(part, &(ImportOptions){0}, whole->report);
    FOR_EACH (folder, whole->given)
        arrput(search.given, strdup(*folder));
    return search;
}

void search_free(Search *search)
{
    FOR_EACH (folder, search->given)
        free(*folder);
    FOR_EACH (folder, search->near)
        free(*folder);
    arrfree(search->given);
    arrfree(search->near);
    free(search->stem);
}

bool search_folder(const Search *search, const char *folder, const char *name, char found[PATH_MAX])
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX)
        return false;
    report_input(search->report, path);
    struct stat status;
    return any_case_find(path, found) && stat(found, &status) == 0 && S_ISREG(status.st_mode);
}

static bool look_in_each(const Search *search, char **folders, const char *name, char *found)
{
    FOR_EACH (folder, folders)
        if (search_folder(search, *folder, name, found))
            return true;
    return false;
}

bool search_folders(const Search *search, const char *name, char found[PATH_MAX])
{
    return look_in_each(search, search->given, name, found) ||
           look_in_each(search, search->near, name, found);
}

/* A tail starts with the name of a folder or file: not with dots or a drive letter. */
static bool look_for_tails(const Search *search, char **folders, const char *path, char *found)
{
    const char *tails[TAIL_LIMIT];
    int count = 0;
    for (int start = (int)strlen(path) - 1; start >= 0 && count < TAIL_LIMIT; start--) {
        const char *tail = path + start;
        size_t length = start == 0 || tail[-1] == '/' ? strcspn(tail, "/:") : 0;
        if (length > 0 && length > strspn(tail, ".") && tail[length] != ':')
            tails[count++] = tail;
    }
    while (count > 0)
        if (look_in_each(search, folders, tails[--count], found))
            return true;
    return false;
}

bool search_tails(const Search *search, const char *name, char found[PATH_MAX])
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s", name) >= PATH_MAX)
        return false;
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    bool absolute = path[0] == '/';
    return look_for_tails(search, search->given, path, found) ||
           search_folder(search, absolute ? "" : search->near[0], path + absolute, found) ||
           look_for_tails(search, search->near, path, found);
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

char **search_list(const Search *search, const char *extension)
{
    char **paths = NULL;
    for (int i = 0; i < COUNT(search->given); i++) {
        const char *folder = search->given[i];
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
