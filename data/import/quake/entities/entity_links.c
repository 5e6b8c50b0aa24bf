#include "data/import/quake/entities/entity_links.h"

#include "data/import/base/array.h"

typedef struct EntityByName {
    const char *key; /* a targetname */
    const Entity *value;
} EntityByName;

typedef struct ChainIndex {
    const Entity *key;
    int value; /* the entity's index in the chain */
} ChainIndex;

void entities_link(Entity *entities)
{
    EntityByName *by_name = NULL;
    for (int i = COUNT(entities) - 1; i >= 0; i--) {
        const char *name = entity_peek(&entities[i], "targetname");
        if (*name)
            shput(by_name, name, &entities[i]);
    }
    FOR_EACH (entity, entities)
        entity->target = shget(by_name, entity_peek(entity, "target"));
    shfree(by_name);
}

const Entity *entity_target(const Entity *entity)
{
    return *entity_text(entity, "target") ? entity->target : NULL;
}

const Entity **entity_chain(const Entity *first, int *loop_index)
{
    const Entity **chain = NULL, *link = first;
    ChainIndex *indices = NULL;
    hmdefault(indices, -1);
    for (; link && hmgeti(indices, link) < 0; link = entity_target(link)) {
        hmput(indices, link, COUNT(chain));
        arrput(chain, link);
    }
    *loop_index = hmget(indices, link);
    hmfree(indices);
    return chain;
}
