/* Stores the source's entities, as keys and values for programs to read. */
#include "data/bake/common/stages.h"

/* An entry of an stb_ds map. */
typedef struct StoredString {
    const char *key; /* borrowed from the scene */
    uint32_t value;  /* where it is in `names` */
} StoredString;

/* Most keys and many values repeat, so each distinct string is added once. */
static uint32_t store_string(Draft *draft, StoredString **stored, const char *text)
{
    ptrdiff_t known = shgeti(*stored, text);
    if (known >= 0)
        return (*stored)[known].value;
    uint32_t name = draft_add_name(draft, text);
    shput(*stored, text, name);
    return name;
}

void bake_entities(Draft *draft, const Scene *scene)
{
    StoredString *stored = NULL;
    FOR_EACH (entity, scene->entities) {
        arrput(draft->entities, ((LevelEntity){COUNT(draft->key_values), COUNT(entity->pairs)}));
        FOR_EACH (pair, entity->pairs) {
            uint32_t key = store_string(draft, &stored, pair->key);
            uint32_t value = store_string(draft, &stored, pair->value);
            arrput(draft->key_values, ((KeyValue){key, value}));
        }
    }
    shfree(stored);
}
