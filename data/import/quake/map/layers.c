#include "data/import/quake/map/layers.h"

enum { NESTING_LIMIT = 64 }; /* groups within groups; it also ends a cycle */

typedef struct LayerById {
    char *key; /* the `_tb_id` of a layer or group */
    const Entity *value;
} LayerById;

static bool is_marked(const Entity *layer)
{
    return entity_number(layer, "_tb_layer_omit_from_export", 0) != 0;
}

/* An entity that names no layer or group is in the default layer, whose keys are on the
 * worldspawn. */
static bool is_omitted(const Entity *entity, LayerById *by_id, const Entity *world)
{
    for (int depth = 0; depth < NESTING_LIMIT; depth++) {
        if (entity_is(entity, "_tb_type", "_tb_layer"))
            return is_marked(entity);
        const char *group = entity_text(entity, "_tb_group");
        entity = shget(by_id, *group ? group : entity_text(entity, "_tb_layer"));
        if (!entity)
            break;
    }
    return is_marked(world);
}

void map_layers_omit(MapEntity **entities)
{
    MapEntity *all = *entities;
    LayerById *by_id = NULL;
    sh_new_arena(by_id);
    FOR_EACH (entity, all)
        if (*entity_text(&entity->keys, "_tb_id"))
            shput(by_id, entity_text(&entity->keys, "_tb_id"), &entity->keys);

    MapEntity *kept = NULL;
    MapEntity *omitted = NULL;
    FOR_EACH (entity, all) {
        if (!is_omitted(&entity->keys, by_id, &all->keys)) {
            arrput(kept, *entity);
        } else if (entity == all) {
            arrput(kept, (MapEntity){.keys = entity->keys});
            arrput(omitted, (MapEntity){.brushes = entity->brushes});
        } else {
            arrput(omitted, *entity);
        }
    }
    map_entities_free(omitted);
    shfree(by_id);
    arrfree(all);
    *entities = kept;
}
