/* The median split that builds every BVH. */
#include "data/bake/common/median_split.h"
#include "tests/support/suite.h"

enum { MOST = 60 };

/* The items are spread the widest along Y, where many share a coordinate. */
START_TEST(the_lowest_come_first_and_none_is_lost)
{
    uint64_t state = _i + 1;
    int count = random_between(&state, 3, MOST), first_count = random_between(&state, 1, count - 1);
    BvhItem items[MOST];
    for (int i = 0; i < count; i++) {
        double y = i < 2 ? 40 * i : random_between(&state, 0, 4 + _i);
        Point middle = point_make(random_between(&state, 0, 9), y, 0);
        items[i] = (BvhItem){bounds_grow((Bounds){middle, middle}, i % 7), i};
    }
    median_split(items, count, first_count);
    uint64_t seen = 0;
    for (int i = 0; i < count; i++) {
        seen |= 1ULL << items[i].index;
        for (int j = first_count; j < count && i < first_count; j++)
            ck_assert_double_le(bounds_middle(&items[i].bounds).y,
                                bounds_middle(&items[j].bounds).y);
    }
    ck_assert_uint_eq(seen, (1ULL << count) - 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_lowest_come_first_and_none_is_lost, 0, 30);
}
