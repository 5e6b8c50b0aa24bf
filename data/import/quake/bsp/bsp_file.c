#include "data/import/quake/bsp/bsp_file.h"

#include <stdio.h>
#include <string.h>

#include "data/import/scene/scene.h"

/* clang-format off */
typedef enum BspLump {
    ENTITIES, PLANES, TEXTURES, VERTICES, VISIBILITY, NODES, TEXINFO, FACES, LIGHT, CLIPNODES,
    LEAVES, MARKSURFACES, EDGES, SURFEDGES, MODELS, LUMP_COUNT
} BspLump;

/* Bytes in each lump's items: in BSP29, and in BSP2, which widens the 16-bit fields to 32 bits. */
static const uint8_t ITEM_SIZES[LUMP_COUNT][2] = {
    [PLANES] = {20, 20}, [VERTICES] = {12, 12},  [NODES] = {24, 44},  [TEXINFO] = {40, 40},
    [FACES] = {20, 28},  [CLIPNODES] = {8, 12}, [LEAVES] = {28, 44}, [EDGES] = {4, 8},
    [SURFEDGES] = {4, 4}, [MODELS] = {64, 64},
};
/* clang-format on */

enum { VERSION_QUAKE = 29, FACE_CORNER_LIMIT = 1024 };

static const char GARBLED[] = "the file is garbled; compile or copy it again";
_Static_assert(BSP_ITEM_LIMIT == 4194304 && LEVEL_EXTENT == 16000, "the messages state the limits");
static const char TOO_MANY[] = "past the limit of 4194304 faces, corners, planes or nodes";
static const char TOO_FAR[] = "the level reaches past the limit of 16000 units from the origin";

/* After an error the reader gives zeros and empty lumps, so its callers need not check each
 * read. */
typedef struct BspReader {
    FileBytes lumps[LUMP_COUNT];
    bool is_wide;
    const char *error;
    uint32_t corner_count;
    bool has_unknown_contents;
} BspReader;

typedef struct LumpCursor {
    const uint8_t *next;
    bool is_wide;
} LumpCursor;

static void require(BspReader *reader, bool condition, const char *error)
{
    if (!condition && !reader->error)
        reader->error = error;
}

static uint32_t count_of(const BspReader *reader, BspLump lump)
{
    return reader->error ? 0 : reader->lumps[lump].size / ITEM_SIZES[lump][reader->is_wide];
}

static LumpCursor item_at(BspReader *reader, BspLump lump, uint64_t index)
{
    static const uint8_t ZEROS[UINT8_MAX];
    require(reader, index < count_of(reader, lump), GARBLED);
    size_t size = ITEM_SIZES[lump][reader->is_wide];
    return (LumpCursor){reader->error ? ZEROS : reader->lumps[lump].bytes + index * size,
                        reader->is_wide};
}

static void take(LumpCursor *item, void *value, size_t size)
{
    memcpy(value, item->next, size);
    item->next += size;
}

static uint32_t take_word(LumpCursor *item)
{
    uint32_t word;
    take(item, &word, sizeof word);
    return word;
}

static uint32_t take_index(LumpCursor *item)
{
    uint32_t index = 0;
    take(item, &index, item->is_wide ? sizeof(uint32_t) : sizeof(uint16_t));
    return index;
}

static double take_float(LumpCursor *item)
{
    float value;
    take(item, &value, sizeof value);
    return value;
}

static Point take_point(LumpCursor *item)
{
    Point point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = take_float(item);
    return point;
}

static Linear plane_at(BspReader *reader, uint32_t index)
{
    LumpCursor item = item_at(reader, PLANES, index);
    Point normal = take_point(&item);
    double distance = take_float(&item), length = point_length(normal);
    require(reader, fabs(length - 1) < 0.01 && isfinite(distance), GARBLED);
    return reader->error ? (Linear){0} : (Linear){point_unit(normal), -distance / length};
}

static BspContents contents_of(BspReader *reader, int32_t contents)
{
    enum { FIRST_CURRENT = -9, LAST_CURRENT = -14 };
    if (contents <= FIRST_CURRENT && contents >= LAST_CURRENT)
        return BSP_CONTENTS_WATER;
    bool is_known = contents >= BSP_CONTENTS_SKY && contents < 0;
    reader->has_unknown_contents |= !is_known;
    return is_known ? contents : BSP_CONTENTS_EMPTY;
}

/* Decodes a node's child into a node index or a BspContents. In the file, a negative child is a
 * leaf index counted down from -1, or in a clipnode the contents themselves. Large BSP29 files use
 * all 16 bits for node indices, so the sign alone does not tell. */
