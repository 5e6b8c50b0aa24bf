/* Adds to the cache of baked levels, and keeps it from growing without end. The baker does this,
 * so that it costs the player no time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { USUAL_CACHE_MEGABYTES = 1024 }; /* the cache's size, unless KINLAMP_CACHE_MB is set */

/* Reads the cache's size limit, in bytes. Returns false if KINLAMP_CACHE_MB is set to anything but
 * a whole number. */
bool cache_read_size_limit(uint64_t *limit);

/* Removes the entries whose source or baker has gone, and then those that were used longest ago,
 * until `size` more bytes fit in `limit`. Then it writes the entry, which is kept even if it alone
 * is too large. Returns NULL, or what is wrong. */
const char *cache_store(const char *entry, const void *bytes, size_t size, uint64_t limit);
