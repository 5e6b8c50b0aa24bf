/* Each plot becomes upright prisms: one of rock, or one under its floor and one over its ceiling.
 * Those stop at the far end of a deck's travel, and a deck that moves is a prism of its own, which
 * is stored where it leaves the least room and sinks into them.
 *
 *     ########|#######|########
 *     ########|#######|   ceiling
 *             | door  |
 *     ________|_______|________
 *     ########|#######|########
 */
#include "data/import/doom/walls.h"

enum { ROCK_DEPTH = 16 };

typedef struct Builder {
    Site *site;
    int *roofs;      /* by sector: how high its air goes */
    int bottom, top; /* of all the rock */
} Builder;

typedef struct Prism {
    const Plot *plot;
    int part; /* which of a line's textures is on its walls */
    int bottom, top;
    int mover, lift; /* how far above its start a mover is stored */
} Prism;

static bool is_open_air(const DoomSector *sector)
{
    const DoomDeck *ceiling = &sector->decks[TIER_CEILING];
    return doom_deck_is_sky(ceiling) && ceiling->mover == NO_MOVER &&
           ceiling->height - sector->decks[TIER_FLOOR].high >= DOOM_HEIGHT;
}

/* A low sky hides nothing in Doom, so the sky over sectors that join is as high as the highest. */
static void raise_sky(const DoomMap *map, int *roofs, int first, bool *is_raised)
{
    int *joined = NULL, highest = roofs[first];
    arrput(joined, first);
    is_raised[first] = true;
    for (int i = 0; i < COUNT(joined); i++) {
        const DoomSector *sector = &map->sectors[joined[i]];
        highest = int_max(highest, roofs[joined[i]]);
        FOR_EACH (line, sector->lines) {
            int beyond = (int)(doom_map_beyond(map, sector, *line) - map->sectors);
            if (!is_raised[beyond] && is_open_air(&map->sectors[beyond])) {
                is_raised[beyond] = true;
                arrput(joined, beyond);
            }
        }
    }
    FOR_EACH (index, joined)
        roofs[*index] = highest;
    arrfree(joined);
}

static Builder builder_create(Site *site)
{
    const DoomMap *map = &site->map;
    Builder builder = {site, ZEROS_FOR(map->sectors, int), INT32_MAX, INT32_MIN};
    for (int i = 0; i < COUNT(map->sectors); i++) {
        const DoomDeck *decks = map->sectors[i].decks;
        builder.roofs[i] = decks[TIER_CEILING].high;
        builder.bottom = int_min(builder.bottom, decks[TIER_FLOOR].low - ROCK_DEPTH);
        builder.top = int_max(builder.top, decks[TIER_CEILING].high + ROCK_DEPTH);
    }
    bool *is_raised = ZEROS_FOR(map->sectors, bool);
    for (int i = 0; i < COUNT(map->sectors); i++)
        if (!is_raised[i] && is_open_air(&map->sectors[i]))
            raise_sky(map, builder.roofs, i, is_raised);
    free(is_raised);
    return builder;
}

/* Where a texture is missing, Doom lets the flat beside it spread over the gap. */
static void paint_wall(Site *site, SceneSide *wall, const Prism *prism, const Border *border,
                       int viewer)
{
    const DoomLine *line = border->line;
    DoomLine stand_in; /* for the edge of a sector that is not closed */
    int side = border->side;
    if (!line || line->sides[side].sector == NO_SECTOR) {
        stand_in = (DoomLine){.sides = {{.sector = viewer}, {.sector = prism->plot->sector}}};
        line = &stand_in;
        side = SIDE_FRONT;
    }
    int part = line->sides[!side].sector == NO_SECTOR ? PART_MIDDLE : prism->part;
    const DoomDeck *deck = part == PART_MIDDLE || prism->plot->sector == NO_SECTOR
                               ? site->map.sectors[viewer].decks
                               : &site->map.sectors[prism->plot->sector].decks[part];
    if (!wall_lacks(&line->sides[side], part)) {
        Paint paint = paints_get(&site->paints, PAINT_WALL, line->sides[side].textures[part]);
        wall_paint(site, wall, line, side, part, paint, prism->lift);
    } else if (!doom_deck_is_sky(deck)) {
        Paint paint = paints_get(&site->paints, PAINT_FLAT, deck->flat);
        wall_paint(site, wall, line, side, part, paint, prism->lift);
    } else if (prism->mover == NO_MOVER) {
        wall->kind = SIDE_KIND_SKY;
    }
    wall->sector_light.first_lamp = site->sector_lights[viewer].first_lamp;
    wall->sector_light.lamp_count = site->sector_lights[viewer].lamp_count;
}

/* From what height up a prism's wall shows the sky to those in `viewer`. */
static int sky_line(const Builder *builder, const Prism *prism, const DoomSector *viewer)
{
    const DoomDeck *ceiling = &viewer->decks[TIER_CEILING];
    if (!doom_deck_is_sky(ceiling) || prism->mover != NO_MOVER)
        return prism->top;
    if (prism->part == PART_UPPER &&
        doom_deck_is_sky(&builder->site->map.sectors[prism->plot->sector].decks[TIER_CEILING]))
        return prism->bottom;
    return int_clamp(ceiling->high, prism->bottom, prism->top);
}

