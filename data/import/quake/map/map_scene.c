#include "data/import/quake/map/map_scene.h"

#include "data/import/quake/entities/entity_links.h"
#include "data/import/quake/entities/lamps.h"
#include "data/import/quake/entities/movers.h"
#include "data/import/quake/entities/placed_models.h"
#include "data/import/quake/entities/spawn_points.h"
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

/* A class is of the first kind that its name begins with. */
static BrushClass class_of(const Entity *entity)
{
    static const BrushClass CLASSES[] = {
        {"worldspawn", ROLE_STRUCTURE, false},    {"func_group", ROLE_STRUCTURE, false},
        {"func_detail_fence", ROLE_FENCE, false}, {"func_detail_illusionary", ROLE_DECOR, false},
        {"func_detail", ROLE_DETAIL, false},      {"func_water", ROLE_DECOR, false},
        {"func_illusionary", ROLE_DECOR, true},
    };
    for (size_t i = 0; i < sizeof CLASSES / sizeof *CLASSES; i++)
        if (entity_is_kind(entity, CLASSES[i].name))
            return CLASSES[i];
    return (BrushClass){NULL, ROLE_DETAIL, true};
}

/* Makes a mover of the scene's brushes from `first` on. */
static bool add_mover(BrushMaker *maker, int first, Actor *actor)
{
    Scene *scene = maker->scene;
    Report *report = maker->report;
    if (COUNT(scene->movers) == MOVER_LIMIT)
        return report_error(report, "%s:%d: past the limit of %d movers", scene->path,
                            actor->entity->line, MOVER_LIMIT);
    for (int i = first; i < COUNT(scene->brushes); i++) {
        bounds_include(&actor->bounds, scene->brushes[i].bounds.low);
        bounds_include(&actor->bounds, scene->brushes[i].bounds.high);
    }
    Point shift;
    SceneMover mover = quake_mover(actor, &shift);
    actor->mover = COUNT(scene->movers);
    arrput(scene->movers, mover);
    maker->path_point_count += COUNT(mover.path_points);
    if (maker->path_point_count > PATH_CORNER_LIMIT)
        return report_error(report,
                            "%s:%d: past the limit of %d corners in the paths of all trains",
                            scene->path, actor->entity->line, PATH_CORNER_LIMIT);
    for (int i = first; i < COUNT(scene->brushes); i++)
        brush_move(&scene->brushes[i], shift);

    Bounds range = scene_mover_swept_bounds(&mover, bounds_move(actor->bounds, shift));
    return scene_bounds_fit(&range) ||
           report_error(report,
                        "%s:%d: the entity moves past the limit of %d units from the origin",
                        scene->path, actor->entity->line, LEVEL_EXTENT);
}

static bool add_brushes(BrushMaker *maker, Actor *actor, const MapBrush *brushes)
{
    Scene *scene = maker->scene;
    BrushClass class = class_of(actor->entity);
    if (class.is_mover && !quake_mover_appears(actor->entity)) {
        if (quake_entity_spawns(actor->entity))
            actor->bounds = map_brush_bounds(maker, brushes);
        return true;
    }
    SceneBrush model = {
        .role = class.role,
        .mover = class.is_mover ? COUNT(scene->movers) : NO_MOVER,
        .shading = quake_shading(actor->entity, class.is_mover),
    };
    int first = COUNT(scene->brushes);
    FOR_EACH (brush, brushes)
        if (!map_brush_add(maker, brush, &model))
            return false;
    return !class.is_mover || COUNT(scene->brushes) == first || add_mover(maker, first, actor);
}

static bool add_entities(BrushMaker *maker, const MapEntity *map, const Entity *entities,
                         Actor **actors)
{
    Scene *scene = maker->scene;
    FOR_EACH (entity, map) {
        Actor actor = {&entities[entity - map], bounds_empty(), .mover = NO_MOVER};
        if (placed_is_entity(&entity->keys))
            continue;
        if (!entity->brushes && class_of(&entity->keys).is_mover)
            quake_add_landmark(scene, &entity->keys);
        else if (!add_brushes(maker, &actor, entity->brushes))
            return false;
        if (quake_entity_spawns(&entity->keys))
            arrput(*actors, actor);
    }
    if (!scene->brushes)
        return report_error(maker->report, "%s: the level has no brushes; add at least a floor",
                            scene->path);
    return quake_textures_finish(&maker->textures) &&
           quake_set_start(scene, entities, maker->report) &&
           quake_tour_import(scene, entities, maker->report) &&
           quake_lamps_import(scene, entities, maker->report);
}

static bool fill_scene(Scene *scene, const MapEntity *map, const Search *search, Wad *embedded)
{
    Entity *entities = NULL;
    FOR_EACH (entity, map)
        arrput(entities, entity->keys);
    entities_link(entities);
    Actor *actors = NULL;
    BrushMaker maker = {.scene = scene, .report = search->report};
    bool filled = quake_textures_open(&maker.textures, scene, &map->keys, search, embedded) &&
                  add_entities(&maker, map, entities, &actors) &&
                  placed_import(scene, entities, search);
    if (filled) {
        quake_triggers_import(scene, actors, search->report);
        quake_warn_of_entities(map, scene->path, search->report);
    }
    arrfree(actors);
    quake_textures_close(&maker.textures);
    plane_pool_free(&maker.planes);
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

bool map_scene_fill(Scene *scene, MapEntity **map, const Search *search, Wad *embedded)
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
    Search search = search_create(scene->path, options, report);
    MapEntity *map = NULL;
    bool imported =
        map_read(&map, scene->path, report) && map_scene_fill(scene, &map, &search, NULL);
    map_entities_free(map);
    search_free(&search);
    return imported;
}
