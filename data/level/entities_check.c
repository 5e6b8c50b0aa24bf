/* Validates a level's entities. */
#include "data/level/level_check.h"

const char *entities_check(const Level *level)
{
    uint32_t taken = 0;
    for (uint32_t i = 0; i < level->entity_count; i++)
        if (!check_run(&taken, level->entities[i].first_pair, level->entities[i].pair_count,
                       level->key_value_count))
            return "an entity is out of range";
    for (uint32_t i = 0; i < level->key_value_count; i++)
        if (level->key_values[i].key >= level->names_size ||
            level->key_values[i].value >= level->names_size)
            return "an entity's key is out of range";
    return NULL;
}
