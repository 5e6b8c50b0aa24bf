/* Finding the files that a source names. Every place that is tried is told to the report. */
#pragma once

#include <limits.h>

#include "data/import/report/report.h"
#include "data/import/search/import_options.h"

/* The places where the files that a source names may be. */
typedef struct Search {
    char **given; /* the options' folders, which are tried first */
    char **near;  /* the source's folder, then its parents */
    char *stem;   /* the source's name, less its folder and ending */
    Report *report;
} Search;

Search search_create(const char *source, const ImportOptions *options, Report *report);

/* For a file that the source names, and that names others in its turn. */
Search search_for_part(const Search *whole, const char *part);

void search_free(Search *search);

/* `name` may have been written on another machine, with a drive letter, backslashes or another
 * letter case. So ever shorter tails of it are tried in every folder. */
bool search_tails(const Search *search, const char *name, char found[PATH_MAX]);

/* These try the whole of `name`, in one folder or in every one. */
bool search_folder(const Search *search, const char *folder, const char *name,
                   char found[PATH_MAX]);
bool search_folders(const Search *search, const char *name, char found[PATH_MAX]);

/* The paths of all such files in the options' folders, as an array of strings to be freed. */
char **search_list(const Search *search, const char *extension);
