/* The .kin container: its layout, damaged files, and files of older versions. */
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
    room = baked_from_text(map.text); /* which warns that it has no lamps */
    map_text_free(&map);
}

static void tear_down(void)
{
    baked_free(&room);
}

/* Opens a copy of the file's first `size` bytes, so that a sanitizer sees any read past them. */
static const char *fault_of(size_t size)
{
    void *copy = memcpy(malloc(size + !size), room.file.bytes, size);
    const char *fault = level_open(&(Level){0}, copy, size, NULL);
    free(copy);
    return fault ? fault : "";
}

START_TEST(the_layout_is_as_documented)
{
    const uint8_t *bytes = room.file.bytes;
    ck_assert_mem_eq(bytes, "KIN\x1A", 4);
    ck_assert_mem_eq(bytes + 16, "SUMM", 4);
    ck_assert_mem_eq(bytes + 32, "NAME\1\0\0\0", 8);
    ck_assert_ptr_eq(room.level.header, bytes + (16 + 16 * bytes[8] + 63) / 64 * 64);
    ck_assert_str_eq(room.level.names + room.level.header->title, "Room");
    ck_assert_int_eq(room.level.header->start.position.z, FIXED16(46));
    ck_assert_int_eq(room.level.header->start.yaw, FIXED16(90));
}
END_TEST

START_TEST(tables_come_back_as_they_were_written)
{
    KinFile file = kin_write(&room.level, "abc", 3);
    Level again;
    ck_assert_ptr_null(level_open(&again, file.bytes, file.size, NULL));
#define COMPARE_TABLE(tag, Item, name, length)          \
    ck_assert_uint_eq(again.length, room.level.length); \
    ck_assert_int_eq(memcmp(again.name, room.level.name, again.length * sizeof(Item)), 0);
    LEVEL_TABLES(COMPARE_TABLE)
    KinTable inputs = kin_find(file.bytes, KIN_INPUTS_TAG);
    ck_assert_str_eq(inputs.items, "abc");
    ck_assert_uint_eq(inputs.count, 3);
    ck_assert_ptr_null(kin_find(room.file.bytes, KIN_INPUTS_TAG).items);
    ck_assert_uint_eq(level_upgrade_size(file.bytes, file.size), 0);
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
        size_t offset = round < 500 ? round : random_next(&seed) % room.file.size;
        uint8_t flip = (uint8_t)random_between(&seed, 1, 255);
        room.file.bytes[offset] ^= flip;
        uint32_t version = ((const KinHeader *)room.file.bytes)->version;
        const char *expected = offset < 4              ? "not a .kin"
                               : version > KIN_VERSION ? "newer version"
                               : offset < 8            ? "" /* an older version may be accepted */
                               : offset < 12           ? "the file is"
                                                       : "garbled";
        assert_has(fault_of(room.file.size), expected);
        room.file.bytes[offset] ^= flip;
    }
}
END_TEST

/* The room as an older baker would have stored it, if items of `tag` had had `item_size` bytes.
 * With a size of 0 the table is left out. */
static KinFile older_file(uint32_t version, const char *tag, uint32_t item_size)
{
    const KinHeader *present = (const KinHeader *)room.file.bytes;
    KinFile file = {calloc(2, room.file.size),
                    kin_directory_size(present->chunk_count - !item_size)};
    KinHeader *header = (KinHeader *)file.bytes;
    *header = (KinHeader){.magic = KIN_MAGIC, .version = version};
    for (uint32_t i = 0; i < present->chunk_count; i++) {
        KinChunk chunk = present->chunks[i];
        KinTable table = kin_find(present, chunk.tag);
        if (memcmp(chunk.tag, tag, KIN_TAG_SIZE) == 0 && !(chunk.item_size = item_size))
            continue;
        for (size_t item = 0; item < chunk.count; item++)
            memcpy(file.bytes + file.size + item * chunk.item_size,
                   (const char *)table.items + item * table.item_size,
                   chunk.item_size < table.item_size ? chunk.item_size : table.item_size);
        chunk.checksum = hash_bytes(0, file.bytes + file.size, kin_chunk_size(&chunk));
        file.size += kin_chunk_size(&chunk);
        header->chunks[header->chunk_count++] = chunk;
    }
    header->checksum = hash_bytes(0, header->chunks, kin_directory_size(header->chunk_count) - 16);
    return file;
}

typedef struct Opened {
    KinFile file;
    void *upgrades;
    Level level;
    const char *fault;
} Opened;

