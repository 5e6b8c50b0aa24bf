#include "data/import/scene/scene_entities.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "data/import/base/array.h"

void scene_entity_add(SceneEntity *entity, const char *key, const char *format, ...)
{
    SceneKeyValue pair = {.key = strdup(key)};
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&pair.value, format, arguments) < 0)
        abort();
    va_end(arguments);
    arrput(entity->pairs, pair);
}

SceneEntity scene_entity_create(const char *class_name)
{
    SceneEntity entity = {0};
    scene_entity_add(&entity, "classname", "%s", class_name);
    return entity;
}

void scene_entity_free(SceneEntity *entity)
{
    FOR_EACH (pair, entity->pairs) {
        free(pair->key);
        free(pair->value);
    }
    arrfree(entity->pairs);
}