static void add_walls(const Builder *builder, SceneBrush *brush, const Prism *prism,
                      const Border *border)
{
    Site *site = builder->site;
    int viewer = border->beyond == NO_PLOT ? NO_SECTOR : site->plan.plots[border->beyond].sector;
    if (viewer == NO_SECTOR || viewer == prism->plot->sector) {
        wall_attach(brush, wall_bare(&border->plane, border->ends, prism->bottom, prism->top));
        return;
    }
    const DoomSector *sector = &site->map.sectors[viewer];
    int sky = sky_line(builder, prism, sector);
    if (sky > prism->bottom) {
        SceneSide wall = wall_bare(&border->plane, border->ends, prism->bottom, sky);
        int depth = prism->mover == NO_MOVER ? 0 : prism->top - prism->bottom;
        int lowest = prism->bottom - (prism->part == PART_LOWER ? depth : 0);
        int highest = sky + (prism->part == PART_UPPER ? depth : 0);
        if (highest > sector->decks[TIER_FLOOR].low && lowest < builder->roofs[viewer])
            paint_wall(site, &wall, prism, border, viewer);
        wall_attach(brush, wall);
    }
    if (sky < prism->top) {
        SceneSide wall = wall_bare(&border->plane, border->ends, sky, prism->top);
        wall.kind = SIDE_KIND_SKY;
        wall_attach(brush, wall);
    }
}

/* The top of a prism is a floor, and its bottom a ceiling. */
static SceneSide make_cap(Site *site, const Prism *prism, DoomTier tier)
{
    const Polygon *outline = &prism->plot->outline;
    int height = tier == TIER_FLOOR ? prism->top : prism->bottom, up = tier == TIER_FLOOR ? 1 : -1;
    SceneSide cap = {.plane = {{.z = up}, -up * height},
                     .polygon = polygon_copy(outline->points, outline->count),
                     .mapping = {{.gradient.x = 1}, {.gradient.y = -1}},
                     .kind = SIDE_KIND_HIDDEN};
    for (int i = 0; i < outline->count; i++)
        cap.polygon.points[i].z = height;
    if (tier == TIER_CEILING)
        polygon_reverse(&cap.polygon);
    if (prism->part != (int)tier)
        return cap;
    const DoomDeck *deck = &site->map.sectors[prism->plot->sector].decks[tier];
    if (doom_deck_is_sky(deck)) {
        cap.kind = prism->mover == NO_MOVER ? SIDE_KIND_SKY : SIDE_KIND_HIDDEN;
    } else {
        cap.kind = SIDE_KIND_LIT;
        cap.texture = paints_get(&site->paints, PAINT_FLAT, deck->flat).texture;
        cap.sector_light = site->sector_lights[prism->plot->sector];
    }
    return cap;
}

static void add_prism(const Builder *builder, Prism prism)
{
    SceneBrush brush = {.bounds = bounds_empty(),
                        .role = prism.mover == NO_MOVER ? ROLE_STRUCTURE : ROLE_DETAIL,
                        .mover = prism.mover};
    wall_attach(&brush, make_cap(builder->site, &prism, TIER_FLOOR));
    wall_attach(&brush, make_cap(builder->site, &prism, TIER_CEILING));
    FOR_EACH (border, prism.plot->borders)
        add_walls(builder, &brush, &prism, border);
    arrput(builder->site->scene->brushes, brush);
}

static void build_plot(const Builder *builder, const Plot *plot)
{
    int bottom = builder->bottom, top = builder->top;
    if (plot->sector == NO_SECTOR) {
        add_prism(builder, (Prism){plot, PART_MIDDLE, bottom, top, NO_MOVER, 0});
        return;
    }
    const DoomDeck *decks = builder->site->map.sectors[plot->sector].decks;
    add_prism(builder, (Prism){plot, PART_LOWER, bottom, decks[TIER_FLOOR].low, NO_MOVER, 0});
    add_prism(builder, (Prism){plot, PART_UPPER, builder->roofs[plot->sector], top, NO_MOVER, 0});
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        const DoomDeck *deck = &decks[tier];
        int lift = doom_deck_stored_height(deck, tier) - deck->height;
        if (deck->mover != NO_MOVER)
            add_prism(builder, (Prism){plot, tier, deck->low, deck->high, deck->mover, lift});
    }
}

/* Movers in one cell are ordered by their boxes, so those whose boxes overlap get cells of their
 * own. Gives which those are. */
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

static void add_dividers(Site *site, const Plot *plot, const DoomDeck *deck)
{
    FOR_EACH (border, plot->borders) {
        int beyond = site->plan.plots[border->beyond].sector;
        if (beyond != NO_SECTOR && beyond != plot->sector)
            arrput(site->scene->dividers,
                   wall_bare(&border->plane, border->ends, deck->low, deck->high));
    }
}

void doom_add_prisms(Site *site)
{
    Builder builder = builder_create(site);
    FOR_EACH (plot, site->plan.plots)
        if (plot->outline.count && plot->borders)
            build_plot(&builder, plot);
    bool *is_nested = find_nested(site->scene);
    FOR_EACH (plot, site->plan.plots) {
        for (int tier = 0; tier < TIER_COUNT && plot->sector != NO_SECTOR; tier++) {
            const DoomDeck *deck = &site->map.sectors[plot->sector].decks[tier];
            if (deck->mover != NO_MOVER && is_nested[deck->mover])
                add_dividers(site, plot, deck);
        }
    }
    free(is_nested);
    free(builder.roofs);
}
