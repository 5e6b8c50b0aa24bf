/* The files of a model. Assimp opens them through here, so that each is recorded for the cache and
 * is found in the ways that a WAD is. */
#pragma once

#include <assimp/cfileio.h>

#include "data/import/files/file_bytes.h"
#include "data/import/model/wavefront.h"

/* Finds `name`, as it is written or else with its percent signs decoded. */
bool model_files_find(const FileSearch *search, const char *name, char found[PATH_MAX]);

/* Assimp opens a file several times, so each is read once and kept. */
typedef struct ModelFiles {
    const char *path; /* of the model itself */
    const FileSearch *search;
    struct LoadedFile *loaded;
    Wavefront wavefront;
} ModelFiles;

/* Borrows both. */
ModelFiles model_files_create(const char *path, const FileSearch *search);

/* Borrows `files`. */
struct aiFileIO model_files_io(ModelFiles *files);

/* A file as Assimp is given it, until `files` is closed. Its `bytes` are NULL if it is missing. */
FileBytes model_files_read(ModelFiles *files, const char *name);

void model_files_close(ModelFiles *files);
