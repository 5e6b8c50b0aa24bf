#include "data/import/model/slabs.h"

#include <string.h>

#include "data/base/assert.h"
#include "data/import/textures/image.h"
#include "data/import/textures/textures.h"

enum {
    SIDE_MOST = 1024,
    TINTED_TEXEL_LIMIT = 32 << 20,
    POLYGON_CORNER_LIMIT = 16,
};

#define THICKNESS 0.125

/* A texture of the model at some size and with some tint, or a plain colour if `texture` is
 * NO_TEXTURE. It has no padding, since it is hashed as bytes. */
typedef struct TintedTextureKey {
    int texture, width, height, colour[3];
} TintedTextureKey;
_Static_assert(sizeof(TintedTextureKey) == 6 * sizeof(int), "a key has no padding");

struct TintedTexture {
    TintedTextureKey key;
    int value; /* a texture of the scene */
};

static int tinted_texture_of(SlabBuilder *slabs, TintedTextureKey key)
{
    ptrdiff_t known = hmgeti(slabs->tinted_textures, key);
    if (known >= 0)
        return slabs->tinted_textures[known].value;
    Scene *scene = slabs->scene;
    SceneTexture white = {
        .width = 1, .height = 1, .texels = &(SceneTexel){.colour = {255, 255, 255}}};
    SceneTexture tinted =
        image_resample(key.texture == NO_TEXTURE ? &white : &scene->textures[key.texture], "paint",
                       key.width, key.height);
    for (int i = 0; i < tinted.width * tinted.height; i++) {
        Rgb *colour = &tinted.texels[i].colour;
        *colour = (Rgb){colour->red * key.colour[0] / 255, colour->green * key.colour[1] / 255,
                        colour->blue * key.colour[2] / 255};
    }
    slabs->texels += (int64_t)tinted.width * tinted.height;
    hmput(slabs->tinted_textures, key, COUNT(scene->textures));
    arrput(scene->textures, tinted);
    return COUNT(scene->textures) - 1;
}

/* The function from position to a triangle's u (axis 0) or v (axis 1), in repeats of the
 * texture. */
static Linear mapping_of(const Mesh *mesh, int triangle, int axis)
{
    Point points[3];
    double uv[3];
    mesh_triangle(mesh, triangle, points);
    for (int i = 0; i < 3; i++)
        uv[i] = mesh_corner(mesh, triangle, i)->uv[axis];
    return polygon_fit_triangle(points, uv);
}

/* Sizes the texture to have from 0.8 to 3 texels a unit, since lightmap resolution follows the
 * texels. Returns false if it is stretched too far, as an atlas of colour swatches is. */
static bool fit_texture(SlabBuilder *slabs, SceneSide *side, TintedTextureKey *key)
{
    const SceneTexture *texture = &slabs->scene->textures[key->texture];
    int sizes[2] = {texture->width, texture->height};
    for (int axis = 0; axis < 2; axis++) {
        double uv = point_length(side->mapping[axis].gradient);
        while (sizes[axis] * uv > 3 && sizes[axis] > TEXTURE_GRAIN)
            sizes[axis] /= 2;
        while (sizes[axis] * uv < 0.8 && sizes[axis] < SIDE_MOST)
            sizes[axis] *= 2;
        Linear *mapping = &side->mapping[axis];
        *mapping =
            (Linear){point_scale(mapping->gradient, sizes[axis]), mapping->offset * sizes[axis]};
    }
    key->width = sizes[0];
    key->height = sizes[1];
    Point u = side->mapping[0].gradient, v = side->mapping[1].gradient;
    return point_length(point_cross(u, v)) > 0.1 && fmax(point_length(u), point_length(v)) < 6 &&
           (slabs->texels < TINTED_TEXEL_LIMIT || hmgeti(slabs->tinted_textures, *key) >= 0);
}

static SceneTexel middle_texel(const Scene *scene, const Mesh *mesh, int triangle)
{
    const SceneTexture *texture = &scene->textures[mesh->texture];
    int at[2];
    for (int axis = 0; axis < 2; axis++) {
        double uv = 0;
        for (int i = 0; i < 3; i++)
            uv += mesh_corner(mesh, triangle, i)->uv[axis] / 3;
        int size = axis ? texture->height : texture->width;
        at[axis] = (int)((uv - floor(uv)) * size) % size;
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
        const float *uv = mesh_corner(mesh, triangle, i)->uv;
        corners[i] = point_make((double)uv[0] * texture->width, (double)uv[1] * texture->height, 0);
    }
    return point_length(polygon_area_normal(&(Polygon){corners, 3})) >= FEWEST_TEXELS;
}

static void texture_side(SlabBuilder *slabs, const Mesh *mesh, int triangle, SceneSide *side)
{
    TintedTextureKey key = {.texture = mesh->texture};
    for (int i = 0; i < 9; i++)
        key.colour[i % 3] += mesh_corner(mesh, triangle, i / 3)->colour[i % 3];
    for (int i = 0; i < 3; i++)
        key.colour[i] = key.colour[i] / 3 | 7; /* 5 bits a channel, so that there are few tints */
    if (mesh->texture != NO_TEXTURE) {
        for (int axis = 0; axis < 2; axis++)
            side->mapping[axis] = mapping_of(mesh, triangle, axis);
        if (fit_texture(slabs, side, &key)) {
            side->texture = tinted_texture_of(slabs, key);
            return;
        }
        slabs->flattened_count += shows_pattern(slabs->scene, mesh, triangle);
        Rgb texel = middle_texel(slabs->scene, mesh, triangle).colour;
        for (int i = 0; i < 3; i++)
            key.colour[i] =
                key.colour[i] * (uint8_t[]){texel.red, texel.green, texel.blue}[i] / 255 | 7;
    }
    key.texture = NO_TEXTURE;
    key.width = key.height = TEXTURE_GRAIN;
    side->texture = tinted_texture_of(slabs, key);
    Point normal = side->plane.gradient;
    Point u = point_unit(
        point_cross(normal, fabs(normal.z) < 0.7 ? point_make(0, 0, 1) : point_make(0, 1, 0)));
    side->mapping[0] = (Linear){u, 0};
    side->mapping[1] = (Linear){point_cross(normal, u), 0};
}

