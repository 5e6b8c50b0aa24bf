#include "data/math/hash.h"

enum { LANES = 8 }; /* independent chains, so that the multiplies overlap */

/* One to one in each argument. The multiplier is 2^32 divided by the golden ratio. */
static uint32_t mix(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9E3779B9U;
    return hash ^ (hash >> 15);
}

uint32_t hash_bytes(uint32_t hash, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    uint32_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8};
    hash = mix(hash, (uint32_t)size);
    for (; size >= sizeof lanes; size -= sizeof lanes) {
        for (int i = 0; i < LANES; i++, next += sizeof lanes[0]) {
            uint32_t word;
            __builtin_memcpy(&word, next, sizeof word);
            lanes[i] = mix(lanes[i], word);
        }
    }
    for (int i = 0; i < LANES; i++)
        hash = mix(hash, lanes[i]);
    for (size_t i = 0; i < size; i++)
        hash = mix(hash, next[i]);
    return hash;
}
