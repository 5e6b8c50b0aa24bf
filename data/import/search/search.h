/* Finding the files that a source names. Every place that is tried is told to the report. */
#pragma once

#include <limits.h>

#include "data/import/report/report.h"
#include "data/import/search/import_options.h"

/* The places where the files that a source names may be. */
typedef struct FileSearch {
    char **wad_paths;      /* the options' folders, which are tried first */
    char **source_folders; /* the source's folder, then its parents */
    char *stem;            /* the source's name, less its folder and ending */
    Report *report;
} FileSearch;

FileSearch search_create(const char *source, const ImportOptions *options, Report *report);

/* For a file that the source names, and that names others in its turn. */
FileSearch search_create_nested(const FileSearch *outer, const char *path);

void search_free(FileSearch *search);

/* `name` may have been written on another machine, with a drive letter, backslashes or another
 * letter case. So ever shorter tails of it are tried in every folder. */
bool search_suffixes(const FileSearch *search, const char *name, char found[PATH_MAX]);

/* These try the whole of `name`, in one folder or in every one. */
bool search_folder(const FileSearch *search, const char *folder, const char *name,
                   char found[PATH_MAX]);
bool search_folders(const FileSearch *search, const char *name, char found[PATH_MAX]);

/* The paths of all such files in the options' folders, as an array of strings to be freed. */
char **search_list(const FileSearch *search, const char *extension);
