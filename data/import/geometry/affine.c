#include "data/import/geometry/affine.h"

Affine affine_scale(Point scale)
{
    Affine affine = {0};
    for (int i = 0; i < 3; i++)
        affine.to[i].gradient.axis[i] = scale.axis[i];
    return affine;
}

Affine affine_uniform_scale(double scale)
{
    return affine_scale(point_make(scale, scale, scale));
}

Affine affine_translation(Point offset)
{
    Affine affine = affine_uniform_scale(1);
    for (int i = 0; i < 3; i++)
        affine.to[i].offset = offset.axis[i];
    return affine;
}

Affine affine_rotation(int axis, double degrees)
{
    double radians = fmod(degrees, 360) * (M_PI / 180), cosine = cos(radians), sine = sin(radians);
    if (fmod(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    int from = (axis + 1) % 3, toward = (axis + 2) % 3;
    Affine affine = affine_uniform_scale(1);
    affine.to[from].gradient.axis[from] = affine.to[toward].gradient.axis[toward] = cosine;
    affine.to[toward].gradient.axis[from] = sine;
    affine.to[from].gradient.axis[toward] = -sine;
    return affine;
}

Affine affine_then(Affine first, Affine second)
{
    Affine both = {0};
    for (int i = 0; i < 3; i++) {
        both.to[i].offset = second.to[i].offset;
        for (int j = 0; j < 3; j++) {
            double factor = second.to[i].gradient.axis[j];
            both.to[i].gradient = point_along(both.to[i].gradient, first.to[j].gradient, factor);
            both.to[i].offset += first.to[j].offset * factor;
        }
    }
    return both;
}

static Point cofactors(const Affine *affine, int row)
{
    return point_cross(affine->to[(row + 1) % 3].gradient, affine->to[(row + 2) % 3].gradient);
}

double affine_determinant(const Affine *affine)
{
    return point_dot(affine->to[0].gradient, cofactors(affine, 0));
}

Affine affine_inverse(const Affine *affine)
{
    Affine inverse = {0};
    for (int row = 0; row < 3; row++) {
        Point column = point_scale(cofactors(affine, row), 1 / affine_determinant(affine));
        for (int i = 0; i < 3; i++) {
            inverse.to[i].gradient.axis[row] = column.axis[i];
            inverse.to[i].offset -= column.axis[i] * affine->to[row].offset;
        }
    }
    return inverse;
}

double affine_max_scale(const Affine *affine)
{
    double most = 0;
    const Linear *to = affine->to;
    for (int i = 0; i < 3; i++)
        most = fmax(most, point_length(point_make(to[0].gradient.axis[i], to[1].gradient.axis[i],
                                                  to[2].gradient.axis[i])));
    return most;
}

Point affine_normal(const Affine *affine, Point normal)
{
    Point transformed;
    for (int i = 0; i < 3; i++)
        transformed.axis[i] = point_dot(cofactors(affine, i), normal);
    return point_scale(point_unit(transformed), affine_determinant(affine) < 0 ? -1 : 1);
}

Bounds affine_bounds(const Affine *affine, const Bounds *bounds)
{
    Bounds result = bounds_empty();
    for (int corner = 0; corner < 8; corner++) {
        Point p;
        for (int i = 0; i < 3; i++)
            p.axis[i] = (corner >> i & 1 ? bounds->high : bounds->low).axis[i];
        bounds_include(&result, affine_point(affine, p));
    }
    return result;
}

Matrix affine_fixed(const Affine *affine)
{
    Matrix matrix = {.translation = point_fixed(affine_point(affine, point_make(0, 0, 0)), 16)};
    for (int i = 0; i < 3; i++)
        matrix.column[i] = point_fixed(affine->to[i].gradient, 24);
    return matrix;
}
