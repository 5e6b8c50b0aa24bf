#include "data/import/quake/map/map_brush.h"

#include <string.h>

#include "data/base/assert.h"
#include "data/import/quake/map/texture_alignment.h"
#include "data/import/scene/brush.h"

/* What a texture's name means to Quake's tools. These are bits, so that a brush's kinds form a
 * set. */
typedef enum TextureKind {
    TEXTURE_KIND_PLAIN = 1 << 0,
    TEXTURE_KIND_SKY = 1 << 1,
    TEXTURE_KIND_FENCE = 1 << 2,
    TEXTURE_KIND_LIQUID = 1 << 3,
    TEXTURE_KIND_HIDDEN_LIQUID = 1 << 4,
    TEXTURE_KIND_HIDDEN = 1 << 5,
    TEXTURE_KIND_CLIP = 1 << 6,
    TEXTURE_KIND_HINT = 1 << 7, /* hint and origin textures, which only guide a compiler */
} TextureKind;

static TextureKind texture_kind_of(const char *name)
{
    static const struct {
        const char *name;
        TextureKind kind;
    } SPECIAL[] = {
        {"skip", TEXTURE_KIND_HIDDEN},    {"null", TEXTURE_KIND_HIDDEN},
        {"trigger", TEXTURE_KIND_HIDDEN}, {"clip", TEXTURE_KIND_CLIP},
        {"hint", TEXTURE_KIND_HINT},      {"hintskip", TEXTURE_KIND_HINT},
        {"origin", TEXTURE_KIND_HINT},    {"aaatrigger", TEXTURE_KIND_HIDDEN},
    };
    name = basename(name);
    for (size_t i = 0; i < sizeof SPECIAL / sizeof *SPECIAL; i++)
        if (name[0] == SPECIAL[i].name[0] && strcmp(name, SPECIAL[i].name) == 0)
            return SPECIAL[i].kind;
    if (name[0] == '*' || name[0] == '!' || name[0] == '#') {
        const char *skip = strstr(name, "skip");
        return skip && strcmp(skip, "skip") == 0 ? TEXTURE_KIND_HIDDEN_LIQUID : TEXTURE_KIND_LIQUID;
    }
    return name[0] == '{'            ? TEXTURE_KIND_FENCE
           : strncmp(name, "sky", 3) ? TEXTURE_KIND_PLAIN
                                     : TEXTURE_KIND_SKY;
}

static SideKind side_kind_of(TextureKind kind)
{
    return kind & (TEXTURE_KIND_PLAIN | TEXTURE_KIND_FENCE) ? SIDE_KIND_LIT
           : kind == TEXTURE_KIND_LIQUID                    ? SIDE_KIND_UNSHADED
           : kind == TEXTURE_KIND_SKY                       ? SIDE_KIND_SKY
                                                            : SIDE_KIND_HIDDEN;
}

/* A brush's role, from the kinds of its textures. A wall with one liquid side is still a wall, and
 * in Quake no mover is liquid. */
static BrushRole role_of(unsigned kinds, const SceneBrush *prototype)
{
    bool has_wall = kinds & (TEXTURE_KIND_PLAIN | TEXTURE_KIND_SKY | TEXTURE_KIND_FENCE);
    bool has_liquid = kinds & (TEXTURE_KIND_LIQUID | TEXTURE_KIND_HIDDEN_LIQUID);
    if (has_liquid && !has_wall && prototype->mover == NO_MOVER)
        return ROLE_LIQUID;
    if (prototype->role == ROLE_DECOR)
        return ROLE_DECOR;
    if (kinds & TEXTURE_KIND_CLIP)
        return ROLE_CLIP;
    return kinds & TEXTURE_KIND_FENCE ? ROLE_FENCE : prototype->role;
}

static void warn(const BrushBuilder *builder, int line, const char *text)
{
    report_warning(builder->report, builder->scene->path, line, "%s", text);
}

/* Gives `brush` its planes, polygons and bounds. Its side N comes from side `source_sides[N]` of
 * `source`. */
static void build_sides(BrushBuilder *builder, SceneBrush *brush, int *source_sides,
                        const MapBrush *source)
{
    ASSERT(COUNT(source->sides) <= MAP_SIDE_LIMIT);
    Linear planes[MAP_SIDE_LIMIT];
    int count = 0;
    FOR_EACH (side, source->sides) {
        if (plane_pool_get(&builder->planes, side->points, &planes[count]))
            source_sides[count++] = (int)(side - source->sides);
        else
            warn(builder, side->line, "a side's three points lie in a line, so it is left out");
    }

    brush->sides = NULL;
    brush->bounds = bounds_empty();
    for (int i = 0; i < count; i++) {
        SceneSide side = {.plane = planes[i], .polygon = brush_side_polygon(planes, count, i)};
        if (side.polygon.count) {
            polygon_include(&side.polygon, &brush->bounds);
            source_sides[COUNT(brush->sides)] = source_sides[i];
            arrput(brush->sides, side);
        }
    }
}

