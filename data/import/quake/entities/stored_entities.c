#include "data/import/quake/entities/stored_entities.h"

#include <string.h>

/* An entry of an stb_ds map. */
typedef struct ValueByKey {
    const char *key, *value;
} ValueByKey;

/* TrenchBroom's bookkeeping, or the paths of WADs on the author's machine. */
static bool is_for_tools(const char *key, bool is_world)
{
    return strncmp(key, "_tb_", strlen("_tb_")) == 0 ||
           (is_world && (strcmp(key, "wad") == 0 || strcmp(key, "_wad") == 0));
}

/* A repeated key keeps its first place and its last value, which is the one that entity_text()
 * gives. */
static SceneEntity copy_entity(const Entity *entity)
{
    bool is_world = strcmp(entity_peek(entity, "classname"), "worldspawn") == 0;
    ValueByKey *values = NULL;
    FOR_EACH (pair, entity->pairs)
        if (!is_for_tools(pair->key, is_world))
            shput(values, pair->key, pair->value);
    SceneEntity copy = {0};
    for (int i = 0; i < shlen(values); i++)
        scene_entity_add(&copy, values[i].key, "%s", values[i].value);
    shfree(values);
    return copy;
}

void quake_store_entities(Scene *scene, const Entity *entities)
{
    FOR_EACH (entity, entities)
        arrput(scene->entities, copy_entity(entity));
}
