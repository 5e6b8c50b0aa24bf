#include "data/import/quake/entities/entity_links.h"

#include "data/import/base/array.h"

typedef struct Bearer {
    const char *key; /* a targetname */
    const Entity *value;
} Bearer;

typedef struct Visit {
    const Entity *key;
    int value; /* its index in the chain */
} Visit;

void entities_link(Entity *entities)
{
    Bearer *bearers = NULL;
    for (int i = COUNT(entities) - 1; i >= 0; i--) {
        const char *name = entity_peek(&entities[i], "targetname");
        if (*name)
            shput(bearers, name, &entities[i]);
    }
    FOR_EACH (entity, entities)
        entity->target = shget(bearers, entity_peek(entity, "target"));
    shfree(bearers);
}

const Entity *entity_target(const Entity *entity)
{
    return *entity_text(entity, "target") ? entity->target : NULL;
}

const Entity **entity_chain(const Entity *first, int *rejoins)
{
    const Entity **chain = NULL, *link = first;
    Visit *visits = NULL;
    hmdefault(visits, -1);
    for (; link && hmgeti(visits, link) < 0; link = entity_target(link)) {
        hmput(visits, link, COUNT(chain));
        arrput(chain, link);
    }
    *rejoins = hmget(visits, link);
    hmfree(visits);
    return chain;
}
