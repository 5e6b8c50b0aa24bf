/* Multipliers for Fibonacci hashing. The high bits of their multiples are evenly scattered. */
#pragma once

#define GOLDEN_RATIO_32 0x9E3779B9U         /* 2^32 divided by the golden ratio */
#define GOLDEN_RATIO_64 0x9E3779B97F4A7C15U /* 2^64 divided by the golden ratio */
