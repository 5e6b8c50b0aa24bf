/* Numbers are most of what a terminal is sent, and printf would take most of a frame over them. */
#pragma once

#include <stdint.h>

/* Returns the end, where it writes no NUL. */
static inline char *digits_put(char *text, uint32_t number)
{
    char *end = text + 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > text; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}
