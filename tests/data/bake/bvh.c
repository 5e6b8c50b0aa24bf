/* Searches of the BVH, against a search of every box. */
#include "data/bake/common/bvh.h"

#include "data/import/base/array.h"
#include "tests/support/suite.h"

/* Whole numbers, so that many boxes only just touch. */
static Bounds random_box(uint64_t *state)
{
    Bounds box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.axis[axis] = random_between(state, -20, 20);
        box.high.axis[axis] = box.low.axis[axis] + random_between(state, 0, 15);
    }
    return box;
}

static bool is_within(const Bounds *a, const Bounds *b, double margin)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->low.axis[axis] - b->high.axis[axis] > margin ||
            b->low.axis[axis] - a->high.axis[axis] > margin)
            return false;
    return true;
}

START_TEST(the_bvh_finds_what_trying_every_box_finds)
{
    uint64_t state = _i + 1;
    Bounds *boxes = NULL;
    for (int i = 0; i < _i * _i; i++)
        arrput(boxes, i % 7 == 3 ? bounds_empty() : random_box(&state));
    Bvh tree = bvh_create(boxes);
    for (int trial = 0; trial < 20; trial++) {
        Bounds box = random_box(&state);
        double margin = trial % 3 + 0.5;
        int *found = bvh_find(&tree, &box, margin), count = 0;
        for (int i = 0; i < COUNT(boxes); i++)
            if (i % 7 != 3 && is_within(&boxes[i], &box, margin))
                ck_assert(count < COUNT(found) && found[count++] == i);
        ck_assert_int_eq(COUNT(found), count);
        arrfree(found);
    }
    bvh_free(&tree);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_bvh_finds_what_trying_every_box_finds, 0, 16);
}
