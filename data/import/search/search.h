/* The search path for the files that a source names. Every path that is tried is recorded with
 * report_input(). */
#pragma once

#include <limits.h>

#include "data/import/report/report.h"
#include "data/import/search/import_options.h"

/* The folders in which a source's files are looked for. The lists are stb_ds arrays. */
typedef struct FileSearch {
    char **wad_paths;      /* the --wad-path folders, which are tried first */
    char **source_folders; /* the source's folder, then its parents */
    char *stem;            /* the source's name, less its folder and extension */
    Report *report;
} FileSearch;

FileSearch search_create(const char *source, const ImportOptions *options, Report *report);

/* A search for a file that the source names, and that names others in its turn, such as a model. */
FileSearch search_create_nested(const FileSearch *outer, const char *path);

void search_free(FileSearch *search);

/* Finds `name`, which may have been written on another machine, with a drive letter, backslashes or
 * another letter case. So ever shorter suffixes of it are tried in every folder. */
bool search_suffixes(const FileSearch *search, const char *name, char found[PATH_MAX]);

/* These try the whole of `name`, in one folder or in every one. */
bool search_folder(const FileSearch *search, const char *folder, const char *name,
                   char found[PATH_MAX]);
bool search_folders(const FileSearch *search, const char *name, char found[PATH_MAX]);

/* The paths of the files with `extension` in the --wad-path folders. The caller frees the stb_ds
 * array and its strings. */
char **search_list(const FileSearch *search, const char *extension);
