#include "data/import/doom/map.h"

#include "data/import/doom/centring.h"

enum {
    RECORD_LIMIT = 65535, /* records of each kind; indices in a linedef have 16 bits */
    LEVEL_LUMPS_MOST = 11,
    NO_SIDE = 0xFFFF,
};

typedef struct StoredThing {
    int16_t x, y, yaw;
    uint16_t type, flags;
} StoredThing;

typedef struct StoredVertex {
    int16_t x, y;
} StoredVertex;

typedef struct StoredLinedef {
    uint16_t ends[2], flags, special, tag, sides[2];
} StoredLinedef;

typedef struct StoredSidedef {
    int16_t offset[2];
    char upper[DOOM_NAME_SIZE], lower[DOOM_NAME_SIZE], middle[DOOM_NAME_SIZE];
    uint16_t sector;
} StoredSidedef;

typedef struct StoredSector {
    int16_t heights[DOOM_PLANE_COUNT];
    char flats[DOOM_PLANE_COUNT][DOOM_NAME_SIZE];
    int16_t light;
    uint16_t special, tag;
} StoredSector;

_Static_assert(sizeof(StoredThing) == 10 && sizeof(StoredVertex) == 4 &&
                   sizeof(StoredLinedef) == 14 && sizeof(StoredSidedef) == 30 &&
                   sizeof(StoredSector) == 26,
               "the records have the sizes that they have in a WAD");

static bool read_record(const FileBytes *lump, int index, void *record, size_t size)
{
    return file_read(lump, (uint64_t)index * size, record, size);
}

/* Finds one of the lumps that follow a level's marker. Its `bytes` are NULL if there is none. */
static FileBytes level_lump(const FileBytes *wad, int marker, const char *name)
{
    for (int i = marker + 1; i <= marker + LEVEL_LUMPS_MOST; i++) {
        DoomLump lump = doom_directory_lump(wad, i);
        if (doom_directory_begins_level(wad, i))
            break;
        if (doom_name_is(lump.name, name))
            return lump.data;
    }
    return (FileBytes){0};
}

static FileBytes level_records(const FileBytes *wad, int marker, const char *name, size_t size,
                               DoomWarnings *warnings)
{
    FileBytes lump = level_lump(wad, marker, name);
    if (lump.size % size)
        doom_warn(warnings, RECORD_NONE, 0, "the lump %s ends inside a record, which is left out",
                  name);
    return lump;
}

static void read_sectors(DoomMap *map, const FileBytes *lump)
{
    StoredSector stored;
    for (int i = 0; read_record(lump, i, &stored, sizeof stored); i++) {
        DoomSector sector = {
            .light = int_clamp(stored.light, 0, 255), .special = stored.special, .tag = stored.tag};
        int height = INT16_MIN; /* a ceiling is never below its floor */
        for (int plane_kind = 0; plane_kind < DOOM_PLANE_COUNT; plane_kind++) {
            height = int_max(stored.heights[plane_kind], height);
            sector.planes[plane_kind] =
                (DoomPlane){doom_name(stored.flats[plane_kind]), height, height, height, NO_MOVER};
        }
        arrput(map->sectors, sector);
    }
}

static DoomSidedef read_sidedef(const DoomMap *map, const FileBytes *lump, int index)
{
    StoredSidedef side;
    if (!read_record(lump, index, &side, sizeof side) || side.sector >= COUNT(map->sectors))
        return (DoomSidedef){.sector = NO_SECTOR};
    return (DoomSidedef){side.sector,
                         {side.offset[0], side.offset[1]},
                         {doom_name(side.lower), doom_name(side.upper), doom_name(side.middle)}};
}

