/* Extrudes each subsector into vertical prisms: one if it is solid, or else one under its floor and
 * one over its ceiling. Those end at the far limit of the floor's or ceiling's travel. A floor or
 * ceiling that moves is a prism of its own, which is baked shut and sinks into them.
 *
 *     ########|#######|########
 *     ########|#######|   ceiling
 *             | door  |
 *     ________|_______|________
 *     ########|#######|########
 */
#include "data/import/doom/walls.h"

enum { SOLID_DEPTH = 16 };

typedef struct PrismBuilder {
    DoomImporter *importer;
    int *air_tops;   /* by sector: the height of the top of its open space */
    int bottom, top; /* the heights between which all brushes lie */
} PrismBuilder;

typedef struct Prism {
    const Subsector *subsector;
    int part; /* WALL_LOWER, WALL_UPPER or WALL_MIDDLE: the sidedef texture on its walls */
    int bottom, top;
    int mover, lift; /* `lift` is how far above its starting height a mover is baked */
} Prism;

static bool is_open_air(const DoomSector *sector)
{
    const DoomPlane *ceiling = &sector->planes[DOOM_CEILING];
    return doom_plane_is_sky(ceiling) && ceiling->mover == NO_MOVER &&
           ceiling->height - sector->planes[DOOM_FLOOR].high >= DOOM_HEIGHT;
}

/* A low sky hides nothing in Doom, so connected open-air sectors all get the height of the
 * highest. */
static void raise_sky(const DoomMap *map, int *air_tops, int first, bool *is_raised)
{
    int *joined = NULL, highest = air_tops[first];
    arrput(joined, first);
    is_raised[first] = true;
    for (int i = 0; i < COUNT(joined); i++) {
        const DoomSector *sector = &map->sectors[joined[i]];
        highest = int_max(highest, air_tops[joined[i]]);
        FOR_EACH (line, sector->lines) {
            int neighbour = (int)(doom_map_neighbour(map, sector, *line) - map->sectors);
            if (!is_raised[neighbour] && is_open_air(&map->sectors[neighbour])) {
                is_raised[neighbour] = true;
                arrput(joined, neighbour);
            }
        }
    }
    FOR_EACH (index, joined)
        air_tops[*index] = highest;
    arrfree(joined);
}

static PrismBuilder builder_create(DoomImporter *importer)
{
    const DoomMap *map = &importer->map;
    PrismBuilder builder = {importer, ZEROS_FOR(map->sectors, int), INT32_MAX, INT32_MIN};
    for (int i = 0; i < COUNT(map->sectors); i++) {
        const DoomPlane *planes = map->sectors[i].planes;
        builder.air_tops[i] = planes[DOOM_CEILING].high;
        builder.bottom = int_min(builder.bottom, planes[DOOM_FLOOR].low - SOLID_DEPTH);
        builder.top = int_max(builder.top, planes[DOOM_CEILING].high + SOLID_DEPTH);
    }
    bool *is_raised = ZEROS_FOR(map->sectors, bool);
    for (int i = 0; i < COUNT(map->sectors); i++)
        if (!is_raised[i] && is_open_air(&map->sectors[i]))
            raise_sky(map, builder.air_tops, i, is_raised);
    free(is_raised);
    return builder;
}

/* Textures and lights a wall as it is seen from the sector `viewer`. Where a texture is missing,
 * Doom lets the flat beside it spread over the gap. */
static void texture_wall(DoomImporter *importer, SceneSide *wall, const Prism *prism,
                         const SubsectorEdge *edge, int viewer)
{
    const DoomLinedef *line = edge->line;
    DoomLinedef placeholder; /* for the edge of a sector that is not closed */
    int side = edge->side;
    if (!line || line->sides[side].sector == NO_SECTOR) {
        placeholder =
            (DoomLinedef){.sides = {{.sector = viewer}, {.sector = prism->subsector->sector}}};
        line = &placeholder;
        side = SIDE_FRONT;
    }
    int part = line->sides[!side].sector == NO_SECTOR ? WALL_MIDDLE : prism->part;
    const DoomPlane *sector_plane =
        part == WALL_MIDDLE || prism->subsector->sector == NO_SECTOR
            ? importer->map.sectors[viewer].planes
            : &importer->map.sectors[prism->subsector->sector].planes[part];
    if (!wall_lacks_texture(&line->sides[side], part)) {
        DoomTexture texture = doom_textures_get(&importer->textures, DOOM_TEXTURE_WALL,
                                                line->sides[side].textures[part]);
        wall_apply_texture(importer, wall, line, side, part, texture, prism->lift);
    } else if (!doom_plane_is_sky(sector_plane)) {
        DoomTexture texture =
            doom_textures_get(&importer->textures, DOOM_TEXTURE_FLAT, sector_plane->flat);
        wall_apply_texture(importer, wall, line, side, part, texture, prism->lift);
    } else if (prism->mover == NO_MOVER) {
        wall->kind = SIDE_KIND_SKY;
    }
    wall->sector_light.first_lamp = importer->sector_lights[viewer].first_lamp;
    wall->sector_light.lamp_count = importer->sector_lights[viewer].lamp_count;
}

