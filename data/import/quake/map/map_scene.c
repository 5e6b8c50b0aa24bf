#include "data/import/quake/map/map_scene.h"

#include "data/import/quake/entities/entity_links.h"
#include "data/import/quake/entities/lamps.h"
#include "data/import/quake/entities/movers.h"
#include "data/import/quake/entities/placed_models.h"
#include "data/import/quake/entities/spawn_points.h"
#include "data/import/quake/entities/stored_entities.h"
#include "data/import/quake/entities/tour.h"
#include "data/import/quake/entities/triggers.h"
#include "data/import/quake/map/entity_warnings.h"
#include "data/import/quake/map/layers.h"
#include "data/import/quake/map/map_brush.h"
#include "data/import/quake/map/prefabs.h"
#include "data/import/scene/brush.h"

enum { MOVER_LIMIT = 4096 };
_Static_assert((int)PATH_POINT_LIMIT >= (int)MAP_ENTITY_LIMIT, "any path fits a mover");

typedef struct BrushClass {
    const char *name;
    BrushRole role;
    bool is_mover;
} BrushClass;

/* What an entity's brushes become. The first row that its classname begins with counts. */
static BrushClass class_of(const Entity *entity)
{
    static const BrushClass CLASSES[] = {
        {"worldspawn", ROLE_STRUCTURE, false},    {"func_group", ROLE_STRUCTURE, false},
        {"func_detail_fence", ROLE_FENCE, false}, {"func_detail_illusionary", ROLE_DECOR, false},
        {"func_detail", ROLE_DETAIL, false},      {"func_water", ROLE_DECOR, false},
        {"func_illusionary", ROLE_DECOR, true},
    };
    for (size_t i = 0; i < sizeof CLASSES / sizeof *CLASSES; i++)
        if (entity_class_starts_with(entity, CLASSES[i].name))
            return CLASSES[i];
    return (BrushClass){NULL, ROLE_DETAIL, true};
}

/* Makes a mover of the scene's brushes from `first` on. */
static bool add_mover(BrushBuilder *builder, int first, SpawnedEntity *spawned)
{
    Scene *scene = builder->scene;
    Report *report = builder->report;
    if (COUNT(scene->movers) == MOVER_LIMIT)
        return report_error(report, "%s:%d: past the limit of %d movers", scene->path,
                            spawned->entity->line, MOVER_LIMIT);
    for (int i = first; i < COUNT(scene->brushes); i++) {
        bounds_include(&spawned->bounds, scene->brushes[i].bounds.low);
        bounds_include(&spawned->bounds, scene->brushes[i].bounds.high);
    }
    Point shift;
    SceneMover mover = quake_mover(spawned, &shift);
    spawned->mover = COUNT(scene->movers);
    arrput(scene->movers, mover);
    builder->path_point_count += COUNT(mover.path_points);
    if (builder->path_point_count > PATH_CORNER_LIMIT)
        return report_error(report,
                            "%s:%d: past the limit of %d corners in the paths of all trains",
                            scene->path, spawned->entity->line, PATH_CORNER_LIMIT);
    for (int i = first; i < COUNT(scene->brushes); i++)
        brush_move(&scene->brushes[i], shift);

    Bounds swept = scene_mover_swept_bounds(&mover, bounds_move(spawned->bounds, shift));
    return scene_bounds_fit(&swept) ||
           report_error(report,
                        "%s:%d: the entity moves past the limit of %d units from the origin",
                        scene->path, spawned->entity->line, LEVEL_EXTENT);
}

static bool add_brushes(BrushBuilder *builder, SpawnedEntity *spawned, const MapBrush *brushes)
{
    Scene *scene = builder->scene;
    BrushClass class = class_of(spawned->entity);
    if (class.is_mover && !quake_mover_appears(spawned->entity)) {
        if (quake_entity_spawns(spawned->entity))
            spawned->bounds = map_brush_bounds(builder, brushes);
        return true;
    }
    SceneBrush prototype = {
        .role = class.role,
        .mover = class.is_mover ? COUNT(scene->movers) : NO_MOVER,
        .shading = quake_shading(spawned->entity, class.is_mover),
    };
    int first = COUNT(scene->brushes);
    FOR_EACH (brush, brushes)
        if (!map_brush_add(builder, brush, &prototype))
            return false;
    return !class.is_mover || COUNT(scene->brushes) == first || add_mover(builder, first, spawned);
}

static bool add_entities(BrushBuilder *builder, const MapEntity *map, const Entity *entities,
                         SpawnedEntity **spawned_entities)
{
    Scene *scene = builder->scene;
    FOR_EACH (entity, map) {
        SpawnedEntity spawned = {&entities[entity - map], bounds_empty(), .mover = NO_MOVER};
        if (quake_is_model_entity(&entity->keys))
            continue;
        if (!entity->brushes && class_of(&entity->keys).is_mover)
            quake_add_flood_origin(scene, &entity->keys);
        else if (!add_brushes(builder, &spawned, entity->brushes))
            return false;
        if (quake_entity_spawns(&entity->keys))
            arrput(*spawned_entities, spawned);
    }
    if (!scene->brushes)
        return report_error(builder->report, "%s: the level has no brushes; add at least a floor",
                            scene->path);
    return quake_textures_finish(&builder->textures) &&
           quake_set_start(scene, entities, builder->report) &&
           quake_tour_import(scene, entities, builder->report) &&
           quake_lamps_import(scene, entities, builder->report);
}

static bool fill_scene(Scene *scene, const MapEntity *map, const FileSearch *search, Wad *embedded)
{
    Entity *entities = NULL;
    FOR_EACH (entity, map)
        arrput(entities, entity->keys);
    entities_link(entities);
    SpawnedEntity *spawned_entities = NULL;
    BrushBuilder builder = {.scene = scene, .report = search->report};
    bool filled = quake_textures_open(&builder.textures, scene, &map->keys, search, embedded) &&
                  add_entities(&builder, map, entities, &spawned_entities) &&
                  quake_models_import(scene, entities, search);
    if (filled) {
        quake_triggers_import(scene, spawned_entities, search->report);
        quake_store_entities(scene, entities);
        quake_warn_of_entities(map, scene->path, search->report);
    }
    arrfree(spawned_entities);
    quake_textures_close(&builder.textures);
    plane_pool_free(&builder.planes);
    arrfree(entities);
    return filled;
}

static bool put_world_first(MapEntity *map)
{
    FOR_EACH (entity, map) {
        if (entity_is(&entity->keys, "classname", "worldspawn")) {
            MapEntity world = *entity;
            for (; entity > map; entity--)
                entity[0] = entity[-1];
            map[0] = world;
            return true;
        }
    }
    return false;
}

bool map_scene_fill(Scene *scene, MapEntity **map, const FileSearch *search, Wad *embedded)
{
    if (!put_world_first(*map))
        return report_error(search->report, "%s: no entity has the classname worldspawn",
                            scene->path);
    if (!embedded)
        map_layers_omit(map);
    return (embedded || map_prefabs_expand(*map, scene->path, search)) &&
           fill_scene(scene, *map, search, embedded);
}

bool map_scene_import(Scene *scene, const ImportOptions *options, Report *report)
{
    FileSearch search = search_create(scene->path, options, report);
    MapEntity *map = NULL;
    bool imported =
        map_read(&map, scene->path, report) && map_scene_fill(scene, &map, &search, NULL);
    map_entities_free(map);
    search_free(&search);
    return imported;
}
