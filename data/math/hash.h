/* The checksum of .kin chunks and of frames. It guards against accidents, not against forgery. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Continues from `hash`, which is 0 at first. Changing any one byte always changes the result. */
uint32_t hash_bytes(uint32_t hash, const void *bytes, size_t size);
