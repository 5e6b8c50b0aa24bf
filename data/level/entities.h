/* The entities of a level's source, as keys and values, for programs to read. */
#pragma once

#include <stdint.h>

typedef struct KeyValue {
    uint32_t key, value; /* in `names` */
} KeyValue;

typedef struct LevelEntity {
    uint32_t first_pair, pair_count; /* in `key_values` */
} LevelEntity;
