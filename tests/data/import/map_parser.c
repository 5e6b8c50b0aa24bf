#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "data/import/files/file_bytes.h"
#include "data/import/quake/map/parser.h"
#include "data/math/hash.h"
#include "tests/support/imported.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static const char CLEAN[] = "{\n"
                            "\"classname\" \"worldspawn\"\n"
                            "\"wad\" \"test.wad\"\n"
                            "{\n"
                            "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall 0 0 0 1 1\n"
                            "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) wall 0 0 0 1 1\n"
                            "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall [ 1 0 0 8 ] [ 0 -1 0 0 ] 0 1 1\n"
                            "( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) wall 0 0 0 1 1\n"
                            "}\n"
                            "}\n"
                            "{\n"
                            "\"classname\" \"info_player_start\"\n"
                            "\"origin\" \"8 8 90\"\n"
                            "}\n"
                            "{\n"
                            "\"classname\" \"light\"\n"
                            "\"origin\" \"8 8 99\"\n"
                            "}\n";

/* The text of CLEAN with every `from` replaced by `to`. It is valid until the next call. */
static const char *changed(const char *from, const char *to)
{
    static char text[4 * sizeof CLEAN];
    char *end = text;
    const char *rest = CLEAN;
    ck_assert_ptr_nonnull(strstr(rest, from));
    for (const char *found; (found = strstr(rest, from)); rest = found + strlen(from))
        end += sprintf(end, "%.*s%s", (int)(found - rest), rest, to);
    sprintf(end, "%s", rest);
    return text;
}

static uint32_t hash_of(Imported imported)
{
    ck_assert_msg(imported.succeeded, "%s", imported.report.error);
    ck_assert_msg(!imported.warning_count, "%s", imported.warning);
    const Scene *scene = &imported.scene;
    uint32_t hash = hash_bytes(COUNT(scene->lamps), &scene->start, sizeof scene->start);
    FOR_EACH (brush, scene->brushes) {
        FOR_EACH (side, brush->sides) {
            hash = hash_bytes(hash, side->polygon.points, side->polygon.count * sizeof(Point));
            hash = hash_bytes(hash, side->mapping, sizeof side->mapping);
            hash = hash_bytes(hash, scene->textures[side->texture].texels, sizeof(SceneTexel));
        }
    }
    scene_free(&imported.scene);
    return hash;
}

START_TEST(a_clean_file_gives_its_tetrahedron)
{
    Imported imported = imported_from_text(CLEAN);
    ck_assert_int_eq(COUNT(imported.scene.brushes), 1);
    const SceneBrush *brush = imported.scene.brushes;
    ck_assert_int_eq(COUNT(brush->sides), 4);
    assert_point(brush->bounds.low, 0, 0, 0);
    assert_point(brush->bounds.high, 64, 64, 64);
    assert_point(polygon_area_normal(&brush->sides[0].polygon), -2048, 0, 0);
    assert_point(polygon_area_normal(&brush->sides[3].polygon), 2048, 2048, 2048);
    scene_free(&imported.scene);
}
END_TEST

START_TEST(ordinary_forms_give_the_same_scene)
{
    static const char *const FORMS[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " "},
        {"\n", " // a \"comment\" {\n"},
        {" ", "\t"},
        {"{\n\"classname\" \"w", "\xEF\xBB\xBF{\n\"classname\" \"w"},
        {"{\n\"classname\" \"w", "; from QuArK\n{\n\"classname\" \"w"},
        {"99\"\n}\n", "99\"\n}"},
        {"99\"\n}\n", "99\"\n}\n\x1A"},
        {"wall", "WALL"},
        {"wall", "\"wall\""},
        {"( 0 0 0 )", "(0 0 0)"},
        {"( 0 0 0 )", "( -1.8E-16 -0 +0.0 )"},
        {"( 64 ", "( 6.4e+01 "},
        {" 1 1\n", " 1 1 0 0 0\n"},
        {" 1 1\n", " 0 0\n"},
        {"\"wad\"", "\"message\" \"Caf\xE9 {\\\"x\\\"} // y\"\n\"wad\""},
        {"\"wad\"", "\"note\" \"C:\\maps\\\"\n\"wad\""},
        {"test.wad", " ;test.wad ; "},
        {"( 64 0 0 )", "( 0 0 0 ) ( 0 2 0 ) ( 0 0 2 ) again 0 0 0 1 1\n( 64 0 0 )"},
        {"( 64 0 0 )", "( -9 0 0 ) ( -9 1 0 ) ( -9 0 1 ) spare 0 0 0 1 1\n( 64 0 0 )"},
        {"{\n\"classname\" \"w", "{\n\"classname\" \"info_null\"\n}\n{\n\"classname\" \"w"},
    };
    uint32_t clean = hash_of(imported_from_text(CLEAN));
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++)
        ck_assert_msg(hash_of(imported_from_text(changed(FORMS[i][0], FORMS[i][1]))) == clean,
                      "form %zu differs", i);
    ck_assert_uint_ne(hash_of(imported_from_text(changed("8 ]", "9 ]"))), clean);
}
END_TEST

