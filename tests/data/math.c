/* Fixed-point numbers, vectors, matrices and the hash. */
#include <math.h>

#include "data/math/hash.h"
#include "data/math/matrix.h"
#include "tests/support/suite.h"

static const Vector X = {{FIXED16_ONE, 0, 0}};
static const Vector Y = {{0, FIXED16_ONE, 0}};
static const Vector Z = {{0, 0, FIXED16_ONE}};

static void assert_vector(Vector actual, Vector expected)
{
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(actual.axis[i], expected.axis[i]);
}

START_TEST(products_and_quotients_keep_the_point)
{
    ck_assert_int_eq(fixed_multiply(0x0180, 0x0300, 8), 0x0480);
    ck_assert_int_eq(fixed_divide(0x0780, 0x0280, 8), 0x0300);
    ck_assert_int_eq(fixed_multiply(FIXED16(181), FIXED16(-181), 16), FIXED16(-32761));
    ck_assert_int_eq(fixed_multiply(-1, 1, 16), -1);
    ck_assert_int_eq(fixed_divide(-1, FIXED16(2), 16), 0);
}
END_TEST

START_TEST(division_saturates)
{
    ck_assert_int_eq(fixed_divide(5, 0, 16), INT32_MAX);
    ck_assert_int_eq(fixed_divide(-5, 0, 16), -INT32_MAX);
    ck_assert_int_eq(fixed_divide(FIXED16(30000), 1, 16), INT32_MAX);
    ck_assert_int_eq(fixed_divide(INT32_MIN, -1, 0), INT32_MAX);
}
END_TEST

START_TEST(sines_and_roots_agree_with_libm)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        Fixed16 degrees = (Fixed16)random_next(&seed);
        double radians = degrees / 65536.0 * M_PI / 180;
        ck_assert_double_eq_tol(fixed_sine(degrees), sin(radians) * FIXED30_ONE, 8);
        ck_assert_double_eq_tol(fixed_cosine(degrees), cos(radians) * FIXED30_ONE, 8);
        uint64_t square = (uint64_t)random_next(&seed) * (random_next(&seed) >> 12);
        ck_assert_uint_eq(wide_square_root(square), (uint32_t)sqrt((double)square));
    }
}
END_TEST

START_TEST(cross_products_are_right_handed)
{
    assert_vector(vector_cross(X, Y, 16), Z);
    assert_vector(vector_cross(Y, Z, 16), X);
    assert_vector(vector_cross(Z, X, 16), Y);
}
END_TEST

START_TEST(unit_vectors_are_exact_at_any_length)
{
    ck_assert_int_eq(vector_length(vector_make(FIXED16(3), FIXED16(6), FIXED16(2))), FIXED16(7));
    for (int32_t scale = 1; scale < INT32_MAX / 6; scale *= 3) {
        Vector unit = vector_unit(vector_make(3 * scale, 6 * scale, 2 * scale));
        assert_vector(vector_scale(unit, 1, 14), vector_make(28086, 56173, 18724));
    }
}
END_TEST

START_TEST(quarter_turns_take_each_axis_to_the_next)
{
    const Vector axes[] = {X, Y, Z};
    for (int axis = 0; axis < 3; axis++) {
        Matrix turn = matrix_rotation(axis, FIXED16(90));
        assert_vector(matrix_point(&turn, axes[(axis + 1) % 3]), axes[(axis + 2) % 3]);
    }
}
END_TEST

START_TEST(matrices_apply_from_left_to_right)
{
    Matrix twice = matrix_scale(2 * FIXED24_ONE, 2 * FIXED24_ONE, 2 * FIXED24_ONE);
    Matrix both = matrix_concatenate(twice, matrix_translation(vector_make(FIXED16(10), 0, 0)));
    assert_vector(matrix_point(&both, X), vector_make(FIXED16(12), 0, 0));
    assert_vector(matrix_direction(&both, X), vector_make(FIXED16(2), 0, 0));
    both = matrix_concatenate(matrix_rotation(2, FIXED16(90)), matrix_rotation(0, FIXED16(90)));
    assert_vector(matrix_point(&both, X), Z);
}
END_TEST

START_TEST(any_flipped_bit_changes_the_hash)
{
    uint8_t bytes[77] = {0};
    uint32_t clean = hash_bytes(0, bytes, sizeof bytes);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        ck_assert_uint_ne(hash_bytes(0, bytes, sizeof bytes), clean);
        bytes[bit / 8] = 0;
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, products_and_quotients_keep_the_point);
    tcase_add_test(tests, division_saturates);
    tcase_add_test(tests, sines_and_roots_agree_with_libm);
    tcase_add_test(tests, cross_products_are_right_handed);
    tcase_add_test(tests, unit_vectors_are_exact_at_any_length);
    tcase_add_test(tests, quarter_turns_take_each_axis_to_the_next);
    tcase_add_test(tests, matrices_apply_from_left_to_right);
    tcase_add_test(tests, any_flipped_bit_changes_the_hash);
}
