#include "data/bake/light/lightmap/lightmap_grid.h"

enum { WALL_HEIGHT = 32 }; /* units; anything lower is trim, and does not divide rooms */

/* Bilinear filtering shows a sample up to one step away. Within this share of a step, it must not
 * show light beyond a wall. */
#define SHOWN_WITHIN 0.97

static Point grid_point(const BakeSurface *bake_surface, double column, double row)
{
    Point corner = point_along(bake_surface->corner, bake_surface->plane.gradient, RAY_BIAS);
    return point_along(point_along(corner, bake_surface->step[0], column), bake_surface->step[1],
                       row);
}

static void place_sample(LightmapGrid *samples, const NormalOffset *normal_offset, int column,
                         int row)
{
    const BakeSurface *bake_surface = samples->bake_surface;
    int sample = row * samples->columns + column;
    RayOrigin origin = sample_region_nudge(&samples->region, grid_point(bake_surface, column, row));
    Point position = point_along(origin.point, bake_surface->plane.gradient, -RAY_BIAS);
    Point normal = samples->is_curved
                       ? smooth_normal_at(bake_surface, normal_offset,
                                          point_subtract(position, samples->pose->offset))
                       : bake_surface->plane.gradient;
    for (int axis = 0; axis < 3; axis++) {
        samples->position[axis][sample] = (float)position.axis[axis];
        samples->normal[axis][sample] = (float)normal.axis[axis];
    }
    samples->origins[sample] = origin;
    samples->subsamples_seen[sample] = -1;
    bounds_include(&samples->bounds, position);
}

/* Whether the sample at `nominal`, which was moved to `lifted`, would carry light through a wall
 * to `shadow_point`. */
static bool is_opposed(const Occluders *occluders, const BakeSurface *bake_surface, Point nominal,
                       Point lifted, Point shadow_point)
{
    Point offset = point_subtract(shadow_point, nominal);
    for (int axis = 0; axis < 2; axis++)
        if (fabs(point_dot(offset, bake_surface->step[axis])) >
            SHOWN_WITHIN * point_dot(bake_surface->step[axis], bake_surface->step[axis]))
            return false;

    /* Three rays, raised and set side by side, tell a wall from trim or a thin post. */
    Point direction = point_subtract(shadow_point, lifted);
    Point aside = point_unit(point_cross(direction, bake_surface->plane.gradient));
    Point raised = point_along(lifted, bake_surface->plane.gradient, WALL_HEIGHT);
    RayPacket packet = {0};
    for (int i = -1; i <= 1; i++)
        packet_add(&packet,
                   float3_of(point_along(point_along(raised, aside, i * 8), direction, -0.5)),
                   float3_of(point_scale(direction, 2)));
    float clear[PACKET_SIZE];
    tracer_find_clear(occluders->walls, &packet, clear);
    return clear[0] + clear[1] + clear[2] == 0;
}

static CornerMasks find_corner_masks(const LightmapGrid *samples, const Occluders *occluders,
                                     const Point *shadow_points, int column, int row)
{
    const RayOrigin *origin = &samples->origins[row * samples->columns + column];
    CornerMasks corner_masks = {0};
    for (int corner = 0; corner < 4; corner++) {
        Point shadow_point =
            shadow_points[lightmap_grid_shadow_point(samples, column, row, corner)];
        if (sample_region_connects(&samples->region, origin, shadow_point))
            corner_masks.seen |= 1 << corner;
        else if (is_opposed(occluders, samples->bake_surface,
                            grid_point(samples->bake_surface, column, row), origin->point,
                            shadow_point))
            corner_masks.opposed |= 1 << corner;
    }
    corner_masks.seen = corner_masks.seen ? corner_masks.seen : ALL_CORNERS;
    return corner_masks;
}

/* The doors within a step of a sample, beyond which filtering would show it. Three rays side by
 * side go each way, and two must agree, which tells a door from a bar. */
static GatePath find_straddled_doors(const LightmapGrid *samples, const MovingOccluders *moving,
                                     int sample)
{
    const Point *step = samples->bake_surface->step;
    RayPacket packet = {0};
    for (int direction = 0; direction < 4; direction++)
        for (int aside = -1; aside <= 1; aside++)
            packet_add(&packet,
                       float3_of(point_along(samples->origins[sample].point, step[direction < 2],
                                             aside * 0.5)),
                       float3_of(point_scale(step[direction / 2],
                                             direction % 2 ? SHOWN_WITHIN : -SHOWN_WITHIN)));
    GatePath paths[PACKET_SIZE], straddled = PATH_OPEN;
    if (!moving_occluders_trace(moving, samples->pose->own_mover, &packet, RAY_END_FREE, paths))
        return straddled;
    for (const GatePath *middle = paths + 1; middle < paths + packet.count; middle += 3) {
        GatePath doors = gate_path_without_panes(*middle), ends = gate_path_soften(doors);
        if (ends && (ends == gate_path_soften(gate_path_without_panes(middle[-1])) ||
                     ends == gate_path_soften(gate_path_without_panes(middle[1]))))
            straddled = gate_path_join(straddled, doors);
    }
    return straddled;
}

