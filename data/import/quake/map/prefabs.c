#include "data/import/quake/map/prefabs.h"

#include <string.h>

#include "data/import/geometry/affine.h"
#include "data/import/quake/map/layers.h"
#include "data/import/quake/map/texture_alignment.h"

typedef struct PrefabExpander {
    const char *path;
    const FileSearch *search;
    int brush_count, side_count; /* totals of all prefabs so far */
} PrefabExpander;

static Affine transform_of(const Entity *entity)
{
    double uniform = entity_number(entity, "_external_map_scale", 0);
    Point scale = uniform == 0 ? point_make(1, 1, 1)
                               : entity_point(entity, "_external_map_scale",
                                              point_make(uniform, uniform, uniform));
    Point angles = entity_point(entity, "_external_map_angles", (Point){0});
    if (point_length(angles) == 0)
        angles.y = entity_number(entity, "_external_map_angle", 0);
    return entity_transform(entity, scale, angles);
}

/* Transforms a side with texture lock: every point of it keeps its texel. */
static void transform_side(MapSide *side, const Affine *transform)
{
    Point *points = side->points;
    SceneSide aligned = {.plane.gradient =
                             point_unit(point_cross(point_subtract(points[0], points[1]),
                                                    point_subtract(points[2], points[1])))};
    map_align(&aligned, side);
    Affine texels =
        affine_then(affine_inverse(transform), (Affine){{aligned.mapping[0], aligned.mapping[1]}});
    side->has_axes = true;
    for (int i = 0; i < 2; i++) {
        side->axes[i] = texels.to[i].gradient;
        side->shift[i] = texels.to[i].offset;
        side->scale[i] = 1;
    }
    const Point before[3] = {points[0], points[1], points[2]};
    for (int i = 0; i < 3; i++) /* a mirror reverses the winding */
        points[i] = affine_point(transform, before[affine_determinant(transform) < 0 ? 2 - i : i]);
}

/* Moves the prefab's brushes to `entity`. Messages about them will name the entity's line. */
static void take_brushes(PrefabExpander *expander, MapEntity *entity, MapEntity *prefab)
{
    const Affine transform = transform_of(&entity->keys);
    FOR_EACH (part, prefab) {
        const char *class_name = entity_text(&part->keys, "classname");
        if (strcmp(class_name, "worldspawn") != 0 && strcmp(class_name, "func_group") != 0 &&
            strcmp(class_name, "func_detail") != 0)
            report_warning(expander->search->report, expander->path, entity->keys.line,
                           "a prefab gives only brushes, so its %.64s is %s", class_name,
                           part->brushes ? "merged with the rest" : "left out");
        FOR_EACH (brush, part->brushes) {
            brush->line = entity->keys.line;
            FOR_EACH (side, brush->sides) {
                transform_side(side, &transform);
                side->line = brush->line;
            }
            arrput(entity->brushes, *brush);
            expander->brush_count++;
            expander->side_count += COUNT(brush->sides);
        }
        arrfree(part->brushes);
    }
}

bool map_read(MapEntity **map, const char *path, Report *report)
{
    FileBytes text;
    const char *cause = file_open(&text, path);
    if (cause)
        return report_error(report, "%s: %s", path, cause);
    bool parsed = map_parse(map, &text, path, report);
    file_close(&text);
    return parsed;
}

static bool expand(PrefabExpander *expander, MapEntity *entity)
{
    Report *report = expander->search->report;
    Entity *keys = &entity->keys;
    const char *name = entity_text(keys, "_external_map");
    char found[PATH_MAX];
    if (!*name || !search_suffixes(expander->search, name, found)) {
        report_warning(report, expander->path, keys->line,
                       "cannot find the prefab '%s', so it is left out", name);
        entity_mark_all_read(keys);
        return true;
    }
    MapEntity *prefab = NULL;
    bool is_read = map_read(&prefab, found, report);
    if (is_read) {
        map_layers_omit(&prefab);
        take_brushes(expander, entity, prefab);
    }
    map_entities_free(prefab);
    const char *class_name = entity_text(keys, "_external_map_classname");
    EntityPair *class_pair = entity_pair(keys, "classname");
    free(class_pair->value);
    class_pair->value = strdup(*class_name ? class_name : "func_detail");
    if (expander->brush_count > MAP_BRUSH_LIMIT || expander->side_count > MAP_TOTAL_LIMIT)
        return report_error(report, "%s:%d: past the limit of %d brushes or %d sides in prefabs",
                            expander->path, keys->line, MAP_BRUSH_LIMIT, MAP_TOTAL_LIMIT);
    return is_read;
}

bool map_prefabs_expand(MapEntity *map, const char *path, const FileSearch *search)
{
    PrefabExpander expander = {path, .search = search};
    FOR_EACH (entity, map)
        if (entity_is(&entity->keys, "classname", "misc_external_map") &&
            !expand(&expander, entity))
            return false;
    return true;
}
