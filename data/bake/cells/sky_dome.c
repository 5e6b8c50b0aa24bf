#include "data/bake/cells/sky_dome.h"

#include "data/bake/cells/surface_layout.h"

enum { SEGMENTS = 12, CYLINDER_SECTORS = 16, RINGS = 4 };

/* The rings of the shell, in units, from the horizon up. The shell still slopes where it meets the
 * horizon, so clouds there are foreshortened as if they were far off. An upright rim would stretch
 * them into streaks. */
static const struct {
    double radius, height;
} SHELL[RINGS] = {{420, 0}, {320, 52}, {215, 90}, {110, 112}};

static Point ring_point(int ring, int segment, double up)
{
    double longitude = 2 * M_PI * (segment % SEGMENTS) / SEGMENTS;
    return point_make(SHELL[ring].radius * cos(longitude), SHELL[ring].radius * sin(longitude),
                      up * SHELL[ring].height);
}

static void write_panel(FacetWriter *writer, const Scene *scene, const Point *points, int count,
                        const Linear mapping[2])
{
    SceneSide side = {.mapping = {mapping[0], mapping[1]},
                      .texture = scene->sky_texture,
                      .kind = SIDE_KIND_UNSHADED};
    Face face = {.polygon = polygon_copy(points, count), .side = &side, .brush = -1};
    if (point_dot(polygon_area_normal(&face.polygon), points[0]) > 0)
        polygon_reverse(&face.polygon);
    face.plane.gradient = point_unit(polygon_area_normal(&face.polygon));
    face.plane.offset = -point_dot(face.plane.gradient, points[0]);

    Face *pieces = NULL;
    surface_layout_add(writer->draft, scene, face, &pieces);
    FOR_EACH (piece, pieces) {
        writer->draft->surfaces[piece->surface].kind = SURFACE_DOME;
        facets_write(writer, piece);
    }
    faces_free(pieces);
}

/* Writes the upper half of the shell if `up` is 1, or the lower if it is -1. The texture is
 * projected straight down onto it. */
static void write_shell(FacetWriter *writer, const Scene *scene, double up)
{
    static const Linear FLAT[2] = {{.gradient.x = 1}, {.gradient.y = 1}};
    Point cap[SEGMENTS];
    for (int i = 0; i < SEGMENTS; i++) {
        cap[i] = ring_point(RINGS - 1, i, up);
        for (int ring = 0; ring < RINGS - 1; ring++) {
            Point panel[] = {ring_point(ring, i, up), ring_point(ring, i + 1, up),
                             ring_point(ring + 1, i + 1, up), ring_point(ring + 1, i, up)};
            write_panel(writer, scene, panel, 4, FLAT);
        }
    }
    write_panel(writer, scene, cap, SEGMENTS, FLAT);
}

/* The texel rows of a panorama at the zenith, the top of its cylinder, the horizon, the bottom of
 * the cylinder and the nadir. The poles are short of the texture's edges, or they would wrap
 * round. */
typedef struct PanoramaRows {
    double zenith, top, horizon, bottom, nadir;
} PanoramaRows;

static PanoramaRows panorama_rows(const Scene *scene)
{
    double rows = scene->textures[scene->sky_texture].height;
    if (scene->sky_is_skyline)
        return (PanoramaRows){TEXTURE_GRAIN, rows / 8, rows * 7 / 8, rows * 31 / 32,
                              rows * 63 / 64};
    return (PanoramaRows){TEXTURE_GRAIN, rows / 4, rows / 2, rows * 3 / 4, rows - TEXTURE_GRAIN};
}

/* A panorama goes anticlockwise from +X, a texel to a unit. Most of it is on a cylinder, and the
 * rest on a low cone at each end. Writes one sector of all three. */
static void write_cylinder_sector(FacetWriter *writer, const Scene *scene, int sector)
{
    const PanoramaRows panorama = panorama_rows(scene);
    double width = (double)scene->panorama_width / CYLINDER_SECTORS,
           radius = width / 2 / tan(M_PI / CYLINDER_SECTORS);
    double longitude = 2 * M_PI * (sector + 0.5) / CYLINDER_SECTORS;
    Point out = {{cos(longitude), sin(longitude), 0}}, along = {{-out.y, out.x, 0}};
    Linear u = {along, (sector + 0.5) * width};
    Point side[4];
    for (int i = 0; i < 4; i++) {
        side[i] =
            point_along(point_scale(out, radius), along, (i == 1 || i == 2 ? 0.5 : -0.5) * width);
        side[i].z = panorama.horizon - (i < 2 ? panorama.top : panorama.bottom);
    }
    write_panel(writer, scene, side, 4, (Linear[]){u, {{.z = -1}, panorama.horizon}});
    for (int up = 1; up >= -1; up -= 2) {
        Point cone[] = {side[1 - up], side[2 - up], {.z = side[1 - up].z + up * radius / 2}};
        double pole = up > 0 ? panorama.zenith : panorama.nadir;
        double rows = (up > 0 ? panorama.top : panorama.bottom) - pole;
        Linear radial[] = {u, {point_scale(out, rows / radius), pole}};
        /* A skyline's top is plain and has few rows. Laid sideways, they give squarer texels, and
         * so a finer dither. */
        Linear sideways[] = {{point_scale(out, 0.5), 0},
                             {point_scale(along, rows / width), panorama.top / 2}};
        write_panel(writer, scene, cone, 3, scene->sky_is_skyline && up > 0 ? sideways : radial);
    }
}

void sky_dome_write(FacetWriter *writer, const Scene *scene)
{
    LevelHeader *header = writer->draft->header;
    header->first_dome_facet = COUNT(writer->draft->facets);
    facets_unshare_vertices(writer);
    if (scene->panorama_width) {
        for (int i = 0; i < CYLINDER_SECTORS; i++)
            write_cylinder_sector(writer, scene, i);
    } else {
        write_shell(writer, scene, 1);
        write_shell(writer, scene, -1);
    }
    header->dome_facet_count = COUNT(writer->draft->facets) - header->first_dome_facet;
}
