/* The checksum of .kin chunks and of frames. It guards against accidents, not against forgery. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Continues from `hash`, which is 0 at first. Changing any one byte always changes the result. */
uint32_t hash_bytes(uint32_t hash, const void *bytes, size_t size);

/* Mixes one word into a hash, one to one in each argument. The multiplier is 2^32 over the golden
 * ratio. */
static inline uint32_t hash_word(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9E3779B9U;
    return hash ^ (hash >> 15);
}
