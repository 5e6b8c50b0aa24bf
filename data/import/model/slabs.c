#include "data/import/model/slabs.h"

#include <string.h>

#include "data/import/textures/image.h"
#include "data/import/textures/textures.h"

enum {
    SIDE_MOST = 1024,
    PAINTED_TEXEL_LIMIT = 32 << 20,
    FAN_LIMIT = 16,
};

#define THICKNESS 0.125

/* A texture of the model at some size under some tint, or a plain colour. It has no padding. */
typedef struct Mixture {
    int texture, width, height, colour[3];
} Mixture;

struct Paint {
    Mixture key;
    int value; /* a texture */
};

static int paint_of(Shells *shells, Mixture mixture)
{
    ptrdiff_t known = hmgeti(shells->paints, mixture);
    if (known >= 0)
        return shells->paints[known].value;
    Scene *scene = shells->scene;
    SceneTexture white = {
        .width = 1, .height = 1, .texels = &(SceneTexel){.colour = {255, 255, 255}}};
    SceneTexture paint =
        image_resample(mixture.texture == NO_TEXTURE ? &white : &scene->textures[mixture.texture],
                       "paint", mixture.width, mixture.height);
    for (int i = 0; i < paint.width * paint.height; i++) {
        Rgb *colour = &paint.texels[i].colour;
        *colour =
            (Rgb){colour->red * mixture.colour[0] / 255, colour->green * mixture.colour[1] / 255,
                  colour->blue * mixture.colour[2] / 255};
    }
    shells->texels += (int64_t)paint.width * paint.height;
    hmput(shells->paints, mixture, COUNT(scene->textures));
    arrput(scene->textures, paint);
    return COUNT(scene->textures) - 1;
}

/* Position to repeats of the texture along one axis. */
static Linear mapping_of(const Mesh *mesh, int triangle, int axis)
{
    Point points[3];
    double repeats[3];
    mesh_triangle(mesh, triangle, points);
    for (int i = 0; i < 3; i++)
        repeats[i] = mesh_corner(mesh, triangle, i)->uv[axis];
    return polygon_fit_triangle(points, repeats);
}

/* Sizes the texture to have from 0.8 to 3 texels a unit, since light maps follow the texels.
 * Returns false if it is stretched too far, as a palette of swatches is. */
static bool fit_texture(Shells *shells, SceneSide *side, Mixture *mixture)
{
    const SceneTexture *texture = &shells->scene->textures[mixture->texture];
    int sizes[2] = {texture->width, texture->height};
    for (int axis = 0; axis < 2; axis++) {
        double repeats = point_length(side->mapping[axis].gradient);
        while (sizes[axis] * repeats > 3 && sizes[axis] > TEXTURE_GRAIN)
            sizes[axis] /= 2;
        while (sizes[axis] * repeats < 0.8 && sizes[axis] < SIDE_MOST)
            sizes[axis] *= 2;
        Linear *mapping = &side->mapping[axis];
        *mapping =
            (Linear){point_scale(mapping->gradient, sizes[axis]), mapping->offset * sizes[axis]};
    }
    mixture->width = sizes[0];
    mixture->height = sizes[1];
    Point across = side->mapping[0].gradient, down = side->mapping[1].gradient;
    return point_length(point_cross(across, down)) > 0.1 &&
           fmax(point_length(across), point_length(down)) < 6 &&
           (shells->texels < PAINTED_TEXEL_LIMIT || hmgeti(shells->paints, *mixture) >= 0);
}

static SceneTexel middle_texel(const Scene *scene, const Mesh *mesh, int triangle)
{
    const SceneTexture *texture = &scene->textures[mesh->texture];
    int at[2];
    for (int axis = 0; axis < 2; axis++) {
        double repeats = 0;
        for (int i = 0; i < 3; i++)
            repeats += mesh_corner(mesh, triangle, i)->uv[axis] / 3;
        int size = axis ? texture->height : texture->width;
        at[axis] = (int)((repeats - floor(repeats)) * size) % size;
    }
    return texture->texels[at[1] * texture->width + at[0]];
}

