#include "data/import/quake/entities/entity.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/base/assert.h"
#include "data/import/base/array.h"

EntityPair *entity_pair(const Entity *entity, const char *key)
{
    for (int i = COUNT(entity->pairs) - 1; i >= 0; i--)
        if (strcmp(entity->pairs[i].key, key) == 0)
            return &entity->pairs[i];
    return NULL;
}

const char *entity_peek(const Entity *entity, const char *key)
{
    const EntityPair *pair = entity_pair(entity, key);
    return pair ? pair->value : "";
}

/* Marks `loser` as read, since `winner` takes its place, with a warning if their values differ. */
static void override(EntityPair *loser, const EntityPair *winner)
{
    loser->is_read = true;
    loser->flags_read = UINT32_MAX;
    if (!loser->warning && *loser->value && strcmp(loser->value, winner->value) != 0 &&
        asprintf(&loser->warning, "is overridden by %s\"%s\"",
                 strcmp(loser->key, winner->key) == 0 ? "a later " : "its ", winner->key) < 0)
        abort();
}

static EntityPair *read_pair(const Entity *entity, const char *key)
{
    EntityPair *pair = entity_pair(entity, key);
    if (pair && !pair->is_read) {
        pair->is_read = true;
        for (EntityPair *earlier = entity->pairs; earlier < pair; earlier++)
            if (strcmp(earlier->key, key) == 0)
                override(earlier, pair);
    }
    return pair;
}

const char *entity_text(const Entity *entity, const char *key)
{
    const EntityPair *pair = read_pair(entity, key);
    return pair ? pair->value : "";
}

bool entity_is(const Entity *entity, const char *key, const char *value)
{
    return strcmp(entity_text(entity, key), value) == 0;
}

bool entity_class_starts_with(const Entity *entity, const char *prefix)
{
    return strncmp(entity_text(entity, "classname"), prefix, strlen(prefix)) == 0;
}

const char *entity_either(const Entity *entity, const char *key, const char *other)
{
    const EntityPair *chosen = entity_pair(entity, key);
    if (!chosen || !*chosen->value)
        return other;
    EntityPair *rival = entity_pair(entity, other);
    if (rival && rival != chosen)
        override(rival, chosen);
    return key;
}

EntityNumbers entity_parse_numbers(const char *value)
{
    EntityNumbers numbers = {0};
    for (char *end;; value = end) {
        size_t gap = strspn(value, " \t\n,");
        numbers.has_comma |= memchr(value, ',', gap) != NULL;
        value += gap;
        double number = strtod(value, &end);
        if (end == value || !isfinite(number))
            break;
        if (numbers.count < ENTITY_NUMBERS_MOST)
            numbers.each[numbers.count] = number;
        numbers.count++;
    }
    numbers.has_rest = *value;
    return numbers;
}

/* In "0,5 1 1" the comma is a decimal mark, and reading it as a space would shift the other
 * numbers. So a vector with commas must have exactly `count` numbers. */
bool entity_numbers_suffice(const EntityNumbers *numbers, int count)
{
    return numbers->has_comma && count > 1 ? numbers->count == count : numbers->count >= count;
}

bool entity_numbers(const Entity *entity, const char *key, double *numbers, int count)
{
    ASSERT(count >= 1 && count <= ENTITY_NUMBERS_MOST);
    EntityPair *pair = read_pair(entity, key);
    if (!pair)
        return false;
    pair->counts_read |= 1 << count;
    EntityNumbers found = entity_parse_numbers(pair->value);
    if (!entity_numbers_suffice(&found, count))
        return false;
    memcpy(numbers, found.each, count * sizeof *numbers);
    return true;
}

double entity_number(const Entity *entity, const char *key, double fallback)
{
    entity_numbers(entity, key, &fallback, 1);
    return fallback;
}

Point entity_point(const Entity *entity, const char *key, Point fallback)
{
    entity_numbers(entity, key, fallback.axis, 3);
    return fallback;
}

double entity_clamp(const Entity *entity, const char *key, double number, double low, double high)
{
    double clamped = fmin(fmax(number, low), high);
    if (clamped != number)
        entity_warn(entity, key, "is not from %.10g to %.10g, so %.10g is used", low, high,
                    clamped);
    return clamped;
}

double entity_number_within(const Entity *entity, const char *key, double fallback, double low,
                            double high)
{
    return entity_clamp(entity, key, entity_number(entity, key, fallback), low, high);
}

double entity_truncate(const Entity *entity, const char *key, double number)
{
    if (number != trunc(number))
        entity_warn(entity, key, "is not a whole number, so %.10g is used", trunc(number));
    return trunc(number);
}

bool entity_has_flag(const Entity *entity, uint32_t flag)
{
    EntityPair *pair = entity_pair(entity, "spawnflags");
    if (!pair)
        return false;
    pair->flags_read |= flag;
    double flags = entity_number_within(entity, "spawnflags", 0, 0, UINT32_MAX);
    return (uint32_t)entity_truncate(entity, "spawnflags", flags) & flag;
}

void entity_warn(const Entity *entity, const char *key, const char *format, ...)
{
    EntityPair *pair = read_pair(entity, key);
    if (!pair || pair->warning)
        return;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&pair->warning, format, arguments) < 0)
        abort();
    va_end(arguments);
}

void entity_mark_all_read(const Entity *entity)
{
    FOR_EACH (pair, entity->pairs) {
        pair->is_read = true;
        pair->flags_read = UINT32_MAX;
    }
}

Affine entity_transform(const Entity *entity, Point scale, Point angles)
{
    Affine transform = affine_then(affine_scale(scale), affine_rotation(0, angles.z));
    transform = affine_then(transform, affine_rotation(1, angles.x));
    transform = affine_then(transform, affine_rotation(2, angles.y));
    return affine_then(transform, affine_translation(entity_point(entity, "origin", (Point){0})));
}

char *entity_unescape(const char *message, char line_break)
{
    char *copy = strdup(message), *end = copy;
    for (; *message; message++) {
        if (message[0] != '\\' || (message[1] != 'n' && message[1] != 'b'))
            *end++ = *message;
        else if (*++message == 'n')
            *end++ = line_break;
    }
    *end = '\0';
    return copy;
}

void entity_free(Entity *entity)
{
    FOR_EACH (pair, entity->pairs) {
        free(pair->key);
        free(pair->value);
        free(pair->warning);
    }
    arrfree(entity->pairs);
}
