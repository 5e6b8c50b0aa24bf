#include "tests/support/suite.h"

/* The top half of a 64-bit linear congruential generator, with Knuth's constants. */
uint32_t random_next(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

int32_t random_between(uint64_t *state, int32_t low, int32_t high)
{
    return (int32_t)(low + (int64_t)(random_next(state) % (uint64_t)((int64_t)high - low + 1)));
}

double random_real(uint64_t *state, double low, double high)
{
    return low + (high - low) * random_next(state) / 4294967296.0;
}
