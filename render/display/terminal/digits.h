/* Fast decimal output. Numbers are most of what a terminal is sent, and printf would spend most of
 * a frame on them. */
#pragma once

#include <stdint.h>

/* Writes the digits with no NUL, and returns their end. */
static inline char *digits_put(char *text, uint32_t number)
{
    char *end = text + 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > text; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}
