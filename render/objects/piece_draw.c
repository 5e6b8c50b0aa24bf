/* Gives each triangle's corners what its finish needs, and hands it to the kernel. */
#include "render/objects/piece.h"

typedef struct Painter {
    const Piece *piece;
    const Stage *stage;
    const Triangle *triangles;
    const uint32_t *across, *down;
    ShadingMode shading_mode;
    Coat coat;
} Painter;

static int32_t lambert_of(const Painter *painter, Vector normal)
{
    return int_max(WRAPPED_LAMBERT((int32_t)(vector_dot(normal, painter->coat.to_light) >> 12)),
                   256);
}

/* A vertex's light has its own normal's shading in it. That is taken out, for a face's or a pixel's
 * to be put in. */
static void take_normal(const Painter *painter, uint32_t vertex, Corner *corner)
{
    Vector normal = piece_normal(painter->piece, vertex);
    int32_t lambert = lambert_of(painter, normal);
    for (int i = 0; i < 3; i++) {
        corner->traits[TRAIT_RED + i] = corner->traits[TRAIT_RED + i] / lambert * 4096;
        corner->traits[TRAIT_NORMAL_X + i] = normal.axis[i] * 4096;
    }
}

static void flatten(const Painter *painter, const Triangle *triangle, Corner corners[3])
{
    Vector normal = vector_make(triangle->normal[0], triangle->normal[1], triangle->normal[2]);
    int32_t lambert = lambert_of(painter, stance_normal(painter->piece->stance, normal));
    for (int i = TRAIT_RED; i <= TRAIT_BLUE; i++) {
        int32_t mean = (corners[0].traits[i] + corners[1].traits[i] + corners[2].traits[i]) / 3;
        corners[0].traits[i] = corners[1].traits[i] = corners[2].traits[i] =
            int_min(fixed_multiply(mean, lambert, 12), 1020 << 14) | 1 << 13;
    }
}

/* The texture is a picture of a mirror ball, which the normal points into as the eye sees it. */
static void reflect(const Painter *painter, uint32_t vertex, Corner *corner)
{
    const Vector to_eye = painter->piece->stance->to_eye;
    const Vector right = coarse_unit(vector_make(-to_eye.y, to_eye.x, 0));
    const Vector axes[2] = {right, vector_cross(right, to_eye, 12)};
    const int32_t sizes[2] = {painter->coat.texture->width, painter->coat.texture->height};
    for (int i = 0; i < 2; i++) {
        int32_t along = (int32_t)(vector_dot(piece_normal(painter->piece, vertex), axes[i]) >> 12);
        corner->traits[TRAIT_ACROSS + i] =
            int_clamp(4096 + along, 0, 8191) * sizes[i] >> (13 - MESH_TEXEL_BITS);
    }
}

static inline void set_corner(const Painter *painter, uint32_t vertex, Corner *corner)
{
    corner_begin(corner, &painter->piece->vertices, vertex);
    if (painter->shading_mode == SHADING_MIRROR) {
        reflect(painter, vertex, corner);
    } else if (painter->coat.texture) {
        corner->traits[TRAIT_ACROSS] = (int32_t)painter->across[vertex];
        corner->traits[TRAIT_DOWN] = (int32_t)painter->down[vertex];
    }
    if (painter->shading_mode == SHADING_FLAT || painter->shading_mode == SHADING_PHONG)
        take_normal(painter, vertex, corner);
}

/* Steps a pixel at a time along the line's longer axis, from a little nearer than it is. */
static void draw_line(const Coat *coat, const Corner *from, const Corner *to)
{
    const bool is_steep = int_abs(to->y - from->y) > int_abs(to->x - from->x);
    int32_t start = is_steep ? from->y : from->x;
    int32_t span = (is_steep ? to->y : to->x) - start;
    int32_t first =
        int_max((int_min(start, start + span) + MESH_SUBPIXEL - 1) >> MESH_SUBPIXEL_BITS,
                is_steep ? coat->clip.top : coat->clip.left);
    int32_t last = int_min(int_max(start, start + span) >> MESH_SUBPIXEL_BITS,
                           (is_steep ? coat->clip.bottom : coat->clip.right) - 1);
    for (int32_t at = first; span && at <= last; at++) {
        int32_t part = (at * MESH_SUBPIXEL - start) * 4096 / span;
        int32_t other = is_steep ? from->x + fixed_multiply(to->x - from->x, part, 12)
                                 : from->y + fixed_multiply(to->y - from->y, part, 12);
        other = (other + MESH_SUBPIXEL / 2) >> MESH_SUBPIXEL_BITS;
        int32_t x = is_steep ? other : at;
        int32_t y = is_steep ? at : other;
        if (!rect_contains(coat->clip, (Rect){x, y, x + 1, y + 1}))
            continue;
        uint32_t traits[TRAIT_BLUE + 1];
        for (int i = 0; i <= TRAIT_BLUE; i++)
            traits[i] = (uint32_t)(from->traits[i] +
                                   fixed_multiply(to->traits[i] - from->traits[i], part, 12));
        int32_t pixel = y * coat->depth->pitch + x;
        if (traits[TRAIT_NEARNESS] + traits[TRAIT_NEARNESS] / 256 < coat->depth->nearness[pixel])
            continue;
        coat->depth->nearness[pixel] = traits[TRAIT_NEARNESS];
        coat->depth->colours[pixel] = MESH_PIXEL | traits[TRAIT_RED] >> 14 << 20 |
                                      traits[TRAIT_GREEN] >> 14 << 10 | traits[TRAIT_BLUE] >> 14;
    }
}

