#include "data/import/entity.h"

#include <stdlib.h>
#include <string.h>

#include "data/import/array.h"
#include "data/level/solids.h"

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

Affine entity_placing(const Entity *entity, Point scale, Point angles)
{
    Affine placing = affine_then(affine_scale(scale), affine_rotation(0, angles.z));
    placing = affine_then(placing, affine_rotation(1, angles.x));
    placing = affine_then(placing, affine_rotation(2, angles.y));
    return affine_then(placing, affine_translation(entity_point(entity, "origin", (Point){0})));
}

char *entity_unfold(const char *message, char line_break)
{
    char *copy = strdup(message), *end = copy;
    for (; *message; message++) {
        bool breaks = message[0] == '\\' && message[1] == 'n';
        *end++ = (char)(breaks ? line_break : *message);
        message += breaks;
    }
    *end = '\0';
    return copy;
}

const Entity *entity_target(const Entity *entity, const Entity *entities)
{
    const char *target = entity_text(entity, "target");
    FOR_EACH (other, entities)
        if (*target && strcmp(entity_text(other, "targetname"), target) == 0)
            return other;
    return NULL;
}

const Entity **entity_chain(const Entity *first, const Entity *entities, int *rejoins)
{
    const Entity **chain = NULL;
    *rejoins = -1;
    for (const Entity *link = first; link && *rejoins < 0 && COUNT(chain) < BEND_LIMIT;) {
        arrput(chain, link);
        link = entity_target(link, entities);
        for (int i = 0; i < COUNT(chain); i++)
            if (chain[i] == link)
                *rejoins = i;
    }
    return chain;
}

void entity_free(Entity *entity)
{
    FOR_EACH (pair, entity->pairs) {
        free(pair->key);
        free(pair->value);
    }
    arrfree(entity->pairs);
}