static int child_of(BspReader *reader, BspHull hull, uint32_t number, bool is_wide)
{
    if (number < count_of(reader, hull == HULL_POINT ? NODES : CLIPNODES))
        return (int)number;
    int32_t negative = (int32_t)(is_wide ? number : number | 0xFFFF0000);
    if (hull == HULL_PLAYER)
        return contents_of(reader, negative);
    LumpCursor leaf = item_at(reader, LEAVES, ~(uint32_t)negative);
    return contents_of(reader, (int32_t)take_word(&leaf));
}

static void read_nodes(Bsp *bsp, BspReader *reader, BspHull hull, BspLump lump)
{
    for (uint32_t i = 0; i < count_of(reader, lump); i++) {
        LumpCursor item = item_at(reader, lump, i);
        BspFileNode node = {.plane = plane_at(reader, take_word(&item))};
        for (int side = 0; side < 2; side++)
            node.child[side] = child_of(reader, hull, take_index(&item), item.is_wide);
        arrput(bsp->nodes[hull], node);
    }
}

static uint32_t texture_count(const Wad *wad)
{
    uint32_t count = 0;
    file_read(&wad->file, 0, &count, sizeof count);
    return count < WAD_LUMP_LIMIT ? count : WAD_LUMP_LIMIT;
}

/* Gives the name of a texture, and indexes its texels if it has any. The compiler writes only a
 * name, or nothing, for a texture that it did not find. */
static void read_texture(Wad *wad, uint32_t index, char name[WAD_NAME_SIZE + 1])
{
    uint32_t offset;
    WadTexture header;
    if (index >= texture_count(wad) ||
        !file_read(&wad->file, (index + 1ULL) * sizeof offset, &offset, sizeof offset) ||
        !file_read(&wad->file, offset, &header, sizeof header)) {
        snprintf(name, WAD_NAME_SIZE + 1, "#%u", index);
        return;
    }
    wad_name(name, header.name);
    if (header.mips[0])
        shput(wad->textures, name, offset);
}

static void read_texinfos(Bsp *bsp, BspReader *reader)
{
    bsp->textures.file = reader->lumps[TEXTURES];
    sh_new_arena(bsp->textures.textures);
    for (uint32_t i = 0; i < texture_count(&bsp->textures); i++) /* no texinfo names later frames */
        read_texture(&bsp->textures, i, (char[WAD_NAME_SIZE + 1]){0});
    for (uint32_t i = 0; i < count_of(reader, TEXINFO); i++) {
        LumpCursor item = item_at(reader, TEXINFO, i);
        BspTexinfo texinfo = {0};
        for (int axis = 0; axis < 2; axis++) {
            texinfo.axes[axis].gradient = take_point(&item);
            texinfo.axes[axis].offset = take_float(&item);
        }
        read_texture(&bsp->textures, take_word(&item), texinfo.texture);
        arrput(bsp->texinfos, texinfo);
    }
}

/* The vertex at which a surfedge starts. A negative surfedge runs along its edge backward. */
static Point surfedge_vertex(BspReader *reader, uint64_t index)
{
    LumpCursor surfedge = item_at(reader, SURFEDGES, index);
    int64_t number = (int32_t)take_word(&surfedge);
    LumpCursor edge = item_at(reader, EDGES, number < 0 ? -number : number);
    if (number < 0)
        take_index(&edge);
    LumpCursor vertex = item_at(reader, VERTICES, take_index(&edge));
    Point corner = take_point(&vertex);
    require(reader, scene_bounds_fit(&(Bounds){corner, corner}), TOO_FAR);
    return corner;
}

static Polygon read_polygon(BspReader *reader, uint64_t first, uint32_t count)
{
    require(reader, count <= FACE_CORNER_LIMIT, GARBLED);
    require(reader, (reader->corner_count += count) <= BSP_ITEM_LIMIT, TOO_MANY);
    if (reader->error)
        return (Polygon){0};
    Point corners[FACE_CORNER_LIMIT];
    for (uint32_t i = 0; i < count; i++)
        /* The file's order is clockwise. */
        corners[count - 1 - i] = surfedge_vertex(reader, first + i);
    return polygon_copy(corners, (int)count);
}

