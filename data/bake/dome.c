#include "data/bake/dome.h"

#include "data/bake/sheets.h"

enum { SEGMENTS = 12, RADIUS = 378, FLATTENING = 3 }; /* the proportions of a Quake sky */
enum { STAVES = 16 };

static const double LATITUDES[] = {0, 22, 46, 70}; /* of the rings, before flattening */
enum { RINGS = sizeof LATITUDES / sizeof *LATITUDES };

static Point ring_point(int ring, int segment, double up)
{
    double latitude = LATITUDES[ring] * M_PI / 180;
    double longitude = 2 * M_PI * (segment % SEGMENTS) / SEGMENTS;
    Point point = {{cos(latitude) * cos(longitude), cos(latitude) * sin(longitude),
                    up * sin(latitude) / FLATTENING}};
    return point_scale(point, RADIUS);
}

static void write_panel(FacetWriter *writer, const Scene *scene, const Point *points, int count,
                        const Linear mapping[2])
{
    SceneSide side = {
        .mapping = {mapping[0], mapping[1]}, .texture = scene->sky_texture, .look = LOOK_UNSHADED};
    Face face = {.polygon = polygon_copy(points, count), .side = &side, .brush = -1};
    if (point_dot(polygon_area_normal(&face.polygon), points[0]) > 0)
        polygon_reverse(&face.polygon);
    face.plane.gradient = point_unit(polygon_area_normal(&face.polygon));
    face.plane.offset = -point_dot(face.plane.gradient, points[0]);

    Face *pieces = NULL;
    sheets_lay(writer->draft, scene, face, &pieces);
    FOR_EACH (piece, pieces) {
        writer->draft->surfaces[piece->surface].kind = SURFACE_DOME;
        facets_write(writer, piece);
    }
    faces_free(pieces);
}

/* The texture lies flat, as if dropped on the shell from above. */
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

/* A panorama goes anticlockwise from +X, a texel to a unit, with the horizon on its middle row. Its
 * middle half is on the staves of a drum, and the rest on a low cone at each end. */
static void write_stave(FacetWriter *writer, const Scene *scene, int stave)
{
    double width = (double)scene->sky_girth / STAVES, radius = width / 2 / tan(M_PI / STAVES);
    double quarter = scene->textures[scene->sky_texture].height / 4.0;
    double longitude = 2 * M_PI * (stave + 0.5) / STAVES;
    Point out = {{cos(longitude), sin(longitude), 0}}, along = {{-out.y, out.x, 0}};
    Linear across = {along, (stave + 0.5) * width};
    Point drum[4];
    for (int i = 0; i < 4; i++) {
        drum[i] =
            point_along(point_scale(out, radius), along, (i == 1 || i == 2 ? 0.5 : -0.5) * width);
        drum[i].z = i < 2 ? quarter : -quarter;
    }
    write_panel(writer, scene, drum, 4, (Linear[]){across, {{.z = -1}, 2 * quarter}});
    for (int up = 1; up >= -1; up -= 2) {
        Point cone[] = {drum[1 - up], drum[2 - up], {.z = up * (quarter + radius / 2)}};
        double rows = quarter - TEXTURE_GRAIN; /* the pole must not wrap round, in any mip */
        Linear down = {point_scale(out, up * rows / radius), 2 * quarter - up * (quarter + rows)};
        write_panel(writer, scene, cone, 3, (Linear[]){across, down});
    }
}

void dome_write(FacetWriter *writer, const Scene *scene)
{
    Summary *summary = writer->draft->summary;
    summary->first_dome_facet = COUNT(writer->draft->facets);
    facets_start_body(writer);
    if (scene->sky_girth) {
        for (int i = 0; i < STAVES; i++)
            write_stave(writer, scene, i);
    } else {
        write_shell(writer, scene, 1);
        write_shell(writer, scene, -1);
    }
    summary->dome_facet_count = COUNT(writer->draft->facets) - summary->first_dome_facet;
}
