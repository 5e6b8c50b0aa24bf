#include "data/math/matrix.h"

static Fixed24 nearest_fixed24(Fixed30 number)
{
    enum { DROPPED_BITS = 30 - 24 };
    return (number + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS;
}

Matrix matrix_scale(Fixed24 x, Fixed24 y, Fixed24 z)
{
    return (Matrix){.column = {{{x, 0, 0}}, {{0, y, 0}}, {{0, 0, z}}}};
}

Matrix matrix_translation(Vector offset)
{
    Matrix matrix = matrix_scale(FIXED24_ONE, FIXED24_ONE, FIXED24_ONE);
    matrix.translation = offset;
    return matrix;
}

Matrix matrix_rotation(int axis, Fixed16 degrees)
{
    Fixed24 sine = nearest_fixed24(fixed_sine(degrees));
    Fixed24 cosine = nearest_fixed24(fixed_cosine(degrees));
    int from = (axis + 1) % 3;
    int to = (axis + 2) % 3;
    Matrix matrix = matrix_scale(FIXED24_ONE, FIXED24_ONE, FIXED24_ONE);
    matrix.column[from].axis[from] = cosine;
    matrix.column[from].axis[to] = -sine;
    matrix.column[to].axis[from] = sine;
    matrix.column[to].axis[to] = cosine;
    return matrix;
}

Matrix matrix_concatenate(Matrix first, Matrix second)
{
    Matrix product = {.translation = matrix_point(&second, first.translation)};
    for (int i = 0; i < 3; i++) {
        Vector row =
            vector_make(first.column[0].axis[i], first.column[1].axis[i], first.column[2].axis[i]);
        row = matrix_direction(&second, row);
        for (int j = 0; j < 3; j++)
            product.column[j].axis[i] = row.axis[j];
    }
    return product;
}
