/* Finds a level's tables in a .kin file of this version or any older one. A table that the file
 * lacks is empty, and fields that its items lack are zero. See docs/kin-format.md. */
#include "data/level/level_check.h"
#include "data/level/level_file.h"
#include "data/math/hash.h"

/* An item is never widened by more than this factor, which bounds the memory for any file. */
enum { GROWTH_LIMIT = 8 };

typedef struct TableReader {
    const void *file;
    uint8_t *upgrades; /* NULL while they are only being measured */
    uint64_t upgrade_size;
    const char *fault;
} TableReader;

static uint32_t version_of(const void *file)
{
    return ((const KinHeader *)file)->version;
}

/* Copies a table into the upgrades, with zeros after each item to make up `item_size`. */
static const void *widen(TableReader *reader, KinTable table, size_t item_size)
{
    uint8_t *items = reader->upgrades ? reader->upgrades + reader->upgrade_size : NULL;
    reader->upgrade_size += kin_padded((uint64_t)table.count * item_size);
    for (size_t i = 0; items && i < table.count; i++)
        __builtin_memcpy(items + i * item_size, (const uint8_t *)table.items + i * table.item_size,
                         table.item_size);
    return items;
}

/* Even an empty table has an address, so that it may be copied and offset. */
static const void *find_table(TableReader *reader, const char *tag, size_t item_size,
                              uint32_t *count)
{
    KinTable table = kin_find(reader->file, tag);
    *count = table.count;
    if (!table.items)
        return reader->file;
    if (table.item_size == item_size)
        return table.items;
    if (version_of(reader->file) < KIN_VERSION && table.item_size < item_size &&
        (uint64_t)table.item_size * GROWTH_LIMIT >= item_size)
        return widen(reader, table, item_size);
    reader->fault =
        "a table's items have a size that no release of kinlamp gave them; bake it again";
    return NULL;
}

static TableReader find_tables(Level *level, const void *file, void *upgrades)
{
    TableReader reader = {file, upgrades, 0, NULL};
#define FIND_TABLE(tag, Item, name, length) \
    level->name = find_table(&reader, tag, sizeof(Item), &level->length);
    LEVEL_TABLES(FIND_TABLE)
    if (reader.upgrade_size > SIZE_MAX / 2)
        reader.fault = "the level is too large for this machine";
    return reader;
}

/* Fills in the new fields for which zero will not do. It writes only to tables that have been
 * widened, which lie in the upgrades. */
static void migrate(const Level *level, const void *file)
{
    if (version_of(file) < 2 && level->header_count == 1 &&
        kin_find(file, "SUMM").item_size < sizeof(LevelHeader)) {
        KinTable solids = kin_find(file, "SOLD");
        ((LevelHeader *)level->header)->solids_hash =
            hash_bytes(0, solids.items, (size_t)solids.count * solids.item_size);
    }
}

size_t level_upgrade_size(const void *file, size_t size)
{
    if (kin_check_directory(file, size))
        return 0;
    TableReader reader = find_tables(&(Level){0}, file, NULL);
    return reader.fault ? 0 : (size_t)reader.upgrade_size;
}

const char *level_open(Level *level, const void *file, size_t size, void *upgrades)
{
    const char *fault = kin_check_directory(file, size);
    fault = fault ? fault : kin_check_chunks(file);
    if (fault)
        return fault;
    TableReader measured = find_tables(level, file, NULL);
    if (measured.fault)
        return measured.fault;
    if (measured.upgrade_size && !upgrades)
        return "there is no memory to bring this older file up to date";
    find_tables(level, file, upgrades);
    migrate(level, file);
    return level_check(level);
}

const char *level_next_warning(const Level *level, const char *previous)
{
    const char *next = previous ? previous : level->warnings;
    while (previous && *next++)
        continue;
    return next < level->warnings + level->warnings_size ? next : NULL;
}
