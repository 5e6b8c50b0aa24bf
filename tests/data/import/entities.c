/* A program reads the entities of every kind of source through kl_entity_. */
#include <stdio.h>
#include <string.h>

#include "tests/support/baked.h"
#include "tests/support/imported.h"
#include "tests/support/library.h"
#include "tests/support/map_text.h"
#include "tests/support/shapes.h"
#include "tests/support/suite.h"

static Scratch scratch;
static Baked baked;
static kl_level *level;

static void set_up(void)
{
    scratch = scratch_create();
    baked = (Baked){0};
    level = NULL;
}

static void tear_down(void)
{
    kl_level_destroy(level);
    baked_free(&baked);
    scratch_remove(&scratch);
}

static void open_source(const char *path)
{
    baked = baked_from_file(path);
    kl_error error;
    level = kl_level_open(baked.file.bytes, baked.file.size, &heap_allocator, &error);
    ck_assert_msg(level, "%s", error.message);
}

/* Frees `map`. */
static const char *write_map(const char *name, MapText *map)
{
    const char *path = scratch_write(&scratch, name, map->text, strlen(map->text));
    map_text_free(map);
    return path;
}

/* `expected` has a line of "key=value;" pairs for each entity. */
static void assert_entities(const char *expected)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    for (int32_t entity = 0; entity < kl_level_describe(level).entities; entity++) {
        const char *key;
        for (int32_t i = 0; (key = kl_entity_key(level, entity, i)); i++)
            fprintf(stream, "%s=%s;", key, kl_entity_value(level, entity, key));
        fputc('\n', stream);
    }
    fclose(stream);
    ck_assert_str_eq(text, expected);
    free(text);
}

static MapText room_map(const char *world_keys)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "%s", world_keys);
    map_text_room(&map, point_make(0, 0, 0), point_make(128, 128, 128), "wall");
    return map;
}

START_TEST(a_map_keeps_every_entity_and_key_in_order_with_the_world_first)
{
    MapText map = {0};
    map_text_entity(&map, "monster_ogre", "origin=32 32 24;spawnflags=512;health=90");
    map_text_entity(&map, "worldspawn", "wad=/home/me/a.wad;_tb_mod=x;message=Hall;_wad=b.wad");
    map_text_room(&map, point_make(0, 0, 0), point_make(128, 128, 128), "wall");
    map_text_entity(&map, "info_player_start", "origin=8 8 24;angle=90;origin=64 64 24");
    map_text_entity(&map, "my_chest", "holds=100%%s gold;wad=of notes;empty=;_tb_group=7");
    open_source(write_map("a.map", &map));
    assert_entities("classname=worldspawn;message=Hall;\n"
                    "classname=monster_ogre;origin=32 32 24;spawnflags=512;health=90;\n"
                    "classname=info_player_start;origin=64 64 24;angle=90;\n"
                    "classname=my_chest;holds=100%s gold;wad=of notes;empty=;\n");
    ck_assert_int_eq(kl_level_describe(level).start.position.x, KL_FIXED(64));
    ck_assert_int_eq(kl_entity_find(level, KL_NONE, "classname", "my_chest"), 3);
}

START_TEST(a_prefab_has_its_new_class_and_an_omitted_layer_is_gone)
{
    MapText prefab = {0};
    map_text_entity(&prefab, "worldspawn", NULL);
    map_text_box(&prefab, point_make(0, 0, 0), point_make(8, 8, 8), "wall");
    map_text_entity(&prefab, "light", "origin=4 4 16");
    write_map("crate.map", &prefab);
    MapText map = room_map("light=20");
    map_text_entity(&map, "func_group", "_tb_type=_tb_layer;_tb_id=1;_tb_layer_omit_from_export=1");
    map_text_entity(&map, "item_health", "_tb_layer=1");
    map_text_entity(&map, "misc_external_map", "_external_map=crate.map;origin=16 16 0");
    open_source(write_map("a.map", &map));
    assert_entities("classname=worldspawn;light=20;\n"
                    "classname=func_detail;_external_map=crate.map;origin=16 16 0;\n");
}

START_TEST(a_stored_key_that_nothing_reads_still_warns)
{
    MapText map = room_map("my_score=7");
    open_source(write_map("a.map", &map));
    ck_assert_str_eq(kl_entity_value(level, 0, "my_score"), "7");
    Imported imported = imported_from_file(scratch_path(&scratch, "a.map"), NULL);
    assert_has(imported.warning, "the key \"my_score\" of worldspawn is ignored");
    scene_free(&imported.scene);
}