Bounds map_brush_bounds(BrushBuilder *builder, const MapBrush *sources)
{
    Bounds bounds = bounds_empty();
    FOR_EACH (source, sources) {
        if (source->is_compiled) {
            FOR_EACH (side, source->sides)
                polygon_include(&side->polygon, &bounds);
            continue;
        }
        SceneBrush brush;
        int source_sides[MAP_SIDE_LIMIT];
        build_sides(builder, &brush, source_sides, source);
        if (brush.sides && scene_bounds_fit(&brush.bounds))
            bounds_join(&bounds, &brush.bounds);
        else
            warn(builder, source->line,
                 "a trigger's brush encloses nothing within the level's limits, and is left out");
        scene_brush_free(&brush);
    }
    return bounds;
}

static bool texture_side(BrushBuilder *builder, SceneSide *side, const MapSide *source,
                         BrushRole role)
{
    side->stored_lightmap = source->stored_lightmap;
    side->kind =
        role == ROLE_CLIP ? SIDE_KIND_HIDDEN : side_kind_of(texture_kind_of(source->texture));
    if (side->kind == SIDE_KIND_UNSHADED &&
        entity_number(builder->textures.world, "_litwater", 0) > 0)
        side->kind = SIDE_KIND_LIT;
    bool aligned = map_align(side, source);
    if (source->has_flags)
        warn(builder, source->line, "a side's content and surface flags are ignored");
    if (side->kind == SIDE_KIND_SKY)
        quake_textures_apply_sky(&builder->textures, source->texture, source->line);
    if (side->kind == SIDE_KIND_SKY || side->kind == SIDE_KIND_HIDDEN)
        return true;
    if (!aligned)
        warn(builder, source->line, "the texture axes are invalid, and are reset");
    if (source->has_quark_alignment)
        warn(builder, source->line,
             "QuArK's //TX alignment is ignored; save the map in Valve 220 form");
    return quake_textures_apply(&builder->textures, side, source->texture, source->line);
}

/* Whether the points that define a brush are out of range. Its bounds would not tell, since an
 * unclosed brush reaches out of the level too. */
static bool is_too_far(const MapBrush *source)
{
    Bounds bounds = bounds_empty();
    FOR_EACH (side, source->sides)
        for (int i = 0; i < 3; i++)
            bounds_include(&bounds, side->points[i]);
    return !scene_bounds_fit(&bounds);
}

static bool refuse_far(BrushBuilder *builder, const MapBrush *source)
{
    return report_error(builder->report,
                        "%s:%d: the brush reaches past the limit of %d units from the origin",
                        builder->scene->path, source->line, LEVEL_EXTENT);
}

static bool refuse(BrushBuilder *builder, const MapBrush *source)
{
    if (is_too_far(source))
        return refuse_far(builder, source);
    warn(builder, source->line, "the brush encloses nothing, and is left out");
    return true;
}

static bool add_compiled(BrushBuilder *builder, const MapBrush *source, const SceneBrush *prototype)
{
    SceneBrush brush = *prototype;
    brush.bounds = bounds_empty();
    if (source->role != ROLE_STRUCTURE && prototype->role != ROLE_DECOR)
        brush.role = source->role;
    if (source->role == ROLE_CLIP && brush.role != ROLE_CLIP)
        return true;
    FOR_EACH (side, source->sides) {
        Polygon polygon = polygon_copy(side->polygon.points, side->polygon.count);
        polygon_include(&polygon, &brush.bounds);
        arrput(brush.sides, ((SceneSide){.plane = side->plane, .polygon = polygon}));
    }
    arrput(builder->scene->brushes, brush);
    for (int i = 0; i < COUNT(brush.sides); i++)
        if (!texture_side(builder, &brush.sides[i], &source->sides[i], brush.role))
            return false;
    return scene_bounds_fit(&brush.bounds) || refuse_far(builder, source);
}

bool map_brush_add(BrushBuilder *builder, const MapBrush *source, const SceneBrush *prototype)
{
    if (source->is_compiled)
        return add_compiled(builder, source, prototype);
    enum { SIDES_LEAST = 4 };
    unsigned kinds = 0;
    FOR_EACH (side, source->sides)
        kinds |= texture_kind_of(side->texture);
    bool has_visible_side =
        kinds & (TEXTURE_KIND_PLAIN | TEXTURE_KIND_FENCE | TEXTURE_KIND_SKY | TEXTURE_KIND_LIQUID);
    if (kinds & TEXTURE_KIND_HINT) {
        if (has_visible_side)
            warn(builder, source->line,
                 "the brush has a hint or origin side, so all of it is left out");
        return true;
    }

    SceneBrush brush = *prototype;
    int source_sides[MAP_SIDE_LIMIT] = {0};
    brush.role = role_of(kinds, prototype);
    if (brush.role == ROLE_CLIP && has_visible_side)
        warn(builder, source->line, "the brush has a clip side, so none of it is drawn");
    build_sides(builder, &brush, source_sides, source);
    if (COUNT(brush.sides) < SIDES_LEAST || !scene_bounds_fit(&brush.bounds)) {
        scene_brush_free(&brush);
        return refuse(builder, source);
    }
    arrput(builder->scene->brushes, brush);
    for (int i = 0; i < COUNT(brush.sides); i++)
        if (!texture_side(builder, &brush.sides[i], &source->sides[source_sides[i]], brush.role))
            return false;
    return true;
}
