/* Gives each triangle's corners the attributes for its shading mode (Gouraud, flat, Phong,
 * environment-mapped or wireframe), and hands it to the kernel's rasteriser. */
#include "render/mesh/draw_item.h"

/* What drawing one item in one band needs. */
typedef struct ItemDrawer {
    const DrawItem *item;
    const MeshContext *context;
    const Triangle *triangles;
    const uint32_t *u, *v;
    ShadingMode shading_mode;
    MeshMaterial material;
} ItemDrawer;

static int32_t lambert_of(const ItemDrawer *drawer, Vector normal)
{
    return int_max(
        WRAPPED_LAMBERT((int32_t)(vector_dot(normal, drawer->material.to_light) >> DIRECTION_BITS)),
        DIRECTION_ONE / 16);
}

/* Gives a corner its normal. The vertex's tint already has that normal's shading in it, so this
 * divides it out, for a face's or a pixel's to be multiplied in. */
static void take_normal(const ItemDrawer *drawer, uint32_t vertex, RasterVertex *corner)
{
    Vector normal = item_normal(drawer->item, vertex);
    int32_t lambert = lambert_of(drawer, normal);
    for (int i = 0; i < 3; i++) {
        corner->attributes[ATTRIBUTE_RED + i] =
            corner->attributes[ATTRIBUTE_RED + i] / lambert * DIRECTION_ONE;
        corner->attributes[ATTRIBUTE_NORMAL_X + i] = normal.axis[i] * DIRECTION_ONE;
    }
}

/* Flat shading: gives all three corners their mean tint, lit by the face's normal. */
static void flatten(const ItemDrawer *drawer, const Triangle *triangle, RasterVertex corners[3])
{
    Vector normal = vector_make(triangle->normal[0], triangle->normal[1], triangle->normal[2]);
    int32_t lambert = lambert_of(drawer, instance_state_normal(drawer->item->state, normal));
    for (int i = ATTRIBUTE_RED; i <= ATTRIBUTE_BLUE; i++) {
        int32_t mean =
            (corners[0].attributes[i] + corners[1].attributes[i] + corners[2].attributes[i]) / 3;
        corners[0].attributes[i] = corners[1].attributes[i] = corners[2].attributes[i] =
            int_min(fixed_multiply(mean, lambert, DIRECTION_BITS), 4 * 255 << TINT_FRACTION_BITS) |
            1 << (TINT_FRACTION_BITS - 1);
    }
}

/* Sphere mapping: the texture is a picture of a mirror ball, and the normal, as the eye sees it,
 * points to a texel of it. */
static void reflect(const ItemDrawer *drawer, uint32_t vertex, RasterVertex *corner)
{
    const Vector to_eye = drawer->item->state->to_eye;
    const Vector right = coarse_unit(vector_make(-to_eye.y, to_eye.x, 0));
    const Vector axes[2] = {right, vector_cross(right, to_eye, DIRECTION_BITS)};
    const int32_t sizes[2] = {drawer->material.texture->width, drawer->material.texture->height};
    for (int i = 0; i < 2; i++) {
        int32_t along =
            (int32_t)(vector_dot(item_normal(drawer->item, vertex), axes[i]) >> DIRECTION_BITS);
        corner->attributes[ATTRIBUTE_U + i] =
            int_clamp(DIRECTION_ONE + along, 0, 2 * DIRECTION_ONE - 1) * sizes[i] >>
            (DIRECTION_BITS + 1 - MESH_TEXEL_BITS);
    }
}

static inline void set_corner(const ItemDrawer *drawer, uint32_t vertex, RasterVertex *corner)
{
    corner_begin(corner, &drawer->item->vertices, vertex);
    if (drawer->shading_mode == SHADING_MIRROR) {
        reflect(drawer, vertex, corner);
    } else if (drawer->material.texture) {
        corner->attributes[ATTRIBUTE_U] = (int32_t)drawer->u[vertex];
        corner->attributes[ATTRIBUTE_V] = (int32_t)drawer->v[vertex];
    }
    if (drawer->shading_mode == SHADING_FLAT || drawer->shading_mode == SHADING_PHONG)
        take_normal(drawer, vertex, corner);
}

/* Draws a line a pixel at a time along its longer axis. A small depth bias lets it show over its
 * own triangles. */
static void draw_line(const MeshMaterial *material, const RasterVertex *from,
                      const RasterVertex *to)
{
    enum { PART_BITS = 12 }; /* the fraction bits of a part of the line */
    const bool is_steep = int_abs(to->y - from->y) > int_abs(to->x - from->x);
    int32_t start = is_steep ? from->y : from->x;
    int32_t span = (is_steep ? to->y : to->x) - start;
    int32_t first =
        int_max((int_min(start, start + span) + MESH_SUBPIXEL - 1) >> MESH_SUBPIXEL_BITS,
                is_steep ? material->clip.top : material->clip.left);
    int32_t last = int_min(int_max(start, start + span) >> MESH_SUBPIXEL_BITS,
                           (is_steep ? material->clip.bottom : material->clip.right) - 1);
    for (int32_t at = first; span && at <= last; at++) {
        int32_t part = (at * MESH_SUBPIXEL - start) * (1 << PART_BITS) / span;
        int32_t other = is_steep ? from->x + fixed_multiply(to->x - from->x, part, PART_BITS)
                                 : from->y + fixed_multiply(to->y - from->y, part, PART_BITS);
        other = (other + MESH_SUBPIXEL / 2) >> MESH_SUBPIXEL_BITS;
        int32_t x = is_steep ? other : at;
        int32_t y = is_steep ? at : other;
        if (!rect_contains(material->clip, (Rect){x, y, x + 1, y + 1}))
            continue;
        uint32_t attributes[ATTRIBUTE_BLUE + 1];
        for (int i = 0; i <= ATTRIBUTE_BLUE; i++)
            attributes[i] = (uint32_t)(from->attributes[i] +
                                       fixed_multiply(to->attributes[i] - from->attributes[i], part,
                                                      PART_BITS));
        int32_t pixel = y * material->depth->pitch + x;
        if (attributes[ATTRIBUTE_INVERSE_Z] + attributes[ATTRIBUTE_INVERSE_Z] / 256 <
            material->depth->inverse_z[pixel])
            continue;
        material->depth->inverse_z[pixel] = attributes[ATTRIBUTE_INVERSE_Z];
        material->depth->colours[pixel] =
            MESH_PIXEL | attributes[ATTRIBUTE_RED] >> TINT_FRACTION_BITS << tint_shift(0) |
            attributes[ATTRIBUTE_GREEN] >> TINT_FRACTION_BITS << tint_shift(1) |
            attributes[ATTRIBUTE_BLUE] >> TINT_FRACTION_BITS;
    }
}