static void read_faces(Bsp *bsp, BspReader *reader)
{
    for (uint32_t i = 0; i < count_of(reader, FACES); i++) {
        LumpCursor item = item_at(reader, FACES, i);
        BspFace face = {.plane = plane_at(reader, take_index(&item))};
        if (take_index(&item))
            face.plane = linear_negate(face.plane);
        uint32_t first_corner = take_word(&item);
        face.polygon = read_polygon(reader, first_corner, take_index(&item));
        uint32_t texinfo = take_index(&item);
        require(reader, texinfo < count_of(reader, TEXINFO), GARBLED);
        face.texinfo = reader->error ? NULL : &bsp->texinfos[texinfo];
        take(&item, face.styles, sizeof face.styles);
        face.light = take_word(&item);
        arrput(bsp->faces, face);
    }
}

static void read_models(Bsp *bsp, BspReader *reader)
{
    enum { UNUSED_WORDS = 3 }; /* two hulls for monsters, and a count of leaves */
    require(reader, count_of(reader, MODELS) > 0, GARBLED);
    for (uint32_t i = 0; i < count_of(reader, MODELS); i++) {
        LumpCursor item = item_at(reader, MODELS, i);
        BspModel model;
        model.bounds.low = take_point(&item);
        model.bounds.high = take_point(&item);
        take_point(&item);
        for (BspHull hull = 0; hull < HULL_COUNT; hull++)
            model.roots[hull] = child_of(reader, hull, take_word(&item), true);
        item.next += UNUSED_WORDS * sizeof(uint32_t);
        uint64_t first = take_word(&item), count = take_word(&item);
        require(reader, first + count <= count_of(reader, FACES), GARBLED);
        model.first_face = (int)first;
        model.face_count = (int)count;
        arrput(bsp->models, model);
    }
}

static const char *read_header(BspReader *reader, const FileBytes *file)
{
    static const char CUT_OFF[] = "the file is cut off; compile or copy it again";
    uint32_t version = 0;
    file_read(file, 0, &version, sizeof version);
    reader->is_wide = memcmp(&version, "BSP2", sizeof version) == 0;
    if (version != VERSION_QUAKE && !reader->is_wide)
        return "not a level compiled for Quake, as BSP29 or BSP2; open its .map file";
    struct {
        uint32_t offset, size;
    } directory[LUMP_COUNT];
    if (!file_read(file, sizeof version, directory, sizeof directory))
        return CUT_OFF;
    for (BspLump lump = 0; lump < LUMP_COUNT; lump++) {
        if (!file_holds(file, directory[lump].offset, directory[lump].size))
            return CUT_OFF;
        reader->lumps[lump] =
            (FileBytes){file->bytes + directory[lump].offset, directory[lump].size};
        if (ITEM_SIZES[lump][0] && count_of(reader, lump) > BSP_ITEM_LIMIT)
            return TOO_MANY;
    }
    return NULL;
}

/* Reads the BSPX directory, which follows the lump that ends last, at a multiple of four bytes. */
static void read_extra_lumps(Bsp *bsp, const BspReader *reader, const FileBytes *file)
{
    uint64_t end = 0;
    for (BspLump lump = 0; lump < LUMP_COUNT; lump++) {
        uint64_t own = reader->lumps[lump].bytes - file->bytes + reader->lumps[lump].size;
        end = own > end ? own : end;
    }
    end = (end + 3) / 4 * 4;
    struct {
        char magic[4];
        uint32_t count;
    } header;
    if (!file_read(file, end, &header, sizeof header) || memcmp(header.magic, "BSPX", 4) != 0)
        return;
    BspxLump lump;
    for (uint64_t i = 0; i < header.count &&
                         file_read(file, end + sizeof header + i * sizeof lump, &lump, sizeof lump);
         i++)
        arrput(bsp->extra_lumps, lump);
}

const char *bsp_read(Bsp *bsp, const FileBytes *file)
{
    BspReader reader = {0};
    reader.error = read_header(&reader, file);
    *bsp = (Bsp){.entities = reader.lumps[ENTITIES], .light = reader.lumps[LIGHT]};
    read_models(bsp, &reader);
    read_nodes(bsp, &reader, HULL_POINT, NODES);
    read_nodes(bsp, &reader, HULL_PLAYER, CLIPNODES);
    read_texinfos(bsp, &reader);
    read_faces(bsp, &reader);
    if (!reader.error)
        read_extra_lumps(bsp, &reader, file);
    bsp->has_unknown_contents = reader.has_unknown_contents;
    return reader.error;
}

void bsp_free(Bsp *bsp)
{
    FOR_EACH (face, bsp->faces)
        polygon_free(&face->polygon);
    arrfree(bsp->faces);
    arrfree(bsp->models);
    arrfree(bsp->texinfos);
    arrfree(bsp->extra_lumps);
    for (BspHull hull = 0; hull < HULL_COUNT; hull++)
        arrfree(bsp->nodes[hull]);
    shfree(bsp->textures.textures);
}
