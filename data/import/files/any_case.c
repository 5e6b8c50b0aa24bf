#include "data/import/files/any_case.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Changes the case of `name`, the last part of `path`, to that of a file in its folder. Of several
 * matches it takes the first in byte order, so that the folder's order does not matter. */
static bool match_case(const char *path, char *name)
{
    char folder_path[PATH_MAX];
    snprintf(folder_path, sizeof folder_path, "%.*s", (int)(name - path), path);
    DIR *folder = opendir(folder_path);
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcasecmp(entry->d_name, name) == 0 && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            found = true;
        }
    }
    closedir(folder);
    return found;
}

/* Corrects the case of `path` in place. Returns false if no such file exists. */
static bool find(char *path)
{
    if (access(path, F_OK) == 0)
        return true;
    char *slash = strrchr(path, '/');
    if (!slash)
        return false;
    *slash = '\0';
    bool has_folder = slash == path || find(path);
    *slash = '/';
    return has_folder && (access(path, F_OK) == 0 || match_case(path, slash + 1));
}

bool any_case_find(const char *path, char found[PATH_MAX])
{
    return snprintf(found, PATH_MAX, "%s", path) < PATH_MAX && find(found);
}