/* Keys and values come from one small set, so both repeat within and between entities. */
START_TEST(random_keys_keep_their_last_values_and_share_their_strings)
{
    enum { ENTITIES = 50, WORDS = 12, UNSET = -1 };
    uint64_t state = _i;
    int expected[ENTITIES][WORDS];
    MapText map = room_map("light=20");
    for (int entity = 0; entity < ENTITIES; entity++) {
        map_text_entity(&map, "my_thing", NULL);
        for (int key = 0; key < WORDS; key++)
            expected[entity][key] = UNSET;
        for (int left = random_between(&state, 0, 2 * WORDS); left > 0; left--) {
            int key = random_between(&state, 0, WORDS - 1);
            expected[entity][key] = random_between(&state, 0, WORDS - 1);
            map_text_add(&map, "\"%c\" \"%c\"\n", 'a' + key, 'a' + expected[entity][key]);
        }
    }
    open_source(write_map("a.map", &map));
    const char *copies[WORDS] = {0};
    for (int entity = 0; entity < ENTITIES; entity++) {
        int count = 1; /* the classname */
        for (int key = 0; key < WORDS; key++) {
            const char *value = kl_entity_value(level, 1 + entity, (char[]){(char)('a' + key), 0});
            int word = expected[entity][key];
            ck_assert_int_eq(value ? value[0] - 'a' : UNSET, word);
            if (word == UNSET)
                continue;
            copies[word] = copies[word] ? copies[word] : value;
            ck_assert_ptr_eq(value, copies[word]);
            count++;
        }
        ck_assert_ptr_nonnull(kl_entity_key(level, 1 + entity, count - 1));
        ck_assert_ptr_null(kl_entity_key(level, 1 + entity, count));
    }
}

typedef struct TestLump {
    const char *name;
    const void *bytes;
    size_t size;
} TestLump;

#define LUMP(name, items)          \
    {                              \
        name, items, sizeof(items) \
    }

static void put_word(FILE *file, size_t number)
{
    fwrite(&(uint32_t){number}, sizeof(uint32_t), 1, file);
}

/* Writes a BSP2 file, or a Doom WAD, whose directory has names. Both put the lumps after it. */
static const char *write_lumps(const char *name, const TestLump *lumps, size_t count)
{
    enum { WAD_HEADER = 12, WAD_ENTRY = 16, BSP_HEADER = 4, BSP_ENTRY = 8 };
    bool is_wad = strstr(name, ".wad");
    FILE *file = fopen(scratch_path(&scratch, name), "wb");
    ck_assert_ptr_nonnull(file);
    fputs(is_wad ? "IWAD" : "BSP2", file);
    if (is_wad) {
        put_word(file, count);
        put_word(file, WAD_HEADER);
    }
    size_t offset = is_wad ? WAD_HEADER + count * WAD_ENTRY : BSP_HEADER + count * BSP_ENTRY;
    for (size_t i = 0; i < count; offset += lumps[i++].size) {
        put_word(file, offset);
        put_word(file, lumps[i].size);
        if (is_wad) {
            char padded[8 + 1] = "";
            snprintf(padded, sizeof padded, "%s", lumps[i].name);
            fwrite(padded, sizeof padded - 1, 1, file);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (lumps[i].size)
            fwrite(lumps[i].bytes, lumps[i].size, 1, file);
    ck_assert_int_eq(fclose(file), 0);
    return scratch_path(&scratch, name);
}

/* The level is one square floor at Z = 0, with solid below it. */
START_TEST(a_compiled_level_keeps_its_entities)
{
    static const char ENTITIES[] = "{\n\"classname\" \"worldspawn\"\n\"wad\" \"c:/a.wad\"\n}\n"
                                   "{\n\"classname\" \"item_shells\"\n\"origin\" \"8 16 0\"\n}\n";
    static const float PLANE[5] = {0, 0, 1}, TEXINFO[10] = {1, 0, 0, 0, 0, 1};
    static const float VERTICES[][3] = {{0, 0, 0}, {0, 64, 0}, {64, 64, 0}, {64, 0, 0}};
    static const int32_t NODE[11] = {0, -2, -1}, LEAVES[2][11] = {{-2}, {-1}};
    static const int32_t FACE[] = {0, 0, 0, 4, 0, -1, -1}, SURFEDGES[] = {0, 1, 2, 3};
    static const int32_t EDGES[][2] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}};
    static const int32_t MODEL[16] = {[10] = -1, [15] = 1}; /* no hull 1, and one face */
    const TestLump lumps[15] = {
        [0] = LUMP("", ENTITIES), [1] = LUMP("", PLANE),   [3] = LUMP("", VERTICES),
        [5] = LUMP("", NODE),     [6] = LUMP("", TEXINFO), [7] = LUMP("", FACE),
        [10] = LUMP("", LEAVES),  [12] = LUMP("", EDGES),  [13] = LUMP("", SURFEDGES),
        [14] = LUMP("", MODEL)};
    open_source(write_lumps("a.bsp", lumps, sizeof lumps / sizeof *lumps));
    assert_entities("classname=worldspawn;\nclassname=item_shells;origin=8 16 0;\n");
}

