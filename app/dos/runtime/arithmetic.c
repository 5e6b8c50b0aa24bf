/* The helpers of libgcc that a 486 needs: 64-bit division and bit counts. Debian's libgcc is ELF,
 * and for later CPUs. */
#include <stdint.h>

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor);
uint64_t __umoddi3(uint64_t dividend, uint64_t divisor);
uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder);
int64_t __divdi3(int64_t dividend, int64_t divisor);
int64_t __moddi3(int64_t dividend, int64_t divisor);
int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder);
int __ctzdi2(uint64_t bits);
int __popcountsi2(uint32_t bits);
int __popcountdi2(uint64_t bits);

/* Divides 64 bits by 32. The quotient must fit in 32 bits, or the CPU faults. */
static inline uint32_t divide_pair(uint32_t high, uint32_t low, uint32_t divisor)
{
    __asm__("divl %2" : "+a"(low), "+d"(high) : "rm"(divisor) : "cc");
    return low;
}

/* The divisor's leading 32 bits give a quotient that is right or one too many. */
__attribute__((noinline)) static uint32_t divide_by_wide(uint64_t dividend, uint64_t divisor)
{
    int zeros = __builtin_clz(divisor >> 32);
    uint32_t guess = divide_pair(dividend >> 33, dividend >> 1, divisor << zeros >> 32);
    guess >>= 31 - zeros;
    guess -= guess != 0;
    return guess + (dividend - guess * divisor >= divisor);
}

static inline uint64_t divide(uint64_t dividend, uint64_t divisor)
{
    uint32_t high = dividend >> 32, narrow = divisor;
    if (divisor >> 32)
        return divide_by_wide(dividend, divisor);
    if (high < narrow)
        return divide_pair(high, dividend, narrow);
    return (uint64_t)(high / narrow) << 32 | divide_pair(high % narrow, dividend, narrow);
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor)
{
    return divide(dividend, divisor);
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor)
{
    return dividend - divide(dividend, divisor) * divisor;
}

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder)
{
    *remainder = __umoddi3(dividend, divisor);
    return divide(dividend, divisor);
}

int64_t __divdi3(int64_t dividend, int64_t divisor)
{
    uint64_t size = divisor < 0 ? -(uint64_t)divisor : (uint64_t)divisor;
    uint64_t quotient = dividend < 0 ? -divide(-(uint64_t)dividend, size) : divide(dividend, size);
    return (int64_t)(divisor < 0 ? -quotient : quotient);
}

int64_t __moddi3(int64_t dividend, int64_t divisor)
{
    return dividend - __divdi3(dividend, divisor) * divisor;
}

int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder)
{
    int64_t quotient = __divdi3(dividend, divisor);
    *remainder = dividend - quotient * divisor;
    return quotient;
}

int __ctzdi2(uint64_t bits)
{
    return (uint32_t)bits ? __builtin_ctz(bits) : 32 + __builtin_ctz(bits >> 32);
}

int __popcountsi2(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}

int __popcountdi2(uint64_t bits)
{
    return __popcountsi2(bits) + __popcountsi2(bits >> 32);
}
