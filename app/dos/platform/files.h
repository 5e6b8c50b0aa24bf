/* Paths and files on DOS. files.c also has the file functions of app/platform/platform.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { DOS_PATH_SIZE = 160 };

/* Makes the path of `name` in the folder that holds `neighbour`. */
void files_beside(char path[DOS_PATH_SIZE], const char *neighbour, const char *name);

bool files_exist(const char *path);

/* Keeps any output from replacing the file that has just been read. */
void files_note_input(const char *path);