/* The level is one square sector with its floor at 24. In the second run it lies so far along X
 * that the importer moves it back by 20032. */
START_TEST(every_doom_thing_stands_on_its_floor)
{
    const int16_t x = _i ? 20032 - 128 : -128;
    static const uint8_t PALETTE[768];
    static const int16_t SIDE[15], SECTOR[13] = {24, 152, [10] = 160};
    static const int16_t LINES[][7] = {{0, 1, 1, 0, 0, 0, -1},
                                       {1, 2, 1, 0, 0, 0, -1},
                                       {2, 3, 1, 0, 0, 0, -1},
                                       {3, 0, 1, 0, 0, 0, -1}};
    const int16_t vertices[][2] = {
        {x, 0}, {x, 256}, {(int16_t)(x + 256), 256}, {(int16_t)(x + 256), 0}};
    const int16_t things[][5] = {{(int16_t)(x + 32), 64, 90, 1, 7},
                                 {(int16_t)(x + 200), 100, -45, 3001, 17},
                                 {(int16_t)(x + 300), 8, 0, 9999, 0}};
    const TestLump lumps[] = {LUMP("PLAYPAL", PALETTE), {.name = "E1M1"},
                              LUMP("THINGS", things),   LUMP("LINEDEFS", LINES),
                              LUMP("SIDEDEFS", SIDE),   LUMP("VERTEXES", vertices),
                              LUMP("SECTORS", SECTOR)};
    open_source(write_lumps("a.wad", lumps, sizeof lumps / sizeof *lumps));
    assert_entities("classname=worldspawn;\n"
                    "classname=doom_thing;type=1;origin=-96 64 24;angle=90;flags=7;\n"
                    "classname=doom_thing;type=3001;origin=72 100 24;angle=315;flags=17;\n"
                    "classname=doom_thing;type=9999;origin=172 8 0;angle=0;flags=0;\n");
    ck_assert_int_eq(kl_level_describe(level).start.position.x, KL_FIXED(-96));
}

/* As in a map, the eye is 22 units above the entity. */
START_TEST(a_model_or_a_height_map_has_a_world_and_its_start)
{
    static const uint8_t HEIGHTS[] = {0, 10, 20, 30, 40, 50, 60, 70, 80};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s",
             _i ? shapes_png(&scratch, "a.png", 3, 3, PNG_FORMAT_GRAY, HEIGHTS)
                : shapes_cube(&scratch));
    open_source(path);
    kl_level_info info = kl_level_describe(level);
    ck_assert_int_eq(info.entities, 2);
    ck_assert_str_eq(kl_entity_value(level, 0, "classname"), "worldspawn");
    ck_assert_str_eq(kl_entity_value(level, 1, "classname"), "info_player_start");
    kl_vector origin;
    kl_fixed angle;
    ck_assert(kl_entity_vector(level, 1, "origin", &origin));
    ck_assert(kl_entity_number(level, 1, "angle", &angle));
    const kl_fixed rounding = KL_FIXED(0.001);
    ck_assert_int_le(abs(origin.x - info.start.position.x), rounding);
    ck_assert_int_le(abs(origin.y - info.start.position.y), rounding);
    ck_assert_int_le(abs(origin.z + KL_FIXED(22) - info.start.position.z), rounding);
    ck_assert_int_le(abs(angle - info.start.yaw), rounding);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_map_keeps_every_entity_and_key_in_order_with_the_world_first);
    tcase_add_test(tests, a_prefab_has_its_new_class_and_an_omitted_layer_is_gone);
    tcase_add_test(tests, a_stored_key_that_nothing_reads_still_warns);
    tcase_add_loop_test(tests, random_keys_keep_their_last_values_and_share_their_strings, 0, 4);
    tcase_add_test(tests, a_compiled_level_keeps_its_entities);
    tcase_add_loop_test(tests, every_doom_thing_stands_on_its_floor, 0, 2);
    tcase_add_loop_test(tests, a_model_or_a_height_map_has_a_world_and_its_start, 0, 2);
}
