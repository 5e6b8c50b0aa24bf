#include "data/math/hash.h"

enum { LANES = 8 }; /* independent chains, so that the multiplies overlap */

uint32_t hash_bytes(uint32_t hash, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    uint32_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8};
    hash = hash_word(hash, (uint32_t)size);
    for (; size >= sizeof lanes; size -= sizeof lanes) {
        for (int i = 0; i < LANES; i++, next += sizeof lanes[0]) {
            uint32_t word;
            __builtin_memcpy(&word, next, sizeof word);
            lanes[i] = hash_word(lanes[i], word);
        }
    }
    for (int i = 0; i < LANES; i++)
        hash = hash_word(hash, lanes[i]);
    for (size_t i = 0; i < size; i++)
        hash = hash_word(hash, next[i]);
    return hash;
}
