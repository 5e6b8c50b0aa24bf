#include "app/linux/output_file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const int STOP_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
enum { STOP_SIGNAL_COUNT = sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS };

/* Blocking the signals would not do, as a library's threads could still take them. */
static volatile sig_atomic_t put_off_signal;

static void put_off(int number)
{
    put_off_signal = number;
}

static bool is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

/* The regular file that is to be replaced, and the folder that it is in. */
typedef struct Target {
    char path[PATH_MAX], folder[PATH_MAX];
} Target;

static int find_target(Target *target, const char *path)
{
    if (!realpath(path, target->path) && snprintf(target->path, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    char copy[PATH_MAX];
    snprintf(target->folder, PATH_MAX, "%s", dirname(memcpy(copy, target->path, PATH_MAX)));
    return 0;
}

const char *output_file_check(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return strerror(EISDIR);
    Target target;
    int error = find_target(&target, path);
    if (!error && access(is_special(path) ? path : target.folder, W_OK) != 0)
        error = errno;
    return error ? strerror(error) : NULL;
}

/* Closes `file`, which may have failed to open. Returns 0 or an errno. */
static int fill(FILE *file, const void *bytes, size_t size)
{
    if (!file)
        return errno;
    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                   (fsync(fileno(file)) == 0 || errno == EINVAL); /* a pipe cannot be synced */
    int error = written ? 0 : errno;
    return fclose(file) != 0 && !error ? errno : error;
}

static int replace(const Target *target, const void *bytes, size_t size)
{
    char temporary[PATH_MAX];
    if (snprintf(temporary, PATH_MAX, "%s/.kinlamp-XXXXXX", target->folder) >= PATH_MAX)
        return ENAMETOOLONG;
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return errno;
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, DEFFILEMODE & ~mask); /* some file systems have no modes */
    int error = fill(fdopen(descriptor, "wb"), bytes, size);
    if (!error && rename(temporary, target->path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

static int replace_undisturbed(const char *path, const void *bytes, size_t size)
{
    sighandler_t before[STOP_SIGNAL_COUNT];
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++)
        before[i] = signal(STOP_SIGNALS[i], put_off);
    Target target;
    int error = find_target(&target, path);
    error = error ? error : replace(&target, bytes, size);
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++)
        signal(STOP_SIGNALS[i], before[i]);
    if (put_off_signal)
        raise(put_off_signal);
    return error;
}

const char *output_file_write(const char *path, const void *bytes, size_t size)
{
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes is an error like any other */
    int error = is_special(path) ? fill(fopen(path, "wbe"), bytes, size)
                                 : replace_undisturbed(path, bytes, size);
    return error ? strerror(error) : NULL;
}
