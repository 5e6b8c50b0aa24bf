/* Growing arrays and hash maps, from stb_ds. An empty one is NULL. */
#pragma once

#include <stb_ds.h>

#define COUNT(array) ((int)arrlen(array))

/* Points `item` at each element in turn. The array must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared. */
#define FOR_EACH(item, array) \
    for (__typeof__(&*(array)) item = (array); item && item < (array) + arrlen(array); item++)
/* NOLINTEND(bugprone-macro-parentheses) */