/* Whether a triangle covers so much of its texture that one colour cannot stand for it. */
static bool shows_pattern(const Scene *scene, const Mesh *mesh, int triangle)
{
    enum { FEWEST_TEXELS = 256 };
    const SceneTexture *texture = &scene->textures[mesh->texture];
    Point corners[3];
    for (int i = 0; i < 3; i++) {
        const float *repeats = mesh_corner(mesh, triangle, i)->uv;
        corners[i] = point_make((double)repeats[0] * texture->width,
                                (double)repeats[1] * texture->height, 0);
    }
    return point_length(polygon_area_normal(&(Polygon){corners, 3})) >= FEWEST_TEXELS;
}

static void paint_side(Shells *shells, const Mesh *mesh, int triangle, SceneSide *side)
{
    Mixture mixture = {.texture = mesh->texture};
    for (int i = 0; i < 9; i++)
        mixture.colour[i % 3] += mesh_corner(mesh, triangle, i / 3)->colour[i % 3];
    for (int i = 0; i < 3; i++)
        mixture.colour[i] = mixture.colour[i] / 3 | 7; /* so that there are few mixtures */
    if (mesh->texture != NO_TEXTURE) {
        for (int axis = 0; axis < 2; axis++)
            side->mapping[axis] = mapping_of(mesh, triangle, axis);
        if (fit_texture(shells, side, &mixture)) {
            side->texture = paint_of(shells, mixture);
            return;
        }
        shells->flattened_count += shows_pattern(shells->scene, mesh, triangle);
        Rgb texel = middle_texel(shells->scene, mesh, triangle).colour;
        for (int i = 0; i < 3; i++)
            mixture.colour[i] =
                mixture.colour[i] * (uint8_t[]){texel.red, texel.green, texel.blue}[i] / 255 | 7;
    }
    mixture.texture = NO_TEXTURE;
    mixture.width = mixture.height = TEXTURE_GRAIN;
    side->texture = paint_of(shells, mixture);
    Point normal = side->plane.gradient;
    Point across = point_unit(
        point_cross(normal, fabs(normal.z) < 0.7 ? point_make(0, 0, 1) : point_make(0, 1, 0)));
    side->mapping[0] = (Linear){across, 0};
    side->mapping[1] = (Linear){point_cross(normal, across), 0};
}

/* A number that a file's floats have only just missed is restored, so that walls are true. */
static Point restored(Point point)
{
    for (int i = 0; i < 3; i++) {
        double round_number = round(point.axis[i] * 8) / 8;
        point.axis[i] = fabs(round_number - point.axis[i]) < 1e-3 ? round_number : point.axis[i];
    }
    return point;
}

/* `points` gets the corners. Returns false for a sliver. */
static bool make_side(Shells *shells, const Mesh *mesh, int triangle, Point points[3],
                      SceneSide *side)
{
    mesh_triangle(mesh, triangle, points);
    double longest = 0;
    for (int i = 0; i < 3; i++)
        points[i] = restored(points[i]);
    for (int i = 0; i < 3; i++)
        longest = fmax(longest, point_length(point_subtract(points[i], points[(i + 1) % 3])));
    *side = (SceneSide){.polygon = {points, 3}};
    if (point_length(polygon_area_normal(&side->polygon)) <= 10 * POLYGON_EPSILON * longest ||
        !plane_pool_get(&shells->planes, (Point[]){points[2], points[1], points[0]}, &side->plane))
        return false;
    for (int i = 0; i < 3; i++)
        points[i] =
            point_along(points[i], side->plane.gradient, -linear_at(&side->plane, points[i]));
    paint_side(shells, mesh, triangle, side);
    return true;
}

static bool coincide(Point a, Point b)
{
    return point_length(point_subtract(a, b)) < POLYGON_EPSILON;
}

static bool turns_left(Point a, Point b, Point c, Point normal)
{
    return point_dot(point_cross(point_subtract(b, a), point_subtract(c, b)), normal) >= 0;
}

