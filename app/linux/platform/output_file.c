#include "app/linux/platform/output_file.h"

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

#include "app/linux/os/clock.h"
#include "app/linux/platform/input_files.h"

static const int STOP_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
enum { STOP_SIGNAL_COUNT = sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS };

/* A signal that came during a write, and is raised again after it. Blocking the signals would not
 * do, as a library's threads could still take them. */
static volatile sig_atomic_t deferred_signal;

static void defer(int number)
{
    deferred_signal = number;
}

bool output_file_is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || !status.st_nlink);
}

/* The regular file that is to be replaced, and the folder that it is in. */
typedef struct OutputTarget {
    char path[PATH_MAX], folder[PATH_MAX];
} OutputTarget;

/* A link may lead to a file that is not there yet, which realpath() would not follow. */
static int find_target(OutputTarget *target, const char *path)
{
    enum { LINK_LIMIT = 40 }; /* as the kernel's */
    char link[PATH_MAX];
    int length = snprintf(target->path, PATH_MAX, "%s", path);
    for (int i = 0; length < PATH_MAX; i++) {
        snprintf(target->folder, PATH_MAX, "%s", dirname(memcpy(link, target->path, length + 1)));
        int size = (int)readlink(target->path, link, sizeof link);
        if (size <= 0)
            return 0;
        if (i == LINK_LIMIT)
            return ELOOP;
        length = snprintf(target->path, PATH_MAX, "%s%s%.*s", *link == '/' ? "" : target->folder,
                          *link == '/' ? "" : "/", size, link);
    }
    return ENAMETOOLONG;
}

/* The older file must be writable too, since a user makes a file read-only to keep it. */
static const char *check_older_file(const char *path, const struct stat *status, FileKind kind)
{
    if (input_files_include(status))
        return FILE_IS_INPUT;
    char head[FILE_HEAD_SIZE];
    int file = access(path, W_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t size = file < 0 ? -1 : read(file, head, sizeof head);
    const char *fault = size < 0 ? strerror(errno) : file_kind_refusal(kind, head, size);
    if (file >= 0)
        close(file);
    return fault;
}

const char *output_file_check(const char *path, FileKind kind)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return strerror(EISDIR);
    if (exists && S_ISBLK(status.st_mode))
        return "that is a disk; choose another name";
    if (output_file_is_stream(path))
        return access(path, W_OK) == 0 ? NULL : strerror(errno);
    OutputTarget target;
    int error = find_target(&target, path);
    if (!error && access(target.folder, W_OK) != 0)
        error = errno;
    return error ? strerror(error) : exists ? check_older_file(path, &status, kind) : NULL;
}

/* Gives `file` the owner and mode of the file that it replaces, and returns it; it may be -1. Only
 * root may change an owner, and FAT has no modes, so failure is no error. If the group cannot be
 * kept, the new group gets no permissions. */
static int inherit_permissions(int file, const OutputTarget *target)
{
    struct stat older;
    if (file < 0 || stat(target->path, &older) != 0)
        return file;
    bool has_group =
        fchown(file, older.st_uid, older.st_gid) == 0 || fchown(file, (uid_t)-1, older.st_gid) == 0;
    fchmod(file, older.st_mode & (S_IRWXU | (has_group ? S_IRWXG : 0) | S_IRWXO));
    return file;
}

/* This and the functions below return 0 or an errno. `file` may be -1, from a failed open(). */
static int write_all(int file, const char *bytes, size_t size)
{
    for (ssize_t written; file >= 0 && size; bytes += written, size -= written)
        if ((written = TEMP_FAILURE_RETRY(write(file, bytes, size))) < 0)
            return errno;
    return file >= 0 ? 0 : errno;
}

static int write_and_sync(int file, const char *bytes, size_t size)
{
    int error = write_all(file, bytes, size);
    return error || fsync(file) == 0 || errno == EINVAL ? error : errno; /* EINVAL is a pipe */
}

static int write_and_close(int file, const void *bytes, size_t size)
{
    int error = write_and_sync(file, bytes, size);
    return file >= 0 && close(file) != 0 && !error ? errno : error;
}

/* The file gets its name only once it is whole, so that not even SIGKILL leaves a part of it. */
static int create_by_tmpfile(const OutputTarget *target, const char *path, const void *bytes,
                             size_t size)
{
    int file = open(target->folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (file < 0)
        return EOPNOTSUPP;
    char own_path[sizeof "/proc/self/fd/-2147483648"];
    snprintf(own_path, sizeof own_path, "/proc/self/fd/%d", file);
    int error = write_and_sync(inherit_permissions(file, target), bytes, size);
    if (!error && linkat(AT_FDCWD, own_path, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0)
        error = EOPNOTSUPP;
    close(file);
    return error;
}

static int replace(const OutputTarget *target, const void *bytes, size_t size)
{
    char temporary[PATH_MAX];
    if (snprintf(temporary, PATH_MAX, "%s/.kinlamp-%" PRIx64, target->folder,
                 (uint64_t)getpid() << 40 ^ clock_now()) >= PATH_MAX)
        return ENAMETOOLONG;
    int error = create_by_tmpfile(target, temporary, bytes, size);
    if (error == EOPNOTSUPP) { /* as on FAT and NFS */
        int file = open(temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
        error = write_and_close(inherit_permissions(file, target), bytes, size);
    }
    if (!error && rename(temporary, target->path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

static int replace_deferring_signals(const char *path, const void *bytes, size_t size)
{
    sighandler_t before[STOP_SIGNAL_COUNT];
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++)
        before[i] = signal(STOP_SIGNALS[i], defer);
    OutputTarget target;
    int error = find_target(&target, path);
    error = error ? error : replace(&target, bytes, size);
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++)
        signal(STOP_SIGNALS[i], before[i]);
    if (deferred_signal)
        raise(deferred_signal);
    return error;
}

const char *output_file_write(const char *path, const void *bytes, size_t size)
{
    const char *fault = output_file_check(path, file_kind(bytes, size));
    if (fault)
        return fault;
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes is an error like any other */
    int error = output_file_is_stream(path)
                    ? write_and_close(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC), bytes, size)
                    : replace_deferring_signals(path, bytes, size);
    return error ? strerror(error) : NULL;
}

const char *output_file_append(const char *path, const char *bytes, size_t saved, size_t size)
{
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        return strerror(errno);
    off_t end = lseek(file, 0, SEEK_END); /* a pipe has none */
    int error =
        end < 0 || end == (off_t)saved ? write_all(file, bytes + saved, size - saved) : ESTALE;
    if (error && end == (off_t)saved && ftruncate(file, end) != 0)
        error = errno;
    close(file);
    return error ? strerror(error) : NULL;
}
