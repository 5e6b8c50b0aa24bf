#include "app/linux/os/installed.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/install_paths.h"

static bool find(char found[PATH_MAX], const char *folder, const char *name)
{
    char self[PATH_MAX];
    char path[PATH_MAX];
    return realpath("/proc/self/exe", self) &&
           snprintf(path, sizeof path, "%s/%s/%s", folder[0] == '/' ? "" : dirname(self), folder,
                    name) < PATH_MAX &&
           realpath(path, found);
}

bool installed_baker(char path[PATH_MAX])
{
    static const char NAME[] = "kinlamp-bake";
    return find(path, ".", NAME) || find(path, INSTALLED_HELPERS, NAME);
}

bool installed_window(char path[PATH_MAX])
{
    static const char NAME[] = "kinlamp-window.so";
    return find(path, "linux", NAME) || find(path, INSTALLED_HELPERS, NAME);
}

bool installed_level(char path[PATH_MAX])
{
    static const char NAME[] = "lighthouse.kin";
    return find(path, "../data/lighthouse", NAME) || find(path, INSTALLED_LEVELS, NAME);
}
