#include "data/import/search.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "data/import/any_case.h"
#include "data/import/file_bytes.h"

enum { TAIL_LIMIT = 8 }; /* parts of a path, counted from its end */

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
