/* A hash that identifies a level source, and that no change to the importers or the baker alters.
 * Replays hold this hash, so its definition is part of their format. */
#pragma once

#include <stdint.h>

#include "data/import/search/import_options.h"

/* Hashes the file, and the options that choose or shape the level in it. White space and a byte
 * order mark do not count in a text file, so it may be saved on any system. Returns 0 only if the
 * file cannot be read. */
uint32_t source_hash(const char *path, const ImportOptions *options);
