/* 4x4 matrices for row vectors: a point goes through a product from left to right. */
#pragma once

#include "data/math/vector.h"

/* The fourth column is always (0, 0, 0, 1), and is not stored. */
typedef struct Matrix {
    Vector column[3];   /* Fixed24: the upper three rows, by column */
    Vector translation; /* Fixed16: the fourth row */
} Matrix;

Matrix matrix_scale(Fixed24 x, Fixed24 y, Fixed24 z);
Matrix matrix_translation(Vector offset);

/* A rotation about axis 0 (X), 1 (Y) or 2 (Z). At +90 degrees, X takes Y to Z, Y takes Z to X, and
 * Z takes X to Y. */
Matrix matrix_rotation(int axis, Fixed16 degrees);

/* The transform that does `first` and then `second`. */
Matrix matrix_concatenate(Matrix first, Matrix second);

/* Transforms a direction: it is not translated, and keeps its fixed-point format. */
static inline Vector matrix_direction(const Matrix *matrix, Vector direction)
{
    return vector_make((int32_t)(vector_dot(direction, matrix->column[0]) >> 24),
                       (int32_t)(vector_dot(direction, matrix->column[1]) >> 24),
                       (int32_t)(vector_dot(direction, matrix->column[2]) >> 24));
}

static inline Vector matrix_point(const Matrix *matrix, Vector point)
{
    return vector_add(matrix_direction(matrix, point), matrix->translation);
}