START_TEST(errors_name_the_line_and_the_cause)
{
    assert_refused("", "test.map: the file is empty");
    assert_refused("\x89PNG", "test.map:1: not a .map file");
    assert_refused("{\n}\n", "worldspawn");
    assert_refused("{\n\"classname\" \"worldspawn\"\n}\n", "no brushes");
    assert_refused("{\r\n\"classname\" \"world", "test.map:2: the file is cut off");
    assert_refused(changed("( 64 0", "( 6,4 0"), "test.map:8: expected a number but found '6,4'");
    assert_refused(changed("( 64 0", "( nan 0"), "test.map:8: a coordinate is not");
    assert_refused(changed("8 ]", "8"), "test.map:7: expected ']' but found '['");
    assert_refused(changed("{\n(", "{\nside\n("), "test.map:5: expected a side");
    assert_refused(changed("{\n(", "{\npatchDef2\n("), "test.map:5: Quake 3's curved patches");
    assert_refused(changed("{\n(", "{\nbrushDef\n("), "test.map:5: Quake 3's brush primitives");
    assert_refused(changed("99\"\n}\n", "99\"\n}\n}\n"), "test.map:19: expected '{'");
    assert_refused(changed("64", "16001"), "test.map:4: the brush reaches past the limit of 16000");
    assert_refused(changed("8 8 90", "8 8 1e9"), "test.map:11: the start is past the limit");
}
END_TEST

START_TEST(files_that_cannot_be_read_are_named)
{
    Scratch scratch = scratch_create();
    Imported imported = imported_from_file(scratch_path(&scratch, "absent.map"), NULL);
    assert_has(imported.report.error, "absent.map: No such file");
    imported = imported_from_file(scratch_write(&scratch, "a.txt", CLEAN, strlen(CLEAN)), NULL);
    assert_has(imported.report.error, "name a .map");
    const char *path = scratch_write(&scratch, "A.MAP", CLEAN, strlen(CLEAN));
    imported = imported_from_file(path, NULL);
    ck_assert(imported.succeeded);
    scene_free(&imported.scene);
    ck_assert_int_eq(truncate(path, ((off_t)FILE_MEGABYTE_LIMIT << 20) + 1), 0);
    imported = imported_from_file(path, NULL);
    assert_has(imported.report.error, "larger than the limit");
    scratch_remove(&scratch);
}
END_TEST

static void assert_too_many(const char *before, const char *item, int count, const char *what)
{
    char *text = malloc(strlen(before) + count * strlen(item) + 1);
    char *end = stpcpy(text, before);
    for (int i = 0; i < count; i++)
        end = stpcpy(end, item);
    assert_refused(text, what);
    free(text);
}

START_TEST(counts_past_their_limits_are_refused)
{
    assert_too_many("", "{}", MAP_ENTITY_LIMIT + 1, "limit of 65536 entities");
    assert_too_many("{", "{}", MAP_BRUSH_LIMIT + 1, "limit of 65536 brushes");
    assert_too_many("{", "\"a\" \"b\"", MAP_KEY_LIMIT + 1, "limit of 1024 keys");
    assert_too_many("{{", "(0 0 0)(0 1 0)(0 0 1) a 0 0 0 1 1 ", MAP_SIDE_LIMIT + 1, "128 sides");
    assert_too_many("{{(0 0 0)(0 1 0)(0 0 1) ", "a", MAP_NAME_SIZE, "63 letters");
}
END_TEST

START_TEST(a_file_cut_off_inside_an_entity_is_refused)
{
    for (size_t size = 1; size < strlen(CLEAN); size++) {
        int depth = 0;
        for (size_t i = 0; i < size; i++)
            depth += (CLEAN[i] == '{') - (CLEAN[i] == '}');
        Imported imported = imported_from_bytes(CLEAN, size);
        ck_assert_int_eq(imported.succeeded, depth == 0);
        if (depth)
            assert_has(imported.report.error, "cut off");
        scene_free(&imported.scene);
    }
}
END_TEST

/* A closed surface's area vectors cancel. */
static void assert_sound(const SceneBrush *brush)
{
    Point sum = {0};
    FOR_EACH (side, brush->sides) {
        ck_assert_int_eq(polygon_classify(&side->polygon, &side->plane), PLANE_ON);
        ck_assert(isfinite(linear_at(&side->mapping[0], sum) + linear_at(&side->mapping[1], sum)));
        sum = point_add(sum, polygon_area_normal(&side->polygon));
    }
    ck_assert_double_lt(point_length(sum), 0.01);
    ck_assert(scene_bounds_fit(&brush->bounds));
}

START_TEST(a_garbled_file_is_refused_or_sound)
{
    static const char LIKELY[] = "0123456789-.e{}()[]\"\\ \n";
    uint64_t seed = 1;
    int accepted = 0;
    for (int round = 0; round < 1500; round++) {
        char text[sizeof CLEAN];
        memcpy(text, CLEAN, sizeof text);
        for (int i = random_between(&seed, 1, 3); i > 0; i--) {
            int any = random_between(&seed, 0, 255);
            text[random_next(&seed) % (sizeof text - 1)] =
                round % 4 ? LIKELY[any % sizeof LIKELY] : (char)any;
        }
        Imported imported = imported_from_bytes(text, sizeof text - 1);
        if (!imported.succeeded)
            assert_has(imported.report.error, "test.map:");
        accepted += imported.succeeded;
        FOR_EACH (brush, imported.scene.brushes)
            assert_sound(brush);
        scene_free(&imported.scene);
    }
    ck_assert_int_gt(accepted, 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_clean_file_gives_its_tetrahedron);
    tcase_add_test(tests, ordinary_forms_give_the_same_scene);
    tcase_add_test(tests, errors_name_the_line_and_the_cause);
    tcase_add_test(tests, files_that_cannot_be_read_are_named);
    tcase_add_test(tests, counts_past_their_limits_are_refused);
    tcase_add_test(tests, a_file_cut_off_inside_an_entity_is_refused);
    tcase_add_test(tests, a_garbled_file_is_refused_or_sound);
}
