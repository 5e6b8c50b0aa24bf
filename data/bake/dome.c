#include "data/bake/dome.h"

#include "data/bake/sheets.h"

enum { SEGMENTS = 12, RADIUS = 378, FLATTENING = 3 }; /* the proportions of a Quake sky */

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

static void write_panel(FacetWriter *writer, const Scene *scene, const Point *points, int count)
{
    /* The texture lies flat, as if dropped on the shell from above. */
    SceneSide side = {.mapping = {{.gradient.x = 1}, {.gradient.y = 1}},
                      .texture = scene->sky_texture,
                      .look = LOOK_UNSHADED};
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

void dome_write(FacetWriter *writer, const Scene *scene)
{
    Summary *summary = writer->draft->summary;
    summary->first_dome_facet = COUNT(writer->draft->facets);
    facets_start_body(writer);
    for (int up = 1; up >= -1; up -= 2) {
        Point cap[SEGMENTS];
        for (int i = 0; i < SEGMENTS; i++) {
            cap[i] = ring_point(RINGS - 1, i, up);
            for (int ring = 0; ring < RINGS - 1; ring++) {
                Point panel[] = {ring_point(ring, i, up), ring_point(ring, i + 1, up),
                                 ring_point(ring + 1, i + 1, up), ring_point(ring + 1, i, up)};
                write_panel(writer, scene, panel, 4);
            }
        }
        write_panel(writer, scene, cap, SEGMENTS);
    }
    summary->dome_facet_count = COUNT(writer->draft->facets) - summary->first_dome_facet;
}
