/* Doom's sector lighting. Each sector's light level becomes a lamp that evenly lights the sector's
 * floor, ceiling and walls. */
#include <stdio.h>

#include "data/import/doom/importer.h"

/* Doom light levels for each doubling of brightness. This matches Doom from about 256 units
 * away. */
enum { LEVELS_PER_DOUBLING = 44 };

/* The share of its light that a sector under the sky keeps, since the sun adds to it. */
#define OPEN_AIR_SHARE 0.9

char *doom_label(const char *part, int sector)
{
    char *label;
    if (asprintf(&label, "%s%d", part, sector) < 0)
        abort();
    return label;
}

double doom_brightness(int light)
{
    return LIGHT_PLAIN * exp2((double)(light - 255) / LEVELS_PER_DOUBLING);
}

static uint8_t style_of(const DoomSector *sector)
{
    static const uint8_t BY_SPECIAL[SECTOR_TYPE_COUNT] = {
        [1] = STYLE_SPUTTER,     [2] = STYLE_FAST_FLASH, [3] = STYLE_SLOW_FLASH,
        [4] = STYLE_FAST_FLASH,  [8] = STYLE_FAST_PULSE, [12] = STYLE_SLOW_FLASH,
        [13] = STYLE_FAST_FLASH, [17] = STYLE_FLAME};
    return BY_SPECIAL[sector->special % SECTOR_TYPE_COUNT];
}

/* The light level at the dark end of a sector's flicker: that of its darkest neighbour. If no
 * neighbour is darker, a flashing light goes to 0. */
static int dimmest_level(const DoomMap *map, const DoomSector *sector, uint8_t style)
{
    int dimmest = sector->light;
    FOR_EACH (line, sector->lines)
        dimmest = int_min(dimmest, doom_map_neighbour(map, sector, *line)->light);
    bool flashes = style == STYLE_FAST_FLASH || style == STYLE_SLOW_FLASH;
    return flashes && dimmest == sector->light ? 0 : dimmest;
}

/* The lamp of a sector under the sky is a LAMP_SKY, so that it follows the time of day. */
static void add_sector_lamp(DoomImporter *importer, int sector, double brightness, uint8_t style)
{
    bool is_open = doom_plane_is_sky(&importer->map.sectors[sector].planes[DOOM_CEILING]);
    SceneLamp lamp = {.name = doom_label("sector", sector),
                      .kind = is_open ? LAMP_SKY : LAMP_AMBIENT,
                      .aim.z = -1,
                      .colour = {{1, 1, 1}},
                      .brightness = is_open ? brightness * OPEN_AIR_SHARE : brightness,
                      .style = style,
                      .is_sector_light = true};
    arrput(importer->scene->lamps, lamp);
    importer->sector_lights[sector].lamp_count++;
}

/* Adds a steady lamp, and for a flickering sector a second lamp of the same name with the part that
 * varies. */
static void light_sector(DoomImporter *importer, int index)
{
    const DoomSector *sector = &importer->map.sectors[index];
    importer->sector_lights[index] =
        (SectorLight){.first_lamp = COUNT(importer->scene->lamps), .share = 1};
    uint8_t style = style_of(sector);
    double steady =
        doom_brightness(style ? dimmest_level(&importer->map, sector, style) : sector->light);
    double swing = doom_brightness(sector->light) - steady;
    add_sector_lamp(importer, index, steady, 0);
    if (swing > 0)
        add_sector_lamp(importer, index, style == STYLE_FAST_PULSE ? swing / 2 : swing, style);
}

/* The sun's brightness is the mean, by area, of the sectors under the sky, so that a night level
 * stays dark. */
static void add_sun(DoomImporter *importer)
{
    double area = 0, light = 0;
    FOR_EACH (subsector, importer->bsp.subsectors) {
        const DoomSector *sector =
            subsector->sector == NO_SECTOR ? NULL : &importer->map.sectors[subsector->sector];
        if (sector && doom_plane_is_sky(&sector->planes[DOOM_CEILING])) {
            double own = polygon_area_normal(&subsector->outline).z;
            area += own;
            light += own * doom_brightness(sector->light);
        }
    }
    if (area <= 0)
        return;
    SceneLamp sun = {.kind = LAMP_SUN,
                     .colour = {{1, 0.94, 0.82}},
                     .brightness = light / area,
                     .aim = point_unit(point_make(0.45, 0.35, -0.8)),
                     .incidence = 0.7};
    arrput(importer->scene->lamps, sun);
}

void doom_add_lights(DoomImporter *importer)
{
    for (int i = 0; i < COUNT(importer->map.sectors); i++)
        if (importer->is_built[i])
            light_sector(importer, i);
    add_sun(importer);
}
