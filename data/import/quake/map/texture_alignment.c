#include "data/import/quake/map/texture_alignment.h"

/* The range of texels for each unit. The most is what a Surface's axis can hold, with room to
 * spare. */
static const double DENSITY_LEAST = 1.0 / 4096;
static const double DENSITY_MOST = 100;
static const double SHIFT_MOST = 1e8;

/* The texture axes of the standard form, which projects along the world axis nearest to `normal`.
 * In a tie it takes Z, then X. */
static void standard_axes(Point normal, double degrees, Point axes[2])
{
    const double tie = 1e-9;
    Point size = point_make(fabs(normal.x), fabs(normal.y), fabs(normal.z));
    bool is_horizontal = size.z + tie >= fmax(size.x, size.y);
    int u_axis = !is_horizontal && size.x + tie >= size.y ? 1 : 0;
    int v_axis = is_horizontal ? 1 : 2;

    double sine = sin(degrees * M_PI / 180);
    double cosine = cos(degrees * M_PI / 180);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    axes[0] = axes[1] = point_make(0, 0, 0);
    axes[0].axis[u_axis] = cosine;
    axes[0].axis[v_axis] = sine;
    axes[1].axis[u_axis] = sine;
    axes[1].axis[v_axis] = -cosine;
}

/* Whether a mapping is in range and not degenerate. The tests are written so that NaN fails
 * them. */
static bool is_usable(const Linear mapping[2], Point normal)
{
    double lengths[2];
    for (int i = 0; i < 2; i++) {
        lengths[i] = point_length(mapping[i].gradient);
        if (!(lengths[i] >= DENSITY_LEAST && lengths[i] <= DENSITY_MOST &&
              fabs(mapping[i].offset) <= SHIFT_MOST))
            return false;
    }
    double area = point_dot(point_cross(mapping[0].gradient, mapping[1].gradient), normal);
    return fabs(area) > 1e-3 * lengths[0] * lengths[1];
}

bool map_align(SceneSide *side, const MapSide *source)
{
    Point normal = side->plane.gradient;
    Point axes[2] = {source->axes[0], source->axes[1]};
    if (!source->has_axes)
        standard_axes(normal, source->rotation, axes);
    for (int i = 0; i < 2; i++) {
        double scale = source->scale[i] == 0 ? 1 : source->scale[i];
        side->mapping[i] = (Linear){point_scale(axes[i], 1 / scale), source->shift[i]};
    }
    if (is_usable(side->mapping, normal))
        return true;

    standard_axes(normal, 0, axes);
    for (int i = 0; i < 2; i++)
        side->mapping[i] = (Linear){axes[i], 0};
    return false;
}
