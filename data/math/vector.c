#include "data/math/vector.h"

Vector vector_cross(Vector a, Vector b, int bits)
{
    return vector_make((int32_t)(((int64_t)a.y * b.z - (int64_t)a.z * b.y) >> bits),
                       (int32_t)(((int64_t)a.z * b.x - (int64_t)a.x * b.z) >> bits),
                       (int32_t)(((int64_t)a.x * b.y - (int64_t)a.y * b.x) >> bits));
}

int32_t vector_length(Vector v)
{
    uint64_t square = 0; /* unsigned, since three squares can pass 2^63 */
    for (int i = 0; i < 3; i++)
        square += (uint64_t)((int64_t)v.axis[i] * v.axis[i]);
    return wide_saturate(wide_square_root(square));
}

Vector vector_unit(Vector v)
{
    int64_t longest = wide_abs(v.x) | wide_abs(v.y) | wide_abs(v.z);
    if (longest == 0)
        return v;
    /* The longest component is scaled to 30 bits, so that rounding the length costs no precision,
     * however short `v` was. */
    int spare_bits = __builtin_clzll((uint64_t)longest) - 32;
    for (int i = 0; i < 3; i++)
        v.axis[i] = (int32_t)((v.axis[i] * ((int64_t)1 << spare_bits)) >> (32 - 30));
    int32_t length = vector_length(v);
    return vector_make(fixed_divide(v.x, length, 30), fixed_divide(v.y, length, 30),
                       fixed_divide(v.z, length, 30));
}

void box_heights(const Box *box, const Plane *plane, Fixed16 *lowest, Fixed16 *highest)
{
    Vector low = box->low;
    Vector high = box->high;
    for (int i = 0; i < 3; i++) {
        if (plane->normal.axis[i] < 0) {
            low.axis[i] = box->high.axis[i];
            high.axis[i] = box->low.axis[i];
        }
    }
    *lowest = plane_height(plane, low);
    *highest = plane_height(plane, high);
}
