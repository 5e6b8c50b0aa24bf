#include "tests/support/scratch.h"

#include <check.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

Scratch scratch_create(void)
{
    Scratch scratch = {0};
    const char *parent = getenv("TMPDIR");
    snprintf(scratch.folder, sizeof scratch.folder, "%s/kinlamp-test-XXXXXX",
             parent && *parent ? parent : P_tmpdir);
    ck_assert_ptr_nonnull(mkdtemp(scratch.folder));
    return scratch;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void scratch_remove(const Scratch *scratch)
{
    enum { OPEN_FOLDERS = 8 };
    ck_assert_int_eq(nftw(scratch->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS), 0);
}

const char *scratch_path(Scratch *scratch, const char *name)
{
    snprintf(scratch->path, sizeof scratch->path, "%s/%s", scratch->folder, name);
    return scratch->path;
}

const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size)
{
    scratch_path(scratch, name);
    char *slash = scratch->path + strlen(scratch->folder);
    while ((slash = strchr(slash + 1, '/'))) {
        *slash = '\0';
        mkdir(scratch->path, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(scratch->path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
    return scratch->path;
}