/* The height above which a prism's wall shows the sky, seen from the sector `viewer`. */
static int sky_line(const PrismBuilder *builder, const Prism *prism, const DoomSector *viewer)
{
    const DoomPlane *ceiling = &viewer->planes[DOOM_CEILING];
    if (!doom_plane_is_sky(ceiling) || prism->mover != NO_MOVER)
        return prism->top;
    if (prism->part == WALL_UPPER &&
        doom_plane_is_sky(
            &builder->importer->map.sectors[prism->subsector->sector].planes[DOOM_CEILING]))
        return prism->bottom;
    return int_clamp(ceiling->high, prism->bottom, prism->top);
}

static void add_walls(const PrismBuilder *builder, SceneBrush *brush, const Prism *prism,
                      const SubsectorEdge *edge)
{
    DoomImporter *importer = builder->importer;
    int viewer = edge->neighbour == NO_SUBSECTOR ? NO_SECTOR
                                                 : importer->bsp.subsectors[edge->neighbour].sector;
    if (viewer == NO_SECTOR || viewer == prism->subsector->sector) {
        wall_attach(brush, wall_hidden(&edge->plane, edge->ends, prism->bottom, prism->top));
        return;
    }
    const DoomSector *sector = &importer->map.sectors[viewer];
    int sky = sky_line(builder, prism, sector);
    if (sky > prism->bottom) {
        SceneSide wall = wall_hidden(&edge->plane, edge->ends, prism->bottom, sky);
        int depth = prism->mover == NO_MOVER ? 0 : prism->top - prism->bottom;
        int lowest = prism->bottom - (prism->part == WALL_LOWER ? depth : 0);
        int highest = sky + (prism->part == WALL_UPPER ? depth : 0);
        if (highest > sector->planes[DOOM_FLOOR].low && lowest < builder->air_tops[viewer])
            texture_wall(importer, &wall, prism, edge, viewer);
        wall_attach(brush, wall);
    }
    if (sky < prism->top) {
        SceneSide wall = wall_hidden(&edge->plane, edge->ends, sky, prism->top);
        wall.kind = SIDE_KIND_SKY;
        wall_attach(brush, wall);
    }
}

/* Makes the top side of a prism, which is a floor, or its bottom side, which is a ceiling. */
static SceneSide make_cap(DoomImporter *importer, const Prism *prism, DoomPlaneKind plane_kind)
{
    const Polygon *outline = &prism->subsector->outline;
    int height = plane_kind == DOOM_FLOOR ? prism->top : prism->bottom,
        up = plane_kind == DOOM_FLOOR ? 1 : -1;
    SceneSide cap = {.plane = {{.z = up}, -up * height},
                     .polygon = polygon_copy(outline->points, outline->count),
                     .mapping = {{.gradient.x = 1}, {.gradient.y = -1}},
                     .kind = SIDE_KIND_HIDDEN};
    for (int i = 0; i < outline->count; i++)
        cap.polygon.points[i].z = height;
    if (plane_kind == DOOM_CEILING)
        polygon_reverse(&cap.polygon);
    if (prism->part != (int)plane_kind)
        return cap;
    const DoomPlane *sector_plane =
        &importer->map.sectors[prism->subsector->sector].planes[plane_kind];
    if (doom_plane_is_sky(sector_plane)) {
        cap.kind = prism->mover == NO_MOVER ? SIDE_KIND_SKY : SIDE_KIND_HIDDEN;
    } else {
        cap.kind = SIDE_KIND_LIT;
        cap.texture =
            doom_textures_get(&importer->textures, DOOM_TEXTURE_FLAT, sector_plane->flat).texture;
        cap.sector_light = importer->sector_lights[prism->subsector->sector];
    }
    return cap;
}

