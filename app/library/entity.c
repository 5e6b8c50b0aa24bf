/* kl_entity_: the keys and values of a level's source. */
#include "app/library/handles.h"
#include "data/base/text.h"

/* Returns NULL if there is no such entity or pair. */
static const KeyValue *pair_at(const kl_level *level, int32_t entity, int32_t index)
{
    if (!level || (uint32_t)entity >= level->level.entity_count ||
        (uint32_t)index >= level->level.entities[entity].pair_count)
        return NULL;
    return &level->level.key_values[level->level.entities[entity].first_pair + index];
}

const char *kl_entity_key(const kl_level *level, int32_t entity, int32_t index)
{
    const KeyValue *pair = pair_at(level, entity, index);
    return pair ? level->level.names + pair->key : NULL;
}

const char *kl_entity_value(const kl_level *level, int32_t entity, const char *key)
{
    const KeyValue *pair;
    for (int32_t i = 0; key && (pair = pair_at(level, entity, i)); i++)
        if (text_equals(text_span(key), level->level.names + pair->key))
            return level->level.names + pair->value;
    return NULL;
}

int32_t kl_entity_find(const kl_level *level, int32_t previous, const char *key, const char *value)
{
    for (uint32_t i = (uint32_t)previous + 1; level && i < level->level.entity_count; i++) {
        const char *found = kl_entity_value(level, (int32_t)i, key);
        if (found && (!value || text_equals(text_span(value), found)))
            return (int32_t)i;
    }
    return KL_NONE;
}

/* Commas between numbers count as spaces, as they do for the baker. */
static bool read_numbers(const char *value, Fixed16 *numbers, int32_t count)
{
    int32_t found = 0;
    for (TextSpan rest = text_span(value ? value : ""); rest.length;) {
        TextSpan word = text_take_until(&rest, ", \t");
        if (word.length &&
            (found == count || !text_parse_number(word.start, word.length, &numbers[found++])))
            return false;
    }
    return found == count;
}

bool kl_entity_number(const kl_level *level, int32_t entity, const char *key, kl_fixed *number)
{
    Fixed16 read = 0;
    if (!number || !read_numbers(kl_entity_value(level, entity, key), &read, 1))
        return false;
    *number = read;
    return true;
}

bool kl_entity_vector(const kl_level *level, int32_t entity, const char *key, kl_vector *vector)
{
    Vector read = {0};
    if (!vector || !read_numbers(kl_entity_value(level, entity, key), read.axis, 3))
        return false;
    *vector = vector_to_kl(read);
    return true;
}