static Opened open_file(KinFile file)
{
    size_t size = level_upgrade_size(file.bytes, file.size);
    void *upgrades = size ? calloc(size, 1) : NULL;
    Level level = {0};
    const char *fault = level_open(&level, file.bytes, file.size, upgrades);
    return (Opened){file, upgrades, level, fault};
}

static void close_file(Opened *opened)
{
    free(opened->file.bytes);
    free(opened->upgrades);
}

START_TEST(a_table_that_an_older_file_lacks_is_empty)
{
    ck_assert_ptr_nonnull(level_next_warning(&room.level, NULL));
    Opened older = open_file(older_file(1, "WARN", 0));
    ck_assert_pstr_eq(older.fault, NULL);
    ck_assert_ptr_null(level_next_warning(&older.level, NULL));
    ck_assert_uint_eq(older.level.facet_count, room.level.facet_count);
    close_file(&older);
}
END_TEST

START_TEST(fields_that_an_older_file_lacks_are_zero)
{
    Opened older = open_file(older_file(1, "SOLD", offsetof(Solid, collision_mesh)));
    ck_assert_pstr_eq(older.fault, NULL);
    ck_assert_uint_eq(older.level.solid_count, 6);
    ck_assert_ptr_eq(older.level.solids, older.upgrades);
    ck_assert_mem_eq(older.level.solids, room.level.solids, 6 * sizeof(Solid));
    ck_assert_ptr_nonnull(level_open(&older.level, older.file.bytes, older.file.size, NULL));
    close_file(&older);
}
END_TEST

START_TEST(a_file_of_version_1_gains_the_hash_of_its_solids)
{
    Opened older = open_file(older_file(1, "SUMM", offsetof(LevelHeader, solids_hash)));
    ck_assert_pstr_eq(older.fault, NULL);
    ck_assert_uint_ne(room.level.header->solids_hash, 0);
    ck_assert_mem_eq(older.level.header, room.level.header, offsetof(LevelHeader, source_hash));
    ck_assert_uint_eq(older.level.header->source_hash, 0);
    close_file(&older);
}
END_TEST

START_TEST(sizes_and_versions_that_no_release_wrote_are_refused)
{
    static const struct {
        uint32_t version, item_size;
        const char *cause;
    } CASES[] = {
        {KIN_VERSION + 1, sizeof(Solid), "newer version"},
        {KIN_VERSION, sizeof(Solid) - 4, "no release"},
        {1, sizeof(Solid) + 4, "no release"},
        {1, 1, "no release"},
        {0, sizeof(Solid), "garbled"},
    };
    Opened odd = open_file(older_file(CASES[_i].version, "SOLD", CASES[_i].item_size));
    assert_has(odd.fault, CASES[_i].cause);
    ck_assert_ptr_null(odd.upgrades);
    close_file(&odd);
}
END_TEST

/* The sanitizers see any read or write outside the file and its upgrades. */
START_TEST(any_table_may_be_missing_or_narrower)
{
    const KinHeader *header = (const KinHeader *)room.file.bytes;
    uint64_t seed = 2;
    int accepted = 0;
    for (uint32_t round = 0; round < 8 * header->chunk_count; round++) {
        const KinChunk *chunk = &header->chunks[round / 8];
        uint32_t item_size = round % 8 ? random_between(&seed, 1, (int)chunk->item_size) : 0;
        Opened older = open_file(older_file(1, chunk->tag, item_size));
        ck_assert(!older.fault || chunk->count || item_size);
        accepted += !older.fault;
        close_file(&older);
    }
    ck_assert_int_gt(accepted, header->chunk_count);
}
END_TEST

START_TEST(a_well_formed_file_still_has_its_tables_checked)
{
    Level level = room.level;
    level.vertex_count = 1;
    KinFile file = kin_write(&level, NULL, 0);
    ck_assert_ptr_nonnull(level_open(&level, file.bytes, file.size, NULL));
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
    tcase_add_test(tests, a_table_that_an_older_file_lacks_is_empty);
    tcase_add_test(tests, fields_that_an_older_file_lacks_are_zero);
    tcase_add_test(tests, a_file_of_version_1_gains_the_hash_of_its_solids);
    tcase_add_loop_test(tests, sizes_and_versions_that_no_release_wrote_are_refused, 0, 5);
    tcase_add_test(tests, any_table_may_be_missing_or_narrower);
    tcase_add_test(tests, a_well_formed_file_still_has_its_tables_checked);
}