static void add_prism(const PrismBuilder *builder, Prism prism)
{
    SceneBrush brush = {.bounds = bounds_empty(),
                        .role = prism.mover == NO_MOVER ? ROLE_STRUCTURE : ROLE_DETAIL,
                        .mover = prism.mover};
    wall_attach(&brush, make_cap(builder->importer, &prism, DOOM_FLOOR));
    wall_attach(&brush, make_cap(builder->importer, &prism, DOOM_CEILING));
    FOR_EACH (edge, prism.subsector->edges)
        add_walls(builder, &brush, &prism, edge);
    arrput(builder->importer->scene->brushes, brush);
}

static void build_subsector(const PrismBuilder *builder, const Subsector *subsector)
{
    int bottom = builder->bottom, top = builder->top;
    if (subsector->sector == NO_SECTOR) {
        add_prism(builder, (Prism){subsector, WALL_MIDDLE, bottom, top, NO_MOVER, 0});
        return;
    }
    const DoomPlane *planes = builder->importer->map.sectors[subsector->sector].planes;
    add_prism(builder, (Prism){subsector, WALL_LOWER, bottom, planes[DOOM_FLOOR].low, NO_MOVER, 0});
    add_prism(builder, (Prism){subsector, WALL_UPPER, builder->air_tops[subsector->sector], top,
                               NO_MOVER, 0});
    for (int plane_kind = 0; plane_kind < DOOM_PLANE_COUNT; plane_kind++) {
        const DoomPlane *sector_plane = &planes[plane_kind];
        int lift = doom_plane_stored_height(sector_plane, plane_kind) - sector_plane->height;
        if (sector_plane->mover != NO_MOVER)
            add_prism(builder, (Prism){subsector, plane_kind, sector_plane->low, sector_plane->high,
                                       sector_plane->mover, lift});
    }
}

/* Returns, by mover, whether its bounding box overlaps another's. The renderer sorts the movers in
 * a cell by their boxes, so such movers need cells of their own. */
static bool *find_nested(const Scene *scene)
{
    Bounds *boxes = ZEROS_FOR(scene->movers, Bounds);
    for (int i = 0; i < COUNT(scene->movers); i++)
        boxes[i] = bounds_empty();
    FOR_EACH (brush, scene->brushes) {
        if (brush->mover != NO_MOVER && brush->role == ROLE_DETAIL)
            bounds_join(&boxes[brush->mover], &brush->bounds);
    }
    bool *is_nested = ZEROS_FOR(scene->movers, bool);
    for (int i = 0; i < COUNT(scene->movers); i++)
        for (int j = 0; j < i; j++)
            if (bounds_near(&boxes[i], &boxes[j], -1))
                is_nested[i] = is_nested[j] = true;
    free(boxes);
    return is_nested;
}

static void add_dividers(DoomImporter *importer, const Subsector *subsector,
                         const DoomPlane *sector_plane)
{
    FOR_EACH (edge, subsector->edges) {
        int neighbour = importer->bsp.subsectors[edge->neighbour].sector;
        if (neighbour != NO_SECTOR && neighbour != subsector->sector)
            arrput(importer->scene->dividers,
                   wall_hidden(&edge->plane, edge->ends, sector_plane->low, sector_plane->high));
    }
}

void doom_add_sector_brushes(DoomImporter *importer)
{
    PrismBuilder builder = builder_create(importer);
    FOR_EACH (subsector, importer->bsp.subsectors)
        if (subsector->outline.count && subsector->edges)
            build_subsector(&builder, subsector);
    bool *is_nested = find_nested(importer->scene);
    FOR_EACH (subsector, importer->bsp.subsectors) {
        for (int plane_kind = 0; plane_kind < DOOM_PLANE_COUNT && subsector->sector != NO_SECTOR;
             plane_kind++) {
            const DoomPlane *sector_plane =
                &importer->map.sectors[subsector->sector].planes[plane_kind];
            if (sector_plane->mover != NO_MOVER && is_nested[sector_plane->mover])
                add_dividers(importer, subsector, sector_plane);
        }
    }
    free(is_nested);
    free(builder.air_tops);
}
