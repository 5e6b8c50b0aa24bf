/* The files of a model. Assimp opens them through here, so that each is recorded for the cache and
 * is found in the ways that a WAD is. */
#pragma once

#include <assimp/cfileio.h>

#include "data/import/search.h"

/* Finds `name`, as it is written or else with its percent signs decoded. */
bool model_files_find(const Search *search, const char *name, char found[PATH_MAX]);

/* Borrows `search`. */
struct aiFileIO model_files_io(const Search *search);
