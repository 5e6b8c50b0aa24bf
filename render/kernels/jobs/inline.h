/* Hints that shape how the inner loops are compiled. */
#pragma once

#include <stdint.h>

/* A 64-bit CPU has registers to spare, and vectors that a compiler may use for plain loops. */
enum { IS_64_BIT = sizeof(uintptr_t) == sizeof(uint64_t) };

/* A step of a loop. It is always inlined, so that constant arguments specialise it. */
#define KERNEL_STEP static inline __attribute__((always_inline))

/* A loop that is never inlined, so that on a CPU with seven registers it has them all. */
#define INNER_LOOP static __attribute__((noinline))
