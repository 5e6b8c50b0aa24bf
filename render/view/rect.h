/* A rectangle of pixels. The right and bottom are just past its end. */
#pragma once

#include "data/math/fixed.h"

typedef struct Rect {
    int32_t left, top, right, bottom;
} Rect;

static inline bool rect_is_empty(Rect rect)
{
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

static inline Rect rect_intersection(Rect a, Rect b)
{
    return (Rect){int_max(a.left, b.left), int_max(a.top, b.top), int_min(a.right, b.right),
                  int_min(a.bottom, b.bottom)};
}

static inline Rect rect_union(Rect a, Rect b)
{
    return (Rect){int_min(a.left, b.left), int_min(a.top, b.top), int_max(a.right, b.right),
                  int_max(a.bottom, b.bottom)};
}

static inline bool rect_contains(Rect outer, Rect inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}
