#include "app/linux/os/installed.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/install_paths.h"

static const char PROGRAM[] = "/proc/self/exe";

/* Each of the `steps` is a path from the one before, or else absolute, and the last is NULL. The
 * first starts from the folder that really holds the file `origin`. */
static bool find(char found[PATH_MAX], const char *origin, const char *const steps[])
{
    char path[PATH_MAX];
    if (!origin || !realpath(origin, found))
        return false;
    *strrchr(found, '/') = '\0';
    for (; *steps; steps++)
        if (snprintf(path, sizeof path, "%s/%s", **steps == '/' ? "" : found, *steps) >= PATH_MAX ||
            !realpath(path, found))
            return false;
    return true;
}

#define FIND(found, origin, ...) find(found, origin, (const char *[]){__VA_ARGS__, NULL})

bool installed_baker(char path[PATH_MAX])
{
    static const char NAME[] = "kinlamp-bake";
    return FIND(path, PROGRAM, NAME) ||
           FIND(path, PROGRAM, PROGRAM_TO_PREFIX, HELPERS_FOLDER, NAME);
}

bool installed_level(char path[PATH_MAX])
{
    static const char NAME[] = "lighthouse.kin";
    return FIND(path, PROGRAM, "../data/lighthouse", NAME) ||
           FIND(path, PROGRAM, PROGRAM_TO_PREFIX, LEVELS_FOLDER, NAME);
}

/* The path of libkinlamp.so, or NULL if this code is linked into the program itself. */
static const char *shared_library(void)
{
    Dl_info info;
    return dladdr(PROGRAM, &info) && strstr(info.dli_fname, "/libkinlamp.so") ? info.dli_fname
                                                                              : NULL;
}

/* A program may lie in a shared folder such as /tmp, where anyone could put a module beside it. */
static bool is_trusted(const char *module)
{
    struct stat found, program;
    return stat(module, &found) == 0 && stat(PROGRAM, &program) == 0 &&
           (found.st_uid == 0 || found.st_uid == geteuid() || found.st_uid == program.st_uid);
}

/* A program that has linked libkinlamp.a may be anywhere, so the last places are the prefix that
 * was configured and that of the Debian package. The module's name has the version in it. */
bool installed_window(char path[PATH_MAX])
{
    const char *library = shared_library();
    return FIND(path, library, "../../linux", WINDOW_MODULE) ||
           FIND(path, library, LIBRARY_TO_PREFIX, HELPERS_FOLDER, WINDOW_MODULE) ||
           (FIND(path, PROGRAM, "linux", WINDOW_MODULE) && is_trusted(path)) ||
           (FIND(path, PROGRAM, PROGRAM_TO_PREFIX, HELPERS_FOLDER, WINDOW_MODULE) &&
            is_trusted(path)) ||
           FIND(path, PROGRAM, INSTALLED_PREFIX, HELPERS_FOLDER, WINDOW_MODULE) ||
           FIND(path, PROGRAM, "/usr", HELPERS_FOLDER, WINDOW_MODULE);
}

const char *installed_window_advice(void)
{
    return BUILDS_WINDOW_MODULE
               ? "a window needs " WINDOW_MODULE ", which was not found; install that version "
                 "of kinlamp in " INSTALLED_PREFIX ", or in this program's own prefix"
               : "this kinlamp has no window; install libsdl2-dev and build it again";
}
