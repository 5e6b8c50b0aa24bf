#include "app/linux/levels/nearby_levels.h"

#include <stdio.h>
#include <string.h>

#include "tests/support/scratch.h"
#include "tests/support/suite.h"

/* An archive of one or two empty files. */
static void write_pak(Scratch *scratch, const char *name, const char *first, const char *second)
{
    char pak[12 + 2 * 64] = {'P', 'A', 'C', 'K', 12, 0, 0, 0, (char)128};
    snprintf(pak + 12, 56, "%s", first);
    snprintf(pak + 12 + 64, 56, "%s", second);
    scratch_write(scratch, name, pak, sizeof pak);
}

static Scratch game_folder(void)
{
    static const char *const FILES[] = {"Maps/e1m10.BSP", "Maps/own.map", "Maps/own.bsp",
                                        "Maps/own.lit", "Maps/sub/deep.bsp"};
    Scratch scratch = scratch_create();
    write_pak(&scratch, "pak0.pak", "maps/e1m1.bsp", "maps/e1m2.bsp");
    write_pak(&scratch, "PAK1.PAK", "maps/e1m2.bsp", "maps/e2m1.bsp");
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++)
        scratch_write(&scratch, FILES[i], "x", 1);
    return scratch;
}

static void assert_in(const NearbyLevels *list, const char *name, const char *file)
{
    const NearbyLevel *entry = nearby_levels_find(list, name);
    ck_assert_ptr_nonnull(entry);
    ck_assert_str_eq(basename(entry->path), file);
    ck_assert(entry->in_archive == file_has_extension(file, ".pak"));
}

START_TEST(an_archive_goes_with_its_neighbours_and_its_maps_folder)
{
    static const char *const NAMES[] = {"e1m1", "e1m2", "e1m10", "e2m1", "own"};
    Scratch scratch = game_folder();
    NearbyLevels list = nearby_levels_near(scratch_path(&scratch, "pak0.pak"));
    ck_assert_int_eq(list.count, 5);
    for (int i = 0; i < list.count; i++)
        ck_assert_str_eq(list.entries[i].name, NAMES[i]);
    assert_in(&list, "E1M2", "pak0.pak");
    assert_in(&list, "e2m1", "PAK1.PAK");
    assert_in(&list, "own", "own.bsp");
    ck_assert_ptr_null(nearby_levels_find(&list, "sub/deep"));
    ck_assert_ptr_null(nearby_levels_find(&list, "../Maps/own"));
    nearby_levels_free(&list);
    scratch_remove(&scratch);
}
END_TEST

START_TEST(a_loose_level_prefers_its_own_kind_and_the_later_archive)
{
    Scratch scratch = game_folder();
    NearbyLevels list = nearby_levels_near(scratch_path(&scratch, "Maps/own.map"));
    assert_in(&list, "own", "own.map");
    assert_in(&list, "e1m2", "PAK1.PAK");
    nearby_levels_free(&list);
    ck_assert_int_eq(nearby_levels_inside(scratch_path(&scratch, "Maps/own.map")).count, 0);
    ck_assert_int_eq(nearby_levels_near(scratch_path(&scratch, "absent.map")).count, 0);
    scratch_remove(&scratch);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_archive_goes_with_its_neighbours_and_its_maps_folder);
    tcase_add_test(tests, a_loose_level_prefers_its_own_kind_and_the_later_archive);
}