static void mark_straddled_doors(LightmapGrid *samples, const MovingOccluders *moving)
{
    const Point *step = samples->bake_surface->step;
    double reach = point_length(step[0]) + point_length(step[1]);
    samples->is_near_occluder = moving_occluders_near(moving, &samples->bounds, reach);
    samples->straddles_doors = false;
    for (int i = 0; i < samples->count && samples->is_near_occluder; i++) {
        samples->straddled_doors[i] = find_straddled_doors(samples, moving, i);
        samples->straddles_doors |= samples->straddled_doors[i] != PATH_OPEN;
    }
}

/* Sets the supersampling pattern. No two subsamples share a row or a column, so a shadow's edge
 * along the grid has 16 steps and not 4. */
static void set_subsample_offsets(LightmapGrid *samples)
{
    const Point *step = samples->bake_surface->step;
    for (int i = 0; i < PACKET_SIZE; i++) {
        double u = (i + 0.5) / PACKET_SIZE - 0.5;
        double v = (i % 4 * 4 + 3 - i / 4 + 0.5) / PACKET_SIZE - 0.5;
        samples->subsample_offsets[i] = float3_of(point_along(point_scale(step[0], u), step[1], v));
    }
}

/* Fills the grid from a surface's sample points, repeating the last to pad it. Each shadow point is
 * also raised a little, since a statue's lowest vertices lie in the floor. */
static void place_sample_points(LightmapGrid *samples, const BakeSurface *bake_surface,
                                const Surface *surface)
{
    samples->bake_surface = bake_surface;
    samples->columns = surface_sample_columns(surface);
    samples->rows = surface_sample_rows(surface);
    samples->count = samples->columns * samples->rows;
    samples->bounds = bounds_empty();
    samples->region = (SampleRegion){0};
    samples->straddles_doors = false;
    for (int i = 0; i < samples->count; i++) {
        const SamplePoint *sample_point =
            &bake_surface->sample_points[int_min(i, COUNT(bake_surface->sample_points) - 1)];
        for (int axis = 0; axis < 3; axis++) {
            samples->position[axis][i] = sample_point->position[axis];
            samples->normal[axis][i] = sample_point->normal[axis];
        }
        Point lifted = point_along(mesh_point(sample_point->position),
                                   mesh_point(sample_point->normal), RAY_BIAS);
        samples->shadow_points[i] = float3_of(point_add(lifted, point_make(0, 0, RAY_BIAS / 8)));
        samples->point_normals[i] = lightmap_grid_normal(samples, i);
        bounds_include(&samples->bounds, lifted);
    }
}

bool lightmap_grid_place(LightmapGrid *samples, const Occluders *occluders,
                         const SmoothNormals *smooth_normals, const SurfacePose *pose,
                         const Surface *surface)
{
    const BakeSurface *bake_surface = &pose->bake_surface;
    samples->pose = pose;
    if (bake_surface->sample_points) {
        place_sample_points(samples, bake_surface, surface);
        return true;
    }
    int columns = samples->columns = surface_sample_columns(surface);
    int rows = samples->rows = surface_sample_rows(surface);
    samples->count = columns * rows;
    samples->bake_surface = bake_surface;
    Point area[] = {grid_point(bake_surface, -0.5, -0.5),
                    grid_point(bake_surface, columns - 0.5, -0.5),
                    grid_point(bake_surface, columns - 0.5, rows - 0.5),
                    grid_point(bake_surface, -0.5, rows - 0.5)};
    samples->region = sample_region_create(occluders, bake_surface, &(Polygon){area, 4});
    if (COUNT(samples->region.pieces) == 0) {
        lightmap_grid_release(samples);
        return false;
    }

    Point shadow_points[SHADOW_POINT_LIMIT];
    for (int i = 0, row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++, i++) {
            shadow_points[i] =
                sample_region_nudge(&samples->region,
                                    grid_point(bake_surface, column - 0.5, row - 0.5))
                    .point;
            samples->shadow_points[i] = float3_of(shadow_points[i]);
        }

    NormalOffset normal_offset;
    samples->is_curved = smooth_normals_find_offset(
        smooth_normals, &smooth_normals->bake_surfaces[pose->surface], &normal_offset);
    samples->bounds = bounds_empty();
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            place_sample(samples, &normal_offset, column, row);
            samples->corner_masks[row * columns + column] =
                find_corner_masks(samples, occluders, shadow_points, column, row);
        }
    set_subsample_offsets(samples);
    mark_straddled_doors(samples, &occluders->moving);
    return true;
}

void lightmap_grid_release(LightmapGrid *samples)
{
    sample_region_free(&samples->region);
}

int lightmap_grid_subsamples(LightmapGrid *samples, int sample, Float3 points[PACKET_SIZE])
{
    const RayOrigin *centre = &samples->origins[sample];
    int32_t known = samples->subsamples_seen[sample], seen = 0;
    int count = 0;
    for (int i = 0; i < PACKET_SIZE; i++) {
        Point point = point_add(centre->point, point_of(samples->subsample_offsets[i]));
        if (known >= 0 ? known >> i & 1 : sample_region_connects(&samples->region, centre, point)) {
            points[count++] = float3_of(point);
            seen |= 1 << i;
        }
    }
    samples->subsamples_seen[sample] = seen;
    return count;
}
