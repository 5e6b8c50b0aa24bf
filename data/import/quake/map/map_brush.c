#include "data/import/quake/map/map_brush.h"

#include <string.h>

#include "data/import/quake/map/texture_alignment.h"
#include "data/import/scene/brush.h"

/* What a texture's name says. A brush is made of a set of these. */
typedef enum Material {
    MATERIAL_PLAIN = 1 << 0,
    MATERIAL_SKY = 1 << 1,
    MATERIAL_FENCE = 1 << 2,
    MATERIAL_LIQUID = 1 << 3,
    MATERIAL_HIDDEN_LIQUID = 1 << 4,
    MATERIAL_HIDDEN = 1 << 5,
    MATERIAL_CLIP = 1 << 6,
    MATERIAL_GUIDE = 1 << 7, /* for a compiler alone */
} Material;

static Material material_of(const char *name)
{
    static const struct {
        const char *name;
        Material material;
    } SPECIAL[] = {
        {"skip", MATERIAL_HIDDEN},  {"null", MATERIAL_HIDDEN},       {"trigger", MATERIAL_HIDDEN},
        {"clip", MATERIAL_CLIP},    {"hint", MATERIAL_GUIDE},        {"hintskip", MATERIAL_GUIDE},
        {"origin", MATERIAL_GUIDE}, {"aaatrigger", MATERIAL_HIDDEN},
    };
    name = basename(name);
    for (size_t i = 0; i < sizeof SPECIAL / sizeof *SPECIAL; i++)
        if (name[0] == SPECIAL[i].name[0] && strcmp(name, SPECIAL[i].name) == 0)
            return SPECIAL[i].material;
    if (name[0] == '*' || name[0] == '!' || name[0] == '#') {
        const char *skip = strstr(name, "skip");
        return skip && strcmp(skip, "skip") == 0 ? MATERIAL_HIDDEN_LIQUID : MATERIAL_LIQUID;
    }
    return name[0] == '{'            ? MATERIAL_FENCE
           : strncmp(name, "sky", 3) ? MATERIAL_PLAIN
                                     : MATERIAL_SKY;
}

static SideKind look_of(Material material)
{
    return material & (MATERIAL_PLAIN | MATERIAL_FENCE) ? SIDE_KIND_LIT
           : material == MATERIAL_LIQUID                ? SIDE_KIND_UNSHADED
           : material == MATERIAL_SKY                   ? SIDE_KIND_SKY
                                                        : SIDE_KIND_HIDDEN;
}

/* A wall with one liquid side is still a wall, and in Quake no mover is liquid. */
static BrushRole role_of(unsigned materials, const SceneBrush *model)
{
    bool has_wall = materials & (MATERIAL_PLAIN | MATERIAL_SKY | MATERIAL_FENCE);
    bool has_liquid = materials & (MATERIAL_LIQUID | MATERIAL_HIDDEN_LIQUID);
    if (has_liquid && !has_wall && model->mover == NO_MOVER)
        return ROLE_LIQUID;
    if (model->role == ROLE_DECOR)
        return ROLE_DECOR;
    if (materials & MATERIAL_CLIP)
        return ROLE_CLIP;
    return materials & MATERIAL_FENCE ? ROLE_FENCE : model->role;
}

static void warn(const BrushMaker *maker, int line, const char *text)
{
    report_warning(maker->report, maker->scene->path, line, "%s", text);
}

/* Gives `brush` its planes, polygons and bounds. Side N of it comes from the source's `origins[N]`.
 */
static void shape(BrushMaker *maker, SceneBrush *brush, int *origins, const MapBrush *source)
{
    Linear planes[MAP_SIDE_LIMIT];
    int count = 0;
    FOR_EACH (side, source->sides) {
        if (plane_pool_get(&maker->planes, side->points, &planes[count]))
            origins[count++] = (int)(side - source->sides);
        else
            warn(maker, side->line, "a side's three points lie in a line, so it is left out");
    }

    brush->sides = NULL;
    brush->bounds = bounds_empty();
    for (int i = 0; i < count; i++) {
        SceneSide side = {.plane = planes[i], .polygon = brush_side_polygon(planes, count, i)};
        if (side.polygon.count) {
            polygon_include(&side.polygon, &brush->bounds);
            origins[COUNT(brush->sides)] = origins[i];
            arrput(brush->sides, side);
        }
    }
}

Bounds map_brush_bounds(BrushMaker *maker, const MapBrush *sources)
{
    Bounds bounds = bounds_empty();
    FOR_EACH (source, sources) {
        if (source->is_compiled) {
            FOR_EACH (side, source->sides)
                polygon_include(&side->polygon, &bounds);
            continue;
        }
        SceneBrush brush;
        int origins[MAP_SIDE_LIMIT];
        shape(maker, &brush, origins, source);
        if (brush.sides && scene_bounds_fit(&brush.bounds))
            bounds_join(&bounds, &brush.bounds);
        else
            warn(maker, source->line,
                 "a trigger's brush encloses nothing within the level's limits, and is left out");
        scene_brush_free(&brush);
    }
    return bounds;
}

