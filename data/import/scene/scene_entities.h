/* The source's entities as text. The baker only stores them, for programs to read. */
#pragma once

typedef struct SceneKeyValue {
    char *key, *value;
} SceneKeyValue;

typedef struct SceneEntity {
    SceneKeyValue *pairs; /* an stb_ds array, in which no key comes twice */
} SceneEntity;

/* Adds a key that `entity` does not have yet. It copies `key`, and formats the value. */
void scene_entity_add(SceneEntity *entity, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* A new entity with only a `classname`. */
SceneEntity scene_entity_create(const char *class_name);

void scene_entity_free(SceneEntity *entity);
