#include "data/import/entity.h"

#include <stdlib.h>
#include <string.h>

#include "data/import/array.h"

const char *entity_text(const Entity *entity, const char *key)
{
    for (int i = COUNT(entity->pairs) - 1; i >= 0; i--)
        if (strcmp(entity->pairs[i].key, key) == 0)
            return entity->pairs[i].value;
    return "";
}

bool entity_is(const Entity *entity, const char *key, const char *value)
{
    return strcmp(entity_text(entity, key), value) == 0;
}

bool entity_is_kind(const Entity *entity, const char *prefix)
{
    return strncmp(entity_text(entity, "classname"), prefix, strlen(prefix)) == 0;
}

static bool read_numbers(const char *text, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]))
            return false;
        text = end;
    }
    return true;
}

double entity_number(const Entity *entity, const char *key, double fallback)
{
    double number;
    return read_numbers(entity_text(entity, key), &number, 1) ? number : fallback;
}

Point entity_point(const Entity *entity, const char *key, Point fallback)
{
    Point point;
    return read_numbers(entity_text(entity, key), point.axis, 3) ? point : fallback;
}

void entity_free(Entity *entity)
{
    FOR_EACH (pair, entity->pairs) {
        free(pair->key);
        free(pair->value);
    }
    arrfree(entity->pairs);
}