static void draw(const Painter *painter, const Triangle *triangle, Corner corners[FAN_LIMIT])
{
    uint32_t outcodes = 0;
    for (int i = 0; i < 3; i++) {
        set_corner(painter, triangle->corner[i], &corners[i]);
        outcodes |= painter->piece->vertices.outcodes[triangle->corner[i]];
    }
    if (painter->shading_mode == SHADING_FLAT)
        flatten(painter, triangle, corners);
    int32_t count = outcodes & NEEDS_CLIPPING
                        ? piece_clip(painter->piece, painter->stage, triangle, corners)
                        : 3;
    for (int32_t i = 0; painter->shading_mode == SHADING_WIRE && i < count; i++)
        draw_line(&painter->coat, &corners[i], &corners[(i + 1) % count]);
    for (int32_t i = 2; painter->shading_mode != SHADING_WIRE && i < count; i++)
        painter->stage->kernel->draw_triangle(&painter->coat, &corners[0], &corners[i - 1],
                                              &corners[i]);
}

/* Whether a triangle may touch the coat's band. */
static bool may_touch(const Painter *painter, const Triangle *triangle)
{
    const MeshVertices *vertices = &painter->piece->vertices;
    bool above = true;
    bool below = true;
    for (int i = 0; i < 3; i++) {
        int32_t y = (int32_t)vertices->y[triangle->corner[i]] >> MESH_SUBPIXEL_BITS;
        if (vertices->outcodes[triangle->corner[i]] & NEEDS_CLIPPING)
            return true;
        above &= y < painter->coat.clip.top - 1;
        below &= y >= painter->coat.clip.bottom;
    }
    return !above && !below;
}

static Painter painter_for(const Piece *piece, const Stage *stage, int32_t band)
{
    const Level *level = stage->lights.level;
    const ViewMode mode = stage->lights.view->mode;
    const Stance *stance = piece->stance;
    const ShadingMode shading_mode = piece_shading_mode(piece, mode);
    uint32_t texture =
        shading_mode == SHADING_MIRROR ? stance->instance->environment : piece->part->texture;
    Rect rows = {0, band * BAND_HEIGHT, FRAME_SIZE_LIMIT, (band + 1) * BAND_HEIGHT};
    Vector halfway = shading_mode == SHADING_PHONG
                         ? coarse_unit(vector_add(stance->to_light, stance->to_eye))
                         : stance->to_eye;
    return (Painter){
        piece,
        stage,
        &level->triangles[piece->lod->first_triangle],
        piece_words(level, piece, VERTEX_U),
        piece_words(level, piece, VERTEX_V),
        shading_mode,
        {.depth = stage->depth,
         .clip = rect_intersection(piece->rect, rows),
         .texels = level->texels,
         .texture = texture != NO_TEXTURE && mode <= VIEW_UNLIT
                        ? level_texture_at(level, texture, stage->lights.view->milliseconds)
                        : NULL,
         .albedo = stage->albedo,
         .first_glowing = level->colours->first_glowing,
         .is_phong = shading_mode == SHADING_PHONG,
         .to_light = stance->to_light,
         .halfway = halfway}};
}

void piece_draw_band(const Piece *piece, const Stage *stage, int32_t band)
{
    const Painter painter = painter_for(piece, stage, band);
    const int32_t run = 2 * (band - piece->first_band);
    const int32_t tall = piece->run_count - 1;
    Corner corners[FAN_LIMIT];
    __builtin_memset(corners, 0, 3 * sizeof *corners);
    const int32_t first = run ? piece->run_ends[run - 2] : 0;
    const bool is_plain = !painter.coat.texture && !shading_needs_normals(painter.shading_mode) &&
                          painter.shading_mode != SHADING_WIRE;
    if (is_plain)
        stage->kernel->draw_plain_triangles(&painter.coat, &piece->vertices, painter.triangles,
                                            piece->triangles + first,
                                            piece->run_ends[run + 1] - first);
    for (int32_t i = first; !is_plain && i < piece->run_ends[run + 1]; i++)
        draw(&painter, &painter.triangles[piece->triangles[i]], corners);
    for (int32_t i = piece->run_ends[tall - 1]; i < piece->run_ends[tall]; i++)
        if (may_touch(&painter, &painter.triangles[piece->triangles[i]]))
            draw(&painter, &painter.triangles[piece->triangles[i]], corners);
}