/* Adds a triangle to `face` if they share an edge and a look, and are convex together. */
static bool absorb(SceneSide *face, const SceneSide *triangle)
{
    Point *ring = face->polygon.points, normal = face->plane.gradient;
    const Point *added = triangle->polygon.points;
    int count = face->polygon.count;
    if (count == FAN_LIMIT || face->texture != triangle->texture ||
        point_dot(normal, triangle->plane.gradient) < 0 ||
        polygon_classify(&triangle->polygon, &face->plane) != PLANE_ON)
        return false;
    for (int i = 0; i < 6; i++)
        if (fabs(linear_at(&face->mapping[i % 2], added[i / 2]) -
                 linear_at(&triangle->mapping[i % 2], added[i / 2])) > 0.25)
            return false;
    for (int i = 0; i < 3 * count; i++) {
        int from = i / 3, to = (from + 1) % count;
        Point apex = added[(i + 2) % 3];
        if (coincide(ring[from], added[(i + 1) % 3]) && coincide(ring[to], added[i % 3]) &&
            turns_left(ring[(from + count - 1) % count], ring[from], apex, normal) &&
            turns_left(apex, ring[to], ring[(to + 1) % count], normal)) {
            memmove(ring + from + 2, ring + from + 1, (count - from - 1) * sizeof *ring);
            ring[from + 1] = apex;
            face->polygon.count++;
            return true;
        }
    }
    return false;
}

static void add_shell(Scene *scene, SceneSide front, bool is_two_sided)
{
    SceneBrush brush = {.bounds = bounds_empty(), .role = ROLE_SLAB, .mover = NO_MOVER};
    int count = front.polygon.count;
    const Point *ring = front.polygon.points;
    Point behind[FAN_LIMIT], normal = front.plane.gradient;
    for (int i = 0; i < count; i++)
        behind[i] = point_along(ring[i], normal, -THICKNESS);
    SceneSide back = front;
    back.plane = linear_negate((Linear){normal, front.plane.offset + THICKNESS});
    back.polygon = polygon_copy(behind, count);
    back.kind = is_two_sided ? SIDE_KIND_LIT : SIDE_KIND_HIDDEN;
    polygon_reverse(&back.polygon);
    front.polygon = polygon_copy(ring, count);
    arrput(brush.sides, front);
    arrput(brush.sides, back);
    for (int i = 0, before = count - 1; i < count; before = i++) {
        Point outward = point_unit(point_cross(point_subtract(ring[i], ring[before]), normal));
        SceneSide edge = {
            {outward, -point_dot(outward, ring[i])},
            polygon_copy((Point[]){ring[i], ring[before], behind[before], behind[i]}, 4),
            .kind = SIDE_KIND_HIDDEN};
        polygon_include(&edge.polygon, &brush.bounds);
        arrput(brush.sides, edge);
    }
    arrput(scene->brushes, brush);
}

/* The triangles of one polygon follow one another in a file, and are put together again. */
void shells_add(Shells *shells, const Mesh *mesh)
{
    Point ring[FAN_LIMIT], points[3];
    SceneSide face = {0}, next;
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        if (!make_side(shells, mesh, i, points, &next) ||
            (face.polygon.count && absorb(&face, &next)))
            continue;
        if (face.polygon.count)
            add_shell(shells->scene, face, mesh->is_two_sided);
        face = next;
        face.polygon.points = memcpy(ring, points, sizeof points);
    }
    if (face.polygon.count)
        add_shell(shells->scene, face, mesh->is_two_sided);
}

void shells_close(Shells *shells, Report *report)
{
    for (int i = 0; i < shells->flattened_count; i++)
        report_warning(report, shells->scene->path, 0,
                       "a triangle is drawn in one colour, since its texture is %s",
                       shells->texels < PAINTED_TEXEL_LIMIT
                           ? "stretched or squeezed too far"
                           : "stretched too far, or the model has too many textures");
    plane_pool_free(&shells->planes);
    hmfree(shells->paints);
}
