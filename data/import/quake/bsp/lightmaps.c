#include "data/import/quake/bsp/lightmaps.h"

#include "data/import/quake/entities/lamps.h"
#include "data/import/quake/entities/movers.h"

enum { NO_STYLE = 255, SAMPLE_LIMIT = 1 << 26, SIDE_LIMIT = 256 };
static const uint32_t NO_LIGHT = UINT32_MAX;

bool bsp_uses_stored_lightmaps(const Bsp *bsp, const MapEntity *map, const char *path,
                               Report *report)
{
    FOR_EACH (entity, map)
        if (entity_is(&entity->keys, "classname", "light") &&
            !*entity_text(&entity->keys, "targetname"))
            return false;
    if (bsp->light.size > SAMPLE_LIMIT) {
        report_warning(report, path, 0,
                       "its stored light is past the limit of %d samples, so it is not used",
                       SAMPLE_LIMIT);
        return false;
    }
    FOR_EACH (face, bsp->faces)
        if (face->styles[0] != NO_STYLE && face->light < bsp->light.size)
            return true;
    return false;
}

/* Copies the lightmap samples into the scene, and returns whether they are coloured. A .lit file
 * has red, green and blue for each byte of the lighting lump. */
static bool read_samples(Scene *scene, const Bsp *bsp, const FileBytes *colours, Report *report)
{
    static const char HEADER[] = {'Q', 'L', 'I', 'T', 1, 0, 0, 0};
    size_t count = bsp->light.size;
    bool is_coloured = colours->size == sizeof HEADER + count * sizeof(Rgb) &&
                       memcmp(colours->bytes, HEADER, sizeof HEADER) == 0;
    if (colours->size && !is_coloured)
        report_warning(report, scene->path, 0,
                       "its .lit file does not match it, so the light is white");
    Rgb *samples = arraddnptr(scene->stored_samples, count);
    for (size_t i = 0; i < count; i++) {
        uint8_t grey = bsp->light.bytes[i];
        samples[i] = is_coloured ? ((const Rgb *)(colours->bytes + sizeof HEADER))[i]
                                 : (Rgb){grey, grey, grey};
    }
    return is_coloured;
}

/* Adds the lamps that stand for one light style. The compiler gave each targetname of lamps its own
 * style, so the name is recovered from that. */
static void add_style(Scene *scene, int style, bool is_coloured, const MapEntity *map)
{
    SceneLamp lamp = {.kind = LAMP_AMBIENT, .falloff = FALLOFF_LINEAR, .style = (uint8_t)style};
    const char *name = "";
    FOR_EACH (entity, map) {
        const Entity *keys = &entity->keys;
        if (style >= FIRST_SWITCHED_STYLE && entity_class_starts_with(keys, "light") &&
            entity_number(keys, "style", 0) == style) {
            name = entity_text(keys, "targetname");
            lamp.starts_off = entity_has_flag(keys, LAMP_STARTS_OFF);
        }
    }
    for (int tint = 0; tint < (is_coloured ? STORED_TINTS : 1); tint++) {
        lamp.name = *name ? strdup(name) : NULL;
        for (int i = 0; i < 3; i++)
            lamp.colour.axis[i] = tint == 0 || tint == i + 1;
        arrput(scene->lamps, lamp);
    }
}

/* Works out a lightmap's corner and size, which the file does not store. As in the compiler, each
 * texture coordinate is rounded to single precision. */
static bool measure(StoredLightmap *light, const BspFace *face)
{
    for (int axis = 0; axis < 2; axis++) {
        DistanceRange texels = polygon_distances(&face->polygon, &face->texinfo->axes[axis]);
        if (!(fabs(texels.low) < 1e8 && fabs(texels.high) < 1e8))
            return false;
        light->corner[axis] = (int)floorf((float)texels.low / STORED_SPACING);
        light->size[axis] =
            (int)ceilf((float)texels.high / STORED_SPACING) - light->corner[axis] + 1;
    }
    return light->size[0] <= SIDE_LIMIT && light->size[1] <= SIDE_LIMIT;
}

void bsp_lightmaps_import(Scene *scene, const Bsp *bsp, const FileBytes *colours,
                          const MapEntity *map, Report *report)
{
    bool is_coloured = read_samples(scene, bsp, colours, report);
    int lamps_after[NO_STYLE] = {0}; /* by style: 1 more than the index of its first lamp, or 0 */
    scene->lighting = (SceneLighting){0};
    FOR_EACH (face, bsp->faces) {
        StoredLightmap light = {.first_sample = face->light};
        uint64_t area =
            measure(&light, face) ? (uint64_t)light.size[0] * light.size[1] : UINT32_MAX;
        for (int i = 0; i < BSP_STYLE_COUNT && face->styles[i] != NO_STYLE &&
                        file_holds(&bsp->light, face->light, (i + 1) * area);
             i++) {
            int style = face->styles[i];
            if (!lamps_after[style]) {
                lamps_after[style] = COUNT(scene->lamps) + 1;
                add_style(scene, style, is_coloured, map);
            }
            light.lamps[light.layer_count++] = lamps_after[style] - 1;
        }
        if (face->light != NO_LIGHT && light.layer_count < BSP_STYLE_COUNT &&
            face->styles[light.layer_count] != NO_STYLE)
            report_warning(report, scene->path, 0,
                           "a face's light map is too large or is cut off, so it is left out");
        arrput(scene->stored_lightmaps, light);
    }
}