static int common_divisor(int a, int b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* The vertical plane of a linedef. The direction is reduced to lowest terms first, so that
 * collinear linedefs get exactly the same plane. */
static Linear plane_through(const Point ends[2])
{
    Point step = point_subtract(ends[1], ends[0]);
    int divisor = common_divisor(abs((int)step.x), abs((int)step.y));
    Point normal = point_make(step.y / divisor, -step.x / divisor, 0);
    double length = point_length(normal);
    return (Linear){point_make(normal.x / length + 0.0, normal.y / length + 0.0, 0),
                    -point_dot(normal, ends[0]) / length + 0.0};
}

static void add_linedef(DoomMap *map, DoomLinedef line)
{
    int front = line.sides[SIDE_FRONT].sector, back = line.sides[SIDE_BACK].sector;
    if (point_length(point_subtract(line.ends[1], line.ends[0])) == 0)
        return;
    if (back != NO_SECTOR && back != front) {
        arrput(map->sectors[front].lines, COUNT(map->lines));
        arrput(map->sectors[back].lines, COUNT(map->lines));
    }
    arrput(map->lines, line);
}

static const char *read_linedefs(DoomMap *map, const FileBytes *lines, const FileBytes *sides,
                                 const FileBytes *vertices, DoomWarnings *warnings)
{
    StoredLinedef stored;
    for (int i = 0; read_record(lines, i, &stored, sizeof stored); i++) {
        DoomLinedef line = {
            .flags = stored.flags, .special = stored.special, .tag = stored.tag, .number = i};
        for (int end = 0; end < 2; end++) {
            StoredVertex vertex;
            if (!read_record(vertices, stored.ends[end], &vertex, sizeof vertex))
                return "has a line whose vertex is missing";
            line.ends[end] = point_make(vertex.x, vertex.y, 0);
            line.sides[end] = read_sidedef(map, sides, stored.sides[end]);
        }
        if (line.sides[SIDE_FRONT].sector == NO_SECTOR) {
            doom_warn(warnings, RECORD_LINEDEF, i,
                      "a line with no sector in front of it is left out");
            continue;
        }
        if (line.sides[SIDE_BACK].sector == NO_SECTOR && stored.sides[SIDE_BACK] != NO_SIDE)
            doom_warn(warnings, RECORD_LINEDEF, i,
                      "a line whose back has no sector becomes a wall");
        add_linedef(map, line);
    }
    return map->lines ? NULL : "has no walls";
}

const char *doom_map_read(DoomMap *map, const FileBytes *wad, DoomWarnings *warnings)
{
    int marker = doom_directory_count(wad) - 1; /* of two levels with one name, the later counts */
    while (marker > 0 && !(doom_name_is(doom_directory_lump(wad, marker).name, map->name.text) &&
                           doom_directory_begins_level(wad, marker)))
        marker--;
    if (level_lump(wad, marker, "TEXTMAP").bytes)
        return "is in UDMF format, which is not read; save it in Doom format";
    if (level_lump(wad, marker, "BEHAVIOR").bytes)
        return "is in Hexen format, which is not read; save it in Doom format";

    FileBytes things = level_records(wad, marker, "THINGS", sizeof(StoredThing), warnings);
    FileBytes lines = level_records(wad, marker, "LINEDEFS", sizeof(StoredLinedef), warnings);
    FileBytes sides = level_records(wad, marker, "SIDEDEFS", sizeof(StoredSidedef), warnings);
    FileBytes sectors = level_records(wad, marker, "SECTORS", sizeof(StoredSector), warnings);
    FileBytes vertices = level_records(wad, marker, "VERTEXES", sizeof(StoredVertex), warnings);
    _Static_assert(RECORD_LIMIT == 65535, "the message states the limit");
    if (things.size / sizeof(StoredThing) > RECORD_LIMIT ||
        lines.size / sizeof(StoredLinedef) > RECORD_LIMIT ||
        sides.size / sizeof(StoredSidedef) > RECORD_LIMIT ||
        sectors.size / sizeof(StoredSector) > RECORD_LIMIT)
        return "has more than 65535 things, lines, sides or sectors";

    StoredThing thing;
    for (int i = 0; read_record(&things, i, &thing, sizeof thing); i++)
        arrput(map->things, ((DoomThing){thing.x, thing.y, thing.yaw, thing.type, thing.flags}));
    read_sectors(map, &sectors);
    const char *error = read_linedefs(map, &lines, &sides, &vertices, warnings);
    error = error ? error : doom_map_centre(map, warnings);
    FOR_EACH (line, map->lines)
        line->plane = plane_through(line->ends);
    return error;
}

void doom_map_free(DoomMap *map)
{
    FOR_EACH (sector, map->sectors)
        arrfree(sector->lines);
    arrfree(map->lines);
    arrfree(map->sectors);
    arrfree(map->things);
}
