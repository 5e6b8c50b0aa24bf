/* Warnings about what Assimp silently skips or misreads in a glTF. Assimp's scene shows no trace of
 * these, so they are found in the file's own JSON. */
#pragma once

#include "data/import/files/file_bytes.h"
#include "data/import/report/name_list.h"
#include "data/import/report/report.h"

#define GLTF_NEEDS_EXTENSIONS "it needs extensions that are not supported: "

/* `source` holds the .gltf or .glb file at `path`. Returns the extensions that it requires and
 * that are not supported, which are the likely cause if it cannot be read. */
NameList gltf_warn_of_unsupported(const FileBytes *source, const char *path, Report *report);
