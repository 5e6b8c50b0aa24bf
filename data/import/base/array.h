/* Dynamic arrays and hash maps, from stb_ds. An empty array or map is NULL. */
#pragma once

#include <stb_ds.h>
#include <stdlib.h>

#define COUNT(array) ((int)arrlen(array))

/* Points `item` at each element in turn. The array must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared. */
#define FOR_EACH(item, array) \
    for (__typeof__(&*(array)) item = (array); item && item < (array) + arrlen(array); item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Allocates a fixed-size block with a zeroed `Type` for each item of `array`. Release it with
 * free(). The block has one spare item, since calloc may return NULL for no bytes. */
#define ZEROS_FOR(array, Type) ((Type *)calloc(arrlenu(array) + 1, sizeof(Type)))
