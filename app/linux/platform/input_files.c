#include "app/linux/platform/input_files.h"

#include <stdlib.h>
#include <string.h>

#include "data/import/files/any_case.h"

typedef struct InputFile {
    struct InputFile *next;
    bool is_looked_up;
    dev_t device;
    ino_t inode; /* 0 if there is no such file */
    char path[];
} InputFile;

static InputFile *inputs;
static bool is_incomplete; /* memory ran out, so any file may be an input */

void input_files_add(const char *path)
{
    InputFile *input = malloc(sizeof *input + strlen(path) + 1);
    is_incomplete |= !input;
    if (!input)
        return;
    *input = (InputFile){.next = inputs};
    memcpy(input->path, path, strlen(path) + 1);
    inputs = input;
}

static void look_up(InputFile *input)
{
    char found[PATH_MAX];
    struct stat status;
    if (stat(input->path, &status) == 0 ||
        (*input->path == '/' && any_case_find(input->path, found) && stat(found, &status) == 0)) {
        input->device = status.st_dev;
        input->inode = status.st_ino;
    }
    input->is_looked_up = true;
}

bool input_files_include(const struct stat *status)
{
    for (InputFile *input = inputs; input; input = input->next) {
        if (!input->is_looked_up)
            look_up(input);
        if (input->inode == status->st_ino && input->device == status->st_dev)
            return true;
    }
    return is_incomplete;
}
