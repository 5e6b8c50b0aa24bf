/* File access for Assimp. Each file of a model is recorded as an input for the cache, and is
 * searched for as a texture WAD is. */
#pragma once

#include <assimp/cfileio.h>

#include "data/import/files/file_bytes.h"
#include "data/import/model/wavefront.h"

/* Finds `name`, as it is written or else with its percent signs decoded. */
bool model_files_find(const FileSearch *search, const char *name, char found[PATH_MAX]);

/* Assimp opens a file several times, so each is read once and kept. */
typedef struct ModelFiles {
    const char *path; /* the model's main file */
    const FileSearch *search;
    struct LoadedFile *loaded;
    Wavefront wavefront;
} ModelFiles;

/* Borrows `path` and `search`. */
ModelFiles model_files_create(const char *path, const FileSearch *search);

/* The callbacks to give Assimp. They borrow `files`. */
struct aiFileIO model_files_io(ModelFiles *files);

/* A file's contents as Assimp gets them, valid until `files` is closed. `bytes` is NULL if the file
 * is missing. */
FileBytes model_files_read(ModelFiles *files, const char *name);

void model_files_close(ModelFiles *files);
