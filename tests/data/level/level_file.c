#include <stdlib.h>

#include "data/level/level_file.h"
#include "data/math/hash.h"
#include "tests/support/baked.h"
#include "tests/support/imported.h"
#include "tests/support/map_text.h"
#include "tests/support/suite.h"

static Baked room;

static void set_up(void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "message=Room");
    map_text_room(&map, point_make(0, 0, 0), point_make(128, 128, 96), "wall");
    map_text_entity(&map, "info_player_start", "origin=64 32 24;angle=90");
    map_text_entity(&map, "light", "origin=64 64 64");
    room = baked_from_text(map.text);
    map_text_free(&map);
}

static void tear_down(void)
{
    baked_free(&room);
}

/* From a copy of exactly that size, so that a sanitizer sees any read past it. */
static const char *fault_of(size_t size)
{
    void *copy = memcpy(malloc(size + !size), room.file.bytes, size);
    const char *fault = level_open(&(Level){0}, copy, size);
    free(copy);
    return fault ? fault : "";
}

START_TEST(the_layout_is_as_documented)
{
    const uint8_t *bytes = room.file.bytes;
    ck_assert_mem_eq(bytes, "KIN\x1A", 4);
    ck_assert_mem_eq(bytes + 16, "SUMM", 4);
    ck_assert_mem_eq(bytes + 32, "NAME\1\0\0\0", 8);
    ck_assert_ptr_eq(room.level.summary, bytes + (16 + 16 * bytes[8] + 63) / 64 * 64);
    ck_assert_str_eq(room.level.names + room.level.summary->title, "Room");
    ck_assert_int_eq(room.level.summary->start.position.z, FIXED16(46));
    ck_assert_int_eq(room.level.summary->start.yaw, FIXED16(90));
}
END_TEST

START_TEST(tables_come_back_as_they_were_written)
{
    KinFile file = kin_write(&room.level, "abc", 3);
    Level again;
    ck_assert_ptr_null(level_open(&again, file.bytes, file.size));
#define COMPARE_TABLE(tag, Item, name, length)          \
    ck_assert_uint_eq(again.length, room.level.length); \
    ck_assert_int_eq(memcmp(again.name, room.level.name, again.length * sizeof(Item)), 0);
    LEVEL_TABLES(COMPARE_TABLE)
    uint32_t count = 0;
    ck_assert_str_eq(kin_find(file.bytes, KIN_INPUTS_TAG, 1, &count), "abc");
    ck_assert_uint_eq(count, 3);
    ck_assert_ptr_null(kin_find(room.file.bytes, KIN_INPUTS_TAG, 1, &count));
    free(file.bytes);
}
END_TEST

START_TEST(a_short_file_is_empty_or_cut_off)
{
    assert_has(fault_of(0), "empty");
    for (size_t size = 1; size < room.file.size; size += 1 + size / 32)
        assert_has(fault_of(size), "cut off");
    assert_has(fault_of(room.file.size - 1), "cut off");
    ck_assert_str_eq(fault_of(room.file.size), "");
}
END_TEST

START_TEST(any_changed_byte_is_noticed)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 1000; round++) {
        size_t place = round < 500 ? round : random_next(&seed) % room.file.size;
        uint8_t flip = (uint8_t)random_between(&seed, 1, 255);
        room.file.bytes[place] ^= flip;
        const char *expected = place < 4    ? "not a .kin"
                               : place < 8  ? "version"
                               : place < 12 ? "the file is"
                                            : "garbled";
        assert_has(fault_of(room.file.size), expected);
        room.file.bytes[place] ^= flip;
    }
}
END_TEST

START_TEST(other_versions_are_told_apart)
{
    KinHeader *header = (KinHeader *)room.file.bytes;
    header->version++;
    assert_has(fault_of(room.file.size), "newer version");
    header->version--;
    header->chunks[0].item_size /= 2;
    header->chunks[0].count *= 2;
    header->checksum = hash_bytes(0, header->chunks, kin_directory_size(header->chunk_count) - 16);
    assert_has(fault_of(room.file.size), "another version");
}
END_TEST

START_TEST(a_well_formed_file_still_has_its_tables_checked)
{
    Level level = room.level;
    level.vertex_count = 1;
    KinFile file = kin_write(&level, NULL, 0);
    ck_assert_ptr_nonnull(level_open(&level, file.bytes, file.size));
    free(file.bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_layout_is_as_documented);
    tcase_add_test(tests, tables_come_back_as_they_were_written);
    tcase_add_test(tests, a_short_file_is_empty_or_cut_off);
    tcase_add_test(tests, any_changed_byte_is_noticed);
    tcase_add_test(tests, other_versions_are_told_apart);
    tcase_add_test(tests, a_well_formed_file_still_has_its_tables_checked);
}