static void draw(const ItemDrawer *drawer, const Triangle *triangle,
                 RasterVertex corners[CLIPPED_CORNER_LIMIT])
{
    uint32_t outcodes = 0;
    for (int i = 0; i < 3; i++) {
        set_corner(drawer, triangle->corner[i], &corners[i]);
        outcodes |= drawer->item->vertices.outcodes[triangle->corner[i]];
    }
    if (drawer->shading_mode == SHADING_FLAT)
        flatten(drawer, triangle, corners);
    int32_t count =
        outcodes & NEEDS_CLIPPING ? item_clip(drawer->item, drawer->context, triangle, corners) : 3;
    for (int32_t i = 0; drawer->shading_mode == SHADING_WIRE && i < count; i++)
        draw_line(&drawer->material, &corners[i], &corners[(i + 1) % count]);
    for (int32_t i = 2; drawer->shading_mode != SHADING_WIRE && i < count; i++)
        drawer->context->kernel->draw_triangle(&drawer->material, &corners[0], &corners[i - 1],
                                               &corners[i]);
}

/* Whether a triangle may touch the band that is being drawn. */
static bool may_touch(const ItemDrawer *drawer, const Triangle *triangle)
{
    const MeshVertices *vertices = &drawer->item->vertices;
    bool above = true;
    bool below = true;
    for (int i = 0; i < 3; i++) {
        int32_t y = (int32_t)vertices->y[triangle->corner[i]] >> MESH_SUBPIXEL_BITS;
        if (vertices->outcodes[triangle->corner[i]] & NEEDS_CLIPPING)
            return true;
        above &= y < drawer->material.clip.top - 1;
        below &= y >= drawer->material.clip.bottom;
    }
    return !above && !below;
}

static ItemDrawer drawer_for(const DrawItem *item, const MeshContext *context, int32_t band)
{
    const Level *level = context->lights.level;
    const ViewMode mode = context->lights.view->mode;
    const InstanceState *state = item->state;
    const ShadingMode shading_mode = item_shading_mode(item, mode);
    uint32_t texture =
        shading_mode == SHADING_MIRROR ? state->instance->environment : item->part->texture;
    Rect rows = {0, band * BAND_HEIGHT, FRAME_SIZE_LIMIT, (band + 1) * BAND_HEIGHT};
    Vector halfway = shading_mode == SHADING_PHONG
                         ? coarse_unit(vector_add(state->to_light, state->to_eye))
                         : state->to_eye;
    return (ItemDrawer){
        item,
        context,
        &level->triangles[item->lod->first_triangle],
        item_words(level, item, VERTEX_U),
        item_words(level, item, VERTEX_V),
        shading_mode,
        {.depth = context->depth,
         .clip = rect_intersection(item->rect, rows),
         .texels = level->texels,
         .texture = texture != NO_TEXTURE && mode <= VIEW_UNLIT
                        ? level_texture_at(level, texture, context->lights.view->milliseconds)
                        : NULL,
         .albedo = context->albedo,
         .first_glowing = level->colours->first_glowing,
         .is_phong = shading_mode == SHADING_PHONG,
         .to_light = state->to_light,
         .halfway = halfway}};
}

void item_draw_band(const DrawItem *item, const MeshContext *context, int32_t band)
{
    const ItemDrawer drawer = drawer_for(item, context, band);
    const int32_t bin = 2 * (band - item->first_band);
    const int32_t tall = item->bin_count - 1;
    RasterVertex corners[CLIPPED_CORNER_LIMIT];
    __builtin_memset(corners, 0, 3 * sizeof *corners);
    const int32_t first = bin ? item->bin_ends[bin - 2] : 0;
    const bool is_plain = !drawer.material.texture && !shading_needs_normals(drawer.shading_mode) &&
                          drawer.shading_mode != SHADING_WIRE;
    if (is_plain)
        context->kernel->draw_plain_triangles(&drawer.material, &item->vertices, drawer.triangles,
                                              item->triangles + first,
                                              item->bin_ends[bin + 1] - first);
    for (int32_t i = first; !is_plain && i < item->bin_ends[bin + 1]; i++)
        draw(&drawer, &drawer.triangles[item->triangles[i]], corners);
    for (int32_t i = item->bin_ends[tall - 1]; i < item->bin_ends[tall]; i++)
        if (may_touch(&drawer, &drawer.triangles[item->triangles[i]]))
            draw(&drawer, &drawer.triangles[item->triangles[i]], corners);
}