static bool dress(BrushMaker *maker, SceneSide *side, const MapSide *source, BrushRole role)
{
    side->stored_lightmap = source->stored_lightmap;
    side->kind = role == ROLE_CLIP ? SIDE_KIND_HIDDEN : look_of(material_of(source->texture));
    if (side->kind == SIDE_KIND_UNSHADED &&
        entity_number(maker->textures.world, "_litwater", 0) > 0)
        side->kind = SIDE_KIND_LIT;
    bool aligned = map_align(side, source);
    if (source->has_flags)
        warn(maker, source->line, "a side's content and surface flags are ignored");
    if (side->kind == SIDE_KIND_SKY)
        quake_textures_apply_sky(&maker->textures, source->texture, source->line);
    if (side->kind == SIDE_KIND_SKY || side->kind == SIDE_KIND_HIDDEN)
        return true;
    if (!aligned)
        warn(maker, source->line, "the texture axes are invalid, and are reset");
    if (source->has_quark_alignment)
        warn(maker, source->line,
             "QuArK's //TX alignment is ignored; save the map in Valve 220 form");
    return quake_textures_apply(&maker->textures, side, source->texture, source->line);
}

/* A brush that is open on one side reaches out of the level too, but its own points do not. */
static bool is_too_far(const MapBrush *source)
{
    Bounds bounds = bounds_empty();
    FOR_EACH (side, source->sides)
        for (int i = 0; i < 3; i++)
            bounds_include(&bounds, side->points[i]);
    return !scene_bounds_fit(&bounds);
}

static bool refuse_far(BrushMaker *maker, const MapBrush *source)
{
    return report_error(maker->report,
                        "%s:%d: the brush reaches past the limit of %d units from the origin",
                        maker->scene->path, source->line, LEVEL_EXTENT);
}

static bool refuse(BrushMaker *maker, const MapBrush *source)
{
    if (is_too_far(source))
        return refuse_far(maker, source);
    warn(maker, source->line, "the brush encloses nothing, and is left out");
    return true;
}

static bool add_compiled(BrushMaker *maker, const MapBrush *source, const SceneBrush *model)
{
    SceneBrush brush = *model;
    brush.bounds = bounds_empty();
    if (source->role != ROLE_STRUCTURE && model->role != ROLE_DECOR)
        brush.role = source->role;
    if (source->role == ROLE_CLIP && brush.role != ROLE_CLIP)
        return true;
    FOR_EACH (side, source->sides) {
        Polygon polygon = polygon_copy(side->polygon.points, side->polygon.count);
        polygon_include(&polygon, &brush.bounds);
        arrput(brush.sides, ((SceneSide){.plane = side->plane, .polygon = polygon}));
    }
    arrput(maker->scene->brushes, brush);
    for (int i = 0; i < COUNT(brush.sides); i++)
        if (!dress(maker, &brush.sides[i], &source->sides[i], brush.role))
            return false;
    return scene_bounds_fit(&brush.bounds) || refuse_far(maker, source);
}

bool map_brush_add(BrushMaker *maker, const MapBrush *source, const SceneBrush *model)
{
    if (source->is_compiled)
        return add_compiled(maker, source, model);
    enum { SIDES_LEAST = 4 };
    unsigned materials = 0;
    FOR_EACH (side, source->sides)
        materials |= material_of(side->texture);
    bool has_picture =
        materials & (MATERIAL_PLAIN | MATERIAL_FENCE | MATERIAL_SKY | MATERIAL_LIQUID);
    if (materials & MATERIAL_GUIDE) {
        if (has_picture)
            warn(maker, source->line,
                 "the brush has a hint or origin side, so all of it is left out");
        return true;
    }

    SceneBrush brush = *model;
    int origins[MAP_SIDE_LIMIT] = {0};
    brush.role = role_of(materials, model);
    if (brush.role == ROLE_CLIP && has_picture)
        warn(maker, source->line, "the brush has a clip side, so none of it is drawn");
    shape(maker, &brush, origins, source);
    if (COUNT(brush.sides) < SIDES_LEAST || !scene_bounds_fit(&brush.bounds)) {
        scene_brush_free(&brush);
        return refuse(maker, source);
    }
    arrput(maker->scene->brushes, brush);
    for (int i = 0; i < COUNT(brush.sides); i++)
        if (!dress(maker, &brush.sides[i], &source->sides[origins[i]], brush.role))
            return false;
    return true;
}
