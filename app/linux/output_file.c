#include "app/linux/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/linux/clock.h"

static const int STOP_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
enum { STOP_SIGNAL_COUNT = sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS };

/* Blocking the signals would not do, as a library's threads could still take them. */
static volatile sig_atomic_t put_off_signal;

static void put_off(int number)
{
    put_off_signal = number;
}

/* A file with no name, such as one in memory, cannot be replaced any more than a device can. */
static bool is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || !status.st_nlink);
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

/* Each of these returns 0 or an errno. `file` may have failed to open. */
static int fill(int file, const char *bytes, size_t size)
{
    for (ssize_t written; file >= 0 && size; bytes += written, size -= written)
        if ((written = TEMP_FAILURE_RETRY(write(file, bytes, size))) < 0)
            return errno;
    return file >= 0 && (fsync(file) == 0 || errno == EINVAL) ? 0 : errno; /* EINVAL is a pipe */
}

static int fill_and_close(int file, const void *bytes, size_t size)
{
    int error = fill(file, bytes, size);
    return file >= 0 && close(file) != 0 && !error ? errno : error;
}

/* The file gets its name only once it is whole, so that not even SIGKILL leaves a part of it. */
static int create_unseen(const Target *target, const char *path, const void *bytes, size_t size)
{
    int file = open(target->folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (file < 0)
        return EOPNOTSUPP;
    char own_path[sizeof "/proc/self/fd/-2147483648"];
    snprintf(own_path, sizeof own_path, "/proc/self/fd/%d", file);
    int error = fill(file, bytes, size);
    if (!error && linkat(AT_FDCWD, own_path, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0)
        error = EOPNOTSUPP;
    close(file);
    return error;
}

static int replace(const Target *target, const void *bytes, size_t size)
{
    char temporary[PATH_MAX];
    if (snprintf(temporary, PATH_MAX, "%s/.kinlamp-%" PRIx64, target->folder,
                 (uint64_t)getpid() << 40 ^ clock_now()) >= PATH_MAX)
        return ENAMETOOLONG;
    int error = create_unseen(target, temporary, bytes, size);
    if (error == EOPNOTSUPP) /* as on FAT and NFS */
        error = fill_and_close(
            open(temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, DEFFILEMODE), bytes, size);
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
    int error = is_special(path)
                    ? fill_and_close(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC), bytes, size)
                    : replace_undisturbed(path, bytes, size);
    return error ? strerror(error) : NULL;
}