/* Snaps coordinates that are within float rounding of a multiple of 1/8, so that walls are exactly
 * flat. */
static Point snapped(Point point)
{
    for (int i = 0; i < 3; i++) {
        double round_number = round(point.axis[i] * 8) / 8;
        point.axis[i] = fabs(round_number - point.axis[i]) < 1e-3 ? round_number : point.axis[i];
    }
    return point;
}

/* Makes a textured side of a triangle, whose polygon borrows `points`. Returns false for a
 * sliver. */
static bool make_side(SlabBuilder *slabs, const Mesh *mesh, int triangle, Point points[3],
                      SceneSide *side)
{
    mesh_triangle(mesh, triangle, points);
    double longest = 0;
    for (int i = 0; i < 3; i++)
        points[i] = snapped(points[i]);
    for (int i = 0; i < 3; i++)
        longest = fmax(longest, point_length(point_subtract(points[i], points[(i + 1) % 3])));
    *side = (SceneSide){.polygon = {points, 3}};
    if (point_length(polygon_area_normal(&side->polygon)) <= 10 * POLYGON_EPSILON * longest ||
        !plane_pool_get(&slabs->planes, (Point[]){points[2], points[1], points[0]}, &side->plane))
        return false;
    for (int i = 0; i < 3; i++)
        points[i] =
            point_along(points[i], side->plane.gradient, -linear_at(&side->plane, points[i]));
    texture_side(slabs, mesh, triangle, side);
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

/* Adds a triangle to `face` if they share an edge, a plane and a texture mapping, and are convex
 * together. */
static bool merge_triangle(SceneSide *face, const SceneSide *triangle)
{
    Point *outline = face->polygon.points, normal = face->plane.gradient;
    const Point *added = triangle->polygon.points;
    int count = face->polygon.count;
    if (count == POLYGON_CORNER_LIMIT || face->texture != triangle->texture ||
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
        if (coincide(outline[from], added[(i + 1) % 3]) && coincide(outline[to], added[i % 3]) &&
            turns_left(outline[(from + count - 1) % count], outline[from], apex, normal) &&
            turns_left(apex, outline[to], outline[(to + 1) % count], normal)) {
            memmove(outline + from + 2, outline + from + 1, (count - from - 1) * sizeof *outline);
            outline[from + 1] = apex;
            face->polygon.count++;
            return true;
        }
    }
    return false;
}

static void add_slab(Scene *scene, SceneSide front, bool is_two_sided)
{
    SceneBrush brush = {.bounds = bounds_empty(), .role = ROLE_SLAB, .mover = NO_MOVER};
    int count = front.polygon.count;
    ASSERT(count <= POLYGON_CORNER_LIMIT);
    const Point *outline = front.polygon.points;
    Point behind[POLYGON_CORNER_LIMIT], normal = front.plane.gradient;
    for (int i = 0; i < count; i++)
        behind[i] = point_along(outline[i], normal, -THICKNESS);
    SceneSide back = front;
    back.plane = linear_negate((Linear){normal, front.plane.offset + THICKNESS});
    back.polygon = polygon_copy(behind, count);
    back.kind = is_two_sided ? SIDE_KIND_LIT : SIDE_KIND_HIDDEN;
    polygon_reverse(&back.polygon);
    front.polygon = polygon_copy(outline, count);
    arrput(brush.sides, front);
    arrput(brush.sides, back);
    for (int i = 0, before = count - 1; i < count; before = i++) {
        Point outward =
            point_unit(point_cross(point_subtract(outline[i], outline[before]), normal));
        SceneSide edge = {
            {outward, -point_dot(outward, outline[i])},
            polygon_copy((Point[]){outline[i], outline[before], behind[before], behind[i]}, 4),
            .kind = SIDE_KIND_HIDDEN};
        polygon_include(&edge.polygon, &brush.bounds);
        arrput(brush.sides, edge);
    }
    arrput(scene->brushes, brush);
}

/* The triangles of one polygon follow one another in a file, so consecutive ones are merged
 * again. */
void slabs_add(SlabBuilder *slabs, const Mesh *mesh)
{
    Point outline[POLYGON_CORNER_LIMIT], points[3];
    SceneSide face = {0}, next;
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        if (!make_side(slabs, mesh, i, points, &next) ||
            (face.polygon.count && merge_triangle(&face, &next)))
            continue;
        if (face.polygon.count)
            add_slab(slabs->scene, face, mesh->is_two_sided);
        face = next;
        face.polygon.points = memcpy(outline, points, sizeof points);
    }
    if (face.polygon.count)
        add_slab(slabs->scene, face, mesh->is_two_sided);
}

void slabs_close(SlabBuilder *slabs, Report *report)
{
    for (int i = 0; i < slabs->flattened_count; i++)
        report_warning(report, slabs->scene->path, 0,
                       "a triangle is drawn in one colour, since its texture is %s",
                       slabs->texels < TINTED_TEXEL_LIMIT
                           ? "stretched or squeezed too far"
                           : "stretched too far, or the model has too many textures");
    plane_pool_free(&slabs->planes);
    hmfree(slabs->tinted_textures);
}
