#include "data/import/geometry/plane_pool.h"

#include <string.h>

#include "data/import/base/array.h"

enum { BUCKET_COUNT = 1 << 14 };

/* Two planes are the same only if their normals differ by less than this on every axis. */
static const double TILT_EPSILON = 1e-5;
/* Two planes are the same only if they are closer than this, in units, at the points that define
 * the new one. */
static const double GAP_EPSILON = 1.0 / 256;

/* Hashes a plane by its distance from a fixed point. Matching planes are less than 1 unit apart
 * anywhere in a level, so their buckets are at most one `step` apart. */
static int bucket_of(const Linear *plane, int step)
{
    static const Point PROBE = {{1009, 2003, 4001}}; /* in no special direction */
    double distance = fmod(fabs(linear_at(plane, PROBE)), BUCKET_COUNT);
    return ((int)distance + step + BUCKET_COUNT) % BUCKET_COUNT;
}

static bool is_same(const Linear *pooled, Point normal, Point anchor)
{
    for (int i = 0; i < 3; i++)
        if (fabs(pooled->gradient.axis[i] - normal.axis[i]) > TILT_EPSILON)
            return false;
    return fabs(linear_at(pooled, anchor)) < GAP_EPSILON;
}

static Linear snap_to_axes(Point normal, Point anchor)
{
    int zeros = 0;
    for (int i = 0; i < 3; i++) {
        if (fabs(normal.axis[i]) < TILT_EPSILON) {
            normal.axis[i] = 0;
            zeros++;
        }
    }
    normal = point_unit(normal);
    double offset = -point_dot(normal, anchor);
    if (zeros < 2)
        return (Linear){normal, offset};
    Point axis = point_make(round(normal.x), round(normal.y), round(normal.z));
    return (Linear){axis, fabs(offset - round(offset)) < GAP_EPSILON ? round(offset) : offset};
}

static Linear find_or_add(PlanePool *pool, Linear plane, Point anchor)
{
    if (!pool->buckets)
        memset(arraddnptr(pool->buckets, BUCKET_COUNT), 0, BUCKET_COUNT * sizeof *pool->buckets);
    for (int step = -1; step <= 1; step++) {
        for (int i = pool->buckets[bucket_of(&plane, step)]; i; i = pool->planes[i - 1].next) {
            Linear pooled = pool->planes[i - 1].plane;
            if (point_dot(pooled.gradient, plane.gradient) < 0)
                pooled = linear_negate(pooled);
            if (is_same(&pooled, plane.gradient, anchor))
                return pooled;
        }
    }
    int *bucket = &pool->buckets[bucket_of(&plane, 0)];
    arrput(pool->planes, ((PooledPlane){plane, *bucket}));
    *bucket = COUNT(pool->planes);
    return plane;
}

bool plane_pool_get(PlanePool *pool, const Point points[3], Linear *plane)
{
    Point normal = point_cross(point_unit(point_subtract(points[0], points[1])),
                               point_unit(point_subtract(points[2], points[1])));
    if (!(point_length(normal) > 1e-9))
        return false;
    Point anchor = point_scale(point_add(point_add(points[0], points[1]), points[2]), 1.0 / 3);
    Linear own = snap_to_axes(point_unit(normal), anchor);
    *plane = find_or_add(pool, own, point_along(anchor, own.gradient, -linear_at(&own, anchor)));
    /* Adding zero turns -0 into 0. */
    *plane = (Linear){point_add(plane->gradient, point_make(0, 0, 0)), plane->offset + 0.0};
    return true;
}

void plane_pool_free(PlanePool *pool)
{
    arrfree(pool->planes);
    arrfree(pool->buckets);
}
